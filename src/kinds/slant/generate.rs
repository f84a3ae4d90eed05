//! Lays lines without a loop, and keeps the clues that give them at exactly one grade.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::rules::{Solver, Trees, index};
use super::{Clues, Lines};
use crate::seed::Rng;
use crate::toolkit::grade::{self, Grade};
use crate::toolkit::grid::Grid;

/// A small grid often comes out easier than was asked.
const TRIES: usize = 200;

/// Clues that are not needed fill up to `share` of the corners.
pub fn puzzle(
    (rows, cols): (usize, usize),
    grade: Grade,
    share: f64,
    rng: &mut Rng,
) -> Option<(Clues, Lines)> {
    let corners = (rows + 1) * (cols + 1);
    let mut order: Vec<_> = (0..corners).collect();
    (0..TRIES).find_map(|_| {
        let lines = lines(rows, cols, rng);
        // With every clue, counting finishes any grid, from one corner along the rows.
        let mut solver = Solver::new(&lines);
        let shown = grade::shuffled(&mut solver, &mut order, grade, share, rng)?;
        let cells = (0..corners).map(|clue| shown[clue].then(|| solver.count(clue))).collect();
        Some((Grid { rows: rows + 1, cols: cols + 1, cells }, lines))
    })
}

/// Where one lean would close a loop the other cannot, since the two loops would have to cross.
pub fn lines(rows: usize, cols: usize, rng: &mut Rng) -> Lines {
    let (mut lines, mut trees) = (Grid::from_fn(rows, cols, |_| rng.random()), Trees::new());
    let mut order: Vec<_> = lines.positions().collect();
    order.shuffle(rng);
    for at in order {
        let flips = trees.would_loop(index(at), lines[at]);
        lines[at] ^= flips;
        trees.draw(index(at), lines[at]);
    }
    lines
}
