//! What a dot-to-dot is like at each age, from 3 to 12.

use crate::age::Age;
use crate::geometry::Size;
use crate::units::{Mm, Pt};

/// The side of a square with the area that a Letter page leaves for the figure.
const USUAL_ROOM: Mm = Mm(175.0);

/// On a page that has room for them.
pub fn dots(age: Age) -> usize {
    age.pick([10, 10, 20, 30, 50, 65, 80, 100, 120, 140])
}

/// The most of a secret's letters.
pub fn letters(age: Age) -> usize {
    age.pick([2, 2, 2, 3, 3, 3, 4, 4, 4, 4])
}

/// In millimetres.
#[derive(Clone, Copy)]
pub struct Measures {
    /// Of the labels.
    pub em: f64,
    /// Of a dot, and of the star that marks the first.
    pub radius: f64,
    pub star: f64,
    /// The least distance between any two dots.
    pub gap: f64,
    /// The width of what is printed ready-drawn, and of the child's line.
    pub pen: f64,
    /// The radius of a secret's letter.
    pub token: f64,
}

impl Measures {
    /// They are those of the youngest age that has this many dots, and shrink a little with the page.
    pub fn of(count: usize, room: Size) -> Self {
        let age = (3..12).map(Age).find(|&age| dots(age) >= count).unwrap_or(Age(12));
        let shrink = (room.area().sqrt() / USUAL_ROOM.mm()).min(1.0).sqrt();
        let size = Pt(age.pick([22.0, 22.0, 17.0, 14.5, 11.5, 10.0, 9.0, 8.5, 8.0, 7.5]));
        let em = (size * shrink).max(Pt::SMALLEST_TYPE).mm();
        let radius = 0.1 + 0.2 * em;
        Self {
            em,
            radius,
            star: 1.0 + 1.9 * radius,
            gap: 1.42 * em,
            pen: 0.25 + 0.09 * em,
            token: 2.6 + 0.35 * em,
        }
    }

    /// How far the mark of the dot at this place in the order reaches.
    pub fn reach(&self, dot: usize) -> f64 {
        if dot == 0 { self.star } else { self.radius }
    }
}
