//! The build report: where every puzzle and answer is, for tools that check the PDF.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::secret::Proof;
use crate::age::Age;
use crate::files::digest;
use crate::layout::{Placed, Typeset};
use crate::print::UploadForm;
use crate::puzzle::Placement;

const FORMAT: u32 = 1;

/// File names are relative to the report.
#[derive(Serialize, Deserialize)]
pub struct Names {
    pub pdf: String,
    pub cover_pdf: Option<String>,
    pub booklet_pdf: Option<String>,
    pub answers_pdf: Option<String>,
}

#[derive(Serialize)]
struct Report<'a> {
    format: u32,
    /// Of bookc.
    version: &'static str,
    #[serde(flatten)]
    names: &'a Names,
    /// Of each file, by name.
    sha256: BTreeMap<&'a str, String>,
    title: &'a str,
    pages: usize,
    print: &'a UploadForm,
    cover: Option<Entry<'a>>,
    /// Holds the place of their lines, which are most of the report and are written in parallel.
    puzzles: [(); 0],
    #[serde(skip_serializing_if = "Option::is_none")]
    secret: Option<Proof<'a>>,
}

#[derive(Serialize)]
struct Entry<'a> {
    kind: &'static str,
    age: Age,
    title: &'a str,
    stars: u32,
    page: usize,
    area: [f64; 4],
    answer_page: Option<usize>,
    answer_area: Option<[f64; 4]>,
    #[serde(flatten)]
    of_kind: Value,
}

impl<'a> Entry<'a> {
    fn of(placed: &'a Placed) -> Self {
        let Placed { kind, age, stars, page, origin, answer, puzzle, .. } = *placed;
        Self {
            kind,
            age,
            title: &placed.title,
            stars,
            page,
            area: Placement(origin).area(puzzle.facts.area),
            answer_page: answer.map(|(page, _)| page),
            answer_area: answer.map(|(_, area)| Placement::NONE.area(area)),
            of_kind: puzzle.report(origin),
        }
    }
}

pub fn write(
    names: &Names,
    files: &[(String, Vec<u8>)],
    title: &str,
    form: &UploadForm,
    typeset: &Typeset,
    secret: Option<Proof>,
) -> Vec<u8> {
    let entry = |placed| format!("    {}", serde_json::json!(Entry::of(placed)));
    let (sha256, entries) = rayon::join(
        || files.iter().map(|(name, bytes)| (name.as_str(), digest(bytes))).collect(),
        || typeset.placed.par_iter().map(entry).collect::<Vec<_>>(),
    );
    let report = Report {
        format: FORMAT,
        version: env!("CARGO_PKG_VERSION"),
        names,
        sha256,
        title,
        pages: typeset.pages.len(),
        print: form,
        cover: typeset.cover.as_ref().map(Entry::of),
        puzzles: [],
        secret,
    };
    let report = serde_json::to_value(report).expect("every field has a name");
    // A line for each field and each puzzle: pretty-printing would give a line to every number.
    let line = |(key, value): (&String, &Value)| match key.as_str() {
        "puzzles" => format!("  \"{key}\": [\n{}\n  ]", entries.join(",\n")),
        _ => format!("  \"{key}\": {value}"),
    };
    let lines: Vec<_> = report.as_object().into_iter().flatten().map(line).collect();
    format!("{{\n{}\n}}\n", lines.join(",\n")).into_bytes()
}
