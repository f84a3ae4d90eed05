//! Completes what printpdf leaves out or gets wrong: boxes, forms, pictures, metadata and the ID.

use anyhow::{Context, Result};
use lopdf::{Dictionary, Document, Object, ObjectId, Stream, StringFormat, dictionary};
use rayon::prelude::*;
use sha2::{Digest, Sha256};

use super::assets::Assets;
use super::{About, encode};
use crate::art::SIDE;
use crate::geometry::{MM_PER_POINT, Rect};
use crate::model::print::{Date, Inks, Print};
use crate::scene::Scene;

/// `pdf` has the fonts, the bookmarks and an empty page for each scene. `drawings` has the content
/// of each scene, then of each stamp.
pub fn file(
    mut pdf: Document,
    mut drawings: Vec<Stream>,
    scenes: &[Scene],
    assets: &Assets,
    about: &About,
    print: &Print,
) -> Result<Vec<u8>> {
    let pages: Vec<_> = pdf.page_iter().collect();
    let objects = add_objects(&mut pdf, drawings.split_off(scenes.len()), assets, print.inks())?;
    let first = pdf.get_dictionary(*pages.first().context("no pages")?)?;
    let fonts = first.get_deref(b"Resources", &pdf)?.as_dict()?.get(b"Font")?.clone();
    let resources = pdf.add_object(dictionary! { "Font" => fonts, "XObject" => objects });

    for ((&id, scene), drawing) in pages.iter().zip(scenes).zip(drawings) {
        let content = pdf.add_object(drawing);
        let page = pdf.get_dictionary_mut(id)?;
        let to_box = |area: Rect| {
            let corners =
                [area.x0, scene.size.height - area.y1, area.x1, scene.size.height - area.y0];
            // Rounded down, or a renderer gives an A5 page one more row of pixels and stretches it.
            let points = |mm: f64| (mm / MM_PER_POINT * 1e4 + 1e-3).floor() / 1e4;
            corners.map(|mm| Object::Real(points(mm) as f32 + 0.0)).to_vec()
        };
        page.set("MediaBox", to_box(scene.size.to_rect()));
        page.set("BleedBox", to_box(scene.size.to_rect()));
        page.set("TrimBox", to_box(scene.trim));
        page.set("Contents", content);
        page.set("Resources", resources);
        page.remove(b"CropBox");
        page.remove(b"Annots");
    }
    let tree = pdf.catalog()?.get(b"Pages")?.as_reference()?;

    describe(&mut pdf, tree, about, print)?;
    pdf.prune_objects();
    pdf.renumber_objects();

    let streams: Vec<_> =
        pdf.objects.values_mut().filter_map(|object| object.as_stream_mut().ok()).collect();
    let digests: Vec<_> = streams
        .into_par_iter()
        .map(|stream| compress(stream).map(|()| Sha256::digest(&stream.content)))
        .collect::<Result<_>>()?;
    let id =
        digests.iter().fold(Sha256::new_with_prefix(&about.title), Sha256::chain_update).finalize();
    pdf.trailer.set("ID", vec![Object::String(id[..16].to_vec(), StringFormat::Hexadecimal); 2]);
    let mut bytes = Vec::new();
    pdf.save_to(&mut bytes)?;
    Ok(bytes)
}

/// Adds the pictures and the stamps, and gives their names.
fn add_objects(
    pdf: &mut Document,
    stamps: Vec<Stream>,
    assets: &Assets,
    inks: Inks,
) -> Result<Dictionary> {
    let mut objects = Dictionary::new();
    let versions = assets.images.versions();
    let images: Vec<_> = versions
        .par_iter()
        .map(|version| encode::stream(&version.pixels(), inks))
        .collect::<Result<_>>()?;
    for (version, stream) in versions.iter().zip(images) {
        objects.set(&*version.name, pdf.add_object(stream));
    }
    let resources = pdf.add_object(dictionary! { "XObject" => objects.clone() });
    for (art, mut form) in assets.stamps.iter().zip(stamps) {
        let bounds =
            [-1.0, -1.0, SIDE + 1.0, SIDE + 1.0].map(|side| Object::Real(side as f32)).to_vec();
        form.dict.extend(&dictionary! { "Type" => "XObject", "Subtype" => "Form", "BBox" => bounds, "Resources" => resources });
        objects.set(assets.stamp_name(art), pdf.add_object(form));
    }
    Ok(objects)
}

fn describe(pdf: &mut Document, tree: ObjectId, about: &About, print: &Print) -> Result<()> {
    let mut catalog = dictionary! { "Type" => "Catalog", "Pages" => tree };
    if let Ok(outlines) = pdf.catalog()?.get(b"Outlines") {
        catalog.set("Outlines", outlines.clone());
    }
    let text = |text: &str| Object::string_literal(text);
    let mut info = dictionary! { "Title" => lopdf::text_string(&about.title), "Producer" => text(concat!("bookc ", env!("CARGO_PKG_VERSION"))) };
    about.entries.iter().for_each(|(key, value)| info.set(*key, lopdf::text_string(value)));
    if let Some(date) = print.date.or(print.profile.pdf_x.then_some(Date::UNKNOWN)) {
        info.extend(&dictionary! { "CreationDate" => text(&date.to_pdf()), "ModDate" => text(&date.to_pdf()) });
    }
    if print.profile.pdf_x {
        info.extend(&dictionary! { "Trapped" => "False", "GTS_PDFXVersion" => text("PDF/X-1:2001"), "GTS_PDFXConformance" => text("PDF/X-1a:2001") });
        // A registered printing condition needs no embedded profile.
        let intent = dictionary! {
            "Type" => "OutputIntent",
            "S" => "GTS_PDFX",
            "OutputConditionIdentifier" => text("CGATS TR 001"),
            "OutputCondition" => text("SWOP web offset, coated paper"),
            "Info" => text("CGATS TR 001: SWOP web offset, coated paper"),
            "RegistryName" => text("http://www.color.org"),
        };
        catalog.set("OutputIntents", vec![intent.into()]);
    }
    let (root, info) = (pdf.add_object(catalog), pdf.add_object(info));
    pdf.trailer = dictionary! { "Root" => root, "Info" => info };
    Ok(())
}

/// lopdf's own compression uses the slowest level, for a few percent.
pub fn compress(stream: &mut Stream) -> Result<()> {
    if !stream.dict.has(b"Filter") {
        let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::new(4));
        std::io::Write::write_all(&mut encoder, &stream.content)?;
        stream.dict.set("Filter", "FlateDecode");
        stream.set_content(encoder.finish()?);
    }
    Ok(())
}
