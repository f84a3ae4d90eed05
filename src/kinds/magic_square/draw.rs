//! Draws a magic square: the grid, its total at the end of every line, and the numbers to use.

use std::f64::consts::FRAC_PI_4;

use super::recipe::MagicSquare;
use crate::geometry::{Affine, BezPath, FLATNESS, Line, Point, Rect, Shape, Vec2, heading, square};
use crate::puzzle::{Style, View};
use crate::scene::{Color, Item};
use crate::toolkit::digits::draw;
use crate::units::{Mm, Pitches};

/// A total stands in a drop that points at its line: its radius, and its middle's distance from
/// the squares.
const DROP: Pitches = Pitches(0.26);
const DROP_AT: Pitches = Pitches(0.46);
/// The same distance, across and down, at a diagonal's end.
const CORNER_DROP_AT: Pitches = Pitches(0.29);
/// The tray of numbers to use: its distance from the squares, its height, and the rim round its tiles.
const TRAY_AT: Pitches = Pitches(0.86);
const TRAY: Pitches = Pitches(0.68);
const TRAY_RIM: Pitches = Pitches(0.05);
/// The em of a total or of a number to use.
const SMALL_NUMBER: Pitches = Pitches(0.33);
/// The most width that each takes: of its drop's radius, and of the step from tile to tile.
const WIDEST_TOTAL: f64 = 1.55;
const WIDEST_ON_TILE: f64 = 0.72;
/// Beyond the drops and the tray, for their outlines in line art.
const OUTLINE_ROOM: Pitches = Pitches(0.02);

/// Round the whole figure, in the grid's own coordinates.
pub fn extent(side: usize) -> Rect {
    let (side, beside) = (side as f64, DROP_AT.0 + DROP.0 + OUTLINE_ROOM.0);
    Rect::new(-beside, -draw::RIM.0, side + beside, side + TRAY_AT.0 + TRAY.0 + OUTLINE_ROOM.0)
}

/// The least square at which a total this large still fits its drop in printable type.
pub fn legible_pitch(total: u16) -> Mm {
    Mm(if total < 100 { 7.5 } else { 9.5 })
}

pub fn draw(magic: &MagicSquare, view: View, style: &Style) -> Vec<Item> {
    let MagicSquare { filling, lattice, .. } = magic;
    let (last, pale) = (filling.givens.rows - 1, style.tint.mix(Color::WHITE, draw::GROUND_WHITE));
    let tint = |(row, col)| if row == col || row + col == last { pale } else { Color::WHITE };
    let mut items = draw::board(lattice, &filling.givens.map(|_| 0), tint, style);
    items.extend(totals(magic, style));
    items.extend(tray(magic, view, style));
    items.extend(draw::numbers(lattice, filling, view, style));
    items
}

fn totals(MagicSquare { filling, total, lattice }: &MagicSquare, style: &Style) -> Vec<Item> {
    let (area, pitch) = (lattice.area, lattice.pitch);
    let (out, corner, radius) = (DROP_AT.of(pitch), CORNER_DROP_AT.of(pitch), DROP.of(pitch));
    // Each with the eighths of a turn, clockwise from the right, at which it points.
    let mut drops = vec![
        (Point::new(area.x1 + corner, area.y1 + corner), 5.0),
        (Point::new(area.x0 - corner, area.y1 + corner), 7.0),
    ];
    for middle in (0..filling.givens.rows).map(|i| lattice.centre((i, i))) {
        drops.push((Point::new(area.x1 + out, middle.y), 4.0));
        drops.push((Point::new(middle.x, area.y1 + out), 6.0));
    }
    // One corner of a square is left sharp.
    let outline = square(Point::ZERO, 2.0 * radius).to_rounded_rect((radius, 0.0, radius, radius));
    let outline: BezPath = outline.to_path(FLATNESS);
    let size = draw::em(*total, SMALL_NUMBER.of(pitch), WIDEST_TOTAL * radius, style);
    let mut items = Vec::new();
    for (centre, eighths) in drops {
        let Vec2 { x: cos, y: sin } = heading((eighths + 1.0) * FRAC_PI_4);
        let drop = Affine::new([cos, sin, -sin, cos, centre.x, centre.y]) * &outline;
        let (shape, color) = match style.line_art {
            true => (Item::stroke(drop, style.ink, draw::line(lattice, style)), style.ink),
            false => (Item::fill(drop, style.ink), Color::WHITE),
        };
        items.push(shape);
        items.extend(style.centred(&total.to_string(), centre, size, color));
    }
    items
}

/// In the answer they have all been used, and are crossed off.
fn tray(
    MagicSquare { filling, lattice, .. }: &MagicSquare,
    view: View,
    style: &Style,
) -> Vec<Item> {
    let (missing, pitch, line) = (filling.missing(), lattice.pitch, draw::line(lattice, style));
    let (rim, count) = (TRAY_RIM.of(pitch), missing.len() as f64);
    let widest = extent(filling.givens.rows).width() * pitch.mm() - 3.0 * rim;
    let height = TRAY.of(pitch) - 2.0 * rim;
    let step = height.min(widest / count);
    let middle = Point::new(
        lattice.area.center().x,
        lattice.area.y1 + TRAY_AT.of(pitch) + TRAY.of(pitch) / 2.0,
    );
    let tray = Rect::from_center_size(middle, (count * step, height)).inset(rim);
    let mut items = Vec::new();
    if !style.line_art {
        items.push(Item::fill(tray.to_rounded_rect(3.0 * rim), style.tint));
    }
    let largest = missing.last().copied().unwrap_or(1);
    let size = draw::em(largest, SMALL_NUMBER.of(pitch), WIDEST_ON_TILE * step, style);
    for (number, i) in missing.iter().zip(0..) {
        let centre = middle + ((f64::from(i) - (count - 1.0) / 2.0) * step, 0.0);
        let tile = Rect::from_center_size(centre, (step - rim, height - rim));
        let outline = tile.to_rounded_rect(2.0 * rim);
        items.push(match style.line_art {
            true => Item::stroke(outline, style.ink, line),
            false => Item::fill(outline, Color::WHITE),
        });
        if view == View::Answer {
            let Rect { x0, y0, x1, y1 } = tile.inset(-rim);
            items.push(Item::stroke(Line::new((x0, y1), (x1, y0)), style.route, line));
        }
        items.extend(style.centred(&number.to_string(), centre, size, style.ink));
    }
    items
}
