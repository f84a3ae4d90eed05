//! A graph's passages, laid out for carving it many times over.

use petgraph::graph::{EdgeIndex, NodeIndex};
use petgraph::visit::EdgeRef;
use rand::RngExt;

use super::{Graph, Passage, QuickRng};

/// How much more readily a corridor runs along its layer than across. It gives the drawn look.
const FLOW: u32 = 4;
/// And than through a part's border, which should stay whole enough to draw the part.
const BORDER: u32 = 16;

/// A passage, as seen from one of its cells.
#[derive(Clone, Copy)]
pub struct Link {
    pub to: NodeIndex,
    pub passage: EdgeIndex,
    /// Its rank is this times a random number.
    pub reluctance: u32,
}

pub struct Links<'a> {
    pub graph: &'a Graph,
    pub has_bridges: bool,
    /// Most cells have four or fewer, and one random number ranks four. A link that only fills
    /// up a four leads back to its own cell.
    fours: Vec<[Link; 4]>,
    /// Where each cell's fours start, and then where the last one's end.
    starts: Vec<usize>,
}

impl<'a> Links<'a> {
    pub fn of(graph: &'a Graph) -> Self {
        let (mut all, mut starts) = (Vec::new(), vec![0]);
        for cell in graph.node_indices() {
            all.extend(graph.edges(cell).map(|passage| Link {
                to: passage.target(),
                passage: passage.id(),
                reluctance: reluctance(*passage.weight()),
            }));
            let filler = Link { to: cell, passage: EdgeIndex::end(), reluctance: 0 };
            all.resize(all.len().next_multiple_of(4), filler);
            starts.push(all.len() / 4);
        }
        let has_bridges = graph.edge_weights().any(|passage| passage.is_bridge());
        Self { graph, has_bridges, fours: all.as_chunks().0.to_vec(), starts }
    }

    pub fn from(&self, cell: NodeIndex) -> &[[Link; 4]] {
        &self.fours[self.starts[cell.index()]..self.starts[cell.index() + 1]]
    }
}

/// The passage with the lowest opens first.
pub fn rank(passage: Passage, rng: &mut QuickRng) -> u32 {
    reluctance(passage) * u32::from(rng.random::<u16>())
}

fn reluctance(passage: Passage) -> u32 {
    match passage {
        Passage::Over | Passage::Under => 0,
        Passage::Along => 1,
        Passage::Across => FLOW,
        Passage::Between => BORDER,
    }
}
