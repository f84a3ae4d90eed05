//! Judges the magic square in a user's file.

use serde::Deserialize;

use super::SIDES;
use super::verify::Page;
use crate::diagnostic::Problem;
use crate::puzzle::Solved;
use crate::toolkit::digits::groups::{no_answer, solved};
use crate::toolkit::digits::{BLANK, text};
use crate::toolkit::grid::Grid;
use crate::toolkit::verdict;

#[derive(Deserialize)]
struct Own {
    givens: Vec<Vec<u16>>,
    total: u32,
    numbers: Vec<u16>,
}

pub fn solve(json: &str) -> Result<Solved, Problem> {
    let fields = "`givens` as rows of numbers (0 for a blank), `total` and `numbers`";
    let Own { givens, total, mut numbers } = verdict::read(json, "magic square", fields)?;
    let givens = Grid::from_rows(givens, "givens", *SIDES.end())?;
    numbers.sort_unstable();
    ensure_well_formed(&givens, &numbers)?;

    let sum: u64 = numbers.iter().map(|&number| u64::from(number)).sum();
    if sum != u64::from(total) * givens.rows as u64 {
        let rows = givens.rows;
        return Ok(no_answer(format!("`numbers` add up to {sum}, not to {rows} rows of {total}")));
    }
    for (square, given) in givens.cells.iter().enumerate().filter(|(_, given)| **given != BLANK) {
        let Ok(listed) = numbers.binary_search(given) else {
            let place = text::place(&givens, square);
            return Ok(no_answer(format!("`numbers` has no {given} left for {place}")));
        };
        numbers.remove(listed);
    }
    Ok(solved(&Page::new(&givens, total.into(), numbers).answers()?, &givens.map(|_| 0)))
}

/// `numbers` are sorted.
fn ensure_well_formed(givens: &Grid<u16>, numbers: &[u16]) -> Result<(), Problem> {
    let (Grid { rows, cols, .. }, count) = (givens, numbers.len());
    let refuse = |message: String, hint: &str| Err(Problem::new(message).hint(hint));
    if rows != cols || !SIDES.contains(rows) {
        refuse(format!("`givens` is {rows} by {cols}"), "give a square from 3 by 3 to 5 by 5")
    } else if count != rows * cols {
        let message = format!("`numbers` has {count} for {} squares", rows * cols);
        refuse(message, "list all that the square holds, the givens too")
    } else if numbers[0] == BLANK {
        refuse("`numbers` has a 0, which stands for a blank".into(), "use numbers from 1 up")
    } else if let Some(pair) = numbers.windows(2).find(|pair| pair[0] == pair[1]) {
        refuse(format!("`numbers` has {} twice", pair[0]), "use each number once")
    } else {
        Ok(())
    }
}
