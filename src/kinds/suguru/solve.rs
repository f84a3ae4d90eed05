//! Judges the Suguru in a user's file.

use serde::Deserialize;

use super::verify;
use crate::diagnostic::Problem;
use crate::puzzle::Solved;
use crate::toolkit::digits::groups::Groups;
use crate::toolkit::digits::{renumbered, text};
use crate::toolkit::grid::Grid;
use crate::toolkit::verdict;

const LARGEST_SIDE: usize = 16;
const LARGEST_REGION: usize = 9;

#[derive(Deserialize)]
struct Own {
    givens: Vec<Vec<u16>>,
    regions: Vec<Vec<i64>>,
}

pub fn solve(json: &str) -> Result<Solved, Problem> {
    let fields = "`givens` (0 for a blank) and `regions`, each as rows of numbers";
    let own: Own = verdict::read(json, "Suguru", fields)?;
    let givens = Grid::from_rows(own.givens, "givens", LARGEST_SIDE)?;
    let Grid { rows, cols, cells } = Grid::from_rows(own.regions, "regions", LARGEST_SIDE)?;
    if (rows, cols) != (givens.rows, givens.cols) {
        let Grid { rows: high, cols: wide, .. } = givens;
        return Err(Problem::new(format!(
            "`regions` is {rows} by {cols}, and `givens` is {high} by {wide}"
        ))
        .hint("give a region for every square"));
    }
    let regions = Grid { rows, cols, cells: renumbered(&cells, Vec::new()) };
    verify::ensure_whole(&regions)?;
    let groups = Groups::new(&[&regions], true);
    if let Some(large) = groups.members.iter().find(|region| region.len() > LARGEST_REGION) {
        let (place, squares) = (text::place(&regions, large[0]), large.len());
        return Err(Problem::new(format!("the region at {place} has {squares} squares"))
            .hint(format!("give regions of up to {LARGEST_REGION}")));
    }
    groups.judge(&givens, &regions)
}
