//! Remembers what was last worked out from a picture, for the next attempt and the next child.
//!
//! What is kept depends on its key alone, so nothing that is printed depends on what is here.

use std::collections::VecDeque;
use std::fmt::Debug;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use crate::art::Picture;

/// Enough for a theme's shapes, with goals and without, at two ages. Each takes about 200 kB.
const MOST: usize = 128;

/// The latest to be used comes first.
pub struct Memo<T>(Mutex<VecDeque<Entry<T>>>);

struct Entry<T> {
    /// It keeps the address from being used again, and lets the picture go.
    picture: Weak<Picture>,
    settings: String,
    value: T,
}

impl<T: Clone> Memo<T> {
    pub const fn new() -> Self {
        Self(Mutex::new(VecDeque::new()))
    }

    /// `settings` must hold all that `work` reads, besides the picture.
    pub fn recall(
        &self,
        picture: &Arc<Picture>,
        settings: impl Debug,
        work: impl FnOnce() -> T,
    ) -> T {
        let (picture, settings) = (Arc::downgrade(picture), format!("{settings:?}"));
        let entries = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let is_ours =
            |entry: &Entry<T>| entry.picture.ptr_eq(&picture) && entry.settings == settings;
        let known = entries().iter().find(|entry| is_ours(entry)).map(|entry| entry.value.clone());
        // Two threads may both do the work. One that waited could be waiting for itself, since a
        // thread takes up other pages in the middle of parallel work.
        let value = known.unwrap_or_else(work);
        let mut entries = entries();
        entries.retain(|entry| !is_ours(entry));
        entries.truncate(MOST - 1);
        entries.push_front(Entry { picture, settings, value: value.clone() });
        value
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::art::library;

    #[test]
    fn it_keeps_the_latest_used_and_tells_pictures_and_settings_apart() {
        let (memo, [cat, dog]) = (Memo::new(), ["cat", "dog"].map(|it| library::find(it).unwrap()));
        assert_eq!(memo.recall(&cat, 0, || "cat"), "cat");
        assert_eq!(memo.recall(&dog, 0, || "dog"), "dog");
        for setting in 1..MOST {
            assert_eq!(memo.recall(&cat, setting, || "other"), "other");
            assert_eq!(memo.recall(&cat, 0, || "forgotten"), "cat");
        }
        assert_eq!(memo.recall(&dog, 0, || "forgotten"), "forgotten");
    }
}
