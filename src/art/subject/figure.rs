//! Picks the one figure from a photo's marks, and judges how sure its outline is.

use super::doubt::{Doubt, Refusal};
use super::gaps;
use super::ground::{Ground, Kind};
use super::marks::Marks;
use super::photo::{Photo, is_shade_of};
use super::sheet::area_of;
use crate::pixels::{Mask, Piece, Touch};

/// Marks this near each other, as a share of the photo, are taken together to size the figure.
const TOGETHER: f64 = 0.025;
/// A piece this near the figure, as a share of its size, belongs to it.
const NEAR: f64 = 0.045;
/// One this near may have been meant to.
const STRAYED: f64 = 0.15;
/// A figure in more pieces than this, with less than this share in the largest, is many things.
const SCATTERED: (usize, f64) = (6, 0.55);
/// The least of the photo that a figure's hull covers, unless the ground is plain.
const SMALLEST: f64 = 0.006;
/// Of the rim, what must be ground. Foliage, a room or a crowd leaves less.
const CLEAR_RIM: f64 = 0.6;
/// Of the rim, what a figure covers to be doubted and to be refused. On a plain ground it may
/// have been cropped close on purpose.
const ON_RIM: (f64, f64) = (0.006, 0.22);
const ON_PLAIN_RIM: f64 = 0.3;
/// What is left out, over the figure's area, to be doubted and to be refused.
const LEFT_OUT: (f64, f64) = (0.2, 1.5);
/// How much larger another reading of the lines may make the figure, and still be the same.
const SAME: f64 = 1.1;
/// The most of a figure that is lines with nothing behind them, as stick limbs are.
const MOST_LINES: f64 = 0.3;

pub struct Figure {
    /// With no holes.
    pub shape: Mask,
    /// What of it is not bare ground.
    pub ink: Mask,
    pub doubts: Vec<Doubt>,
    /// Whether its paper's ruling was rubbed out.
    pub is_ruled: bool,
}

