//! Rules for the file as a whole, PDF/X among them.

use lopdf::{Document, Object};

use super::objects::{dictionary, entry, name, resolved};
use super::{Log, Page, Severity};
use crate::model::print::{ColorSpace, Print};

pub fn check(document: &Document, pages: &[Page], print: &Print, log: &mut Log) {
    if document.is_encrypted() || document.was_encrypted() {
        log.violation(None, "the file is encrypted", "export it without a password");
    }
    if !print.profile.navigation {
        let outlines =
            document.catalog().ok().and_then(|catalog| dictionary(document, catalog, "Outlines"));
        if outlines.is_some_and(|outlines| outlines.has(b"First")) {
            log.violation(None, "the file has bookmarks", "export it without them");
        }
        for page in pages.iter().filter(|page| page.annotated) {
            log.violation(
                Some(page.number),
                "there are links or annotations",
                "export it without them",
            );
        }
    }
    if print.profile.pdf_x {
        pdf_x(document, pages, log);
    }
}

fn pdf_x(document: &Document, pages: &[Page], log: &mut Log) {
    let info = dictionary(document, &document.trailer, "Info");
    let text = |key: &str| entry(document, info?, key)?.as_str().ok();
    // IngramSpark takes X-3 too, which differs in allowing managed colour.
    let is_x3 = text("GTS_PDFXVersion") == Some(b"PDF/X-3:2002");
    if is_x3 {
        log.note(Severity::Unchecked, None, "the colour profiles of PDF/X-3", "");
    }
    let mut demand = |holds: bool, page: Option<usize>, what: &str| {
        if !holds {
            log.violation(page, format!("PDF/X {what}"), "export it as PDF/X-1a:2001");
        }
    };
    demand(document.version.as_str() <= "1.3", None, "needs PDF version 1.3");
    demand(document.trailer.has(b"ID"), None, "needs a file ID");
    for key in ["Title", "CreationDate", "ModDate"] {
        demand(text(key).is_some_and(|value| !value.is_empty()), None, &format!("needs a {key}"));
    }
    demand(
        matches!(info.and_then(|info| name(document, info, "Trapped")), Some(b"True" | b"False")),
        None,
        "needs Trapped to be True or False",
    );
    let declared = text("GTS_PDFXVersion") == Some(b"PDF/X-1:2001")
        && text("GTS_PDFXConformance") == Some(b"PDF/X-1a:2001");
    demand(declared || is_x3, None, "needs GTS_PDFXVersion and GTS_PDFXConformance");

    let catalog = document.catalog().ok();
    let intents =
        catalog.and_then(|catalog| entry(document, catalog, "OutputIntents")?.as_array().ok());
    let intents = intents
        .into_iter()
        .flatten()
        .filter_map(|intent| resolved(document, intent)?.as_dict().ok());
    let intents: Vec<_> =
        intents.filter(|intent| name(document, intent, "S") == Some(b"GTS_PDFX")).collect();
    demand(intents.len() == 1, None, "needs one output intent");
    for key in ["OutputConditionIdentifier", "Info"] {
        let is_given = intents.iter().all(|intent| intent.has(key.as_bytes()));
        demand(is_given, None, &format!("needs an {key} in its output intent"));
    }
    let scripted = catalog.is_some_and(|catalog| {
        let has_scripts =
            dictionary(document, catalog, "Names").is_some_and(|names| names.has(b"JavaScript"));
        has_scripts || catalog.has(b"AA") || dictionary(document, catalog, "OpenAction").is_some()
    });
    demand(!scripted, None, "forbids actions");
    demand(!document.objects.values().any(has_forbidden_filter), None, "forbids LZW and JPEG 2000");

    for page in pages {
        let at = Some(page.number);
        let boxes: Vec<_> = [page.trim, page.bleed, page.media].into_iter().flatten().collect();
        let nested = boxes.windows(2).all(|pair| pair[1].inset(0.01).contains_rect(pair[0]));
        demand(
            page.trim.is_some() && nested,
            at,
            "needs a TrimBox inside the BleedBox inside the MediaBox",
        );
        demand(
            is_x3 || !page.marks.spaces.contains(&ColorSpace::Rgb) && !page.marks.managed_color,
            at,
            "forbids RGB and managed colour",
        );
        // Where something is see-through, every printer's rules have said so already.
        demand(
            page.marks.transparent || !page.marks.declares_transparency,
            at,
            "forbids transparency groups and soft masks",
        );
        demand(!page.has_actions, at, "forbids actions");
    }
}

fn has_forbidden_filter(object: &Object) -> bool {
    let filters = object.as_stream().and_then(|stream| stream.filters()).unwrap_or_default();
    filters.iter().any(|filter| matches!(*filter, b"LZWDecode" | b"JPXDecode"))
}
