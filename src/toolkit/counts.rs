//! Grids of clues that are counts, some of them not printed, as in Slant and Mosaic.

use serde::Deserialize;

use super::grid::Grid;
use super::verdict;
use crate::diagnostic::Problem;

pub type Counts = Grid<Option<u8>>;

/// The most rows or columns of squares in a user's puzzle.
pub const LARGEST_OWN: usize = 30;

#[derive(Deserialize)]
struct Own {
    clues: Vec<Vec<Option<i64>>>,
}

/// Reads the file that `--solve` names, whose counts go up to `highest` in up to `most` rows and
/// columns. `kind` and `fields` are as for [`verdict::read`].
pub fn read(
    json: &str,
    kind: &str,
    fields: &str,
    highest: u8,
    most: usize,
) -> Result<Counts, Problem> {
    let own: Own = verdict::read(json, kind, fields)?;
    let clues = Grid::from_rows(own.clues, "clues", most)?;
    let is_wrong = |clue: &i64| !(0..=highest.into()).contains(clue);
    match clues.positions().find_map(|at| Some((at, clues[at].filter(is_wrong)?))) {
        None => Ok(clues.map(|clue| clue.map(|count| count as u8))),
        Some(((row, col), clue)) => {
            let (row, col) = (row + 1, col + 1);
            Err(Problem::new(format!("row {row} of `clues` has {clue} in column {col}"))
                .hint(format!("a clue is from 0 to {highest}, or null for none")))
        }
    }
}

/// A line for each row, with a dot where there is no clue.
pub fn as_text(clues: &Counts) -> String {
    let mut text = String::with_capacity(2 * clues.cells.len());
    for row in clues.to_rows() {
        for clue in row {
            text.extend([clue.map_or('.', |count| char::from(b'0' + count)), ' ']);
        }
        text.pop();
        text.push('\n');
    }
    text
}

/// The same for clues that are the same when turned or mirrored.
pub fn identity(kind: &str, clues: &Counts) -> String {
    let first = clues.views().into_iter().min();
    format!("{kind}\n{}", as_text(first.as_ref().unwrap_or(clues)))
}
