//! `bookc clean`: empties the cache.

use super::{counted, say};
use crate::build::Cache;
use crate::diagnostic::{Errors, Problem};

pub fn run() -> Result<(), Errors> {
    let Some(cache) = Cache::open() else {
        say("There is no cache");
        return Ok(());
    };
    let folder = cache.folder().display();
    let deleted = cache.clear().map_err(|error| {
        Problem::new(format!("cannot empty `{folder}`: {error}")).hint("check its permissions")
    })?;
    say(&format!("Removed {} from {folder}", counted(deleted, "puzzle")));
    Ok(())
}
