//! Mosaic: shade squares so that each number counts those in its block, and a picture appears.
//!
//! `subjects` chooses the picture, from our own `drawings` or by `reduce` from any other. `generate`
//! takes clues away for as long as `rules` can finish. `verify` counts the answers and finds the
//! grade again, from the printed numbers and by other means.

mod ages;
mod bits;
mod draw;
mod drawings;
mod generate;
mod page;
mod recipe;
mod reduce;
mod rules;
mod subjects;
#[cfg(test)]
mod tests;
mod verify;

use crate::options::Options as _;
use crate::puzzle::{Kind, words};
use crate::toolkit::counts::Counts;
use crate::toolkit::grid::Grid;

/// For each square, the shaded ones in its block, if that is printed.
type Clues = Counts;
type Shading = Grid<bool>;

const SMALLEST_SIDE: usize = 5;
const LARGEST_SIDE: usize = 15;

pub const KIND: Kind = Kind {
    name: "mosaic",
    about: "A hidden picture to shade, from numbers that count the shaded squares round them.",
    keys: page::Options::keys,
    read: |table, context| context.read(table, page::content),
    words: words!(),
    later_words: &[],
    page_blanks: &[],
    puzzle_blanks: &[],
    example: page::example,
    solve: Some(verify::solve),
};
