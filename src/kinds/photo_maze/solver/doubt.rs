//! Why a route that passed its check may still be wrong.

use serde::{Deserialize, Serialize};

use crate::diagnostic::Problem;
use crate::geometry::{Point, polyline};
use crate::pixels::Grid;

/// In half-widths: more room than the middle of a crossroads has, and how far it may last.
const OPEN: (f64, usize) = (1.5, 5);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Doubt {
    /// Pictures or marks may have hidden a door or a wall, or made one.
    Clutter,
    /// A first route crossed a faint line, so the last may cross a fainter.
    FaintWalls,
    /// A stretch of the route is wider than any corridor, as the margin within a frame is.
    Outside,
}

impl Doubt {
    pub fn of_room(route: &[Point], clearance: &Grid<f32>, half_width: f64) -> Option<Self> {
        let is_open = |&step: &Point| f64::from(clearance.at(step)) > OPEN.0 * half_width;
        let steps: Vec<_> = polyline::resample(route, half_width).iter().map(is_open).collect();
        steps.split(|is_open| !is_open).any(|run| run.len() > OPEN.1).then_some(Self::Outside)
    }

    pub fn warning(self) -> Problem {
        match self {
            Self::Clutter => Problem::new(
                "pictures or marks touch the maze, so the route is in doubt",
            )
            .hint("look at the route, and give `start` and `finish`, or a `crop` without them"),
            Self::Outside => Problem::new("part of the route may lie outside the maze")
                .hint("look at the route, and set `crop` to leave out any frame"),
            Self::FaintWalls => Problem::new("some of the maze's walls are very faint")
                .hint("look at the route, or go over them with a pen"),
        }
    }
}
