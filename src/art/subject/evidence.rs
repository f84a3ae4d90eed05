//! Judges whether a figure is the picture's one subject, and how sure its outline is.

use super::doubt::{Doubt, Refusal};
use super::figure::NEAR;
use super::gaps::{self, Gap};
use super::ground::{Ground, Kind};
use super::marks::Marks;
use super::photo::{Photo, is_shade_of};
use super::rules::Ruling;
use super::sheet::area_of;
use crate::pixels::{Mask, Piece, Touch};

/// The least of the photo that a figure's hull covers.
const SMALLEST: f64 = 0.006;
/// Of the rim, what a figure covers to be doubted and to be refused. On a plain ground it may
/// have been cropped close on purpose, and what crosses a sheet's edge is hardly on the sheet.
const ON_RIM: (f64, f64) = (0.006, 0.22);
const ON_PLAIN_RIM: f64 = 0.3;
const ON_SHEETS_RIM: f64 = 0.07;
/// What is left out, over the figure's area: to be doubted, to be refused if the figure's lines
/// are open too, and to be refused.
const LEFT_OUT: [f64; 3] = [0.2, 0.6, 1.5];
/// A piece this near the figure, as a share of its size, may have been meant to join it.
const STRAYED: f64 = 0.2;
/// One that is longer than this is no speck.
const SCRAP: f64 = 0.1;
/// A figure in more pieces than this, with less than this share in the largest, is many things.
const SCATTERED: (usize, f64) = (6, 0.55);
/// One that runs out of the picture is a scene if it is in more pieces than this.
const RAGGED: usize = 3;
/// Ground of another colour beside the figure, over the figure's area, that may be a piece of it.
const ON_BACKDROP: f64 = 0.03;
/// How much larger another reading of the lines may make the figure, and still be the same.
const SAME: f64 = 1.1;
/// The most of a figure that is lines with nothing behind them, as stick limbs are. The second is
/// for faint lines, of which a stretch may be lost in a shadow or rubbed out with a rule.
const MOST_LINES: (f64, f64) = (0.3, 0.012);

pub struct Evidence<'a> {
    pub photo: &'a Photo,
    pub ground: &'a Ground,
    pub marks: &'a Marks,
    pub shape: &'a Mask,
    /// All the marks, with only their small gaps closed.
    pub closed: Mask,
    pub left_out: Mask,
    /// What comes in over the rim.
    pub strays: Mask,
    /// The figure's length in pixels.
    pub size: f64,
    pub is_plain: bool,
}

impl Evidence<'_> {
    pub fn doubts(&self) -> Result<Vec<Doubt>, Refusal> {
        let Self { photo, ground, marks, shape, size, is_plain, .. } = *self;
        let (area, on_rim) = (shape.count() as f64, photo.share_of_rim(shape));
        let (left_out, pieces) =
            (self.left_out.count() as f64 / area, shape.pieces(Touch::Corners));
        if !is_plain {
            let largest = pieces.iter().map(Piece::area).max().unwrap_or(0) as f64;
            let is_small =
                area_of(&shape.as_piece().hull()) < SMALLEST * photo.field.count() as f64;
            if is_small || on_rim > if photo.is_part { ON_SHEETS_RIM } else { ON_RIM.1 } {
                return Err(Refusal::Busy);
            } else if left_out > LEFT_OUT[2]
                || pieces.len() > SCATTERED.0 && largest < SCATTERED.1 * area
            {
                return Err(Refusal::Several);
            }
        }
        let apart = shape.distances();
        let is_within = |reach: f64, pixel: usize| f64::from(apart[pixel]) < reach * size;
        let is_cropped = on_rim > if is_plain { ON_PLAIN_RIM } else { ON_RIM.0 }
            || self.strays.pixels().any(|pixel| is_within(NEAR, pixel));
        let lines = gaps::lines(shape, size).count() as f64 / area;
        let is_open = area > SAME * self.closed.and(shape).count() as f64
            || lines > MOST_LINES.0
            || self.grows(shape, gaps::BAYS);
        let is_faint = !is_open
            && (marks.is_faint && marks.ruling == Ruling::Erased && lines > MOST_LINES.1
                || self.grows(&marks.possible.without(&self.strays).or(shape), gaps::SMALL));
        // Lines that fail to close have little area, but may have been most of the figure.
        let is_lost = |piece: &Piece| {
            piece.pixels().any(|pixel| is_within(STRAYED, pixel))
                && area_of(&piece.hull()) > LEFT_OUT[0] * area
        };
        let loose = self.left_out.pieces(Touch::Corners);
        let has_others = left_out > LEFT_OUT[0] || loose.iter().any(is_lost);
        // Loose ends and scraps are what is left where a line or a pale colour was lost.
        let is_scrap = |piece: &Piece| {
            piece.extent() > SCRAP * size && piece.pixels().any(|pixel| is_within(STRAYED, pixel))
        };
        let is_unfinished = marks.is_faint && lines > MOST_LINES.1 || loose.iter().any(is_scrap);
        let is_backdrop = |&pixel: &usize| {
            is_within(NEAR, pixel) && !is_shade_of(photo.colour(pixel), ground.typical)
        };
        let is_on_backdrop = match ground.kind {
            Kind::Surface => {
                ground.bare.pixels().filter(is_backdrop).count() as f64 > ON_BACKDROP * area
            }
            kind => kind == Kind::Backdrop,
        };
        let is_on_surface = ground.kind == Kind::Surface && !ground.is_paper();

        // What runs out of a photo, and is unclear in other ways too, is a piece of a scene.
        let is_scene = if ground.is_paper() {
            has_others && (is_open || is_faint) || on_rim > ON_RIM.1 / 2.0 && pieces.len() > RAGGED
        } else {
            is_open || is_on_surface || pieces.len() > RAGGED
        };
        if is_cropped && is_scene && !is_plain {
            return Err(Refusal::Busy);
        } else if is_open && left_out > LEFT_OUT[1] {
            return Err(Refusal::Several);
        }
        let doubts = [
            (is_cropped, Doubt::Cropped),
            (is_open, Doubt::Open),
            (is_faint || is_unfinished || ground.fading as f64 > (SAME - 1.0) * area, Doubt::Faint),
            (has_others, Doubt::Others),
            (is_on_backdrop, Doubt::Backdrop),
            (is_on_surface, Doubt::Surface),
        ];
        Ok(doubts.into_iter().filter_map(|(holds, doubt)| holds.then_some(doubt)).collect())
    }

    /// Whether filling `marks` across `gaps` would make the figure much larger.
    fn grows(&self, marks: &Mask, gaps: &[Gap]) -> bool {
        let pieces = gaps::filled(marks, gaps, self.size).pieces(Touch::Corners);
        let joined = pieces.iter().filter(|piece| piece.share_in(self.shape) > 0.0);
        joined.map(Piece::area).sum::<usize>() as f64 > SAME * self.shape.count() as f64
    }
}
