//! A set of squares in four words. Each row has a spare bit, so that shifts never join two rows.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor, Sub};

use serde::Serialize;

use super::LARGEST_SIDE;
use crate::toolkit::lattice::Position;

const STRIDE: usize = LARGEST_SIDE + 1;
const ROWS_A_WORD: usize = 64 / STRIDE;

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub struct Bits([u64; 4]);

impl Bits {
    pub fn one(at: Position) -> Self {
        Self::from_iter([at])
    }

    /// The top left `rows` by `cols`.
    pub fn all(rows: usize, cols: usize) -> Self {
        Self::from_rows(|row| if row < rows { (1 << cols) - 1 } else { 0 })
    }

    pub fn has(self, (row, col): Position) -> bool {
        self.row(row) >> col & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    pub fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// With every square that touches one of these. Some may lie off the grid, so the result must
    /// be cut back to it before it spreads again.
    pub fn spread(self) -> Self {
        let wide = self.0.map(|word| word | word << 1 | word >> 1);
        Self(from_fn(|i| {
            let above = if i > 0 { wide[i - 1] >> (64 - STRIDE) } else { 0 };
            let below = if i < 3 { wide[i + 1] << (64 - STRIDE) } else { 0 };
            wide[i] | wide[i] << STRIDE | wide[i] >> STRIDE | above | below
        }))
    }

    /// They must stay on the grid.
    pub fn moved(self, (down, right): Position) -> Self {
        Self::from_rows(|row| row.checked_sub(down).map_or(0, |from| self.row(from) << right))
    }

    /// Row by row.
    pub fn positions(mut self) -> impl Iterator<Item = Position> {
        let mut word = 0;
        std::iter::from_fn(move || {
            while *self.0.get(word)? == 0 {
                word += 1;
            }
            let bit = 64 * word + self.0[word].trailing_zeros() as usize;
            self.0[word] &= self.0[word] - 1;
            Some((bit / STRIDE, bit % STRIDE))
        })
    }

    /// Bit `col` of each row's number is that square.
    pub fn from_rows(mut bits: impl FnMut(usize) -> u64) -> Self {
        Self(from_fn(|word| {
            (0..ROWS_A_WORD).map(|i| bits(word * ROWS_A_WORD + i) << (i * STRIDE)).sum()
        }))
    }

    fn row(self, row: usize) -> u64 {
        self.0[row / ROWS_A_WORD] >> (row % ROWS_A_WORD * STRIDE) & ((1 << STRIDE) - 1)
    }
}

impl FromIterator<Position> for Bits {
    fn from_iter<I: IntoIterator<Item = Position>>(squares: I) -> Self {
        let mut words = [0; 4];
        for (row, col) in squares {
            words[row / ROWS_A_WORD] |= 1 << (row % ROWS_A_WORD * STRIDE + col);
        }
        Self(words)
    }
}

macro_rules! word_by_word {
    ($trait:ident, $method:ident, $combine:expr) => {
        impl $trait for Bits {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self(from_fn(|i| $combine(self.0[i], other.0[i])))
            }
        }
    };
}

word_by_word!(BitAnd, bitand, u64::bitand);
word_by_word!(BitOr, bitor, u64::bitor);
word_by_word!(BitXor, bitxor, u64::bitxor);
word_by_word!(Sub, sub, |kept: u64, dropped: u64| kept & !dropped);
