//! A finished maze, in any style: what is drawn, and all that the verifier may see.

use serde::{Deserialize, Serialize};

use super::graph::{Measured, Targets};
use super::measures::Measures;
use super::route::Route;
use super::{mesh, shape};
use crate::geometry::{
    Circle, Line, Point, Rect, Region, SegmentIndex, Vec2, bounds_of, closest_on, square,
};

#[derive(Clone, Serialize, Deserialize)]
pub struct Maze {
    pub walls: Walls,
    /// The entrance, then the exit.
    pub gates: [Gate; 2],
    pub rooms: Vec<Room>,
    pub bridges: Vec<Bridge>,
    /// Round each picture that stands in a corridor.
    pub props: Vec<Circle>,
    /// Round each that stands on the open ground.
    pub scenery: Vec<Circle>,
    pub route: Route,
    pub clear_width: f64,
    pub pitch: f64,
    pub measured: Measured,
    pub targets: Targets,
    pub ground: Ground,
    pub attempt: u32,
}

/// What each style draws under its walls.
#[derive(Clone, Serialize, Deserialize)]
pub enum Ground {
    Shape(shape::Ground),
    Mesh(mesh::Ground),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Walls(pub Vec<Wall>);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Wall {
    /// Its centre, exactly as drawn.
    pub line: Vec<Point>,
    pub width: f64,
}

/// A gap in the outer wall.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Gate {
    pub ends: [Point; 2],
    pub marker: Marker,
}

/// An arrow and a picture outside a gate.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Marker {
    pub near: Point,
    pub far: Point,
    pub picture: Point,
    pub radius: f64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Room {
    pub centre: Point,
    pub radius: f64,
    pub on_route: bool,
}

/// One way passes straight under another. The upper one's rails are walls.
#[derive(Clone, Serialize, Deserialize)]
pub struct Bridge {
    /// The middle of the lower corridor on either side, clear of the rails.
    pub under: [Point; 2],
    /// The corners of the upper corridor's floor, in order. The rails run from the first to the
    /// second, and from the third to the fourth.
    pub deck: [Point; 4],
}

impl Walls {
    /// Every wall with half its width.
    pub fn strokes(&self) -> impl Iterator<Item = (&[Point], f64)> {
        self.0.iter().map(|wall| (&wall.line[..], wall.width / 2.0))
    }

    pub fn widest(&self) -> f64 {
        self.0.iter().map(|wall| wall.width).fold(0.0, f64::max)
    }

    pub fn bounds(&self) -> Rect {
        bounds_of(self.0.iter().flat_map(|wall| &wall.line).copied()).inset(self.widest())
    }

    pub fn index(&self, cell: f64) -> SegmentIndex<()> {
        let mut index = SegmentIndex::new(self.bounds(), cell);
        index.reserve(self.0.iter().map(|wall| wall.line.len()).sum());
        self.0.iter().for_each(|wall| index.insert_line(&wall.line, ()));
        index
    }
}

impl Bridge {
    /// Whether a short step of a way runs along the lower corridor, from one mouth to the other.
    pub fn is_followed_by(&self, step: &[Point], clear_width: f64) -> bool {
        let [a, b] = self.under;
        let is_on =
            |point: &Point| point.distance(closest_on(Line::new(a, b), *point)) < clear_width / 4.0;
        step.iter().all(is_on)
            && (step[1] - step[0]).normalize().dot((b - a).normalize()).abs() > 0.85
    }
}

impl Marker {
    /// Of the hero's picture and the goal's, in millimetres.
    pub fn picture_radius(frame: Rect) -> f64 {
        (frame.size().min_side() / 15.0).clamp(6.0, 13.0)
    }

    /// An arrow outside a gate, with its picture straight beyond it.
    pub fn before(ends: [Point; 2], outward: Vec2, measures: &Measures, radius: f64) -> Self {
        let along = |distance: f64| ends[0].midpoint(ends[1]) + outward * distance;
        let reach = Self::reach(measures, radius);
        Self {
            near: along(Self::standoff(measures)),
            far: along(reach),
            picture: along(reach + radius),
            radius,
        }
    }

    /// From a gate to the far end of its arrow, which is in proportion to the picture.
    pub fn reach(measures: &Measures, radius: f64) -> f64 {
        Self::standoff(measures) + (measures.clear + 2.5).clamp(0.6 * radius, 0.9 * radius)
    }

    /// An arrow is dark, so a pencil must have room to stand in the gate behind it.
    fn standoff(measures: &Measures) -> f64 {
        (measures.clear / 2.0 + 0.8).max(measures.outline + 1.0)
    }
}

impl Gate {
    pub fn middle(&self) -> Point {
        self.ends[0].midpoint(self.ends[1])
    }

    /// Just past the threshold, away from the arrow.
    pub fn inside(&self) -> Point {
        self.middle() + (self.middle() - self.marker.near).normalize() * 0.35
    }

    /// A thin stroke across the gap.
    pub fn shut(&self) -> (&[Point], f64) {
        (&self.ends, 0.15)
    }
}

impl Maze {
    /// All that its ground covers.
    pub fn footprint(&self) -> Region {
        match &self.ground {
            Ground::Shape(ground) => ground.footprint(),
            Ground::Mesh(ground) => ground.board.clone(),
        }
    }

    pub fn extent(&self) -> Rect {
        let markers = self.gates.iter().flat_map(|gate| {
            [square(gate.marker.picture, 2.0 * gate.marker.radius), square(gate.marker.far, 6.0)]
        });
        let ground = match &self.ground {
            Ground::Shape(ground) => ground.bounds(),
            Ground::Mesh(ground) => ground.board.bounds(),
        };
        markers.fold(self.walls.bounds().union(ground), |all, part| all.union(part))
    }
}
