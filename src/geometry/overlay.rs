//! What rings enclose, alone or against others. The only file that calls clipper2.

use clipper2::{FillRule, Milli, Paths};

use super::untangle::{Winding, untangle};
use super::{Point, polyline};

/// Corners are rounded to this many to the unit, so that edges which were one stay one.
const GRID: f64 = 1000.0;

type Rings = Vec<Vec<Point>>;

#[derive(Clone, Copy, Debug)]
pub enum Rule {
    EvenOdd,
    NonZero,
    /// What the rings wind round forward.
    Positive,
    /// In the first set and not the second.
    Minus,
    Within,
}

/// Closed rings that do not cross. Outlines have positive area and holes negative.
pub fn overlay(sets: [&[Vec<Point>]; 2], rule: Rule) -> Rings {
    let copy = |ring: &Vec<Point>| match rule {
        // An offset's curve shares no edge, and rounding would only make its tiny loops touch.
        Rule::Positive => ring.clone(),
        _ => ring.iter().map(on_grid).collect(),
    };
    let copies = sets.map(|set| set.iter().map(copy).collect());
    let Some(mut rings) = untangle(copies, rule.test()) else { return by_clipper(sets, rule) };
    rings.retain_mut(|ring| {
        ring.iter_mut().for_each(|corner| *corner = on_grid(corner));
        ring.dedup();
        let area = polyline::signed_area(ring).abs();
        area > 1.0 || 2.0 * area * GRID > polyline::length(ring)
    });
    rings
}

impl Rule {
    fn test(self) -> fn(Winding) -> bool {
        match self {
            Self::EvenOdd => |[turns, _]| turns % 2 != 0,
            Self::NonZero => |[turns, _]| turns != 0,
            Self::Positive => |[turns, _]| turns > 0,
            Self::Minus => |[kept, cut]| kept != 0 && cut == 0,
            Self::Within => |[one, other]| one != 0 && other != 0,
        }
    }
}

fn on_grid(point: &Point) -> Point {
    // A sum with this has no bits left for a fraction. `round` would call the C library.
    const HUGE: f64 = (3_u64 << 51) as f64;
    let rounded = |length: f64| (length * GRID + HUGE - HUGE) / GRID;
    Point::new(rounded(point.x), rounded(point.y))
}

/// Slower, but it copes with rings that touch.
fn by_clipper(sets: [&[Vec<Point>]; 2], rule: Rule) -> Rings {
    let [one, other] = sets.map(to_clipper);
    let paths = match rule {
        Rule::EvenOdd => clipper2::union(one, other, FillRule::EvenOdd),
        Rule::NonZero => clipper2::union(one, other, FillRule::NonZero),
        Rule::Positive => clipper2::union(one, other, FillRule::Positive),
        Rule::Minus => clipper2::difference(one, other, FillRule::NonZero),
        Rule::Within => clipper2::intersect(one, other, FillRule::NonZero),
    };
    from_clipper(&paths.unwrap_or_default())
}

fn to_clipper(rings: &[Vec<Point>]) -> Paths<Milli> {
    let convert = |ring: &Vec<Point>| {
        let corners = &ring[..ring.len() - usize::from(polyline::is_closed(ring))];
        clipper2::Path::new(corners.iter().map(|p| clipper2::Point::new(p.x, p.y)).collect())
    };
    Paths::new(rings.iter().map(convert).collect())
}

fn from_clipper(paths: &Paths<Milli>) -> Rings {
    let close = |path: &clipper2::Path<Milli>| {
        let corners = path.iter().chain(path.iter().take(1));
        corners.map(|p| Point::new(p.x(), p.y())).collect()
    };
    paths.iter().filter(|path| path.len() > 2).map(close).collect()
}

#[cfg(test)]
mod tests {
    use clipper2::{EndType, JoinType};
    use rand::RngExt;

    use super::*;
    use crate::geometry::{FLATNESS, Region};
    use crate::seed::Seed;

