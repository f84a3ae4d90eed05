//! Magic squares: every row, every column and both diagonals add up to one total.
//!
//! `square` makes a finished one, `generate` thins it to a grade, and `verify` proves the answer
//! and the grade again, from what is printed and by other means.

mod ages;
mod draw;
mod generate;
mod options;
mod recipe;
mod solve;
mod square;
mod verify;

#[cfg(test)]
mod tests;

use crate::options::Options as _;
use crate::puzzle::{Kind, words};

const SIDES: std::ops::RangeInclusive<usize> = 3..=5;

pub const KIND: Kind = Kind {
    name: "magic-square",
    about: "A square whose rows, columns and diagonals all add up to one total.",
    keys: options::Options::keys,
    read: |table, context| context.read(table, options::content),
    words: words!(),
    later_words: &[],
    page_blanks: &[],
    puzzle_blanks: &["total"],
    example: options::example,
    solve: Some(solve::solve),
};
