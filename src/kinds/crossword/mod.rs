//! Crosswords, with picture clues for early readers and written ones for the rest.
//!
//! `page` gathers a `pool` of words, `plan` says how many fit, `search` lays those on a `board`, and
//! `grid` numbers the result. `verify` reads the words back from the squares alone.

mod ages;
mod board;
mod cast;
mod draw;
mod export;
mod grid;
mod options;
mod own;
mod page;
mod plan;
mod pool;
mod recipe;
mod search;
mod secret;
#[cfg(test)]
mod tests;
mod verify;

use crate::options::Options as _;
use crate::puzzle::{Kind, words};

pub const KIND: Kind = Kind {
    name: "crossword",
    about: "Words that cross, from pictures or from written clues.",
    keys: options::Options::keys,
    read: |table, context| context.read(table, page::content),
    words: words!(),
    later_words: &[],
    page_blanks: &[],
    puzzle_blanks: &["count", "number", "direction"],
    example: page::example,
    solve: None,
};
