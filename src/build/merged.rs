//! One file of a whole run's books, and one of their keys.

use std::path::{Path, PathBuf};

use super::stale::MOST_PDF_MEGABYTES;
use crate::diagnostic::Problem;
use crate::files;
use crate::print::merge::Stack;

/// The files of one book that go to the copier.
pub struct ForCopier {
    /// The booklet, if there is one.
    pub book: PathBuf,
    pub key: Option<PathBuf>,
}

/// Gives each file that it wrote, with its number of pages.
pub fn merge(path: &Path, books: &[ForCopier]) -> Result<Vec<(PathBuf, usize)>, Problem> {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let of_books: Vec<_> = books.iter().map(|one| &one.book).collect();
    let of_keys: Vec<_> = books.iter().filter_map(|one| one.key.as_ref()).collect();
    let wanted =
        [(path.into(), of_books), (path.with_file_name(format!("{stem}-answers.pdf")), of_keys)];
    let (mut merged, mut counts) = (Vec::new(), Vec::new());
    for (path, parts) in wanted.into_iter().filter(|(_, parts)| !parts.is_empty()) {
        let (mut stack, path): (_, PathBuf) = (Stack::new(), path);
        let failed = |error: anyhow::Error| {
            Problem::new(format!("cannot make `{}`: {error:#}", path.display()))
                .hint("build again, with nothing else writing to these files")
        };
        for part in parts {
            // Reading them also keeps the result from replacing one.
            stack.add(&files::read(part, MOST_PDF_MEGABYTES)?).map_err(failed)?;
        }
        counts.push((path.clone(), stack.pages()));
        merged.push((path.clone(), stack.finish(&stem).map_err(failed)?));
    }
    files::write_all(&merged).map(|()| counts)
}
