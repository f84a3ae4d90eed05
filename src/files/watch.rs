//! Notes which files a piece of work reads, so that it can be done again when one of them changes.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

thread_local! {
    static NOTED: RefCell<Option<Watched>> = const { RefCell::new(None) };
}

/// A file's length and last change, or `None` while it is missing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stamp(Option<(u64, Option<SystemTime>)>);

#[derive(Default, PartialEq)]
pub struct Watched(BTreeMap<PathBuf, Stamp>);

impl Stamp {
    pub fn of(path: &Path) -> Self {
        Self(path.metadata().ok().map(|about| (about.len(), about.modified().ok())))
    }
}

impl Watched {
    /// Runs `work`, and gives the files that it read or looked for on this thread.
    pub fn during<T>(work: impl FnOnce() -> T) -> (T, Self) {
        NOTED.set(Some(Self::default()));
        let result = work();
        (result, NOTED.take().unwrap_or_default())
    }

    /// The same files as they are now.
    pub fn again(&self) -> Self {
        Self(self.0.keys().map(|path| (path.clone(), Stamp::of(path))).collect())
    }
}

/// Called before the file is opened, so that a change during the read still counts as one.
pub fn note(path: &Path) {
    NOTED.with_borrow_mut(|noted| {
        if let Some(Watched(stamps)) = noted {
            stamps.entry(path.into()).or_insert_with(|| Stamp::of(path));
        }
    });
}
