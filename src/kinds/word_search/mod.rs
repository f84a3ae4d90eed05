//! Word searches, of the theme's words or a teacher's own.
//!
//! `page` gathers a `pool` of words, and `plan` chooses some and a grid that the page has room
//! for. A `board` takes the words, a `secret`'s letters and the `filler`, and lets no stray word
//! form. `verify` searches the finished letters as a child would.

mod ages;
mod board;
mod direction;
mod draw;
mod export;
mod filler;
mod language;
mod options;
mod page;
mod place;
mod plan;
mod pool;
mod puzzle;
mod recipe;
mod secret;
#[cfg(test)]
mod tests;
mod trie;
mod verify;
mod word;

use crate::options::Options as _;
use crate::puzzle::{Kind, words};

pub const KIND: Kind = Kind {
    name: "word-search",
    about: "Words to find in a grid of letters.",
    keys: options::Options::keys,
    read: |table, context| context.read(table, page::content),
    words: words!(),
    later_words: &[],
    page_blanks: &[],
    puzzle_blanks: &["count"],
    example: page::example,
    solve: None,
};
