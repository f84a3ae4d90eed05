//! A grid of line segments that answers "what is near here?" while more are being added.

use std::ops::ControlFlow;

use super::lanes::Lanes;
use super::{Line, Point, Rect, Vec2, both, bounds_of, closest_on, meet, polyline, spanning};

/// A longer run's box would hold too much empty paper.
const LONGEST_RUN: u32 = 5;
/// The end of a bucket's list of runs.
const NO_RUN: u32 = u32::MAX;

/// Three flat lists, so that it is quick to fill, to copy and to drop.
#[derive(Clone)]
pub struct SegmentIndex<T> {
    origin: Point,
    /// Buckets to the unit of length.
    scale: f64,
    columns: u32,
    rows: u32,
    /// Each bucket's newest run.
    buckets: Vec<u32>,
    runs: Vec<Run>,
    segments: Vec<(Line, T)>,
}

/// Segments of one bucket that were added one after another, and can be passed over together.
#[derive(Clone, Copy)]
struct Run {
    bounds: Rect,
    first: u32,
    end: u32,
    older: u32,
}

/// Where a ray meets a segment.
pub struct Hit<T> {
    pub distance: f64,
    pub segment: Line,
    pub tag: T,
}

impl<T: Copy> SegmentIndex<T> {
    /// Works for anything outside `bounds` too, only more slowly.
    pub fn new(bounds: Rect, cell: f64) -> Self {
        let [columns, rows] =
            [bounds.width(), bounds.height()].map(|side| (side / cell) as u32 + 1);
        Self {
            origin: bounds.origin(),
            scale: cell.recip(),
            columns,
            rows,
            buckets: vec![NO_RUN; columns as usize * rows as usize],
            runs: Vec::new(),
            segments: Vec::new(),
        }
    }

    /// For about so many more segments.
    pub fn reserve(&mut self, segments: usize) {
        self.segments.reserve(segments);
        self.runs.reserve(segments);
    }

    pub fn insert(&mut self, segment: Line, tag: T) {
        let (number, bounds) = (self.segments.len() as u32, spanning(segment.p0, segment.p1));
        self.segments.push((segment, tag));
        let [left, top, right, bottom] = self.buckets_over(bounds);
        for row in top..bottom {
            let first = row * self.columns as usize;
            for newest in &mut self.buckets[first + left..first + right] {
                match self.runs.get_mut(*newest as usize) {
                    Some(run) if run.end == number && number - run.first < LONGEST_RUN => {
                        (run.bounds, run.end) = (both(run.bounds, bounds), number + 1);
                    }
                    _ => {
                        let older = std::mem::replace(newest, self.runs.len() as u32);
                        self.runs.push(Run { bounds, first: number, end: number + 1, older });
                    }
                }
            }
        }
    }

    pub fn insert_line(&mut self, points: &[Point], tag: T) {
        polyline::segments(points).for_each(|segment| self.insert(segment, tag));
    }

