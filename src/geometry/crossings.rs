//! Finds where closed rings cross each other and themselves.

use std::ops::Range;

use super::{Point, Rect, meet, spanning};

/// A corner that spans less than this area with a side may lie on it, for all that rounding shows.
pub const TOUCHING: f64 = 1e-9;

/// Rings laid end to end. Side `i` runs from point `i` to the next.
#[derive(Default)]
pub struct Rings {
    pub points: Vec<Point>,
    /// The sides of each ring.
    pub sides: Vec<Range<usize>>,
    chains: Vec<Chain>,
}

/// Sides that all head into one quadrant. They cannot cross each other, and any stretch of them
/// lies in the box between its ends.
struct Chain {
    bounds: Rect,
    sides: Range<usize>,
    ring: usize,
}

/// One side's passing over another.
pub struct Pass {
    pub side: usize,
    /// How far along the side, from 0 to 1.
    pub share: f64,
    /// The two passes of one crossing have the same number.
    pub crossing: usize,
    pub other_ring: usize,
    /// 1 if it passes to the other's inner side, and else -1.
    pub inward: i32,
}

impl Rings {
    /// Closes the ring, and starts it at its leftmost corner. `false` if it has too few corners.
    pub fn add(&mut self, mut corners: Vec<Point>) -> bool {
        corners.dedup();
        corners.truncate(corners.len() - usize::from(super::polyline::is_closed(&corners)));
        if corners.len() < 3 {
            return false;
        }
        let key = |at: usize| (corners[at].x, corners[at].y);
        let leftmost = (0..corners.len()).fold(0, |a, b| if key(b) < key(a) { b } else { a });
        let sides = self.points.len()..self.points.len() + corners.len();
        self.points.extend_from_slice(&corners[leftmost..]);
        self.points.extend_from_slice(&corners[..=leftmost]);

        let points = &self.points;
        let quadrant = |i: usize| (points[i + 1].x < points[i].x, points[i + 1].y < points[i].y);
        let mut from = sides.start;
        while from < sides.end {
            let heading = quadrant(from);
            let to = (from + 1..sides.end).find(|&i| quadrant(i) != heading).unwrap_or(sides.end);
            let bounds = self.between(&(from..to));
            self.chains.push(Chain { bounds, sides: from..to, ring: self.sides.len() });
            from = to;
        }
        self.sides.push(sides);
        true
    }

    /// In the order of the sides. `None` if any two touch without plainly crossing.
    pub fn passes(&mut self) -> Option<Vec<Pass>> {
        self.chains.sort_unstable_by(|a, b| a.bounds.x0.total_cmp(&b.bounds.x0));
        let mut passes = Vec::new();
        for (i, one) in self.chains.iter().enumerate() {
            for other in &self.chains[i + 1..] {
                if other.bounds.x0 > one.bounds.x1 {
                    break;
                }
                if meet(one.bounds, other.bounds) && !self.only_join(one, other) {
                    let rings = [one.ring, other.ring];
                    self.search(one.sides.clone(), other.sides.clone(), rings, &mut passes)?;
                }
            }
        }
        passes.sort_unstable_by_key(|pass| (pass.side, pass.share.to_bits(), pass.crossing));
        Some(passes)
    }

    /// Each time that another ring passes to the left of `ring`'s start: which, and 1 or -1.
    /// Together they say how often each winds round it.
    pub fn left_of(&self, ring: usize) -> impl Iterator<Item = (usize, i32)> {
        let start = self.points[self.sides[ring].start];
        let level = self.chains.iter().filter(move |chain| {
            (chain.bounds.y0..chain.bounds.y1).contains(&start.y) && chain.ring != ring
        });
        level.filter_map(move |chain| {
            let is_past = |point: &Point| point.y > start.y;
            let points = &self.points[chain.sides.start..=chain.sides.end];
            let next = points.partition_point(|point| is_past(point) == is_past(&points[0]));
            let (from, to) = (points.get(next - 1)?, points.get(next)?);
            let inward = if is_past(from) { 1 } else { -1 };
            let is_left = (*to - *from).cross(start - *from) * f64::from(inward) > 0.0;
            is_left.then_some((chain.ring, inward))
        })
    }

    /// Whether one follows the other, and both head the same way along an axis, as at most bends.
    fn only_join(&self, one: &Chain, other: &Chain) -> bool {
        let joint = one.sides.start.max(other.sides.start);
        joint == one.sides.end.min(other.sides.end) && {
            let [before, at, after] = [joint - 1, joint, joint + 1].map(|i| self.points[i]);
            (at.x - before.x) * (after.x - at.x) > 0.0 || (at.y - before.y) * (after.y - at.y) > 0.0
        }
    }

    #[inline]
    fn between(&self, sides: &Range<usize>) -> Rect {
        spanning(self.points[sides.start], self.points[sides.end])
    }

    /// Halves the longer of two stretches whose boxes meet, until both are single sides.
    fn search(
        &self,
        one: Range<usize>,
        other: Range<usize>,
        rings: [usize; 2],
        passes: &mut Vec<Pass>,
    ) -> Option<()> {
        if one.len() < other.len() {
            return self.search(other, one, [rings[1], rings[0]], passes);
        }
        if one.len() == 1 {
            return self.cross([one.start, other.start], rings, passes);
        }
        let (middle, bounds) = (one.start.midpoint(one.end), self.between(&other));
        for half in [one.start..middle, middle..one.end] {
            if meet(self.between(&half), bounds) {
                self.search(half, other.clone(), rings, passes)?;
            }
        }
        Some(())
    }

    fn cross(&self, sides: [usize; 2], rings: [usize; 2], passes: &mut Vec<Pass>) -> Option<()> {
        let apart = sides[0].abs_diff(sides[1]);
        if rings[0] == rings[1] && (apart == 1 || apart + 1 == self.sides[rings[0]].len()) {
            return Some(());
        }
        let heights = |side: usize, over: usize| {
            let (from, along) = (self.points[over], self.points[over + 1] - self.points[over]);
            [along.cross(self.points[side] - from), along.cross(self.points[side + 1] - from)]
        };
        let both = [heights(sides[0], sides[1]), heights(sides[1], sides[0])];
        let misses = |&[a, b]: &[f64; 2]| {
            (a > TOUCHING) & (b > TOUCHING) | (a < -TOUCHING) & (b < -TOUCHING)
        };
        if both.iter().any(misses) {
            return Some(());
        }
        let crossing = passes.len() / 2;
        for (i, [from, to]) in both.into_iter().enumerate() {
            if !(from.abs() > TOUCHING && to.abs() > TOUCHING) {
                return None;
            }
            let (share, inward) = (from / (from - to), if to > 0.0 { 1 } else { -1 });
            passes.push(Pass { side: sides[i], share, crossing, other_ring: rings[1 - i], inward });
        }
        Some(())
    }
}
