//! Undoes the camera's tilt, as the walls themselves show it: those that were parallel on paper
//! point at one vanishing point. The maze's outline is no guide, since it may be any shape.

use super::fit::{self, Equations};
use super::perspective::Perspective;
use crate::geometry::{Affine, Circle, Line, Point, Rect, Vec2, heading, polyline};

/// The sines of the angles within which a wall joins a family, as the family becomes known.
const NARROWING: [f64; 5] = [0.35, 0.26, 0.17, 0.12, 0.12];
/// Two families that hold less of the walls' length than this are chance.
const LEAST_SHARE: f64 = 0.5;
/// A third family of this size beside the second makes a honeycomb, and not a square grid.
const THIRD_FAMILY: f64 = 0.35;

pub struct Tilt {
    /// At about the present size.
    pub undone: Perspective,
    /// Whether most walls are now level or upright.
    pub is_square: bool,
    /// Whether the picture was taken from an angle, which hides its true proportions.
    pub is_foreshortened: bool,
}

/// Walls that were parallel on paper, in a frame whose origin is the maze's centre.
struct Family {
    /// Their direction at the origin.
    way: Vec2,
    /// One over the distance to where they meet.
    closing: f64,
    length: f64,
}

impl Tilt {
    /// `sticks` are short, straight pieces of the walls, which lie in `area`.
    pub fn of(sticks: &[Line], area: Rect, hull: &[Point]) -> Self {
        let (to_centre, radius) =
            (Affine::translate(-area.center().to_vec2()), area.size().max_side() / 2.0);
        let mut rest: Vec<_> = sticks.iter().map(|&stick| to_centre * stick).collect();
        let total: f64 = rest.iter().map(|stick| stick.length()).sum();
        let [first, second, third] = [(); 3].map(|()| Family::take_largest(&mut rest, radius));
        let is_ruled = first.length + second.length > LEAST_SHARE * total
            && first.way.cross(second.way).abs() > 0.5
            && [&first, &second].iter().all(|family| (family.closing * radius).abs() < 0.45);
        if !is_ruled {
            return Self {
                undone: rounding(hull).into(),
                is_square: false,
                is_foreshortened: false,
            };
        }

        let is_square = third.length < THIRD_FAMILY * second.length;
        let turn = levelling([first.way, second.way, third.way]);
        let [across, down] =
            if first.way.x.abs() > second.way.x.abs() { [first, second] } else { [second, first] };
        let across = across.towards(Vec2::new(1.0, 0.0));
        let down = down.towards(across.way.turn_90());
        let (a, b) = (across.way, down.way);
        let to_grid =
            Perspective([[a.x, b.x, 0.0], [a.y, b.y, 0.0], [across.closing, down.closing, 1.0]])
                .inverse();
        // A honeycomb keeps the angles that it has at its centre.
        let angles = if is_square {
            Affine::IDENTITY
        } else {
            turn * Affine::new([a.x, a.y, b.x, b.y, 0.0, 0.0])
        };
        let slant = (across.closing.abs() + down.closing.abs()) * radius + a.dot(b).abs();
        Self {
            undone: Perspective::from(to_centre).then(to_grid).then(angles),
            is_square,
            is_foreshortened: slant > 0.02,
        }
    }
}

impl Family {
    fn take_largest(sticks: &mut Vec<Line>, radius: f64) -> Self {
        let parallel = |degrees: u32| {
            let way = heading(f64::from(3 * degrees).to_radians());
            Self { way, closing: 0.0, length: 0.0 }.measured(sticks, NARROWING[2])
        };
        let largest =
            (1..60).map(parallel).fold(parallel(0), |a, b| if b.length > a.length { b } else { a });
        let family = NARROWING
            .iter()
            .fold(largest, |family, &within| family.refitted(sticks, within, radius));
        let family = family.measured(sticks, NARROWING[2]);
        sticks.retain(|stick| family.error(stick).abs() > NARROWING[0]);
        family
    }

    /// The sine of the angle by which `stick` misses the vanishing point.
    fn error(&self, stick: &Line) -> f64 {
        let aim = self.way - stick.midpoint().to_vec2() * self.closing;
        (stick.p1 - stick.p0).normalize().cross(aim.normalize())
    }

    fn measured(self, sticks: &[Line], within: f64) -> Self {
        let members = sticks.iter().filter(|stick| self.error(stick).abs() < within);
        Self { length: members.map(|stick| stick.length()).sum(), ..self }
    }

    fn refitted(self, sticks: &[Line], within: f64, radius: f64) -> Self {
        let mut equations = Equations::new(radius / 100.0);
        for stick in sticks {
            let along = (stick.p1 - stick.p0).normalize();
            let offset = along.cross(stick.midpoint().to_vec2()) / radius;
            let trust = (1.0 - (self.error(stick) / within).powi(2)).max(0.0).powi(2);
            let factors = [along.cross(self.way.turn_90()), -offset];
            equations.add(factors, -along.cross(self.way), trust * stick.length());
        }
        let [turn, closing] = equations.solve();
        let way = self.way + self.way.turn_90() * turn;
        Self { way: way.normalize(), closing: closing / radius / way.length(), ..self }
    }

    fn towards(self, side: Vec2) -> Self {
        let sign = self.way.dot(side).signum();
        Self { way: self.way * sign, closing: self.closing * sign, ..self }
    }
}

/// The least turn that makes one of `ways` level or upright.
fn levelling(ways: [Vec2; 3]) -> Affine {
    let quarters = ways.into_iter().flat_map(|way| [way, way.turn_90(), -way, -way.turn_90()]);
    let Vec2 { x, y } = quarters.fold(Vec2::ZERO, |a, b| if b.x > a.x { b } else { a });
    Affine::new([x, -y, y, x, 0.0, 0.0])
}

/// Makes a circle of an outline that is an ellipse and nearly round. Any other is left alone.
fn rounding(hull: &[Point]) -> Affine {
    const MOST_STRETCH: f64 = 1.3;
    /// As a share of the radius. An octagon strays by twice as much.
    const MOST_STRAY: f64 = 0.012;
    let rim = polyline::resample(hull, polyline::length(hull) / 200.0);
    let Circle { center, radius } = fit::circle(&rim);
    let terms = |point: &Point| {
        let Vec2 { x, y } = (*point - center) / radius;
        [x * x, 2.0 * x * y, y * y, x, y]
    };
    let mut equations = Equations::new(1e-9);
    rim.iter().for_each(|point| equations.add(terms(point), 1.0, 1.0));
    let conic = equations.solve();
    let stray =
        |point| (terms(point).iter().zip(conic).map(|(a, b)| a * b).sum::<f64>() - 1.0).abs();
    // The square root of the conic's matrix stretches without turning.
    let [a, b, c, ..] = conic;
    let root = (a * c - b * b).sqrt();
    let stretch = Affine::new([a + root, b, b, c + root, 0.0, 0.0]);
    let is_round = rim.iter().map(stray).sum::<f64>() / 2.0 < MOST_STRAY * rim.len() as f64
        && (a + c) / root < MOST_STRETCH + 1.0 / MOST_STRETCH;
    if is_round { stretch.then_scale(1.0 / stretch.determinant().sqrt()) } else { Affine::IDENTITY }
}
