//! The edges of bands, and the patterns on them.

use std::f64::consts::{PI, TAU};

use rand::RngExt;

use super::design::{Edge, Pattern};
use crate::geometry::{BezPath, Point, Rect, heading, polyline};
use crate::seed::Rng;

/// Between the points of an edge before it is simplified, and how far that may move it.
const STEP: f64 = 0.8;
const TOLERANCE: f64 = 0.03;

/// The top of a band.
#[derive(Clone, Copy)]
pub struct Skyline {
    edge: Edge,
    pub level: f64,
    height: f64,
    length: f64,
    phases: [f64; 2],
}

impl Skyline {
    pub fn new(edge: Edge, level: f64, [height, length]: [f64; 2], rng: &mut Rng) -> Self {
        let phases = [(); 2].map(|()| rng.random_range(0.0..TAU));
        Self { edge, level, height, length: length * rng.random_range(0.85..1.2), phases }
    }

    pub fn y(&self, x: f64) -> f64 {
        let sine = |times: f64, phase: usize| {
            libm::sin(times * TAU * x / self.length + self.phases[phase])
        };
        let rise = match self.edge {
            Edge::Flat => 0.0,
            Edge::Hills => 0.4 * sine(1.0, 0) + 0.15 * sine(1.9, 1),
            Edge::Waves => 0.5 - sine(0.5, 0).abs() + 0.4 * sine(0.13, 1),
            Edge::Bumps => 0.7 * sine(0.5, 0).abs() - 0.5 + 0.6 * sine(0.17, 1),
        };
        self.level - self.height * rise
    }

    /// From one side of `area` to the other.
    pub fn across(&self, area: Rect) -> Vec<Point> {
        let steps = (area.width() / STEP).ceil() as u32;
        let point = |i: u32| {
            let x = area.x0 + area.width() * f64::from(i) / f64::from(steps);
            Point::new(x, self.y(x))
        };
        polyline::simplify(&(0..=steps).map(point).collect::<Vec<_>>(), TOLERANCE)
    }
}

/// The shaded parts of a pattern that covers `area`.
pub fn pattern(pattern: Pattern, area: Rect, unit: f64, rng: &mut Rng) -> BezPath {
    let (middle, shift) = (area.center().x, rng.random::<f64>());
    let quad = |[a, b, c, d]: [(f64, f64); 4]| [a, b, c, d, a].map(Point::from);
    let rect =
        |x: f64, y: f64, w: f64, h: f64| quad([(x, y), (x + w, y), (x + w, y + h), (x, y + h)]);
    let steps = |length: f64, pitch: f64| {
        let reach = (length / pitch).ceil() as i32;
        (-reach..=reach).map(move |i| (f64::from(i) + shift) * pitch)
    };
    // A floor's stripe from `x`, between two depths from 0 (far) to 1 (near).
    let spread = 1.0 + area.height() / (70.0 * unit);
    let board = |x: f64, width: f64, [far, near]: [f64; 2]| {
        let at = |x: f64, depth: f64| {
            (middle + x * (1.0 + (spread - 1.0) * depth), area.y0 + area.height() * depth)
        };
        quad([at(x, far), at(x + width, far), at(x + width, near), at(x, near)])
    };
    let rays = |from: Point, count: u32| {
        let (turn, reach) = (TAU / f64::from(count), 3.0 * area.size().max_side());
        let side = move |turns: f64| (from + heading((turns + shift) * turn) * reach).into();
        (0..count)
            .map(f64::from)
            .map(move |i| quad([from.into(), side(i), side(i + 0.25), side(i + 0.5)]))
    };
    let half = area.width() / 2.0 + 20.0 * unit;
    let shapes: Vec<_> = match pattern {
        Pattern::Stripes => steps(half, 22.0 * unit)
            .map(|x| rect(middle + x, area.y0, 11.0 * unit, area.height()))
            .collect(),
        Pattern::Tiles => {
            let (pitch, grout) = (17.0 * unit, 0.9 * unit);
            let down = steps(half, pitch).map(|x| rect(middle + x, area.y0, grout, area.height()));
            let along = steps(area.height() / 2.0 + pitch, pitch)
                .map(|y| rect(area.x0, area.center().y + y, area.width(), grout));
            down.chain(along).collect()
        }
        Pattern::Fan => {
            steps(half, 24.0 * unit).map(|x| board(x, 12.0 * unit, [0.0, 1.0])).collect()
        }
        Pattern::Checks => {
            let (rows, side) = ((area.height() / (14.0 * unit)).ceil() as u32, 13.0 * unit);
            let depth = |row: u32| {
                let share = f64::from(row) / f64::from(rows);
                share * (0.55 + 0.45 * share)
            };
            let row = |row: u32| {
                let (offset, depths) = (f64::from(row % 2) * side, [depth(row), depth(row + 1)]);
                steps(half, 2.0 * side).map(move |x| board(x + offset, side, depths))
            };
            (0..rows).flat_map(row).collect()
        }
        Pattern::Sunburst => rays(area.center(), 14).collect(),
        Pattern::Beams => {
            let aside = heading(shift * PI).x * area.width() / 3.0;
            rays(Point::new(middle + aside, area.y0 - 70.0 * unit), 24).collect()
        }
    };
    polyline::to_path(shapes)
}
