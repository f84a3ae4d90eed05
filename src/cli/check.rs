//! `bookc check`: reads specs, and reports every mistake in them.

use std::path::PathBuf;

use super::{counted, say};
use crate::diagnostic::Errors;
use crate::spec;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  bookc check books/ella.toml")]
pub struct Args {
    /// The books' TOML files
    #[arg(required = true, value_name = "SPEC")]
    specs: Vec<PathBuf>,
}

pub fn run(args: Args) -> Result<(), Errors> {
    let mut mistakes = Vec::new();
    for path in &args.specs {
        match spec::load(path, None) {
            Ok(book) => say(&format!(
                "{}: no mistakes, {}",
                path.display(),
                counted(book.pages.len(), "puzzle")
            )),
            Err(errors) => mistakes.extend(errors.iter().cloned()),
        }
    }
    if mistakes.is_empty() { Ok(()) } else { Err(mistakes.into_iter().collect()) }
}
