//! Draws a mosaic: a white grid on a tray, over a label for the picture's name.

use super::recipe::{Mosaic, MosaicRecipe};
use crate::art::tone;
use crate::geometry::{Circle, Insets, Line, Point, Rect, polyline};
use crate::puzzle::{Style, View};
use crate::scene::{self, Color, Item};
use crate::units::Pitches;

/// Shares of the grid's longer side: the tray round it, and the label's height.
const RIM: f64 = 0.028;
const LABEL: f64 = 0.095;
/// Of the label's height: the em of its question and of its answer, and the space at its ends.
const QUESTION: f64 = 0.42;
const ANSWER: f64 = 0.66;
const PADDING: f64 = 0.4;
const DIGIT: Pitches = Pitches(0.58);
const KEY_DIGIT: Pitches = Pitches(0.44);
/// In millimetres.
const GRID_LINE: f64 = 0.3;
const BORDER: f64 = 0.7;
/// Round the example's block, and round its number.
const FRAME: Pitches = Pitches(0.08);
const CASING: Pitches = Pitches(0.14);
const RING: Pitches = Pitches(0.39);
/// The lightness of the key's shading. Line art saves its ink.
const SHADE: f64 = 0.5;
const INK_IN_SHADE: f64 = 0.35;
const LINE_ART_SHADE: Color = Color([0xb4; 3]);
/// The share of white in the grid's lines: on the puzzle, in the key, and over the key's shading.
const FAINT: f64 = 0.42;
const FAINT_IN_KEY: f64 = 0.72;
const FAINT_ON_SHADE: f64 = 0.16;
/// The share of their ground in the key's numbers, which must not hide the picture. With more, a
/// grey book would print them in the ground's own black or white.
const FADING: f64 = 0.42;

/// In squares.
pub fn margins(rows: usize, cols: usize) -> Insets {
    let side = rows.max(cols) as f64;
    Insets { y1: (2.0 * RIM + LABEL) * side, ..Insets::uniform(RIM * side) }
}

pub fn draw(recipe: &MosaicRecipe, puzzle: &Mosaic, view: View, style: &Style) -> Vec<Item> {
    let Mosaic { clues, shading, lattice, extent, .. } = puzzle;
    let (area, ink, is_answer) = (lattice.area, style.ink, view == View::Answer);
    let (rim, mut items) = (area.x0 - extent.x0, Vec::new());
    if !style.line_art {
        items.push(Item::fill(extent.to_rounded_rect(1.5 * rim), style.tint));
        items.push(Item::fill(area, Color::WHITE));
    }
    let (shade, on_shade) = match style.line_art {
        true => (LINE_ART_SHADE, ink),
        false => (tone::with_luma(style.tint, SHADE).mix(ink, INK_IN_SHADE), Color::WHITE),
    };

    let corner = |at| lattice.square(at).origin();
    let across = (1..clues.rows).map(|row| [(row, 0), (row, clues.cols)]);
    let down = (1..clues.cols).map(|col| [(0, col), (clues.rows, col)]);
    let grid = polyline::to_path(across.chain(down).map(|ends| ends.map(corner)));
    let lines = |color| Item::stroke(&grid, color, style.line(GRID_LINE));
    items.push(lines(ink.mix(Color::WHITE, if is_answer { FAINT_IN_KEY } else { FAINT })));
    if is_answer {
        let picture = lattice.cover(shading.positions().filter(|&at| shading[at])).to_path();
        items.push(Item::fill(&picture, shade));
        items.push(Item::clipped(picture, vec![lines(shade.mix(Color::WHITE, FAINT_ON_SHADE))]));
    }
    items.push(Item::stroke(area, ink, style.line(BORDER)));
    if let Some(at) = recipe.framed {
        let (square, pitch) = (lattice.square(at), lattice.pitch);
        let block = square.inset(pitch.mm()).to_rounded_rect(FRAME.of(pitch));
        let ring = Circle::new(square.center(), RING.of(pitch));
        // White shows against the shading, in grey too.
        let width = style.line(FRAME.of(pitch));
        items.extend([
            Item::stroke(block, Color::WHITE, style.line(CASING.of(pitch))),
            Item::stroke(block, style.route, width),
            Item::stroke(ring, if is_answer { on_shade } else { style.route }, width / 2.0),
        ]);
    }

    let strip = Rect { y0: area.y1 + rim, y1: extent.y1 - rim, ..area };
    let name = recipe.subjects[puzzle.subject].label.as_deref().filter(|_| is_answer);
    items.extend(label(strip, &recipe.question, name, style));

    let is_key = is_answer && recipe.framed.is_none();
    let (size, fading) = if is_key { (KEY_DIGIT, FADING) } else { (DIGIT, 0.0) };
    let size = size.of(lattice.pitch).max(style.smallest_type());
    for (at, clue) in clues.positions().filter_map(|at| Some((at, clues[at]?))) {
        let (pen, ground) =
            if is_answer && shading[at] { (on_shade, shade) } else { (ink, Color::WHITE) };
        let color = pen.mix(ground, fading);
        items.extend(style.centred(&clue.to_string(), lattice.centre(at), size, color));
    }
    items
}

/// The picture's `name`, or else the question and a line to answer it on.
fn label(strip: Rect, question: &str, name: Option<&str>, style: &Style) -> Vec<Item> {
    let (high, middle) = (strip.height(), strip.center());
    let (plate, inner) = (strip.to_rounded_rect(high / 3.0), strip.inflate(-PADDING * high, 0.0));
    let mut items = vec![match style.line_art {
        true => Item::stroke(plate, style.ink, style.line(GRID_LINE)),
        false => Item::fill(plate, Color::WHITE),
    }];
    let (text, em) = name.map_or((question, QUESTION), |name| (name, ANSWER));
    let at_an_em = scene::bounds(&style.centred(text, Point::ZERO, 1.0, style.ink));
    let ems = at_an_em.map_or(1.0, |ink| ink.width());
    let size = (em * high).min(inner.width() / ems).max(style.smallest_type());
    // On the back cover, a sample may be too small for any type.
    if size * ems > strip.width() {
        return items;
    }
    if name.is_some() {
        items.extend(style.centred(text, middle, size, style.ink));
        return items;
    }
    let (end, foot) = (inner.x0 + size * ems + PADDING * high / 2.0, strip.y1 - 0.22 * high);
    let line = Line::new((end.min(inner.x1), foot), (inner.x1, foot));
    items.push(Item::stroke(line, style.ink.mix(Color::WHITE, FAINT), style.line(GRID_LINE)));
    let centre = Point::new(inner.x0 + size * ems / 2.0, middle.y);
    items.extend(style.centred(text, centre, size, style.ink));
    items
}
