//! Which stretches of each row of a page lie under thick strokes.

use std::ops::Range;

use crate::geometry::{Point, Rect};
use crate::lists::Lists;

/// Millimetres between rows: several times finer than the thinnest wall.
pub const ROW: f64 = 0.125;

/// Left and right, from the left of the bounds. Single precision is good to a thousandth of a
/// millimetre on any page, and lets the compiler work on four rows at once.
pub type Span = [f32; 2];

/// In a row of a fine maze.
const USUAL_SPANS: usize = 24;
const NOTHING: Span = [f32::INFINITY, f32::NEG_INFINITY];

pub struct Spans {
    origin: Point,
    /// The ends of each row's newest span, which grows while the pen stays on that row.
    lefts: Vec<f32>,
    rights: Vec<f32>,
    /// Of each row from the first. Read from here, they leave the loops over rows simple enough to vectorise.
    depths: Vec<f32>,
    /// Each with its row.
    settled: Vec<(usize, Span)>,
}

impl Spans {
    pub fn new(bounds: Rect) -> Self {
        let rows = (bounds.height() / ROW) as usize + 1;
        let [lefts, rights] = NOTHING.map(|end| vec![end; rows]);
        let settled = Vec::with_capacity(USUAL_SPANS * rows);
        let depths = (0..rows).map(|row| (row as f64 * ROW) as f32).collect();
        Self { origin: bounds.origin(), lefts, rights, depths, settled }
    }

    /// Covers everything within `radius` of the line. It is quickest with lines from left to right.
    pub fn add(&mut self, line: &[Point], radius: f64) {
        let Some(&first) = line.first() else { return };
        let mut from = (first - self.origin).to_point();
        // None yet, but in the place from which the first disc's rows all count as new.
        let top = self.rows_over(from.y - radius, from.y).start;
        let mut under_pen = top..top;
        for &point in line {
            let to = (point - self.origin).to_point();
            let next = self.rows_over(to.y - radius, to.y + radius);
            // On a row that the pen is already on, its next stretch joins its last.
            self.settle(next.start..under_pen.start);
            self.settle(under_pen.end..next.end);
            let track = next.start.min(under_pen.start)..next.end.max(under_pen.end);
            self.add_sides(from, to, radius, track);
            self.add_disc(to, radius, next.clone());
            (from, under_pen) = (to, next);
        }
    }

    /// Each row's spans, from left to right. They may overlap.
    pub fn into_rows(mut self) -> Lists<Span> {
        self.settle(0..self.lefts.len());
        let mut rows = Lists::of(self.lefts.len(), &self.settled);
        // They come nearly in order, which suits a sort by insertion.
        for row in 0..rows.count() {
            let spans = &mut rows[row];
            for mut at in 1..spans.len() {
                let span = spans[at];
                while at > 0 && spans[at - 1][0] > span[0] {
                    spans[at] = spans[at - 1];
                    at -= 1;
                }
                spans[at] = span;
            }
        }
        rows
    }

    fn rows_over(&self, top: f64, bottom: f64) -> Range<usize> {
        let row_below = |y: f64| ((y / ROW + 1.0) as u32 as usize).min(self.lefts.len());
        row_below(top)..row_below(bottom)
    }

    #[inline]
    fn settle(&mut self, rows: Range<usize>) {
        for row in rows {
            let left = std::mem::replace(&mut self.lefts[row], NOTHING[0]);
            let right = std::mem::replace(&mut self.rights[row], NOTHING[1]);
            if left <= right && right > 0.0 {
                self.settled.push((row, [greater(left, 0.0), right]));
            }
        }
    }

    /// The two straight edges of the pen's track. Rounding must not take them beyond its rows.
    fn add_sides(&mut self, from: Point, to: Point, radius: f64, track: Range<usize>) {
        let [upper, lower] = if from.y <= to.y { [from, to] } else { [to, from] };
        let along = lower - upper;
        if along.y == 0.0 {
            return;
        }
        let (leftward, slope) = (along.turn_90() * (radius / along.length()), along.x / along.y);
        let side = |start: Point| {
            let rows = self.rows_over(start.y, start.y + along.y);
            let within = |row: usize| row.max(track.start).min(track.end);
            let rows = within(rows.start)..within(rows.end);
            ((start.x + (rows.start as f64 * ROW - start.y) * slope) as f32, rows)
        };
        let ((left_x, left_rows), (right_x, right_rows)) =
            (side(upper + leftward), side(upper - leftward));
        let slope = slope as f32;
        for (left, depth) in self.lefts[left_rows].iter_mut().zip(&self.depths) {
            *left = lesser(left_x + depth * slope, *left);
        }
        for (right, depth) in self.rights[right_rows].iter_mut().zip(&self.depths) {
            *right = greater(right_x + depth * slope, *right);
        }
    }

    fn add_disc(&mut self, centre: Point, radius: f64, rows: Range<usize>) {
        let (x, y) = (centre.x as f32, (centre.y - rows.start as f64 * ROW) as f32);
        let (reach, depths) = ((radius * radius) as f32, &self.depths[..rows.len()]);
        let (lefts, rights) = (&mut self.lefts[rows.clone()], &mut self.rights[rows]);
        for row in 0..depths.len() {
            let half = greater(reach - (depths[row] - y) * (depths[row] - y), 0.0).sqrt();
            lefts[row] = lesser(x - half, lefts[row]);
            rights[row] = greater(x + half, rights[row]);
        }
    }
}

// Each is one instruction, which `f32::min` and `f32::max` are not.
fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::geometry::{closest_on, polyline};
    use crate::seed::Seed;

    #[test]
    fn a_point_is_covered_exactly_when_it_is_near_a_stroke() {
        let (mut rng, bounds) = (Seed::new("cover").rng(), Rect::new(3.0, 5.0, 23.0, 25.0));
        for case in 0..60 {
            // Whole numbers give level, upright and empty segments, and ends that just touch a row.
            let grain = [1.0, 0.001][case % 2];
            let mut number = |most: f64| (rng.random_range(0.0..most) / grain).ceil() * grain;
            let mut stroke =
                |_| ([0; 5].map(|_| Point::new(number(27.0), number(27.0))), number(2.5));
            let strokes = [0; 2].map(&mut stroke);
            let mut inked = Spans::new(bounds);
            strokes.iter().for_each(|(line, radius)| inked.add(line, *radius));
            for (row, spans) in inked.into_rows().iter().enumerate() {
                assert!(spans.is_sorted_by_key(|span| span[0]));
                for x in (1..200).map(|step| step as f32 / 10.0) {
                    let point = bounds.origin() + (f64::from(x), row as f64 * ROW);
                    let beyond = strokes.iter().flat_map(|(line, radius)| {
                        polyline::segments(line)
                            .map(move |s| closest_on(s, point).distance(point) - radius)
                    });
                    let beyond = beyond.fold(f64::MAX, f64::min);
                    let covered = spans.iter().any(|[left, right]| (left..=right).contains(&&x));
                    assert!(
                        beyond.abs() < 0.002 || covered == (beyond < 0.0),
                        "{strokes:?} at {point}"
                    );
                }
            }
        }
    }
}
