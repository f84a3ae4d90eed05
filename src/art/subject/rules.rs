//! Rubs out the lines that cross a whole sheet: its ruling, its margin and its folds.
//!
//! Only a rule's own darkness is taken away, so a pencil line that crosses it is left.

use super::course::{ACROSS, REACH, STEP, Step, beside, darkest_course, steps};
use super::photo::Photo;
use super::straight::{ANGLES, direction, straight_lines};
use crate::pixels::{Grid, Mask, quantile};

/// A rule is this many levels, and this many times the grain, darker than the paper beside it.
const FAINTEST: (f32, f32) = (2.0, 1.5);
/// It shows along this share of the bare paper that it crosses, and of each outer fifth.
const SHOWS: (f64, f64) = (0.7, 0.5);
/// A part of a rule shows for this share of the shorter side, and is no darker than this.
const PART: (f64, f32) = (0.4, 80.0);
/// Ruling is this many lines within this many angles. A lone line must run from edge to edge.
const RULING: (usize, usize) = (5, 16);
/// A rule's darkness is the median over this many steps each way, and this much more to be sure.
const STEADY: (usize, f32) = (7, 1.25);

#[derive(Clone, Copy, PartialEq)]
pub enum Ruling {
    None,
    Erased,
    /// It stops short of the edges, so it is left: the sheet may be smaller than was thought.
    Partial,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Span {
    Part,
    Most,
    EdgeToEdge,
}

struct Rule {
    angle: usize,
    span: Span,
    /// Its pixels, each with its darkness.
    ink: Vec<(usize, u8)>,
}

/// A picture that may be cropped to its subject loses
/// `only_ruling`, and no lone line.
pub fn erase(
    darkness: &mut Grid<u8>,
    bare: &Mask,
    photo: &Photo,
    grain: f32,
    only_ruling: bool,
) -> Ruling {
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
    let alike = |rule: &Rule, least: Span| {
        let turn = |other: &Rule| rule.angle.abs_diff(other.angle);
        rules
            .iter()
            .filter(|it| it.span >= least && turn(it).min(ANGLES - turn(it)) <= RULING.1)
            .count()
            >= RULING.0
    };
    let is_ruled = rules.iter().any(|rule| alike(rule, Span::Most));
    for rule in &rules {
        if is_ruled && alike(rule, Span::Part) || rule.span == Span::EdgeToEdge && !only_ruling {
            rub(darkness, rule);
        }
    }
    if is_ruled {
        Ruling::Erased
    } else if rules.iter().any(|rule| alike(rule, Span::Part)) {
        Ruling::Partial
    } else {
        Ruling::None
    }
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
    let crosses =
        share(0..count) >= SHOWS.0 && share(0..fifth).min(share(count - fifth..count)) >= SHOWS.1;
    let length = STEP * (0..count).filter(|&i| shows[i] && steps[i].is_bare).count();
    if !crosses && (length as f64) < PART.0 * darkness.bounds().size().min_side() {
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
    let beside_it = f32::from(overall[0].max(overall[2 * REACH + 2]));
    if !crosses && (darkest > PART.1 || 4.0 * beside_it > darkest) {
        return None;
    }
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
    let span = match crosses {
        false => Span::Part,
        true if share(0..2).min(share(count - 2..count)) > 0.0 => Span::EdgeToEdge,
        true => Span::Most,
    };
    Some(Rule { angle, span, ink })
}
