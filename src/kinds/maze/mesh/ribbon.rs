//! Corridors as one even road with an edge of its own on each side, which can bridge itself.

use super::Ways;
use super::plan::Crossing;
use crate::geometry::{Line, Point, Region, Vec2, closest_on, polyline};
use crate::kinds::maze::figure::{Bridge, Wall, Walls};
use crate::kinds::maze::measures::Measures;

/// Beyond what a corridor needs, since a road's edges are traced from a chain of pieces.
const SPARE_WIDTH: f64 = 0.3;
/// Between the points that are tried for an underpass's mouth, in millimetres.
const MOUTH_STEP: f64 = 0.2;
/// Two pieces are one line if their ends are this near, and the turn there has this cosine.
const SAME_PLACE: f64 = 1e-6;
const STRAIGHT_ON: f64 = 0.9;

pub struct Ribbon {
    pub road: Region,
    pub walls: Walls,
    /// The wall ends of the entrance and of the exit, each with the way out of the maze there.
    pub gates: [([Point; 2], Vec2); 2],
    pub bridges: Vec<Bridge>,
}

impl Ribbon {
    /// From the middle of one edge to the middle of the other.
    pub fn width(measures: &Measures) -> f64 {
        measures.gap + SPARE_WIDTH
    }

    pub fn new(ways: &Ways, measures: &Measures) -> Option<Self> {
        let width = Self::width(measures);
        let rooms = ways
            .plan
            .rooms
            .iter()
            .map(|&(node, room)| Region::disc(ways.middle(node), room.radius));
        let pieces =
            joined(ways.all().collect()).into_iter().map(|line| Region::around(&line, width / 2.0));
        let ends = ways.gates.map(|gate| {
            let line = ways.through(ways.plan.node_behind(gate)?, gate, None);
            Some((line[0], (line[0] - line[1]).normalize()))
        });
        let ends = [ends[0]?, ends[1]?];
        // Each end is cut square, and the cut is then left out of the road's edge.
        let beyond = ends.map(|(middle, outward)| {
            let corners = [(0.0, -0.6), (0.7, -0.6), (0.7, 0.6), (0.0, 0.6), (0.0, -0.6)];
            corners.map(|(x, y)| middle + (outward * x + outward.turn_90() * y) * width).to_vec()
        });
        let road =
            Region::union_of(pieces.chain(rooms)).minus(&Region::enclosed_by(&beyond, false));
        let mut lines = road.rings().to_vec();
        let [entrance, exit] =
            ends.map(|(middle, outward)| Some((open(&mut lines, middle)?, outward)));

        let bridges =
            ways.plan.crossings.iter().map(|crossing| bridge(crossing, ways, &road, measures));
        let bridges: Vec<_> = bridges.collect::<Option<_>>()?;
        lines
            .extend(bridges.iter().flat_map(|bridge| bridge.deck.chunks(2).map(<[Point]>::to_vec)));
        let walls =
            Walls(lines.into_iter().map(|line| Wall { line, width: measures.wall }).collect());
        Some(Self { road, walls, gates: [entrance?, exit?], bridges })
    }
}

/// Joins the pieces that carry on from each other, since every round end slows their union.
fn joined(mut pieces: Vec<Vec<Point>>) -> Vec<Vec<Point>> {
    let mut lines = Vec::new();
    while let Some(mut line) = pieces.pop() {
        for _each_end in 0..2 {
            while let Some(next) = take_next(&line, &mut pieces) {
                line.extend_from_slice(&next[1..]);
            }
            line.reverse();
        }
        lines.push(line);
    }
    lines
}

/// The piece that runs straight on from the end of `line`, starting there.
fn take_next(line: &[Point], pieces: &mut Vec<Vec<Point>>) -> Option<Vec<Point>> {
    let &[before, end] = line.last_chunk()?;
    let carries_on = |start: Point, next: Point| {
        start.distance_squared(end) < SAME_PLACE * SAME_PLACE
            && (end - before).normalize().dot((next - start).normalize()) > STRAIGHT_ON
    };
    let starts_here = |piece: &[Point]| piece.first_chunk().is_some_and(|&[a, b]| carries_on(a, b));
    let ends_here = |piece: &[Point]| piece.last_chunk().is_some_and(|&[b, a]| carries_on(a, b));
    let at = pieces.iter().position(|piece| starts_here(piece) || ends_here(piece))?;
    let mut piece = pieces.swap_remove(at);
    if !starts_here(&piece) {
        piece.reverse();
    }
    Some(piece)
}

/// Takes out the segment that passes nearest to `point`, and gives its ends.
fn open(lines: &mut Vec<Vec<Point>>, point: Point) -> Option<[Point; 2]> {
    let segments = lines.iter().enumerate().flat_map(|(which, line)| {
        let distance = |segment: Line| closest_on(segment, point).distance_squared(point);
        polyline::segments(line)
            .enumerate()
            .map(move |(at, segment)| (distance(segment), which, at))
    });
    let (_, which, at) = segments.min_by(|a, b| a.0.total_cmp(&b.0))?;
    let line = lines.swap_remove(which);
    let (before, after) = line.split_at(at + 1);
    if polyline::is_closed(&line) {
        lines.push([after, &before[1..]].concat());
    } else {
        lines.extend([before.to_vec(), after.to_vec()]);
    }
    Some([line[at], line[at + 1]])
}

fn bridge(crossing: &Crossing, ways: &Ways, road: &Region, measures: &Measures) -> Option<Bridge> {
    let [over, under] = [crossing.over, crossing.under].map(|sides| ways.across(sides));
    let (middle, half) = (over[over.len() / 2], Ribbon::width(measures) / 2.0);
    let [along, across] = [&over, &under].map(|line| (line[line.len() - 1] - line[0]).normalize());
    // The rails join the four corners where the two roads' edges meet.
    let reach = half / along.cross(across).abs();
    let corner = |(x, y): (f64, f64)| {
        let wanted = middle + (along * x + across * y) * reach;
        road.points()
            .min_by(|a, b| a.distance_squared(wanted).total_cmp(&b.distance_squared(wanted)))
    };
    let [a, b, c, d] = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(corner);
    let deck = [a?, b?, c?, d?];

    let mouth = |side: usize, rail: Line| {
        let node = ways.plan.nodes[ways.plan.mesh.sides[side].other(crossing.cell)?]?;
        let onward = ways.ports[node.index()].iter().copied().find(|&port| port != side);
        let line = polyline::resample(&ways.through(node, side, onward), MOUTH_STEP);
        line.into_iter().find(|&point| closest_on(rail, point).distance(point) >= half + MOUTH_STEP)
    };
    let mouths = [
        mouth(crossing.under[0], Line::new(deck[0], deck[1]))?,
        mouth(crossing.under[1], Line::new(deck[2], deck[3]))?,
    ];
    Some(Bridge { under: mouths, deck })
}
