//! The paper that a round pencil can cover without touching a wall, found row by row.
//!
//! It is built from strokes alone, so it knows what a child knows and no more.

use std::collections::VecDeque;
use std::ops::Range;

use crate::geometry::{Line, Point, Rect, polyline};

/// Millimetres between rows: several times finer than the thinnest wall.
const ROW: f64 = 0.125;

/// A stretch of one row that is free.
#[derive(Clone, Copy)]
struct Run {
    row: usize,
    left: f64,
    right: f64,
    /// In the row above and the row below, the first run that does not end left of this one.
    beside: [usize; 2],
}

pub struct Floor {
    top: f64,
    runs: Vec<Run>,
    rows: Vec<Range<usize>>,
}

/// All that can be reached from one point.
pub struct Flood<'a> {
    floor: &'a Floor,
    source: Point,
    came_from: Vec<Option<usize>>,
    /// Ways round an obstacle.
    pub loops: usize,
}

impl Floor {
    /// Each stroke is a line and the distance to keep from it.
    pub fn new<'a>(strokes: impl IntoIterator<Item = (&'a [Point], f64)>, bounds: Rect) -> Self {
        let mut covered: Vec<Vec<(f64, f64)>> =
            vec![Vec::new(); (bounds.height() / ROW) as usize + 1];
        for (line, radius) in strokes {
            for segment in polyline::segments(line) {
                let row_at = |y: f64| (((y - bounds.y0) / ROW).ceil() as usize).min(covered.len());
                let rows = row_at(segment.p0.y.min(segment.p1.y) - radius)
                    ..row_at(segment.p0.y.max(segment.p1.y) + radius);
                let capsule = Capsule::new(segment, radius);
                for row in rows {
                    let (left, right) = capsule.span_at(bounds.y0 + row as f64 * ROW);
                    match covered[row].last_mut() {
                        _ if left > right => {}
                        Some(last) if left <= last.1 && last.0 <= right => {
                            *last = (last.0.min(left), last.1.max(right))
                        }
                        _ => covered[row].push((left, right)),
                    }
                }
            }
        }
        let mut floor = Self { top: bounds.y0, runs: Vec::new(), rows: Vec::new() };
        for (row, mut spans) in covered.into_iter().enumerate() {
            spans.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
            let (first, mut left) = (floor.runs.len(), bounds.x0);
            for (from, to) in spans.into_iter().chain([(bounds.x1, bounds.x1)]) {
                floor.runs.extend((from > left).then_some(Run {
                    row,
                    left,
                    right: from,
                    beside: [0; 2],
                }));
                left = left.max(to);
            }
            floor.rows.push(first..floor.runs.len());
        }
        floor.link_rows();
        floor
    }

    fn link_rows(&mut self) {
        for pair in self.rows.windows(2) {
            for (own, other, side) in [(&pair[1], &pair[0], 0), (&pair[0], &pair[1], 1)] {
                let mut first = other.start;
                for run in own.clone() {
                    while first < other.end && self.runs[first].right <= self.runs[run].left {
                        first += 1;
                    }
                    self.runs[run].beside[side] = first;
                }
            }
        }
    }

    /// `None` if the pencil does not fit at `source`.
    pub fn flood(&self, source: Point) -> Option<Flood<'_>> {
        let first = self.run_at(source)?;
        let mut came_from = vec![None; self.runs.len()];
        came_from[first] = Some(first);
        let (mut queue, mut reached, mut contacts) = (VecDeque::from([first]), 0, 0);
        while let Some(run) = queue.pop_front() {
            reached += 1;
            for next in self.touching(run) {
                contacts += 1;
                if came_from[next].is_none() {
                    came_from[next] = Some(run);
                    queue.push_back(next);
                }
            }
        }
        Some(Flood { floor: self, source, came_from, loops: contacts / 2 + 1 - reached })
    }

    fn run_at(&self, point: Point) -> Option<usize> {
        let mut row = self.rows.get(((point.y - self.top) / ROW).round() as usize)?.clone();
        row.find(|&run| (self.runs[run].left..=self.runs[run].right).contains(&point.x))
    }

    fn touching(&self, run: usize) -> impl Iterator<Item = usize> + '_ {
        let Run { row, right, beside, .. } = self.runs[run];
        [row.wrapping_sub(1), row + 1].into_iter().zip(beside).flat_map(move |(row, first)| {
            (first..self.runs.len()).take_while(move |&other| {
                self.runs[other].row == row && self.runs[other].left < right
            })
        })
    }

    fn y_of(&self, run: Run) -> f64 {
        self.top + run.row as f64 * ROW
    }
}

impl Flood<'_> {
    pub fn reaches(&self, point: Point) -> bool {
        self.floor.run_at(point).is_some_and(|run| self.came_from[run].is_some())
    }

    /// A point in each free stretch that the flood did not reach.
    pub fn missed(&self) -> impl Iterator<Item = Point> + '_ {
        let dry = self.floor.runs.iter().zip(&self.came_from).filter(|(_, from)| from.is_none());
        dry.map(|(run, _)| Point::new((run.left + run.right) / 2.0, self.floor.y_of(*run)))
    }

    /// A way from `point` back to the source.
    pub fn way_from(&self, point: Point) -> Option<Vec<Point>> {
        let (mut way, mut run, mut x) = (vec![point], self.floor.run_at(point)?, point.x);
        while let Some(next) = Some(self.came_from[run]?).filter(|&next| next != run) {
            let (here, there) = (self.floor.runs[run], self.floor.runs[next]);
            x = x.clamp(here.left.max(there.left), here.right.min(there.right));
            way.push(Point::new(x, self.floor.y_of(here)));
            run = next;
        }
        way.push(self.source);
        Some(way)
    }
}

/// Everything within `radius` of a segment.
struct Capsule {
    ends: [Point; 2],
    radius: f64,
    /// The upper end of each straight side.
    sides: [Point; 2],
    height: f64,
    slope: f64,
}

impl Capsule {
    fn new(segment: Line, radius: f64) -> Self {
        let ends = if segment.p0.y <= segment.p1.y {
            [segment.p0, segment.p1]
        } else {
            [segment.p1, segment.p0]
        };
        let along = ends[1] - ends[0];
        let across = along.normalize().turn_90() * radius;
        Self {
            ends,
            radius,
            sides: [ends[0] + across, ends[0] - across],
            height: along.y,
            slope: along.x / along.y,
        }
    }

    /// Left is greater than right where the row misses it.
    fn span_at(&self, y: f64) -> (f64, f64) {
        let (mut left, mut right) = (f64::INFINITY, f64::NEG_INFINITY);
        for end in self.ends {
            let squared = self.radius * self.radius - (y - end.y) * (y - end.y);
            if squared >= 0.0 {
                let half = squared.sqrt();
                (left, right) = (left.min(end.x - half), right.max(end.x + half));
            }
        }
        for side in self.sides {
            if y > side.y && y < side.y + self.height {
                let x = side.x + (y - side.y) * self.slope;
                (left, right) = (left.min(x), right.max(x));
            }
        }
        (left, right)
    }
}
