//! From a spec's text to a [`Spec`] with every default applied, or to all of its mistakes.

mod audience;
mod book;
mod cast;
mod children;
mod cover;
mod edit;
mod file;
mod filling;
mod imprint;
mod insert;
mod keys;
mod languages;
mod lone;
mod page;
mod photos;
mod portrait;
mod print;
mod programme;
#[cfg(test)]
mod reference;
mod schema;
mod secret;
mod starter;
mod story;
mod template;
#[cfg(test)]
mod tests;
pub mod themes;
mod wording;

use std::cell::RefCell;
use std::path::Path;

pub use children::{Child, ClassList, ListOptions};
pub use edit::{Edit, EditError, applied, as_written, save};
pub use file::SpecFile;
pub use lone::{LoneSpec, read_flags, usual_template};
pub use photos::{PhotoPage, photo_pages};
pub use print::{page_size, spine_width};
pub use schema::schema;
pub use starter::Starter;

use self::book::Edition;
use crate::diagnostic::{Errors, Problem};
use crate::files::{self, TextFile};
pub use crate::model::languages::LANGUAGES;
use crate::model::{Book, Puzzles};
use crate::options::{Reader, Table};
use crate::puzzle::Request;

const MOST_MEGABYTES: u64 = 1;

/// A book, and the puzzles that are yet to be made for it.
pub struct Spec {
    pub book: Book,
    pub requests: Puzzles<Request>,
    /// The same spec as each volume before its own.
    pub earlier: Vec<Spec>,
}

pub fn read_file(path: &Path) -> Result<TextFile, Problem> {
    TextFile::read(path, MOST_MEGABYTES)
}

/// Whether the file is a template, a theme or a story, which may lie among specs without being one.
pub fn is_template(path: &Path) -> bool {
    let (text, errors) =
        (files::read_text(path, MOST_MEGABYTES).unwrap_or_default(), RefCell::default());
    let has_any =
        |top: &Table, keys: &[&'static str]| keys.iter().any(|key| top.get(key).is_some());
    let verdict = |top: &Table| {
        Some(
            has_any(
                top,
                &[
                    "extends",
                    "fonts",
                    "colors",
                    "sizes",
                    "ornaments",
                    "words",
                    "shapes",
                    "young",
                    "older",
                ],
            ) && !has_any(top, &["child", "book", "page"]),
        )
    };
    Reader::new(String::new(), text, path, &errors).peek(verdict).unwrap_or(false)
}

/// `path` names the spec in messages, and its files are found from there.
pub fn parse(text: String, path: &Path, child: Option<&Child>) -> Result<Spec, Errors> {
    child.map_or(Ok(()), Child::ensure_sound)?;
    let mut spec = parse_volume(&text, path, child, None)?;
    // One that cannot be read was never printed, so it has no puzzles to avoid.
    let earlier = (1..spec.book.imprint.volume.unwrap_or(1))
        .filter_map(|volume| parse_volume(&text, path, child, Some(volume)).ok());
    spec.earlier = earlier.collect();
    Ok(spec)
}

fn parse_volume(
    text: &str,
    path: &Path,
    child: Option<&Child>,
    volume: Option<u32>,
) -> Result<Spec, Errors> {
    let errors = RefCell::default();
    let folder = path.parent().unwrap_or(Path::new(""));
    let read = |top: &Table| match child {
        Some(child) => child.read(&errors, |row| {
            book::read(top, Edition { row: Some((row, child)), volume }, &errors)
        }),
        None => book::read(top, Edition { row: None, volume }, &errors),
    };
    let spec = Reader::new(path.display().to_string(), text.into(), folder, &errors).read(read);
    let errors = errors.into_inner();
    spec.filter(|_| errors.is_empty()).ok_or_else(|| errors.into_iter().collect())
}
