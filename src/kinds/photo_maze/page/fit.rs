//! Least squares: the line and the circle that come closest to some points.

use crate::geometry::{Circle, Line, Point, Vec2, heading};

/// Gathers equations in `N` unknowns, and finds the values that suit them best.
#[derive(Clone)]
pub struct Equations<const N: usize> {
    rows: [[f64; N]; N],
    sums: [f64; N],
}

impl<const N: usize> Equations<N> {
    /// Each unknown is drawn towards 0 by `caution`, which must be above 0.
    pub fn new(caution: f64) -> Self {
        let row = |i| std::array::from_fn(|j| if i == j { caution } else { 0.0 });
        Self { rows: std::array::from_fn(row), sums: [0.0; N] }
    }

    /// The unknowns times `factors` should add up to `sum`.
    pub fn add(&mut self, factors: [f64; N], sum: f64, weight: f64) {
        for (i, row) in self.rows.iter_mut().enumerate() {
            row.iter_mut().zip(factors).for_each(|(cell, by)| *cell += weight * factors[i] * by);
            self.sums[i] += weight * factors[i] * sum;
        }
    }

    pub fn solve(mut self) -> [f64; N] {
        for i in 0..N {
            let (pivot, sum) = (self.rows[i], self.sums[i]);
            for other in (0..N).filter(|&other| other != i) {
                let times = self.rows[other][i] / pivot[i];
                self.rows[other].iter_mut().zip(pivot).for_each(|(cell, by)| *cell -= times * by);
                self.sums[other] -= times * sum;
            }
        }
        std::array::from_fn(|i| self.sums[i] / self.rows[i][i])
    }
}

pub fn mean(points: &[Point]) -> Point {
    (points.iter().map(|point| point.to_vec2()).sum::<Vec2>() / points.len() as f64).to_point()
}

/// From beside the first point to beside the last.
pub fn line(points: &[Point]) -> Line {
    let centre = mean(points);
    let doubled = |point: &Point| {
        let Vec2 { x, y } = *point - centre;
        Vec2::new(x * x - y * y, 2.0 * x * y)
    };
    let spread: Vec2 = points.iter().map(doubled).sum();
    let way = heading(libm::atan2(spread.y, spread.x) / 2.0);
    let beside = |point: Point| centre + way * way.dot(point - centre);
    Line::new(beside(points[0]), beside(points[points.len() - 1]))
}

/// Kåsa's fit.
pub fn circle(points: &[Point]) -> Circle {
    let (origin, mut equations) = (mean(points), Equations::new(1e-9));
    for offset in points.iter().map(|&point| point - origin) {
        equations.add([2.0 * offset.x, 2.0 * offset.y, 1.0], offset.length_squared(), 1.0);
    }
    let [x, y, rest] = equations.solve();
    Circle::new(origin + (x, y), (rest + x * x + y * y).sqrt())
}
