//! Places a drawing on the grid, and keeps the clues that give it at exactly one grade.

use rand::RngExt;

use super::bits::Bits;
use super::drawings::Drawing;
use super::rules::Solver;
use super::subjects::Subject;
use super::{Clues, Shading};
use crate::seed::Rng;
use crate::toolkit::grade::{self, Grade};
use crate::toolkit::grid::Grid;

/// For one subject: the best of its places that are tried, and the thinnings of each.
const PLACES: usize = 4;
const THINNINGS: usize = 40;

/// Clues that are not needed fill up to `share` of the squares.
pub fn puzzle(
    subject: &Subject,
    size @ (rows, cols): (usize, usize),
    grade: Grade,
    share: f64,
    rng: &mut Rng,
) -> Option<(Clues, Shading)> {
    let mirrors = subject.may_mirror && rng.random();
    let drawings = subject.drawings.iter().map(|one| if mirrors { one.mirrored() } else { *one });
    let places = drawings.flat_map(|drawing| places(drawing, size, grade));
    let mut order: Vec<_> = (0..rows * cols).collect();
    let mut thinned = |shaded: Bits| {
        let mut solver = Solver::new(size, shaded);
        let shown = grade::shuffled(&mut solver, &mut order, grade, share, rng)?;
        let count = |at| (Bits::one(at).spread() & shaded).count() as u8;
        let clues = Grid::from_fn(rows, cols, |at| shown[at.0 * cols + at.1].then(|| count(at)));
        Some((clues, Grid::from_fn(rows, cols, |at| shaded.has(at))))
    };
    places.take(PLACES).find_map(|shaded| (0..THINNINGS).find_map(|_| thinned(shaded)))
}

/// The shaded squares for each place where `grade` could finish it, from the middle outwards.
pub fn places(
    drawing: Drawing,
    size @ (rows, cols): (usize, usize),
    grade: Grade,
) -> impl Iterator<Item = Bits> {
    let offsets = |side: usize, own: usize| 0..(side + 1).saturating_sub(own);
    let row = |down| offsets(cols, drawing.cols).map(move |right| (down, right));
    let mut all: Vec<_> = offsets(rows, drawing.rows).flat_map(row).collect();
    all.sort_by_key(|(down, right)| {
        (2 * down + drawing.rows).abs_diff(rows).pow(2)
            + (2 * right + drawing.cols).abs_diff(cols).pow(2)
    });
    let moved = all.into_iter().map(move |offset| drawing.shaded.moved(offset));
    moved.filter(move |&shaded| Solver::new(size, shaded).can_finish(grade))
}
