//! What a tilted camera does to a flat sheet.

use serde::{Deserialize, Serialize};

use crate::geometry::{Affine, Point};

/// A map of the plane that keeps straight lines straight.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Perspective(pub(super) [[f64; 3]; 3]);

impl Perspective {
    /// Takes the corners of `area` to `corners`, both clockwise from the top left (Heckbert).
    #[cfg(test)]
    pub fn onto(area: crate::geometry::Rect, corners: [Point; 4]) -> Self {
        let [a, b, c, d] = corners.map(Point::to_vec2);
        let (right, below, skew) = (b - c, d - c, a - b + c - d);
        let (g, h) =
            (skew.cross(below) / right.cross(below), right.cross(skew) / right.cross(below));
        let (across, down) = (b - a + b * g, d - a + d * h);
        let to_unit = Affine::scale_non_uniform(1.0 / area.width(), 1.0 / area.height())
            * Affine::translate(-area.origin().to_vec2());
        Self::from(to_unit).then(Self([
            [across.x, down.x, a.x],
            [across.y, down.y, a.y],
            [g, h, 1.0],
        ]))
    }

    pub fn apply(self, point: Point) -> Point {
        let [x, y, depth] = self.0.map(|[a, b, c]| a * point.x + b * point.y + c);
        Point::new(x / depth, y / depth)
    }

    #[cfg(test)]
    pub fn apply_all(self, points: &[Point]) -> Vec<Point> {
        points.iter().map(|&point| self.apply(point)).collect()
    }

    pub fn then(self, next: impl Into<Self>) -> Self {
        let column = |row: [f64; 3], j: usize| (0..3).map(|k| row[k] * self.0[k][j]).sum();
        Self(next.into().0.map(|row| [0, 1, 2].map(|j| column(row, j))))
    }

    /// The adjugate serves, since a common factor changes nothing.
    pub fn inverse(self) -> Self {
        let at = |i: usize, j: usize| self.0[i % 3][j % 3];
        let cofactor = |i: usize, j: usize| {
            at(i + 1, j + 1) * at(i + 2, j + 2) - at(i + 1, j + 2) * at(i + 2, j + 1)
        };
        Self([0, 1, 2].map(|i| [0, 1, 2].map(|j| cofactor(j, i))))
    }
}

impl From<Affine> for Perspective {
    fn from(affine: Affine) -> Self {
        let [a, b, c, d, e, f] = affine.as_coeffs();
        Self([[a, c, e], [b, d, f], [0.0, 0.0, 1.0]])
    }
}
