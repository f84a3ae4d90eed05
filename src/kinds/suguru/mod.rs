//! Suguru: a region of n squares holds 1 to n, and equal digits never touch.
//!
//! `regions` makes a finished grid, `generate` thins it to a grade, and `verify` proves the answer
//! and the grade again, from the givens and by other means.

mod ages;
mod generate;
mod options;
mod recipe;
mod regions;
mod solve;
mod tints;
mod verify;

#[cfg(test)]
mod tests;

use crate::options::Options as _;
use crate::puzzle::{Kind, words};

pub const KIND: Kind = Kind {
    name: "suguru",
    about: "Shapes to fill by counting from 1, where equal numbers never touch.",
    keys: options::Options::keys,
    read: |table, context| context.read(table, options::content),
    words: words!(),
    later_words: &[],
    page_blanks: &[],
    puzzle_blanks: &[],
    example: options::example,
    solve: Some(solve::solve),
};
