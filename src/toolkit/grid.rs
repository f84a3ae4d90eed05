//! A rectangle of values, its eight turns and mirrorings, and its form as rows.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::lattice::Position;
use crate::diagnostic::Problem;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Grid<T> {
    pub rows: usize,
    pub cols: usize,
    /// Row by row.
    pub cells: Vec<T>,
}

impl<T> Grid<T> {
    pub fn from_fn(rows: usize, cols: usize, value: impl FnMut(Position) -> T) -> Self {
        let cells = (0..rows * cols).map(|i| (i / cols, i % cols)).map(value).collect();
        Self { rows, cols, cells }
    }

    /// From a user's `field`, which may have up to `most` rows and columns.
    pub fn from_rows(rows: Vec<Vec<T>>, field: &str, most: usize) -> Result<Self, Problem> {
        let (high, wide) = (rows.len(), rows.first().map_or(0, Vec::len));
        if let Some(row) = rows.iter().position(|row| row.len() != wide) {
            let (number, length) = (row + 1, rows[row].len());
            return Err(Problem::new(format!(
                "row {number} of `{field}` is {length} long, and the first is {wide}"
            ))
            .hint("make every row as long as the first"));
        }
        if !(1..=most).contains(&high) || !(1..=most).contains(&wide) {
            return Err(Problem::new(format!("`{field}` is {high} by {wide}"))
                .hint(format!("give from 1 to {most} rows and columns")));
        }
        Ok(Self { rows: high, cols: wide, cells: rows.into_iter().flatten().collect() })
    }

    pub fn to_rows(&self) -> Vec<&[T]> {
        self.cells.chunks(self.cols).collect()
    }

    pub fn map<U>(&self, change: impl FnMut(&T) -> U) -> Grid<U> {
        Grid { rows: self.rows, cols: self.cols, cells: self.cells.iter().map(change).collect() }
    }

    /// In the order of `cells`.
    pub fn positions(&self) -> impl Iterator<Item = Position> + Clone + use<T> {
        let cols = self.cols;
        (0..self.cells.len()).map(move |i| (i / cols, i % cols))
    }

    /// The square itself, and those that touch it by a side or a corner.
    pub fn block(&self, (row, col): Position) -> impl Iterator<Item = Position> + Clone + use<T> {
        let cols = col.saturating_sub(1)..(col + 2).min(self.cols);
        (row.saturating_sub(1)..(row + 2).min(self.rows))
            .flat_map(move |row| cols.clone().map(move |col| (row, col)))
    }

    /// The squares that share a side with it.
    pub fn beside(&self, at: Position) -> impl Iterator<Item = Position> + use<T> {
        self.block(at).filter(move |other| (other.0 == at.0) != (other.1 == at.1))
    }
}

impl<T: Clone> Grid<T> {
    /// Itself, and the seven ways to turn and mirror it.
    pub fn views(&self) -> [Self; 8] {
        std::array::from_fn(|view| {
            let [swaps, upends, mirrors] = [1, 2, 4].map(|bit| view & bit != 0);
            let (rows, cols) = if swaps { (self.cols, self.rows) } else { (self.rows, self.cols) };
            Self::from_fn(rows, cols, |(row, col)| {
                let row = if upends { rows - 1 - row } else { row };
                let col = if mirrors { cols - 1 - col } else { col };
                self[if swaps { (col, row) } else { (row, col) }].clone()
            })
        })
    }
}

impl<T> Index<Position> for Grid<T> {
    type Output = T;

    fn index(&self, (row, col): Position) -> &T {
        &self.cells[row * self.cols + col]
    }
}

impl<T> IndexMut<Position> for Grid<T> {
    fn index_mut(&mut self, (row, col): Position) -> &mut T {
        &mut self.cells[row * self.cols + col]
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_view_has_the_same_eight_views() {
        let grid = Grid::from_fn(2, 3, |(row, col)| 3 * row + col);
        let all = BTreeSet::from(grid.views());
        assert_eq!(all.len(), 8);
        assert!(all.iter().all(|view| BTreeSet::from(view.views()) == all));
        assert_eq!([grid.block((0, 1)).count(), grid.beside((0, 1)).count()], [6, 3]);
    }

    #[test]
    fn ragged_empty_and_oversized_rows_are_named() {
        let fault = |rows: Vec<Vec<u8>>| Grid::from_rows(rows, "clues", 2).unwrap_err().message;
        assert_eq!(
            fault(vec![vec![1, 2], vec![3]]),
            "row 2 of `clues` is 1 long, and the first is 2"
        );
        assert_eq!(fault(vec![vec![]]), "`clues` is 1 by 0");
        assert_eq!(fault(vec![vec![1, 2, 3]]), "`clues` is 1 by 3");
    }
}
