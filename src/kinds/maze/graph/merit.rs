//! How good a carved maze is, for its age and to look at.

use std::ops::RangeInclusive;

use petgraph::graph::{EdgeIndex, NodeIndex};
use rand::RngExt;

use super::{End, Graph, Measured, Passage, QuickRng, Targets, Tree};
use crate::geometry::bounds_of;

// What makes a candidate better.
/// The share of a 5 by 5 tiling that the route visits.
const RANGE: f64 = 3.5;
/// The share of the route that is off the border, up to a limit: hugging the wall is dull.
const INLAND: (f64, f64) = (1.5, 0.8);
/// The share of all cells that it visits, up to a limit: the rest make the wrong ways.
const LENGTH: (f64, f64) = (2.0, 0.45);
/// The share of open passages that follow a corridor.
const FLOW: f64 = 5.0;
/// How far apart the ends are, and how far down and right the exit is: children read that way.
const TRAVEL: [f64; 3] = [0.5, 0.35, 0.2];
/// Goals that lie a fair way down branches of their own.
const DETOURS: f64 = 1.5;
/// For going under a bridge at all, and for each one used.
const BRIDGES: (f64, f64) = (20.0, 0.6);
/// Missing the aim for decisions by all of it, and for each one outside the band.
const DECISIONS: (f64, f64) = (-6.0, -10.0);
/// For the logarithm of the ratio by which the effort misses its aim.
const EFFORT: f64 = -9.0;

/// What every candidate of one maze is held to.
pub struct Aims<'a> {
    graph: &'a Graph,
    band: RangeInclusive<u32>,
    pub decisions: u32,
    pub effort: f64,
    /// The rooms that should lie off the route.
    detours: Vec<NodeIndex>,
    bridges: Vec<EdgeIndex>,
    /// For each cell, one bit that names its tile.
    tiles: Vec<u32>,
    /// The maze's longer side.
    side: f64,
}

impl<'a> Aims<'a> {
    pub fn new(
        graph: &'a Graph,
        targets: &Targets,
        detours: Vec<NodeIndex>,
        rng: &mut QuickRng,
    ) -> Self {
        let bounds = bounds_of(graph.node_weights().map(|cell| cell.middle));
        let tiles = graph.node_weights().map(|cell| {
            let at = cell.middle - bounds.origin();
            1 << ((at.x / bounds.width() * 4.99) as u32 * 5
                + (at.y / bounds.height() * 4.99) as u32)
        });
        Self {
            graph,
            band: targets.decisions.clone(),
            decisions: rng.random_range(targets.aimed_decisions.clone()),
            effort: rng.random_range(targets.aimed_effort.clone()),
            detours,
            bridges: graph.edge_indices().filter(|&passage| graph[passage].is_bridge()).collect(),
            tiles: tiles.collect(),
            side: bounds.size().max_side(),
        }
    }

    pub fn rate_flow(&self, passages: &[EdgeIndex]) -> f64 {
        let along = passages.iter().filter(|&&passage| self.graph[passage] == Passage::Along);
        FLOW * along.count() as f64 / passages.len() as f64
    }

    pub fn rate_travel(&self, [entrance, exit]: [End; 2]) -> f64 {
        let travel = exit.at - entrance.at;
        (TRAVEL[0] * travel.length() + TRAVEL[1] * travel.y + TRAVEL[2] * travel.x) / self.side
    }

    /// `way` runs from the exit to the root. `None` unless its merit is above `to_beat`.
    pub fn rate(&self, tree: &Tree, way: &[NodeIndex], to_beat: f64) -> Option<(f64, Measured)> {
        let (graph, measured, length) = (self.graph, tree.measure(way), way.len() as f64);
        let decisions = measured.decisions;
        let outside_band =
            decisions.abs_diff(decisions.clamp(*self.band.start(), *self.band.end()));
        let inland = way.iter().filter(|&&cell| !graph[cell].on_border).count() as f64 / length;
        let tiles = way.iter().fold(0, |tiles, cell| tiles | self.tiles[cell.index()]);
        let merit = RANGE * f64::from(tiles.count_ones()) / 25.0
            + INLAND.0 * inland.min(INLAND.1)
            + LENGTH.0 * (length / graph.node_count() as f64).min(LENGTH.1)
            + DECISIONS.0 * f64::from(decisions.abs_diff(self.decisions))
                / f64::from(self.decisions + 2)
            + DECISIONS.1 * f64::from(outside_band)
            + EFFORT * libm::log(measured.effort() / self.effort).abs()
            + self.rate_bridges(way);
        if merit + DETOURS <= to_beat {
            return None;
        }
        let merit = merit + DETOURS * self.rate_detours(tree, way);
        (merit > to_beat).then_some((merit, measured))
    }

    fn rate_bridges(&self, way: &[NodeIndex]) -> f64 {
        let is_used = |passage: &&EdgeIndex| {
            self.graph
                .edge_endpoints(**passage)
                .is_some_and(|(a, b)| way.contains(&a) && way.contains(&b))
        };
        let used: Vec<_> =
            self.bridges.iter().filter(is_used).map(|&passage| self.graph[passage]).collect();
        BRIDGES.0 * f64::from(used.contains(&Passage::Under)) + BRIDGES.1 * used.len() as f64
    }

    /// From 0 to 1: best when each goal's own branch is about as long as the maze is wide.
    fn rate_detours(&self, tree: &Tree, way: &[NodeIndex]) -> f64 {
        if self.detours.is_empty() {
            return 0.0;
        }
        let mut walked = vec![false; self.graph.node_count()];
        way.iter().for_each(|cell| walked[cell.index()] = true);
        let fair = (walked.len() as f64).sqrt() * 0.7;
        let rate = |&room: &NodeIndex| {
            let own = tree
                .way_back(room)
                .take_while(|cell| !std::mem::replace(&mut walked[cell.index()], true))
                .count() as f64;
            ((own - 1.0) / fair).min(3.0 * fair / own).min(1.0)
        };
        self.detours.iter().map(rate).sum::<f64>() / self.detours.len() as f64
    }
}
