//! Draws each run again as a ruler, a compass or a steady hand would, and keeps them joined.

use std::collections::BTreeMap;

use super::fit::{self, Equations};
use super::flattening::NEARLY_LEVEL;
use super::freehand::steadied;
use super::ruling::Ruling;
use super::runs::Run;
use crate::geometry::{Point, SegmentIndex, Vec2, bounds_of, closest_on, polyline, square};

/// A wall may move this share of the way to the next, which may come as far to meet it.
const RULER_SHIFT: f64 = 0.27;
/// The same where there is no grid to say that a wall was meant to be straight.
const FREE_SHIFT: f64 = 0.09;
/// In pitches: the room that is counted on the open side of a wall.
const MOST_ROOM: f64 = 2.0;
/// In pixels: how far the centre line of a true wall strays.
const GRAIN: f64 = 0.8;

pub struct Drafter<'a> {
    runs: &'a [Run],
    /// Every run, tagged with its number.
    index: SegmentIndex<usize>,
    rulings: Option<&'a [Ruling; 2]>,
    pitch: f64,
    /// From 0 to 1: how much of its allowance a wall may use.
    boldness: f64,
}

impl<'a> Drafter<'a> {
    pub fn new(
        runs: &'a [Run],
        rulings: Option<&'a [Ruling; 2]>,
        pitch: f64,
        boldness: f64,
    ) -> Self {
        let area = bounds_of(runs.iter().flat_map(|run| run.points.iter().copied()));
        let mut index = SegmentIndex::new(area, pitch);
        for (number, run) in runs.iter().enumerate() {
            index.insert_line(&polyline::simplify(run.middle(pitch), GRAIN), number);
        }
        Self { runs, index, rulings, pitch, boldness }
    }

    /// A line for each run.
    pub fn lines(&self) -> Vec<Vec<Point>> {
        let drawn: Vec<_> = (0..self.runs.len()).map(|number| self.drawn(number)).collect();
        let mut meeting = BTreeMap::<usize, Vec<(Point, Vec2)>>::new();
        for (run, points) in self.runs.iter().zip(&drawn) {
            for knot in &run.knots {
                let [before, after] =
                    [knot.index.saturating_sub(2), (knot.index + 2).min(points.len() - 1)];
                let tangent = (points[knot.index], points[after] - points[before]);
                meeting.entry(knot.joint).or_default().push(tangent);
            }
        }
        let joints: BTreeMap<_, _> =
            meeting.into_iter().map(|(joint, tangents)| (joint, self.joint(&tangents))).collect();
        self.runs.iter().zip(&drawn).map(|(run, points)| pinned(run, points, &joints)).collect()
    }

    /// The run's points, moved onto the plainest form that suits them.
    fn drawn(&self, number: usize) -> Vec<Point> {
        let run = &self.runs[number];
        let (middle, all) = (run.middle(self.pitch), run.points.iter().copied());
        let (line, centre) = (fit::line(middle), fit::mean(middle));
        let way =
            if line.length() > 0.0 { (line.p1 - line.p0).normalize() } else { Vec2::new(1.0, 0.0) };
        let onto =
            |through: Point, way: Vec2| move |at: Point| through + way * way.dot(at - through);
        let suits = |form: &dyn Fn(Point) -> Point, shift: f64| {
            middle.iter().all(|&at| self.allows(number, at, form(at), shift))
        };

        let axis = way.round();
        let is_nearly_ruled = axis.length() == 1.0
            && way.cross(axis).abs() < NEARLY_LEVEL * (1.0 + 0.3 * self.pitch / line.length());
        if is_nearly_ruled && self.rulings.is_some() {
            // A border has room on one side only, so it may do better off its own middle.
            let aside = [0.0, 0.12, -0.12, 0.25, -0.25]
                .map(|by| centre + axis.turn_90() * (by * self.pitch));
            for through in [self.on_the_grid(centre, self.pitch)].into_iter().chain(aside) {
                if suits(&onto(through, axis), RULER_SHIFT) {
                    return all.map(onto(through, axis)).collect();
                }
            }
        }
        let circle = fit::circle(middle);
        let round = |at: Point| circle.center + (at - circle.center).normalize() * circle.radius;
        let worst = |form: &dyn Fn(Point) -> Point| {
            middle.iter().map(|&at| at.distance(form(at))).fold(0.0, f64::max)
        };
        let bow = worst(&onto(centre, way));
        let is_round = circle.radius > self.pitch / 2.0 && suits(&round, FREE_SHIFT);
        let is_plainly_round = is_round && bow > GRAIN && bow > 2.0 * worst(&round);
        if !is_plainly_round && suits(&onto(centre, way), FREE_SHIFT) {
            let is_level = axis.length() == 1.0 && way.cross(axis).abs() * line.length() < GRAIN;
            return all.map(onto(centre, if is_level { axis } else { way })).collect();
        }
        if is_round {
            all.map(round).collect()
        } else {
            steadied(&run.points, self.pitch, self.boldness)
        }
    }

