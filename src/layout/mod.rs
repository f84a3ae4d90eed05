//! Sets a book's verified puzzles and its words as pages.

mod book;
mod canvas;
mod contact_sheet;
mod cover;
mod extras;
mod frames;
mod key;
mod ornaments;
mod paragraph;
mod plan;
mod press;
mod puzzle_page;
mod ramp;
mod template;
mod words;

pub use book::{Book, Commission, Example, Origin, Page, Parts};
pub use contact_sheet::{PICTURES_A_PAGE, contact_sheet};
pub use frames::Frames;
pub use key::ANSWERS_PER_PAGE;
pub use plan::Plan;
pub use press::{Placed, Press, Typeset};
pub use template::{Colors, Header, Template};
pub use words::{Noun, Phrase, Values, Words};

use crate::geometry::Size;
use crate::print::{Print, Space};
use crate::puzzle::Verified;
use crate::scene::Color;

/// Examples are made at this size, in millimetres, and printed smaller.
pub const EXAMPLE_FRAME: Size = Size::new(112.0, 112.0);

/// A puzzle for each of the book's commissions, in the same order.
pub struct Puzzles {
    pub cover: Option<Verified>,
    pub examples: Vec<Verified>,
    pub pages: Vec<Verified>,
}

/// On a press, a wall built from several inks prints soft. In grey, hues no longer tell apart.
pub fn suit_inks(template: &mut Template, print: &Print) {
    let (colors, space) = (&mut template.colors, print.inks().space);
    if space != Space::Rgb {
        colors.ink = Color::BLACK;
    }
    if space == Space::Grey {
        (colors.route, colors.detour, colors.star) =
            (Color([84; 3]), Color([132; 3]), Color([84; 3]));
    }
}
