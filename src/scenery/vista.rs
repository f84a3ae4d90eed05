//! A setting as the back of a low, wide picture: its bands, rows and wings, with nothing strewn.

use serde::Deserialize;

use super::land::Skyline;
use super::{Scenery, painter};
use crate::geometry::{Point, Rect, Size};
use crate::model::Setting;
use crate::scene::{Color, Item};
use crate::seed::Seed;

/// The millimetres of a design that a vista's height shows. The longest curtain just covers it.
const HEIGHT: f64 = 228.0;

/// How a design for a tall page is fitted to a vista.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Framing {
    /// Levels of the design from the top down, each with the level that it moves to.
    pub levels: Vec<[f64; 2]>,
    /// The most of the height above its band that a distant prop takes.
    pub tallest: f64,
}

pub struct Vista {
    /// From the origin. They run past its size, and need a clip.
    pub items: Vec<Item>,
    pub fixtures: Vec<Fixture>,
    pub(super) bands: Vec<(Skyline, Color)>,
}

/// Where a prop of a row or a wing is.
pub struct Fixture {
    pub area: Rect,
    pub hangs: bool,
    pub is_distant: bool,
}

impl Framing {
    pub(super) fn level(&self, of_design: f64) -> f64 {
        let mut levels = self.levels.iter().copied();
        let [from, to] = levels.clone().rfind(|level| level[0] <= of_design).unwrap_or([0.0; 2]);
        let [next_from, next_to] = levels.find(|level| level[0] > of_design).unwrap_or([1.0; 2]);
        to + (of_design - from) / (next_from - from) * (next_to - to)
    }
}

impl Vista {
    /// `line` is the width of its lines, if it is line art.
    pub fn new(
        setting: Setting,
        framing: &Framing,
        seed: Seed,
        size: Size,
        line: Option<f64>,
    ) -> Self {
        let scenery = Scenery {
            setting,
            seed,
            area: size.to_rect(),
            corner: 0.0,
            unit: size.height / HEIGHT,
            light: false,
            line,
            ground_from: None,
            sought: Vec::new(),
        };
        painter::vista(&scenery, framing)
    }

    /// Of the nearest band there.
    pub fn color_at(&self, point: Point) -> Color {
        let band = self.bands.iter().rfind(|(skyline, _)| skyline.y(point.x) <= point.y);
        band.map_or(Color::WHITE, |(_, color)| *color)
    }
}
