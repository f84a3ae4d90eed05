//! What the pictures are like at each age, from 3 to 12.

use super::pair::Change::{self, Added, Missing, Part, Recolored, Resized, Swapped, Turned};
use crate::age::Age;
use crate::units::Mm;

pub fn differences(age: Age) -> usize {
    age.pick([3, 3, 5, 5, 8, 8, 8, 10, 11, 12])
}

/// The youngest age, from this one up, whose scenes are full enough for so many differences.
pub fn for_count(age: Age, count: usize) -> Age {
    (age.0..12).map(Age).find(|&age| differences(age) >= count).unwrap_or(Age(12))
}

/// The square millimetres that must plainly change in grey, on a page of any size.
pub fn least_change(age: Age) -> f64 {
    age.pick([70.0, 60.0, 42.0, 38.0, 18.0, 16.0, 14.0, 12.0, 11.0, 10.0])
}

/// The size of the things that are best changed whole, on a Letter page.
pub fn best_size(age: Age) -> Mm {
    Mm(age.pick([30.0, 28.0, 22.0, 20.0, 16.0, 15.0, 14.0, 12.0, 11.0, 10.0]))
}

/// How large things are drawn.
pub fn zoom(age: Age) -> f64 {
    age.pick([1.4, 1.35, 1.22, 1.16, 1.05, 1.0, 0.97, 0.92, 0.89, 0.86])
}

/// The share of the fullest scene's things.
pub fn plenty(age: Age) -> f64 {
    age.pick([0.3, 0.35, 0.48, 0.55, 0.7, 0.76, 0.82, 0.9, 0.95, 1.0])
}

/// What a resized thing shrinks to.
pub fn shrink(age: Age) -> f64 {
    age.pick([0.5, 0.5, 0.52, 0.55, 0.6, 0.6, 0.62, 0.65, 0.66, 0.68])
}

/// A page takes these in turn. The young do not yet see a mirror image as another thing.
pub fn changes(age: Age) -> &'static [Change] {
    match age.0 {
        ..=4 => &[Missing, Swapped, Recolored, Added],
        5..=6 => &[Missing, Swapped, Recolored, Added, Resized, Part],
        7..=9 => &[Missing, Swapped, Recolored, Added, Resized, Turned, Part, Part],
        _ => &[
            Missing, Swapped, Recolored, Recolored, Added, Resized, Turned, Turned, Part, Part,
            Part, Part,
        ],
    }
}

/// The most of a secret's letters.
pub fn letters(age: Age) -> usize {
    age.pick([1, 1, 2, 2, 3, 3, 3, 3, 3, 3])
}

/// The radius of a secret's letter.
pub fn token(age: Age) -> Mm {
    Mm(age.pick([4.6, 4.4, 4.0, 3.8, 3.3, 3.2, 3.0, 2.8, 2.8, 2.8]))
}
