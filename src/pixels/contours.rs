//! Turns a mask, or a grid of levels, into a smooth outline.

use super::{Grid, Mask};
use crate::geometry::{Point, Region, Vec2, polyline};

/// Noise or a pattern has thousands of rings, and only the longest could matter.
const MOST_RINGS: usize = 300;
/// In pixels: how far the outline may be straightened.
const STRAY: f64 = 0.08;
/// East, north, west and south: the order in which a ring passes a lone pixel's sides.
const SIDES: [(isize, isize); 4] = [(1, 0), (0, -1), (-1, 0), (0, 1)];
const EAST: usize = 0;
const WEST: usize = 2;

impl Grid<f64> {
    /// What lies above `level`, in pixels, with the staircase ironed out by `passes` of smoothing.
    pub fn above(&self, level: f64, passes: usize) -> Region {
        let mut rings = self.map(|own| own >= level).rings();
        for point in rings.iter_mut().flatten() {
            let back = if point.x.fract() == 0.0 { Vec2::new(0.5, 0.0) } else { (0.0, 0.5).into() };
            // At the grid's edge there is only one level to go by.
            let [before, after] = [*point - back, *point + back].map(|pixel| self.at(pixel));
            if before != after {
                *point = *point + back * (2.0 * (level - before) / (after - before)) - back;
            }
        }
        smoothed(&rings, passes)
    }
}

impl Mask {
    /// What is set, likewise.
    pub fn outline(&self, passes: usize) -> Region {
        smoothed(&self.rings(), passes)
    }

    /// Closed, and longest first. They join the middles of the sides that part set from unset.
    fn rings(&self) -> Vec<Vec<Point>> {
        let padded = self.padded(1, false);
        let mut passed = padded.like([false; 4]);
        let mut rings = Vec::new();
        for run in padded.runs().into_iter().rev() {
            for (pixel, side) in [(run.end - 1, EAST), (run.start, WEST)] {
                if !passed[pixel][side] {
                    rings.push(padded.ring_from(pixel, side, &mut passed));
                }
            }
        }
        rings.reverse();
        rings.sort_by_key(|ring| std::cmp::Reverse(ring.len()));
        rings.truncate(MOST_RINGS);
        rings
    }

    /// In a mask with a margin of one pixel, which the points leave out.
    fn ring_from(&self, first: usize, side: usize, passed: &mut Grid<[bool; 4]>) -> Vec<Point> {
        let beside = |pixel: usize, side: usize| {
            pixel.wrapping_add_signed(SIDES[side].0 + SIDES[side].1 * self.width as isize)
        };
        let onward = |(pixel, side): (usize, usize)| {
            let ahead = beside(pixel, (side + 1) % 4);
            match (self[ahead], self[beside(ahead, side)]) {
                (false, _) => (pixel, (side + 1) % 4),
                (true, false) => (ahead, side),
                (true, true) => (beside(ahead, side), (side + 3) % 4),
            }
        };
        // An outline and a hole each start just past their last corner in reading order.
        let (mut pixel, mut side) =
            if side == WEST { onward((first, side)) } else { (first, side) };
        let mut ring = Vec::new();
        loop {
            let outward = Vec2::new(SIDES[side].0 as f64, SIDES[side].1 as f64);
            ring.push(self.centre_of(pixel) + outward * 0.5 - Vec2::splat(1.0));
            if std::mem::replace(&mut passed[pixel][side], true) {
                return ring;
            }
            (pixel, side) = onward((pixel, side));
        }
    }
}

fn smoothed(rings: &[Vec<Point>], passes: usize) -> Region {
    let rings = rings.iter().map(|ring| {
        let mut even = polyline::resample(ring, 1.0);
        polyline::smooth(&mut even, passes);
        polyline::simplify(&even, STRAY)
    });
    Region::enclosed_by(&rings.collect::<Vec<_>>(), true)
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::seed::Seed;

    #[test]
    fn rings_enclose_just_the_set_pixels() {
        let mut rng = Seed::new("rings").rng();
        for case in 0..40 {
            let cells = (0..9 * 7).map(|_| rng.random_bool(f64::from(case) / 39.0)).collect();
            let mask = Mask { width: 9, height: 7, cells };
            let region = Region::enclosed_by(&mask.rings(), true);
            assert!((0..9 * 7).all(|it| region.contains(mask.centre_of(it)) == mask[it]), "{case}");
        }
    }

    #[test]
    fn an_outline_follows_the_level_between_pixels() {
        let (mut cone, middle) = (Grid::filled(40, 40, 0.0), Point::new(20.2, 19.6));
        (0..40 * 40).for_each(|pixel| cone[pixel] = -cone.centre_of(pixel).distance(middle));
        let disc = cone.above(-15.3, 0);
        assert!(
            !disc.is_empty() && disc.points().all(|it| (it.distance(middle) - 15.3).abs() < 0.03)
        );
    }
}
