//! Draws a grid of numbers: softly tinted squares, within heavy borders that have round corners.

use super::{BLANK, Filling, ages};
use crate::age::Age;
use crate::geometry::{Affine, FLATNESS, Rect, Shape, Size, polyline};
use crate::model::Space;
use crate::puzzle::{Medium, Setback, Style, View};
use crate::scene::{Color, Item};
use crate::toolkit::grid::Grid;
use crate::toolkit::lattice::{Lattice, OVERLAP, Position};
use crate::units::{Mm, Pitches};

/// Beyond the squares, for the outer border.
pub const RIM: Pitches = Pitches(0.06);
/// The radius inside a region's corners.
const CORNER: Pitches = Pitches(0.13);
const BORDER: Pitches = Pitches(0.062);
const WIDEST_BORDER: Mm = Mm(1.8);
/// However small the grid, a border is this many times as wide as the lines within it.
const BORDER_TO_LINE: f64 = 2.4;
const LINE: Pitches = Pitches(0.014);
/// The share of white in those lines, and in the ground of a tinted square.
const LINE_WHITE: f64 = 0.4;
pub const GROUND_WHITE: f64 = 0.25;
/// The em of a single digit, and the width that no number exceeds.
const DIGIT: Pitches = Pitches(0.62);
const WIDEST_NUMBER: Pitches = Pitches(0.66);
/// The least square in which an answer's digit is easily read.
pub const LEGIBLE_PITCH: Mm = Mm(4.6);

/// Round a bare grid, in its own coordinates.
pub fn outline(rows: usize, cols: usize) -> Rect {
    Lattice::bounds(rows, cols).inset(RIM.0)
}

/// For a figure with this `extent` in its grid's coordinates, that can be read at `legible`.
pub fn space(extent: Rect, age: Age, legible: Mm) -> Space {
    let size = extent.size();
    Space { puzzle: size * ages::least_pitch(age).mm(), miniature: legible * size.max_side() }
}

/// What a secret's panel leaves of the frame.
pub fn room(medium: &Medium) -> Result<Size, Setback> {
    medium.room_beside(&[]).map_err(Setback::Hopeless)
}

/// Where `extent`, in the grid's own coordinates, lies in the frame.
pub fn placed(lattice: &Lattice, extent: Rect) -> Rect {
    let to_frame =
        Affine::scale(lattice.pitch.mm()).then_translate(lattice.area.origin().to_vec2());
    to_frame.transform_rect_bbox(extent)
}

/// The width of the lines within a region.
pub fn line(lattice: &Lattice, style: &Style) -> f64 {
    style.line(LINE.of(lattice.pitch))
}

/// The empty grid. `regions` are numbered from 0, and `tint` gives each square's ground.
pub fn board(
    lattice: &Lattice,
    regions: &Grid<u16>,
    tint: impl Fn(Position) -> Color,
    style: &Style,
) -> Vec<Item> {
    let (Lattice { area, pitch }, line) = (*lattice, line(lattice, style));
    let border = BORDER.of(pitch).min(WIDEST_BORDER.mm()).max(BORDER_TO_LINE * line);
    let (inner, outer) = (CORNER.of(pitch), CORNER.of(pitch) + border);

    let mut items = Vec::new();
    if !style.line_art {
        let tinted = regions.positions().filter(|&at| tint(at) != Color::WHITE);
        let squares = tinted.map(|at| Item::fill(lattice.square(at), tint(at)));
        let ground = [Item::fill(area, Color::WHITE)].into_iter().chain(squares).collect();
        items.push(Item::clipped(area.to_rounded_rect(inner + border / 2.0), ground));
    }
    let corner = |row, col| lattice.square((row, col)).origin();
    let across = (1..regions.rows).map(|row| [corner(row, 0), corner(row, regions.cols)]);
    let down = (1..regions.cols).map(|col| [corner(0, col), corner(regions.rows, col)]);
    let faint = style.ink.mix(Color::WHITE, LINE_WHITE);
    items.push(Item::stroke(polyline::to_path(across.chain(down)), faint, line));

    // The borders are one sheet of ink, with a window cut for each region.
    let mut path = area.inset(border / 2.0).to_rounded_rect(outer).to_path(FLATNESS);
    for region in 0..=regions.cells.iter().copied().max().unwrap_or(0) {
        let ground = lattice.cover(regions.positions().filter(|&at| regions[at] == region));
        let core = ground.offset(-(OVERLAP.of(pitch) + border / 2.0 + inner));
        path.extend(core.offset(inner + outer).offset(-outer).to_path());
    }
    items.push(Item::Fill { path, color: style.ink, even_odd: true });
    items
}

/// The givens, and in the answer the rest in another colour. All are of one size.
pub fn numbers(lattice: &Lattice, filling: &Filling, view: View, style: &Style) -> Vec<Item> {
    let Filling { givens, solution } = filling;
    let largest = solution.cells.iter().copied().max().unwrap_or(1);
    let size = em(largest, DIGIT.of(lattice.pitch), WIDEST_NUMBER.of(lattice.pitch), style);
    let shown = givens.positions().filter(|&at| view == View::Answer || givens[at] != BLANK);
    let number = |at| {
        let color = if givens[at] == BLANK { style.route } else { style.ink };
        let number = if givens[at] == BLANK { solution[at] } else { givens[at] };
        style.centred(&number.to_string(), lattice.centre(at), size, color)
    };
    shown.flat_map(number).collect()
}

/// `usual`, or less if numbers up to `largest` would be wider than `width`, but still printable.
pub fn em(largest: u16, usual: f64, width: f64, style: &Style) -> f64 {
    let widest = style.digits.shape(&"0".repeat(largest.to_string().len())).width;
    usual.min(width / widest).max(style.smallest_type())
}
