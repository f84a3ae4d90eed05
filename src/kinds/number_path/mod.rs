//! Number paths: fill the grid by counting, each number edge to edge with the one before.
//!
//! `snake` lays a path through an `outline`, `thin` takes clues away for as long as `prover` finds
//! one completion, and `compose` repeats that until a puzzle fits the `recipe`. `verify` then proves
//! it again, from the printed numbers and by other means.

mod ages;
mod compose;
mod difficulty;
mod draw;
mod export;
mod grid;
mod hint;
mod margins;
mod options;
mod outline;
mod own;
mod prover;
mod recipe;
mod snake;
mod solve;
mod thin;
mod typed;
mod verify;

#[cfg(test)]
mod tests;

use difficulty::{Clues, Grade};
use recipe::{NumberPath, NumberPathRecipe};

use crate::age::Age;
use crate::options::Options as _;
use crate::puzzle::{Example, Kind, words};

/// The most rows or columns in a generated puzzle.
const LARGEST_SIDE: usize = 15;

pub const KIND: Kind = Kind {
    name: "number-path",
    about: "A grid to fill by counting, each number beside the one before.",
    keys: options::Options::keys,
    read: |table, context| context.read(table, options::content),
    words: words!(),
    later_words: &[],
    page_blanks: &[],
    puzzle_blanks: &[
        "first",
        "second",
        "third",
        "last",
        "step",
        "hint_number",
        "hint_row",
        "hint_column",
    ],
    example: |setting| {
        let recipe = NumberPathRecipe::for_age(Age(setting.age.0.clamp(4, 5)));
        Ok(Example::new(recipe, "number_example_title", "number_example"))
    },
    solve: Some(solve::solve),
};