    /// The area that one has and the other lacks, and the first one's perimeter.
    fn difference(one: &Rings, other: &Rings) -> (f64, f64) {
        let area = |rings: &Rings| rings.iter().map(|ring| polyline::signed_area(ring)).sum();
        let shared: f64 = area(&by_clipper([one, other], Rule::Within));
        let perimeter = one.iter().map(|ring| polyline::length(ring)).sum();
        ((area(one) - shared).abs() + (area(other) - shared).abs(), perimeter)
    }

    #[test]
    fn every_rule_agrees_with_clipper_whether_rings_touch_or_not() {
        let (mut rng, mut untangled) = (Seed::new("overlay").rng(), 0);
        for case in 0..1500 {
            // On a coarse grid, many corners lie on other sides.
            let grain = [0.001, 0.001, 5.0][case % 3];
            let mut ring = |_| {
                let size = rng.random_range(10.0..60.0);
                let [x, y] = [0; 2].map(|_| rng.random_range(0.0..60.0 - size));
                let corners = 0..rng.random_range(3..8);
                let mut at = |from: f64| ((from + size * rng.random::<f64>()) / grain).round();
                corners.map(|_| Point::new(at(x) * grain, at(y) * grain)).collect()
            };
            let (one, other): (Rings, Rings) =
                ((0..2).map(&mut ring).collect(), (0..2).map(&mut ring).collect());
            let (rule, other) = match case % 5 {
                0 => (Rule::EvenOdd, Vec::new()),
                1 => (Rule::NonZero, Vec::new()),
                2 => (Rule::Positive, Vec::new()),
                3 => (Rule::Minus, other),
                _ => (Rule::Within, other),
            };
            let sets = [&one[..], &other[..]];
            untangled += usize::from(untangle(sets.map(<[_]>::to_vec), rule.test()).is_some());
            let (differing, perimeter) = difference(&by_clipper(sets, rule), &overlay(sets, rule));
            assert!(differing <= 0.002 * perimeter + 0.05, "case {case}, {rule:?}: {differing}");
        }
        // The rest touch, or meet like the squares of a chessboard.
        assert!(untangled > 400, "{untangled}");
    }

    #[test]
    fn thick_lines_agree_with_clippers_own() {
        let mut rng = Seed::new("lines").rng();
        for case in 0..200 {
            let point = |_| Point::new(rng.random_range(0.0..30.0), rng.random_range(0.0..30.0));
            let mut line: Vec<_> = (0..=case % 6).map(point).collect();
            line.extend((case % 4 == 0).then_some(line[0]));
            let radius = rng.random_range(0.2..20.0);
            let path = line.iter().map(|p| clipper2::Point::new(p.x, p.y)).collect();
            let theirs = Paths::<Milli>::new(vec![clipper2::Path::new(path)]);
            let theirs =
                from_clipper(&theirs.inflate(radius, JoinType::Round, EndType::Round, 0.0));
            let ours = Region::around(&line, radius).rings().to_vec();
            let (differing, perimeter) = difference(&theirs, &ours);
            assert!(differing <= 2.0 * FLATNESS * perimeter, "case {case}: {differing}");
        }
    }

    #[test]
    fn offsets_agree_with_clippers_own() {
        let mut rng = Seed::new("offsets").rng();
        for case in 0..300 {
            let mut point = || Point::new(rng.random_range(0.0..60.0), rng.random_range(0.0..60.0));
            let jagged = Region::enclosed_by(&[[0; 7].map(|_| point()).to_vec()], true);
            let [a, b, c] = [14.0, 6.0, 3.0].map(|radius| Region::disc(point(), radius));
            let region = Region::union_of([jagged, a, b]).minus(&c);
            let distance = rng.random_range(-16.0..12.0) / f64::from(1 + case % 4).powi(2);
            let theirs = to_clipper(region.rings()).inflate(
                distance,
                JoinType::Round,
                EndType::Polygon,
                0.0,
            );
            let ours = region.offset(distance).rings().to_vec();
            let (differing, perimeter) = difference(&from_clipper(&theirs), &ours);
            assert!(differing <= 2.0 * FLATNESS * perimeter + 0.001, "case {case}: {differing}");
        }
    }
}
