//! Steadies a wall that is neither one line nor one arc, such as a figure's outline.

use super::fit;
use crate::geometry::{Point, Vec2, polyline};

/// In pitches: a shorter level stretch may be only the top of a wide curve.
const LEAST_STRETCH: f64 = 3.0;
/// The steepest slope of a level stretch.
const LEVEL: f64 = 0.06;
/// In pitches: the most that a point moves to make such a stretch true.
const MOST_SHIFT: f64 = 0.15;

/// `points` are about a pixel apart, and as many come back.
pub fn steadied(points: &[Point], pitch: f64, boldness: f64) -> Vec<Point> {
    let passes = (0.1 * boldness * pitch * pitch).clamp(4.0, 400.0) as usize;
    let smoothed = |mut points: Vec<Point>| {
        polyline::smooth(&mut points, passes);
        points
    };
    // Smoothing shrinks a curve, so what it took is smoothed and put back.
    let once = smoothed(points.to_vec());
    let lost =
        smoothed(points.iter().zip(&once).map(|(&was, &is)| (was - is).to_point()).collect());
    let mut line: Vec<_> = once.iter().zip(lost).map(|(&at, lost)| at + lost.to_vec2()).collect();
    for normal in [Vec2::new(1.0, 0.0), Vec2::new(0.0, 1.0)] {
        make_stretches_true(&mut line, normal, pitch, MOST_SHIFT * boldness * pitch);
    }
    line
}

/// Rules each long stretch that lies square to `normal`, and eases the curves into it.
fn make_stretches_true(line: &mut [Point], normal: Vec2, pitch: f64, most_shift: f64) {
    let (span, last) = ((pitch / 2.0) as usize + 1, line.len() - 1);
    let is_level = |i: usize| {
        (line[(i + span).min(last)] - line[i.saturating_sub(span)]).normalize().dot(normal).abs()
            < LEVEL
    };
    let points: Vec<_> = (0..=last).map(|i| (i, is_level(i))).collect();
    for stretch in points.chunk_by(|a, b| a.1 == b.1).filter(|stretch| stretch[0].1) {
        let (from, to) = (stretch[0].0, stretch[stretch.len() - 1].0);
        let middle = fit::mean(&line[from..=to]);
        let shifts: Vec<_> = line[from..=to].iter().map(|&at| normal.dot(middle - at)).collect();
        if line[from].distance(line[to]) < LEAST_STRETCH * pitch
            || shifts.iter().any(|shift| shift.abs() > most_shift)
        {
            continue;
        }
        for (i, point) in line.iter_mut().enumerate() {
            let nearest = i.clamp(from, to);
            let share = (1.0 - i.abs_diff(nearest) as f64 / pitch).max(0.0);
            *point += normal * (share * shifts[nearest - from]);
        }
    }
}
