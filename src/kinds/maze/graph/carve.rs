//! Opens passages until every cell is reached in exactly one way.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use petgraph::graph::{EdgeIndex, NodeIndex};
use petgraph::unionfind::UnionFind;
use petgraph::visit::EdgeRef;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::links::{Links, rank};
use super::{Algorithm, Graph, Measured, QuickRng, Tree};
use crate::seed::Rng;

/// A tree of open passages that grows over the cells.
pub struct Carving<'a> {
    graph: &'a Graph,
    links: &'a Links<'a>,
    reached: Vec<bool>,
    passages: Vec<EdgeIndex>,
}

impl<'a> Carving<'a> {
    pub fn from(links: &'a Links, start: NodeIndex) -> Self {
        let (graph, count) = (links.graph, links.graph.node_count());
        let (reached, passages) = (vec![false; count], Vec::with_capacity(count));
        let mut carving = Self { graph, links, reached, passages };
        carving.enter(start);
        carving
    }

    /// Carves a winding way between two cells, through no room and none reached or `reserved`.
    pub fn lead(
        &mut self,
        from: NodeIndex,
        to: NodeIndex,
        reserved: &[NodeIndex],
        rng: &mut QuickRng,
    ) -> Option<()> {
        // No way costs less than nothing, so that bars a cell.
        let open = |is_open: bool| if is_open { u32::MAX } else { 0 };
        let mut costs: Vec<_> = self.graph.node_indices().map(|c| open(self.is_fresh(c))).collect();
        reserved.iter().for_each(|cell| costs[cell.index()] = 0);
        costs[to.index()] = open(!self.reached[to.index()]);
        let mut came_by = vec![EdgeIndex::end(); costs.len()];
        // One number compares quicker than a pair.
        let entry =
            |cost: u32, cell: NodeIndex| Reverse(u64::from(cost) << 32 | cell.index() as u64);
        let mut frontier = BinaryHeap::with_capacity(costs.len());
        frontier.push(entry(0, from));
        loop {
            let Reverse(cheapest) = frontier.pop()?;
            let (cost, cell) = ((cheapest >> 32) as u32, NodeIndex::from(cheapest as u32));
            if cell == to {
                break;
            } else if cost > costs[cell.index()] {
                continue;
            }
            for four in self.links.from(cell) {
                for (link, rank) in four.iter().zip(rng.random::<u32>().to_le_bytes()) {
                    let toll = link.reluctance * u32::from(rank);
                    let total = cost.saturating_add(toll * toll);
                    if total < costs[link.to.index()] {
                        (costs[link.to.index()], came_by[link.to.index()]) = (total, link.passage);
                        frontier.push(entry(total, link.to));
                    }
                }
            }
        }
        let (mut cell, mut way) = (to, Vec::new());
        while cell != from {
            let passage = came_by[cell.index()];
            way.push((passage, cell));
            let (a, b) = self.graph.edge_endpoints(passage)?;
            cell = if a == cell { b } else { a };
        }
        for (passage, cell) in way.into_iter().rev() {
            // A bridge has opened by itself, on the way to the cell before it.
            if !self.reached[cell.index()] {
                self.open(passage, cell);
            }
        }
        Some(())
    }

    /// Reaches all other cells. A room that is not yet reached becomes a dead end.
    pub fn finish(
        mut self,
        algorithm: Algorithm,
        persistence: f64,
        rng: &mut QuickRng,
    ) -> Option<Vec<EdgeIndex>> {
        match algorithm {
            Algorithm::Backtracker => self.grow(1.0, rng),
            Algorithm::GrowingTree => self.grow(persistence, rng),
            Algorithm::Prim => self.prim(rng),
            Algorithm::Kruskal => self.kruskal(rng),
        }
        let graph = self.graph;
        for room in graph.node_indices().filter(|&cell| graph[cell].is_room) {
            if !self.reached[room.index()] {
                let passages: Vec<_> = graph
                    .edges(room)
                    .filter(|passage| !graph[passage.target()].is_room)
                    .map(|passage| passage.id())
                    .collect();
                self.open(*passages.choose(rng)?, room);
            }
        }
        (self.passages.len() + 1 == graph.node_count()).then_some(self.passages)
    }

    /// Gives what `enter` gives.
    fn open(&mut self, passage: EdgeIndex, into: NodeIndex) -> Option<NodeIndex> {
        self.passages.push(passage);
        self.enter(into)
    }

