//! The registry. Each kind of puzzle is one folder here, and one line of [`ALL`].

mod crossword;
mod magic_square;
pub mod maze;
pub mod number_path;
pub mod photo_maze;
#[cfg(test)]
mod skeleton;
mod sudoku;
mod suguru;

use crate::puzzle::Kind;

pub static ALL: &[Kind] = &[
    maze::KIND,
    number_path::KIND,
    photo_maze::KIND,
    crossword::KIND,
    sudoku::KIND,
    suguru::KIND,
    magic_square::KIND,
    #[cfg(test)]
    skeleton::KIND,
];
