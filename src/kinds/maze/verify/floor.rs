//! The paper that a round pencil can cover without touching a wall, found row by row.
//!
//! It is built from strokes alone, so it knows what a child knows and no more.

use std::ops::Range;

use super::spans::{ROW, Span, Spans};
use crate::geometry::{Point, Rect, bounds_of};

/// A stretch of one row that is free. A maze has very many, so it is kept small.
#[derive(Clone, Copy)]
struct Run {
    /// From the left of the floor.
    left: f32,
    right: f32,
    /// Runs that touch, one a row, make a strip. A flood goes by strips, which are far fewer.
    strip: u32,
    /// The one before it in its strip, or else itself.
    above: u32,
}

/// From one run to another that it touches outside its strip, or reaches under a bridge.
type Joint = [u32; 2];

pub struct Floor {
    origin: Point,
    runs: Vec<Run>,
    rows: Vec<Range<usize>>,
    /// For each strip, the joints that lead out of it.
    joints: Vec<Vec<Joint>>,
    /// Pairs of points between which one passes under a bridge.
    tunnels: Vec<[Point; 2]>,
}

/// All that can be reached from one point.
pub struct Flood<'a> {
    floor: &'a Floor,
    source: Point,
    /// For each strip that it reached. The source's leads from its run to itself.
    came_by: Vec<Option<Joint>>,
    /// Ways round an obstacle.
    pub loops: usize,
}

impl Floor {
    /// Each stroke is a line and the distance to keep from it.
    pub fn new<'a>(
        strokes: impl IntoIterator<Item = (&'a [Point], f64)>,
        bounds: Rect,
        tunnels: &[[Point; 2]],
    ) -> Self {
        let mut strokes: Vec<_> = strokes.into_iter().collect();
        strokes.sort_by_cached_key(|(line, _)| bounds_of(line.iter().copied()).center().x as i64);
        let mut inked = Spans::new(bounds);
        strokes.into_iter().for_each(|(line, radius)| inked.add(line, radius));
        let mut floor = Self {
            origin: bounds.origin(),
            runs: Vec::with_capacity(inked.most_gaps()),
            rows: Vec::new(),
            joints: Vec::new(),
            tunnels: tunnels.to_vec(),
        };
        inked.into_rows().for_each(|spans| floor.add_row(spans, bounds.width() as f32));
        for &[a, b] in tunnels {
            if let (Some(a), Some(b)) = (floor.run_at(a), floor.run_at(b)) {
                floor.join(a, b);
            }
        }
        floor
    }

    fn add_row(&mut self, spans: impl Iterator<Item = Span>, width: f32) {
        let (first, mut left) = (self.runs.len(), 0.0);
        let mut above = self.rows.last().map_or(0, |row| row.start);
        // The runs above that lie before this have all been carried on, or never will be.
        let mut uncarried = above;
        let mut gap_before = |[right, next]: Span| {
            if right > left {
                while above < first && self.runs[above].right <= left {
                    above += 1;
                }
                let mut end = above;
                while end < first && self.runs[end].left < right {
                    end += 1;
                }
                let (own, carried) = (self.runs.len(), above.max(uncarried));
                if carried < end {
                    let strip = self.runs[carried].strip;
                    self.runs.push(Run { left, right, strip, above: carried as u32 });
                    uncarried = carried + 1;
                } else {
                    let strip = self.joints.len() as u32;
                    self.runs.push(Run { left, right, strip, above: own as u32 });
                    self.joints.push(Vec::new());
                }
                for other in (above..end).filter(|&other| other != carried) {
                    self.join(other, own);
                }
            }
            left = if next > left { next } else { left };
        };
        spans.for_each(&mut gap_before);
        gap_before([width; 2]);
        self.rows.push(first..self.runs.len());
    }

    fn join(&mut self, one: usize, other: usize) {
        for [from, to] in [[one, other], [other, one]] {
            self.joints[self.runs[from].strip as usize].push([from as u32, to as u32]);
        }
    }

