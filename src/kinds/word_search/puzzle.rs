//! A finished word search.

use serde::{Deserialize, Serialize};

use super::direction::{Direction, Run};
use crate::geometry::Rect;
use crate::toolkit::grid::Grid;
use crate::toolkit::lattice::{Lattice, Position};

#[derive(Clone, Serialize, Deserialize)]
pub struct WordSearch {
    pub letters: Grid<char>,
    /// In the order of the list.
    pub entries: Vec<Entry>,
    /// The squares whose letters stand on a secret's coins, in reading order.
    pub coins: Vec<Position>,
    pub lattice: Lattice,
    /// The letters with their frame.
    pub extent: Rect,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Entry {
    /// Its place in the pool.
    pub word: usize,
    pub run: Run,
}

impl WordSearch {
    /// Their places in the pool.
    pub fn words(&self) -> Vec<usize> {
        self.entries.iter().map(|entry| entry.word).collect()
    }

    /// Those that its words take, which are those that the page shows.
    pub fn directions(&self) -> Vec<Direction> {
        let is_used =
            |way: &Direction| self.entries.iter().any(|entry| entry.run.direction == *way);
        Direction::ALL.into_iter().filter(is_used).collect()
    }

    pub fn is_in_word(&self, at: Position) -> bool {
        self.entries.iter().any(|entry| entry.run.squares().any(|own| own == at))
    }
}
