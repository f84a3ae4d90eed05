//! The lines of the grid on which a square maze was drawn, along one axis.

use serde::{Deserialize, Serialize};

/// In pitches: walls that are out of line by less than this share a line. The second serves where
/// it makes the grid an even one, as it does for a hand that wobbled.
const SAME_LINE: [f64; 2] = [0.14, 0.3];
/// In steps: how far from a whole number of them the lines of an even grid may be apart.
const UNEVENNESS: f64 = 0.22;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Ruling {
    /// In order: where each line was found, and where it is printed.
    lines: Vec<[f64; 2]>,
}

impl Ruling {
    /// `walls` are the place and length of each wall that crosses the axis squarely.
    pub fn of(mut walls: Vec<(f64, f64)>, pitch: f64) -> Self {
        walls.sort_by(|a, b| a.0.total_cmp(&b.0));
        let line = |walls: &[(f64, f64)]| {
            let length: f64 = walls.iter().map(|wall| wall.1).sum();
            [walls.iter().map(|wall| wall.0 * wall.1).sum::<f64>() / length; 2]
        };
        let [strict, loose] = SAME_LINE.map(|share| Self {
            lines: walls.chunk_by(|a, b| b.0 - a.0 < share * pitch).map(line).collect(),
        });
        if strict.step().is_none() && loose.step().is_some() { loose } else { strict }
    }

    /// The mean step from line to line, if the grid is an even one.
    pub fn step(&self) -> Option<f64> {
        let mut gaps: Vec<_> = self.lines.windows(2).map(|pair| pair[1][0] - pair[0][0]).collect();
        gaps.sort_by(f64::total_cmp);
        let usual = *gaps.get(gaps.len() / 2).filter(|_| gaps.len() > 2)?;
        let steps = |gap: &f64| (gap / usual).round().max(1.0);
        let is_even = gaps.iter().all(|gap| (gap / usual - steps(gap)).abs() < UNEVENNESS);
        is_even.then(|| gaps.iter().sum::<f64>() / gaps.iter().map(steps).sum::<f64>())
    }

    /// Prints the lines of a grid whose step was `found` exactly `step` apart.
    pub fn space_evenly(&mut self, found: f64, step: f64) {
        for i in 1..self.lines.len() {
            let [was, is] = self.lines[i - 1];
            self.lines[i][1] = is + step * ((self.lines[i][0] - was) / found).round().max(1.0);
        }
    }

    pub fn apply(&self, place: f64) -> f64 {
        self.carried(place, 0, 1)
    }

    pub fn undo(&self, place: f64) -> f64 {
        self.carried(place, 1, 0)
    }

    /// The printed line that is closest to a printed place.
    pub fn nearest(&self, place: f64) -> Option<f64> {
        let next = self.lines.partition_point(|line| line[1] < place);
        let either = self.lines.iter().skip(next.saturating_sub(1)).take(2).map(|line| line[1]);
        either.min_by(|a, b| (a - place).abs().total_cmp(&(b - place).abs()))
    }

    fn carried(&self, place: f64, from: usize, to: usize) -> f64 {
        let next = self.lines.partition_point(|line| line[from] < place);
        match (self.lines[..next].last(), self.lines.get(next)) {
            (Some(a), Some(b)) => a[to] + (b[to] - a[to]) * (place - a[from]) / (b[from] - a[from]),
            (Some(line), None) | (None, Some(line)) => place + line[to] - line[from],
            (None, None) => place,
        }
    }
}
