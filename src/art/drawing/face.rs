//! Finds the small marks within a drawing, and which of them are its face.
//!
//! A child's eyes are dots, dashes or rings in any colour, so they are known by where they lie.

use super::Paper;
use super::crayons::Crayons;
use crate::art::{Anatomy, SIDE};
use crate::geometry::Region;
use crate::pixels::{Mask, Piece, Touch};

/// Lengths are in the picture's units. A mark lies this far within the outline.
const WITHIN: f64 = 2.5;
/// The least and most length of a mark, and the most of one that a line runs into.
const LENGTH: (f64, f64) = (2.0, 0.36 * SIDE);
const RING: f64 = 0.14 * SIDE;
/// A blot on a line is this many times as wide as the usual line, and at least twice this wide.
const BLOT: (f64, f64) = (2.0, 1.6);
/// Of the square round it, what a blot or a ring fills, and what a smile does at least.
const PLUMP: (f64, f64) = (0.42, 0.14);
/// Paper that is kept round each mark, so that no wall hides it.
const HALO: f64 = 1.7;
/// Marks within twice this of each other go together.
const TOGETHER: f64 = 0.085 * SIDE;
/// A face has no more marks than this. More are spots or stripes.
const MOST_FEATURES: usize = 8;

/// With no parts.
pub fn of(paper: &Paper, crayons: &Crayons) -> Anatomy {
    let marks = marks(paper, crayons).grown(HALO * paper.unit).enclosure(1.0);
    let features = marks.pieces(Touch::Corners);
    let huddles = marks.grown(TOGETHER * paper.unit).pieces(Touch::Corners);
    let members = |huddle: &Piece| {
        let huddle = marks.of_pieces([huddle]);
        features.iter().filter(|mark| mark.share_in(&huddle) > 0.0).collect::<Vec<_>>()
    };
    let mut sets: Vec<_> = huddles.iter().map(members).collect();
    // A face is a few marks together, and the highest such set. Toes and buttons lie lower.
    sets.sort_by_key(|set| !(2..=MOST_FEATURES).contains(&set.len()));
    let region = |set: &[&Piece]| paper.region(&marks.of_pieces(set.iter().copied()));
    let has_face = sets.first().is_some_and(|set| set.len() <= MOST_FEATURES);
    let face = if has_face { region(&sets.remove(0)) } else { Region::default() };
    let is_dot = |part: &Region| part.bounds().size().max_side() < RING;
    Anatomy {
        parts: Vec::new(),
        dots: Region::union_of(face.parts().into_iter().filter(is_dot)),
        face,
        patterns: sets.iter().map(|set| region(set)).collect(),
    }
}

fn marks(paper: &Paper, crayons: &Crayons) -> Mask {
    let (lines, unit) = (&crayons.lines, paper.unit);
    let edge = paper.shape.inverted().grown(WITHIN * unit);
    let fullness = |piece: &Piece| piece.area() as f64 / piece.extent().powi(2);
    let inner = |mask: &Mask, longest: f64, least_fullness: f64| {
        let mut pieces = mask.pieces(Touch::Corners);
        pieces.retain(|piece| {
            (LENGTH.0..longest).contains(&(piece.extent() / unit))
                && piece.share_in(&edge) == 0.0
                && fullness(piece) > least_fullness
        });
        mask.of_pieces(&pieces)
    };
    let half_line = lines.count() as f64 / lines.rim().count().max(1) as f64;
    let blots = lines.opened((BLOT.0 * half_line).max(BLOT.1 * unit));
    let rings = inner(&paper.shape.without(lines).opened(unit), RING, PLUMP.0);
    let spots = crayons.areas.iter().map(|(_, area)| inner(area, RING, PLUMP.0));
    let all = [inner(lines, LENGTH.1, 0.0), inner(&blots, LENGTH.1, PLUMP.1)];
    all.into_iter().chain(spots).fold(rings.grown(half_line), |all, more| all.or(&more))
}
