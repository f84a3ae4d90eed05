//! Writes scenes as a vector PDF. printpdf encodes pages and fonts, and lopdf finishes the file.

mod assets;
mod content;
mod finish;

use printpdf::{Mm, PdfDocument, PdfPage, PdfSaveOptions};
use rayon::prelude::*;

use self::assets::Assets;
use crate::diagnostic::Problem;
use crate::geometry::{Affine, MM_PER_POINT};
use crate::print::Print;
use crate::scene::Scene;

pub fn write(pages: &[Scene], title: &str, print: &Print) -> Result<Vec<u8>, Problem> {
    let assets = Assets::gather(pages)?;
    let inks = print.inks();
    let page_ops = pages.par_iter().map(|page| {
        let scale = 1.0 / MM_PER_POINT;
        content::operations(
            &page.items,
            Affine::new([scale, 0.0, 0.0, -scale, 0.0, page.size.height * scale]),
            &assets,
            inks,
        )
    });
    // printpdf has no forms, so each stamp is encoded as an extra page and `finish` converts it.
    let stamp_ops = assets
        .stamps
        .par_iter()
        .map(|art| content::operations(art, Affine::IDENTITY, &assets, inks));

    let mut document = PdfDocument::new(title);
    document.pages =
        page_ops.chain(stamp_ops).map(|ops| PdfPage::new(Mm(0.0), Mm(0.0), ops)).collect();
    document.resources.fonts.map = assets.embedded_fonts()?;
    for (i, page) in pages.iter().enumerate().filter(|_| print.profile.navigation) {
        page.bookmark.iter().for_each(|name| drop(document.add_bookmark(name, i + 1)));
    }
    let options = PdfSaveOptions {
        optimize: false,
        subset_fonts: false,
        secure: true,
        image_optimization: None,
    };
    let encoded = document.to_lopdf_document(&options, &mut Vec::new());
    finish::file(encoded, pages, &assets, title, print)
        .map_err(|error| Problem::new(format!("cannot assemble the PDF: {error:#}")))
}
