//! Measures from a few neighbouring points to a segment at once, with no branch to mispredict.

use super::{Line, Point};

type Lane = [f32; Lanes::COUNT];

/// Lengths are from the first point, so that single precision is ample.
pub struct Lanes {
    origin: Point,
    xs: Lane,
    ys: Lane,
    /// The squares of the reach, and of each point's least distance so far.
    most: f32,
    least: Lane,
    /// From each point's nearest so far to the point.
    away_x: Lane,
    away_y: Lane,
}

impl Lanes {
    pub const COUNT: usize = 8;

    /// There must be from one to [`Self::COUNT`] points.
    pub fn new(points: &[Point], reach: f64) -> Self {
        let (origin, most) = (points[0], (reach * reach) as f32);
        let offset = |lane: usize| *points.get(lane).unwrap_or(&origin) - origin;
        Self {
            origin,
            xs: std::array::from_fn(|lane| offset(lane).x as f32),
            ys: std::array::from_fn(|lane| offset(lane).y as f32),
            most,
            least: [most; Self::COUNT],
            away_x: [0.0; Self::COUNT],
            away_y: [0.0; Self::COUNT],
        }
    }

    /// On its own, the loop is vectorised.
    #[inline(never)]
    pub fn try_segment(&mut self, segment: Line) {
        let (start, along) = (segment.p0 - self.origin, segment.p1 - segment.p0);
        let [x0, y0, dx, dy] = [start.x as f32, start.y as f32, along.x as f32, along.y as f32];
        let scale = 1.0 / (dx * dx + dy * dy + f32::MIN_POSITIVE);
        let (scaled_x, scaled_y) = (dx * scale, dy * scale);
        for lane in 0..Self::COUNT {
            let (x, y) = (self.xs[lane] - x0, self.ys[lane] - y0);
            let share = (x * scaled_x + y * scaled_y).clamp(0.0, 1.0);
            let (x, y) = (x - share * dx, y - share * dy);
            let squared = x * x + y * y;
            // An `if` here would become a branch.
            let nearer = u32::from(squared < self.least[lane]).wrapping_neg();
            let keep = |new: f32, old: &mut f32| {
                *old = f32::from_bits(new.to_bits() & nearer | old.to_bits() & !nearer);
            };
            keep(x, &mut self.away_x[lane]);
            keep(y, &mut self.away_y[lane]);
            keep(squared, &mut self.least[lane]);
        }
    }

    pub fn nearest(&self, lane: usize) -> Option<Point> {
        let (x, y) = (self.xs[lane] - self.away_x[lane], self.ys[lane] - self.away_y[lane]);
        (self.least[lane] < self.most).then(|| self.origin + (f64::from(x), f64::from(y)))
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use crate::geometry::{Line, Point, Rect, SegmentIndex, polyline};
    use crate::seed::Seed;

    #[test]
    fn points_together_find_what_each_finds_alone() {
        let (mut rng, reach) = (Seed::new("lanes").rng(), 4.0);
        let mut point = || Point::new(rng.random_range(0.0..200.0), rng.random_range(0.0..200.0));
        let mut index = SegmentIndex::new(Rect::new(0.0, 0.0, 200.0, 200.0), 5.0);
        for share in [0.0, 0.01, 0.2].repeat(60) {
            let (from, to) = (point(), point());
            index.insert(Line::new(from, from.lerp(to, share)), ());
        }
        let line = polyline::resample(&[0; 9].map(|_| point()), 1.0);
        let found = index.nearest_to_each(&line, reach);
        assert!(
            found.len() == line.len() && found.contains(&None) && found.iter().any(Option::is_some)
        );
        for (point, found) in line.into_iter().zip(found) {
            let clearance = found.map_or(reach, |wall| wall.distance(point));
            assert!((clearance - index.clearance(point, reach)).abs() < 1e-4);
            assert!(found.is_none_or(|wall| !index.is_clear(wall, 1e-4)));
        }
    }
}
