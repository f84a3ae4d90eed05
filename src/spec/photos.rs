//! Finds a spec's photo mazes even if it has mistakes, since their settings may be the mistake.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use super::kinds::photo_maze;
use super::reader::{Field, Reader, Table, folded};
use crate::puzzle::photo_maze::Settings;

#[derive(Clone)]
pub struct PhotoPage {
    /// Its place among the `[[page]]` tables, from 0.
    pub table: usize,
    pub path: PathBuf,
    pub settings: Settings,
}

/// `None` if `text` is not TOML.
pub fn photo_pages(text: &str, spec: &Path) -> Option<Vec<PhotoPage>> {
    let read = |(table, field): (usize, Field)| {
        let page = field.table()?;
        (folded(page.get("kind")?.text()?) == photo_maze::KIND.name).then_some(())?;
        Some(PhotoPage {
            table,
            path: page.get("photo")?.path()?,
            settings: photo_maze::settings(&page),
        })
    };
    let all = |top: &Table| {
        Some(
            top.get("page")
                .into_iter()
                .flat_map(Field::items)
                .enumerate()
                .filter_map(read)
                .collect(),
        )
    };
    let folder = spec.parent().unwrap_or(Path::new(""));
    Reader::new(String::new(), text.into(), folder, &RefCell::default()).peek(all)
}
