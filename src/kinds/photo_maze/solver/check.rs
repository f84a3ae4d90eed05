//! Holds a route to what the witness sees across it: goes round each line, or refuses.

use super::attempt::{Attempt, Solver};
use super::judge::agree;
use super::refusal::Refusal;
use super::witness::Bar;
use crate::geometry::{Point, polyline};
use crate::pixels::Mask;

/// No route is trusted over a line that is more than this share of a wall.
const DOUBTFUL: f64 = 0.13;
/// What a line counts for if it runs on through the walls. A way round it is still better.
const RULED: f64 = 0.25;
/// Lines within this share of the strongest are shut with it.
const ALIKE: f64 = 0.6;
/// Below this, as ink, a threshold finds only grain.
const LOWEST_THRESHOLD: u8 = 8;
const MOST_ROUNDS: usize = 8;

impl Solver<'_> {
    /// The attempt itself if nothing lies across its route, or else the cleanest way round.
    pub fn checked(&self, first: Attempt) -> Attempt {
        let mut bars = self.bars(&first);
        if bars.is_empty() {
            return first;
        }
        let (mut latest, mut best) = (first.clone(), (worst(&bars), first));
        let (mut faint_wall, mut has_faint_walls) =
            (bars.iter().find(|bar| !bar.runs_on).map(|bar| bar.at), false);
        for round in 0..MOST_ROUNDS {
            let Some(next) = self.way_round(&latest, &bars, round == 0) else { break };
            has_faint_walls |= bars.iter().all(|bar| !bar.runs_on)
                && worst(&bars).0 > DOUBTFUL
                && !agree(&latest, &next, self.outline.half_width);
            faint_wall = faint_wall.or(has_faint_walls.then_some(worst(&bars).1));
            bars = self.bars(&next);
            if worst(&bars).0 < best.0.0 {
                best = (worst(&bars), next.clone());
            }
            latest = next;
        }
        // A maze that has shown one faint wall may have a fainter.
        let doubtful = if has_faint_walls { DOUBTFUL / 2.0 } else { DOUBTFUL };
        match best {
            ((weight, at), best) if weight > doubtful => {
                Attempt { route: Err(Refusal::CrossesLine(at)), ..best }
            }
            (_, best) => Attempt { faint_wall, ..best },
        }
    }

    fn bars(&self, attempt: &Attempt) -> Vec<Bar> {
        let Ok(mut route) = attempt.route.clone() else { return Vec::new() };
        let (half_width, ends) = (self.outline.half_width, [route[0], route[route.len() - 1]]);
        // A door that was found may be only a faint piece of the border, so look right through it.
        for given in self.known.given {
            let steps = polyline::resample(&route, half_width);
            if given.is_none() && !attempt.inside.at(steps[0] + (steps[0] - steps[1])) {
                route.insert(0, steps[0] + (steps[0] - steps[1]));
            }
            route.reverse();
        }
        // Arrows, dots and words at the ends were seen, and set aside on purpose. In a doorway,
        // only a line from wall to wall is anything else.
        let is_mark = |bar: &Bar| {
            let distance = ends[0].distance(bar.at).min(ends[1].distance(bar.at)) / half_width;
            let meets_wall = |&end: &Point| {
                let steps = polyline::resample(&[bar.at, end], 1.0);
                steps.iter().any(|&step| attempt.clearance.at(step) < 1.0)
            };
            distance < 6.0 && self.known.marks.at(bar.at)
                || distance < 2.0 && !bar.ends.iter().all(meets_wall)
        };
        let mut bars = self.known.witness.bars(&route, &attempt.clearance);
        bars.retain(|bar| !is_mark(bar));
        bars
    }

    /// A route with the strongest of `bars` as walls. Faint walls come many together, so the first
    /// round tries a threshold that would show them all.
    fn way_round(&self, from: &Attempt, bars: &[Bar], is_first: bool) -> Option<Attempt> {
        // Squeezing through a pinhole is no better than crossing a smudge.
        let solved = |threshold: u8, marked: Mask| {
            let next = self.attempt(threshold, marked);
            (next.route.is_ok() && (from.is_tight || !next.is_tight)).then_some(next)
        };
        let lower = ((55.0 * bars.first()?.strength) as u8).max(LOWEST_THRESHOLD);
        if is_first && lower < from.threshold && !bars[0].runs_on {
            let is_cleaner = |next: &Attempt| worst(&self.bars(next)).0 < worst(bars).0;
            let next = solved(lower, self.ink.map(|ink| ink > lower)).filter(is_cleaner);
            if next.is_some() {
                return next;
            }
        }
        let shutting = |bars: &[Bar]| {
            let (least, mut marked) = (ALIKE * bars.first()?.strength, from.marked.clone());
            for bar in bars.iter().take_while(|bar| bar.strength >= least) {
                marked.draw(bar.ends, (self.outline.thickness / 2.0).max(1.0));
            }
            solved(from.threshold, marked)
        };
        let own: Vec<_> = bars.iter().copied().filter(|bar| !bar.runs_on).collect();
        shutting(bars).or_else(|| if own.len() < bars.len() { shutting(&own) } else { None })
    }
}

/// The weight and the place of the line that is most like a wall.
fn worst(bars: &[Bar]) -> (f64, Point) {
    let weighed =
        bars.iter().map(|bar| (bar.strength * if bar.runs_on { RULED } else { 1.0 }, bar.at));
    weighed.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((0.0, Point::ZERO))
}
