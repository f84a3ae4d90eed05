//! The paper that a round pencil can cover without touching a wall, found row by row.
//!
//! It is built from strokes alone, so it knows what a child knows and no more.

use std::collections::VecDeque;
use std::ops::Range;

use super::cover::{Cover, ROW};
use crate::geometry::{Point, Rect, polyline};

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
        let mut cover = Cover::new(bounds);
        for (line, radius) in strokes {
            polyline::segments(line).for_each(|segment| cover.add(segment, radius));
        }
        let mut floor = Self { top: bounds.y0, runs: Vec::new(), rows: Vec::new() };
        for (row, spans) in cover.into_rows().enumerate() {
            let (first, mut left) = (floor.runs.len(), bounds.x0);
            for (from, to) in spans.chain([(bounds.x1, bounds.x1)]) {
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
