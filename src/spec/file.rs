//! A spec as a command was given it: a file, or text from standard input.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Child, MOST_MEGABYTES, Spec};
use crate::diagnostic::{Diagnostic, Errors, Place, Problem, Source};
use crate::files::{self, TextFile};

pub struct SpecFile {
    /// Names it in messages, and its files are found from there.
    pub path: PathBuf,
    /// What its book's files are called.
    pub stem: String,
    /// A failure is kept for its own book, so that it stops no other.
    text: Result<String, Problem>,
    pub warning: Option<Diagnostic>,
}

impl SpecFile {
    pub fn open(path: &Path) -> Self {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().into();
        Self::new(path.into(), stem, super::read_file(path))
    }

    pub fn from_standard_input(stem: &str) -> Self {
        Self::new("<stdin>".into(), stem.into(), TextFile::from_standard_input(MOST_MEGABYTES))
    }

    pub fn missing(path: &Path, why: Problem) -> Self {
        Self::new(path.into(), String::new(), Err(why))
    }

    /// `child` is a row of a class list, which replaces `[child]` and some keys of `[book]`.
    pub fn parse(&self, child: Option<&Child>) -> Result<Spec, Errors> {
        super::parse(self.text.clone()?, &self.path, child)
    }

    /// The same, with a fingerprint of all that the book comes from: this text, the row, every file
    /// that they name, and the date, which may be the environment's.
    pub fn parse_with_fingerprint(&self, child: Option<&Child>) -> Result<(Spec, Vec<u8>), Errors> {
        let (spec, reads) = files::digest_of_reads(|| self.parse(child));
        let spec = spec?;
        let date = spec.book.print.date.map(|date| date.to_pdf());
        let sources = (self.text.as_ref().ok(), child.map(Child::fingerprint), reads, date);
        Ok((spec, postcard::to_allocvec(&sources).expect("every list has a length")))
    }

    fn new(path: PathBuf, stem: String, file: Result<TextFile, Problem>) -> Self {
        let warning = file.as_ref().ok().and_then(|file| guessed_encoding(file, &path));
        Self { path, stem, text: file.map(|file| file.text), warning }
    }
}

/// A warning, at the first letter that depends on the guess.
fn guessed_encoding(file: &TextFile, path: &Path) -> Option<Diagnostic> {
    let message =
        format!("this spec is not in UTF-8, so its encoding is a guess: {}", file.guess()?.name());
    let (at, letter) = file.text.char_indices().find(|(_, letter)| !letter.is_ascii())?;
    let source = Arc::new(Source { name: path.display().to_string(), text: file.text.clone() });
    let problem = Problem::new(message).hint("check its accents, and save it as UTF-8");
    Some(problem.at(&Place { source, span: at..at + letter.len_utf8() }).into_warning())
}
