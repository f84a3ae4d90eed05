//! What the tests of sudoku, Suguru and magic squares share.

use rand::RngExt;
use serde_json::Value;

use super::{BLANK, Filling};
use crate::age::Age;
use crate::geometry::Size;
use crate::puzzle::{Kind, Medium, Verified};
use crate::seed::{Rng, Seed};
use crate::spec::LoneSpec;
use crate::toolkit::grid::Grid;

pub const MEDIUM: Medium = Medium::bare(Size::new(180.0, 200.0));

/// What a page with these lines of TOML gets, or what it is told.
pub fn made(kind: &'static Kind, age: u32, page: &str, seed: usize) -> Result<Verified, String> {
    let (age, seed) = (Age(age), Seed::new("digits").derive(seed));
    let spec =
        LoneSpec { kind, book: "", page, name: None, age, seed, count: 1, frame: MEDIUM.frame };
    let lone = spec.read().map_err(|errors| errors.to_string())?;
    lone.make(0, &MEDIUM, seed).map_err(|problem| problem.message)
}

pub fn refusal(kind: &'static Kind, page: &str) -> String {
    made(kind, 9, page, 0).err().unwrap_or_else(|| panic!("`{page}` is accepted"))
}

/// What `--solve` says: the answer, or how many there are and why, or why it is no puzzle.
pub fn verdict(kind: &Kind, puzzle: &Value) -> String {
    match kind.solve.unwrap()(&puzzle.to_string()) {
        Ok(solved) => match solved.only {
            Ok((answer, _)) => answer.to_string(),
            Err(problem) => format!("{}: {}", solved.solutions, problem.message),
        },
        Err(problem) => problem.message,
    }
}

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
