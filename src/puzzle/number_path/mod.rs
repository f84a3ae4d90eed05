//! Number paths: fill the grid by counting, each number edge to edge with the one before.
//!
//! `snake` lays a path through an `outline`, `thin` takes clues away for as long as `prover` finds
//! one completion, and `compose` repeats that until a puzzle fits the `recipe`. `verify` then proves
//! it again, from the printed numbers and by other means.

mod compose;
mod difficulty;
mod draw;
mod grid;
mod hint;
mod outline;
mod own;
mod prover;
mod recipe;
mod snake;
mod thin;
mod typed;
mod verify;

#[cfg(test)]
mod tests;

pub use difficulty::{Clues, Grade};
pub use grid::{BLANK, Grid, HOLE};
pub use own::Completions;
pub use recipe::{NumberPath, NumberPathRecipe};
pub use typed::{TypedGrid, read_grid, read_size};

/// The most rows or columns in a generated puzzle.
const LARGEST_SIDE: usize = 15;
