//! A finished dot-to-dot: all that its page prints, in millimetres.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::ages::Measures;
use crate::geometry::{Affine, Line, Point, Rect, Region, Shape, Size, Vec2, closest_on, polyline};
use crate::text::Typeface;

#[derive(Clone, Serialize, Deserialize)]
pub struct Figure {
    /// What the figure was made to fill, and what it does fill.
    pub room: Size,
    pub area: Rect,
    /// From the picture's own units.
    pub placing: Affine,
    /// In order. The last is joined to the first.
    pub dots: Vec<Point>,
    pub labels: Vec<Label>,
    pub ready: Ready,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Label {
    pub text: String,
    pub area: Rect,
}

/// What is printed ready-drawn.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Ready {
    /// Stretches of the outline that are too fine for the dots. Each starts and ends on the
    /// child's line, or else is a closed ring round a loose piece.
    pub limbs: Vec<Vec<Point>>,
    pub lines: Vec<Vec<Point>>,
    pub blots: Vec<Region>,
}

impl Figure {
    pub fn measures(&self) -> Measures {
        Measures::of(self.dots.len(), self.room)
    }

    /// What the child draws.
    pub fn line(&self) -> Vec<Point> {
        closed(&self.dots)
    }

    /// How much of the whole outline is printed, by length.
    pub fn ready_share(&self) -> f64 {
        let printed = self.ready.limbs.iter().fold(0.0, |sum, limb| sum + polyline::length(limb));
        printed / (printed + polyline::length(&self.line()))
    }
}

impl Ready {
    /// Every line, and the edge of every blot.
    pub fn strokes(&self) -> impl Iterator<Item = &Vec<Point>> {
        self.limbs.iter().chain(&self.lines).chain(self.blots.iter().flat_map(Region::rings))
    }

    /// What the outline holds once the dots are joined. A limb adds to it, and a bay takes away.
    pub fn joined(&self, dots: &[Point]) -> Region {
        let rings: Vec<_> = self.limbs.iter().cloned().chain([dots.to_vec()]).collect();
        Region::enclosed_by(&rings, true)
    }
}

pub fn closed(dots: &[Point]) -> Vec<Point> {
    dots.iter().chain(dots.first()).copied().collect()
}

/// Measures labels. It looks at each character once, since they are made of so few.
pub struct Ruler<'a> {
    face: &'a Typeface,
    known: BTreeMap<char, Rect>,
}

impl<'a> Ruler<'a> {
    pub fn new(face: &'a Typeface) -> Self {
        Self { face, known: BTreeMap::new() }
    }

    /// As wide as `text` and as tall as its ink, when it is centred on the origin.
    pub fn extent(&mut self, text: &str, em: f64) -> Rect {
        let face = self.face;
        let measure = |character: &char| {
            let text = character.to_string();
            let runs = face.centred(&text, Point::ZERO, 1.0);
            let inks = runs.iter().flat_map(|run| run.outlines()).map(|ink| ink.bounding_box());
            Rect {
                x0: 0.0,
                x1: face.shape(&text).width,
                ..inks.fold(Rect::ZERO, |a, b| a.union(b))
            }
        };
        let mut whole = Rect::ZERO;
        for character in text.chars() {
            let own = *self.known.entry(character).or_insert_with_key(measure);
            whole = Rect { x1: whole.x1 + own.x1, ..whole.union(own) };
        }
        (whole - Vec2::new(whole.x1 / 2.0, 0.0)).scale_from_origin(em)
    }
}

/// From the nearest point of `area`.
pub fn distance_to(area: Rect, point: Point) -> f64 {
    let nearest = Point::new(point.x.clamp(area.x0, area.x1), point.y.clamp(area.y0, area.y1));
    nearest.distance_squared(point).sqrt()
}

/// Whether any of `line` lies in `area`.
pub fn enters(line: Line, area: Rect) -> bool {
    let (along, half) = (line.p1 - line.p0, area.size() / 2.0);
    let aside = along.cross(area.center() - line.p0).abs();
    Rect::from_points(line.p0, line.p1).overlaps(area)
        && aside <= half.width * along.y.abs() + half.height * along.x.abs()
}

pub fn distance_from(line: Line, point: Point) -> f64 {
    closest_on(line, point).distance_squared(point).sqrt()
}
