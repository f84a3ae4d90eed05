//! Finds the faces of the sheet, which are the cells, and the doors that could join them.

use std::ops::RangeInclusive;

use petgraph::graph::NodeIndex;
use rand::RngExt;

use super::sheet::{CutKind, Role, Sheet, Spot};
use crate::geometry::{Point, Vec2, polyline};
use crate::kinds::maze::graph::{Cell, Graph, Passage};
use crate::lists::Lists;
use crate::seed::Rng;

/// A wall from one junction to the next.
pub struct Edge {
    pub points: Vec<Point>,
    pub nodes: [usize; 2],
    pub role: Role,
    /// Where it starts, if it is part of a curve.
    pub start: Option<Spot>,
    /// On the side of the normal, then on the other. `None` is outside the maze.
    pub cells: [Option<NodeIndex>; 2],
    cut: Option<CutKind>,
}

pub struct Door {
    pub edge: usize,
    /// The points of the edge between which the wall goes.
    pub span: RangeInclusive<usize>,
}

pub struct Cells {
    pub edges: Vec<Edge>,
    pub graph: Graph,
    /// One for each of the graph's passages, in their order.
    pub doors: Vec<Door>,
}

impl Cells {
    /// `None` if a wall floats free or a cell has no door.
    pub fn of(sheet: &Sheet, rng: &mut Rng) -> Option<Self> {
        let mut edges = edges(sheet)?;
        let (mut graph, mut doors) = (Graph::default(), Vec::new());
        for face in faces(&edges)?.iter() {
            let behind = |&(edge, side): &(usize, usize)| (side == 1).then_some(edges[edge].role);
            if face.iter().filter_map(behind).any(|role| role == Role::Edge) {
                continue;
            }
            let is_room = face.iter().filter_map(behind).any(|role| role == Role::Room);
            let corners: Vec2 = face.iter().map(|&(edge, _)| edges[edge].points[0].to_vec2()).sum();
            let on_border =
                face.iter().any(|&(edge, _)| edges[edge].start.is_some_and(|spot| spot.curve == 0));
            let cell = graph.add_node(Cell {
                middle: (corners / face.len() as f64).to_point(),
                on_border,
                is_room,
            });
            face.iter().for_each(|&(edge, side)| edges[edge].cells[side] = Some(cell));
        }
        for (number, edge) in edges.iter().enumerate() {
            if let [Some(a), Some(b)] = edge.cells
                && a != b
                && let Some(span) = opening(sheet, edge, rng)
            {
                let passage = match (edge.role, edge.cut) {
                    (Role::Border, _) => Passage::Between,
                    (_, Some(CutKind::Cross)) => Passage::Along,
                    _ => Passage::Across,
                };
                graph.add_edge(a, b, passage);
                doors.push(Door { edge: number, span });
            }
        }
        (petgraph::algo::connected_components(&graph) == 1).then_some(Self { edges, graph, doors })
    }
}

/// Layers that no cut reached are left out. `None` if that happens to a room or a hole.
fn edges(sheet: &Sheet) -> Option<Vec<Edge>> {
    let mut nodes: Vec<_> = sheet.curves.iter().map(|one| vec![None; one.points.len()]).collect();
    let mut numbers = 0_u32..;
    let mut node = |spot: Spot| {
        let node = &mut nodes[spot.curve][spot.at];
        *node = node.or_else(|| numbers.next());
        node.unwrap_or_default() as usize
    };
    let mut stops = vec![Vec::new(); sheet.curves.len()];
    // Each cut is an edge, and divides at most two more.
    let mut edges = Vec::with_capacity(3 * sheet.cuts.len() + sheet.curves.len());
    for cut in &sheet.cuts {
        cut.ends.iter().for_each(|end| stops[end.curve].push(end.at));
        let points = cut.ends.map(|end| sheet.point(end)).to_vec();
        edges.push(Edge {
            points,
            nodes: cut.ends.map(&mut node),
            role: sheet.role_of(cut.ends[0], cut.kind),
            start: None,
            cells: [None; 2],
            cut: Some(cut.kind),
        });
    }
    for (number, (curve, mut stops)) in sheet.curves.iter().zip(stops).enumerate() {
        match curve.role {
            role if role.is_inner() && stops.is_empty() => continue,
            _ if stops.is_empty() => return None,
            _ if !curve.closed => stops.extend([0, curve.points.len() - 1]),
            _ => {}
        }
        stops.sort_unstable();
        stops.dedup();
        stops.extend(curve.closed.then_some(stops[0]));
        for pair in stops.windows(2) {
            let ends = [pair[0], pair[1]].map(|at| Spot { curve: number, at });
            let mut points = curve.between(pair[0], pair[1]);
            if curve.role == Role::Edge {
                for (i, point) in points.iter_mut().enumerate() {
                    *point -= curve.normal((pair[0] + i) % curve.points.len())
                        * sheet.measures.overhang();
                }
            }
            edges.push(Edge {
                points,
                nodes: ends.map(&mut node),
                role: curve.role,
                start: Some(ends[0]),
                cells: [None; 2],
                cut: None,
            });
        }
    }
    Some(edges)
}

