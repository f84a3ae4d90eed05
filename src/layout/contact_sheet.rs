//! Library pictures in a grid, each above its name.

use std::sync::Arc;

use super::paragraph::Type;
use crate::art::{Picture, library};
use crate::geometry::{Point, Rect, Size};
use crate::puzzle::Style;
use crate::scene::{Color, Item, Scene};
use crate::text::{Bundled, Typeface};

const COLUMNS: usize = 6;
/// As many as print on Letter and on A4.
pub const PICTURES_A_PAGE: usize = 6 * COLUMNS;
/// In millimetres.
const TILE: Size = Size::new(31.0, 40.0);
const MARGIN: f64 = 12.0;

/// One sheet, as tall as the pictures need.
pub fn contact_sheet(pictures: &[(&str, Arc<Picture>)]) -> Scene {
    let (style, face) = (Style::default(), Typeface::new(Bundled::Andika.font(), []));
    let label = Type::new(&face, 3.4, style.ink);
    let tile = |(i, (name, picture)): (usize, &(&str, Arc<Picture>))| {
        let (column, row) = ((i % COLUMNS) as f64, (i / COLUMNS) as f64);
        let corner = Point::new(MARGIN + column * TILE.width, MARGIN + row * TILE.height);
        let card = Rect::from_origin_size(corner, (TILE.width, TILE.width)).inset(-1.5);
        let beneath = Rect { y0: card.y1 + 0.5, y1: corner.y + TILE.height - 0.5, ..card };
        let ground = Item::fill(card.to_rounded_rect(4.0), style.tint.mix(Color::WHITE, 0.45));
        [ground, style.picture(picture, card.inset(-3.0))]
            .into_iter()
            .chain(label.set(name, beneath))
    };
    let rows = pictures.len().div_ceil(COLUMNS) as f64;
    let grid = Size::new(COLUMNS as f64 * TILE.width, rows * TILE.height);
    let size = grid + Size::new(2.0 * MARGIN, 2.0 * MARGIN + 4.0);
    let foot = Rect::new(MARGIN, MARGIN + grid.height, MARGIN + grid.width, size.height - MARGIN);
    let credit = Type { size: 2.6, ..label }.set(library::CREDIT, foot);
    Scene::new(size, pictures.iter().enumerate().flat_map(tile).chain(credit).collect())
}
