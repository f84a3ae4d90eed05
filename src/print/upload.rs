//! The settings to choose on a printer's upload form, so that the order matches the file.

use std::fmt;

use serde::Serialize;

use crate::geometry::MM_PER_INCH;
use crate::model::print::Print;

#[derive(Serialize)]
pub struct UploadForm {
    printer: &'static str,
    /// Millimetres, as are the other lengths.
    trim: [f64; 2],
    bleed: f64,
    binding: &'static str,
    paper: Option<&'static str>,
    ink: String,
    pages: usize,
    spine: Option<f64>,
    product_id: Option<String>,
}

impl UploadForm {
    pub fn new(print: &Print, pages: usize) -> Self {
        let rounded = |millimetres: f64| (millimetres * 1000.0).round() / 1000.0;
        let ink = match print.grade() {
            Some(grade) => format!("{} colour", grade.name),
            None => if print.color { "colour" } else { "black and white" }.into(),
        };
        Self {
            printer: &print.profile.name,
            trim: [print.trim.width, print.trim.height].map(rounded),
            bleed: rounded(print.profile.bleed.mm()),
            binding: if print.booklet { "folded" } else { &print.binding.name },
            paper: print.paper.map(|paper| paper.name.as_str()),
            ink,
            pages,
            spine: print.wrap(pages).map(|wrap| rounded(wrap.spine.width())),
            product_id: product_id(print),
        }
    }
}

/// Lulu's: trim, ink, quality, binding, paper, and a matte cover without linen or foil.
fn product_id(print: &Print) -> Option<String> {
    let trim = print.offered_trim()?.code.as_ref()?;
    let (ink, quality) = print.grade().map_or(("BW", "STD"), |grade| ("FC", &grade.code));
    Some(format!("{trim}.{ink}.{quality}.{}.{}.MXX", print.binding.code, print.paper?.code))
}

impl fmt::Display for UploadForm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let inches = |millimetres: f64| (millimetres / MM_PER_INCH * 1000.0).round() / 1000.0;
        let [width, height] = self.trim;
        write!(
            f,
            "trim {} x {} in ({width:.0} x {height:.0} mm), ",
            inches(width),
            inches(height)
        )?;
        write!(
            f,
            "{}, {}, {}, ",
            if self.bleed > 0.0 { "with bleed" } else { "no bleed" },
            self.binding,
            self.ink
        )?;
        self.paper.iter().try_for_each(|paper| write!(f, "{paper} paper, "))?;
        write!(f, "{} page{}", self.pages, if self.pages == 1 { "" } else { "s" })?;
        let spine = self.spine.filter(|&spine| spine > 0.0);
        spine.iter().try_for_each(|&spine| write!(f, ", spine {} in", inches(spine)))?;
        self.product_id.iter().try_for_each(|id| write!(f, ", product id {id}"))
    }
}