/// Each face as the edges round it, with the side of each that it lies on.
fn faces(edges: &[Edge]) -> Option<Lists<(usize, usize)>> {
    let node_count = edges.iter().flat_map(|edge| edge.nodes).max()? + 1;
    let ends = edges.iter().enumerate().flat_map(|(number, Edge { points, nodes, .. })| {
        let last = points.len() - 1;
        let toward = [points[1] - points[0], points[last - 1] - points[last]];
        [0, 1].map(|side| (nodes[side], (bearing(toward[side]), (number, side))))
    });
    let mut leaving = Lists::of(node_count, &Vec::from_iter(ends));
    let mut next = vec![[(0, 0); 2]; edges.len()];
    for node in 0..node_count {
        let fan = &mut leaving[node];
        fan.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut before = fan[fan.len() - 1].1;
        for &(_, (edge, side)) in &*fan {
            next[edge][1 - side] = std::mem::replace(&mut before, (edge, side));
        }
    }

    let mut seen = vec![[false; 2]; edges.len()];
    let mut faces = Lists::default();
    for (mut edge, mut side) in (0..edges.len()).flat_map(|edge| [(edge, 0), (edge, 1)]) {
        if !seen[edge][side] {
            faces.push(std::iter::from_fn(|| {
                let own = (edge, side);
                (edge, side) = next[edge][side];
                (!std::mem::replace(&mut seen[own.0][own.1], true)).then_some(own)
            }));
        }
    }
    // Euler's formula holds only for a drawing that is all one piece.
    (node_count + faces.count() == edges.len() + 2).then_some(faces)
}

/// Grows with the angle, and takes no trigonometry.
fn bearing(toward: Vec2) -> f64 {
    (1.0 - toward.x / (toward.x.abs() + toward.y.abs())).copysign(toward.y)
}

/// All of a short edge, or a corridor-wide part of a long one, where a pencil can get through.
fn opening(sheet: &Sheet, edge: &Edge, rng: &mut Rng) -> Option<RangeInclusive<usize>> {
    let (points, last) = (&edge.points, edge.points.len() - 1);
    if let Some(kind) = edge.cut {
        return (kind != CutKind::Tie).then_some(0..=last);
    }
    let swell = edge.role.swell(sheet.measures);
    let (width, length) = (sheet.measures.door() + 2.0 * swell, polyline::length(points));
    let passes = |span: &RangeInclusive<usize>| {
        let (from, to, middle) = (*span.start(), *span.end(), (span.start() + span.end()) / 2);
        let centre = points[middle].midpoint(points[from + to - middle]);
        let across =
            (points[to] - points[from]).normalize().turn_90() * (0.52 * sheet.measures.gap + swell);
        sheet.fits_pencil(centre + across) && sheet.fits_pencil(centre - across)
    };
    let is_short = edge.role == Role::Layer && length < 2.0 * sheet.measures.pitch;
    let onward = |from: usize| {
        (from..=last).find(|&to| points[to].distance(points[from]) >= width).map(|to| from..=to)
    };
    let backward = (0..last)
        .rev()
        .find(|&from| points[from].distance(points[last]) >= width)
        .map(|from| from..=last);
    // A door at an end of the edge leaves one good wall, where a door in the middle leaves two stubs.
    let at_ends = if rng.random() { [onward(0), backward] } else { [backward, onward(0)] };
    let span =
        at_ends.into_iter().flatten().chain((1..last).step_by(2).map_while(onward)).find(passes)?;
    Some(if is_short { 0..=last } else { span })
}
