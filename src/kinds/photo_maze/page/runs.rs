//! Follows centre lines straight on through their junctions, and cuts them at their corners.

use std::collections::BTreeMap;

use petgraph::unionfind::UnionFind;

use super::centre_lines::CentreLines;
use super::skeleton::{branches, links};
use crate::geometry::{Point, Vec2, polyline};

/// The cosine of the least turn that is a corner: 35°, well under a honeycomb's 60°.
const CORNER: f64 = 0.82;
/// A turn is measured over this many pitches each way, which is half a honeycomb's side.
const CORNER_SPAN: f64 = 0.3;

/// A stretch of wall without a corner.
pub struct Run {
    /// About a pixel apart.
    pub points: Vec<Point>,
    /// In order, with one at each end.
    pub knots: Vec<Knot>,
}

/// Where a run ends or meets another. Runs that meet have the same `joint`.
#[derive(Clone, Copy)]
pub struct Knot {
    pub index: usize,
    pub joint: usize,
}

/// One way along a branch: its number twice over, plus one if it is walked backwards.
type Way = usize;

struct Network {
    /// For each way, the joint that it leaves and its points.
    ways: Vec<(usize, Vec<Point>)>,
    /// Thinning bends a line within this many pixels of a junction.
    blur: usize,
}

pub fn runs_of(centres: &CentreLines) -> Vec<Run> {
    let network = Network::of(centres);
    let span = ((CORNER_SPAN * centres.pitch) as usize).max(3);
    let partners = network.partners(2 * span);
    let (mut walked, mut runs) = (vec![false; network.ways.len() / 2], Vec::new());
    let mut new_joints = centres.lines.cells.len()..;
    // Whatever is left once every free end has been followed is a ring.
    let from_ends = (0..partners.len()).filter(|&way| partners[way].is_none());
    for first in from_ends.chain(0..partners.len()) {
        let onward = std::iter::successors(Some(first), |way| partners[way ^ 1]);
        let fresh = onward.take_while(|way| !std::mem::replace(&mut walked[way / 2], true));
        if let Some(stroke) = network.stroke(&fresh.collect::<Vec<_>>()) {
            runs.extend(stroke.cut_at_corners(span, &mut new_joints));
        }
    }
    runs
}

/// Drops the short turn that thinning, or the lift of a pen, leaves at the free end of a wall.
pub fn drop_hooks(runs: &mut Vec<Run>, longest: f64) {
    let mut meeting = BTreeMap::<usize, usize>::new();
    runs.iter()
        .flat_map(|run| &run.knots)
        .for_each(|knot| *meeting.entry(knot.joint).or_default() += 1);
    runs.retain(|run| {
        let met: Vec<_> = run.knots.iter().map(|knot| meeting[&knot.joint]).collect();
        !matches!(met[..], [1, 2] | [2, 1]) || polyline::length(&run.points) > longest
    });
}

impl Network {
    fn of(CentreLines { lines, thickness, pitch }: &CentreLines) -> Self {
        // Thinning makes two junctions of a crossing.
        let is_within_a_crossing = |branch: &Vec<usize>| {
            (branch.len() as f64) < thickness.clamp(0.2 * pitch, 0.4 * pitch).max(3.0)
                && [branch[0], branch[branch.len() - 1]]
                    .iter()
                    .all(|&end| links(lines, end).count() > 2)
        };
        let (short, long): (Vec<_>, Vec<_>) =
            branches(lines).into_iter().partition(is_within_a_crossing);
        let mut joints = UnionFind::<u32>::new(lines.cells.len());
        for branch in short {
            joints.union(branch[0] as u32, branch[branch.len() - 1] as u32);
        }
        let way = |pixels: Vec<usize>| {
            let points = pixels.iter().map(|&pixel| lines.centre_of(pixel)).collect();
            (joints.find(pixels[0] as u32) as usize, points)
        };
        let both = |branch: Vec<usize>| [branch.clone(), branch.into_iter().rev().collect()];
        let ways = long.into_iter().flat_map(both).map(way).collect();
        Self { ways, blur: (0.6 * thickness) as usize + 1 }
    }

