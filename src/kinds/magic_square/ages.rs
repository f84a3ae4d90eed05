//! A magic square's defaults for each age.

use std::ops::RangeInclusive;

use super::square;
use crate::age::Age;
use crate::toolkit::grade::Grade::{self, Easy, Hard, Medium};

pub fn side(age: Age) -> usize {
    age.pick([3, 3, 3, 3, 3, 3, 3, 4, 4, 5])
}

pub fn grade(age: Age) -> Grade {
    age.pick([Easy, Easy, Easy, Easy, Easy, Easy, Medium, Easy, Medium, Medium])
}

/// In a 3x3, lines of two gaps finish whatever lines of three do.
pub fn hardest(side: usize) -> Grade {
    if side == 3 { Medium } else { Hard }
}

/// From half the largest that the age adds up to. A large square needs more, to have some choice.
pub fn totals(age: Age, side: usize) -> RangeInclusive<u16> {
    let least = square::least_total(side);
    let most = age.pick([21, 21, 21, 24, 36, 60, 99, 80, 120, 150]).max(least + 2 * side as u16);
    least.max(most / 2)..=most
}

/// How many squares are left empty.
pub fn blanks(age: Age, side: usize, grade: Grade) -> RangeInclusive<usize> {
    if grade == Easy && age <= Age(6) {
        return side..=side + 1;
    }
    match (side, grade) {
        (3, Easy) => 4..=5,
        (3, _) => 6..=6,
        (4, Easy) => 6..=8,
        (4, Medium) => 8..=9,
        (4, Hard) => 9..=10,
        (_, Easy) => 8..=10,
        (_, Medium) => 10..=12,
        (_, Hard) => 12..=13,
    }
}
