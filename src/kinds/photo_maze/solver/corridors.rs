//! The space that a pencil may use, and the shortest way through it that keeps to the middle.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::geometry::{Point, polyline};
use crate::pixels::{Grid, Mask};

pub struct Corridors<'a> {
    /// Inside the maze, and clear of its walls.
    pub open: Mask,
    pub inside: &'a Mask,
    /// The distance to the nearest wall.
    pub clearance: &'a Grid<f32>,
    pub half_width: f64,
    pub least_clearance: f32,
}

impl<'a> Corridors<'a> {
    /// Gaps under `narrowest`, as a share of a corridor's width, are shut. `inside` must not
    /// reach the edge of its grid.
    pub fn new(
        inside: &'a Mask,
        clearance: &'a Grid<f32>,
        half_width: f64,
        narrowest: f64,
    ) -> Self {
        // A gap of an even number of pixels has no pixel in its very middle.
        let least = (narrowest * half_width - 0.5).max(0.0) as f32;
        let open = inside.zip(clearance, |inside, clearance| inside && clearance > least);
        Self { open, inside, clearance, half_width, least_clearance: least }
    }

    /// A smooth line from one pixel to the other that touches no wall.
    pub fn route(&self, from: usize, to: usize) -> Option<Vec<Point>> {
        let pixels = self.search(from, to)?;
        let stepped: Vec<_> = pixels.iter().map(|&pixel| self.open.centre_of(pixel)).collect();
        let mut line = stepped.clone();
        for _ in 0..(self.half_width * self.half_width).clamp(2.0, 200.0) as usize {
            polyline::smooth(&mut line, 1);
            // Held near where it began, a point stays in its corridor.
            for ((point, &anchor), &pixel) in line.iter_mut().zip(&stepped).zip(&pixels) {
                let leash = 0.35 * f64::from(self.clearance[pixel] - 1.0).max(0.2);
                *point = anchor.lerp(*point, (leash / point.distance(anchor)).min(1.0));
            }
        }
        Some(polyline::simplify(&line, self.half_width / 100.0))
    }

    /// Dijkstra's search, in whole numbers so that ties break the same way everywhere.
    fn search(&self, from: usize, to: usize) -> Option<Vec<usize>> {
        const STEPS: [(isize, isize); 8] =
            [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];
        let width = self.open.width as isize;
        let moved = |pixel: usize, x: isize, y: isize| pixel.wrapping_add_signed(y * width + x);
        let (mut costs, mut last_step) = (self.open.like(u32::MAX), self.open.like(0u8));
        let mut queue = BinaryHeap::from([Reverse((0, from))]);
        costs[from] = 0;
        loop {
            let Reverse((cost, pixel)) = queue.pop()?;
            if pixel == to {
                break;
            }
            if cost > costs[pixel] {
                continue;
            }
            for (index, (x, y)) in STEPS.into_iter().enumerate() {
                let next = moved(pixel, x, y);
                if !(self.open[next]
                    && self.open[moved(pixel, x, 0)]
                    && self.open[moved(pixel, 0, y)])
                {
                    continue;
                }
                let stride = if x != 0 && y != 0 { 14.0 } else { 10.0 };
                let tightness = (self.half_width as f32 / self.clearance[next]).min(6.0);
                let total = cost.saturating_add((stride * (1.0 + tightness * tightness)) as u32);
                if total < costs[next] {
                    (costs[next], last_step[next]) = (total, index as u8);
                    queue.push(Reverse((total, next)));
                }
            }
        }
        let back = |&pixel: &usize| {
            let (x, y) = STEPS[usize::from(last_step[pixel])];
            (pixel != from).then(|| moved(pixel, -x, -y))
        };
        let mut pixels: Vec<_> = std::iter::successors(Some(to), back).collect();
        pixels.reverse();
        Some(pixels)
    }
}

/// The pixels reached from `from` in at most `steps` steps that `may_step` allows, nearest first.
pub fn flood(
    grid: &Mask,
    from: impl IntoIterator<Item = usize>,
    steps: usize,
    may_step: impl Fn(usize, usize) -> bool,
) -> Vec<usize> {
    let (mut seen, mut reached, mut done) = (grid.like(false), Vec::from_iter(from), 0);
    reached.iter().for_each(|&pixel| seen[pixel] = true);
    for _ in 0..steps {
        let front = done..reached.len();
        done = front.end;
        for index in front {
            let pixel = reached[index];
            for next in grid.beside(pixel) {
                if !seen[next] && may_step(pixel, next) {
                    seen[next] = true;
                    reached.push(next);
                }
            }
        }
    }
    reached
}

pub fn is_in_sight(walls: &Mask, from: Point, to: Point) -> bool {
    !polyline::resample(&[from, to], 0.5).iter().any(|&step| walls.at(step))
}
