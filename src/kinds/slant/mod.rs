//! Slant: a diagonal in every square, so that each number counts its lines and none closes a loop.
//!
//! `generate` lays the lines and takes clues away for as long as `rules` can finish. `verify` counts
//! the answers and `grading` finds the grade again, both from the printed numbers and by other means.

mod ages;
mod draw;
mod generate;
mod grading;
mod page;
mod recipe;
mod rules;
#[cfg(test)]
mod tests;
mod verify;

use crate::options::Options as _;
use crate::puzzle::{Kind, words};
use crate::toolkit::counts::Counts;
use crate::toolkit::grid::Grid;

/// For each corner of the squares, the lines that touch it, if that is printed.
type Clues = Counts;
/// For each square, whether its line falls to the right, as `\` does.
type Lines = Grid<bool>;

const SMALLEST_SIDE: usize = 4;
const LARGEST_SIDE: usize = 10;

pub const KIND: Kind = Kind {
    name: "slant",
    about: "A slanting line for every square, from numbers that count the lines at a corner.",
    keys: page::Options::keys,
    read: |table, context| context.read(table, page::content),
    words: words!(),
    later_words: &[],
    page_blanks: &[],
    puzzle_blanks: &[],
    example: page::example,
    solve: Some(verify::solve),
};
