//! How a book is printed, and what its printer demands: page boxes, margins, page counts and inks.

mod date;
mod inks;
mod profile;
mod trim;

use std::ops::RangeInclusive;

use kurbo::Insets;

pub use date::Date;
pub use inks::{Inks, Paint};
pub use profile::{Binding, ColorGrade, ColorSpace, Paper, Profile};

use crate::diagnostic::Problem;
use crate::geometry::{Rect, Size};
use crate::units::Inches;

pub const LETTER: Size = Size::new(Inches(8.5).mm(), Inches(11.0).mm());
const USUAL_BARCODE: [Inches; 2] = [Inches(2.0), Inches(1.2)];

/// A printer, and what was chosen among its options. Lengths are millimetres.
#[derive(Clone)]
pub struct Print {
    pub profile: &'static Profile,
    pub binding: &'static Binding,
    pub paper: Option<&'static Paper>,
    pub color_grade: Option<&'static ColorGrade>,
    pub trim: Size,
    pub color: bool,
    /// Given by the user, in place of the printer's formula.
    pub spine: Option<f64>,
    /// Pages are printed two to a side and folded.
    pub booklet: bool,
    pub date: Option<Date>,
}

/// The outside of a bound book, laid flat. The origin is the top left of the trim.
pub struct Wrap {
    pub back: Rect,
    pub spine: Rect,
    pub front: Rect,
    pub barcode: Rect,
    pub bleed: f64,
    pub spine_text: bool,
}

impl Print {
    pub fn new(profile: &'static Profile) -> Self {
        let (paper, color_grade) = (profile.papers.first(), profile.color_grades.first());
        Self {
            profile,
            binding: &profile.bindings[0],
            paper,
            color_grade,
            trim: LETTER,
            color: true,
            spine: None,
            booklet: false,
            date: None,
        }
    }

    /// Also chooses the default grade of colour for that binding.
    pub fn bind(&mut self, binding: &'static Binding) {
        self.binding = binding;
        self.color_grade = self.profile.color_grades_with(binding).first().copied();
    }

    pub fn choose_color_grade(&mut self, grade: &'static ColorGrade) -> Result<(), Problem> {
        let offered: Vec<_> = self
            .profile
            .color_grades_with(self.binding)
            .iter()
            .map(|one| one.name.as_str())
            .collect();
        if !offered.contains(&grade.name.as_str()) {
            let (printer, binding) = (&self.profile.title, &self.binding.name);
            return Err(Problem::new(format!(
                "{printer} has no {} colour for a {binding} book",
                grade.name
            ))
            .hint(format!("choose {}, or another binding", offered.join(" or "))));
        }
        self.color_grade = Some(grade);
        Ok(())
    }

    pub fn inks(&self) -> Inks {
        let space = if self.color { self.profile.space } else { ColorSpace::Grey };
        Inks {
            space,
            lightest: self.profile.lightest_tint,
            thinnest: self.profile.thinnest_line,
            limit: self.profile.ink_limit.unwrap_or(3.0),
        }
    }

    /// `page` counts from 1, so odd pages are bound on their left.
    pub fn bleed(&self, page: usize) -> Insets {
        let outside = self.profile.bleed.mm();
        let inside = if self.profile.bleed_inside { outside } else { 0.0 };
        mirrored(page, inside, outside)
    }

    pub fn page_counts(&self) -> RangeInclusive<usize> {
        let [least, most] = self.binding.pages;
        let least = least.max(self.grade().map_or(0, |grade| grade.least_pages));
        least..=self.most_pages_at_trim().map_or(most, |limit| limit.min(most))
    }

    pub fn page_multiple(&self) -> usize {
        if self.booklet { 4 } else { self.binding.multiple }
    }

    /// `None` unless the printer takes a separate cover.
    pub fn wrap(&self, pages: usize) -> Option<Wrap> {
        let rules = self.profile.wrap.as_ref()?;
        let thickness = self
            .grade()
            .and_then(|grade| grade.thickness)
            .or(self.paper.and_then(|paper| paper.thickness));
        let by_formula = self
            .binding
            .spine
            .zip(thickness)
            .map(|(extra, page)| Inches(extra.0 + page.0 * pages as f64).mm());
        let width = self.spine.or(by_formula).unwrap_or(0.0);
        let back = self.trim.to_rect();
        let spine = Rect::new(back.x1, 0.0, back.x1 + width, back.y1);
        Some(Wrap {
            back,
            spine,
            front: back.with_origin((spine.x1, 0.0)),
            barcode: self.barcode(),
            bleed: self.profile.bleed.mm(),
            spine_text: width > 0.0 && pages >= rules.spine_text_from,
        })
    }

    /// The space for one, on the back cover.
    pub fn barcode(&self) -> Rect {
        let margin = self.profile.margin_without_bleed.unwrap_or(self.profile.margin);
        let corner = self.trim.to_rect().inset(-margin.mm());
        let size = self.profile.wrap.as_ref().map_or(USUAL_BARCODE, |rules| rules.barcode);
        let [across, down] = size.map(Inches::mm);
        Rect::new(corner.x1 - across, corner.y1 - down, corner.x1, corner.y1)
    }

    /// A cover that is a file of its own is printed in colour, whatever is inside it.
    pub fn of_cover(&self) -> Self {
        Self { color: true, ..self.clone() }
    }

    pub fn grade(&self) -> Option<&'static ColorGrade> {
        self.color_grade.filter(|_| self.color)
    }
}

impl Wrap {
    pub fn trim(&self) -> Rect {
        self.back.union(self.front)
    }

    pub fn media(&self) -> Size {
        self.trim().inset(self.bleed).size()
    }
}

/// `inside` on the bound edge of `page`, and `outside` on the other three.
pub fn mirrored(page: usize, inside: f64, outside: f64) -> Insets {
    let (left, right) = if page % 2 == 1 { (inside, outside) } else { (outside, inside) };
    Insets::new(left, outside, right, outside)
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;
    use crate::geometry::{MM_PER_INCH, MM_PER_POINT};

    pub fn print(printer: &str) -> Print {
        Print::new(Profile::all().find(|(name, _)| *name == printer).unwrap().1)
    }

    #[test]
    fn kdp_cover_for_120_white_letter_pages() {
        let wrap = Print { color: false, ..print("kdp") }.wrap(120).unwrap();
        let inches = [wrap.spine.width(), wrap.media().width, wrap.media().height]
            .map(|mm| format!("{:.3}", mm / MM_PER_INCH));
        assert_eq!(inches, ["0.270", "17.520", "11.250"]);
    }

    #[test]
    fn lulu_cover_for_210_pages_at_6_by_9() {
        let media = Print { trim: Size::new(6.0, 9.0) * MM_PER_INCH, ..print("lulu") }
            .wrap(210)
            .unwrap()
            .media();
        assert_eq!(
            [media.width, media.height].map(|mm| format!("{:.3}", mm / MM_PER_POINT)),
            ["920.374", "666.000"]
        );
    }

    #[test]
    fn kdp_colour_is_premium_and_thicker() {
        assert_eq!(
            format!("{:.4}", print("kdp").wrap(100).unwrap().spine.width() / MM_PER_INCH),
            "0.2347"
        );
    }

    #[test]
    fn the_inside_margin_grows_with_the_page_count() {
        assert_eq!(
            [59, 60, 151, 800].map(|pages| print("lulu").profile.inside_margin(pages).0),
            [0.5, 0.625, 1.0, 1.125]
        );
    }
}
