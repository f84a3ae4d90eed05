//! The fonts that a template or a spec names, and the typefaces that they make.

use std::sync::Arc;

use crate::diagnostic::Problem;
use crate::files;
use crate::options::{Field, folded, names_a_file};
use crate::text::{Bundled, Font, Typeface};

const FONTS: [(&str, Bundled); 5] = [
    ("andika", Bundled::Andika),
    ("andika-bold", Bundled::AndikaBold),
    ("baloo-2", Bundled::Baloo),
    ("comfortaa", Bundled::Comfortaa),
    ("comfortaa-bold", Bundled::ComfortaaBold),
];
const MOST_FONT_MEGABYTES: u64 = 60;

pub fn font(field: Field) -> Option<Arc<Font>> {
    if !names_a_file(&folded(field.text()?)) {
        return field.one_of(FONTS).map(Bundled::font);
    }
    let path = field.path()?;
    let font = Font::parse(Arc::new(field.check(files::read(&path, MOST_FONT_MEGABYTES))?));
    font.or_else(|| {
        field.fail(
            Problem::new(format!("`{}` is not a font that a PDF can hold", path.display()))
                .hint("use a TrueType (.ttf) or OpenType (.otf) file"),
        )
    })
}

#[derive(Default)]
pub struct Fonts {
    /// Title, text and numbers.
    pub roles: [Vec<Arc<Font>>; 3],
    pub fallback: Vec<Arc<Font>>,
}

impl Fonts {
    /// Each falls back on all the rest, so that text which one can set, all can.
    pub fn typefaces(&self) -> [Typeface; 3] {
        let bold = [Bundled::AndikaBold, Bundled::ComfortaaBold].map(Bundled::font);
        let regular = [Bundled::Andika, Bundled::Comfortaa].map(Bundled::font);
        [(0, &bold), (1, &regular), (2, &bold)].map(|(role, bundled)| {
            let mut fonts = self.roles[role]
                .iter()
                .chain(bundled)
                .chain(&self.fallback)
                .chain(self.roles.iter().flatten())
                .cloned();
            Typeface::new(fonts.next().unwrap_or_else(|| bundled[0].clone()), fonts)
        })
    }
}
