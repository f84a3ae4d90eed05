//! Runs the pipeline for each book, and writes its files only once all of them are right.

mod cache;
mod distinct;
mod jobs;
mod kept;
mod made_book;
mod make;
mod merged;
mod pictures;
mod report;
mod secret;
mod stale;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

pub use cache::Cache;
pub use jobs::{Job, Run, Shard};
pub use made_book::{MadeBook, Printed, first_sound};
pub use merged::merge;
pub use pictures::{Pictures, Shown};

use self::merged::ForCopier;
use crate::diagnostic::{Diagnostic, Errors, Problem};
use crate::files;
use crate::print::UploadForm;
use crate::puzzle::Store;
use crate::spec::Spec;

/// Told how the work goes, from any thread.
pub trait Observer: Sync {
    fn expect(&self, _puzzles: usize) {}
    fn made(&self, _kind: &'static str, _took: Duration) {}
    fn staged(&self, _stage: &'static str, _took: Duration) {}
}

impl Observer for () {}

/// What every book of one run shares.
#[derive(Clone, Copy)]
pub struct Services<'a> {
    observer: &'a dyn Observer,
    cache: Option<&'a Cache>,
}

impl<'a> Services<'a> {
    pub fn new(observer: &'a dyn Observer, cache: Option<&'a Cache>) -> Self {
        Self { observer, cache }
    }

    pub fn quiet(cache: Option<&'a Cache>) -> Self {
        Self::new(&(), cache)
    }

    fn store(self) -> Option<&'a dyn Store> {
        self.cache.map(|cache| cache as &dyn Store)
    }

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
    /// The book first, then any cover, key, booklet or pictures, then the report.
    pub files: Vec<PathBuf>,
    pub pages: usize,
    pub puzzles: usize,
    pub warnings: Vec<Diagnostic>,
    pub(crate) form: UploadForm,
    /// What an earlier build wrote, and this book no longer has.
    pub(crate) removed: Vec<PathBuf>,
    pub(crate) for_copier: ForCopier,
}

/// Where a run's files go, and which it adds.
pub struct Output<'a> {
    pub folder: &'a Path,
    pub pictures: Pictures,
    /// Nothing is written. A book fails unless its files are there already.
    pub only_compares: bool,
}

impl<'a> Output<'a> {
    pub fn to(folder: &'a Path) -> Self {
        Self { folder, pictures: Pictures::default(), only_compares: false }
    }
}

fn book(
    spec: Spec,
    fingerprint: &[u8],
    output: &Output,
    stem: &str,
    services: Services,
) -> Result<Built, Errors> {
    let (made, folder) = (MadeBook::make(spec, services)?, output.folder);
    let exported = kept::or_exported(&made, fingerprint, stem, &output.pictures, services)?;
    let Printed { files, mut warnings, names } = made.printed(exported);
    let (pages, puzzles, form) = (made.plan.pages.len(), made.book.pages.len(), made.form());
    let files: Vec<_> = files.into_iter().map(|(name, bytes)| (folder.join(name), bytes)).collect();
    let removed = if output.only_compares {
        // The report says nothing that the rest do not.
        ensure_unchanged(&files[..files.len() - 1])?;
        Vec::new()
    } else {
        let stale = stale::Stale::find(folder, stem, &files);
        // Freeing the puzzles takes a while, and so does waiting for the disk.
        rayon::join(|| services.stage("files", || files::write_all(&files)), || drop(made)).0?;
        stale.remove(&mut warnings)
    };
    Ok(Built {
        removed,
        for_copier: ForCopier {
            book: folder.join(names.booklet_pdf.unwrap_or(names.pdf)),
            key: names.answers_pdf.map(|name| folder.join(name)),
        },
        files: files.into_iter().map(|(path, _)| path).collect(),
        pages,
        puzzles,
        warnings,
        form,
    })
}

fn ensure_unchanged(fresh: &[(PathBuf, Vec<u8>)]) -> Result<(), Errors> {
    let fault = |(path, bytes): &(PathBuf, Vec<u8>)| {
        let how = match files::read_if_present(path, stale::MOST_PDF_MEGABYTES) {
            Some(stored) if stored == *bytes => return None,
            Some(_) => "differs from what this spec gives",
            None => "is missing",
        };
        let problem = Problem::new(format!("`{}` {how}", path.display()));
        Some(Diagnostic::from(problem.hint("build it without `--check`, and approve it afresh")))
    };
    let faults: Vec<_> = fresh.iter().filter_map(fault).collect();
    if faults.is_empty() { Ok(()) } else { Err(faults.into_iter().collect()) }
}

/// Turns a panic in `work` into an error that names `what`.
pub fn surviving<T>(what: &str, work: impl FnOnce() -> Result<T, Errors>) -> Result<T, Errors> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(crash(what).into()))
}

pub fn crash(what: &str) -> Problem {
    Problem::new(format!("bookc crashed on {what}")).hint("please report it, with the spec")
}