impl Figure {
    pub fn of(photo: &Photo, ground: &Ground) -> Result<Self, Refusal> {
        let is_plain = ground.kind == Kind::Plain && !photo.is_part;
        if ground.kind == Kind::Scenery || !is_plain && photo.share_of_rim(&ground.bare) < CLEAR_RIM
        {
            return Err(Refusal::Busy);
        }
        let marks = Marks::of(photo, ground);
        let (ink, strays) = without_strays(&marks.sure, photo, is_plain);
        let size = size(&ink, photo).ok_or(Refusal::Blank)?;
        let all = gaps::filled(&ink, gaps::SMALL, size);
        let guessed = gaps::filled(&all, gaps::WIDE, size);
        // Whoever made a picture on a plain ground meant all of it.
        let shape = if is_plain { guessed.clone() } else { main_group(&guessed, size) };

        let (area, on_rim) = (shape.count() as f64, photo.share_of_rim(&shape));
        let left_out = (guessed.count() as f64 - area) / area;
        let hull = area_of(&shape.as_piece().hull());
        let pieces = shape.pieces(Touch::Corners);
        let largest = pieces.iter().map(Piece::area).max().unwrap_or(0) as f64;
        if !is_plain && (on_rim > ON_RIM.1 || hull < SMALLEST * photo.field.count() as f64) {
            return Err(Refusal::Busy);
        } else if left_out > LEFT_OUT.1
            || !is_plain && pieces.len() > SCATTERED.0 && largest < SCATTERED.1 * area
        {
            return Err(Refusal::Several);
        }
        let apart = shape.distances();
        let within =
            |reach: f64, other: &Mask| other.pixels().any(|pixel| f64::from(apart[pixel]) <= reach);
        // Lines that fail to close have little area, but may have been most of the figure.
        let loose = guessed.without(&shape).pieces(Touch::Corners);
        let is_lost = |piece: &Piece| {
            piece.pixels().any(|pixel| f64::from(apart[pixel]) < STRAYED * size)
                && area_of(&piece.hull()) > LEFT_OUT.0 * area
        };
        let backdrop =
            photo.wherever(|colour| !is_shade_of(colour, ground.typical)).and(&ground.bare);
        let is_on_backdrop = ground.kind == Kind::Surface
            && within(NEAR * size / 2.0, &backdrop.opened(NEAR * size / 2.0));
        let grows = |marks: &Mask, gaps| {
            let other = gaps::filled(marks, gaps, size);
            let pieces = other.pieces(Touch::Corners);
            let joined = pieces.iter().filter(|piece| piece.share_in(&shape) > 0.0);
            joined.map(Piece::area).sum::<usize>() as f64 > SAME * area
        };
        let is_cut = on_rim > if is_plain { ON_PLAIN_RIM } else { ON_RIM.0 };
        let is_open = area > SAME * all.and(&shape).count() as f64
            || gaps::lines(&shape, size).count() as f64 > MOST_LINES * area
            || grows(&shape, gaps::BAYS);
        let faint = marks.possible.without(&strays).or(&shape);
        let doubts = [
            (is_cut || within(NEAR * size, &strays), Doubt::Cropped),
            (is_open, Doubt::Open),
            (!is_open && grows(&faint, gaps::SMALL), Doubt::Faint),
            (left_out > LEFT_OUT.0 || loose.iter().any(is_lost), Doubt::Others),
            (is_on_backdrop || ground.kind == Kind::Backdrop, Doubt::Backdrop),
            (ground.kind == Kind::Surface && !ground.is_paper(), Doubt::Surface),
        ];
        let doubts: Vec<_> =
            doubts.into_iter().filter_map(|(holds, doubt)| holds.then_some(doubt)).collect();
        // What runs out of a photo, and is unclear in other ways too, is a piece of a scene.
        let others = if ground.is_paper() && on_rim < ON_RIM.1 / 2.0 { 2 } else { 1 };
        if doubts.first() == Some(&Doubt::Cropped)
            && !is_plain
            && doubts.iter().skip(1).filter(|&&it| it != Doubt::Backdrop).count() >= others
        {
            return Err(Refusal::Busy);
        }
        Ok(Self { ink: ink.and(&shape), doubts, shape, is_ruled: marks.is_ruled })
    }
}

/// Parts the marks from what comes in over the rim: a hand, a pencil or a strip of the table.
/// The figure itself stays, even if it touches the rim.
fn without_strays(marks: &Mask, photo: &Photo, is_plain: bool) -> (Mask, Mask) {
    if is_plain {
        return (marks.clone(), marks.like(false));
    }
    let rim = photo.rim.map(u8::from).highest(2).map(|near| near > 0);
    let pieces = gaps::filled(marks, gaps::NONE, photo.side()).pieces(Touch::Corners);
    let (mut strays, inner): (Vec<_>, Vec<_>) =
        pieces.into_iter().partition(|piece| piece.share_in(&rim) > 0.0);
    let best_inner = inner.iter().map(|piece| area_of(&piece.hull())).fold(0.0, f64::max);
    strays.sort_by_key(Piece::area);
    strays.pop_if(|largest| largest.area() as f64 > 2.0 * best_inner);
    let strays = marks.of_pieces(&strays).and(marks);
    (marks.without(&strays), strays)
}

/// The length of the largest huddle of marks.
fn size(ink: &Mask, photo: &Photo) -> Option<f64> {
    let reach = TOGETHER * photo.side();
    let huddles = ink.grown(reach).pieces(Touch::Corners);
    let largest = huddles.iter().max_by_key(|huddle| huddle.area())?;
    Some(ink.of_pieces([largest]).and(ink).as_piece().extent())
}

/// The largest piece, and those that are near it or near one of those.
fn main_group(shape: &Mask, size: f64) -> Mask {
    let groups = shape.grown(NEAR * size / 2.0).pieces(Touch::Corners);
    let area = |group: &&Piece| group.pixels().filter(|&pixel| shape[pixel]).count();
    shape.of_pieces(groups.iter().max_by_key(area)).and(shape)
}
