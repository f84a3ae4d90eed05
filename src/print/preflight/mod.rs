//! Checks a finished PDF against a printer's published rules, from its bytes alone.

mod fonts;
mod marks;
mod outlines;
mod rules;
mod standard;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use lopdf::{Dictionary, Document, Object};
use rayon::prelude::*;

use self::marks::Marks;
use super::{Print, Wrap};
use crate::diagnostic::Problem;
use crate::geometry::{MM_PER_POINT, Rect};

#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Interior,
    /// With its measurements, if the book's page count is known.
    Cover(Option<&'a Wrap>),
}

#[derive(Default)]
pub struct Findings {
    pub violations: Vec<Problem>,
    pub warnings: Vec<Problem>,
    pub unchecked: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Severity {
    Violation,
    Warning,
    Unchecked,
}

/// Gathers the pages on which each finding occurs, so that it is reported once.
#[derive(Default)]
struct Ledger(BTreeMap<(Severity, String, String), Vec<usize>>);

/// Boxes are in millimetres, with y pointing up.
struct Page {
    number: usize,
    media: Option<Rect>,
    bleed: Option<Rect>,
    trim: Option<Rect>,
    annotated: bool,
    has_actions: bool,
    marks: Marks,
}

pub fn check(pdf: &[u8], print: &Print, subject: Subject) -> Result<Findings, Problem> {
    let unreadable = |why: String| {
        Problem::new(format!("this is not a PDF that can be read: {why}"))
            .hint("export it again, without a password")
    };
    let document = Document::load_mem(pdf).map_err(|error| unreadable(error.to_string()))?;
    let ids: Vec<_> = document.page_iter().collect();
    let pages: Vec<_> = ids
        .par_iter()
        .enumerate()
        .map(|(i, &id)| Page::read(&document, id, i + 1))
        .collect::<Option<_>>()
        .unwrap_or_default();
    if pages.is_empty() {
        return Err(unreadable(
            if document.is_encrypted() { "it is encrypted" } else { "it has no pages" }.into(),
        ));
    }
    let mut ledger = Ledger::default();
    rules::check(&pages, print, subject, &mut ledger);
    standard::check(&document, &pages, print, &mut ledger);
    Ok(ledger.into_findings())
}

impl Page {
    fn read(document: &Document, id: lopdf::ObjectId, number: usize) -> Option<Self> {
        let page = document.get_dictionary(id).ok()?;
        let inherited = |key: &str| {
            let ancestors =
                std::iter::successors(Some(page), |node| dictionary(document, node, "Parent"));
            ancestors.take(64).find_map(|node| entry(document, node, key))
        };
        let area = |key: &str| {
            let [x0, y0, x1, y1] = numbers(document, inherited(key)?)?.try_into().ok()?;
            Some(Rect::new(x0, y0, x1, y1).abs().scale_from_origin(MM_PER_POINT))
        };
        let resources = inherited("Resources").and_then(|resources| resources.as_dict().ok());
        let mut marks = Marks::of_page(document, id, resources);
        marks.transparent |= marks::is_transparency_group(document, page);
        Some(Self {
            number,
            media: area("MediaBox"),
            bleed: area("BleedBox"),
            trim: area("TrimBox"),
            annotated: entry(document, page, "Annots")
                .and_then(|list| list.as_array().ok())
                .is_some_and(|list| !list.is_empty()),
            has_actions: page.has(b"AA"),
            marks,
        })
    }
}

impl Ledger {
    fn note(
        &mut self,
        severity: Severity,
        page: Option<usize>,
        message: impl Into<String>,
        hint: impl Into<String>,
    ) {
        let pages = self.0.entry((severity, message.into(), hint.into())).or_default();
        pages.extend(page.filter(|page| pages.last() != Some(page)));
    }

    fn violation(
        &mut self,
        page: Option<usize>,
        message: impl Into<String>,
        hint: impl Into<String>,
    ) {
        self.note(Severity::Violation, page, message, hint);
    }

    fn into_findings(self) -> Findings {
        let mut findings = Findings::default();
        for ((severity, message, hint), pages) in self.0 {
            let message = if pages.is_empty() {
                message
            } else {
                format!("{}: {message}", page_list(&pages))
            };
            match severity {
                Severity::Violation => findings.violations.push(Problem::new(message).hint(hint)),
                Severity::Warning => findings.warnings.push(Problem::new(message).hint(hint)),
                Severity::Unchecked => findings.unchecked.push(message),
            }
        }
        findings
    }
}

fn page_list(pages: &[usize]) -> String {
    let runs = pages.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    format!(
        "{} {}",
        if pages.len() == 1 { "page" } else { "pages" },
        runs.collect::<Vec<_>>().join(", ")
    )
}

fn resolved<'a>(document: &'a Document, object: &'a Object) -> Option<&'a Object> {
    document.dereference(object).ok().map(|(_, object)| object)
}

fn entry<'a>(
    document: &'a Document,
    parent: &'a Dictionary,
    key: impl AsRef<[u8]>,
) -> Option<&'a Object> {
    resolved(document, parent.get(key.as_ref()).ok()?)
}

fn dictionary<'a>(
    document: &'a Document,
    parent: &'a Dictionary,
    key: impl AsRef<[u8]>,
) -> Option<&'a Dictionary> {
    entry(document, parent, key)?.as_dict().ok()
}

fn name<'a>(document: &'a Document, parent: &'a Dictionary, key: &str) -> Option<&'a [u8]> {
    entry(document, parent, key)?.as_name().ok()
}

fn number(document: &Document, parent: &Dictionary, key: &str) -> Option<f64> {
    entry(document, parent, key)?.as_float().ok().map(f64::from)
}

fn numbers(document: &Document, list: &Object) -> Option<Vec<f64>> {
    list.as_array()
        .ok()?
        .iter()
        .map(|item| resolved(document, item)?.as_float().ok().map(f64::from))
        .collect()
}
