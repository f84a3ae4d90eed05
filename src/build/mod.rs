//! Runs the pipeline for each book, and writes its files only once all of them are right.

mod cache;
mod jobs;
mod make;
mod report;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

pub use cache::Cache;
pub use jobs::{Job, Run, Shard};

use crate::diagnostic::{Diagnostic, Errors, Problem};
use crate::export::pdf;
use crate::files;
use crate::layout::{self, Book, Plan};
use crate::print::preflight::{self, Subject};
use crate::print::{UploadForm, booklet};
use crate::puzzle::Store;
use crate::scene::Scene;

/// Told how the work goes, from any thread.
pub trait Observer: Sync {
    fn expect(&self, _puzzles: usize) {}
    fn made(&self, _kind: &'static str, _took: Duration) {}
    fn staged(&self, _stage: &'static str, _took: Duration) {}
}

impl Observer for () {}

/// What every book of one run shares.
#[derive(Clone, Copy)]
pub struct Workshop<'a> {
    pub observer: &'a dyn Observer,
    pub store: Option<&'a dyn Store>,
}

impl Workshop<'_> {
    fn stage<T>(self, name: &'static str, work: impl FnOnce() -> T) -> T {
        let began = Instant::now();
        let result = work();
        self.observer.staged(name, began.elapsed());
        result
    }
}

/// What a build made.
#[non_exhaustive]
pub struct Built {
    /// The book first, then any cover or booklet, then the report.
    pub files: Vec<PathBuf>,
    pub pages: usize,
    pub puzzles: usize,
    pub warnings: Vec<Diagnostic>,
    pub(crate) form: UploadForm,
}

fn book(book: &Book, folder: &Path, stem: &str, workshop: Workshop) -> Result<Built, Errors> {
    let plan = Plan::of(book)?;
    let puzzles = workshop.stage("puzzles", || make::puzzles(book, &plan.frames, workshop))?;
    let typeset = workshop.stage("layout", || layout::typeset(book, &plan, &puzzles));
    let of_puzzles = typeset.placed.iter().flat_map(|placed| {
        placed.puzzle.facts.warnings.iter().map(|w| w.clone().at(&placed.commission.place))
    });
    let mut warnings: Vec<_> = of_puzzles.collect();

    let (print, pages) = (&book.print, typeset.pages.len());
    let names = report::Names {
        pdf: format!("{stem}.pdf"),
        cover: typeset.wrap.as_ref().map(|_| format!("{stem}-cover.pdf")),
        booklet: print.booklet.then(|| format!("{stem}-booklet.pdf")),
    };
    let (mut outputs, mut violations) = (Vec::new(), Vec::new());
    let mut export = |name: &str, scenes: &[Scene], subject: Subject| -> Result<(), Problem> {
        let bytes = workshop.stage("pdf", || pdf::write(scenes, &book.title, print))?;
        let findings = workshop.stage("preflight", || preflight::check(&bytes, print, subject))?;
        violations.extend(
            findings.violations.into_iter().map(|problem| Diagnostic::from(problem.within(name))),
        );
        warnings.extend(
            findings.warnings.into_iter().map(|problem| Diagnostic::from(problem.within(name))),
        );
        outputs.push((folder.join(name), bytes));
        Ok(())
    };
    export(&names.pdf, &typeset.pages, Subject::Interior)?;
    if let Some((name, wrap)) = names.cover.as_ref().zip(typeset.wrap.as_ref()) {
        export(name, std::slice::from_ref(wrap), Subject::Cover(print.wrap(pages).as_ref()))?;
    }
    if !violations.is_empty() {
        return Err(violations.into_iter().collect());
    }
    if let Some(name) = &names.booklet {
        outputs.push((
            folder.join(name),
            pdf::write(&booklet::impose(&typeset.pages), &book.title, print)?,
        ));
    }

    let form = UploadForm::new(print, pages);
    outputs.push((
        folder.join(format!("{stem}.report.json")),
        report::write(&names, &book.title, &form, &typeset),
    ));
    workshop.stage("files", || files::write_all(&outputs))?;
    let warnings =
        Errors::from_iter(warnings).iter().cloned().map(Diagnostic::into_warning).collect();
    Ok(Built {
        files: outputs.into_iter().map(|(path, _)| path).collect(),
        pages,
        puzzles: typeset.placed.len(),
        warnings,
        form,
    })
}
