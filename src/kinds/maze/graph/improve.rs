//! Brings a carved maze nearer its aims, by opening one passage and shutting another.
//!
//! A few dozen such swaps do what thousands of fresh carvings would, and leave the look alone.

use petgraph::graph::{EdgeIndex, NodeIndex};
use rand::RngExt;

use super::links::rank;
use super::merit::Aims;
use super::{Choice, End, Graph, QuickRng, Tree};

/// The chance that a swap moves the route, and not just a wrong way.
const REROUTES: f64 = 0.5;

pub struct Improver<'a> {
    graph: &'a Graph,
    aims: &'a Aims<'a>,
    ends: [End; 2],
    pub choice: Choice,
    tree: Tree<'a>,
    /// From the exit to the entrance, and each cell's place in that.
    way: Vec<NodeIndex>,
    places: Vec<Option<usize>>,
    shut: Vec<EdgeIndex>,
}

impl<'a> Improver<'a> {
    pub fn new(graph: &'a Graph, aims: &'a Aims, ends: [End; 2], choice: Choice) -> Self {
        let tree = Tree::new(graph, &choice.passages, ends[0].cell);
        let mut is_open = vec![false; graph.edge_count()];
        choice.passages.iter().for_each(|passage| is_open[passage.index()] = true);
        let shut = graph.edge_indices().filter(|&one| !is_open[one.index()] && is_free(graph, one));
        let (way, shut) = (tree.way_back(ends[1].cell).collect(), shut.collect());
        let mut improver = Self { graph, aims, ends, choice, tree, way, places: Vec::new(), shut };
        improver.mark_way();
        improver
    }

    /// Tries one swap, and keeps it if the maze is the better for it.
    pub fn try_swap(&mut self, rng: &mut QuickRng) -> Option<()> {
        let graph = self.graph;
        let mut any = || (!self.shut.is_empty()).then(|| rng.random_range(0..self.shut.len()));
        // The readier of two, so that corridors and borders stay as whole as carving left them.
        let two = [any()?, any()?];
        let opening = two.into_iter().min_by_key(|&at| rank(graph[self.shut[at]], rng))?;
        let (opened, passages) = (self.shut[opening], &self.choice.passages);
        let closed = self.on_loop(opened, rng)?;
        let slot = passages.iter().position(|&passage| passage == closed)?;

        self.choice.passages[slot] = opened;
        let tree = Tree::new(graph, &self.choice.passages, self.ends[0].cell);
        let way: Vec<_> = tree.way_back(self.ends[1].cell).collect();
        let looks = self.aims.rate_flow(&self.choice.passages) + self.aims.rate_travel(self.ends);
        let rooms = |way: &[NodeIndex]| way.iter().filter(|&&cell| graph[cell].is_room).count();
        match self.aims.rate(&tree, &way, self.choice.merit - looks) {
            Some((merit, measured)) if rooms(&way) == rooms(&self.way) => {
                (self.choice.merit, self.choice.measured) = (merit + looks, measured);
                (self.tree, self.way, self.shut[opening]) = (tree, way, closed);
                self.mark_way();
                Some(())
            }
            _ => {
                self.choice.passages[slot] = closed;
                None
            }
        }
    }

    /// A passage on the loop that `opened` would make. `None` if that never meets the route.
    fn on_loop(&self, opened: EdgeIndex, rng: &mut QuickRng) -> Option<EdgeIndex> {
        let (a, b) = self.graph.edge_endpoints(opened)?;
        let fork = |cell| self.tree.way_back(cell).find_map(|cell| self.places[cell.index()]);
        let (one, other) = (fork(a)?, fork(b)?);
        if one == other {
            return None;
        }
        let cells: Vec<_> = if rng.random_bool(REROUTES) {
            self.way[one.min(other)..one.max(other)].to_vec()
        } else {
            let is_astray = |cell: &NodeIndex| self.places[cell.index()].is_none();
            [a, b].iter().flat_map(|&end| self.tree.way_back(end).take_while(is_astray)).collect()
        };
        let passages = cells.into_iter().map(|cell| self.tree.passage_back(cell));
        passages
            .filter(|&one| is_free(self.graph, one))
            .max_by_key(|&one| rank(self.graph[one], rng))
    }

    fn mark_way(&mut self) {
        self.places.clear();
        self.places.resize(self.graph.node_count(), None);
        self.way.iter().enumerate().for_each(|(at, cell)| self.places[cell.index()] = Some(at));
    }
}

/// Bridges are always open, and a room keeps the doors that it was given.
fn is_free(graph: &Graph, passage: EdgeIndex) -> bool {
    let is_room = |(a, b): (NodeIndex, NodeIndex)| graph[a].is_room || graph[b].is_room;
    !graph[passage].is_bridge() && !graph.edge_endpoints(passage).is_some_and(is_room)
}
