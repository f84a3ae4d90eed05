//! Which stretches of each row of a page lie under thick strokes.

use std::ops::Range;

use crate::geometry::{Line, Point, Rect, polyline};

/// Millimetres between rows: several times finer than the thinnest wall.
pub const ROW: f64 = 0.125;

/// Left and right, from the left of the bounds. Single precision is good to a thousandth of a
/// millimetre on any page, and lets the compiler work on four rows at once.
pub type Span = [f32; 2];

const NOTHING: Span = [f32::INFINITY, f32::NEG_INFINITY];

pub struct Spans {
    origin: Point,
    /// The ends of each row's newest span, which grows while the pen stays on that row.
    lefts: Vec<f32>,
    rights: Vec<f32>,
    /// Each is a span's bits. As no end is negative, they sort as the spans do.
    settled: Vec<Vec<u64>>,
}

impl Spans {
    pub fn new(bounds: Rect) -> Self {
        let rows = (bounds.height() / ROW) as usize + 1;
        let [lefts, rights] = NOTHING.map(|end| vec![end; rows]);
        let settled = (0..rows).map(|_| Vec::with_capacity(64)).collect();
        Self { origin: bounds.origin(), lefts, rights, settled }
    }

    /// Covers everything within `radius` of the line. It is quickest with lines from left to right.
    pub fn add(&mut self, line: &[Point], radius: f64) {
        let Some(&first) = line.first() else { return };
        let mut under_pen = 0..0;
        for Line { p0, p1 } in [Line::new(first, first)].into_iter().chain(polyline::segments(line))
        {
            let [from, to] = [p0, p1].map(|point| (point - self.origin).to_point());
            let rows = self.rows_over(from.y.min(to.y) - radius, from.y.max(to.y) + radius);
            // On a row that the pen is already on, its next stretch joins its last.
            let above = rows.start..under_pen.start.min(rows.end);
            above.chain(under_pen.end.max(rows.start)..rows.end).for_each(|row| self.settle(row));
            self.sweep(from, to, radius, rows);
            under_pen = self.rows_over(to.y - radius, to.y + radius);
        }
    }

    pub fn most_gaps(&self) -> usize {
        self.settled.iter().map(|spans| spans.len() + 2).sum()
    }

    /// Each row's spans, from left to right. They may overlap.
    pub fn into_rows(mut self) -> impl Iterator<Item = impl Iterator<Item = Span>> {
        (0..self.settled.len()).for_each(|row| self.settle(row));
        self.settled.into_iter().map(|spans| {
            spans.into_iter().map(|bits| [(bits >> 32) as u32, bits as u32].map(f32::from_bits))
        })
    }

    fn rows_over(&self, top: f64, bottom: f64) -> Range<usize> {
        let row_below = |y: f64| ((y / ROW + 1.0) as usize).min(self.lefts.len());
        row_below(top)..row_below(bottom)
    }

    fn settle(&mut self, row: usize) {
        let [left, right] = [self.lefts[row], self.rights[row]];
        if left <= right && right > 0.0 {
            let left = if left > 0.0 { left } else { 0.0 };
            let span = u64::from(left.to_bits()) << 32 | u64::from(right.to_bits());
            let spans = &mut self.settled[row];
            let mut at = spans.len();
            spans.push(span);
            while at > 0 && spans[at - 1] > span {
                spans[at] = spans[at - 1];
                at -= 1;
            }
            spans[at] = span;
        }
        [self.lefts[row], self.rights[row]] = NOTHING;
    }

    /// Adds the two sides of the pen's track, and its round end. Its start is there already.
    fn sweep(&mut self, from: Point, to: Point, radius: f64, rows: Range<usize>) {
        let [upper, lower] = if from.y <= to.y { [from, to] } else { [to, from] };
        let along = lower - upper;
        let across = along.normalize().turn_90() * radius;
        let first_y = rows.start as f64 * ROW;
        let [end, one_side, other_side] =
            [to, upper + across, upper - across].map(|p| [p.x as f32, (p.y - first_y) as f32]);
        let (reach, height, slope) =
            ((radius * radius) as f32, along.y as f32, (along.x / along.y) as f32);
        let (lefts, rights) = (&mut self.lefts[rows.clone()], &mut self.rights[rows]);
        let mut row = 0_i32;
        for (left, right) in lefts.iter_mut().zip(rights) {
            let y = row as f32 * ROW as f32;
            row = row.wrapping_add(1);
            // A row that misses a part gives NaN, which `widened` ignores.
            let half = (reach - (y - end[1]) * (y - end[1])).sqrt();
            let straight = |[x, start]: [f32; 2]| {
                let crosses = (y > start) & (y < start + height);
                [if crosses { x + (y - start) * slope } else { f32::NAN }; 2]
            };
            let round = widened([*left, *right], [end[0] - half, end[0] + half]);
            [*left, *right] = widened(widened(round, straight(one_side)), straight(other_side));
        }
    }
}

fn widened([left, right]: Span, [from, to]: Span) -> Span {
    [if from < left { from } else { left }, if to > right { to } else { right }]
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::geometry::closest_on;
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
            for (row, spans) in inked.into_rows().enumerate() {
                let spans: Vec<_> = spans.collect();
                assert!(spans.is_sorted());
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
