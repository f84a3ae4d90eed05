//! The way from the picture to the maze as it lay on paper, and back.

use serde::{Deserialize, Serialize};

use super::bend::Bend;
use super::fit;
use super::perspective::Perspective;
use super::ruling::Ruling;
use super::runs::Run;
use super::straighten::Tilt;
use crate::geometry::{Line, Point, bounds_of};

/// In pitches: long enough to show a direction, and short enough to follow a curl.
const STICK: f64 = 3.0;
/// The steepest slope of a wall that was meant to be level.
pub const NEARLY_LEVEL: f64 = 0.25;

#[derive(Clone, Serialize, Deserialize)]
pub struct Flattening {
    untilt: Perspective,
    bend: Bend,
    /// Of the upright walls and of the level ones, if the maze is a square one.
    pub rulings: Option<[Ruling; 2]>,
}

impl Flattening {
    /// `hull` goes round the walls.
    pub fn of(runs: &[Run], pitch: f64, hull: &[Point]) -> Self {
        let pieces = runs.iter().flat_map(|run| {
            let points = run.middle(pitch);
            let count = (points.len() as f64 / (STICK * pitch)).ceil() as usize;
            points.chunks(points.len().div_ceil(count))
        });
        let sticks: Vec<_> =
            pieces.map(fit::line).filter(|it| it.length() > 0.25 * pitch).collect();
        let tilt = Tilt::of(&sticks, bounds_of(hull.iter().copied()), hull);
        let mut flat = Self { untilt: tilt.undone, bend: Bend::default(), rulings: None };
        if tilt.is_square {
            let sticks: Vec<_> = sticks.into_iter().map(|stick| flat.apply_to(stick)).collect();
            flat.bend = Bend::of(
                &sticks,
                bounds_of(runs.iter().flat_map(|run| &run.points).map(|&at| flat.apply(at))),
            );
            flat.rulings = Some(flat.ruled(runs, pitch, tilt.is_foreshortened));
        }
        flat
    }

    fn ruled(&self, runs: &[Run], pitch: f64, is_foreshortened: bool) -> [Ruling; 2] {
        let (mut upright, mut level) = (Vec::new(), Vec::new());
        for run in runs {
            let points = self.apply_all(run.middle(pitch));
            let (size, centre) = (bounds_of(points.iter().copied()).size(), fit::mean(&points));
            let is_ruled = size.max_side() > 0.45 * pitch
                && size.min_side() < (NEARLY_LEVEL * size.max_side()).min(0.6 * pitch);
            match is_ruled {
                true if size.height > size.width => upright.push((centre.x, size.height)),
                true => level.push((centre.y, size.width)),
                false => {}
            }
        }
        let [mut across, mut down] = [upright, level].map(|walls| Ruling::of(walls, pitch));
        if let (Some(wide), Some(high)) = (across.step(), down.step()) {
            // Cells that are nearly square were square on paper.
            let most_stretch = if is_foreshortened { 1.5 } else { 1.06 };
            let side = Some((wide * high).sqrt())
                .filter(|_| (wide / high).max(high / wide) < most_stretch);
            across.space_evenly(wide, side.unwrap_or(wide));
            down.space_evenly(high, side.unwrap_or(high));
        }
        [across, down]
    }

    pub fn apply(&self, point: Point) -> Point {
        let point = self.bend.apply(self.untilt.apply(point));
        let Some([across, down]) = &self.rulings else { return point };
        Point::new(across.apply(point.x), down.apply(point.y))
    }

    pub fn apply_all(&self, points: &[Point]) -> Vec<Point> {
        points.iter().map(|&point| self.apply(point)).collect()
    }

    pub fn undo(&self, mut point: Point) -> Point {
        if let Some([across, down]) = &self.rulings {
            point = Point::new(across.undo(point.x), down.undo(point.y));
        }
        self.untilt.inverse().apply(self.bend.undo(point))
    }

    fn apply_to(&self, line: Line) -> Line {
        Line::new(self.apply(line.p0), self.apply(line.p1))
    }
}
