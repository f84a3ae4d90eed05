//! The maze as a draughtsman would copy it: flat, in clean lines, and not yet at any size.

use super::centre_lines::CentreLines;
use super::doors::{End, settle_ends};
use super::flattening::Flattening;
use super::redraw::Drafter;
use super::runs::{drop_hooks, runs_of};
use crate::geometry::{Point, polyline};
use crate::kinds::photo_maze::solver::Reading;

/// In pitches: the longest hook. The shortest wall of a square maze is twice as long.
const HOOK: f64 = 0.5;

/// At about the scale of the reading's pixels.
pub struct Draft {
    /// Their centre lines.
    pub walls: Vec<Vec<Point>>,
    pub route: Vec<Point>,
    pub ends: [End; 2],
    /// From the middle of one wall to the middle of the next.
    pub pitch: f64,
    pub flattening: Flattening,
}

impl Draft {
    /// `None` if none of the ink is a wall.
    pub fn of(reading: &Reading, route: &[Point], boldness: f64) -> Option<Self> {
        let centres = CentreLines::of(reading, route);
        let (mut runs, pitch) = (runs_of(&centres), centres.pitch);
        runs.first()?;
        let flattening = Flattening::of(&runs, pitch, &centres.lines.as_piece().hull());
        runs.iter_mut().for_each(|run| run.points = flattening.apply_all(&run.points));
        if flattening.rulings.is_some() {
            drop_hooks(&mut runs, boldness * HOOK * pitch);
        }
        let walls = Drafter::new(&runs, flattening.rulings.as_ref(), pitch, boldness).lines();
        let mut route = flattening.apply_all(&polyline::resample(route, 1.0));
        let ends = settle_ends(&mut route, &walls, pitch);
        Some(Self { walls, route, ends, pitch, flattening })
    }
}
