//! Reads users' files within limits, and writes results so that none is ever seen half done.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::diagnostic::{Problem, did_you_mean};

pub const MEGABYTE: u64 = 1_000_000;

pub fn read(path: &Path, most_megabytes: u64) -> Result<Vec<u8>, Problem> {
    let unreadable = |error: io::Error| cannot_read(path, &error);
    // Opening a pipe or a device could wait for ever.
    if !fs::metadata(path).map_err(unreadable)?.is_file() {
        return Err(Problem::new(format!("`{}` is not a file", path.display()))
            .hint("name the file itself, not its folder"));
    }
    let (file, most) = (fs::File::open(path).map_err(unreadable)?, most_megabytes * MEGABYTE);
    let mut bytes = Vec::new();
    file.take(most + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > most {
        let message =
            format!("`{}` is larger than the limit of {most_megabytes} MB", path.display());
        return Err(
            Problem::new(message).hint("check that it is the right file, or save a smaller one")
        );
    }
    Ok(bytes)
}

/// For a file that is usually absent, where nobody needs to be told why.
pub fn read_if_present(path: &Path, most_megabytes: u64) -> Option<Vec<u8>> {
    path.is_file().then(|| read(path, most_megabytes).ok())?
}

pub fn read_text(path: &Path, most_megabytes: u64) -> Result<String, Problem> {
    decode_text(&read(path, most_megabytes)?).ok_or_else(|| {
        Problem::new(format!("`{}` is not a text file", path.display()))
            .hint("save it as plain text in UTF-8")
    })
}

/// Text as editors save it: UTF-8, UTF-16 or Windows-1252, with any line ending.
pub fn decode_text(bytes: &[u8]) -> Option<String> {
    let guess = match bytes {
        [1..=255, 0, ..] => encoding_rs::UTF_16LE,
        [0, 1..=255, ..] => encoding_rs::UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => encoding_rs::UTF_8,
        _ => encoding_rs::WINDOWS_1252,
    };
    // A byte order mark overrules the guess.
    let (text, _, damaged) = guess.decode(bytes);
    (!damaged && !text.contains('\0')).then(|| text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// Writes every file under a temporary name, and renames them only once all are complete.
pub fn write_all(files: &[(PathBuf, Vec<u8>)]) -> Result<(), Problem> {
    let stage_one =
        |(path, bytes): &(PathBuf, Vec<u8>)| stage(path, bytes).map_err(|e| cannot_write(path, &e));
    let staged: Vec<_> = files.iter().map(stage_one).collect::<Result<_, _>>()?;
    for (temporary, (path, _)) in staged.into_iter().zip(files) {
        temporary.persist(path).map_err(|failure| cannot_write(path, &failure.error))?;
    }
    Ok(())
}

fn stage(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    if path.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    fs::create_dir_all(folder_of(path))?;
    // Created as any other file is, so that it gets the usual permissions and not private ones.
    let mut file = tempfile::Builder::new()
        .prefix(".bookc-")
        .make_in(folder_of(path), |name| fs::File::create_new(name))?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file)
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

fn cannot_write(path: &Path, error: &io::Error) -> Problem {
    Problem::new(format!("cannot write `{}`: {error}", path.display()))
        .hint("free some space, or choose another place with `--out`")
}
