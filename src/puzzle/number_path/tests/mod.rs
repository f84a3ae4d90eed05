//! Tests across the kind's modules, and what they share.

mod benchmark;
mod drawing;
mod making;
mod plain;
mod proving;
mod reading;

use super::{Grid, NumberPath, NumberPathRecipe, read_grid};
use crate::age::Age;
use crate::geometry::Size;
use crate::seed::Seed;

const FRAME: Size = Size::new(190.0, 190.0);

fn sized(rows: usize, cols: usize) -> NumberPathRecipe {
    NumberPathRecipe { rows, cols, ..NumberPathRecipe::for_age(Age(12)) }
}

fn made(recipe: &NumberPathRecipe, seed: u32) -> NumberPath {
    crate::puzzle::make(recipe, FRAME, Seed::new("test").derive(seed)).unwrap()
}

/// Rows are separated by `/`.
fn grid(rows: &str) -> Grid {
    read_grid(&rows.replace('/', "\n"), 1, 1).unwrap()
}
