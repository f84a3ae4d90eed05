//! Checks a maze from its drawn walls and art: sealed, one route, no narrow gap, every goal reachable.

mod floor;
mod ink;
mod spans;

use self::floor::Flood;
pub use self::floor::Floor;
use self::spans::ROW;
use super::figure::{Bridge, Gate, Maze};
use crate::diagnostic::Problem;
use crate::geometry::{Circle, Line, Point, closest_on, polyline};
use crate::scene::Item;

/// A second, thinner pencil finds pockets that the first cannot even stand in.
const PENCILS: [f64; 2] = [1.0, 0.86];

/// Between any ink and the line from a door toward its arrow, in millimetres.
const LEAST_GAP: f64 = 0.3;

/// `art` is what the page prints besides the walls.
pub fn verify(maze: &Maze, art: &[Item]) -> Result<(), Problem> {
    let tunnels: Vec<_> = maze.bridges.iter().map(|bridge| bridge.under).collect();
    let floor_for = |pencil: f64| {
        let strokes = maze.walls.strokes().map(move |(wall, half)| (wall, half + pencil / 2.0));
        Floor::new(
            strokes.chain(maze.gates.iter().map(Gate::shut)),
            maze.walls.bounds().inset(1.0),
            &tunnels,
        )
    };
    let [entrance, exit] = [0, 1].map(|gate| maze.gates[gate].inside());

    let paper = floor_for(0.0);
    let inside = paper.flood(entrance).ok_or_else(|| Problem::new("a wall blocks the entrance"))?;
    ensure(!inside.reaches(maze.walls.bounds().origin()), "the outer wall has a leak")?;
    ensure(inside.reaches(exit), "there is no way from the entrance to the exit")?;
    ensure(inside.loops == 0, "there is more than one route")?;

    for share in PENCILS {
        let floor = floor_for(share * maze.clear_width);
        let pencil =
            floor.flood(entrance).ok_or_else(|| Problem::new("the entrance is too narrow"))?;
        let direct = pencil
            .way_from(exit)
            .ok_or_else(|| Problem::new("the way to the exit is too narrow"))?;
        let is_passable = |bridge: &Bridge| bridge.under.iter().all(|&mouth| pencil.reaches(mouth));
        ensure(maze.bridges.iter().all(is_passable), "the way under a bridge is too narrow")?;
        for room in &maze.rooms {
            ensure(pencil.reaches(room.centre), "a goal cannot be reached")?;
            let passes_through =
                comes_within(&direct, room.centre, room.radius - 0.3 * maze.clear_width);
            ensure(
                passes_through == room.on_route,
                "a goal is not where it should be, on or off the route",
            )?;
        }
        // Rows can cut the tip off a wedge, which leaves a speck right beside the rest.
        let beside = |point: Point| {
            (-3..=3).any(|dy| {
                (-6..=6)
                    .any(|dx| pencil.reaches(point + (0.15 * f64::from(dx), ROW * f64::from(dy))))
            })
        };
        ensure(
            pencil.missed().into_iter().all(|point| !inside.reaches(point) || beside(point)),
            "a gap is narrower than the clear width",
        )?;
    }
    verify_rooms(maze, &tunnels)?;
    verify_bridges(maze)?;
    verify_answer(maze)?;
    verify_art(maze, art, &inside)
}

/// Where a road bends sharply in a room, a child could cut the corner and miss the goal.
pub fn verify_rooms(maze: &Maze, tunnels: &[[Point; 2]]) -> Result<(), Problem> {
    // Less than half of the thinnest wall, so that the plug still meets the room's own.
    const SLACK: f64 = 0.12;
    for room in maze.rooms.iter().filter(|room| room.on_route) {
        let plug = [room.centre, room.centre + (0.01, 0.01)];
        let strokes = maze.walls.strokes().chain(maze.gates.iter().map(Gate::shut));
        let floor = Floor::new(
            strokes.chain([(&plug[..], room.radius - SLACK)]),
            maze.walls.bounds().inset(1.0),
            tunnels,
        );
        let slips_past = floor
            .flood(maze.gates[0].inside())
            .is_some_and(|flood| flood.reaches(maze.gates[1].inside()));
        ensure(!slips_past, "the route can slip past a goal")?;
    }
    Ok(())
}

