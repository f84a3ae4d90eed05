//! Holds the printed page to the photo's own pixels, which the tracing's threshold never touched.
//!
//! A wall that was lost either lies across the route, or has left a second way round something.
//! So the witness looks along the route, and along every loop of the printed corridors.

use super::PhotoMaze;
use super::skeleton::{branches, mask_of, thinned, without_dead_ends};
use crate::diagnostic::Problem;
use crate::geometry::{Point, polyline};
use crate::kinds::photo_maze::solver::{Bar, ROLLER, Reading};
use crate::pixels::Grid;

/// A fainter line, as a share of a wall, is a crease or print that shows through.
const FAINTEST_WALL: f64 = 0.25;
/// In corridors: how far a wall of the photo may reach from the line that is printed for it.
const WALL_REACH: f64 = 0.35;
/// In corridors: arrows, words and pictures stand this near the ends, on the route and off it.
const BY_AN_END: [f64; 2] = [1.0, 2.5];
/// In corridors: how far a way is followed out through a gap, in case the border itself was lost.
const BEYOND: f64 = 1.3;
/// In half-widths: a line that is seen this far one way is no part of a picture.
const LONG: f64 = 3.3;
/// Enough pixels to keep the narrowest true gap open.
const PIXELS_A_CORRIDOR: f64 = 12.0;

impl PhotoMaze {
    /// Fails, and names the place, if the page lacks a wall that matters.
    pub(in super::super) fn hold_to_photo(&self, reading: &Reading) -> Result<(), Problem> {
        let from_photo = reading.to_photo.inverse();
        let seen = |line: &[Point]| -> Vec<Point> {
            let steps = polyline::resample(line, self.corridor_width / 30.0).into_iter();
            steps.map(|at| from_photo * self.source.in_photo(at)).collect()
        };
        let route = seen(&self.route);
        let corridor =
            self.corridor_width * polyline::length(&route) / polyline::length(&self.route);
        let edges: Vec<_> = self.walls.rings().iter().flat_map(|ring| seen(ring)).collect();
        let from_printed = mask_of(&edges, &reading.walls).distances();
        let printed = (reading.walls)
            .zip(&from_printed, |wall, far| wall && f64::from(far) < WALL_REACH * corridor);
        let clearance = printed.clearances();

        let ends = [route[0], route[route.len() - 1]];
        let lost_wall = |way: &[Point], by_an_end: f64| {
            let mut bars = reading.witness.bars(way, &clearance).into_iter();
            bars.find(|bar| {
                ends.iter().all(|end| end.distance(bar.at) > by_an_end * corridor)
                    && is_wall(bar, &from_printed, corridor, reading.half_width)
            })
        };
        let refuse = |what: &str, bar: Bar| {
            let Point { x, y } = reading.to_photo * bar.at;
            Err(Problem::new(format!("{what} near {x:.0},{y:.0}")).hint(
                "look at that place in the photo: ink over a faint wall, rub out a stray line, or set `crop` to the maze",
            ))
        };
        if let Some(bar) = lost_wall(&route, BY_AN_END[0]) {
            return refuse("the printed route would cross a wall of the photo", bar);
        }
        match self.loops().iter().find_map(|way| lost_wall(&seen(way), BY_AN_END[1])) {
            Some(bar) => refuse("the page would leave out a wall of the photo", bar),
            None => Ok(()),
        }
    }

    /// The middle of every printed corridor that is not a dead end.
    fn loops(&self) -> Vec<Vec<Point>> {
        let margin = (BEYOND + 1.0) * self.corridor_width;
        let (walls, to_pixels) = self.printed(PIXELS_A_CORRIDOR / self.corridor_width, margin);
        let middles = thinned(&walls.inverted(), &walls.clearances(), |_| true);
        let near =
            walls.enclosure(ROLLER * PIXELS_A_CORRIDOR / 2.0).grown(BEYOND * PIXELS_A_CORRIDOR);
        let loops = without_dead_ends(middles).and(&near);
        let on_page = |branch: Vec<usize>| {
            let place = |pixel| to_pixels.inverse() * walls.centre_of(pixel);
            let mut line: Vec<_> = branch.into_iter().map(place).collect();
            polyline::smooth(&mut line, 8);
            line
        };
        branches(&loops).into_iter().filter(|branch| branch.len() > 3).map(on_page).collect()
    }
}

/// A wall shuts its corridor. The lines of a picture that was left out stop short.
fn is_wall(bar: &Bar, from_printed: &Grid<f32>, corridor: f64, half_width: f64) -> bool {
    let is_shut = |&end: &Point| {
        let meets_a_wall = |&step: &Point| f64::from(from_printed.at(step)) < WALL_REACH * corridor;
        polyline::resample(&[bar.at, end], 1.0).iter().any(meets_a_wall)
            || end.distance(bar.at) > LONG * half_width
    };
    bar.strength > FAINTEST_WALL && !bar.runs_on && bar.ends.iter().all(is_shut)
}
