//! Sets a book's verified puzzles and its words as pages.

mod barcode;
mod canvas;
mod contact_sheet;
mod contents;
mod cover;
mod examples;
mod extras;
mod frames;
mod key;
mod lone;
mod narration;
mod ornaments;
mod outline;
mod panels;
mod paragraph;
mod plan;
mod poster;
mod puzzle_page;
mod ramp;
mod secret;
mod sharing;
mod staging;
mod story_page;
mod text_page;
mod title_page;
mod typesetter;
mod wrap;

pub use contact_sheet::{PICTURES_A_PAGE, contact_sheet};
pub use frames::Frames;
pub use lone::LonePage;
pub use outline::Outline;
pub use plan::Plan;
pub use sharing::cell;
pub use typesetter::{Placed, SetPages, Typeset, Typesetter};

use crate::model::Template;
use crate::model::print::{ColorSpace, Print};
use crate::puzzle::{Palette, Style};
use crate::scene::Color;

fn palette(template: &Template, print: &Print) -> Palette {
    match print.inks().space {
        _ if template.line_art => Palette::LineArt,
        ColorSpace::Grey => Palette::Grey,
        _ => Palette::Color,
    }
}

/// The template's pens. `turn` picks among its tints.
fn style(template: &Template, turn: usize) -> Style {
    let colors = &template.colors;
    Style {
        ink: colors.ink,
        route: colors.route,
        detour: colors.detour,
        start: colors.start,
        finish: colors.finish,
        tint: colors.tints[turn % colors.tints.len()],
        line_art: template.line_art,
        digits: template.number_face.clone(),
        ..Style::default()
    }
}

/// On a press, a wall built from several inks prints soft. In grey, hues no longer tell apart.
pub fn suit_inks(template: &mut Template, print: &Print) {
    let (colors, space) = (&mut template.colors, print.inks().space);
    if space != ColorSpace::Rgb {
        colors.ink = Color::BLACK;
    }
    if space == ColorSpace::Grey {
        (colors.route, colors.detour, colors.star) =
            (Color([84; 3]), Color([132; 3]), Color([84; 3]));
    }
}
