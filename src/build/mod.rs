//! Runs the pipeline for one book, and writes its files only once all of them are right.

mod make;
mod report;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::diagnostic::{Diagnostic, Errors, Problem};
use crate::export::pdf;
use crate::files;
use crate::layout::{self, Book, Plan};
use crate::print::preflight::{self, Subject};
use crate::print::{UploadForm, booklet};
use crate::scene::Scene;

/// Told of puzzles as they are made, from any thread.
pub trait Progress: Sync {
    fn expect(&self, _more: usize) {}
    fn advance(&self) {}
}

impl Progress for () {}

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

/// A spec's file name without its extension, which names the book's files.
pub fn stem_of(spec: &Path) -> String {
    spec.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// Numbers the stems that would name the same file, even on a disk that ignores letter case.
pub fn distinct_stems(stems: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut taken = BTreeSet::new();
    let mut claim = |stem: &String| {
        let files = ["", "-cover", "-booklet"].map(|suffix| stem.to_lowercase() + suffix);
        let free = files.iter().all(|file| !taken.contains(file));
        taken.extend(files.into_iter().filter(|_| free));
        free
    };
    let distinct = |stem: String| {
        std::iter::once(stem.clone()).chain((2..).map(|n| format!("{stem}-{n}"))).find(&mut claim)
    };
    stems.into_iter().filter_map(distinct).collect()
}

pub fn book(
    book: &Book,
    folder: &Path,
    stem: &str,
    progress: &dyn Progress,
) -> Result<Built, Errors> {
    let plan = Plan::of(book)?;
    let puzzles = make::puzzles(book, &plan.frames, progress)?;
    let typeset = layout::typeset(book, &plan, &puzzles);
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
        let bytes = pdf::write(scenes, &book.title, print)?;
        let findings = preflight::check(&bytes, print, subject)?;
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
    files::write_all(&outputs)?;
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
