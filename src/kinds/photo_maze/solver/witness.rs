//! Looks along a route in the photo's own colours for lines that lie across it.
//!
//! It shares neither the solver's ink nor its thresholds. A line is whatever is darker than the
//! paper just before and just after it, all along a short straight stretch. Averaging along the
//! stretch brings out walls that are lost in the grain pixel by pixel.

use image::RgbImage;
use rayon::prelude::*;

use super::close_up::CloseUp;
use super::ink::{GLOOM, Walls};
use crate::geometry::{Affine, Point, Rect, Vec2, polyline, rotation};
use crate::pixels::Grid;

/// The photo is averaged down until half a corridor is at most this many pixels.
const FINEST: f64 = 10.0;
/// A line is judged in stretches of this many half-widths. Three of them span most of a corridor.
const STRETCH: f64 = 0.55;
/// In degrees from square to the route, which cuts corners where a wall is missing.
const SLANTS: [f64; 11] = [0., 9., -9., 18., -18., 27., -27., 36., -36., 45., -45.];
/// The faintest line that counts: as a share of a wall, and as a multiple of the paper's grain.
const FAINTEST: (f64, f64) = (0.05, 5.0);
/// Under this half-width in pixels, blur darkens every narrow place by up to this share of a wall.
const BLURRED: (f64, f64) = (2.5, 0.55);
/// A ruled line or a crease is fainter than this, and runs on this many stretches either way.
const RULING: (f64, i32) = (0.5, 18);
const MOST_BARS: usize = 200;

/// A line across a route, in the pixels of the close-up.
#[derive(Clone, Copy, Debug)]
pub struct Bar {
    pub at: Point,
    /// As far as it can be seen.
    pub ends: [Point; 2],
    /// As a share of a typical wall.
    pub strength: f64,
    /// It takes no notice of the walls, so it is the paper's and not the maze's.
    pub runs_on: bool,
}

pub struct Witness {
    colors: Grid<[u8; 3]>,
    to_colors: Affine,
    /// The side of one of its pixels. This and every other length is in the close-up's.
    pixel: f64,
    half_width: f64,
    /// How far to either side of a line the paper is looked at: for a hairline, and for a wall.
    flanks: [f64; 2],
    /// A typical wall's, and negative if walls are light.
    contrast: f64,
}

/// A straight line to look along. `way` is a unit vector.
#[derive(Clone, Copy)]
struct Ray<'a> {
    at: Point,
    way: Vec2,
    flank: f64,
    clearance: &'a Grid<f32>,
}

impl Witness {
    pub fn new(photo: &RgbImage, close_up: &CloseUp, to_photo: Affine) -> Self {
        let (half_width, zoom) = (close_up.outline.half_width, to_photo.determinant().sqrt());
        let shrink = (half_width * zoom / FINEST).ceil().max(1.0);
        let whole = Rect::new(0.0, 0.0, photo.width().into(), photo.height().into());
        let area = to_photo.transform_rect_bbox(close_up.ink.bounds()).expand().intersect(whole);
        let pixel = shrink / zoom;
        let wall = 0.75 * close_up.outline.thickness + 0.3 * half_width + pixel;
        Self {
            colors: Grid::of_photo(photo, area, shrink as usize),
            to_colors: Affine::scale(1.0 / shrink)
                * Affine::translate(-area.origin().to_vec2())
                * to_photo,
            pixel,
            half_width,
            flanks: [(2.0 * pixel).min(wall), wall],
            contrast: close_up.contrast * if close_up.walls == Walls::Dark { 1.0 } else { -1.0 },
        }
    }

