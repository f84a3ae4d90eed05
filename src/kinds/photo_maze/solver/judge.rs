//! Reads the maze at several thresholds, and believes a route only if no faint wall is at stake.
//!
//! The first threshold takes the faintest mark for a wall, so the first route found crosses the
//! least ink. If it crosses any, that must be a smudge or a crease and not a kind of wall.

use super::attempt::{Attempt, Solver};
use super::refusal::Refusal;
use crate::geometry::{Point, SegmentIndex, bounds_of, polyline};
use crate::pixels::Grid;

/// As ink on the scale of `CloseUp::WALL`.
const THRESHOLDS: [u8; 5] = [20, 30, 42, 55, 68];
/// Ruled lines and print that shows through are fainter than this.
const FAINT: u8 = 30;
/// No route is trusted over more ink than this.
const HALF_A_WALL: u8 = 46;

pub fn threshold_for(sensitivity: f64) -> u8 {
    (90.0 - 80.0 * sensitivity).round() as u8
}

pub fn sensitivity_for(threshold: u8) -> f64 {
    (90.0 - f64::from(threshold)) / 80.0
}

impl Solver<'_> {
    /// At the `chosen` threshold, or else the most trusted.
    pub fn read(&self, chosen: Option<u8>) -> Attempt {
        match chosen {
            Some(threshold) => self.checked(self.at_threshold(threshold)),
            None => self.most_trusted(),
        }
    }

    fn most_trusted(&self) -> Attempt {
        let (ink, half_width) = (&self.ink, self.outline.half_width);
        let mut attempts = THRESHOLDS.into_iter().map(|threshold| self.at_threshold(threshold));
        let mut failed: Vec<Attempt> = Vec::new();
        while let Some(first) = attempts.next() {
            let Ok(route) = &first.route else {
                failed.push(first);
                continue;
            };
            let Some(stricter) = failed.last() else { return self.checked(first) };
            let was_closed = matches!(stricter.route, Err(Refusal::NoOpenings));
            if was_closed && first.threshold > HALF_A_WALL {
                break;
            }
            // A pinhole that opens in the border is the border wearing thin.
            if first.is_tight
                && first.threshold > FAINT
                && matches!(stricter.route, Err(Refusal::OneOpening(_)))
            {
                break;
            }
            let confirms = |next: Attempt| agree(&first, &next, half_width);
            let at = darkest_on(route, ink, first.threshold);
            let is_doubtful = ink.at(at) > HALF_A_WALL
                || was_closed
                || first.threshold > FAINT && share_lost(stricter, &first, half_width) > 0.02
                || !attempts.next().is_some_and(confirms);
            // A sensitivity is advised only if the route that it gives passes the check.
            let ignored_at = sensitivity_for(first.threshold);
            let checked = self.checked(first);
            if is_doubtful && checked.route.is_ok() {
                return Attempt { route: Err(Refusal::DoubtfulWall { at, ignored_at }), ..checked };
            }
            return checked;
        }
        // The reason given is the one at a threshold that is above the grain but loses no wall.
        failed.swap_remove(1)
    }
}

/// Ink above the `threshold` can only be a speck or an arrow that was tidied away.
fn darkest_on(route: &[Point], ink: &Grid<u8>, threshold: u8) -> Point {
    let steps = polyline::resample(route, 0.5).into_iter();
    steps
        .filter(|&step| ink.at(step) <= threshold)
        .max_by_key(|&step| ink.at(step))
        .unwrap_or(route[0])
}

/// How much of the walls vanishes, rather than thins, from one attempt to the next.
fn share_lost(stricter: &Attempt, laxer: &Attempt, half_width: f64) -> f64 {
    let is_lost = |&pixel: &usize| f64::from(laxer.clearance[pixel]) > half_width / 2.0 + 1.0;
    stricter.walls.pixels().filter(is_lost).count() as f64 / stricter.walls.count() as f64
}

/// Whether two routes are the same answer: they take the same corridors, or are two equally short
/// ways between the same ends.
pub fn agree(a: &Attempt, b: &Attempt, half_width: f64) -> bool {
    let (Ok(a), Ok(b)) = (&a.route, &b.route) else { return false };
    let reach = 4.0 * half_width;
    let mut index = SegmentIndex::new(bounds_of(a.iter().copied()), 2.0 * reach);
    index.insert_line(a, ());
    let is_near = |point: Point| index.nearest(point, reach).is_some();
    let (length, other) = (polyline::length(a), polyline::length(b));
    let gap = (length - other).abs();
    share_ends(a, b, half_width)
        && (gap < 0.03 * length
            || gap < 0.1 * length + reach
                && polyline::resample(b, half_width).into_iter().all(is_near))
}

fn share_ends(a: &[Point], b: &[Point], half_width: f64) -> bool {
    [(a.first(), b.first()), (a.last(), b.last())]
        .iter()
        .all(|ends| matches!(ends, (Some(a), Some(b)) if a.distance(**b) < 4.0 * half_width))
}
