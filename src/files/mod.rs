//! Reads users' files within limits, and writes results so that none is ever seen half done.

mod inputs;
mod ledger;
mod names;
mod text;
mod watch;
mod write;

use std::fs;
use std::io::{self, Read};
use std::path::Path;

pub use ledger::digest_of_reads;
pub use names::{slug, stem};
use sha2::{Digest, Sha256};
pub use text::TextFile;
pub use watch::{Stamp, Watched, note};
pub use write::{ensure_absent, ensure_writable, remove, replace_if, write_all, write_new};

use crate::diagnostic::{Problem, did_you_mean};

pub const MEGABYTE: u64 = 1_000_000;

/// From now on, [`write_all`] refuses to replace the file.
pub fn read(path: &Path, most_megabytes: u64) -> Result<Vec<u8>, Problem> {
    note(path);
    inputs::remember(path);
    contents(path, most_megabytes).inspect(|bytes| ledger::enter(path, bytes))
}

fn contents(path: &Path, most_megabytes: u64) -> Result<Vec<u8>, Problem> {
    let unreadable = |error: io::Error| cannot_read(path, &error);
    // Opening a pipe or a device could wait for ever.
    if !fs::metadata(path).map_err(unreadable)?.is_file() {
        return Err(Problem::new(format!("`{}` is not a file", path.display()))
            .hint("name the file itself, not its folder, a pipe or a device"));
    }
    limited(fs::File::open(path).map_err(unreadable)?, path, most_megabytes)
}

fn limited(source: impl Read, path: &Path, most_megabytes: u64) -> Result<Vec<u8>, Problem> {
    let (mut bytes, most) = (Vec::new(), most_megabytes * MEGABYTE);
    source.take(most + 1).read_to_end(&mut bytes).map_err(|error| cannot_read(path, &error))?;
    if bytes.len() as u64 > most {
        let message =
            format!("`{}` is larger than the limit of {most_megabytes} MB", path.display());
        return Err(
            Problem::new(message).hint("check that it is the right file, or save a smaller one")
        );
    }
    Ok(bytes)
}

/// For one of bookc's own files, which may be absent and may be replaced.
pub fn read_if_present(path: &Path, most_megabytes: u64) -> Option<Vec<u8>> {
    path.is_file().then(|| contents(path, most_megabytes).ok())?
}

pub fn read_text(path: &Path, most_megabytes: u64) -> Result<String, Problem> {
    TextFile::read(path, most_megabytes).map(|file| file.text)
}

/// Tells any two contents apart, in hexadecimal digits.
pub fn digest(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// What follows the last dot of its name, in lower case.
pub fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn cannot_read(path: &Path, error: &io::Error) -> Problem {
    if error.kind() != io::ErrorKind::NotFound {
        return Problem::new(format!("cannot read `{}`: {error}", path.display()))
            .hint("check the file's permissions");
    }
    let entries = fs::read_dir(folder_of(path)).into_iter().flatten().flatten();
    let mut neighbours: Vec<_> =
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    neighbours.sort();
    let similar = did_you_mean(&path.file_name().unwrap_or_default().to_string_lossy(), neighbours);
    Problem::new(format!("there is no file `{}`", path.display()))
        .hint(similar.unwrap_or_else(|| "check its name and its folder".into()))
}
