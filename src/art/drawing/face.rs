//! Finds the small marks within a drawing, and which of them are its face.
//!
//! A child's eyes are dots, dashes or rings in any colour, so they are known by where they lie.

use super::Paper;
use super::crayons::Crayons;
use crate::art::{Anatomy, SIDE};
use crate::geometry::{Insets, Rect};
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
/// A face has no more marks than this, and a pattern has at least this many.
const MOST_FEATURES: usize = 7;
const LEAST_PATTERN: usize = 3;
/// Scribble has hundreds, and only the largest could matter.
const MOST_MARKS: usize = 40;
/// Two eyes' lengths are within this ratio, and the line between them is no steeper than this
/// and no longer than this.
const PAIR: (f64, f64, f64) = (1.8, 0.6, 0.55 * SIDE);
/// How far a face reaches from between its eyes, in the distance between them.
const FACE: Insets = Insets::new(0.95, 0.55, 0.95, 2.2);

/// With no parts.
pub fn of(paper: &Paper, crayons: &Crayons) -> Anatomy {
    let marks = marks(paper, crayons).enclosure(1.0);
    let mut all = marks.pieces(Touch::Corners);
    all.sort_by_key(|mark| std::cmp::Reverse(mark.area()));
    all.truncate(MOST_MARKS);
    let is_dot = |mark: &&Piece| mark.extent() < LENGTH.1 * paper.unit;
    let is_plump = |mark: &&Piece| mark.area() as f64 > PLUMP * mark.extent().powi(2);
    // Eyes are bold, and lie high. Toes and buttons lie lower.
    let merit = |mark: &Piece| {
        let height = 1.0 - mark.bounds().center().y / marks.bounds().height();
        (mark.area() as f64).sqrt() * height.powi(2)
    };
    let dots: Vec<_> = all.iter().filter(is_dot).collect();
    let pairs = dots.iter().flat_map(|&left| dots.iter().map(move |&right| [left, right]));
    let pairs = pairs.filter(|pair| are_eyes(pair.map(Piece::bounds), paper.unit));
    let least = |[left, right]: [&Piece; 2]| merit(left).min(merit(right));
    let (eyes, mut face) = match pairs.max_by(|a, b| least(*a).total_cmp(&least(*b))) {
        Some(pair) => {
            let [left, right] = pair.map(|eye| eye.bounds().center());
            let area = Rect::from_center_size(left.midpoint(right), (0.0, 0.0))
                + FACE * left.distance(right);
            (
                pair.to_vec(),
                all.iter().filter(|mark| area.contains(mark.bounds().center())).collect(),
            )
        }
        // A head from the side has one.
        None => {
            let eye =
                dots.iter().copied().filter(is_plump).max_by(|a, b| merit(a).total_cmp(&merit(b)));
            (Vec::from_iter(eye), Vec::new())
        }
    };
    face.truncate(MOST_FEATURES);
    face.extend(&eyes);
    let is_free = |mark: &&Piece| !face.iter().any(|feature| std::ptr::eq(*feature, *mark));
    let spots: Vec<_> = dots.iter().copied().filter(is_plump).filter(is_free).collect();
    let region = |set: &[&Piece]| {
        paper.region(&marks.of_pieces(set.iter().copied()).grown(HALO * paper.unit)).without_holes()
    };
    Anatomy {
        parts: Vec::new(),
        dots: region(&eyes),
        face: region(&face),
        patterns: Vec::from_iter((spots.len() >= LEAST_PATTERN).then(|| region(&spots))),
    }
}

fn are_eyes([left, right]: [Rect; 2], unit: f64) -> bool {
    let apart = right.center() - left.center();
    let ratio = left.size().max_side() / right.size().max_side();
    apart.y.abs() < PAIR.1 * apart.x && apart.x < PAIR.2 * unit && ratio.max(ratio.recip()) < PAIR.0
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
