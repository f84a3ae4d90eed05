//! Areas of the plane, with offsets and set operations.

use geo::ConvexHull;
use serde::{Deserialize, Serialize};

use super::overlay::{Rule, overlay};
use super::polyline::signed_area;
use super::{Affine, BezPath, Circle, FLATNESS, Point, Rect, Shape, bounds_of, parallel, polyline};

/// Closed rings that do not cross. Outlines have positive area and holes negative.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Region {
    rings: Vec<Vec<Point>>,
}

impl Region {
    /// What the rings enclose, under the even-odd rule or else the non-zero rule.
    pub fn enclosed_by(rings: &[Vec<Point>], even_odd: bool) -> Self {
        Self { rings: overlay([rings, &[]], if even_odd { Rule::EvenOdd } else { Rule::NonZero }) }
    }

    pub fn of_path(path: &BezPath, even_odd: bool) -> Self {
        Self::enclosed_by(&polyline::flatten(path, FLATNESS), even_odd)
    }

    pub fn disc(centre: Point, radius: f64) -> Self {
        Self::of_path(&Circle::new(centre, radius).to_path(FLATNESS), false)
    }

    /// Everything within `radius` of the line.
    pub fn around(line: &[Point], radius: f64) -> Self {
        let Some(&first) = line.first() else { return Self::default() };
        if line.iter().all(|&point| point == first) {
            return Self::disc(first, radius);
        }
        let there_and_back: Vec<_> = line.iter().chain(line.iter().rev()).copied().collect();
        let curve = parallel::beside(&there_and_back, radius, FLATNESS / 2.0);
        Self { rings: overlay([&[curve], &[]], Rule::Positive) }
    }

    pub fn union_of(regions: impl IntoIterator<Item = Self>) -> Self {
        let rings: Vec<_> = regions.into_iter().flat_map(|r| r.rings).collect();
        Self::enclosed_by(&rings, false)
    }

    pub fn minus(&self, other: &Self) -> Self {
        Self { rings: overlay([&self.rings, &other.rings], Rule::Minus) }
    }

    pub fn within(&self, other: &Self) -> Self {
        Self { rings: overlay([&self.rings, &other.rings], Rule::Within) }
    }

    /// Grows by `distance`, or shrinks if that is negative.
    pub fn offset(&self, distance: f64) -> Self {
        self.offset_within(distance, FLATNESS)
    }

    /// Like `offset`, but far quicker, since its edge may stray by about `tolerance`.
    pub fn rough_offset(&self, distance: f64, tolerance: f64) -> Self {
        self.roughly(tolerance).offset_within(distance, tolerance)
    }

    /// With fewer corners. Its edge strays by up to `tolerance`.
    pub fn roughly(&self, tolerance: f64) -> Self {
        let rings = self.rings.iter().map(|ring| polyline::simplify(ring, tolerance));
        Self { rings: rings.filter(|ring| ring.len() > 3).collect() }
    }

    fn offset_within(&self, distance: f64, tolerance: f64) -> Self {
        let rings = self.rings.iter().filter(|ring| !parallel::is_swallowed(ring, distance));
        let curves: Vec<_> =
            rings.map(|ring| parallel::beside(ring, distance, tolerance)).collect();
        let moved = overlay([&curves, &[]], Rule::Positive);
        // Round joins multiply the points, and each later offset would multiply them again.
        let rings = moved.iter().map(|ring| polyline::thinned(ring, tolerance));
        Self { rings: rings.filter(|ring| ring.len() > 3).collect() }
    }

    /// Keeps only what a disc of `radius` can cover from inside.
    pub fn opened(&self, radius: f64) -> Self {
        self.offset(-radius).offset(radius)
    }

    /// Fills whatever a disc of `radius` cannot reach from outside.
    pub fn closed(&self, radius: f64) -> Self {
        self.offset(radius).offset(-radius)
    }

    /// `transform` must not mirror, which would turn outlines into holes.
    pub fn transformed(&self, transform: Affine) -> Self {
        let moved = |ring: &Vec<Point>| ring.iter().map(|&p| transform * p).collect();
        Self { rings: self.rings.iter().map(moved).collect() }
    }

