//! Finds where straight lines of ink may lie.

use rayon::prelude::*;

use crate::geometry::{Point, Vec2, heading};
use crate::pixels::Mask;

/// In half a turn.
pub const ANGLES: usize = 240;
/// In pixels: the width of the bands that vote.
const BAND: f64 = 3.0;
/// Squared paper has about a hundred.
const MOST_TRIED: usize = 400;
/// The least votes, as a share of the shorter side.
const VOTES: f64 = 0.2;

pub fn direction(angle: usize) -> Vec2 {
    heading(std::f64::consts::PI * angle as f64 / ANGLES as f64)
}

/// Hough's transform: the angle and the middle of the lines with the most ink, best first.
pub fn straight_lines(inked: &Mask) -> Vec<(usize, Point)> {
    let frame = inked.bounds();
    let half = (frame.size().to_vec2().length() / 2.0 / BAND) as usize + 2;
    let voters = inked.pixels().step_by(2).map(|pixel| inked.centre_of(pixel) - frame.center());
    let voters: Vec<_> = voters.collect();
    let count = |angle| {
        let (mut votes, across) = (vec![0u32; 2 * half], direction(angle).turn_90() / BAND);
        voters.iter().for_each(|voter| votes[(voter.dot(across) + half as f64) as usize] += 2);
        votes
    };
    let votes: Vec<_> = (0..ANGLES).into_par_iter().map(count).collect();
    let mut peaks = Vec::new();
    for (angle, row) in votes.iter().enumerate() {
        for band in 2..row.len() - 2 {
            let rows = &votes[angle.saturating_sub(1)..(angle + 2).min(ANGLES)];
            let is_peak =
                || rows.iter().flat_map(|it| &it[band - 1..band + 2]).all(|&v| v <= row[band]);
            // Scribble and grain give votes to every band alike.
            let lead = row[band].saturating_sub(row[band - 2].min(row[band + 2]));
            if f64::from(lead) > VOTES * frame.size().min_side() && is_peak() {
                let offset = (band as f64 + 0.5 - half as f64) * BAND;
                peaks.push((lead, angle, frame.center() + direction(angle).turn_90() * offset));
            }
        }
    }
    peaks.sort_by_key(|peak| std::cmp::Reverse(peak.0));
    peaks.into_iter().take(MOST_TRIED).map(|(_, angle, through)| (angle, through)).collect()
}
