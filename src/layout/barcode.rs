//! An ISBN as an EAN-13 barcode.

use super::paragraph::{SMALLEST, Type};
use crate::geometry::{Point, Rect};
use crate::model::Isbn;
use crate::scene::{Color, Item};
use crate::text::Typeface;

/// The standard's nominal width of the thinnest bar, in millimetres.
const MODULE: f64 = 0.33;
const MODULES: usize = 95;
/// Each digit's seven modules in the left half. The right half's are their inverse.
const DIGITS: [u8; 10] = [0x0d, 0x19, 0x13, 0x3d, 0x23, 0x31, 0x2f, 0x3b, 0x37, 0x0b];
/// The first digit has no bars. That it is a 9 shows in which of the next six are reversed.
const REVERSED: [bool; 6] = [false, true, true, false, true, false];
/// Of the lines of type above and below the bars, in millimetres.
const ROW: f64 = 4.0;
const FIGURE_SIZE: f64 = 3.1;

/// Centred in `area`, which must be white and leave 4 mm on either side.
pub fn draw(isbn: &Isbn, area: Rect, face: &Typeface) -> Vec<Item> {
    let (area, left) =
        (area.inflate(0.0, -0.8), area.center().x - MODULE * (MODULES as f64 - 4.0) / 2.0);
    let x = |module: f64| left + MODULE * module;
    let (modules, mut bars, mut at) = (modules(&isbn.digits), Vec::new(), 0);
    for run in modules.chunk_by(|a, b| a == b) {
        let is_guard = !(3..45).contains(&at) && !(50..92).contains(&at);
        let foot = area.y1 - if is_guard { ROW / 2.0 } else { ROW };
        let bar = Rect::new(x(at as f64), area.y0 + ROW, x((at + run.len()) as f64), foot);
        bars.extend(run[0].then(|| Item::fill(bar, Color::BLACK)));
        at += run.len();
    }
    let figure = |(i, digit): (usize, &u8)| {
        let middle = 7.0 * i as f64 + [-5.5, -0.5, 4.5][i.div_ceil(6)];
        face.centred(&digit.to_string(), Point::new(x(middle), area.y1 - ROW / 2.0), FIGURE_SIZE)
    };
    let figures = isbn.digits.iter().enumerate().flat_map(figure);
    let heading = Type::measuring(face, 1.1 * SMALLEST)
        .set(&format!("ISBN {isbn}"), Rect { y1: area.y0 + ROW, ..area });
    let figures = figures.map(|run| Item::Text { run, color: Color::BLACK });
    bars.into_iter().chain(heading).chain(figures).collect()
}

/// Whether each is dark.
fn modules(digits: &[u8; 13]) -> Vec<bool> {
    let bits = |digit: u8| (0..7).rev().map(move |bit| DIGITS[usize::from(digit)] >> bit & 1 == 1);
    let mut all = vec![true, false, true];
    for (&digit, is_reversed) in digits[1..].iter().zip(REVERSED) {
        match is_reversed {
            true => all.extend(bits(digit).rev().map(|dark| !dark)),
            false => all.extend(bits(digit)),
        }
    }
    all.extend([false, true, false, true, false]);
    all.extend(digits[7..].iter().flat_map(|&digit| bits(digit).map(|dark| !dark)));
    all.extend([true, false, true]);
    all
}