    /// Tries every segment that touches `area`, some more than once, and others nearby.
    pub fn any_near(&self, area: Rect, mut is_sought: impl FnMut(Line, T) -> bool) -> bool {
        let search = self.try_runs(area, |bounds, segments| {
            let is_found = meet(bounds, area)
                && segments.iter().any(|&(segment, tag)| is_sought(segment, tag));
            if is_found { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        search.is_break()
    }

    /// The same segments, all of them.
    pub fn each_near(&self, area: Rect, mut visit: impl FnMut(Line, T)) {
        self.any_near(area, |segment, tag| {
            visit(segment, tag);
            false
        });
    }

    /// The closest point of any segment, if one is within `reach`.
    pub fn nearest(&self, point: Point, reach: f64) -> Option<Point> {
        let (mut least, mut best) = (reach * reach, point);
        let _ = self.try_runs(around(point, reach), |bounds, segments| {
            if squared_distance(bounds, point) < least {
                for &(segment, _) in segments {
                    let closest = closest_on(segment, point);
                    let squared = closest.distance_squared(point);
                    (least, best) =
                        if squared < least { (squared, closest) } else { (least, best) };
                }
            }
            ControlFlow::Continue(())
        });
        (least < reach * reach).then_some(best)
    }

    /// The same for each point along a line, to a ten-thousandth of a millimetre. Neighbours share
    /// one search, so it takes half the time.
    pub fn nearest_to_each(&self, line: &[Point], reach: f64) -> Vec<Option<Point>> {
        let mut found = Vec::with_capacity(line.len());
        for points in line.chunks(Lanes::COUNT) {
            let (mut lanes, area) = (Lanes::new(points, reach), bounds_of(points.iter().copied()));
            let area = area.inflate(reach, reach);
            let _ = self.try_runs(area, |bounds, segments| {
                if meet(bounds, area) {
                    segments.iter().for_each(|&(segment, _)| lanes.try_segment(segment));
                }
                ControlFlow::Continue(())
            });
            found.extend((0..points.len()).map(|lane| lanes.nearest(lane)));
        }
        found
    }

    /// The distance to the closest segment, or `reach` if that is less.
    pub fn clearance(&self, point: Point, reach: f64) -> f64 {
        self.nearest(point, reach).map_or(reach, |closest| closest.distance(point))
    }

    /// Whether a disc at `centre` touches no segment.
    pub fn is_clear(&self, centre: Point, radius: f64) -> bool {
        let misses =
            |segment| closest_on(segment, centre).distance_squared(centre) >= radius * radius;
        let search = self.try_runs(around(centre, radius), |bounds, segments| {
            if squared_distance(bounds, centre) < radius * radius
                && !segments.iter().all(|one| misses(one.0))
            {
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        });
        search.is_continue()
    }

    /// The first segment met within `reach`, apart from any that `from` lies on.
    pub fn cast(&self, from: Point, direction: Vec2, reach: f64) -> Option<Hit<T>> {
        const TOUCHING: f64 = 1e-6;
        let (mut first, area): (Option<Hit<T>>, _) =
            (None, spanning(from, from + direction * reach));
        let mut try_segment = |&(segment, tag): &(Line, T)| {
            let (along, offset) = (segment.p1 - segment.p0, segment.p0 - from);
            let (side0, side1) = (direction.cross(offset), direction.cross(segment.p1 - from));
            if side0 * side1 <= 0.0 {
                let distance = offset.cross(along) / direction.cross(along);
                if distance > TOUCHING
                    && distance < first.as_ref().map_or(reach, |hit| hit.distance)
                {
                    first = Some(Hit { distance, segment, tag });
                }
            }
        };
        let _ = self.try_runs(area, |bounds, segments| {
            let spread =
                (direction.x * bounds.height()).abs() + (direction.y * bounds.width()).abs();
            let is_astride =
                direction.cross(bounds.center() - from).abs() <= spread / 2.0 + TOUCHING;
            if meet(bounds, area) & is_astride {
                segments.iter().for_each(&mut try_segment);
            }
            ControlFlow::Continue(())
        });
        first
    }

    #[inline]
    fn try_runs(
        &self,
        area: Rect,
        mut visit: impl FnMut(Rect, &[(Line, T)]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let [left, top, right, bottom] = self.buckets_over(area);
        for row in top..bottom {
            let first = row * self.columns as usize;
            for &newest in self.buckets.get(first + left..first + right).unwrap_or_default() {
                let mut next = newest;
                while let Some(run) = self.runs.get(next as usize) {
                    visit(run.bounds, &self.segments[run.first as usize..run.end as usize])?;
                    next = run.older;
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// The first column and row, and those just past the last.
    #[inline]
    fn buckets_over(&self, area: Rect) -> [usize; 4] {
        let place =
            |length: f64, count: u32| ((length * self.scale) as u32).min(count - 1) as usize;
        let column = |x: f64| place(x - self.origin.x, self.columns);
        let row = |y: f64| place(y - self.origin.y, self.rows);
        [column(area.x0), row(area.y0), column(area.x1) + 1, row(area.y1) + 1]
    }
}

fn around(centre: Point, reach: f64) -> Rect {
    Rect::new(centre.x - reach, centre.y - reach, centre.x + reach, centre.y + reach)
}

#[inline]
fn squared_distance(bounds: Rect, point: Point) -> f64 {
    let greater = |a: f64, b: f64| if a > b { a } else { b };
    let beyond = |low: f64, high: f64, at: f64| greater(greater(low - at, at - high), 0.0);
    beyond(bounds.x0, bounds.x1, point.x).powi(2) + beyond(bounds.y0, bounds.y1, point.y).powi(2)
}
