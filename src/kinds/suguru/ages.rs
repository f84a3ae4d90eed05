//! A Suguru's defaults for each age.

use crate::age::Age;
use crate::toolkit::grade::Grade::{self, Easy, Hard, Medium};

pub fn side(age: Age) -> usize {
    age.pick([4, 4, 4, 4, 5, 6, 6, 7, 8, 8])
}

pub fn grade(age: Age) -> Grade {
    age.pick([Easy, Easy, Easy, Easy, Easy, Easy, Medium, Medium, Medium, Hard])
}

/// About how many of `squares` are printed.
pub fn givens(age: Age, squares: usize) -> usize {
    squares * age.pick([63, 63, 57, 44, 44, 40, 34, 32, 28, 24]) / 100
}
