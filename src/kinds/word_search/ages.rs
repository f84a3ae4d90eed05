//! What a word search is like at each age, from 3 to 12. Below 5 it takes its easiest form.

use super::direction::Direction;
use crate::age::Age;
use crate::units::Mm;

/// Rows and columns, on a page that has room for them.
pub fn side(age: Age) -> usize {
    age.pick([6, 6, 7, 8, 10, 10, 10, 12, 14, 15])
}

/// In a grid of that side.
pub fn words(age: Age) -> usize {
    age.pick([4, 4, 5, 6, 8, 10, 12, 15, 18, 20])
}

/// In letters, of the theme's words.
pub fn longest_word(age: Age) -> usize {
    age.pick([4, 4, 5, 6, 8, 9, 9, 11, 12, 12])
}

/// The lexicon's oldest age that suits. A word is found a year before it can be written.
pub fn vocabulary(age: Age) -> u32 {
    age.0.max(4) + 1
}

pub fn directions(age: Age) -> &'static [Direction] {
    &Direction::ALL[..age.pick([2, 2, 2, 2, 3, 4, 4, 6, 8, 8])]
}

pub fn has_pictures(age: Age) -> bool {
    age.0 <= 7
}

/// The smallest square whose letter this age reads and rings with ease.
pub fn least_square(age: Age) -> Mm {
    Mm(age.pick([11.0, 11.0, 10.5, 9.5, 8.5, 8.0, 7.5, 7.0, 6.5, 6.0]))
}

pub fn largest_square(age: Age) -> Mm {
    Mm(age.pick([24.0, 24.0, 21.0, 19.0, 16.0, 16.0, 16.0, 14.0, 12.0, 12.0]))
}

/// The most of a secret's letters.
pub fn letters(age: Age) -> usize {
    age.pick([2, 2, 2, 3, 4, 4, 5, 5, 6, 6])
}