    /// The strongest first. `clearance` is from the walls that are already known.
    pub fn bars(&self, route: &[Point], clearance: &Grid<f32>) -> Vec<Bar> {
        let steps = polyline::resample(route, 0.8 * self.pixel);
        let square_on = |step: &[Point]| {
            let way = (step[1] - step[0]).normalize().turn_90();
            Ray { at: step[0], way, flank: self.flanks[0], clearance }
        };
        let rays: Vec<_> = steps.windows(2).map(square_on).collect();
        let faintest = self.faintest(&rays);
        let turns = SLANTS.map(rotation);
        let strongest = |ray: &Ray<'_>| {
            let ways = turns.iter().map(|&turn| (turn * ray.way.to_point()).to_vec2());
            let rays = ways.flat_map(|way| self.flanks.map(|flank| (way, flank)));
            let seen = rays.filter_map(|(way, flank)| {
                Some((self.strength(Ray { way, flank, ..*ray }, faintest)?, ray.at, way, flank))
            });
            seen.max_by(|a, b| a.0.total_cmp(&b.0))
        };
        let mut seen: Vec<_> = rays.par_iter().with_min_len(256).filter_map(strongest).collect();
        seen.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut bars: Vec<Bar> = Vec::new();
        for (strength, at, way, flank) in seen {
            if bars.len() < MOST_BARS
                && bars.iter().all(|bar| bar.at.distance(at) > self.half_width)
            {
                bars.push(self.followed(Ray { at, way, flank, clearance }, strength));
            }
        }
        // On ruled paper, some lines are hidden along walls and cannot be followed.
        if let Some(third) = bars.iter().filter(|bar| bar.runs_on).nth(2).map(|bar| bar.strength) {
            bars.iter_mut().for_each(|bar| bar.runs_on |= bar.strength < 1.5 * third);
        }
        bars
    }

    fn faintest(&self, rays: &[Ray]) -> f64 {
        if self.half_width < BLURRED.0 * self.pixel {
            return BLURRED.1;
        }
        let grain = rays.iter().step_by(3).filter_map(|&ray| self.ridge(ray, 0));
        let mut grain: Vec<_> = grain.map(f64::abs).collect();
        grain.sort_by(f64::total_cmp);
        grain
            .get(grain.len() / 2)
            .map_or(0.0, |grain| FAINTEST.1 * grain)
            .clamp(FAINTEST.0, BLURRED.1)
    }

    /// That of the faintest of three stretches in a row, so that a speck or a letter is no line.
    fn strength(&self, ray: Ray, faintest: f64) -> Option<f64> {
        let middle = self.ridge(ray, 0).filter(|&middle| middle > faintest)?;
        // The middle, then the least as far as the next stretch and the one after. A wall ends it.
        let [left, right] = [-1, 1].map(|side| {
            let next = self.ridge(ray, side);
            let after = next.and_then(|next| Some(self.ridge(ray, 2 * side)?.min(next)));
            (next.unwrap_or(middle), after.unwrap_or(0.0))
        });
        let strength = left.0.min(right.0).max(left.1).max(right.1).min(middle);
        (strength > faintest).then_some(strength)
    }

    fn followed(&self, ray: Ray, strength: f64) -> Bar {
        /// In stretches: a corridor and a half.
        const FURTHEST: i32 = 5;
        let ends = [-1, 1].map(|side| {
            let is_seen = |&n: &i32| self.ridge(ray, side * n).is_some_and(|r| r > strength / 3.0);
            let seen = (1..=FURTHEST).take_while(is_seen).count() as f64;
            ray.at + ray.way * (f64::from(side) * (seen + 1.5) * STRETCH * self.half_width)
        });
        let runs_on = |half_degrees: i32| {
            let way = (rotation(f64::from(half_degrees) / 2.0) * ray.way.to_point()).to_vec2();
            let ridges = (-RULING.1..=RULING.1).filter_map(|n| self.ridge(Ray { way, ..ray }, n));
            let (open, seen) = ridges.fold((0, 0), |(open, seen), ridge| {
                (open + 1, seen + i32::from(ridge > strength / 4.0))
            });
            open > RULING.1 && 5 * seen >= 4 * open
        };
        Bar { at: ray.at, ends, strength, runs_on: strength < RULING.0 && (-14..=14).any(runs_on) }
    }

    /// How far the nth stretch stands out from the paper on both sides, as a share of a wall.
    /// `None` if it is on a known wall.
    fn ridge(&self, ray: Ray, nth: i32) -> Option<f64> {
        let length = STRETCH * self.half_width;
        let count = (length / self.pixel).ceil();
        let (margin, aside) =
            (self.pixel.min(self.half_width / 2.0), ray.way.turn_90() * ray.flank);
        let (mut sums, mut open) = ([[0u32; 3]; 3], 0.0);
        for sample in 0..count as usize {
            let along = (f64::from(nth) - 0.5 + (sample as f64 + 0.5) / count) * length;
            let at = ray.at + ray.way * along;
            if f64::from(ray.clearance.at(at)) > margin {
                open += 1.0;
                for (sum, place) in sums.iter_mut().zip([at - aside, at, at + aside]) {
                    let color = self.colors.at(self.to_colors * place);
                    *sum = [0, 1, 2].map(|channel| sum[channel] + u32::from(color[channel]));
                }
            }
        }
        if open <= count / 2.0 {
            return None;
        }
        let light = f64::from(*sums.as_flattened().iter().max()?) + f64::from(GLOOM) * open;
        let [r, g, b] = [0, 1, 2].map(|channel| {
            let [before, here, after] = sums.map(|sum| f64::from(sum[channel]) / self.contrast);
            (before.min(after) - here) / light
        });
        // One channel alone is noisier, but is all that shows a yellow line.
        Some(((r + g + b) / 3.0).max(0.6 * r.max(g).max(b)))
    }
}
