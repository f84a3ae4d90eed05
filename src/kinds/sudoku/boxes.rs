//! A sudoku's shape.

use serde::Serialize;

use crate::toolkit::digits::groups::Groups;
use crate::toolkit::grid::Grid;

/// The rows and columns of one box.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Boxes(pub usize, pub usize);

impl Boxes {
    pub const FOUR: Self = Self(2, 2);
    pub const SIX: Self = Self(2, 3);
    pub const NINE: Self = Self(3, 3);

    /// The grid's rows, its columns and its digits.
    pub fn side(self) -> usize {
        self.0 * self.1
    }

    pub fn squares(self) -> usize {
        self.side().pow(2)
    }

    /// Each square's box.
    pub fn regions(self) -> Grid<u16> {
        self.numbered(|row, col| row / self.0 * self.0 + col / self.1)
    }

    pub fn groups(self) -> Groups {
        let (rows, cols) = (self.numbered(|row, _| row), self.numbered(|_, col| col));
        Groups::new(&[&rows, &cols, &self.regions()], false)
    }

    fn numbered(self, group: impl Fn(usize, usize) -> usize) -> Grid<u16> {
        Grid::from_fn(self.side(), self.side(), |(row, col)| group(row, col) as u16)
    }
}
