//! Mazes whose corridors follow a picture.
//!
//! `outline` fits the picture to the frame; `islands` keeps its details clear; `rooms`, `parts`,
//! `layers` and `cuts` draw on a `sheet`; `cells` reads that as a graph, with `doors` for its ends;
//! and `strokes` turns what still stands after carving into walls. What no seed changes is
//! `prepared` once, and kept in a `memo`.

mod cells;
mod cuts;
mod doors;
mod generate;
mod ground;
mod islands;
mod layers;
mod memo;
mod outline;
mod parts;
mod prepared;
mod rooms;
mod sheet;
mod stages;
mod strokes;
#[cfg(test)]
mod sweep;
mod tactics;

use std::sync::Arc;

use serde::Serialize;

pub use ground::Ground;
pub use stages::Stage;

use super::MazeRecipe;
use crate::art::{Origin, Picture};
use crate::geometry::{Size, scale_to_fit};
use crate::scene::Item;

#[derive(Clone)]
pub struct ShapeStyle {
    pub picture: Arc<Picture>,
    /// Degrees clockwise. By default the shape turns only if that makes it much larger.
    pub turn: Option<f64>,
}

/// A recipe in this style.
pub struct Shaped<'a> {
    pub recipe: &'a MazeRecipe,
    pub picture: &'a Arc<Picture>,
    turn: Option<f64>,
}

impl ShapeStyle {
    pub fn of<'a>(&'a self, recipe: &'a MazeRecipe) -> Shaped<'a> {
        Shaped { recipe, picture: &self.picture, turn: self.turn }
    }

    /// The part of `frame` that its decisions should be in proportion to. A line of letters is
    /// low, and would have to swell until it could not be read to hold a whole page's.
    pub fn room(&self, frame: Size) -> Size {
        let size = self.picture.bounds.size();
        if self.picture.origin == Origin::Lettering {
            size * scale_to_fit(size, frame)
        } else {
            frame
        }
    }

    pub fn fingerprint(&self) -> impl Serialize {
        let Self { picture, turn } = self;
        // Fills are quicker to list than to dissect, which keeps a build from the cache quick.
        let fills = picture.art.iter().map(|item| match item {
            Item::Fill { path, color, even_odd } => Some((path, color, even_odd)),
            _ => None,
        });
        let fills: Option<Vec<_>> = fills.collect();
        let anatomy = fills.is_none().then(|| picture.anatomy());
        // The library's silhouettes follow from its fills, and take as long again to find.
        let is_implied = picture.origin == Origin::Library && fills.is_some();
        (
            (!is_implied).then(|| picture.silhouette()),
            picture.is_by_hand().then(|| picture.trunk()),
            fills,
            anatomy,
            picture.origin as u8,
            turn,
        )
    }
}
