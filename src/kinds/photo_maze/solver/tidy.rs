//! Decides which ink is wall: closes pinholes, and drops specks, arrows and the dots at the ends.

use super::outline::Outline;
use crate::geometry::Point;
use crate::pixels::{Mask, Piece, Touch};

pub struct Tidier<'a> {
    pub outline: &'a Outline,
    /// The inside, less a strip along its edge where arrows lie.
    pub core: &'a Mask,
    /// Those that are known.
    pub ends: Vec<Point>,
    pub strength: f64,
}

impl Tidier<'_> {
    pub fn walls(&self, ink: &Mask) -> Mask {
        let size = self.strength * self.outline.half_width;
        // In narrow corridors a vote would fill the corners, and then the corridor.
        let ink = if size >= 3.0 { with_majority(ink) } else { ink.clone() };
        let speck = (0.15 * size * size).min(4.0 * self.strength * self.outline.thickness.powi(2));
        let pieces = ink.pieces(Touch::Corners);
        let is_kept = |piece: &&Piece| piece.area() as f64 >= speck && self.is_wall(piece);
        let mut walls = ink.of_pieces(pieces.iter().filter(is_kept));
        for hole in walls.inverted().pieces(Touch::Sides) {
            if (hole.area() as f64) < size * size {
                walls.paint(&hole, true);
            }
        }
        walls
    }

    fn is_wall(&self, piece: &Piece) -> bool {
        piece.share_in(&self.outline.walls) > 0.0
            || (piece.share_in(self.core) > 0.95 && !self.is_dot(piece))
    }

    /// A round blot that is plumper than any wall, or that an end was placed on.
    fn is_dot(&self, piece: &Piece) -> bool {
        let bounds = piece.bounds();
        let (short, long) = (bounds.size().min_side(), bounds.size().max_side());
        let is_round = short > 0.7 * long && piece.area() as f64 > 0.65 * bounds.area();
        let is_end = self.ends.iter().any(|&end| bounds.contains(end));
        is_round
            && long < 6.0 * self.outline.half_width
            && (is_end || short > (1.2 * self.outline.thickness + 1.0).max(self.outline.half_width))
    }
}

/// Paper becomes ink where most of its neighbours are. Ink stays, so no wall is thinned.
fn with_majority(ink: &Mask) -> Mask {
    let (mut voted, width) = (ink.clone(), ink.width);
    let three = |pixel: usize| ink.cells[pixel - 1..=pixel + 1].iter().filter(|&&set| set).count();
    for pixel in width + 1..ink.cells.len() - width - 1 {
        voted[pixel] |= three(pixel - width) + three(pixel) + three(pixel + width) >= 5;
    }
    voted
}
