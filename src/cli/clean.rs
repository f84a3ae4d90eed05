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
    let [puzzles, books] = cache.clear().map_err(|error| {
        Problem::new(format!("cannot empty `{folder}`: {error}")).hint("check its permissions")
    })?;
    let (puzzles, books) = (counted(puzzles, "puzzle"), counted(books, "book"));
    say(&format!("Removed {puzzles} and {books} from {folder}"));
    Ok(())
}
