//! The paper that a round pencil can cover without touching a wall, found row by row.
//!
//! It is built from strokes alone, so it knows what a child knows and no more.

mod flood;

use std::ops::Range;

pub use flood::Flood;

use super::spans::{ROW, Span, Spans};
use crate::geometry::{Point, Rect, bounds_of};
use crate::lists::Lists;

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
    joints: Lists<Joint>,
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
        let inked = inked.into_rows();
        let mut floor = Self {
            origin: bounds.origin(),
            runs: Vec::with_capacity(inked.total() + inked.count()),
            rows: Vec::with_capacity(inked.count()),
            joints: Lists::default(),
            tunnels: tunnels.to_vec(),
        };
        let (mut strips, mut touching) = (0, Vec::new());
        for spans in inked.iter() {
            floor.add_row(spans, bounds.width() as f32);
            floor.link_last_row(&mut strips, &mut touching);
        }
        let mouths = |&[a, b]: &[Point; 2]| Some([floor.run_at(a)?, floor.run_at(b)?]);
        touching.extend(tunnels.iter().filter_map(mouths));
        let joints = touching.into_iter().flat_map(|[a, b]| [[a, b], [b, a]]);
        let joints =
            joints.map(|ends| (floor.runs[ends[0]].strip as usize, ends.map(|end| end as u32)));
        floor.joints = Lists::of(strips as usize, &Vec::from_iter(joints));
        floor
    }

    fn add_row(&mut self, spans: &[Span], width: f32) {
        let (first, mut left) = (self.runs.len(), 0.0);
        let mut gap_before = |&[right, next]: &Span| {
            if right > left {
                self.runs.push(Run { left, right, strip: 0, above: 0 });
            }
            left = if next > left { next } else { left };
        };
        spans.iter().for_each(&mut gap_before);
        gap_before(&[width; 2]);
        self.rows.push(first..self.runs.len());
    }

    /// Each of its runs carries a strip on or starts another. `touching` gains the pairs of runs
    /// that touch in any other way.
    fn link_last_row(&mut self, strips: &mut u32, touching: &mut Vec<[usize; 2]>) {
        let start = |back: usize| self.rows.iter().nth_back(back).map_or(0, |row| row.start);
        let (first, mut above) = (start(0), start(1));
        // The runs above that lie before this have all been carried on, or never will be.
        let mut uncarried = above;
        let (earlier, row) = self.runs.split_at_mut(first);
        for (own, run) in (first..).zip(row) {
            while earlier.get(above).is_some_and(|other| other.right <= run.left) {
                above += 1;
            }
            let mut end = above;
            while earlier.get(end).is_some_and(|other| other.left < run.right) {
                end += 1;
            }
            let carried = above.max(uncarried);
            if carried < end {
                (run.strip, run.above) = (earlier[carried].strip, carried as u32);
                uncarried = carried + 1;
            } else {
                (run.strip, run.above) = (*strips, own as u32);
                *strips += 1;
            }
            if carried != above || end != above + 1 {
                touching.extend(
                    (above..end).filter(|&other| other != carried).map(|other| [other, own]),
                );
            }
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