/// A way may be taken to pass under nothing but the two rails of its own bridge.
fn verify_bridges(maze: &Maze) -> Result<(), Problem> {
    for Bridge { under: [a, b], deck } in &maze.bridges {
        let beneath = Line::new(*a, *b);
        let crosses = |wall: Line| {
            let sides = |line: Line, other: Line| {
                [other.p0, other.p1].map(|end| (line.p1 - line.p0).cross(end - line.p0) > 0.0)
            };
            [sides(beneath, wall), sides(wall, beneath)].iter().all(|[one, other]| one != other)
        };
        let met = maze
            .walls
            .strokes()
            .flat_map(|(wall, _)| polyline::segments(wall))
            .filter(|&wall| crosses(wall));
        let rails = [Line::new(deck[0], deck[1]), Line::new(deck[2], deck[3])];
        ensure(
            met.count() == 2 && rails.into_iter().all(crosses),
            "a way does not pass straight under its bridge",
        )?;
    }
    Ok(())
}

/// Outside the outer wall, ink matters only at the doors.
fn verify_art(maze: &Maze, art: &[Item], inside: &Flood) -> Result<(), Problem> {
    let pictures = maze.gates.iter().map(|gate| (gate.marker.picture, gate.marker.radius));
    let scenery = maze.scenery.iter().map(|one| (one.center, one.radius));
    for (point, reach) in ink::dark_points(art).into_iter().chain(pictures).chain(scenery) {
        ensure(!inside.reaches(point), "dark art lies in a corridor")?;
        for gate in &maze.gates {
            let doorstep = Line::new(gate.middle(), gate.middle().lerp(gate.marker.near, 0.75));
            let is_clear = point.distance(gate.middle()) - reach >= maze.clear_width / 2.0
                && point.distance(closest_on(doorstep, point)) - reach >= LEAST_GAP;
            ensure(is_clear, "dark art narrows a door")?;
        }
    }
    Ok(())
}

fn verify_answer(maze: &Maze) -> Result<(), Problem> {
    let walk = polyline::resample(&maze.route.walk(), maze.clear_width / 4.0);
    let walls = maze.walls.index(maze.clear_width);
    let half_wall = maze.walls.widest() / 2.0;
    let goes_under = |step: &[Point]| {
        maze.bridges.iter().any(|bridge| bridge.is_followed_by(step, maze.clear_width))
    };
    let is_clear = |step: &[Point]| {
        walls.is_clear(step[0], half_wall + maze.clear_width / 6.0) || goes_under(step)
    };
    ensure(walk.windows(2).all(is_clear), "the answer touches a wall")?;
    let at_gate =
        |end: Option<&Point>, gate: &Gate| end.is_some_and(|end| end.distance(gate.middle()) < 0.1);
    ensure(
        at_gate(walk.first(), &maze.gates[0]) && at_gate(walk.last(), &maze.gates[1]),
        "the answer does not run from door to door",
    )?;
    ensure(
        maze.rooms.iter().all(|room| comes_within(&walk, room.centre, room.radius - 1.0)),
        "the answer misses a goal",
    )?;
    let stands_clear =
        |gate: &Gate| walls.is_clear(gate.marker.picture, gate.marker.radius + half_wall);
    let is_off_road = |one: &Circle| walls.is_clear(one.center, one.radius + half_wall);
    ensure(
        maze.gates.iter().all(stands_clear) && maze.scenery.iter().all(is_off_road),
        "a picture covers a wall",
    )?;
    let is_aside = |prop: &Circle| {
        walls.is_clear(prop.center, prop.radius + half_wall)
            && !comes_within(&walk, prop.center, prop.radius + maze.clear_width / 2.0)
    };
    ensure(maze.props.iter().all(is_aside), "an obstacle is on a wall, or in the way")
}

fn comes_within(line: &[Point], centre: Point, radius: f64) -> bool {
    polyline::segments(line)
        .any(|segment| closest_on(segment, centre).distance_squared(centre) < radius * radius)
}

fn ensure(holds: bool, otherwise: &str) -> Result<(), Problem> {
    if holds {
        Ok(())
    } else {
        Err(Problem::new(otherwise).hint("try another `seed`, a simpler shape or an older `age`"))
    }
}
