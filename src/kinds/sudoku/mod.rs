//! Sudoku: each row, column and box holds every digit once. The youngest get pictures for digits.
//!
//! `generate` fills a grid and thins it to a grade. `verify` proves the answer and the grade again,
//! from the givens and by other means.

mod ages;
mod boxes;
mod draw;
mod generate;
mod layout;
mod options;
mod pictures;
mod recipe;
mod secret;
mod solve;
mod verify;

#[cfg(test)]
mod tests;

use crate::options::Options as _;
use crate::puzzle::{Kind, words};

pub const KIND: Kind = Kind {
    name: "sudoku",
    about: "A grid whose rows, columns and boxes each hold every number, or picture, once.",
    keys: options::Options::keys,
    read: |table, context| context.read(table, options::content),
    words: words!(),
    later_words: &[],
    page_blanks: &[],
    puzzle_blanks: &["last"],
    example: options::example,
    solve: Some(solve::solve),
};
