//! The measurements of a book's pages, in millimetres from the top left of the trim.

use super::Template;
use crate::age::Age;
use crate::geometry::{MM_PER_INCH, MM_PER_POINT, Rect, Size};
use crate::print::{LETTER, Print, mirrored};

/// Beyond the printer's margin, for glyphs that overhang their line.
const OVERHANG: f64 = 1.0;
pub const LEADING: f64 = 1.28;

#[derive(Clone, Copy)]
pub struct Frames {
    pub trim: Size,
    /// What a millimetre of a Letter page's design becomes on this page.
    pub unit: f64,
    pub title_size: f64,
    outer: f64,
    inner: f64,
    least_text_size: f64,
}

impl Frames {
    pub fn new(template: &Template, print: &Print, pages: usize) -> Self {
        let unit = (print.trim.area() / LETTER.area())
            .sqrt()
            .min(print.trim.height / LETTER.height * 1.05);
        let demanded = |inches: f64| inches * MM_PER_INCH + OVERHANG;
        let outer = demanded(print.profile.margin).max(template.margin * unit);
        let inner =
            demanded(print.profile.inside_margin(pages)).max((template.margin + 4.0) * unit);
        Self {
            trim: print.trim,
            unit,
            title_size: (template.title_size * unit).max(1.45 * template.least_text_size)
                * MM_PER_POINT,
            outer,
            inner,
            least_text_size: template.least_text_size,
        }
    }

    /// For use before the page count is known.
    pub fn rough(template: &Template, print: &Print) -> Self {
        Self::new(template, print, 1)
    }

    /// Where text and puzzles may go on the page with this number.
    pub fn safe(&self, page: usize) -> Rect {
        self.trim.to_rect() - mirrored(page, self.inner, self.outer)
    }

    /// Small pages get somewhat smaller type, but never below the template's least.
    pub fn text_size(&self, age: Age) -> f64 {
        (age.type_size() * self.unit.clamp(0.8, 1.0)).max(self.least_text_size) * MM_PER_POINT
    }

    pub fn small_size(&self) -> f64 {
        (10.0 * self.unit).max(0.7 * self.least_text_size).max(8.0) * MM_PER_POINT
    }

    pub fn title_height(&self) -> f64 {
        self.title_size * LEADING
    }

    /// A title, two lines of story, and the ornament beneath.
    pub fn header_height(&self, age: Age) -> f64 {
        self.title_height() + 2.0 * LEADING * self.text_size(age) + self.ornament_height()
    }

    pub fn ornament_height(&self) -> f64 {
        10.0 * self.unit
    }

    pub fn footer_height(&self) -> f64 {
        (10.0 * self.unit).max(8.0)
    }

    /// Between the header and the footer.
    pub fn body(&self, page: usize, header_height: f64) -> Rect {
        let safe = self.safe(page);
        Rect::new(
            safe.x0,
            safe.y0 + header_height,
            safe.x1,
            safe.y1 - self.footer_height() - 2.5 * self.unit,
        )
    }

    pub fn puzzle(&self, age: Age) -> Size {
        self.body(1, self.header_height(age)).size()
    }

    /// The cover has no binding margin.
    pub fn cover_safe(&self) -> Rect {
        self.trim.to_rect().inset(-self.outer)
    }

    pub fn cover_maze(&self) -> Rect {
        let safe = self.cover_safe().inset(-crate::puzzle::BACKING);
        Rect::new(
            safe.x0,
            safe.y0 + 0.235 * safe.height(),
            safe.x1,
            safe.y1 - 0.075 * safe.height(),
        )
    }

    pub fn cover(&self) -> Size {
        self.cover_maze().size()
    }
}
