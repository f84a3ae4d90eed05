//! Judges the sudoku in a user's file.

use serde::Deserialize;

use super::boxes::Boxes;
use crate::diagnostic::Problem;
use crate::puzzle::Solved;
use crate::toolkit::grid::Grid;
use crate::toolkit::verdict;

const LARGEST_SIDE: usize = 16;

#[derive(Deserialize)]
struct Own {
    givens: Vec<Vec<u16>>,
    #[serde(rename = "box")]
    boxes: Option<(usize, usize)>,
}

pub fn solve(json: &str) -> Result<Solved, Problem> {
    let fields = "`givens` as rows of numbers (0 for a blank), and `box` as [rows, columns]";
    let own: Own = verdict::read(json, "sudoku", fields)?;
    let givens = Grid::from_rows(own.givens, "givens", LARGEST_SIDE)?;
    let Grid { rows, cols, .. } = givens;
    if rows != cols {
        return Err(Problem::new(format!("`givens` is {rows} by {cols}"))
            .hint("give as many rows as columns"));
    }
    let (high, wide) = own.boxes.unwrap_or((rows.isqrt(), rows / rows.isqrt()));
    if high.checked_mul(wide) != Some(rows) {
        return Err(Problem::new(format!(
            "boxes of {high} by {wide} do not suit a grid of {rows} by {rows}"
        ))
        .hint(format!("give `box` as rows and columns that make {rows} squares")));
    }
    let boxes = Boxes(high, wide);
    boxes.groups().judge(&givens, &boxes.regions())
}
