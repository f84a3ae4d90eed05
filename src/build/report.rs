//! The build report: where every puzzle and answer is, for tools that check the PDF.

use serde_json::{Value, json};

use crate::geometry::Vec2;
use crate::layout::{Placed, Typeset};
use crate::print::UploadForm;
use crate::puzzle::Placement;

const FORMAT: u32 = 1;

/// File names are relative to the report.
pub struct Names {
    pub pdf: String,
    pub cover: Option<String>,
    pub booklet: Option<String>,
}

pub fn write(names: &Names, title: &str, form: &UploadForm, typeset: &Typeset) -> Vec<u8> {
    let head = json!({
        "format": FORMAT,
        "pdf": names.pdf,
        "cover_pdf": names.cover,
        "booklet_pdf": names.booklet,
        "title": title,
        "pages": typeset.pages.len(),
        "print": form,
        "cover": typeset.cover.as_ref().map(entry),
    });
    // A line for each field and each puzzle: pretty-printing would give a line to every number.
    let fields = head
        .as_object()
        .into_iter()
        .flatten()
        .map(|(key, value)| format!("  \"{key}\": {value},\n"));
    let puzzles: Vec<_> =
        typeset.placed.iter().map(|placed| format!("    {}", entry(placed))).collect();
    format!(
        "{{\n{}  \"puzzles\": [\n{}\n  ]\n}}\n",
        fields.collect::<String>(),
        puzzles.join(",\n")
    )
    .into_bytes()
}

fn entry(placed: &Placed) -> Value {
    let mut entry = json!({
        "kind": placed.commission.kind,
        "age": placed.commission.age,
        "title": placed.title,
        "stars": placed.stars,
        "page": placed.page,
        "area": Placement(placed.origin).area(placed.puzzle.facts.area),
        "answer_page": placed.answer.map(|(page, _)| page),
        "answer_area": placed.answer.map(|(_, area)| Placement(Vec2::ZERO).area(area)),
    });
    if let (Value::Object(fields), Value::Object(own)) =
        (&mut entry, placed.puzzle.report(placed.origin))
    {
        fields.extend(own);
    }
    entry
}
