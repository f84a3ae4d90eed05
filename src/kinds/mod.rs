//! The registry. Each kind of puzzle is one folder here, and one line of [`ALL`].

mod crossword;
mod dot_to_dot;
mod logic_grid;
mod magic_square;
pub mod maze;
mod mosaic;
pub mod number_path;
pub mod photo_maze;
#[cfg(test)]
mod skeleton;
mod slant;
mod spot_the_difference;
mod sudoku;
mod suguru;
#[cfg(test)]
mod testing;
mod word_search;

use crate::puzzle::Kind;

pub static ALL: &[Kind] = &[
    maze::KIND,
    number_path::KIND,
    photo_maze::KIND,
    crossword::KIND,
    dot_to_dot::KIND,
    logic_grid::KIND,
    spot_the_difference::KIND,
    slant::KIND,
    mosaic::KIND,
    word_search::KIND,
    sudoku::KIND,
    suguru::KIND,
    magic_square::KIND,
    #[cfg(test)]
    skeleton::KIND,
];
