//! What a PDF says of itself: its metadata, and the press that it is meant for.

use pdf_writer::types::OutputIntentSubtype;
use pdf_writer::writers::{Catalog, DocumentInfo};
use pdf_writer::{Name, Str, TextStr};

use crate::model::print::{Date, Print};
use crate::model::{Book, Imprint};

pub struct About {
    pub(super) title: String,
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

    pub(super) fn write(&self, mut info: DocumentInfo, print: &Print) {
        info.title(TextStr(&self.title));
        info.producer(TextStr(concat!("bookc ", env!("CARGO_PKG_VERSION"))));
        for (key, value) in &self.entries {
            info.pair(Name(key.as_bytes()), TextStr(value));
        }
        if let Some(date) = print.date.or(print.profile.pdf_x.then_some(Date::UNKNOWN)) {
            for key in [&b"CreationDate"[..], b"ModDate"] {
                info.pair(Name(key), Str(date.to_pdf().as_bytes()));
            }
        }
        if print.profile.pdf_x {
            info.pair(Name(b"Trapped"), Name(b"False"));
            info.pair(Name(b"GTS_PDFXVersion"), Str(b"PDF/X-1:2001"));
            info.pair(Name(b"GTS_PDFXConformance"), Str(b"PDF/X-1a:2001"));
        }
    }
}

/// A registered printing condition needs no embedded profile.
pub fn name_the_press(catalog: &mut Catalog) {
    catalog
        .output_intents()
        .push()
        .subtype(OutputIntentSubtype::PDFX)
        .output_condition_identifier(TextStr("CGATS TR 001"))
        .output_condition(TextStr("SWOP web offset, coated paper"))
        .info(TextStr("CGATS TR 001: SWOP web offset, coated paper"))
        .registry_name(TextStr("http://www.color.org"));
}
