//! Keeps verified puzzles and finished books on disk. It is disposable: whatever goes wrong here
//! is just a miss.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::SystemTime;

use etcetera::BaseStrategy;
use sha2::{Digest, Sha256};

use crate::files::{self, MEGABYTE};
use crate::puzzle::Store;

const MOST_MEGABYTES: u64 = 256;
/// Of entries, and of their temporary files. Nothing else in the folder is ever deleted.
const PUZZLE: &str = ".puzzle";
const BOOK: &str = ".book";
/// A book that would take more than this part of the cache is not kept.
const LARGEST_BOOK: u64 = 4;
const CHECKSUM_BYTES: usize = 32;

pub struct Cache {
    folder: PathBuf,
    most_bytes: u64,
    /// Stands for the generators, so that no other build of bookc finds these entries.
    version: String,
    written: AtomicU64,
    hits: AtomicU64,
}

impl Cache {
    /// `None` where the system names no place for one.
    pub fn open() -> Option<Self> {
        let folder = match std::env::var_os("BOOKC_CACHE").filter(|folder| !folder.is_empty()) {
            Some(folder) => folder.into(),
            None => etcetera::choose_base_strategy().ok()?.cache_dir().join("bookc"),
        };
        // The version number alone would miss a change between releases.
        let program = std::env::current_exe().and_then(fs::metadata).ok()?;
        let version = format!(
            "{} {} {:?}",
            env!("CARGO_PKG_VERSION"),
            program.len(),
            program.modified().ok()
        );
        Some(Self::new(folder, MOST_MEGABYTES * MEGABYTE, version))
    }

    fn new(folder: PathBuf, most_bytes: u64, version: String) -> Self {
        Self { folder, most_bytes, version, written: AtomicU64::new(0), hits: AtomicU64::new(0) }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn hits(&self) -> u64 {
        self.hits.load(Ordering::Relaxed)
    }

    /// Deletes the least recently used entries, until the rest fit the limit.
    pub fn prune(&self) {
        if self.written.swap(0, Ordering::Relaxed) > 0 {
            self.shrink_to(self.most_bytes).ok();
        }
    }

    /// Gives how many puzzles and how many books went.
    pub fn clear(&self) -> io::Result<[usize; 2]> {
        self.shrink_to(0)
    }

    pub(super) fn get_book(&self, key: &[u8]) -> Option<Vec<u8>> {
        self.read(key, BOOK)
    }

    /// The entry is the `parts` end to end.
    pub(super) fn put_book(&self, key: &[u8], parts: &[&[u8]]) {
        if length(parts) <= self.most_bytes / LARGEST_BOOK {
            self.keep(key, BOOK, parts);
        }
    }

    fn shrink_to(&self, most_bytes: u64) -> io::Result<[usize; 2]> {
        let is_gone = |error: &io::Error| error.kind() == io::ErrorKind::NotFound;
        let listing = match fs::read_dir(&self.folder) {
            Err(error) if is_gone(&error) => return Ok([0; 2]),
            listing => listing?,
        };
        let ours = |entry: fs::DirEntry| {
            let name = entry.file_name();
            let sort = [PUZZLE, BOOK].iter().position(|it| name.to_string_lossy().ends_with(it))?;
            let about = entry.metadata().ok()?;
            Some((about.modified().ok(), about.len(), entry.path(), sort))
        };
        let mut entries: Vec<_> = listing.flatten().filter_map(ours).collect();
        entries.sort();
        let (mut kept, mut deleted) = (0, [0; 2]);
        for (_, bytes, path, sort) in entries.into_iter().rev() {
            kept += bytes.max(1);
            if kept > most_bytes {
                fs::remove_file(path)
                    .or_else(|error| if is_gone(&error) { Ok(()) } else { Err(error) })?;
                deleted[sort] += 1;
            }
        }
        Ok(deleted)
    }

    /// An entry's file, and a hasher for its checksum, which covers the key too.
    fn locate(&self, key: &[u8], ending: &str) -> (PathBuf, Sha256) {
        let name = files::digest(&[self.version.as_bytes(), key].concat()) + ending;
        (self.folder.join(&name), Sha256::new_with_prefix(name))
    }

    fn read(&self, key: &[u8], ending: &str) -> Option<Vec<u8>> {
        let (path, hasher) = self.locate(key, ending);
        let mut entry = files::read_if_present(&path, MOST_MEGABYTES)?;
        let checksum = entry.split_off(entry.len().checked_sub(CHECKSUM_BYTES)?);
        (hasher.chain_update(&entry).finalize()[..] == checksum).then_some(())?;
        File::options()
            .write(true)
            .open(path)
            .and_then(|file| file.set_modified(SystemTime::now()))
            .ok();
        Some(entry)
    }

    fn keep(&self, key: &[u8], ending: &str, parts: &[&[u8]]) {
        // A long run prunes as it goes, and not only at its end.
        if self.write(key, ending, parts).is_ok()
            && self.written.fetch_add(length(parts), Ordering::Relaxed) > self.most_bytes / 8
        {
            self.prune();
        }
    }

    fn write(&self, key: &[u8], ending: &str, parts: &[&[u8]]) -> io::Result<()> {
        let (path, mut hasher) = self.locate(key, ending);
        fs::create_dir_all(&self.folder)?;
        let mut file = tempfile::Builder::new().suffix(ending).tempfile_in(&self.folder)?;
        for part in parts {
            hasher.update(part);
            file.write_all(part)?;
        }
        file.write_all(&hasher.finalize())?;
        file.persist(path)?;
        Ok(())
    }
}

fn length(parts: &[&[u8]]) -> u64 {
    parts.iter().map(|part| part.len() as u64).sum()
}

impl Drop for Cache {
    fn drop(&mut self) {
        self.prune();
    }
}

impl Store for Cache {
    fn get(&self, key: &[u8]) -> Option<Vec<u8>> {
        let puzzle = self.read(key, PUZZLE)?;
        self.hits.fetch_add(1, Ordering::Relaxed);
        Some(puzzle)
    }

    fn put(&self, key: &[u8], puzzle: &[u8]) {
        self.keep(key, PUZZLE, &[puzzle]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_size_is_bounded_and_the_oldest_goes_first() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::new(folder.path().into(), 4000, "1".into());
        for key in 0..10 {
            cache.put(&[key], &[key; 900]);
            let age = SystemTime::UNIX_EPOCH + std::time::Duration::from_secs(key.into());
            File::options()
                .write(true)
                .open(cache.locate(&[key], PUZZLE).0)
                .unwrap()
                .set_modified(age)
                .unwrap();
        }
        cache.prune();
        assert_eq!(
            (0..10).filter(|&key| cache.get(&[key]).is_some()).collect::<Vec<_>>(),
            [6, 7, 8, 9]
        );
        assert_eq!(Cache::new(folder.path().into(), 4000, "2".into()).get(&[9]), None);
    }
}
