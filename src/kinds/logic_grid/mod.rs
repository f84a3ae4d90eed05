//! Logic grids: a few friends, some things, and clues to who has which.
//!
//! `people` and `things` fill the categories, and `compose` finds clues that the `rules` of a grade
//! can finish. `sentences` words them, and `plan` sizes the grid. `verify` has `reading` turn the
//! sentences back into clues, and `solve` count their answers.

mod ages;
mod clue;
mod compose;
mod draw;
mod example;
mod export;
mod grid;
mod listing;
mod page;
mod people;
mod plan;
mod reading;
mod recipe;
mod rules;
mod secret;
mod sentences;
mod solve;
mod table;
#[cfg(test)]
mod tests;
mod things;
mod typed;
mod verify;

use crate::options::Options as _;
use crate::puzzle::{Kind, words};

pub const KIND: Kind = Kind {
    name: "logic-grid",
    about: "Clues about a few friends, and a grid in which to work out who has what.",
    keys: page::Options::keys,
    read: |table, context| context.read(table, page::content),
    words: words!(),
    later_words: &[],
    page_blanks: &["friends"],
    puzzle_blanks: &["count"],
    example: example::example,
    solve: Some(typed::solve),
};
