//! A setting as the back of a low, wide picture: its bands, rows and wings, with nothing strewn.

use serde::Deserialize;

use super::land::Skyline;
use super::{Scenery, painter};
use crate::geometry::{Affine, FLATNESS, Point, Rect, Shape, Size, polyline};
use crate::model::Setting;
use crate::scene::{self, Color, Item};
use crate::seed::Seed;

/// The millimetres of a design that a vista's height shows. The longest curtain just covers it.
const HEIGHT: f64 = 228.0;

/// In millimetres: how far a line may run past the edge, and the steps in which it is cut there.
const OVERRUN: f64 = 0.8;
const STEP: f64 = 0.25;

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
        let mut vista = painter::vista(&scenery, framing);
        trim(&mut vista.items, Affine::IDENTITY, size.to_rect().inset(OVERRUN));
        vista
    }

    /// Of the nearest band there.
    pub fn color_at(&self, point: Point) -> Color {
        let band = self.bands.iter().rfind(|(skyline, _)| skyline.y(point.x) <= point.y);
        band.map_or(Color::WHITE, |(_, color)| *color)
    }
}

/// Cuts lines off outside `window`. A clip would hide them, but they would still lie in the margin.
fn trim(items: &mut Vec<Item>, outer: Affine, window: Rect) {
    let overruns = |bounds: Rect| !window.contains_rect(outer.transform_rect_bbox(bounds));
    for item in items.iter_mut() {
        if let Item::Stamp { transform, art } = item
            && art.iter().any(|part| matches!(part, Item::Stroke { .. }))
            && scene::bounds(art).is_some_and(|own| overruns(transform.transform_rect_bbox(own)))
        {
            *item = Item::moved(*transform, art.to_vec());
        }
        match item {
            Item::Group { transform, items, .. } => trim(items, outer * *transform, window),
            Item::Stroke { path, .. } if overruns(path.bounding_box()) => {
                let mut kept = Vec::new();
                for line in polyline::flatten(&(outer * &*path), FLATNESS) {
                    let points = polyline::resample(&line, STEP);
                    let runs = points.split(|&point| !window.contains(point));
                    kept.extend(
                        runs.filter(|run| run.len() > 1)
                            .map(|run| polyline::simplify(run, FLATNESS)),
                    );
                }
                *path = outer.inverse() * polyline::to_path(kept);
            }
            _ => {}
        }
    }
    items.retain(|item| !matches!(item, Item::Stroke { path, .. } if path.is_empty()));
}
