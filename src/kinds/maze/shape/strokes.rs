//! Turns what stands after carving into long strokes, with stubs trimmed and elbows rounded.

use std::ops::RangeInclusive;

use kurbo::{ParamCurve, QuadBez};

use super::cells::Cells;
use super::doors::DoorPlace;
use super::sheet::Role;
use crate::geometry::{FLATNESS, Point, Rect, SegmentIndex, Vec2, polyline};
use crate::kinds::maze::figure::{Wall, Walls};
use crate::kinds::maze::graph::Choice;
use crate::kinds::maze::measures::Measures;
use crate::lists::Lists;

/// A free end shorter than this many pitches is a stub.
const STUB: f64 = 0.62;
/// The cosine of the least turn that counts as an elbow.
const STRAIGHT: f64 = 0.9;

struct Piece<'a> {
    points: &'a [Point],
    nodes: [usize; 2],
    role: Role,
}

/// The pieces, and for each node those that still end there.
struct Network<'a> {
    pieces: Vec<Piece<'a>>,
    ending: Lists<usize>,
}

pub fn build(
    cells: &Cells,
    places: &[DoorPlace],
    choice: &Choice,
    measures: &Measures,
    frame: Rect,
) -> Walls {
    let mut gaps: Vec<Option<&RangeInclusive<usize>>> = vec![None; cells.edges.len()];
    let doors = choice
        .passages
        .iter()
        .map(|passage| &cells.doors[passage.index()])
        .map(|door| (door.edge, &door.span));
    for (edge, span) in doors.chain(choice.ends.map(|end| (places[end].edge, &places[end].span))) {
        gaps[edge] = Some(span);
    }
    let mut network = Network::new(cells, &gaps);
    network.trim_stubs(STUB * measures.pitch);

    let mut index = SegmentIndex::new(frame, measures.pitch * 1.2);
    index.reserve(network.pieces.iter().map(|piece| piece.points.len()).sum());
    let standing = (0..network.pieces.len()).filter(|&piece| network.stands(piece));
    for Piece { points, role, .. } in standing.map(|piece| &network.pieces[piece]) {
        for segment in polyline::segments(points) {
            role.cover(segment, measures).for_each(|line| index.insert(line, ()));
        }
    }
    let wall = |(role, legs): (Role, Vec<Vec<Point>>)| Wall {
        line: polyline::simplify(&rounded(&legs, measures, &index), FLATNESS),
        width: role.width(measures),
    };
    Walls(network.strokes().into_iter().map(wall).collect())
}

impl<'a> Network<'a> {
    fn new(cells: &'a Cells, gaps: &[Option<&RangeInclusive<usize>>]) -> Self {
        let mut nodes =
            cells.edges.iter().flat_map(|edge| edge.nodes).max().map_or(0, |last| last + 1);
        let mut pieces = Vec::new();
        for (edge, gap) in cells.edges.iter().zip(gaps) {
            let parts = match gap {
                None => vec![(&edge.points[..], edge.nodes)],
                Some(span) => {
                    nodes += 2;
                    vec![
                        (&edge.points[..=*span.start()], [edge.nodes[0], nodes - 2]),
                        (&edge.points[*span.end()..], [nodes - 1, edge.nodes[1]]),
                    ]
                }
            };
            let parts = parts.into_iter().filter(|(points, _)| points.len() > 1);
            pieces.extend(parts.map(|(points, nodes)| Piece { points, nodes, role: edge.role }));
        }
        let ends = pieces
            .iter()
            .enumerate()
            .flat_map(|(number, piece)| piece.nodes.map(|node| (node, number)));
        Self { ending: Lists::of(nodes, &Vec::from_iter(ends)), pieces }
    }

    fn stands(&self, piece: usize) -> bool {
        self.ending[self.pieces[piece].nodes[0]].contains(&piece)
    }

    /// Adds the piece's points to `line`, starting from `node`, and gives its other node.
    fn follow(&self, piece: usize, node: usize, line: &mut Vec<Point>) -> usize {
        let Piece { points, nodes, .. } = &self.pieces[piece];
        if nodes[0] == node {
            line.extend_from_slice(points);
            nodes[1]
        } else {
            line.extend(points.iter().rev());
            nodes[0]
        }
    }

    fn heading(&self, piece: usize, node: usize) -> Vec2 {
        let Piece { points, nodes, .. } = &self.pieces[piece];
        let last = points.len() - 1;
        let (end, next) = if nodes[0] == node { (0, 1) } else { (last, last - 1) };
        (points[next] - points[end]).normalize()
    }

