//! Makes the book again whenever a file that went into it changes. No mistake stops it.

use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::thread::sleep;
use std::time::{Duration, SystemTime};

use super::snapshot::Edition;
use super::{Session, Snapshot, Subject, verdict};
use crate::build::{self, MadeBook, Services};
use crate::diagnostic::Errors;
use crate::files::{self, Watched};
use crate::spec::{self, PhotoPage};

/// Polling a few files costs next to nothing, and works on every disk and with every editor.
const POLL: Duration = Duration::from_millis(40);

pub fn run(session: &Session, tell: impl Fn(&Snapshot)) {
    // A page that outlives this process must not take the next one's serials for its own.
    let began = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_millis() as u64);
    for serial in began + 1.. {
        let mut snapshot = Snapshot { serial, ..session.newest.borrow().clone() };
        snapshot.watched = Arc::new(session.pool.install(|| refresh(&mut snapshot, session)));
        if session.publish(&snapshot) {
            tell(&snapshot);
            while snapshot.is_current() {
                sleep(POLL);
            }
        }
        // An editor may empty a file, or move it away, before it writes the new one.
        while !snapshot.is_current() {
            snapshot.watched = Arc::new(snapshot.watched.again());
            sleep(POLL);
        }
    }
}

fn refresh(snapshot: &mut Snapshot, session: &Session) -> Watched {
    let path = match &session.subject {
        Subject::Book(path) => path,
        Subject::Photo(path, settings) => {
            snapshot.photos =
                vec![PhotoPage { table: 0, path: path.clone(), settings: settings.clone() }];
            snapshot.spec = verdict::stand_in_spec(path).into();
            snapshot.version = files::digest(format!("{path:?} {settings:?}").as_bytes());
            return Watched::during(|| files::note(path)).1;
        }
    };
    let label = format!("`{}`", path.display());
    let (book, watched) = Watched::during(|| build::surviving(&label, || read(snapshot, path)));
    let services = Services::quiet(session.cache.as_ref());
    let made = book.and_then(|book| build::surviving(&label, || MadeBook::make(book, services)));
    snapshot.failed = made.is_err();
    match made {
        Ok(made) => {
            snapshot.messages = made.warnings();
            snapshot.edition =
                Some(Arc::new(Edition { serial: snapshot.serial, made, printed: OnceLock::new() }));
        }
        Err(errors) => snapshot.messages = errors.iter().cloned().collect(),
    }
    session.cache.iter().for_each(build::Cache::prune);
    watched
}

fn read(snapshot: &mut Snapshot, path: &Path) -> Result<spec::Spec, Errors> {
    let file = spec::read_file(path)?;
    // While the spec is not even TOML, the old photos stay in view.
    if let Some(photos) = spec::photo_pages(&file.text, path) {
        snapshot.photos = photos;
    }
    snapshot.spec = file.text.as_str().into();
    snapshot.version = file.version;
    spec::parse(file.text, path, None)
}
