//! What a mosaic is like at each age, from 3 to 12. Below 7 it takes its easiest form.

use crate::age::Age;
use crate::toolkit::grade::Grade::{self, Easy, Hard, Medium};
use crate::units::Mm;

pub fn side(age: Age) -> usize {
    age.pick([5, 5, 5, 5, 6, 7, 8, 11, 13, 15])
}

pub fn grade(age: Age) -> Grade {
    if age.0 <= 10 { Easy } else { Medium }
}

/// Clues that could be spared are put back, up to this share of the squares.
pub fn clue_share(age: Age, grade: Grade) -> f64 {
    match grade {
        Easy => age.pick([0.72, 0.72, 0.72, 0.72, 0.68, 0.6, 0.58, 0.55, 0.5, 0.46]),
        Medium => age.pick([0.56, 0.56, 0.56, 0.56, 0.56, 0.54, 0.52, 0.52, 0.5, 0.47]),
        Hard => 0.0,
    }
}

/// The smallest square that this age can shade without straying.
pub fn least_square(age: Age) -> Mm {
    Mm(age.pick([11.0, 11.0, 11.0, 10.0, 9.0, 8.0, 7.5, 6.5, 6.0, 5.5]))
}

/// Larger ones take too long to shade.
pub fn largest_square(age: Age) -> Mm {
    Mm(age.pick([27.0, 27.0, 27.0, 27.0, 21.0, 21.0, 19.0, 16.0, 15.0, 15.0]))
}
