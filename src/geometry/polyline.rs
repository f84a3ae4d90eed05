//! Lines given as lists of points. A closed one repeats its first point at the end.

use kurbo::PathEl;

use super::{BezPath, Line, Point};

/// The most points in a row that [`thinned`] drops, since it looks back over them at each step.
const LONGEST_SKIP: usize = 12;

pub fn segments(points: &[Point]) -> impl Iterator<Item = Line> + '_ {
    points.windows(2).map(|pair| Line::new(pair[0], pair[1]))
}

pub fn length(points: &[Point]) -> f64 {
    segments(points).map(|s| (s.p1 - s.p0).length()).sum()
}

/// Of a closed ring. It is positive if the ring runs clockwise on the page.
pub fn signed_area(ring: &[Point]) -> f64 {
    segments(ring).map(|s| s.p0.to_vec2().cross(s.p1.to_vec2())).sum::<f64>() / 2.0
}

pub fn is_closed(points: &[Point]) -> bool {
    points.len() > 2 && points.first() == points.last()
}

/// Evenly spaced points along the line, at most `step` apart, with both ends kept.
pub fn resample(points: &[Point], step: f64) -> Vec<Point> {
    let [first, .., last] = *points else {
        return points.to_vec();
    };
    let total = length(points);
    let count = (total / step).ceil().max(1.0) as usize;
    let mut even = Vec::with_capacity(count + 1);
    even.push(first);
    let mut walked = 0.0;
    for segment in segments(points) {
        let run = (segment.p1 - segment.p0).length();
        while even.len() < count {
            let due = total * even.len() as f64 / count as f64;
            if due > walked + run {
                break;
            }
            even.push(segment.p0.lerp(segment.p1, (due - walked) / run));
        }
        walked += run;
    }
    even.push(last);
    even
}

/// Drops the points that lie within `tolerance` of the line through the rest (Douglas-Peucker).
/// Unlike geo's, it does not allocate at every split.
pub fn simplify(points: &[Point], tolerance: f64) -> Vec<Point> {
    let (mut kept, mut ends) = (Vec::with_capacity(points.len()), Vec::with_capacity(points.len()));
    kept.extend(points.first());
    ends.extend((points.len() > 1).then(|| points.len() - 1));
    let mut from = 0;
    while let Some(&to) = ends.last() {
        let away = squared_distance_from(points[from], points[to]);
        let stray = |at: usize| (away(points[at]), at);
        let further = |a: (f64, usize), b: (f64, usize)| if b.0 > a.0 { b } else { a };
        match (from + 1..to).map(stray).fold((tolerance * tolerance, to), further).1 {
            furthest if furthest < to => ends.push(furthest),
            _ => {
                kept.push(points[to]);
                from = to;
                ends.pop();
            }
        }
    }
    kept.shrink_to_fit();
    kept
}

/// The same in one pass, which is quicker where most points stay. It may round a corner off.
pub fn thinned(points: &[Point], tolerance: f64) -> Vec<Point> {
    let mut kept = Vec::with_capacity(points.len());
    kept.extend(points.first());
    let mut from = 0;
    for to in 2..points.len() {
        let away = squared_distance_from(points[from], points[to]);
        let strays = |&point: &Point| away(point) > tolerance * tolerance;
        if to - from > LONGEST_SKIP || points[from + 1..to].iter().any(strays) {
            from = to - 1;
            kept.push(points[from]);
        }
    }
    kept.extend(points.last().filter(|_| points.len() > 1));
    kept
}

/// From the segment between two points. It divides once, however many points it is asked about.
fn squared_distance_from(from: Point, to: Point) -> impl Fn(Point) -> f64 {
    let along = to - from;
    let scaled = along * (1.0 / (along.length_squared() + f64::MIN_POSITIVE));
    move |point| {
        (point - from - along * (point - from).dot(scaled).clamp(0.0, 1.0)).length_squared()
    }
}

/// Moves each point halfway to the middle of its neighbours. An open line keeps its ends.
pub fn smooth(points: &mut [Point], passes: usize) {
    let (count, closed) = (points.len(), is_closed(points));
    if count < 3 {
        return;
    }
    let mut before = points.to_vec();
    for _ in 0..passes {
        before.copy_from_slice(points);
        for (point, three) in points[1..].iter_mut().zip(before.windows(3)) {
            *point = three[1].midpoint(three[0].midpoint(three[2]));
        }
        if closed {
            points[0] = before[0].midpoint(before[1].midpoint(before[count - 2]));
            points[count - 1] = points[0];
        }
    }
}

/// One path with a subpath for each line.
pub fn to_path<L: AsRef<[Point]>>(lines: impl IntoIterator<Item = L>) -> BezPath {
    let lines = Vec::from_iter(lines);
    let mut path = BezPath::with_capacity(lines.iter().map(|line| line.as_ref().len()).sum());
    for line in &lines {
        let line = line.as_ref();
        let [first, rest @ ..] = line else { continue };
        let closed = is_closed(line);
        path.move_to(*first);
        for &point in &rest[..rest.len() - usize::from(closed)] {
            path.line_to(point);
        }
        if closed {
            path.close_path();
        }
    }
    path
}

/// A line for each subpath, within `tolerance` of its curves.
pub fn flatten(path: &BezPath, tolerance: f64) -> Vec<Vec<Point>> {
    let mut lines: Vec<Vec<Point>> = Vec::new();
    kurbo::flatten(path, tolerance, |element| match (element, lines.last_mut()) {
        (PathEl::MoveTo(point), _) => lines.push(vec![point]),
        (PathEl::LineTo(point), Some(line)) => line.push(point),
        (PathEl::ClosePath, Some(line)) if line.first() != line.last() => line.push(line[0]),
        _ => {}
    });
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn simplifying_keeps_only_what_strays() {
        let ring = [(0.0, 0.0), (2.0, 0.05), (4.0, 0.0), (4.2, 2.0), (4.0, 4.0), (0.0, 0.0)]
            .map(Point::from);
        assert_eq!(simplify(&ring, 0.1), [0, 2, 3, 4, 5].map(|at| ring[at]));
        assert!((0..3).all(|count| simplify(&ring[..count], 0.1) == ring[..count]));
    }

    #[test]
    fn resampling_spaces_points_evenly_round_a_corner() {
        let corner = [(0.0, 0.0), (3.0, 0.0), (3.0, 0.0), (3.0, 3.0)].map(Point::from);
        let expected = [(0.0, 0.0), (2.0, 0.0), (3.0, 1.0), (3.0, 3.0)].map(Point::from);
        let even = resample(&corner, 2.0);
        assert_eq!(even.len(), expected.len());
        assert!(even.iter().zip(expected).all(|(a, b)| a.distance(b) < 1e-9));
    }
}
