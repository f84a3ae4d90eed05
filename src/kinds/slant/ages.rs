//! What Slant is like at each age, from 3 to 12. Below 7 it takes its easiest form.

use crate::age::Age;
use crate::toolkit::grade::Grade::{self, Easy, Hard, Medium};
use crate::units::Mm;

pub fn side(age: Age) -> usize {
    age.pick([4, 4, 4, 4, 4, 5, 6, 7, 8, 10])
}

pub fn grade(age: Age) -> Grade {
    age.pick([Easy, Easy, Easy, Easy, Easy, Easy, Medium, Medium, Medium, Hard])
}

/// Clues that could be spared are put back, up to this share of the corners.
pub fn clue_share(age: Age, grade: Grade) -> f64 {
    match grade {
        Easy => age.pick([0.72, 0.72, 0.72, 0.72, 0.64, 0.6, 0.56, 0.54, 0.52, 0.5]),
        Medium => age.pick([0.56, 0.56, 0.56, 0.56, 0.56, 0.56, 0.54, 0.52, 0.48, 0.46]),
        Hard => 0.0,
    }
}

/// The smallest square in which this age can draw a clear line between two numbers.
pub fn least_square(age: Age) -> Mm {
    Mm(age.pick([13.0, 13.0, 13.0, 12.0, 11.0, 10.0, 9.5, 9.0, 8.5, 8.0]))
}

pub fn largest_square(age: Age) -> Mm {
    Mm(age.pick([32.0, 32.0, 32.0, 32.0, 30.0, 27.0, 24.0, 22.0, 20.0, 20.0]))
}
