//! bookc compiles a short TOML spec into a personalised, print-ready puzzle book.
//!
//! The spec is resolved into a book with no option left open. Its puzzles are made in parallel,
//! and each is verified from what the child will see. Layout sets them as scenes, which become a
//! PDF, and preflight checks those bytes against the printer's rules before anything is written.
//!
//! ```no_run
//! let built = bookc::build("books/ella.toml", "out")?;
//! println!("{} pages in {}", built.pages, built.files[0].display());
//! # Ok::<(), bookc::Errors>(())
//! ```

mod age;
mod art;
mod build;
mod cli;
mod diagnostic;
mod export;
mod files;
mod geometry;
mod image_model;
mod kinds;
mod layout;
mod lists;
mod model;
mod options;
mod pixels;
mod preview;
mod print;
mod puzzle;
mod scene;
mod scenery;
mod seed;
mod spec;
mod text;
mod toolkit;
mod units;

use std::path::Path;

pub use build::Built;
#[doc(hidden)]
pub use cli::run as run_command_line;
pub use diagnostic::{Diagnostic, Errors};
use spec::SpecFile;

/// Builds the book that `spec` describes into the folder `out`, as `bookc build --no-cache` does.
///
/// On failure nothing is written, and files from an earlier build stay as they were.
pub fn build(spec: impl AsRef<Path>, out: impl AsRef<Path>) -> Result<Built, Errors> {
    let (spec, output) = (SpecFile::open(spec.as_ref()), build::Output::to(out.as_ref()));
    build::Job::new(&spec, None).build(&output, build::Services::quiet(None))
}

/// Finds every mistake in `spec`, as `bookc check` does. Writes nothing.
pub fn check(spec: impl AsRef<Path>) -> Result<(), Errors> {
    SpecFile::open(spec.as_ref()).parse(None).map(drop)
}
