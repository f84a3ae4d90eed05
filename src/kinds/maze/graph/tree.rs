//! A carved maze as seen from its entrance, and how hard it is.

use petgraph::graph::{EdgeIndex, NodeIndex};

use super::{Graph, Measured};
use crate::geometry::Point;

/// A wrong branch is a decision once it runs more than this many cells deep.
const SHALLOW: u32 = 3;

pub struct Tree<'a> {
    graph: &'a Graph,
    branches: Vec<Branch>,
}

/// A cell, and all that lies beyond it.
#[derive(Clone, Copy, Default)]
struct Branch {
    /// The root has none, and nor has a cell that no open passage reaches.
    parent: Option<NodeIndex>,
    /// To its parent.
    passage: EdgeIndex,
    first_child: Option<NodeIndex>,
    next_sibling: Option<NodeIndex>,
    /// Of the longest way on, in cells.
    depth: u32,
    /// From its parent, in millimetres.
    step: f64,
    /// Of all the corridors from its parent on through it.
    length: f64,
}

impl<'a> Tree<'a> {
    /// Picks leaves off until only the root is left, which needs no lists of neighbours: a leaf's
    /// parent is what remains when its neighbours' numbers are combined by exclusive or.
    pub fn new(graph: &'a Graph, passages: &[EdgeIndex], root: NodeIndex) -> Self {
        // Each cell's count of passages, and their far cells and their own numbers combined.
        let mut joined = vec![[0_u32; 3]; graph.node_count()];
        for &passage in passages {
            let ends = &graph.raw_edges()[passage.index()];
            for (cell, other) in [(ends.source(), ends.target()), (ends.target(), ends.source())] {
                let [count, others, by] = &mut joined[cell.index()];
                (*count, *others) = (*count + 1, *others ^ other.index() as u32);
                *by ^= passage.index() as u32;
            }
        }
        let mut branches = vec![Branch::default(); joined.len()];
        for mut leaf in graph.node_indices() {
            while joined[leaf.index()][0] == 1 && leaf != root {
                let [_, parent, passage] = std::mem::take(&mut joined[leaf.index()]);
                let [count, others, by] = &mut joined[parent as usize];
                (*count, *others, *by) = (*count - 1, *others ^ leaf.index() as u32, *by ^ passage);

                let parent = NodeIndex::from(parent);
                let next_sibling = branches[parent.index()].first_child.replace(leaf);
                let own = &mut branches[leaf.index()];
                own.step = graph[leaf].middle.distance(graph[parent].middle);
                (own.parent, own.passage, own.next_sibling) =
                    (Some(parent), passage.into(), next_sibling);
                own.length += own.step;
                let (length, depth) = (own.length, own.depth + 1);
                let above = &mut branches[parent.index()];
                (above.length, above.depth) = (above.length + length, above.depth.max(depth));
                leaf = parent;
            }
        }
        Self { graph, branches }
    }

    /// From `from` to the root.
    pub fn way_back(&self, from: NodeIndex) -> impl Iterator<Item = NodeIndex> + '_ {
        std::iter::successors(Some(from), |cell| self.branches[cell.index()].parent)
    }

    /// Toward the root, which has none itself.
    pub fn passage_back(&self, cell: NodeIndex) -> EdgeIndex {
        self.branches[cell.index()].passage
    }

    pub fn children(&self, cell: NodeIndex) -> impl Iterator<Item = NodeIndex> + '_ {
        let first = self.branches[cell.index()].first_child;
        std::iter::successors(first, |child| self.branches[child.index()].next_sibling)
    }

    /// `way_back` runs from the exit to the root.
    pub fn measure(&self, way_back: &[NodeIndex]) -> Measured {
        let at = |cell: NodeIndex| self.graph[cell].middle;
        let (exit, entrance) = (at(way_back[0]), at(way_back[way_back.len() - 1]));
        let (mut decisions, mut direct, mut astray) = (0, 0.0, [0.0; 2]);
        let mut onward = None;
        for &cell in way_back {
            let Branch { parent: back, step, .. } = self.branches[cell.index()];
            direct += step;
            let mut is_decision = false;
            for wrong in self.children(cell).filter(|&child| Some(child) != onward) {
                let branch = &self.branches[wrong.index()];
                is_decision |= onward.is_some() && branch.depth >= SHALLOW;
                for (astray, (right, goal)) in
                    astray.iter_mut().zip([(onward, exit), (back, entrance)])
                {
                    let promise = |next: NodeIndex| promise(at(cell), at(next), goal);
                    let tempts = right.is_some_and(|right| promise(wrong) > promise(right));
                    *astray += 2.0 * branch.length * f64::from(tempts);
                }
            }
            decisions += u32::from(is_decision);
            onward = Some(cell);
        }
        Measured { decisions, efforts: astray.map(|astray| 1.0 + astray / direct.max(1.0)) }
    }
}

/// Greater the more nearly a step heads for the goal.
fn promise(from: Point, to: Point, goal: Point) -> f64 {
    (to - from).dot(goal - from) / (to - from).length()
}

#[cfg(test)]
mod tests {
    use super::super::{Cell, Passage};
    use super::*;

    #[test]
    fn a_branch_costs_effort_only_from_the_end_that_it_tempts() {
        // The route goes up, along and down. A branch of four cells heads straight for the exit.
        let places = [(0, 0), (0, 10), (50, 10), (50, 0), (10, 0), (20, 0), (30, 0), (40, 0)];
        let mut graph = Graph::default();
        for (x, y) in places {
            graph.add_node(Cell {
                middle: Point::new(x.into(), y.into()),
                on_border: false,
                is_room: false,
            });
        }
        let links = [(0, 1), (1, 2), (2, 3), (0, 4), (4, 5), (5, 6), (6, 7)];
        let open = links.map(|(a, b)| graph.add_edge(a.into(), b.into(), Passage::Along));
        let tree = Tree::new(&graph, &open, 0.into());
        let measured = tree.measure(&tree.way_back(3.into()).collect::<Vec<_>>());
        assert_eq!((measured.decisions, measured.efforts), (1, [1.0 + 80.0 / 70.0, 1.0]));
    }
}
