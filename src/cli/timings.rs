//! Adds up where a build's time goes, for `--timings`.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

/// Each name with its count and its total time, in order of first appearance.
#[derive(Default)]
pub struct Timings(Mutex<Vec<(&'static str, usize, Duration)>>);

impl Timings {
    pub fn add(&self, name: &'static str, took: Duration) {
        let mut rows = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        match rows.iter_mut().find(|row| row.0 == name) {
            Some(row) => *row = (name, row.1 + 1, row.2 + took),
            None => rows.push((name, 1, took)),
        }
    }

    pub fn table(self, heading: &str) -> String {
        let rows = self.0.into_inner().unwrap_or_else(PoisonError::into_inner);
        let row = |(name, count, total): (&str, usize, Duration)| {
            let milliseconds = total.as_secs_f64() * 1000.0;
            format!(
                "\n{name:<12} {count:>6} {milliseconds:>10.1} {:>9.1}",
                milliseconds / count as f64
            )
        };
        format!(
            "\n{heading:<12} {:>6} {:>10} {:>9}{}",
            "count",
            "total ms",
            "mean ms",
            rows.into_iter().map(row).collect::<String>()
        )
    }
}
