//! What is printed ready-drawn: limbs that are too fine for the dots, and lines within the picture.

use super::ages::Measures;
use super::figure::{Figure, closed, distance_from, distance_to};
use super::outline::Outline;
use crate::art::Sketch;
use crate::geometry::{Line, Point, SegmentIndex, closest_on, polyline, square};

/// The outline has left the child's line once it is this share of the allowed stray from it.
pub const LEAVES_LINE: f64 = 0.45;
/// A shallower limb, for its width, would only double the child's line.
const LEAST_DEPTH: f64 = 0.3;
/// A smaller one would be a stray mark: in allowed strays, and in millimetres.
const LEAST_LIMB: (f64, f64) = (1.3, 4.5);
/// The inner lines are together at most this long, for an outline of length 1. More would give
/// the picture away.
const MOST_LINES: f64 = 0.9;
/// While they are shorter than the first, a set may be as long as the second. A pumpkin is nothing
/// without its face.
const BARE: (f64, f64) = (0.2, 1.6);
/// In millimetres: between a line's points, how far it may then be straightened, the least that
/// is worth printing, and the paper left round a dot or a label.
const STEP: f64 = 0.5;
const STRAY: f64 = 0.04;
const SHORTEST: f64 = 3.0;
const CLEARANCE: f64 = 0.6;
/// How much further than the allowed stray a line is drawn on, to meet the outline.
const REACH: f64 = 2.5;

/// Whether a stretch that leaves the line by `depth`, and comes back `base` further on, is printed.
pub fn is_limb(depth: f64, base: f64, stray: f64) -> bool {
    depth > (LEAST_LIMB.0 * stray).max(LEAST_LIMB.1) && depth > LEAST_DEPTH * base
}

/// For dots at these places.
pub fn limbs(outline: &Outline, places: &[usize]) -> Vec<Vec<Point>> {
    let (mut limbs, total) = (Vec::new(), outline.points.len());
    for (i, &place) in places.iter().enumerate() {
        let (from, to) = (outline.places[place], outline.places[places[(i + 1) % places.len()]]);
        let line = Line::new(from.at, to.at);
        let passed = 0..(to.index + total - from.index) % total;
        let passed: Vec<_> = passed.map(|by| outline.points[(from.index + by) % total]).collect();
        for run in passed.split(|&point| distance_from(line, point) <= LEAVES_LINE * outline.stray)
        {
            let [first, .., last] = *run else { continue };
            let depth = run.iter().map(|&point| distance_from(line, point)).fold(0.0, f64::max);
            if is_limb(depth, first.distance(last), outline.stray) {
                let limb = [&[closest_on(line, first)], run, &[closest_on(line, last)]].concat();
                limbs.push(polyline::simplify(&limb, STRAY));
            }
        }
    }
    limbs
}

/// The boldest of the picture's inner lines, cut or drawn on to meet the outline that the child
/// will have.
pub fn inner_lines(sketch: &Sketch, figure: &Figure, stray: f64) -> Vec<Vec<Point>> {
    let joined = figure.ready.joined(&figure.dots);
    let mut edge = SegmentIndex::new(figure.area, 2.0 * (stray + REACH));
    edge.insert_line(&closed(&figure.dots), ());
    figure.ready.limbs.iter().for_each(|limb| edge.insert_line(limb, ()));

    let whole = polyline::length(&sketch.outline);
    let (mut used, mut lines) = (0.0, Vec::new());
    for set in &sketch.lines {
        let length: f64 = set.iter().map(|line| polyline::length(line)).sum();
        let share = length / whole;
        if share > if used < BARE.0 { BARE.1 } else { MOST_LINES - used } {
            continue;
        }
        used += share;
        for line in set {
            let placed: Vec<_> = line.iter().map(|&point| figure.placing * point).collect();
            let is_out = |&point: &Point| !joined.contains(point);
            for run in placed.split(is_out).filter(|run| polyline::length(run) > SHORTEST) {
                lines.push(drawn_on(run, &edge, stray + REACH));
            }
        }
    }
    lines
}

fn drawn_on(line: &[Point], edge: &SegmentIndex<()>, reach: f64) -> Vec<Point> {
    let meeting = |inner: Point, end: Point| {
        let way = (end - inner).normalize();
        let hit = edge.cast(end, way, reach).filter(|_| !polyline::is_closed(line))?;
        Some(end + way * hit.distance)
    };
    let last = line.len() - 1;
    let (before, after) = (meeting(line[1], line[0]), meeting(line[last - 1], line[last]));
    before.into_iter().chain(line.iter().copied()).chain(after).collect()
}

/// The inner lines, broken wherever they would touch a dot or a label.
pub fn clear_of_marks(figure: &Figure, measures: &Measures) -> Vec<Vec<Point>> {
    let paper = CLEARANCE + measures.pen / 2.0;
    let dots =
        figure.dots.iter().enumerate().map(|(i, &dot)| (square(dot, 0.0), measures.reach(i)));
    let marks: Vec<_> = dots.chain(figure.labels.iter().map(|label| (label.area, 0.0))).collect();
    let is_marked = |&point: &Point| {
        marks.iter().any(|&(area, reach)| {
            area.inset(reach + paper).contains(point) && distance_to(area, point) < reach + paper
        })
    };
    let mut kept = Vec::new();
    for line in &figure.ready.lines {
        let points = polyline::resample(line, STEP);
        let runs = points.split(is_marked).filter(|run| polyline::length(run) > SHORTEST);
        kept.extend(runs.map(|run| polyline::simplify(run, STRAY)));
    }
    kept
}
