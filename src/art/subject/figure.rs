//! Picks the one figure from a photo's marks.

use super::doubt::{Doubt, Refusal};
use super::evidence::Evidence;
use super::gaps;
use super::ground::{Ground, Kind};
use super::marks::Marks;
use super::photo::Photo;
use super::rules::Ruling;
use super::sheet::area_of;
use crate::pixels::{Mask, Piece, Touch};

/// Marks this near each other, as a share of the photo, are taken together to size the figure.
const TOGETHER: f64 = 0.025;
/// A piece this near the figure, as a share of its size, belongs to it.
pub const NEAR: f64 = 0.045;
/// Of the rim, what must be ground. Foliage, a room or a crowd leaves less.
const CLEAR_RIM: f64 = 0.6;

pub struct Figure {
    /// With no holes.
    pub shape: Mask,
    /// What of it is not bare ground.
    pub ink: Mask,
    pub doubts: Vec<Doubt>,
    pub ruling: Ruling,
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
        let closed = gaps::filled(&ink, gaps::SMALL, size);
        let all = gaps::filled(&closed, gaps::WIDE, size);
        // Whoever made a picture on a plain ground meant all of it.
        let shape = if is_plain { all.clone() } else { main_group(&all, size) };
        let left_out = all.without(&shape);
        let evidence = Evidence {
            photo,
            ground,
            marks: &marks,
            shape: &shape,
            closed,
            left_out,
            strays,
            size,
            is_plain,
        };
        Ok(Self { doubts: evidence.doubts()?, ink: ink.and(&shape), shape, ruling: marks.ruling })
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
