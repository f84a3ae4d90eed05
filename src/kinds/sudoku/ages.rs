//! A sudoku's defaults for each age.

use super::boxes::Boxes;
use super::options::Symbols;
use crate::age::Age;
use crate::toolkit::grade::Grade::{self, Easy, Hard, Medium};

pub fn boxes(age: Age) -> Boxes {
    let (four, six, nine) = (Boxes::FOUR, Boxes::SIX, Boxes::NINE);
    age.pick([four, four, four, six, six, six, nine, nine, nine, nine])
}

pub fn grade(age: Age) -> Grade {
    age.pick([Easy, Easy, Easy, Easy, Easy, Easy, Easy, Easy, Medium, Hard])
}

pub fn symbols(age: Age) -> Symbols {
    if age <= Age(4) { Symbols::Pictures } else { Symbols::Numbers }
}

/// About how many squares are printed.
pub fn givens(age: Age, boxes: Boxes) -> usize {
    age.pick(match boxes {
        Boxes::FOUR => [12, 10, 8, 6, 6, 6, 6, 6, 6, 6],
        Boxes::SIX => [26, 26, 24, 22, 18, 14, 14, 12, 12, 12],
        _ => [52, 52, 50, 48, 46, 44, 40, 34, 30, 28],
    })
}
