//! What the preview shows at one moment, and the same as JSON for the browser.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use serde_json::{Value, json};

use super::Subject;
use super::photo_settings::PhotoSettings;
use crate::build::{MadeBook, Printed};
use crate::diagnostic::{Diagnostic, Errors};
use crate::files::{self, Stamp, Watched};
use crate::spec::PhotoPage;

#[derive(Clone, Default)]
pub struct Snapshot {
    /// Differs from every earlier one. It is 0 until the first look at the files is done.
    pub(super) serial: u64,
    /// The text of the spec.
    pub(super) spec: Arc<str>,
    /// Of the spec, or of the command line for a photo alone. An edit must quote it.
    pub(super) version: String,
    /// The files that it was made from.
    pub(super) watched: Arc<Watched>,
    /// The last book that had no mistake.
    pub(super) edition: Option<Arc<Edition>>,
    pub(super) photos: Vec<PhotoPage>,
    /// If so, `messages` are errors and `edition` is out of date. If not, they are warnings.
    pub failed: bool,
    pub messages: Vec<Diagnostic>,
}

pub struct Edition {
    pub serial: u64,
    pub made: MadeBook,
    /// Made when first asked for.
    pub printed: OnceLock<Result<Printed, Errors>>,
}

impl Snapshot {
    /// `None` if there is no book.
    pub fn pages(&self) -> Option<usize> {
        self.edition.as_ref().map(|edition| edition.made.plan.pages.len())
    }

    /// Whether no file has changed since.
    pub(super) fn is_current(&self) -> bool {
        self.serial > 0 && self.watched.again() == *self.watched
    }

    pub(super) fn to_json(&self, subject: &Subject) -> Value {
        let photo = |(i, photo): (usize, &PhotoPage)| {
            let uses_before =
                self.photos[..i].iter().filter(|other| other.path == photo.path).count();
            let settings = PhotoSettings::from(&photo.settings);
            json!({
                "table": photo.table,
                // Unlike the table's number, this stays when a page is added above.
                "id": files::digest(format!("{:?}", (&photo.path, uses_before)).as_bytes())[..8],
                "name": photo.path.file_name().unwrap_or_default().to_string_lossy(),
                "stamp": files::digest(format!("{:?}", (&photo.path, Stamp::of(&photo.path))).as_bytes()),
                "settings": settings,
                "mistakes": settings.mistakes(&self.spec, photo.table),
                "paths": paths_to(&photo.path),
            })
        };
        json!({
            "serial": self.serial,
            "file": subject.path().to_string_lossy(),
            "hasSpec": matches!(subject, Subject::Book(_)),
            "version": self.version,
            "failed": self.failed,
            "messages": texts(&self.messages),
            "book": self.edition.as_deref().map(Edition::to_json),
            "photos": self.photos.iter().enumerate().map(photo).collect::<Vec<_>>(),
        })
    }
}

impl Edition {
    fn to_json(&self) -> Value {
        let MadeBook { book, plan, .. } = &self.made;
        let typesetter = self.made.typesetter();
        let page = |number: usize| {
            let (title, page) = typesetter.heading(number);
            let puzzle = page.map(|page| {
                json!({ "table": page.id.table, "copy": page.id.copy, "varies": page.varies })
            });
            json!({ "number": number, "title": title, "puzzle": puzzle })
        };
        let wrap = book.print.wrap(plan.pages.len()).filter(|_| book.has_cover());
        json!({
            "edition": self.serial,
            "title": book.title,
            "print": self.made.form().to_string(),
            "trim": book.print.trim,
            "wrap": wrap.map(|wrap| wrap.trim().size()),
            "pages": (1..=plan.pages.len()).map(page).collect::<Vec<_>>(),
        })
    }
}

/// How a spec names `photo`: from any folder, and from each of the nearest folders that hold it.
fn paths_to(photo: &Path) -> Vec<Value> {
    const NEAREST: usize = 3;
    let whole = std::path::absolute(photo).unwrap_or_else(|_| photo.into());
    let mut paths = vec![json!({ "folder": null, "path": whole.to_string_lossy() })];
    for folder in whole.ancestors().skip(1).take(NEAREST) {
        let (Some(name), Ok(path)) = (folder.file_name(), whole.strip_prefix(folder)) else {
            break;
        };
        paths.push(json!({ "folder": name.to_string_lossy(), "path": path.to_string_lossy() }));
    }
    paths
}

pub fn texts<'a>(diagnostics: impl IntoIterator<Item = &'a Diagnostic>) -> Vec<String> {
    diagnostics.into_iter().map(Diagnostic::to_string).collect()
}