    /// Its points, less those that the junctions have bent.
    fn sure(&self, way: Way) -> &[Point] {
        let points = &self.ways[way].1;
        let cut = self.blur.min(points.len() / 3);
        &points[cut..points.len() - cut]
    }

    /// For each way, the one that leaves the same joint in the opposite direction.
    fn partners(&self, span: usize) -> Vec<Option<Way>> {
        let heading = |way: Way| {
            let points = self.sure(way);
            (points[span.min(points.len() - 1)] - points[0]).normalize()
        };
        let mut leaving = BTreeMap::<usize, Vec<Way>>::new();
        for (way, (joint, _)) in self.ways.iter().enumerate() {
            leaving.entry(*joint).or_default().push(way);
        }
        let mut partners = vec![None; self.ways.len()];
        for ways in leaving.values() {
            let pairs = ways.iter().flat_map(|&a| ways.iter().map(move |&b| (a, b)));
            let mut pairs: Vec<_> = (pairs.map(|(a, b)| (-heading(a).dot(heading(b)), a, b)))
                .filter(|&(straightness, a, b)| a < b && straightness > CORNER)
                .collect();
            pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
            for (_, a, b) in pairs {
                if partners[a].is_none() && partners[b].is_none() {
                    (partners[a], partners[b]) = (Some(b), Some(a));
                }
            }
        }
        partners
    }

    /// The ways as one line, which goes straight across each junction.
    fn stroke(&self, ways: &[Way]) -> Option<Run> {
        let (first, last) = (&self.ways[*ways.first()?], &self.ways[*ways.last()? ^ 1]);
        let (mut points, mut knots) = (vec![first.1[0]], Vec::new());
        let reach = |points: &mut Vec<Point>, to: Point| {
            points.extend(&polyline::resample(&[points[points.len() - 1], to], 1.2)[1..]);
        };
        for &way in ways {
            let before = points.len() - 1;
            reach(&mut points, self.sure(way)[0]);
            let index = if knots.is_empty() { 0 } else { (before + points.len()) / 2 };
            knots.push(Knot { index, joint: self.ways[way].0 });
            points.extend(&self.sure(way)[1..]);
        }
        reach(&mut points, last.1[0]);
        knots.push(Knot { index: points.len() - 1, joint: last.0 });
        polyline::smooth(&mut points, 2);
        Some(Run { points, knots })
    }
}

impl Run {
    fn cut_at_corners(
        mut self,
        span: usize,
        new_joints: &mut std::ops::RangeFrom<usize>,
    ) -> Vec<Self> {
        let last = self.points.len() - 1;
        let straightness = |i: usize| {
            let leg = |other: usize| -> Vec2 { (self.points[other] - self.points[i]).normalize() };
            -leg(i.saturating_sub(span)).dot(leg((i + span).min(last)))
        };
        let mut turns: Vec<_> = (span..=last.saturating_sub(span))
            .map(|i| (straightness(i), i))
            .filter(|turn| turn.0 < CORNER)
            .collect();
        turns.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut cuts, mut is_taken) = (vec![0, last], vec![false; last + 1]);
        for (_, index) in turns {
            if is_taken[index] {
                continue;
            }
            is_taken[index - span..=index + span].fill(true);
            match self.knots.iter().find(|knot| knot.index.abs_diff(index) <= span / 2) {
                Some(knot) => cuts.push(knot.index),
                None => {
                    cuts.push(index);
                    self.knots.extend(new_joints.next().map(|joint| Knot { index, joint }));
                }
            }
        }
        cuts.sort_unstable();
        cuts.dedup();
        self.knots.sort_by_key(|knot| knot.index);
        cuts.windows(2).map(|cut| self.between(cut[0], cut[1])).collect()
    }

    fn between(&self, from: usize, to: usize) -> Self {
        let knots = self.knots.iter().filter(|knot| (from..=to).contains(&knot.index));
        let knots = knots.map(|&knot| Knot { index: knot.index - from, ..knot }).collect();
        Self { points: self.points[from..=to].to_vec(), knots }
    }

    /// Its points, less those that a corner or a junction at either end may have bent.
    pub fn middle(&self, pitch: f64) -> &[Point] {
        let cut = ((0.2 * pitch) as usize + 1).min(self.points.len() / 4);
        &self.points[cut..self.points.len() - cut]
    }
}
