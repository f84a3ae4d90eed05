//! Picks out the strokes that make up a maze from among text, pictures, frames and clutter.
//!
//! The longest, clearest stroke is taken to be a wall. Others join it if they are near and look
//! like the work of the same pen.

use crate::geometry::{Shape, polyline};
use crate::puzzle::photo_maze::raster::{Grid, Mask, Piece, Touch, quantile};

/// The ink above one threshold.
pub struct Strokes {
    /// The clearest first.
    all: Vec<Stroke>,
    canvas: Mask,
}

struct Stroke {
    piece: Piece,
    length: f64,
    /// Its length, weighted by how far it clears the threshold: noise scores next to nothing.
    clarity: f64,
}

/// The walls that give a maze its outline, and their measurements in pixels.
pub struct Outline {
    pub walls: Mask,
    /// Half the width of a typical corridor.
    pub half_width: f64,
    pub thickness: f64,
}

impl Strokes {
    /// `peaks` is the strongest ink near each pixel.
    pub fn above(threshold: u8, ink: &Grid<u8>, peaks: &Grid<u8>) -> Self {
        let canvas = ink.map(|ink| ink > threshold);
        let rim = canvas.rim();
        let measure = |piece: Piece| {
            let edge = piece.pixels().filter(|&pixel| rim[pixel]);
            let (count, excess) = edge.fold((0.0, 0.0), |(count, excess), pixel| {
                (count + 1.0, excess + f64::from((peaks[pixel] - threshold).min(threshold)))
            });
            Stroke { piece, length: count / 2.0, clarity: excess }
        };
        let mut all: Vec<_> = canvas.pieces(Touch::Corners).into_iter().map(measure).collect();
        all.sort_by(|a, b| b.clarity.total_cmp(&a.clarity));
        Self { all, canvas }
    }

    /// How much this looks like a drawing. Two strokes, since the answer cuts a maze in two.
    pub fn clarity(&self) -> f64 {
        self.all.iter().take(2).map(|stroke| stroke.clarity).sum()
    }

    pub fn outline(&self) -> Option<Outline> {
        const MOST_ROUNDS: usize = 8;
        let mut others: Vec<_> = self.all.iter().filter(|stroke| !self.is_frame(stroke)).collect();
        let first = *others.first()?;
        let mut walls = self.canvas.of_pieces([&first.piece]);
        let half_width = self.half_width_within(&first.piece)?;
        others.remove(0);
        others.retain(|stroke| stroke.could_join(first, half_width));
        for _ in 0..MOST_ROUNDS {
            if others.is_empty() {
                break;
            }
            let near = walls.grown(4.0 * half_width + 1.0);
            let joining: Vec<_> =
                others.extract_if(.., |stroke| stroke.piece.share_in(&near) > 0.0).collect();
            if joining.is_empty() {
                break;
            }
            joining.iter().for_each(|stroke| walls.paint(&stroke.piece, true));
        }
        let half_width = self.half_width_within(&walls.as_piece())?;
        Some(Outline { walls, half_width, thickness: first.thickness() })
    }

    /// A plain closed line round a longer drawing: a printed frame, or the edge of a card.
    fn is_frame(&self, stroke: &Stroke) -> bool {
        if stroke.clarity < self.all[0].clarity / 8.0 {
            return false;
        }
        let hull = stroke.piece.hull();
        if stroke.length > 1.2 * polyline::length(&hull) {
            return false;
        }
        let enclosed = self.canvas.of_pieces([&stroke.piece]).enclosure(1.0);
        let held = self.all.iter().filter(|other| other.piece.share_in(&enclosed) > 0.9);
        held.map(|other| other.length).sum::<f64>() > 2.0 * stroke.length
            && enclosed.count() as f64 > 0.8 * polyline::to_path([hull]).area().abs()
    }

    /// Lines drawn ever further from the walls keep their length until they meet in the middle
    /// of a corridor. This is the distance by which half of that length has gone.
    fn half_width_within(&self, walls: &Piece) -> Option<f64> {
        let least = walls.extent() / 20.0;
        let long = self.all.iter().filter(|stroke| stroke.length > least.min(30.0));
        let distances = self.canvas.of_pieces(long.map(|stroke| &stroke.piece)).distances();
        let mut lengths = vec![0.0; self.canvas.width + self.canvas.height + 3];
        for pixel in self.canvas.of_hull(&walls.hull()).pixels() {
            if let Some(length) = lengths.get_mut(distances[pixel].round() as usize) {
                *length += 1.0;
            }
        }
        let half = f64::max(lengths[1], lengths[2]) / 2.0;
        let last = (1..lengths.len() - 1).find(|&step| lengths[step + 1] < half)?;
        Some(last as f64 - 0.5 + (lengths[last] - half) / (lengths[last] - lengths[last + 1]))
    }
}

impl Stroke {
    fn thickness(&self) -> f64 {
        self.piece.area() as f64 / self.length
    }

    /// Arrows are too short, pictures too solid, and words too intricate for their size.
    fn could_join(&self, wall: &Self, half_width: f64) -> bool {
        let extent = self.piece.extent();
        if extent < (5.0 * half_width).min(wall.piece.extent() / 3.0) {
            return false;
        }
        let room = polyline::to_path([self.piece.hull()]).area().abs();
        let pitch = 2.0 * half_width + wall.thickness();
        let is_major = self.clarity > wall.clarity / 5.0;
        self.thickness() < 2.5 * wall.thickness() + 1.0
            && self.clarity / self.length > 0.4 * wall.clarity / wall.length
            && (is_major || self.length < 1.2 * (extent + room / pitch))
    }
}

impl Outline {
    /// The ink along the middle of a typical wall.
    pub fn strength(&self, ink: &Grid<u8>) -> u8 {
        let peaks = ink.highest((self.thickness / 2.0).ceil() as usize);
        quantile(self.walls.rim().pixels().map(|pixel| peaks[pixel]), 0.5)
    }
}
