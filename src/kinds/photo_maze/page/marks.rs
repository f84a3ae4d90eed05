//! Marks the ends: an arrow outside each opening, and a dot or a star for an end within the maze.

use serde::{Deserialize, Serialize};

use super::doors::End;
use crate::geometry::{Circle, Point, Rect, Region, heading, polyline, square};
use crate::puzzle::Style;
use crate::scene::{Color, Item};

/// The paper left round a mark, in millimetres.
const GAP: f64 = 0.8;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Mark {
    Arrow { tail: Point, tip: Point },
    Dot { centre: Point, radius: f64 },
    Star { centre: Point, radius: f64 },
}

impl Mark {
    /// `clearance` gives the distance from a point to the nearest wall.
    pub fn at_start(end: End, corridor: f64, clearance: &impl Fn(Point) -> f64) -> Self {
        match arrow_beside(end, corridor, clearance) {
            Some([near, far]) => Self::Arrow { tail: far, tip: near },
            None => Self::Dot { centre: end.at, radius: (0.65 * clearance(end.at)).min(5.0) },
        }
    }

    pub fn at_finish(end: End, corridor: f64, clearance: &impl Fn(Point) -> f64) -> Self {
        match arrow_beside(end, corridor, clearance) {
            Some([near, far]) => Self::Arrow { tail: near, tip: far },
            None => Self::Star { centre: end.at, radius: (0.85 * clearance(end.at)).min(8.0) },
        }
    }

    /// Discs that together cover it.
    pub fn discs(self) -> Vec<Circle> {
        match self {
            Self::Arrow { tail, tip } => {
                let disc = |(along, radius)| {
                    Circle::new(tail.lerp(tip, along), radius * tail.distance(tip))
                };
                [(0.15, 0.22), (0.35, 0.22), (0.55, 0.41), (0.85, 0.18)].map(disc).into()
            }
            Self::Dot { centre, radius } | Self::Star { centre, radius } => {
                vec![Circle::new(centre, radius)]
            }
        }
    }

    pub fn bounds(self) -> Rect {
        let boxes = self.discs().into_iter().map(|disc| square(disc.center, 2.0 * disc.radius));
        boxes.reduce(|a, b| a.union(b)).unwrap_or_default()
    }

    /// Whether `point` is on it, or so near that print would blur the two.
    pub fn crowds(self, point: Point, gap: f64) -> bool {
        self.discs().iter().any(|disc| disc.center.distance(point) < disc.radius + gap)
    }

    pub fn draw(self, style: &Style, color: Color) -> Vec<Item> {
        match self {
            Self::Arrow { tail, tip } => style.arrow(tail, tip, color).into(),
            Self::Dot { centre, radius } => vec![Item::fill(Circle::new(centre, radius), color)],
            Self::Star { centre, radius } => {
                let corner = |i: u32| {
                    let reach = if i.is_multiple_of(2) { 0.85 } else { 0.38 } * radius;
                    centre + heading(f64::from(36 * i + 270).to_radians()) * reach
                };
                let star = Region::enclosed_by(&[(0..10).map(corner).collect()], false);
                vec![Item::fill(star.offset(0.15 * radius).to_path(), color)]
            }
        }
    }
}

/// The near and far ends of the largest, nearest, straightest arrow that is clear of the walls.
fn arrow_beside(end: End, corridor: f64, clearance: &impl Fn(Point) -> f64) -> Option<[Point; 2]> {
    let (outward, length) = (end.outward?, corridor.clamp(8.0, 13.0));
    let fits = |&[near, far]: &[Point; 2]| {
        let discs = [(near, far), (far, near)].map(|(tail, tip)| Mark::Arrow { tail, tip }.discs());
        discs.iter().flatten().all(|disc| clearance(disc.center) > disc.radius + GAP / 2.0)
            && polyline::resample(&[end.at, near], 0.2).into_iter().all(|p| clearance(p) > 0.2)
    };
    let mut places = Vec::new();
    for length in [length, 0.6 * length] {
        for turn in [0.0, 25.0, -25.0, 50.0, -50.0] {
            let way = (crate::geometry::rotation(turn) * outward.to_point()).to_vec2();
            let place = |gap: f64| [end.at + way * gap, end.at + way * (gap + length)];
            places.extend([2.0, 3.5, 5.0, 7.0].map(|gaps| place(gaps * GAP)));
        }
    }
    places.into_iter().find(fits)
}
