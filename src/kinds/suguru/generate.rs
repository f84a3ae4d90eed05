//! Takes digits away from a finished Suguru until it has its grade.

use rand::seq::SliceRandom;

use super::regions::Tiler;
use crate::puzzle::Setback;
use crate::seed::Rng;
use crate::toolkit::digits::bits::{Board, Notes, Solver, each};
use crate::toolkit::digits::groups::Groups;
use crate::toolkit::digits::{Filling, first_of};
use crate::toolkit::grade::{self, Grade};
use crate::toolkit::grid::Grid;

const TRIES: u32 = 20_000;

/// The numbers, with about `givens` printed, and each square's region.
pub fn generate(
    (rows, cols): (usize, usize),
    grade: Grade,
    givens: usize,
    rng: &mut Rng,
) -> Result<(Filling, Grid<u16>), Setback> {
    let (tiler, squares) = (Tiler::new(rows, cols), Vec::from_iter(0..rows * cols));
    let mut order: Vec<_> = squares.chunks(1).collect();
    first_of(TRIES, || {
        let (solution, regions) = tiler.tile(rng)?;
        let board = Board::new(&Groups::new(&[&regions], true));
        order.shuffle(rng);
        let mut solver = Solver::new(&board, &solution.cells, one_step_ahead);
        let shown = grade::exactly(&mut solver, &order, grade, givens)?;
        Some((Filling::new(solution, &shown), regions))
    })
}

/// Rules out a digit if it, and the singles that follow at once, would break the grid.
pub fn one_step_ahead(board: &Board, notes: &mut Notes) -> bool {
    let before = notes.places;
    for digit in 0..board.digits {
        for square in each(notes.places[digit] & notes.open) {
            let mut tried = *notes;
            board.write(&mut tried, 1 << square, digit);
            let seen = tried;
            board.last_digits(&seen, &mut tried);
            board.last_places(&seen, &mut tried);
            if board.is_broken(&tried) {
                notes.places[digit] &= !(1 << square);
            }
        }
    }
    notes.places != before
}
