//! Draws Slant: a white grid on a tray, with a disc for each number and a peg on every other corner.

use super::recipe::Slant;
use crate::geometry::{Circle, Point, Vec2, polyline};
use crate::puzzle::{Style, View};
use crate::scene::{Color, Item};
use crate::toolkit::lattice::Position;
use crate::units::Pitches;

/// The tray round the grid, which holds the discs on its edge.
pub const RIM: Pitches = Pitches(0.42);
/// Radii.
pub const DISC: Pitches = Pitches(0.26);
const PEG: Pitches = Pitches(0.055);
const TRAY_CORNER: Pitches = Pitches(0.36);
/// Widths.
const GRID_LINE: Pitches = Pitches(0.018);
const DISC_EDGE: Pitches = Pitches(0.028);
const ANSWER_LINE: Pitches = Pitches(0.13);
/// A number's em, in radii of its disc.
const DIGIT: f64 = 1.5;
/// The share of white in the grid's lines, which must not compete with a pencil's.
const FAINT: f64 = 0.55;

pub fn corner(puzzle: &Slant, (row, col): Position) -> Point {
    puzzle.lattice.area.origin() + Vec2::new(col as f64, row as f64) * puzzle.lattice.pitch.mm()
}

pub fn draw(puzzle: &Slant, view: View, style: &Style) -> Vec<Item> {
    let (Slant { clues, lines, lattice, extent }, ink) = (puzzle, style.ink);
    let (pitch, corner) = (lattice.pitch, |at| corner(puzzle, at));
    let mut items = Vec::new();
    if !style.line_art {
        items.push(Item::fill(extent.to_rounded_rect(TRAY_CORNER.of(pitch)), style.tint));
        items.push(Item::fill(lattice.area, Color::WHITE));
    }

    let across = (1..lines.rows).map(|row| [(row, 0), (row, lines.cols)]);
    let down = (1..lines.cols).map(|col| [(0, col), (lines.rows, col)]);
    let grid = polyline::to_path(across.chain(down).map(|ends| ends.map(corner)));
    items.push(Item::stroke(grid, ink.mix(Color::WHITE, FAINT), style.line(GRID_LINE.of(pitch))));
    let edge = style.line(DISC_EDGE.of(pitch));
    items.push(Item::stroke(lattice.area, ink, edge));

    if view == View::Answer {
        let line = |(row, col): Position| {
            let falls = usize::from(lines[(row, col)]);
            [(row, col + 1 - falls), (row + 1, col + falls)].map(corner)
        };
        let path = polyline::to_path(lines.positions().map(line));
        items.push(Item::stroke(path, style.route, style.line(ANSWER_LINE.of(pitch))));
    }

    let size = (DIGIT * DISC.of(pitch)).max(style.smallest_type());
    let mut numbers = Vec::new();
    for at in clues.positions() {
        let disc = Circle::new(corner(at), size / DIGIT - edge / 2.0);
        match clues[at] {
            Some(clue) => {
                items.extend([Item::fill(disc, Color::WHITE), Item::stroke(disc, ink, edge)]);
                numbers.extend(style.centred(&clue.to_string(), disc.center, size, ink));
            }
            None if view == View::Puzzle => {
                items.push(Item::fill(Circle { radius: PEG.of(pitch), ..disc }, ink));
            }
            None => {}
        }
    }
    items.extend(numbers);
    items
}
