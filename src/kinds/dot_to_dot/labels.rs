//! Finds each dot's label a place of its own.

use std::f64::consts::TAU;

use rand::RngExt;

use super::ages::Measures;
use super::figure::{Figure, distance_to, enters};
use crate::geometry::{Point, Rect, Region, SegmentIndex, Size, Vec2, heading};
use crate::seed::Rng;

const DIRECTIONS: usize = 16;
/// In ems: from a dot's edge to its label, and between labels across and down. Side by side, two
/// numbers would read as one.
const FROM_DOT: [f64; 2] = [0.18, 0.4];
const BETWEEN: (f64, f64) = (0.42, 0.2);
/// From the edge of any line, in millimetres.
const FROM_LINE: f64 = 0.3;
/// Every other dot is this many times as far as a label's own: from its middle, and from its edge.
const OWNERSHIP: (f64, f64) = (1.4, 1.45);
/// From this many dots, labels that all stood outside would trace the picture. So this share of
/// them go inside.
const SCATTERED: (usize, f64) = (40, 0.45);
/// Costs, where a label on the wrong side of its dot has 2.
const FURTHER_OUT: f64 = 0.9;
const ON_INNER_LINE: f64 = 2.5;
const CLASH: f64 = 20.0;
/// How many times each label may move out of another's way.
const ROUNDS: usize = 24;

#[derive(Clone, Copy, PartialEq)]
enum Ink {
    Fixed,
    /// It can be broken to make room.
    Inner,
}

/// An area of each of `sizes`, or else the dots that have no room for theirs.
pub fn place(
    figure: &Figure,
    sizes: &[Size],
    measures: &Measures,
    rng: &mut Rng,
) -> Result<Vec<Rect>, Vec<usize>> {
    let mut ink = SegmentIndex::new(figure.area, 2.0 * measures.em);
    let ready = &figure.ready;
    let blots = ready.blots.iter().flat_map(Region::rings);
    for line in blots.chain(&ready.limbs).chain([&figure.line()]) {
        ink.insert_line(line, Ink::Fixed);
    }
    ready.lines.iter().for_each(|line| ink.insert_line(line, Ink::Inner));

    let (dots, all) = (&figure.dots, 0..figure.dots.len());
    let widest = sizes.iter().map(|size| size.max_side()).fold(0.0, f64::max);
    let reach = 2.0 * (widest + measures.star + measures.em);
    let near = |dot: usize| {
        let is_near = |other: &usize| dots[*other].distance_squared(dots[dot]) < reach * reach;
        all.clone().filter(|&other| other != dot).filter(is_near).collect()
    };
    let near: Vec<Vec<_>> = all.clone().map(near).collect();
    let choices = |dot: usize| {
        let is_inward = dots.len() >= SCATTERED.0 && dot > 0 && rng.random_bool(SCATTERED.1);
        let side = outward(dots, dot) * if is_inward { -1.0 } else { 1.0 };
        choices(figure, dot, sizes[dot], side, &near[dot], &ink, measures)
    };
    let choices: Vec<_> = all.clone().map(choices).collect();
    let stuck: Vec<_> = all.clone().filter(|&dot| choices[dot].is_empty()).collect();
    if !stuck.is_empty() {
        return Err(stuck);
    }

    let mut areas: Vec<_> = choices.iter().map(|own| own[0].1).collect();
    let clashes = |dot: usize, area: Rect, areas: &[Rect]| {
        let kept = area.inflate(BETWEEN.0 * measures.em, BETWEEN.1 * measures.em);
        near[dot].iter().filter(|&&other| kept.overlaps(areas[other])).count()
    };
    for round in 0..ROUNDS {
        for dot in all.clone() {
            if clashes(dot, areas[dot], &areas) == 0 {
                continue;
            }
            // More and more chance shakes apart a knot of labels that no one move unties.
            let chance = CLASH * (round + 1) as f64 / ROUNDS as f64;
            let priced = choices[dot].iter().map(|&(cost, area)| {
                let clashing = CLASH * clashes(dot, area, &areas) as f64;
                (cost + clashing + rng.random_range(0.0..chance), area)
            });
            areas[dot] =
                priced.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(areas[dot], |best| best.1);
        }
    }
    let stuck: Vec<_> = all.filter(|&dot| clashes(dot, areas[dot], &areas) > 0).collect();
    if stuck.is_empty() { Ok(areas) } else { Err(stuck) }
}

/// The dots run clockwise.
fn outward(dots: &[Point], dot: usize) -> Vec2 {
    let [before, after] = [dot + dots.len() - 1, dot + 1].map(|other| dots[other % dots.len()]);
    -((dots[dot] - before).normalize() + (after - dots[dot]).normalize()).normalize().turn_90()
}

/// Where its label could stand if it were the only one, cheapest first. `side` is best.
fn choices(
    figure: &Figure,
    dot: usize,
    size: Size,
    side: Vec2,
    near: &[usize],
    ink: &SegmentIndex<Ink>,
    measures: &Measures,
) -> Vec<(f64, Rect)> {
    let (dots, at) = (&figure.dots, figure.dots[dot]);

    let mut choices = Vec::new();
    for (further, from_dot) in FROM_DOT.into_iter().enumerate() {
        for way in (0..DIRECTIONS).map(|i| heading(TAU * i as f64 / DIRECTIONS as f64)) {
            let area = beside(at, way, measures.reach(dot) + from_dot * measures.em, size);
            let (middle, edge) = (area.center().distance_squared(at), distance_to(area, at));
            let is_far = |&other: &usize| {
                area.center().distance_squared(dots[other]) > OWNERSHIP.0.powi(2) * middle
                    && distance_to(area, dots[other]) - measures.reach(other) + measures.radius
                        > OWNERSHIP.1 * edge
            };
            if !figure.area.contains_rect(area) || !near.iter().all(is_far) {
                continue;
            }
            let kept = area.inset(measures.pen / 2.0 + FROM_LINE);
            let meets = |kind| ink.any_near(kept, |line, own| own == kind && enters(line, kept));
            let is_blotted = |blot: &Region| blot.contains(area.center());
            if !meets(Ink::Fixed) && !figure.ready.blots.iter().any(is_blotted) {
                let breaks = if meets(Ink::Inner) { ON_INNER_LINE } else { 0.0 };
                choices.push((1.0 - way.dot(side) + FURTHER_OUT * further as f64 + breaks, area));
            }
        }
    }
    choices.sort_by(|a, b| a.0.total_cmp(&b.0));
    choices
}

/// An area whose nearest side or corner is `distance` from `at`, that way.
fn beside(at: Point, way: Vec2, distance: f64, size: Size) -> Rect {
    let longer = way.x.abs().max(way.y.abs());
    let to_edge = Vec2::new(way.x * size.width, way.y * size.height) / (2.0 * longer);
    let is_diagonal = (way.x.abs() - way.y.abs()).abs() < 0.1;
    let gap = if is_diagonal { distance } else { distance / longer };
    Rect::from_center_size(at + to_edge + way * gap, size)
}
