//! Fills what lines enclose, across the gaps that a hand leaves in them.
//!
//! A gap is told from the space between two legs by what lies behind it, which is far wider.

use crate::pixels::{Mask, Piece, Touch};

/// Half of a gap's width, as a share of the figure's size, and how many times as wide the space
/// behind it must be.
pub struct Gap(f64, f64);

pub const NONE: &[Gap] = &[Gap(0.002, 0.0)];
pub const SMALL: &[Gap] = &[Gap(0.011, 0.0), Gap(0.02, 1.5), Gap(0.035, 1.8), Gap(0.05, 2.2)];
pub const WIDE: &[Gap] = &[Gap(0.055, 1.6), Gap(0.08, 1.7)];
/// These are as likely to be bays in the outline.
pub const BAYS: &[Gap] = &[Gap(0.035, 1.1), Gap(0.06, 1.05), Gap(0.09, 1.05), Gap(0.14, 1.05)];

/// Half of the widest line, as a share of the figure's size.
const LINE: f64 = 0.02;
/// The least of a space's wall that is a line with nothing behind it, if a gap leads to it.
const THIN_WALL: f64 = 0.15;

/// `marks` and all that they enclose, with no holes. The figure is `size` pixels long.
pub fn filled(marks: &Mask, gaps: &[Gap], size: f64) -> Mask {
    // Only the figure's surroundings are worked on, with room to pass round it.
    let area = marks.as_piece().bounds();
    if area.is_zero_area() {
        return marks.clone();
    }
    let margin = gaps.iter().map(|gap| (gap.0 * size) as usize).max().unwrap_or(0) + 3;
    let mut shape = without_holes(&marks.cropped(area).padded(margin, false));
    let mut distances = shape.distances();
    for &Gap(half_width, wider) in gaps {
        let radius = (half_width * size).max(1.0);
        let free = distances.map(|distance| f64::from(distance) > radius);
        // The first is the outside, which holds the top left corner.
        let mut spaces = free.pieces(Touch::Sides).split_off(1);
        spaces.retain(|it| it.pixels().any(|pixel| f64::from(distances[pixel]) > wider * radius));
        if spaces.is_empty() {
            continue;
        }
        let whole = shape.of_pieces(&spaces).grown(radius + 1.5);
        let mut spaces = whole.pieces(Touch::Sides);
        if wider > 0.0 {
            let lines = lines(&shape, size);
            let is_leaky = |it: &Piece| it.share_in(&lines) >= THIN_WALL * it.share_in(&shape);
            spaces.retain(is_leaky);
        }
        shape = without_holes(&shape.or(&shape.of_pieces(&spaces)));
        distances = shape.distances();
    }
    let (shape, mut placed) = (shape.unpadded(margin), marks.like(false));
    for (y, row) in shape.cells.chunks(shape.width).enumerate() {
        let first = (area.y0 as usize + y) * placed.width + area.x0 as usize;
        placed.cells[first..][..row.len()].copy_from_slice(row);
    }
    placed
}

/// The parts of `shape` that are only lines.
pub fn lines(shape: &Mask, size: f64) -> Mask {
    shape.without(&shape.opened(LINE * size))
}

/// The top left corner must be free.
fn without_holes(shape: &Mask) -> Mask {
    shape.of_pieces(shape.inverted().pieces(Touch::Sides).first()).inverted()
}