    /// Reaches `cell`, and gives any other that a bridge reaches with it. A cell has at most one.
    fn enter(&mut self, cell: NodeIndex) -> Option<NodeIndex> {
        self.reached[cell.index()] = true;
        let graph = self.links.has_bridges.then_some(self.graph)?;
        let bridge = graph.edges(cell).find(|passage| passage.weight().is_bridge())?;
        self.reached[bridge.target().index()] = true;
        self.passages.push(bridge.id());
        Some(bridge.target())
    }

    fn corridors_reached(&self) -> Vec<NodeIndex> {
        self.graph
            .node_indices()
            .filter(|&cell| self.reached[cell.index()] && !self.graph[cell].is_room)
            .collect()
    }

    fn is_fresh(&self, cell: NodeIndex) -> bool {
        !self.reached[cell.index()] && !self.graph[cell].is_room
    }

    /// Carries on from the newest cell with chance `persistence`, and else from any.
    fn grow(&mut self, persistence: f64, rng: &mut QuickRng) {
        let mut active = self.corridors_reached();
        // Added to a rank, so that no branch has to ask whether a cell is fresh.
        const BARRED: u32 = 1 << 31;
        let bar = |cell| if self.is_fresh(cell) { 0 } else { BARRED };
        let mut bars: Vec<_> = self.graph.node_indices().map(bar).collect();
        let persistence = (persistence * f64::from(u32::MAX)) as u32;
        while !active.is_empty() {
            let at = if rng.random::<u32>() <= persistence {
                active.len() - 1
            } else {
                rng.random_range(0..active.len())
            };
            let (fours, mut lowest) = (self.links.from(active[at]), u64::MAX);
            for (number, four) in fours.iter().enumerate() {
                let ranks = rng.random::<u64>();
                for (i, link) in four.iter().enumerate() {
                    let rank = link.reluctance * u32::from((ranks >> (16 * i)) as u16);
                    let rank = rank | bars[link.to.index()];
                    lowest = lowest.min(u64::from(rank) << 32 | (number << 2 | i) as u64);
                }
            }
            if (lowest >> 32) as u32 >= BARRED {
                active.remove(at);
                continue;
            }
            let link = fours.as_flattened()[lowest as u32 as usize];
            active.push(link.to);
            bars[link.to.index()] = BARRED;
            if let Some(beyond) = self.open(link.passage, link.to) {
                active.push(beyond);
                bars[beyond.index()] = BARRED;
            }
        }
    }

    fn prim(&mut self, rng: &mut QuickRng) {
        let mut newest = self.corridors_reached();
        let mut frontier = BinaryHeap::new();
        loop {
            let passages = newest.drain(..).flat_map(|cell| self.graph.edges(cell));
            frontier.extend(passages.map(|passage| {
                (Reverse(rank(*passage.weight(), rng)), passage.id(), passage.target())
            }));
            let Some((_, passage, cell)) = frontier.pop() else { return };
            if self.is_fresh(cell) {
                newest.push(cell);
                newest.extend(self.open(passage, cell));
            }
        }
    }

    fn kruskal(&mut self, rng: &mut QuickRng) {
        let graph = self.graph;
        let mut joined = UnionFind::new(graph.node_count());
        for (a, b) in self.passages.iter().filter_map(|&passage| graph.edge_endpoints(passage)) {
            joined.union(a.index(), b.index());
        }
        let mut passages: Vec<_> = graph
            .edge_references()
            .filter(|passage| !graph[passage.source()].is_room && !graph[passage.target()].is_room)
            .collect();
        passages.sort_by_cached_key(|passage| {
            (!passage.weight().is_bridge(), rank(*passage.weight(), rng))
        });
        let opened = passages
            .iter()
            .filter(|passage| joined.union(passage.source().index(), passage.target().index()));
        self.passages.extend(opened.map(|passage| passage.id()));
    }
}

/// Opens `way`, and then grows wrong ways from all along it. Gives how hard that is.
pub fn round_route(
    graph: &Graph,
    way: &[NodeIndex],
    rng: &mut Rng,
) -> Option<(Vec<EdgeIndex>, Measured)> {
    // Long enough to have few dead ends, as the route has none, and short enough to breach its edge often.
    const PERSISTENCE: f64 = 0.93;
    let (links, rng) = (Links::of(graph), &mut QuickRng::from_rng(rng));
    let mut carving = Carving::from(&links, *way.first()?);
    for step in way.windows(2) {
        carving.open(graph.find_edge(step[0], step[1])?, step[1]);
    }
    let passages = carving.finish(Algorithm::GrowingTree, PERSISTENCE, rng)?;
    let way_back: Vec<_> = way.iter().rev().copied().collect();
    let measured = Tree::new(graph, &passages, way[0]).measure(&way_back);
    Some((passages, measured))
}
