//! Checks a finished PDF against a printer's published rules, from its bytes alone.

mod damage;
mod drawing;
mod drawing_rules;
mod file_rules;
mod fonts;
mod interpreter;
mod marks;
mod objects;
mod page_rules;
mod paths;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use lopdf::Document;
use rayon::prelude::*;

use self::drawing::Forms;
use self::marks::Marks;
use self::objects::{dictionary, entry, number, numbers};
use crate::diagnostic::Problem;
use crate::geometry::{Affine, MM_PER_POINT, Rect};
use crate::model::print::{Print, Wrap};

/// Keeps a hostile file from taking all memory.
const MOST_STREAM_BYTES: usize = 200_000_000;
const QUARTER_TURN: Affine = Affine::new([0.0, -1.0, 1.0, 0.0, 0.0, 0.0]);

#[derive(Clone, Copy)]
pub enum FileKind<'a> {
    Interior,
    /// Pages that are not bound, so that their number is free.
    Loose,
    /// The cover, with its measurements if they are known.
    Wrap(Option<&'a Wrap>),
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
struct Log(BTreeMap<(Severity, String, String), Vec<usize>>);

/// Boxes are in millimetres, with y pointing up, on the page as it is shown.
struct Page {
    number: usize,
    /// Clockwise, from 0 to 3.
    quarter_turns: u8,
    media: Option<Rect>,
    bleed: Option<Rect>,
    trim: Option<Rect>,
    annotated: bool,
    has_actions: bool,
    marks: Marks,
}

/// For a PDF that has just been made, and has never left memory.
pub fn check(pdf: &[u8], print: &Print, kind: FileKind) -> Result<Findings, Problem> {
    check_document(&load(pdf)?, print, kind)
}

/// For a PDF that may have been damaged since it was made.
pub fn check_saved(pdf: &[u8], print: &Print, kind: FileKind) -> Result<Findings, Problem> {
    let document = load(pdf)?;
    let unchecked = damage::check(&document, pdf)?;
    let mut findings = check_document(&document, print, kind)?;
    findings.unchecked.extend(unchecked.map(String::from));
    Ok(findings)
}

fn load(pdf: &[u8]) -> Result<Document, Problem> {
    Document::load_mem(pdf).map_err(|error| unreadable(&error.to_string()))
}

fn unreadable(why: &str) -> Problem {
    Problem::new(format!("this is not a PDF that can be read: {why}"))
        .hint("export it again, without a password")
}

fn check_document(document: &Document, print: &Print, kind: FileKind) -> Result<Findings, Problem> {
    let ids: Vec<_> = document.page_iter().collect();
    let forms = Forms::default();
    let pages: Vec<_> = ids
        .par_iter()
        .enumerate()
        .map(|(i, &id)| Page::read(document, &forms, id, i + 1))
        .collect::<Option<_>>()
        .unwrap_or_default();
    if pages.is_empty() {
        return Err(unreadable(if document.is_encrypted() {
            "it is encrypted"
        } else {
            "it has no pages"
        }));
    }
    let mut log = Log::default();
    page_rules::check(&pages, print, kind, &mut log);
    drawing_rules::check(&pages, print, kind, &mut log);
    file_rules::check(document, &pages, print, &mut log);
    Ok(log.into_findings())
}

impl Page {
    fn read(
        document: &Document,
        forms: &Forms,
        id: lopdf::ObjectId,
        position: usize,
    ) -> Option<Self> {
        let page = document.get_dictionary(id).ok()?;
        let inherited = |key: &str| {
            let ancestors =
                std::iter::successors(Some(page), |node| dictionary(document, node, "Parent"));
            ancestors.take(64).find_map(|node| entry(document, node, key))
        };
        let degrees = inherited("Rotate").and_then(|angle| angle.as_float().ok()).unwrap_or(0.0);
        let quarter_turns = (degrees / 90.0).round().rem_euclid(4.0) as u8;
        let unit = Affine::scale(number(document, page, "UserUnit").unwrap_or(1.0));
        let to_paper = (0..quarter_turns).fold(unit, |so_far, _| QUARTER_TURN * so_far);
        let area = |key: &str| {
            let [x0, y0, x1, y1] = numbers(document, inherited(key)?)?.try_into().ok()?;
            Some(
                to_paper
                    .transform_rect_bbox(Rect::new(x0, y0, x1, y1))
                    .scale_from_origin(MM_PER_POINT),
            )
        };
        let resources = inherited("Resources").and_then(|resources| resources.as_dict().ok());
        let mut marks = interpreter::run_page(document, forms, id, resources, to_paper);
        marks.declares_transparency |= interpreter::is_transparency_group(document, page);
        Some(Self {
            number: position,
            quarter_turns,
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

impl Log {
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
