//! The measurements of a book's pages, in millimetres from the top left of the trim.

use super::ornaments::column;
use crate::age::Age;
use crate::geometry::{Rect, Size};
use crate::model::print::{LETTER, Print, mirrored};
use crate::model::{Imprint, Template};
use crate::units::{Inches, Pt};

/// Beyond the printer's margin, for glyphs that overhang their line.
const OVERHANG: f64 = 1.0;
pub const LEADING: f64 = 1.28;
/// Under a puzzle's title, unless its story needs more.
pub const USUAL_STORY_LINES: usize = 2;

#[derive(Clone, Copy, Debug)]
pub struct Frames {
    pub trim: Size,
    /// What a millimetre of a Letter page's design becomes on this page.
    pub unit: f64,
    pub title_size: f64,
    outer: f64,
    inner: f64,
    least_text_size: Pt,
    /// Above the footer, for the short credit.
    pub credit_overflow: f64,
    /// For a worksheet's name and date, above its title.
    pub name_row: f64,
    /// Of the cover's height, under its title and at its foot.
    pub subtitle_share: f64,
    pub author_share: f64,
}

impl Frames {
    pub fn new(template: &Template, print: &Print, pages: usize) -> Self {
        let unit = (print.trim.area() / LETTER.area())
            .sqrt()
            .min(print.trim.height / LETTER.height * 1.05);
        let demanded = |margin: Inches| margin.mm() + OVERHANG;
        let outer = demanded(print.profile.margin).max(template.margin.mm() * unit);
        let inner =
            demanded(print.profile.inside_margin(pages)).max((template.margin.mm() + 4.0) * unit);
        Self {
            trim: print.trim,
            unit,
            title_size: (template.title_size * unit).max(template.least_text_size * 1.45).mm(),
            outer,
            inner,
            least_text_size: template.least_text_size,
            credit_overflow: 0.0,
            name_row: 0.0,
            subtitle_share: 0.0,
            author_share: 0.0,
        }
    }

    /// For a page of puzzles.
    pub fn on_worksheet(self, is_worksheet: bool) -> Self {
        Self { name_row: if is_worksheet { (15.0 * self.unit).max(12.0) } else { 0.0 }, ..self }
    }

    /// For the cover.
    pub fn with_rows_for(self, imprint: &Imprint) -> Self {
        let share = |text: &Option<String>, share: f64| if text.is_some() { share } else { 0.0 };
        let (subtitle_share, author_share) =
            (share(&imprint.subtitle, 0.06), share(&imprint.author, 0.055));
        Self { subtitle_share, author_share, ..self }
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
        (age.type_size() * self.unit.clamp(0.8, 1.0)).max(self.least_text_size).mm()
    }

    pub fn small_size(&self) -> f64 {
        (Pt(10.0) * self.unit).max(self.least_text_size * 0.7).max(Pt(8.0)).mm()
    }

    pub fn title_height(&self) -> f64 {
        self.title_size * LEADING
    }

    /// A title, the story, and the ornament beneath.
    pub fn header_height(&self, age: Age, story_lines: usize) -> f64 {
        let story = story_lines as f64 * LEADING * self.text_size(age);
        self.name_row + self.title_height() + story + self.ornament_height()
    }

    /// The rows of a header's title and of its story.
    pub fn heading(&self, page: usize, header_height: f64) -> (Rect, Rect) {
        let safe = self.safe(page);
        let top = safe.y0 + self.name_row;
        let title = Rect { y0: top, y1: top + self.title_height(), ..safe };
        (title, Rect { y0: title.y1, y1: safe.y0 + header_height - self.ornament_height(), ..safe })
    }

    pub fn ornament_height(&self) -> f64 {
        10.0 * self.unit
    }

    pub fn footer_height(&self) -> f64 {
        (10.0 * self.unit).max(8.0)
    }

    pub fn footer_gap(&self) -> f64 {
        2.5 * self.unit
    }

    /// Between the header and the footer.
    pub fn body(&self, page: usize, header_height: f64) -> Rect {
        let safe = self.safe(page);
        Rect::new(
            safe.x0,
            safe.y0 + header_height,
            safe.x1,
            safe.y1 - self.footer_height() - self.footer_gap() - self.credit_overflow,
        )
    }

    /// A part of the footer beside the page number, by shares of its width from the inner margin.
    pub fn in_footer(&self, page: usize, from: f64, to: f64) -> Rect {
        let safe = self.safe(page);
        let row = Rect { y0: safe.y1 - self.footer_height(), ..safe };
        let taken = row.height() + 2.5 * self.unit;
        match page % 2 {
            1 => column(Rect { x1: row.x1 - taken, ..row }, from, to),
            _ => column(Rect { x0: row.x0 + taken, ..row }, 1.0 - to, 1.0 - from),
        }
    }

    /// Between the stars and the way to the answer.
    pub fn footer_middle(&self, page: usize) -> Rect {
        self.in_footer(page, 0.23, 0.76)
    }

    /// Under a title alone.
    pub fn plain_body(&self) -> Rect {
        self.body(1, self.title_height() + self.ornament_height())
    }

    pub fn usual_puzzle(&self, age: Age) -> Size {
        self.body(1, self.header_height(age, USUAL_STORY_LINES)).size()
    }

    /// The cover has no binding margin.
    pub fn cover_safe(&self) -> Rect {
        self.trim.to_rect().inset(-self.outer)
    }

    pub fn cover_maze(&self) -> Rect {
        let safe = self.cover_safe().inset(-crate::puzzle::BACKING);
        Rect::new(
            safe.x0,
            safe.y0 + (0.235 + self.subtitle_share) * safe.height(),
            safe.x1,
            safe.y1 - (0.075 + self.author_share) * safe.height(),
        )
    }

    /// The side of the child's photo.
    pub fn cover_photo(&self) -> f64 {
        (0.19 * self.cover_safe().height()).min(0.27 * self.trim.width)
    }

    pub fn cover(&self) -> Size {
        self.cover_maze().size()
    }
}
