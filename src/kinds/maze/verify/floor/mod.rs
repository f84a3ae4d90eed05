//! The paper that a round pencil can cover without touching a wall, found row by row.
//!
//! It is built from strokes alone, so it knows what a child knows and no more.

mod flood;

use std::ops::Range;

pub use flood::Flood;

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

    fn run_at(&self, point: Point) -> Option<usize> {
        let from_corner = point - self.origin;
        let (row, x) = (self.rows.get((from_corner.y / ROW + 0.5) as usize)?, from_corner.x as f32);
        let run = row.start + self.runs[row.clone()].partition_point(|run| run.right < x);
        (run < row.end && self.runs[run].left <= x).then_some(run)
    }

    fn row_of(&self, run: usize) -> usize {
        self.rows.partition_point(|row| row.end <= run)
    }

    fn point(&self, row: usize, x: f32) -> Point {
        self.origin + (f64::from(x), row as f64 * ROW)
    }
}

#[cfg(test)]
mod tests {
    use petgraph::unionfind::UnionFind;
    use rand::RngExt;

    use super::*;
    use crate::seed::Seed;

    #[test]
    fn strips_reach_and_loop_as_the_runs_themselves_do() {
        let (mut rng, bounds) = (Seed::new("strips").rng(), Rect::new(0.0, 0.0, 20.0, 20.0));
        let (mut loops_seen, mut missed_seen) = (0, 0);
        for case in 0..60 {
            let mut point = || Point::new(rng.random_range(0.0..20.0), rng.random_range(0.0..20.0));
            let lines: Vec<_> = (0..2 + case / 3).map(|_| [point(), point()]).collect();
            let lines: Vec<_> = lines.iter().map(|&[a, b]| [a, a.lerp(b, 0.6)]).collect();
            let floor = Floor::new(lines.iter().map(|line| (&line[..], 0.4)), bounds, &[]);
            let source = point();
            let Some(flood) = floor.flood(source) else { continue };

            let (mut joined, mut closing) = (UnionFind::new(floor.runs.len()), Vec::new());
            for rows in floor.rows.windows(2) {
                for (a, b) in rows[0].clone().flat_map(|a| rows[1].clone().map(move |b| (a, b))) {
                    let (upper, lower) = (floor.runs[a], floor.runs[b]);
                    if upper.left < lower.right && lower.left < upper.right && !joined.union(a, b) {
                        closing.push(a);
                    }
                }
            }
            let is_wet = |run: usize| joined.equiv(run, floor.run_at(source).unwrap());
            assert_eq!(flood.loops, closing.iter().filter(|&&run| is_wet(run)).count());
            for (number, run) in floor.runs.iter().enumerate() {
                let middle = floor.point(floor.row_of(number), run.left.midpoint(run.right));
                assert_eq!(flood.reaches(middle), is_wet(number), "case {case}");
                if number % 50 == 0 && is_wet(number) {
                    let way = flood.way_from(middle).unwrap();
                    assert!(way.windows(2).all(|step| (step[0].y - step[1].y).abs() < 2.0 * ROW));
                }
            }
            loops_seen += flood.loops;
            missed_seen += flood.missed().len();
        }
        assert!(loops_seen > 0 && missed_seen > 0);
    }
}