    /// Taking a free end away only widens a corridor, so the maze stays the same maze.
    fn trim_stubs(&mut self, stub: f64) {
        let is_short =
            |piece: &Piece| piece.role.is_inner() && polyline::length(piece.points) < stub;
        let short: Vec<_> =
            (0..self.pieces.len()).filter(|&piece| is_short(&self.pieces[piece])).collect();
        for &piece in short.iter().chain(&short) {
            let [a, b] = self.pieces[piece].nodes;
            let dangles = [(a, b), (b, a)].into_iter().any(|(tip, root)| {
                let carries_on = self.ending[root].len() == 2 && !self.is_elbow(root);
                self.ending[tip] == [piece] && !carries_on
            });
            if dangles {
                [a, b].iter().for_each(|&node| self.ending.retain(node, |other| other != piece));
            }
        }
    }

    fn is_elbow(&self, node: usize) -> bool {
        -self.heading(self.ending[node][0], node).dot(self.heading(self.ending[node][1], node))
            < STRAIGHT
    }

    /// Chains of pieces between junctions and free ends, each as the legs between its elbows.
    fn strokes(&self) -> Vec<(Role, Vec<Vec<Point>>)> {
        let passes_through = |node: usize| matches!(self.ending[node][..], [a, b] if a != b && self.pieces[a].role == self.pieces[b].role);
        let mut drawn = vec![false; self.pieces.len()];
        let mut strokes = Vec::new();
        for start in (0..self.ending.count()).filter(|&node| !passes_through(node)) {
            for &first in &self.ending[start] {
                let (mut node, mut piece, mut legs) = (start, first, vec![Vec::new()]);
                while !std::mem::replace(&mut drawn[piece], true) {
                    let leg = legs.len() - 1;
                    legs[leg].pop();
                    let far = self.follow(piece, node, &mut legs[leg]);
                    if passes_through(far) {
                        legs.extend(
                            (self.pieces[piece].role == Role::Layer && self.is_elbow(far))
                                .then(Vec::new),
                        );
                        (node, piece) = (far, self.ending[far][0] + self.ending[far][1] - piece);
                    }
                }
                strokes.extend((!legs[0].is_empty()).then_some((self.pieces[first].role, legs)));
            }
        }
        strokes
    }
}

/// Joins the legs with the widest curves that leave the corridor inside each elbow its width.
fn rounded(legs: &[Vec<Point>], measures: &Measures, walls: &SegmentIndex<()>) -> Vec<Point> {
    let spare = |leg: usize| {
        polyline::length(&legs[leg]) * if leg == 0 || leg == legs.len() - 1 { 0.7 } else { 0.5 }
    };
    let mut line = legs[0].clone();
    for (number, leg) in legs.iter().enumerate().skip(1) {
        let backward: Vec<_> = line.iter().rev().copied().collect();
        let curve_with = |radius: f64| {
            let (before, after) = (
                shortened(&backward, radius.min(spare(number - 1))),
                shortened(leg, radius.min(spare(number))),
            );
            (QuadBez::new(before[0], leg[0], after[0]), before, after)
        };
        let leaves_room = |curve: &QuadBez| {
            let inward =
                ((curve.p0 - curve.p1).normalize() + (curve.p2 - curve.p1).normalize()).normalize();
            [0.35, 0.5, 0.65].iter().all(|&t| {
                walls.is_clear(curve.eval(t) + inward * (0.55 * measures.gap), 0.5 * measures.gap)
            })
        };
        // No pencil reaches into the corner that the tightest curve cuts off.
        let wide = [1.0, 0.75]
            .into_iter()
            .map(|pitches| curve_with(pitches * measures.pitch))
            .find(|(curve, ..)| leaves_room(curve));
        let (curve, before, after) = wide.unwrap_or_else(|| curve_with(0.48 * measures.gap));
        let bend = (1..10).map(|i| curve.eval(f64::from(i) / 10.0));
        line = before.into_iter().rev().chain(bend).chain(after).collect();
    }
    line
}

/// The line without its first `length`.
fn shortened(line: &[Point], mut length: f64) -> Vec<Point> {
    for (i, segment) in polyline::segments(line).enumerate() {
        let run = (segment.p1 - segment.p0).length();
        if run > length {
            return [&[segment.p0.lerp(segment.p1, length / run)], &line[i + 1..]].concat();
        }
        length -= run;
    }
    line[line.len() - 1..].to_vec()
}
