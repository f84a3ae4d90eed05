//! A grid of line segments that answers "what is near here?" while more are being added.

use super::{Line, Point, Rect, Vec2, closest_on, polyline};

#[derive(Clone)]
pub struct SegmentIndex<T> {
    origin: Point,
    cell: f64,
    columns: usize,
    rows: usize,
    buckets: Vec<Vec<(Line, T)>>,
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
        let (columns, rows) =
            ((bounds.width() / cell) as usize + 1, (bounds.height() / cell) as usize + 1);
        Self {
            origin: bounds.origin(),
            cell,
            columns,
            rows,
            buckets: vec![Vec::new(); columns * rows],
        }
    }

    pub fn insert(&mut self, segment: Line, tag: T) {
        for bucket in self.buckets_over(Rect::from_points(segment.p0, segment.p1)) {
            self.buckets[bucket].push((segment, tag));
        }
    }

    pub fn insert_line(&mut self, points: &[Point], tag: T) {
        polyline::segments(points).for_each(|segment| self.insert(segment, tag));
    }

    /// Every segment that touches `area`, some more than once, and others nearby.
    pub fn near(&self, area: Rect) -> impl Iterator<Item = &(Line, T)> {
        self.buckets_over(area).flat_map(|bucket| &self.buckets[bucket])
    }

    /// The closest point of any segment, if one is within `reach`.
    pub fn nearest(&self, point: Point, reach: f64) -> Option<Point> {
        let mut best = (reach * reach, None);
        self.near(super::square(point, 2.0 * reach)).for_each(|(segment, _)| {
            let closest = closest_on(*segment, point);
            let squared = closest.distance_squared(point);
            if squared < best.0 {
                best = (squared, Some(closest));
            }
        });
        best.1
    }

    /// The distance to the closest segment, or `reach` if that is less.
    pub fn clearance(&self, point: Point, reach: f64) -> f64 {
        self.nearest(point, reach).map_or(reach, |closest| closest.distance(point))
    }

    /// Whether a disc at `centre` touches no segment.
    pub fn is_clear(&self, centre: Point, radius: f64) -> bool {
        let misses = |(segment, _): &(Line, T)| {
            // Most segments in these buckets are plainly too far, and need no division.
            let reach =
                radius + (segment.p1.x - segment.p0.x).abs() + (segment.p1.y - segment.p0.y).abs();
            segment.p0.distance_squared(centre) >= reach * reach
                || closest_on(*segment, centre).distance_squared(centre) >= radius * radius
        };
        self.near(super::square(centre, 2.0 * radius)).all(misses)
    }

    /// The first segment met within `reach`, apart from any that `from` lies on.
    pub fn cast(&self, from: Point, direction: Vec2, reach: f64) -> Option<Hit<T>> {
        const TOUCHING: f64 = 1e-6;
        let mut first: Option<Hit<T>> = None;
        self.near(Rect::from_points(from, from + direction * reach)).for_each(|&(segment, tag)| {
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
        });
        first
    }

    fn buckets_over(&self, area: Rect) -> impl Iterator<Item = usize> + use<T> {
        let column = |x: f64| (((x - self.origin.x) / self.cell) as usize).min(self.columns - 1);
        let row = |y: f64| (((y - self.origin.y) / self.cell) as usize).min(self.rows - 1);
        let (left, right, columns) = (column(area.x0), column(area.x1), self.columns);
        (row(area.y0)..=row(area.y1)).flat_map(move |r| r * columns + left..=r * columns + right)
    }
}
