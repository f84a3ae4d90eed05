//! Writes scenes as a vector PDF. printpdf makes the document with its fonts and bookmarks,
//! pdf-writer encodes each page, and lopdf finishes the file.

mod assets;
mod content;
mod encode;
mod finish;
mod resample;

use anyhow::Result;
use lopdf::{Document, Stream};
use printpdf::{Mm, Op, PdfDocument, PdfPage, PdfSaveOptions};
use rayon::prelude::*;

use self::assets::Assets;
use crate::diagnostic::Problem;
use crate::geometry::{Affine, MM_PER_POINT};
use crate::model::print::{Inks, Print};
use crate::model::{Book, Imprint};
use crate::scene::Scene;

/// A file's metadata.
pub struct About {
    title: String,
    /// By their keys in its information dictionary.
    entries: Vec<(&'static str, String)>,
}

impl About {
    pub fn titled(title: &str) -> Self {
        Self { title: title.into(), entries: Vec::new() }
    }

    pub fn of(book: &Book) -> Self {
        let Imprint { subtitle, author, publisher, copyright, isbn, blurb, volume } = &book.imprint;
        let entries = [
            ("Author", author.clone()),
            ("Subject", subtitle.clone().or(blurb.clone())),
            ("Description", blurb.clone()),
            ("Publisher", publisher.clone()),
            ("Copyright", copyright.clone()),
            ("ISBN", isbn.as_ref().map(ToString::to_string)),
            ("Volume", volume.map(|volume| volume.to_string())),
        ];
        let entries = entries.into_iter().filter_map(|(key, value)| Some((key, value?))).collect();
        Self { title: book.title.clone(), entries }
    }
}

pub fn write(pages: &[Scene], about: &About, print: &Print) -> Result<Vec<u8>, Problem> {
    let assets = Assets::gather(pages)?;
    let mut skeleton = PdfDocument::new(&about.title);
    skeleton.resources.fonts.map = assets.embedded_fonts()?;
    skeleton.pages = (0..pages.len())
        .map(|i| page(if i == 0 { assets.specimen() } else { Vec::new() }))
        .collect();
    for (i, page) in pages.iter().enumerate().filter(|_| print.profile.navigation) {
        page.bookmark.iter().for_each(|name| drop(skeleton.add_bookmark(name, i + 1)));
    }

    let scale = 1.0 / MM_PER_POINT;
    let upright =
        |page: &Scene| Affine::new([scale, 0.0, 0.0, -scale, 0.0, page.size.height * scale]);
    let of_pages = pages.par_iter().map(|page| (&page.items[..], upright(page), print.inks()));
    // A stamp has no size on paper yet, so none of its lines is too thin.
    let unsized_inks = Inks { thinnest: crate::units::Pt(0.0), ..print.inks() };
    let drawings = of_pages
        .chain(assets.stamps.par_iter().map(|art| (&art[..], Affine::IDENTITY, unsized_inks)));
    let drawings = drawings.map(|(items, transform, inks)| {
        let operations = content::operations(items, transform, &assets, inks);
        let mut stream = Stream::new(lopdf::Dictionary::new(), operations);
        finish::compress(&mut stream).map(|()| stream)
    });
    let file = drawings.collect::<Result<_>>().and_then(|drawings| {
        finish::file(to_lopdf(&skeleton), drawings, pages, &assets, about, print)
    });
    file.map_err(|error| Problem::new(format!("cannot assemble the PDF: {error:#}")))
}

/// `finish` sets the boxes.
fn page(ops: Vec<Op>) -> PdfPage {
    PdfPage::new(Mm(0.0), Mm(0.0), ops)
}

fn to_lopdf(document: &PdfDocument) -> Document {
    let options = PdfSaveOptions {
        optimize: false,
        subset_fonts: false,
        secure: true,
        image_optimization: None,
    };
    document.to_lopdf_document(&options, &mut Vec::new())
}
