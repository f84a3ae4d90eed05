//! Picks out the strokes that make up a maze from among text, pictures, frames and clutter.
//!
//! The clearest stroke is taken to be a wall. Others join it if they are near and look like the
//! work of the same pen.

use super::strokes::{Stroke, Strokes};
use crate::geometry::polyline;
use crate::pixels::{Grid, Mask, quantile};

const MOST_ROUNDS: usize = 10;

/// The walls that give a maze its outline, and their measurements in pixels.
pub struct Outline {
    pub walls: Mask,
    /// Without the small outliers, which may be letters or pictures after all.
    pub sure_walls: Mask,
    /// Half the width of a typical corridor.
    pub half_width: f64,
    pub thickness: f64,
}

impl Outline {
    pub fn among(strokes: &Strokes) -> Option<Self> {
        let mut others = strokes.without_frames();
        let wall = others.next()?;
        let pen = Pen { wall, half_width: strokes.half_width_within(&wall.piece)? };
        let mut others: Vec<_> = others
            .filter(|stroke| pen.drew_long(stroke) || pen.drew_plain(stroke) || pen.is_vast(stroke))
            .collect();
        let mut walls = strokes.canvas.of_pieces([&wall.piece]);
        let mut sure_walls = walls.clone();
        for _ in 0..MOST_ROUNDS {
            let waiting = others.len();
            if waiting == 0 {
                break;
            }
            let (distances, hull) = (walls.distances(), walls.of_hull(&walls.as_piece().hull()));
            others.retain(|stroke| {
                let Some(kin) = pen.kinship(stroke, &distances, &hull) else { return true };
                walls.paint(&stroke.piece, true);
                sure_walls.paint(&stroke.piece, kin == Kin::Sure);
                false
            });
            if others.len() == waiting {
                break;
            }
        }
        let (half_width, thickness) =
            (strokes.half_width_within(&walls.as_piece())?, wall.thickness);
        // Blots with cracks between them are not walls with corridors.
        (half_width > thickness / 5.0).then_some(Self { walls, sure_walls, half_width, thickness })
    }

    /// A maze has a border and walls within it, so there is more wall than would go round it.
    pub fn is_intricate(&self) -> bool {
        self.walls.rim().count() as f64 / 2.0 > polyline::length(&self.walls.as_piece().hull())
    }

    /// The ink along the middle of a typical wall.
    pub fn strength(&self, ink: &Grid<u8>) -> u8 {
        let peaks = ink.highest((self.thickness / 2.0).ceil() as usize);
        quantile(self.walls.rim().pixels().map(|pixel| peaks[pixel]), 0.5)
    }
}

#[derive(PartialEq)]
enum Kin {
    Sure,
    Likely,
}

/// A stroke known to be a wall, to compare others with.
struct Pen<'a> {
    wall: &'a Stroke,
    half_width: f64,
}

impl Pen<'_> {
    /// `distances` and `hull` are those of the walls found so far.
    fn kinship(&self, stroke: &Stroke, distances: &Grid<f32>, hull: &Mask) -> Option<Kin> {
        let share_within = |half_widths: f64| {
            let is_near =
                |&pixel: &usize| f64::from(distances[pixel]) <= half_widths * self.half_width + 1.0;
            stroke.piece.pixels().filter(is_near).count() as f64 / stroke.piece.area() as f64
        };
        let among = stroke.piece.share_in(hull) * stroke.piece.area() as f64;
        // Pictures that touch a wall make it unlike the others, but it still runs among them.
        if self.is_vast(stroke)
            && among > 10.0 * self.half_width * self.wall.thickness
            && share_within(3.0) > 0.0
        {
            return Some(Kin::Sure);
        }
        if !self.drew_long(stroke) && !self.drew_plain(stroke) {
            return None;
        }
        let is_among = stroke.piece.share_in(hull) > 0.3;
        // Where the pen skipped, the rest of the wall runs away from the gap. A caption runs along.
        if share_within(0.4) > 0.0 && (is_among || share_within(1.5) < 0.7) {
            return Some(Kin::Sure);
        }
        if !self.drew_long(stroke) || share_within(4.0) == 0.0 {
            return None;
        }
        let kin = if self.is_rivalled_by(stroke) || stroke.piece.share_in(hull) > 0.9 {
            Kin::Sure
        } else {
            Kin::Likely
        };
        // A piece of the border that only faint walls join to the rest.
        let is_alongside = share_within(4.0) > 0.8
            && self.drew_plain(stroke)
            && stroke.extent < self.wall.extent / 2.0
            && stroke.firmness() > 0.8 * self.wall.firmness();
        (is_among || is_alongside || self.drew_far_side(stroke)).then_some(kin)
    }

    /// Arrows are too short, pictures too solid, and words too intricate for their size.
    fn drew_long(&self, stroke: &Stroke) -> bool {
        let (extent, pitch) = (stroke.extent, 2.0 * self.half_width + self.wall.thickness);
        let is_airy = || stroke.length < 1.2 * (extent + stroke.room() / pitch);
        extent >= (5.0 * self.half_width).min(self.wall.extent / 3.0)
            && stroke.thickness < 2.5 * self.wall.thickness + 1.0
            && stroke.firmness() > 0.2 * self.wall.firmness()
            && (self.is_rivalled_by(stroke) || !stroke.is_on_brink && is_airy())
    }

    fn drew_plain(&self, stroke: &Stroke) -> bool {
        let extent = stroke.extent;
        extent > (1.5 * self.half_width).max(4.0 * stroke.thickness)
            && stroke.length < 2.0 * extent
            && stroke.thickness < 1.5 * self.wall.thickness
            && stroke.firmness() > 0.5 * self.wall.firmness()
    }

    fn is_vast(&self, stroke: &Stroke) -> bool {
        stroke.extent > self.wall.extent / 2.0 && stroke.length > self.wall.length / 4.0
    }

    /// Beyond the walls found so far, a straight or faint line is the edge of something else.
    fn drew_far_side(&self, stroke: &Stroke) -> bool {
        stroke.room() / stroke.extent > self.half_width + stroke.thickness
            && stroke.firmness() > 0.4 * self.wall.firmness()
    }

    fn is_rivalled_by(&self, stroke: &Stroke) -> bool {
        stroke.clarity > self.wall.clarity / 5.0
    }
}
