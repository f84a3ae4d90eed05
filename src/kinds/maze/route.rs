//! The answer: a smooth line down the middle of the corridors, with a side trip to each goal.

use serde::{Deserialize, Serialize};

use super::figure::{Gate, Room, Walls};
use super::measures::Measures;
use super::verify::Floor;
use crate::geometry::{Point, SegmentIndex, polyline};

// The way is sought with a clear width for a millimetre, where the floor's rows are far fewer.
/// The pencil's radius. It leaves more than a row free in every corridor.
const PENCIL: f64 = 0.4;
/// Half the width of the stroke that shuts a gate, and how far inside it the way starts.
const SHUT: (f64, f64) = (0.1, 0.22);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Route {
    /// From the middle of the entrance to the middle of the exit.
    pub direct: Vec<Point>,
    /// Each leaves from the point of `direct` with that index, and ends in a room.
    pub detours: Vec<(usize, Vec<Point>)>,
}

impl Route {
    /// `None` if a pencil cannot get everywhere.
    pub fn find(
        walls: &Walls,
        gates: &[Gate; 2],
        rooms: &[Room],
        measures: &Measures,
    ) -> Option<Self> {
        let small = |point: Point| (point.to_vec2() / measures.clear).to_point();
        let shut = gates.iter().map(|gate| (&gate.ends[..], SHUT.0));
        let strokes = walls.strokes().map(|(wall, half)| (wall, half / measures.clear + PENCIL));
        let strokes: Vec<(Vec<_>, _)> = (strokes.chain(shut))
            .map(|(line, radius)| (line.iter().copied().map(small).collect(), radius))
            .collect();
        let floor = Floor::new(
            strokes.iter().map(|(line, radius)| (&line[..], *radius)),
            walls.bounds().scale_from_origin(measures.clear.recip()),
            &[],
        );
        let inside = |gate: &Gate| {
            gate.middle() + (gate.inside() - gate.middle()).normalize() * SHUT.1 * measures.clear
        };
        let flood = floor.flood(small(inside(&gates[0])))?;
        let way_from = |point: Point| -> Option<Vec<_>> {
            let way = flood.way_from(small(point))?.into_iter();
            Some(way.map(|point| (point.to_vec2() * measures.clear).to_point()).collect())
        };
        let index = walls.index(measures.pitch);

        let mut direct = way_from(inside(&gates[1]))?;
        direct.push(gates[0].middle());
        direct.reverse();
        direct.push(gates[1].middle());
        let direct = relaxed(&direct, &index, measures);

        let mut detours = Vec::new();
        for room in rooms.iter().filter(|room| !room.on_route) {
            let way = polyline::resample(&way_from(room.centre)?, measures.pitch / 4.0);
            let meets = |point: &Point| {
                direct
                    .iter()
                    .position(|on| on.distance_squared(*point) < (0.45 * measures.pitch).powi(2))
            };
            let (length, fork) =
                way.iter().enumerate().find_map(|(i, point)| Some((i, meets(point)?)))?;
            let nearest = (fork..direct.len().min(fork + 5)).min_by(|&a, &b| {
                direct[a].distance(way[length]).total_cmp(&direct[b].distance(way[length]))
            })?;
            let trip: Vec<_> =
                [direct[nearest]].into_iter().chain(way[..=length].iter().rev().copied()).collect();
            let mut trip = relaxed(&trip, &index, measures);
            // Stopping short leaves the goal's picture in view.
            trip.truncate(
                trip.iter().position(|point| point.distance(room.centre) < 0.7 * room.radius)? + 1,
            );
            detours.push((nearest, trip));
        }
        detours.sort_by_key(|(fork, _)| *fork);
        Some(Self { direct, detours })
    }

    /// The whole way as a child walks it: out to each goal and back.
    pub fn walk(&self) -> Vec<Point> {
        let mut walk = Vec::new();
        for (i, &point) in self.direct.iter().enumerate() {
            walk.push(point);
            for (_, trip) in self.detours.iter().filter(|(fork, _)| *fork == i) {
                walk.extend(trip[1..].iter().chain(trip.iter().rev().skip(1)));
            }
        }
        walk
    }

    /// Bends of 60 degrees or more on the direct way. A long curve counts once.
    pub fn turns(&self, pitch: f64) -> u32 {
        let corners = polyline::resample(&self.direct, pitch / 2.0);
        let bends: Vec<_> = corners
            .windows(3)
            .map(|p| libm::atan2((p[1] - p[0]).cross(p[2] - p[1]), (p[1] - p[0]).dot(p[2] - p[1])))
            .collect();
        let curves = bends.chunk_by(|a, b| a * b > 0.0 && a.abs().min(b.abs()) > 0.15);
        curves.filter(|curve| curve.iter().sum::<f64>().abs() >= 60f64.to_radians()).count() as u32
    }
}

/// Pulls the line smooth while the walls push it toward the middle.
fn relaxed(way: &[Point], walls: &SegmentIndex<()>, measures: &Measures) -> Vec<Point> {
    let comfort = 0.56 * measures.pitch;
    let mut line = polyline::resample(way, measures.pitch / 4.0);
    for _ in 0..8 {
        polyline::smooth(&mut line, 2);
        let last = line.len() - 1;
        let nearest = walls.nearest_to_each(&line[1..last], comfort);
        for (point, wall) in line[1..last].iter_mut().zip(nearest) {
            if let Some(wall) = wall {
                let away = *point - wall;
                *point += away * (0.6 * (comfort / away.length() - 1.0));
            }
        }
    }
    let mut line = polyline::resample(&line, (measures.pitch / 6.0).min(1.5));
    polyline::smooth(&mut line, 5);
    line
}
