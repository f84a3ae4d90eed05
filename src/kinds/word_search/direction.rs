//! The eight ways that a word can run, and a word's place in the grid.

use serde::{Deserialize, Serialize};

use crate::geometry::Vec2;
use crate::toolkit::lattice::Position;

/// The easiest first.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, clap::ValueEnum,
)]
#[serde(rename_all = "kebab-case")]
pub enum Direction {
    #[value(alias = "across")]
    Right,
    Down,
    DownRight,
    UpRight,
    Left,
    Up,
    UpLeft,
    DownLeft,
}

/// Squares in a straight line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Run {
    pub start: Position,
    pub direction: Direction,
    pub length: usize,
}

impl Direction {
    /// Each of the first four is the opposite of the one four places on.
    pub const ALL: [Self; 8] = [
        Self::Right,
        Self::Down,
        Self::DownRight,
        Self::UpRight,
        Self::Left,
        Self::Up,
        Self::UpLeft,
        Self::DownLeft,
    ];

    /// In rows and columns.
    pub fn step(self) -> (isize, isize) {
        [(0, 1), (1, 0), (1, 1), (-1, 1), (0, -1), (-1, 0), (-1, -1), (1, -1)][self as usize]
    }

    pub fn opposite(self) -> Self {
        Self::ALL[(self as usize + 4) % 8]
    }

    /// From 0 to 3, and the same as its opposite's.
    pub fn axis(self) -> usize {
        self as usize % 4
    }

    pub fn is_backward(self) -> bool {
        self >= Self::Left
    }

    /// On the page, and 1 long.
    pub fn heading(self) -> Vec2 {
        let (down, right) = self.step();
        Vec2::new(right as f64, down as f64).normalize()
    }

    /// The longest word that runs this way in a grid.
    pub fn reach(self, (rows, cols): (usize, usize)) -> usize {
        match self.step() {
            (0, _) => cols,
            (_, 0) => rows,
            _ => rows.min(cols),
        }
    }

    /// Past the top or the left of a grid, the row or column is too large for any.
    pub fn from(self, (row, col): Position, steps: usize) -> Position {
        let ((down, right), steps) = (self.step(), steps as isize);
        (row.wrapping_add_signed(down * steps), col.wrapping_add_signed(right * steps))
    }
}

impl Run {
    pub fn at(self, letter: usize) -> Position {
        self.direction.from(self.start, letter)
    }

    pub fn end(self) -> Position {
        self.at(self.length - 1)
    }

    pub fn squares(self) -> impl Iterator<Item = Position> + Clone {
        (0..self.length).map(move |letter| self.at(letter))
    }

    pub fn reversed(self) -> Self {
        Self { start: self.end(), direction: self.direction.opposite(), ..self }
    }

    pub fn covers(self, other: Self) -> bool {
        [other.start, other.end()].iter().all(|end| self.squares().any(|at| at == *end))
    }
}

/// The longest word that runs in any of these directions.
pub fn reach(directions: &[Direction], size: (usize, usize)) -> usize {
    directions.iter().map(|direction| direction.reach(size)).max().unwrap_or(0)
}
