//! A word search as JSON and as text.

use serde::Serialize;

use super::direction::Direction;
use super::puzzle::{Entry, WordSearch};
use super::recipe::WordSearchRecipe;
use super::verify;
use crate::puzzle::Placement;

/// In the order of [`Direction::ALL`].
const ARROWS: [&str; 8] = ["→", "↓", "↘", "↗", "←", "↑", "↖", "↙"];

#[derive(Serialize)]
pub struct Report {
    rows: usize,
    cols: usize,
    language: String,
    /// As the grid spells them.
    words: Vec<String>,
    directions: Vec<Direction>,
    crossings: usize,
    /// A square's side.
    square: f64,
    solution: Vec<Located>,
}

#[derive(Serialize)]
struct Located {
    /// As the list prints it.
    word: String,
    row: usize,
    col: usize,
    direction: Direction,
}

#[derive(Serialize)]
pub struct Data {
    letters: Vec<String>,
    #[serde(flatten)]
    report: Report,
}

impl Report {
    pub fn of(recipe: &WordSearchRecipe, puzzle: &WordSearch) -> Self {
        let WordSearch { letters, entries, lattice, .. } = puzzle;
        let located = |&Entry { word, run }: &Entry| Located {
            word: recipe.pool[word].written.clone(),
            row: run.start.0,
            col: run.start.1,
            direction: run.direction,
        };
        Self {
            rows: letters.rows,
            cols: letters.cols,
            language: recipe.language.clone(),
            words: entries.iter().map(|e| recipe.pool[e.word].letters.iter().collect()).collect(),
            directions: puzzle.directions(),
            crossings: verify::crossings(&Vec::from_iter(entries.iter().map(|entry| entry.run))),
            square: Placement::length(lattice.pitch.mm()),
            solution: entries.iter().map(located).collect(),
        }
    }
}

impl Data {
    pub fn of(recipe: &WordSearchRecipe, puzzle: &WordSearch) -> Self {
        let letters = puzzle.letters.to_rows().into_iter().map(String::from_iter).collect();
        Self { letters, report: Report::of(recipe, puzzle) }
    }
}

pub fn text(recipe: &WordSearchRecipe, puzzle: &WordSearch) -> String {
    let spaced = |row: &[char]| Vec::from_iter(row.iter().map(char::to_string)).join(" ") + "\n";
    let grid: String = puzzle.letters.to_rows().into_iter().map(spaced).collect();
    let words: Vec<_> = puzzle.entries.iter().map(|e| &recipe.pool[e.word].written[..]).collect();
    let arrows: Vec<_> = puzzle.directions().into_iter().map(|way| ARROWS[way as usize]).collect();
    format!("{grid}{}\n{}\n", arrows.join(" "), words.join(", "))
}
