//! `bookc build --json`: one line for each book, in the order of the run.

use std::path::Path;

use serde::Serialize;

use crate::build::{Built, Job};
use crate::diagnostic::{Diagnostic, Errors};

#[derive(Serialize)]
pub struct Line<'a> {
    /// `None` for a mistake that stopped the run before its first book.
    spec: Option<String>,
    /// From a class list.
    child: Option<&'a str>,
    ok: bool,
    files: Vec<String>,
    pages: Option<usize>,
    puzzles: Option<usize>,
    errors: Vec<Message<'a>>,
    warnings: Vec<Message<'a>>,
}

#[derive(Serialize)]
struct Message<'a> {
    message: &'a str,
    hint: Option<&'a str>,
    file: Option<String>,
    /// Both count from 1.
    line: Option<usize>,
    column: Option<usize>,
}

impl<'a> Line<'a> {
    /// `warnings` are about the run's inputs.
    pub fn new(
        job: Option<&'a Job>,
        outcome: Result<&'a Built, &'a Errors>,
        warnings: &'a [Diagnostic],
    ) -> Self {
        let (spec, built) = (job.map(|job| shown(&job.spec.path)), outcome.ok());
        let message = |diagnostic: &'a Diagnostic| {
            let (problem, place) = (diagnostic.problem(), diagnostic.line_and_column());
            Message {
                message: &problem.message,
                hint: problem.hint.as_deref(),
                file: place.map(|place| place.0.into()).or(spec.clone()),
                line: place.map(|place| place.1),
                column: place.map(|place| place.2),
            }
        };
        let of_spec = job.iter().flat_map(|job| &job.spec.warning);
        let of_book = built.iter().flat_map(|built| &built.warnings);
        Self {
            child: job.and_then(|job| job.child).map(|child| child.name()),
            ok: built.is_some(),
            files: built.iter().flat_map(|built| &built.files).map(|file| shown(file)).collect(),
            pages: built.map(|built| built.pages),
            puzzles: built.map(|built| built.puzzles),
            errors: outcome.err().into_iter().flat_map(Errors::iter).map(message).collect(),
            warnings: warnings.iter().chain(of_spec).chain(of_book).map(message).collect(),
            spec,
        }
    }

    pub fn print(&self) {
        // A reader that has gone away does not stop the books.
        super::print(&format!("{}\n", serde_json::json!(self))).ok();
    }
}

fn shown(path: &Path) -> String {
    path.display().to_string()
}
