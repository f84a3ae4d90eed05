//! Clears away a cover, a booklet or a key that the book no longer has, lest it be sent to a printer.

use std::cell::LazyCell;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::diagnostic::{Diagnostic, Problem};
use crate::files;

const MOST_REPORT_MEGABYTES: u64 = 200;
pub const MOST_PDF_MEGABYTES: u64 = 2000;

/// The cover, booklet and key that lie beside a book, and that its new build does not write.
pub struct Stale(Vec<Leftover>);

struct Leftover {
    path: PathBuf,
    /// Of what the last build wrote, if its report gives it.
    digest: Option<String>,
}

impl Stale {
    /// Must come before the new report replaces the old.
    pub fn find(folder: &Path, stem: &str, fresh: &[(PathBuf, Vec<u8>)]) -> Self {
        let names = ["cover", "booklet", "answers"].map(|part| format!("{stem}-{part}.pdf"));
        let report = LazyCell::new(|| {
            let path = folder.join(format!("{stem}.report.json"));
            let bytes = files::read_if_present(&path, MOST_REPORT_MEGABYTES);
            bytes.and_then(|bytes| serde_json::from_slice::<Value>(&bytes).ok()).unwrap_or_default()
        });
        let leftover = |name: &String| {
            let path = folder.join(name);
            let is_left = fresh.iter().all(|(written, _)| *written != path) && path.is_file();
            let digest = || report["sha256"][name].as_str().map(str::to_owned);
            is_left.then(|| Leftover { digest: digest(), path })
        };
        Self(names.iter().filter_map(leftover).collect())
    }

    /// Removes those that are still as bookc wrote them, and gives their paths.
    pub fn remove(self, warnings: &mut Vec<Diagnostic>) -> Vec<PathBuf> {
        let mut removed = Vec::new();
        for leftover in self.0 {
            match leftover.remove() {
                Ok(true) => removed.push(leftover.path),
                Ok(false) => {}
                Err(problem) => warnings.push(Diagnostic::from(problem).into_warning()),
            }
        }
        removed
    }
}

impl Leftover {
    /// Tells whether it was there to remove.
    fn remove(&self) -> Result<bool, Problem> {
        let path = &self.path;
        let Some(bytes) = files::read_if_present(path, MOST_PDF_MEGABYTES) else {
            return Ok(false);
        };
        if self.digest == Some(files::digest(&bytes)) {
            return files::remove(path).map(|()| true);
        }
        let is_another_book = path.with_extension("report.json").exists();
        if is_another_book {
            return Ok(false);
        }
        Err(Problem::new(format!("`{}` is not part of this book", path.display()))
            .hint("it stays in case it is your own work: rename it if it is, and delete it if not"))
    }
}
