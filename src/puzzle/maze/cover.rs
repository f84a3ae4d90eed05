//! Which stretches of each row of a page lie under thick strokes.

use crate::geometry::{Line, Rect};

/// Millimetres between rows: several times finer than the thinnest wall.
pub const ROW: f64 = 0.125;

/// Left and right. Single precision is good to a thousandth of a millimetre on any page, and lets
/// the compiler work on four rows at once.
type Span = [f32; 2];

const NOTHING: Span = [f32::INFINITY, f32::NEG_INFINITY];

pub struct Cover {
    top: f64,
    /// Each row's newest span. The next segment of a stroke usually just lengthens it.
    growing: Vec<Span>,
    settled: Vec<Vec<Span>>,
    scratch: Vec<Span>,
}

impl Cover {
    pub fn new(bounds: Rect) -> Self {
        let rows = (bounds.height() / ROW) as usize + 1;
        let settled = (0..rows).map(|_| Vec::with_capacity(48)).collect();
        Self { top: bounds.y0, growing: vec![NOTHING; rows], settled, scratch: Vec::new() }
    }

    /// Covers everything within `radius` of the segment.
    pub fn add(&mut self, segment: Line, radius: f64) {
        let [upper, lower] = if segment.p0.y <= segment.p1.y {
            [segment.p0, segment.p1]
        } else {
            [segment.p1, segment.p0]
        };
        let row_at = |y: f64| (((y - self.top) / ROW + 1.0) as usize).min(self.growing.len());
        let rows = row_at(upper.y - radius)..row_at(lower.y + radius);

        let along = lower - upper;
        let across = along.normalize().turn_90() * radius;
        let first_y = self.top + rows.start as f64 * ROW;
        let [ends, sides] = [[upper, lower], [upper + across, upper - across]]
            .map(|pair| pair.map(|p| [p.x as f32, (p.y - first_y) as f32]));
        let (reach, height, slope) =
            ((radius * radius) as f32, along.y as f32, (along.x / along.y) as f32);
        self.scratch.clear();
        self.scratch.extend((0..rows.len() as i32).map(|row| {
            let y = row as f32 * ROW as f32;
            // A row that misses a round end gives NaN, which `widened` ignores.
            let round = |[x, centre]: [f32; 2]| {
                let half = (reach - (y - centre) * (y - centre)).sqrt();
                [x - half, x + half]
            };
            let straight = |[x, start]: [f32; 2]| {
                [if (y > start) & (y < start + height) {
                    x + (y - start) * slope
                } else {
                    f32::NAN
                }; 2]
            };
            [round(ends[0]), round(ends[1]), straight(sides[0]), straight(sides[1])]
                .into_iter()
                .fold(NOTHING, widened)
        }));

        for ((&span, growing), settled) in
            self.scratch.iter().zip(&mut self.growing[rows.clone()]).zip(&mut self.settled[rows])
        {
            if span[0] <= growing[1] && growing[0] <= span[1] {
                *growing = widened(*growing, span);
            } else {
                settled.push(std::mem::replace(growing, span));
            }
        }
    }

    /// Each row's spans, from left to right. They may overlap.
    pub fn into_rows(self) -> impl Iterator<Item = impl Iterator<Item = (f64, f64)>> {
        self.settled.into_iter().zip(self.growing).map(|(mut spans, last)| {
            spans.push(last);
            spans.retain(|[left, right]| left <= right);
            spans.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]));
            spans.into_iter().map(|[left, right]| (left.into(), right.into()))
        })
    }
}

fn widened([left, right]: Span, [from, to]: Span) -> Span {
    [if from < left { from } else { left }, if to > right { to } else { right }]
}
