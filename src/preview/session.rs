//! What the watcher and the routes share, and what a request may do with it.

use std::sync::{Arc, Mutex, PoisonError};

use axum::Json;
use image::RgbImage;
use serde_json::{Value, json};
use tokio::sync::watch;

use super::failure::{Failure, missing, outdated};
use super::photo::PhotoCache;
use super::photo_settings::PhotoSettings;
use super::snapshot::Edition;
use super::verdict::Verdict;
use super::{Snapshot, Subject};
use crate::build::{Cache, MadeBook, Printed, Services};
use crate::diagnostic::{Errors, Problem};
use crate::model::PageId;
use crate::puzzle::Store;
use crate::spec::{self, Edit, EditError, PhotoPage};

const MOST_REROLLS_TRIED: u32 = 20;

pub struct Session {
    pub subject: Subject,
    pub pool: rayon::ThreadPool,
    pub cache: Option<Cache>,
    pub newest: watch::Sender<Snapshot>,
    photos: PhotoCache,
    /// Held while the spec is being saved, or a snapshot is being published.
    saving: Mutex<()>,
}

impl Session {
    pub fn new(subject: Subject, pool: rayon::ThreadPool) -> Self {
        // A photo that is shown alone leaves nothing on disk.
        let cache = if matches!(subject, Subject::Book(_)) { Cache::open() } else { None };
        Self {
            subject,
            pool,
            cache,
            newest: watch::Sender::default(),
            photos: PhotoCache::default(),
            saving: Mutex::default(),
        }
    }

    pub fn edition(&self) -> Result<Arc<Edition>, Failure> {
        self.newest.borrow().edition.clone().ok_or_else(|| missing("book"))
    }

    pub fn photo_page(&self, table: usize) -> Result<PhotoPage, Failure> {
        let page = self.newest.borrow().photos.iter().find(|page| page.table == table).cloned();
        page.ok_or_else(|| missing("photo"))
    }

    pub fn photo(&self, table: usize) -> Result<Arc<RgbImage>, Failure> {
        Ok(self.photos.load(&self.photo_page(table)?.path)?)
    }

    /// What a build would say of this photo's page, if `settings` were saved in it.
    pub fn verdict(&self, table: usize, settings: PhotoSettings) -> Verdict {
        let spec = self.newest.borrow().spec.clone();
        let Some(text) = settings.written_into(&spec, table) else { return Verdict::Unchecked };
        let store = self.cache.as_ref().map(|cache| cache as &dyn Store);
        Verdict::of(text, self.subject.path(), table, store)
    }

    pub fn with_files<T>(
        &self,
        serial: u64,
        read: impl FnOnce(&Printed) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let edition = self.edition()?;
        if edition.serial != serial {
            return Err(outdated("the book has changed", "download it again"));
        }
        let stem = self.subject.path().file_stem().unwrap_or_default().to_string_lossy();
        let print = || self.pool.install(|| edition.made.print(&stem, Services::quiet(None)));
        let refused = |errors: &Errors| Failure::of(errors.iter());
        read(edition.printed.get_or_init(print).as_ref().map_err(refused)?)
    }

    /// Where a size has few puzzles, the next `reroll` may give the same one again, or free one
    /// that another page then takes. Such numbers are passed over.
    pub fn reroll(&self, version: &str, page: PageId) -> Result<Json<Value>, Failure> {
        let (edition, text) = (self.edition()?, self.newest.borrow().spec.clone());
        let edit = |by| Edit::Reroll { page, by };
        let changes_it_alone = |&by: &u32| {
            let spec =
                spec::parse(spec::applied(&text, &edit(by))?, self.subject.path(), None).ok()?;
            let make = || MadeBook::make(spec, Services::quiet(self.cache.as_ref()));
            Some(self.pool.install(make).ok()?.pages_unlike(&edition.made) == [page])
        };
        let by = (1..=MOST_REROLLS_TRIED).find(|by| changes_it_alone(by).unwrap_or(true));
        let none_left = || {
            Problem::new("the book already has every puzzle that this page could have")
                .hint("give the page another size")
        };
        self.save(version, &edit(by.ok_or_else(none_left)?))
    }

    /// Shows `snapshot` unless a file has changed since it was made. Says whether it did.
    pub fn publish(&self, snapshot: &Snapshot) -> bool {
        let _lock = self.saving.lock().unwrap_or_else(PoisonError::into_inner);
        let is_current = snapshot.is_current();
        if is_current {
            self.newest.send_replace(snapshot.clone());
        }
        is_current
    }

    /// Gives the spec's new version, and the serial of the last snapshot from before the save.
    pub fn save(&self, version: &str, edit: &Edit) -> Result<Json<Value>, Failure> {
        let Subject::Book(path) = &self.subject else { return Err(missing("spec")) };
        let _lock = self.saving.lock().unwrap_or_else(PoisonError::into_inner);
        match spec::save(path, version, edit) {
            Ok(version) => Ok(Json(
                json!({ "version": version, "lastOldSerial": self.newest.borrow().serial }),
            )),
            Err(EditError::Failed(problem)) => Err(problem.into()),
            Err(EditError::Outdated) => Err(outdated(
                "the spec has a newer edit on disk, so this change was not saved",
                "make the change again once the preview shows that edit",
            )),
        }
    }
}