    /// The separate pieces, each with its holes, largest first.
    pub fn parts(&self) -> Vec<Self> {
        let (mut outlines, holes): (Vec<_>, Vec<_>) =
            self.rings.iter().partition(|ring| signed_area(ring) > 0.0);
        outlines.sort_by(|a, b| signed_area(b).total_cmp(&signed_area(a)));
        let mut parts: Vec<_> = outlines.iter().map(|&o| Self { rings: vec![o.clone()] }).collect();
        for hole in holes {
            let inside_hole = hole[0].midpoint(hole[1]);
            if let Some(owner) = outlines.iter().rposition(|o| encloses(o, inside_hole)) {
                parts[owner].rings.push(hole.clone());
            }
        }
        parts.sort_by(|a, b| b.area().total_cmp(&a.area()));
        parts
    }

    pub fn largest_part(&self) -> Self {
        self.parts().into_iter().next().unwrap_or_default()
    }

    pub fn without_holes_under(&self, area: f64) -> Self {
        let stays = |ring: &&Vec<Point>| !(-area..=0.0).contains(&signed_area(ring));
        let rings: Vec<_> = self.rings.iter().filter(stays).cloned().collect();
        // An island in a hole that was filled must merge with it.
        if rings.len() < self.rings.len() {
            Self::enclosed_by(&rings, false)
        } else {
            Self { rings }
        }
    }

    pub fn without_holes(&self) -> Self {
        self.without_holes_under(f64::INFINITY)
    }

    /// The least convex region that holds it.
    pub fn hull(&self) -> Self {
        let corners: geo::LineString = self.points().map(|p| (p.x, p.y)).collect();
        let hull = corners.convex_hull();
        Self::enclosed_by(
            &[hull.exterior().coords().map(|c| Point::new(c.x, c.y)).collect()],
            false,
        )
    }

    pub fn rings(&self) -> &[Vec<Point>] {
        &self.rings
    }

    pub fn points(&self) -> impl Iterator<Item = Point> + '_ {
        self.rings.iter().flatten().copied()
    }

    pub fn is_empty(&self) -> bool {
        self.rings.is_empty()
    }

    pub fn area(&self) -> f64 {
        self.rings.iter().map(|ring| signed_area(ring)).sum()
    }

    pub fn perimeter(&self) -> f64 {
        self.rings.iter().map(|ring| polyline::length(ring)).sum()
    }

    /// The width of a strip with the same area and perimeter.
    pub fn thickness(&self) -> f64 {
        2.0 * self.area() / self.perimeter().max(f64::MIN_POSITIVE)
    }

    pub fn bounds(&self) -> Rect {
        bounds_of(self.points())
    }

    pub fn contains(&self, point: Point) -> bool {
        self.rings.iter().filter(|ring| encloses(ring, point)).count() % 2 == 1
    }

    pub fn to_path(&self) -> BezPath {
        polyline::to_path(&self.rings)
    }
}

fn encloses(ring: &[Point], point: Point) -> bool {
    let crossings = polyline::segments(ring).filter(|s| {
        (s.p0.y > point.y) != (s.p1.y > point.y)
            && point.x < s.p0.x + (point.y - s.p0.y) / (s.p1.y - s.p0.y) * (s.p1.x - s.p0.x)
    });
    crossings.count() % 2 == 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_island_in_a_hole_is_its_own_part() {
        let disc = |radius| Region::disc(Point::ZERO, radius);
        let target =
            Region::union_of([disc(30.0).minus(&disc(20.0)), disc(10.0).minus(&disc(5.0))]);
        let areas: Vec<_> =
            target.parts().iter().map(|p| (p.area() / std::f64::consts::PI).round()).collect();
        assert_eq!(areas, [500.0, 75.0]);
        assert!(!target.contains(Point::new(15.0, 0.0)));
        assert!(target.without_holes().contains(Point::new(15.0, 0.0)));
    }
}