    /// `None` if the pencil does not fit at `source`.
    pub fn flood(&self, source: Point) -> Option<Flood<'_>> {
        let first = self.run_at(source)?;
        let mut came_by = vec![None; self.joints.len()];
        came_by[self.strip_of(first)] = Some([first as u32; 2]);
        let (mut queue, mut reached, mut contacts) = (vec![self.strip_of(first)], 0, 0);
        while let Some(&strip) = queue.get(reached) {
            reached += 1;
            for &joint in &self.joints[strip] {
                contacts += 1;
                let next = self.strip_of(joint[1] as usize);
                if came_by[next].is_none() {
                    came_by[next] = Some(joint);
                    queue.push(next);
                }
            }
        }
        Some(Flood { floor: self, source, came_by, loops: contacts / 2 + 1 - reached })
    }

    fn strip_of(&self, run: usize) -> usize {
        self.runs[run].strip as usize
    }

    /// The runs from one to another of the same strip.
    fn along_strip(&self, from: usize, to: usize) -> Vec<usize> {
        let up = |&run: &usize| (run > from.min(to)).then(|| self.runs[run].above as usize);
        let mut runs: Vec<_> = std::iter::successors(Some(from.max(to)), up).collect();
        if from < to {
            runs.reverse();
        }
        runs
    }

    fn run_at(&self, point: Point) -> Option<usize> {
        let from_corner = point - self.origin;
        let (row, x) = (self.rows.get((from_corner.y / ROW + 0.5) as usize)?, from_corner.x as f32);
        let run = row.start + self.runs[row.clone()].partition_point(|run| run.right < x);
        (run < row.end && self.runs[run].left <= x).then_some(run)
    }

    /// The one that leads from one run to the other, in that direction.
    fn tunnel(&self, from: usize, to: usize) -> Option<[Point; 2]> {
        let mut either_way = self.tunnels.iter().flat_map(|&[a, b]| [[a, b], [b, a]]);
        either_way.find(|mouths| mouths.map(|mouth| self.run_at(mouth)) == [Some(from), Some(to)])
    }

    fn row_of(&self, run: usize) -> usize {
        self.rows.partition_point(|row| row.end <= run)
    }

    fn point(&self, row: usize, x: f32) -> Point {
        self.origin + (f64::from(x), row as f64 * ROW)
    }
}

impl Flood<'_> {
    pub fn reaches(&self, point: Point) -> bool {
        self.floor.run_at(point).is_some_and(|run| self.came_by[self.floor.strip_of(run)].is_some())
    }

    /// A point in each free stretch that the flood did not reach.
    pub fn missed(&self) -> Vec<Point> {
        let mut missed = Vec::new();
        for (row, runs) in self.floor.rows.iter().enumerate() {
            let runs = self.floor.runs[runs.clone()].iter();
            let dry = runs.filter(|run| self.came_by[run.strip as usize].is_none());
            missed.extend(dry.map(|run| self.floor.point(row, run.left.midpoint(run.right))));
        }
        missed
    }

    /// A way from `point` back to the source.
    pub fn way_from(&self, point: Point) -> Option<Vec<Point>> {
        let floor = self.floor;
        let mut run = floor.run_at(point)?;
        let (mut way, mut x) = (vec![point], (point.x - floor.origin.x) as f32);
        let shared = |a: usize, b: usize| {
            let (a, b) = (floor.runs[a], floor.runs[b]);
            a.left.max(b.left)..a.right.min(b.right)
        };
        loop {
            let [next, last] = self.came_by[floor.strip_of(run)]?.map(|run| run as usize);
            let mut row = floor.row_of(run);
            for step in floor.along_strip(run, last).windows(2) {
                let shared = shared(step[0], step[1]);
                x = x.clamp(shared.start, shared.end);
                way.push(floor.point(row, x));
                row = if last < run { row - 1 } else { row + 1 };
            }
            if next == last {
                way.push(self.source);
                return Some(way);
            }
            let shared = shared(last, next);
            if row.abs_diff(floor.row_of(next)) == 1 && !shared.is_empty() {
                x = x.clamp(shared.start, shared.end);
                way.push(floor.point(row, x));
            } else {
                let [near, far] = floor.tunnel(last, next)?;
                x = (far.x - floor.origin.x) as f32;
                way.extend([near, far]);
            }
            run = next;
        }
    }
}
