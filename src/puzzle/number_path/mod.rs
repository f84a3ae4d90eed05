//! Number paths: fill the grid by counting, each number edge to edge with the one before.
//!
//! `snake` lays a path, `thin` takes clues away for as long as `prover` finds one completion, and
//! `compose` repeats that until a puzzle fits the recipe. `verify` then proves it again, from the
//! printed numbers and by other means.

mod compose;
mod difficulty;
mod draw;
mod grid;
mod prover;
mod snake;
mod thin;
mod verify;

use serde::{Deserialize, Serialize};
use serde_json::json;

use compose::{Composition, Request};
pub use difficulty::{Clues, Grade};
pub use grid::Grid;
use grid::HOLE;

use super::{Facts, Placement, Recipe, Setback, Style, View};
use crate::age::Age;
use crate::diagnostic::Problem;
use crate::geometry::{Rect, Size};
use crate::scene::Item;
use crate::seed::Seed;

#[derive(Clone)]
pub struct NumberPathRecipe {
    pub age: Age,
    pub rows: usize,
    pub cols: usize,
    /// With neither `clues` nor `grade`, the age chooses both.
    pub clues: Option<Clues>,
    /// Without `clues`, as few are printed as the grade allows.
    pub grade: Option<Grade>,
    /// The number printed on the first square.
    pub first: i64,
    /// What each square adds.
    pub step: i64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct NumberPath {
    pub givens: Grid,
    pub solution: Grid,
    pub grade: Grade,
    area: Rect,
}

impl NumberPathRecipe {
    pub fn for_age(age: Age) -> Self {
        let (rows, cols) = age.grid();
        Self { age, rows, cols, clues: None, grade: None, first: 1, step: 1 }
    }

    /// Refuses, without making a puzzle, what can never be made.
    pub fn check(&self) -> Result<(), Problem> {
        let Self { rows, cols, .. } = *self;
        if rows.min(cols) < 2 || rows.max(cols) < 3 || rows.max(cols) > 15 {
            return Err(Problem::new(format!("a number path cannot be {rows}x{cols}"))
                .hint("choose a size from 2x3 to 15x15"));
        }
        if !(0..=9999).contains(&self.first) || !(1..=1000).contains(&self.step) {
            return Err(Problem::new("the count is out of range")
                .hint("choose a `first` from 0 to 9999 and a `step` from 1 to 1000"));
        }
        Ok(())
    }

    /// What is printed for the path's `number`th square.
    pub fn label(&self, number: i32) -> i64 {
        self.first + i64::from(number - 1) * self.step
    }
}

impl Recipe for NumberPathRecipe {
    type Puzzle = NumberPath;

    fn generate(&self, frame: Size, seed: Seed, _attempt: u32) -> Result<NumberPath, Setback> {
        self.check().map_err(Setback::Hopeless)?;
        let request = Request { age: self.age, clues: self.clues, grade: self.grade };
        let Composition { givens, solution, grade } =
            compose::compose(&Grid::blank(self.rows, self.cols), request, &mut seed.rng())?;
        let area = draw::grid_area(givens.rows, givens.cols, frame);
        Ok(NumberPath { givens, solution, grade, area })
    }

    fn verify(&self, puzzle: &NumberPath) -> Result<(), Problem> {
        let ends = [1, puzzle.givens.length() as i32];
        if !ends.iter().all(|end| puzzle.givens.values.contains(end)) {
            return Err(Problem::new("the number path's first or last number is not printed"));
        }
        verify::verify(&puzzle.givens, &puzzle.solution)
    }

    fn draw(&self, puzzle: &NumberPath, view: View, style: &Style) -> Vec<Item> {
        draw::draw(self, puzzle, view, style)
    }

    fn facts(&self, puzzle: &NumberPath) -> Facts {
        let length = puzzle.givens.length();
        let (usual_rows, usual_cols) = self.age.grid();
        let usual_length = usual_rows * usual_cols;
        let usual_blanks = usual_length - Clues::for_age(self.age).target(usual_length);
        let more_blanks = (length - puzzle.givens.shown()) as f64 / usual_blanks as f64 - 1.0;
        let more_grades = f64::from(puzzle.grade as u8) - f64::from(Grade::for_age(self.age) as u8);
        Facts {
            area: puzzle.area,
            extent: puzzle.extent(),
            effort: (0.5 + 0.6 * more_blanks + 0.15 * more_grades).clamp(0.0, 1.0),
            numbers: vec![
                ("first", self.first),
                ("second", self.label(2)),
                ("third", self.label(3)),
                ("last", self.label(length as i32)),
                ("step", self.step),
            ],
            identity: format!("{:?} {} {}", puzzle.solution.to_rows(), self.first, self.step),
            warnings: Vec::new(),
        }
    }

    fn report(&self, puzzle: &NumberPath, _: Placement) -> serde_json::Value {
        let grid = &puzzle.givens;
        let holes = (0..grid.values.len()).filter(|&square| grid.values[square] == HOLE);
        json!({
            "rows": grid.rows,
            "cols": grid.cols,
            "holes": holes.map(|square| grid.position(square)).collect::<Vec<_>>(),
            "first": self.first,
            "step": self.step,
            "grade": puzzle.grade,
            "shown": grid.shown(),
        })
    }
}
