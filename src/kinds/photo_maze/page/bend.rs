//! Flattens what a tilt does not explain in a square maze: a curled page, a lens, a drifting hand.

use serde::{Deserialize, Serialize};

use super::fit::Equations;
use crate::geometry::{Line, Point, Rect, Vec2};

const TERMS: usize = 10;
/// The slopes within which a wall is taken to be level, as the bend becomes known.
const NARROWING: [f64; 3] = [0.3, 0.15, 0.08];
/// Keeps a few stray walls from bending a part of the sheet that has no others.
const CAUTION: f64 = 0.002;

/// A smooth shift of the plane: for each axis, a polynomial of the fourth degree.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Bend {
    area: Rect,
    sideways: [f64; TERMS],
    downward: [f64; TERMS],
}

impl Bend {
    /// The one that makes the nearly level `sticks` level, and the nearly upright upright.
    pub fn of(sticks: &[Line], area: Rect) -> Self {
        let mut bend = Self { area, ..Self::default() };
        let unit: Vec<_> =
            sticks.iter().map(|it| [it.p0, it.p1].map(|end| bend.unit(end))).collect();
        let turned: Vec<_> = unit.iter().map(|ends| ends.map(swapped)).collect();
        (bend.sideways, bend.downward) = (levelling(&turned), levelling(&unit));
        bend
    }

    pub fn apply(&self, point: Point) -> Point {
        if self.area.is_zero_area() {
            return point;
        }
        // A polynomial runs wild beyond what it was fitted to.
        let Rect { x0, y0, x1, y1 } = self.area;
        let at = self.unit(Point::new(point.x.clamp(x0, x1), point.y.clamp(y0, y1)));
        point
            + Vec2::new(shift(&self.sideways, swapped(at)), shift(&self.downward, at))
                * self.radius()
    }

    pub fn undo(&self, point: Point) -> Point {
        (0..6).fold(point, |guess, _| guess + (point - self.apply(guess)))
    }

    fn radius(&self) -> f64 {
        self.area.size().max_side() / 2.0
    }

    fn unit(&self, point: Point) -> Vec2 {
        (point - self.area.center()) / self.radius()
    }
}

fn levelling(sticks: &[[Vec2; 2]]) -> [f64; TERMS] {
    NARROWING.iter().fold([0.0; TERMS], |factors, within| {
        let mut equations = Equations::new(CAUTION);
        for &[from, to] in sticks.iter().filter(|[a, b]| (b.x - a.x).abs() > (b.y - a.y).abs()) {
            let Vec2 { x: run, y: rise } = to - from;
            let slope = (rise + shift(&factors, to) - shift(&factors, from)) / run;
            let trust = (1.0 - (slope / within).powi(2)).max(0.0).powi(2);
            let (from, to) = (terms(from), terms(to));
            equations.add(std::array::from_fn(|i| to[i] - from[i]), -rise, trust / run.abs());
        }
        equations.solve()
    })
}

/// Those without an `x` would tilt no level line, so nothing could measure them.
fn terms(Vec2 { x, y }: Vec2) -> [f64; TERMS] {
    let (xx, yy) = (x * x, y * y);
    [1.0, x, y, xx, x * y, yy, xx * x, xx * y, x * yy, yy * y].map(|term| x * term)
}

fn shift(factors: &[f64; TERMS], at: Vec2) -> f64 {
    terms(at).iter().zip(factors).map(|(term, factor)| term * factor).sum()
}

fn swapped(Vec2 { x, y }: Vec2) -> Vec2 {
    Vec2::new(y, x)
}
