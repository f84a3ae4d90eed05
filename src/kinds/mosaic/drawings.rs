//! Pictures drawn square by square, since few of the library's can be told at so coarse a grain.

use std::sync::LazyLock;

use serde::Serialize;

use super::bits::Bits;
use crate::toolkit::lattice::Position;

/// A picture without a margin.
#[derive(Clone, Copy, PartialEq, Serialize)]
pub struct Drawing {
    pub rows: usize,
    pub cols: usize,
    pub shaded: Bits,
}

/// One thing, in several sizes.
pub struct Entry {
    /// A capital letter, or the library's names for all that it can stand for. The first is its own.
    pub names: Vec<&'static str>,
    /// The tallest first.
    pub drawings: Vec<Drawing>,
}

pub static PICTURES: LazyLock<Vec<Entry>> = LazyLock::new(|| read(include_str!("drawings.txt")));
pub static LETTERS: LazyLock<Vec<Entry>> = LazyLock::new(|| read(include_str!("letters.txt")));

impl Drawing {
    /// Trimmed to these squares. `None` if there are none.
    pub fn of(squares: &[Position]) -> Option<Self> {
        let (rows, cols) = (squares.iter().map(|at| at.0), squares.iter().map(|at| at.1));
        let (top, left) = (rows.clone().min()?, cols.clone().min()?);
        let shaded = squares.iter().map(|(row, col)| (row - top, col - left)).collect();
        Some(Self { rows: rows.max()? + 1 - top, cols: cols.max()? + 1 - left, shaded })
    }

    pub fn mirrored(&self) -> Self {
        let shaded = self.shaded.positions().map(|(row, col)| (row, self.cols - 1 - col));
        Self { shaded: shaded.collect(), ..*self }
    }
}

/// An entry is a line of names, then its drawings side by side, then an empty line.
fn read(text: &'static str) -> Vec<Entry> {
    let entry = |block: &'static str| {
        let mut lines = block.lines();
        let names = lines.next()?.split(' ').collect();
        let mut all: Vec<Vec<Position>> = Vec::new();
        for (row, line) in lines.enumerate() {
            for (i, squares) in line.split_whitespace().enumerate() {
                all.resize(all.len().max(i + 1), Vec::new());
                let shaded = squares.bytes().enumerate().filter(|square| square.1 == b'#');
                all[i].extend(shaded.map(|(col, _)| (row, col)));
            }
        }
        Some(Entry { names, drawings: all.iter().filter_map(|one| Drawing::of(one)).collect() })
    };
    text.split("\n\n").filter_map(entry).collect()
}
