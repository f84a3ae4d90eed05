//! Mazes whose corridors follow the outline of any shape.
//!
//! `outline` fits the shape; `islands`, `layers` and `cuts` draw on a `sheet`; `cells` reads it as
//! a graph; `carve` and `choose` open doors; `walls` and `route` finish the drawing; and `verify`
//! solves it afresh from the strokes.

mod carve;
mod cells;
mod choose;
mod cover;
mod cuts;
mod dials;
mod draw;
mod ends;
mod floor;
mod generate;
mod islands;
mod layers;
mod outline;
mod route;
mod sheet;
mod stages;
#[cfg(test)]
mod sweep;
mod tactics;
#[cfg(test)]
mod tests;
mod verify;
mod walls;

use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::json;

pub use dials::{Algorithm, Dials, Difficulty};
pub use stages::Stage;

use super::{Facts, Placement, Recipe, Setback, Style, View};
use crate::age::Age;
use crate::art::{Eye, Picture};
use crate::diagnostic::Problem;
use crate::geometry::{Affine, BezPath, Point, Rect, Region, Size, polyline, square};
use crate::scene::Item;
use crate::seed::Seed;

#[derive(Clone)]
pub struct MazeRecipe {
    pub shape: Arc<Picture>,
    pub age: Age,
    pub dials: Dials,
    /// Degrees clockwise. By default the shape turns only if that makes it much larger.
    pub turn: Option<f64>,
    pub goals: Option<Goals>,
    pub start: Arc<Picture>,
    pub finish: Arc<Picture>,
}

#[derive(Clone)]
pub struct Goals {
    pub picture: Arc<Picture>,
    pub count: usize,
    /// A room's diameter in millimetres. It grows if a door would not fit.
    pub size: Option<f64>,
    pub on_route: Option<bool>,
}

impl Goals {
    pub const MOST: u32 = 12;
    pub const SIZE: RangeInclusive<f64> = 8.0..=100.0;
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Maze {
    walls: walls::Walls,
    /// The entrance, then the exit.
    gates: [Gate; 2],
    rooms: Vec<Room>,
    route: route::Route,
    clear_width: f64,
    pitch: f64,
    decisions: u32,
    band: RangeInclusive<u32>,
    /// Where the shape's art goes.
    placement: Affine,
    body: Region,
    loose: Region,
    /// Each with whether it is walled in.
    eyes: Vec<(Eye, bool)>,
    attempt: u32,
}

/// A gap in the outer wall.
#[derive(Clone, Serialize, Deserialize)]
struct Gate {
    ends: [Point; 2],
    marker: ends::Marker,
}

#[derive(Clone, Serialize, Deserialize)]
struct Room {
    centre: Point,
    radius: f64,
    on_route: bool,
}

impl Gate {
    fn middle(&self) -> Point {
        self.ends[0].midpoint(self.ends[1])
    }

    /// Just past the threshold, away from the arrow.
    fn inside(&self) -> Point {
        self.middle() + (self.middle() - self.marker.near).normalize() * 0.35
    }

    /// A thin stroke across the gap.
    fn shut(&self) -> (&[Point], f64) {
        (&self.ends, 0.15)
    }
}

impl Maze {
    fn extent(&self) -> Rect {
        let markers = self.gates.iter().flat_map(|gate| {
            [square(gate.marker.picture, 2.0 * gate.marker.radius), square(gate.marker.far, 6.0)]
        });
        let loose = (!self.loose.is_empty()).then(|| self.loose.bounds());
        markers.chain(loose).fold(self.walls.bounds(), |all, part| all.union(part))
    }
}

impl MazeRecipe {
    /// How much the maze's outline and its shape have in common, from 0 to 1.
    pub fn likeness(&self, maze: &Maze) -> f64 {
        let shape = self.shape.silhouette().transformed(maze.placement);
        let shared = shape.within(&maze.body).area();
        shared / (shape.area() + maze.body.area() - shared)
    }

    fn goal_count(&self) -> usize {
        self.goals.as_ref().map_or(0, |goals| goals.count)
    }

    fn goals_on_route(&self) -> bool {
        self.goals.as_ref().and_then(|goals| goals.on_route).unwrap_or(self.age.goals_on_route())
    }
}

impl Recipe for MazeRecipe {
    type Puzzle = Maze;

    fn generate(&self, frame: Size, seed: Seed, attempt: u32) -> Result<Maze, Setback> {
        let (gauge, mut rng) = (self.dials.gauge(self.age, frame), seed.rng());
        let draft = self.draft(frame.to_rect(), &gauge, attempt, &mut rng)?;
        self.carve(draft, frame.to_rect(), attempt, &mut rng)
    }

    fn fingerprint(&self) -> impl Serialize {
        // The other pictures are only drawn, and never shape the walls.
        let Self { shape, age, dials, turn, goals, start: _, finish: _ } = self;
        let goals = goals
            .as_ref()
            .map(|Goals { picture: _, count, size, on_route }| (count, size, on_route));
        (
            shape.silhouette(),
            &shape.split_eyes().1,
            age,
            turn,
            goals,
            format!("{:?} {dials:?}", shape.origin),
        )
    }

    fn verify(&self, maze: &Maze) -> Result<(), Problem> {
        verify::verify(maze)
    }

    fn draw(&self, maze: &Maze, view: View, style: &Style) -> Vec<Item> {
        self.picture(maze, view, style)
    }

    fn backing(&self, maze: &Maze) -> BezPath {
        draw::backing(maze)
    }

    fn facts(&self, maze: &Maze) -> Facts {
        let (least, most) = (*maze.band.start(), *maze.band.end());
        let too_easy = (maze.decisions < least).then(|| {
            let message = format!(
                "this maze has {} decisions, and age {} should have {least}",
                maze.decisions, self.age.0
            );
            Problem::new(message)
                .hint("choose a plumper shape, fewer goals, or a smaller `layer_spacing`")
        });
        let forks = f64::from(maze.decisions.saturating_sub(least)) / f64::from(most - least);
        // A long walk would fill a quarter of the maze's box with its corridor.
        let walked =
            4.0 * polyline::length(&maze.route.walk()) * maze.pitch / maze.walls.bounds().area();
        Facts {
            area: maze.walls.bounds(),
            extent: maze.extent(),
            effort: 0.6 * forks.min(1.0).sqrt() + 0.4 * (1.6 * walked - 0.5).clamp(0.0, 1.0),
            numbers: vec![("count", maze.rooms.len() as i64)],
            identity: format!("{:?}", polyline::resample(&maze.route.direct, 20.0)),
            warnings: too_easy.into_iter().collect(),
        }
    }

    fn report(&self, maze: &Maze, at: Placement) -> serde_json::Value {
        let walk = maze.route.walk();
        let goal = |room: &Room| json!({ "at": at.point(room.centre), "radius": Placement::length(room.radius), "on_route": room.on_route });
        let length = (polyline::length(&walk) / maze.pitch).round() as u32;
        let mut fields = json!({
            "shape": self.shape.name,
            "entrance": at.points(&maze.gates[0].ends),
            "exit": at.points(&maze.gates[1].ends),
            "clear_width": maze.clear_width,
            "goals": maze.rooms.iter().map(goal).collect::<Vec<_>>(),
            "difficulty": { "length": length, "turns": maze.route.turns(maze.pitch), "decisions": maze.decisions },
            "route": at.points(&polyline::simplify(&walk, 0.05)),
        });
        if self.dials.layer_spacing.is_some() {
            fields["custom_width"] = true.into();
        }
        fields
    }
}
