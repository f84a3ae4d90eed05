//! What a logic grid is like at each age, from 3 to 12. Below 5 it takes its easiest form.

use crate::age::Age;
use crate::toolkit::grade::Grade;
use crate::units::Mm;

pub fn people(age: Age) -> usize {
    age.pick([3, 3, 3, 3, 3, 3, 3, 4, 4, 4])
}

/// With the names, on a page that has room for them.
pub fn categories(age: Age) -> usize {
    age.pick([2, 2, 2, 2, 3, 3, 4, 3, 4, 4])
}

pub fn grade(age: Age) -> Grade {
    match age.0 {
        ..=7 => Grade::Easy,
        8..=11 => Grade::Medium,
        _ => Grade::Hard,
    }
}

/// The smallest square in which this age can make a mark.
pub fn least_square(age: Age) -> Mm {
    Mm(age.pick([14.0, 14.0, 14.0, 12.0, 9.0, 8.0, 7.0, 6.5, 6.0, 6.0]))
}

pub fn largest_square(age: Age) -> Mm {
    Mm(age.pick([30.0, 30.0, 30.0, 28.0, 20.0, 18.0, 16.0, 15.0, 14.0, 14.0]))
}

/// The lexicon's oldest age that suits. These words are only read, and beside their pictures.
pub fn vocabulary(age: Age) -> u32 {
    age.0.max(7)
}

/// Whether each clue is also given in pictures, for a child who cannot read it.
pub fn has_picture_clues(age: Age) -> bool {
    age.0 <= 6
}

/// Whether some clue must say outright who has something.
pub fn needs_a_start(age: Age) -> bool {
    age.0 <= 5 || age.0 == 7
}

/// Whether some clue must say what is not so.
pub fn needs_a_denial(age: Age) -> bool {
    age.0 >= 5
}

pub fn has_faces(age: Age) -> bool {
    age.0 <= 8
}
