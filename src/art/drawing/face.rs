//! Finds the small marks within a drawing, and which of them are its face.
//!
//! A child's eyes are dots, dashes or rings in any colour, so they are known by where they lie.

use super::Paper;
use super::crayons::Crayons;
use crate::art::{Anatomy, SIDE};
use crate::geometry::Rect;
use crate::pixels::{Mask, Piece, Touch, quantile};

/// Lengths are in the picture's units. A mark lies this far within the outline.
const WITHIN: f64 = 2.5;
/// The least and most length of a mark, and the most of a mouth, which is wider than it is tall.
const LENGTH: (f64, f64) = (2.0, 0.15 * SIDE);
const MOUTH: f64 = 0.4 * SIDE;
/// A blot on a line is this many times as wide as the usual line, and at least twice this wide.
const BLOT: (f64, f64) = (2.2, 2.2);
/// Of the square round it, what a blot or a spot fills.
const PLUMP: f64 = 0.4;
/// How far another pen's share of some channel is from the usual pen's.
const OTHER_PEN: f32 = 0.25;
/// Paper that is kept round each mark, so that no wall hides it.
const HALO: f64 = 1.7;
/// Marks within twice this of each other go together.
const TOGETHER: f64 = 0.08 * SIDE;
/// A face has no more marks than this, and a pattern has at least this many.
const MOST_FEATURES: usize = 9;
const LEAST_PATTERN: usize = 3;
/// Two eyes' lengths are within this ratio, and the line between them is no steeper than this.
const PAIR: (f64, f64) = (1.8, 0.6);

/// With no parts.
pub fn of(paper: &Paper, crayons: &Crayons) -> Anatomy {
    let marks = marks(paper, crayons).enclosure(1.0);
    let features = marks.pieces(Touch::Corners);
    let huddles = marks.grown(TOGETHER * paper.unit).pieces(Touch::Corners);
    let members = |huddle: &Piece| {
        let huddle = marks.of_pieces([huddle]);
        features.iter().filter(|mark| mark.share_in(&huddle) > 0.0).collect::<Vec<_>>()
    };
    let mut sets: Vec<_> = huddles.iter().map(members).collect();
    // A face has a pair of eyes, or else is the highest set. Toes and buttons lie lower.
    sets.sort_by_key(|set| (set.len() > MOST_FEATURES, !has_pair(set)));
    let region = |set: &[&Piece]| {
        paper.region(&marks.of_pieces(set.iter().copied()).grown(HALO * paper.unit)).without_holes()
    };
    let mut face = if sets.is_empty() { Vec::new() } else { sets.remove(0) };
    // Among many spots or scribbles, the highest marks are likeliest to be the face.
    if face.len() > MOST_FEATURES {
        sets.push(face.split_off(if has_pair(&face[..LEAST_PATTERN]) { LEAST_PATTERN } else { 0 }));
    }
    let mut dots = face.clone();
    dots.retain(|mark| mark.extent() < LENGTH.1 * paper.unit);
    let patterns = sets.iter().filter(|set| set.len() >= LEAST_PATTERN).map(|set| region(set));
    Anatomy {
        parts: Vec::new(),
        dots: region(&dots),
        face: region(&face),
        patterns: patterns.collect(),
    }
}

fn has_pair(set: &[&Piece]) -> bool {
    let boxes: Vec<_> = set.iter().map(|mark| mark.bounds()).collect();
    let are_eyes = |left: &Rect, right: &Rect| {
        let (apart, ratio) =
            (right.center() - left.center(), left.size().max_side() / right.size().max_side());
        apart.y.abs() < PAIR.1 * apart.x && ratio.max(ratio.recip()) < PAIR.0
    };
    boxes.iter().any(|left| boxes.iter().any(|right| are_eyes(left, right)))
}

/// Whatever is small and stands alone: by touching no line, by its thickness, or by its colour.
fn marks(paper: &Paper, crayons: &Crayons) -> Mask {
    let (lines, unit) = (&crayons.lines, paper.unit);
    let edge = paper.shape.inverted().grown(WITHIN * unit);
    let inner = |mask: &Mask, least_fullness: f64| {
        let mut pieces = mask.pieces(Touch::Corners);
        pieces.retain(|piece| {
            let size = piece.bounds().size();
            let longest = if size.width > 1.5 * size.height { MOUTH } else { LENGTH.1 };
            (LENGTH.0..longest).contains(&(size.max_side() / unit))
                && piece.share_in(&edge) == 0.0
                && piece.area() as f64 > least_fullness * size.max_side().powi(2)
        });
        mask.of_pieces(&pieces)
    };
    let half_line = lines.count() as f64 / lines.rim().count().max(1) as f64;
    let blots = lines.opened((BLOT.0 * half_line).max(BLOT.1 * unit));
    let spots = crayons.areas.iter().map(|(_, area)| inner(area, PLUMP));
    let all = [inner(&blots, PLUMP), inner(&other_pens(paper, crayons).opened(unit), 0.0)];
    all.into_iter().chain(spots).fold(inner(lines, 0.0), |all, more| all.or(&more))
}

/// In a drawing of lines, the ink that is not the colour of most of it.
fn other_pens(paper: &Paper, crayons: &Crayons) -> Mask {
    let hue = |pixel: usize| {
        let taken = crayons.pens.each_ref().map(|plane| plane[pixel]);
        taken.map(|own| own / taken.into_iter().fold(f32::EPSILON, f32::max))
    };
    let usual = [0, 1, 2].map(|i| {
        let shares = crayons.lines.pixels().map(|pixel| (255.0 * hue(pixel)[i]) as u8);
        f32::from(quantile(shares, 0.5)) / 255.0
    });
    let mut other = paper.ink.like(false);
    for pixel in paper.ink.pixels() {
        let own = hue(pixel);
        other[pixel] = (0..3).any(|i| (own[i] - usual[i]).abs() > OTHER_PEN);
    }
    other
}
