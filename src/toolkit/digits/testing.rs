//! What the tests of sudoku, Suguru and magic squares share.

use rand::RngExt;

use super::{BLANK, Filling};
use crate::seed::Rng;
use crate::toolkit::grid::Grid;

/// From rows of digits, with spaces between them.
pub fn grid(rows: &str) -> Grid<u16> {
    let row = |row: &str| row.chars().map(|c| c.to_digit(10).unwrap_or(0) as u16).collect();
    Grid::from_rows(rows.split(' ').map(row).collect(), "rows", 9).unwrap()
}

/// Its givens, with about one square changed from printed to blank or back.
pub fn nearly(filling: &Filling, rng: &mut Rng) -> Vec<bool> {
    let squares = filling.givens.cells.len() as u32;
    let givens = filling.givens.cells.iter();
    givens.map(|&given| (given != BLANK) != rng.random_ratio(1, squares)).collect()
}

/// Copies that no verifier may pass, each with a word of what it must say.
pub fn broken(sound: &Filling) -> [(Filling, &'static str); 4] {
    let [mut misprinted, mut bare, mut wrong_key, mut full] = [(); 4].map(|()| sound.clone());
    misprinted.sabotage();
    bare.givens.cells.fill(BLANK);
    let first = sound.blanks().next().unwrap();
    let other = sound.blanks().find(|&at| sound.solution[at] != sound.solution[first]).unwrap();
    wrong_key.solution[first] = sound.solution[other];
    wrong_key.solution[other] = sound.solution[first];
    full.givens = sound.solution.clone();
    [(misprinted, ""), (bare, "more than one"), (wrong_key, "not match"), (full, "nothing left")]
}
