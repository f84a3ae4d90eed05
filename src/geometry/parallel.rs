//! The curve that runs beside a ring. It may cross itself: the offset is what it winds round.
//!
//! clipper2 makes this curve too, but sends it back to the ring at each inner corner, and those
//! spikes are slow to untangle. They matter only to a ring so small that a disc of the offset's
//! radius covers it, which would turn inside out. Such a ring leaves nothing, and must be left out.

use super::{Point, Vec2, bounds_of, heading, polyline};

/// Whether the ring is too narrow to be moved this far into itself.
pub fn is_swallowed(ring: &[Point], distance: f64) -> bool {
    bounds_of(ring.iter().copied()).size().min_side() <= 2.0 * distance.abs()
        && polyline::signed_area(ring) * distance < 0.0
}

/// Outside an outline if `distance` is positive, and inside if it is negative.
pub fn beside(ring: &[Point], distance: f64, tolerance: f64) -> Vec<Point> {
    let mut sides = Vec::with_capacity(ring.len());
    sides.extend(polyline::segments(ring).filter(|side| side.p0 != side.p1).map(|side| {
        let along = side.p1 - side.p0;
        (side.p0, along.length(), -along.normalize().turn_90())
    }));
    // The widest turn that one straight piece can stand for.
    let step = (4.0 * tolerance / distance.abs()).sqrt().min(0.5);
    let mut curve = Vec::with_capacity(2 * sides.len());
    let before = sides.last().into_iter().chain(&sides);
    for (&(_, length_in, normal_in), &(corner, length_out, normal_out)) in before.zip(&sides) {
        let (cos, sin) = (normal_in.dot(normal_out), normal_in.cross(normal_out));
        let is_inner = sin * distance < 0.0 && cos > -0.9999;
        let is_mitred = if is_inner {
            // Neither side may be used up, with its other end taking as much.
            (distance * sin).abs() <= (1.0 + cos) * length_in.min(length_out) / 2.0
        } else {
            cos >= 1.0 - step * step / 2.0
        };
        let out = |normal: Vec2| corner + normal * distance;
        if is_mitred {
            curve.push(out((normal_in + normal_out) / (1.0 + cos)));
        } else if is_inner || cos >= 1.0 - 2.0 * step * step {
            curve.push(out(normal_in));
            curve.extend((!is_inner).then(|| out((normal_in + normal_out).normalize())));
            curve.push(out(normal_out));
        } else {
            let turn = libm::atan2(sin.abs(), cos).copysign(distance);
            let pieces = (turn.abs() / step).ceil();
            let by = heading(turn / pieces);
            let arc = std::iter::successors(Some(normal_in), |&normal| {
                Some(normal * by.x + normal.turn_90() * by.y)
            });
            curve.extend(arc.take(pieces as usize + 1).map(out));
        }
    }
    curve
}
