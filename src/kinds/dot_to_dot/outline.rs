//! The picture's outline at its printed size, and the places on it where a dot may stand.

use super::ages::Measures;
use super::figure::distance_from;
use crate::geometry::{Line, Point, Region, SegmentIndex, bounds_of, polyline};

/// Between the outline's points, in millimetres.
const FINE: f64 = 0.3;
/// How many places there are to choose from: for each dot, and in all.
const PLACES_A_DOT: usize = 6;
const PLACES: (usize, usize) = (260, 900);
/// How far the child's line may stray from the outline: as a share of the usual step from dot to
/// dot, and in millimetres at least and at most.
const STRAY: f64 = 0.1;
const STRAYS: (f64, f64) = (1.4, 6.0);
/// Near an eye it may stray by this share of the way there, or it would cut through it.
const STRAY_BY_BLOT: f64 = 0.6;
/// A place moves to a corner that turns by more than this, in radians, roughly.
const CORNER: f64 = 0.3;

/// A limb is thin if a disc does not fit in it, whose radius is this share of the usual step, and
/// at most this many millimetres.
const THIN: (f64, f64) = (0.2, 7.0);
/// It is narrower at its root than this many radii, and is longer than wide.
const ROOT: f64 = 1.7;
/// The point of a fin is no limb. It is at most this many times as long as wide, and its edge is
/// at most this many times as long as two straight sides.
const POINT: (f64, f64) = (2.5, 1.05);
/// The share of the places that must be left.
const LEAST_PLUMP: f64 = 0.25;
/// How far the shape that the disc leaves may be out, in millimetres.
const ROUGHLY: f64 = 0.15;

pub struct Outline {
    /// Close together, and without the first again at the end.
    pub points: Vec<Point>,
    pub places: Vec<Place>,
    pub length: f64,
    /// Where no eye is near.
    pub stray: f64,
}

#[derive(Clone, Copy)]
pub struct Place {
    /// Its index among the outline's points.
    pub index: usize,
    pub at: Point,
    /// From 0 on a straight stretch to 2 at the tip of a needle.
    pub sharpness: f64,
    /// How far the child's line may pass from it.
    pub stray: f64,
    /// False where a dot would be lost in a blot, or too near the other side of a leg.
    pub is_free: bool,
}

impl Outline {
    pub fn new(ring: &[Point], blots: &[Region], dots: usize, measures: &Measures) -> Self {
        let (mut points, length) = (polyline::resample(ring, FINE), polyline::length(ring));
        points.pop();
        let stray = (STRAY * length / dots as f64).clamp(STRAYS.0, STRAYS.1);
        let total = points.len();
        let count = (PLACES_A_DOT * dots).clamp(PLACES.0, PLACES.1).min(total);
        let span = total.div_ceil(count.max(1));
        let sharpness = |i: usize| {
            let [before, after] = [i + total - span, i + span].map(|other| points[other % total]);
            ((after - points[i]).normalize() - (points[i] - before).normalize()).length()
        };
        let mut inked = SegmentIndex::new(bounds_of(ring.iter().copied()), 2.0 * STRAYS.1);
        blots.iter().flat_map(Region::rings).for_each(|ring| inked.insert_line(ring, ()));

        let place = |number: usize| {
            let near = number * total / count..(number + 1) * total / count;
            let middle = (near.start + near.end) / 2;
            let sharpest = near.map(|i| (sharpness(i), i)).max_by(|a, b| a.0.total_cmp(&b.0));
            let (sharpness, index) = sharpest.filter(|one| one.0 > CORNER).unwrap_or((0.0, middle));
            let at = points[index];
            let to_blot = inked.clearance(at, STRAYS.1 / STRAY_BY_BLOT);
            let is_free = to_blot > 2.0 * measures.radius + measures.pen
                && !blots.iter().any(|blot| blot.contains(at));
            let stray = stray.min(STRAY_BY_BLOT * to_blot).max(STRAYS.0);
            Place { index, at, sharpness, stray, is_free }
        };
        let mut places: Vec<_> = (0..count).map(place).collect();
        keep_apart(&mut places, total, length, measures.gap);
        let thin = (THIN.0 * length / dots as f64).min(THIN.1);
        if 2.0 * thin > measures.gap {
            let mut plump = places.clone();
            keep_off_thin_limbs(&mut plump, ring, thin);
            // A picture that is all limbs has nowhere else for its dots.
            if plump.iter().filter(|place| place.is_free).count() as f64
                > LEAST_PLUMP * count as f64
            {
                places = plump;
            }
        }
        Self { points, places, length, stray }
    }

    /// The place across the outline's middle from each of these. `None` unless it is symmetrical.
    pub fn mirrored(&self, places: &[usize]) -> Option<Vec<usize>> {
        let (middle, all) = (self.middle(), &self.places);
        let across = |&place: &usize| {
            let at = Point::new(2.0 * middle - all[place].at.x, all[place].at.y);
            let off = |other: usize| all[other].at.distance_squared(at);
            let nearest = (0..all.len()).min_by(|&a, &b| off(a).total_cmp(&off(b)))?;
            (off(nearest).sqrt() < self.length / all.len() as f64).then_some(nearest)
        };
        places.iter().map(across).collect()
    }

    /// From left to right.
    pub fn middle(&self) -> f64 {
        bounds_of(self.points.iter().copied()).center().x
    }

    /// The length that can take dots.
    pub fn free_length(&self) -> f64 {
        let free = self.places.iter().filter(|place| place.is_free).count();
        self.length * free as f64 / self.places.len().max(1) as f64
    }
}

/// Dots that do not follow each other are two gaps apart along the outline. Where such places are
/// within one gap as the crow flies, only the sharper stays free, or neither.
fn keep_apart(places: &mut [Place], points: usize, length: f64, gap: f64) {
    let two_gaps = (2.0 * gap / length * points as f64) as usize;
    for a in 0..places.len() {
        for b in a + 1..places.len() {
            if places[a].at.distance_squared(places[b].at) >= gap * gap {
                continue;
            }
            let along = places[b].index - places[a].index;
            if along.min(points - along) >= two_gaps {
                let lead = places[a].sharpness - places[b].sharpness;
                places[a].is_free &= lead > CORNER;
                places[b].is_free &= -lead > CORNER;
            }
        }
    }
}

/// Otherwise one feeler would be joined and its twin printed.
fn keep_off_thin_limbs(places: &mut [Place], ring: &[Point], radius: f64) {
    let core = Region::enclosed_by(&[ring.to_vec()], false).rough_offset(-radius, ROUGHLY);
    let body = core.rough_offset(radius + 4.0 * ROUGHLY, ROUGHLY);
    let count = places.len();
    let on_body: Vec<_> = (0..count).filter(|&place| body.contains(places[place].at)).collect();
    for (i, &from) in on_body.iter().enumerate() {
        let to = on_body.get(i + 1).copied().unwrap_or(on_body[0] + count);
        let root = Line::new(places[from].at, places[to % count].at);
        let edge: Vec<_> = (from..=to).map(|place| places[place % count].at).collect();
        let depths = edge.iter().map(|&point| (distance_from(root, point), point));
        let (depth, tip) = depths.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
        let width = root.p0.distance(root.p1);
        let is_point = depth < POINT.0 * width
            && polyline::length(&edge) < POINT.1 * polyline::length(&[root.p0, tip, root.p1]);
        if width < ROOT * radius && depth > width && !is_point {
            (from + 1..to).for_each(|place| places[place % count].is_free = false);
        }
    }
}
