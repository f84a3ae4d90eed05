//! Follows a line that is nearly straight, as a rule is on a curled sheet.

use super::photo::Photo;
use super::straight::direction;
use crate::geometry::{Point, Vec2};
use crate::pixels::{Grid, Mask};

/// In pixels: the length of the steps that follow a rule.
pub const STEP: usize = 12;
/// How far a rule on a curled sheet strays from straight, and how far its own ink reaches.
const STRAY: usize = 12;
pub const REACH: usize = 3;
pub const ACROSS: usize = 2 * (STRAY + REACH + 1) + 1;

/// One step along a line.
pub struct Step {
    pub start: Point,
    pub is_bare: bool,
    /// The median darkness at each distance across.
    pub profile: [u8; ACROSS],
}

pub fn beside(start: Point, along: Vec2, forward: f64, across: f64) -> Point {
    start + along * forward + along.turn_90() * (across - (ACROSS / 2) as f64)
}

pub fn steps(
    darkness: &Grid<u8>,
    bare: &Mask,
    photo: &Photo,
    angle: usize,
    through: Point,
) -> Vec<Step> {
    let (along, most) = (direction(angle), photo.side() as i32 / STEP as i32);
    let starts = (-most..most).map(|step| through + along * f64::from(step) * STEP as f64);
    let middle = |start: Point| start + along * (STEP / 2) as f64;
    let is_in = |point| bare.bounds().contains(point) && photo.field.at(point);
    let step = |start| {
        let profile = std::array::from_fn(|across| {
            let at = |i: usize| darkness.at(beside(start, along, 2.5 * i as f64, across as f64));
            let mut levels: [u8; 5] = std::array::from_fn(at);
            levels.sort_unstable();
            levels[2]
        });
        Step { start, is_bare: bare.at(middle(start)), profile }
    };
    starts.filter(|&start| is_in(middle(start))).map(step).collect()
}

/// How far across each step the best line lies that shifts by at most a pixel a step (Viterbi).
pub fn darkest_course(steps: &[Step], merit: impl Fn(&Step, usize) -> f32) -> Vec<usize> {
    /// Keeps the course from wandering off along the drawing's own lines.
    const SHIFT: f32 = 0.12;
    let places = REACH + 1..ACROSS - REACH - 1;
    let best_before = |totals: &[f32; ACROSS], at: usize| {
        let ways = [(at - 1, SHIFT), (at + 1, SHIFT), (at, 0.0)];
        let ways = ways.map(|(from, cost)| (totals[from] - cost, from));
        ways.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default()
    };
    let mut all = vec![[0.0; ACROSS]];
    for step in steps {
        let mut totals = [f32::MIN; ACROSS];
        for at in places.clone() {
            let own = if step.is_bare { merit(step, at) } else { 0.0 };
            totals[at] = best_before(&all[all.len() - 1], at).0 + own;
        }
        all.push(totals);
    }
    let last = all[steps.len()];
    let mut at = places.max_by(|&a, &b| last[a].total_cmp(&last[b])).unwrap_or_default();
    let mut course = vec![0; steps.len()];
    for i in (0..steps.len()).rev() {
        course[i] = at;
        at = best_before(&all[i], at).1;
    }
    course
}
