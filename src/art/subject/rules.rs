//! Rubs out the lines that cross a whole sheet: its ruling, its margin and its folds.
//!
//! Only a rule's own darkness is taken away, so a pencil line that crosses it is left.

use super::photo::Photo;
use super::straight::{ANGLES, direction, straight_lines};
use crate::geometry::{Point, Vec2};
use crate::pixels::{Grid, Mask, quantile};

/// In pixels: the length of the steps that follow a rule.
const STEP: usize = 12;
/// How far a rule on a curled sheet strays from straight, and how far its own ink reaches.
const STRAY: usize = 12;
const REACH: usize = 3;
const ACROSS: usize = 2 * (STRAY + REACH + 1) + 1;
/// A rule is this many levels, and this many times the grain, darker than the paper beside it.
const FAINTEST: (f32, f32) = (2.0, 1.5);
/// It shows along this share of the bare paper that it crosses, and of each outer fifth.
const SHOWS: (f64, f64) = (0.7, 0.5);
/// Ruling is this many lines within this many angles. A lone line must run from edge to edge.
const RULING: (usize, usize) = (5, 16);
/// A rule's darkness is the median over this many steps each way, and this much more to be sure.
const STEADY: (usize, f32) = (7, 1.25);

struct Rule {
    angle: usize,
    is_edge_to_edge: bool,
    /// Its pixels, each with its darkness.
    ink: Vec<(usize, u8)>,
}

/// One step along a line.
struct Step {
    start: Point,
    is_bare: bool,
    /// The median darkness at each distance across.
    profile: [u8; ACROSS],
}

/// Tells whether there was a ruling. A picture that may be cropped to its subject loses
/// `only_ruling`, and no lone line.
pub fn erase(
    darkness: &mut Grid<u8>,
    bare: &Mask,
    photo: &Photo,
    grain: f32,
    only_ruling: bool,
) -> bool {
    let faintest = FAINTEST.0.max(FAINTEST.1 * grain);
    let rub = |from: &mut Grid<u8>, rule: &Rule| {
        rule.ink.iter().for_each(|&(pixel, ink)| from[pixel] = from[pixel].saturating_sub(ink));
    };
    let (mut left, mut rules) = (darkness.clone(), Vec::new());
    let inked = darkness.zip(bare, |level, is_bare| is_bare && f32::from(level) > faintest);
    for (angle, through) in straight_lines(&inked) {
        let found = follow(&steps(&left, bare, photo, angle, through), angle, faintest, &left);
        rules.extend(found.inspect(|rule| rub(&mut left, rule)));
    }
    let mut is_ruled = false;
    for rule in &rules {
        let turn = |other: &Rule| rule.angle.abs_diff(other.angle);
        let alike = rules.iter().filter(|it| turn(it).min(ANGLES - turn(it)) <= RULING.1);
        let is_ruling = alike.count() >= RULING.0;
        if is_ruling || rule.is_edge_to_edge && !only_ruling {
            rub(darkness, rule);
        }
        is_ruled |= is_ruling;
    }
    is_ruled
}

fn beside(start: Point, along: Vec2, forward: f64, across: f64) -> Point {
    start + along * forward + along.turn_90() * (across - (ACROSS / 2) as f64)
}

fn steps(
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

fn follow(steps: &[Step], angle: usize, faintest: f32, darkness: &Grid<u8>) -> Option<Rule> {
    let ridge = |step: &Step, at: usize| {
        let sides = step.profile[at - REACH - 1].min(step.profile[at + REACH + 1]);
        f32::from(step.profile[at].saturating_sub(sides))
    };
    // A pen's line beside the rule is no better a course for being darker.
    let middle = ACROSS / 2 - REACH..=ACROSS / 2 + REACH;
    let best = |step: &Step| middle.clone().map(|at| ridge(step, at) as u8).max().unwrap_or(0);
    let full =
        f32::from(quantile(steps.iter().filter(|it| it.is_bare).map(best), 0.5)).max(faintest);
    let course = darkest_course(steps, |step, at| (ridge(step, at) / full).min(1.0));
    let shows: Vec<_> =
        steps.iter().zip(&course).map(|(it, &at)| ridge(it, at) > faintest).collect();
    let share = |range: std::ops::Range<usize>| {
        let bare = range.filter(|&i| steps[i].is_bare);
        bare.clone().filter(|&i| shows[i]).count() as f64 / bare.count().max(1) as f64
    };
    let (count, fifth) = (steps.len(), steps.len() / 5);
    if share(0..count) < SHOWS.0 || share(0..fifth).min(share(count - fifth..count)) < SHOWS.1 {
        return None;
    }
    let profile = |range: std::ops::Range<usize>| -> [u8; 2 * REACH + 3] {
        let seen = range.filter(|&j| shows[j] && steps[j].is_bare);
        let median = |off: usize| {
            quantile(seen.clone().map(|j| steps[j].profile[course[j] + off - REACH - 1]), 0.5)
        };
        std::array::from_fn(median)
    };
    let (mut ink, overall) = (Vec::new(), profile(0..count));
    let darkest = f32::from(overall.into_iter().fold(0, u8::max)) * STEADY.1;
    for (i, step) in steps.iter().enumerate() {
        // Where it is much darker than elsewhere, the child has drawn along it.
        let near = profile(i.saturating_sub(STEADY.0)..(i + STEADY.0 + 1).min(count));
        let usual = if near.iter().any(|&it| f32::from(it) > darkest) { overall } else { near };
        // The outermost steps run on to the edge.
        let [before, after] = [i == 0, i == count - 1].map(|is_end| if is_end { 2.0 } else { 0.0 });
        for halves in 0..=4 * REACH {
            // The rule may lie a pixel to either side of its course.
            let most = usual[halves / 2..][..3].iter().fold(0, |a, &b| b.max(a));
            let across = (course[i] - REACH) as f64 + halves as f64 / 2.0;
            let [from, to] = [-before, 2.0 + after].map(|steps| (steps * STEP as f64) as i32);
            for forward in from..to {
                let point = beside(step.start, direction(angle), f64::from(forward) / 2.0, across);
                ink.push((darkness.pixel_at(point), (f32::from(most) * STEADY.1) as u8));
            }
        }
    }
    ink.sort_unstable_by(|a, b| b.cmp(a));
    ink.dedup_by_key(|(pixel, _)| *pixel);
    let is_edge_to_edge = share(0..2).min(share(count - 2..count)) > 0.0;
    Some(Rule { angle, is_edge_to_edge, ink })
}

/// How far across each step the best line lies that shifts by at most a pixel a step (Viterbi).
fn darkest_course(steps: &[Step], merit: impl Fn(&Step, usize) -> f32) -> Vec<usize> {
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
