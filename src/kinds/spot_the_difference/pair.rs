//! A finished puzzle: two pictures, the things in them, and the answer.

use serde::{Deserialize, Serialize};

use super::edit::Edit;
use crate::geometry::{Rect, Size, Vec2};
use crate::puzzle::Palette;

/// Places are in millimetres from a picture's top left.
#[derive(Clone, Serialize, Deserialize)]
pub struct Pair {
    /// Of each picture, and from the first to the second. Both are whole millimetres.
    pub size: Size,
    pub offset: Vec2,
    pub palette: Palette,
    /// The seed of the sky and the land.
    pub vista: u64,
    /// From back to front, as each picture shows them.
    pub things: Vec<[Option<Look>; 2]>,
    pub differences: Vec<Difference>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Look {
    /// Its place among the recipe's sprites.
    pub sprite: usize,
    /// Before it is tilted.
    pub area: Rect,
    pub is_mirrored: bool,
    /// In degrees.
    pub tilt: f64,
    pub edit: Option<Edit>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Difference {
    pub change: Change,
    pub thing: usize,
    /// Round all that differs.
    pub area: Rect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Change {
    Missing,
    Added,
    Swapped,
    Turned,
    Resized,
    Recolored,
    /// One picture lacks a part of it.
    Part,
}

impl Pair {
    pub fn panels(&self) -> [Rect; 2] {
        [self.size.to_rect(), self.size.to_rect() + self.offset]
    }

    pub fn area(&self) -> Rect {
        let [first, second] = self.panels();
        first.union(second)
    }

    /// As the first picture that has it shows it.
    pub fn look(&self, thing: usize) -> Look {
        let [first, second] = self.things[thing];
        first.or(second).expect("a thing is in at least one picture")
    }
}

/// The clear distance between two boxes along the axis that parts them most. Negative if they overlap.
pub fn gap(a: Rect, b: Rect) -> f64 {
    (a.x0 - b.x1).max(b.x0 - a.x1).max(a.y0 - b.y1).max(b.y0 - a.y1)
}