    /// Whether a point of a run may move by `shift` of the room that it has on that side.
    fn allows(&self, number: usize, from: Point, to: Point, shift: f64) -> bool {
        let distance = from.distance(to);
        let needs = (distance - GRAIN) / (shift * self.boldness);
        if needs <= 0.0 || needs > MOST_ROOM * self.pitch {
            return needs <= 0.0;
        }
        // From clear of the run's own line.
        let way = (to - from) / distance;
        let wall = self.index.cast(from + way * (1.5 * GRAIN), way, needs);
        wall.is_none_or(|wall| wall.tag == number)
    }

    /// Each coordinate moves to a line of the grid, if one is within `reach`.
    fn on_the_grid(&self, point: Point, reach: f64) -> Point {
        let Some([across, down]) = self.rulings else { return point };
        let snapped = |ruling: &Ruling, place: f64| {
            ruling.nearest(place).filter(|line| (line - place).abs() < reach).unwrap_or(place)
        };
        Point::new(snapped(across, point.x), snapped(down, point.y))
    }

    /// Where the `tangents` cross. A wall's free end stops level with the walls round it.
    fn joint(&self, tangents: &[(Point, Vec2)]) -> Point {
        if let [(end, way)] = *tangents {
            let (way, reach) = (way.normalize(), RULER_SHIFT * self.boldness * self.pitch);
            let is_ruled = way.x.abs().max(way.y.abs()) > 0.999;
            let moved = end + way * way.dot(self.on_the_grid(end, reach) - end);
            let mut own = (f64::INFINITY, None);
            self.index.each_near(square(end, self.pitch), |wall, run| {
                let distance = closest_on(wall, end).distance(end);
                own = if distance < own.0 { (distance, Some(run)) } else { own };
            });
            let shuts_a_gap = self.index.any_near(square(moved, self.pitch), |wall, run| {
                let offset = closest_on(wall, moved) - end;
                Some(run) != own.1
                    && offset.dot(way).abs() > offset.cross(way).abs()
                    && offset.dot(moved - end) > 0.0
                    && offset.length() < 0.7 * self.pitch
            });
            return if is_ruled && !shuts_a_gap { moved } else { end };
        }
        let near = fit::mean(&tangents.iter().map(|tangent| tangent.0).collect::<Vec<_>>());
        let crossing = |caution: f64| {
            let mut equations = Equations::new(caution);
            for &(through, way) in tangents.iter().filter(|(_, way)| way.length() > 0.0) {
                let normal = way.normalize().turn_90();
                equations.add([normal.x, normal.y], normal.dot(through - near), 1.0);
            }
            let [x, y] = equations.solve();
            Vec2::new(x, y)
        };
        // Lines that are nearly parallel cross far away.
        let shifts = [1e-6, 0.1].map(crossing);
        let first = tangents[0].1.normalize();
        let is_corner = tangents.iter().any(|(_, way)| way.normalize().cross(first).abs() > 0.9);
        let furthest = if is_corner { 0.7 } else { 0.3 } * self.pitch;
        near + shifts.into_iter().find(|shift| shift.length() < furthest).unwrap_or_default()
    }
}

/// `points` eased over so that they pass through the run's joints.
fn pinned(run: &Run, points: &[Point], joints: &BTreeMap<usize, Point>) -> Vec<Point> {
    let mut line = vec![joints[&run.knots[0].joint]];
    for pair in run.knots.windows(2) {
        let [from, to] = [pair[0], pair[1]].map(|knot| joints[&knot.joint] - points[knot.index]);
        let (first, last) = (pair[0].index, pair[1].index);
        let eased =
            |i: usize| points[i] + from.lerp(to, (i - first) as f64 / (last - first) as f64);
        line.extend((first + 1..last).map(eased).chain([joints[&pair[1].joint]]));
    }
    line
}
