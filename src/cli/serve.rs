//! `bookc serve`: shows a book in the browser while its spec is edited.

use std::path::PathBuf;

use super::{counted, say, show};
use crate::diagnostic::Errors;
use crate::preview::{Preview, Snapshot, Subject};
use crate::spec;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  bookc serve books/ella.toml
  bookc serve books/ella.toml --port 8080")]
pub struct Args {
    /// The book's TOML file
    spec: PathBuf,
    /// The port to listen on, or 0 for any [default: 4747, or any if that is busy]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
}

pub fn run(args: Args) -> Result<(), Errors> {
    // Any other mistake can be mended while the preview runs, but not a mistyped name.
    spec::read_file(&args.spec)?;
    show_in_browser(Subject::Book(args.spec), args.port)
}

pub fn show_in_browser(subject: Subject, port: Option<u16>) -> Result<(), Errors> {
    let (preview, pool) = (Preview::bind(port)?, super::thread_pool(None)?);
    say(&format!("Open http://{}/ in your browser. Ctrl+C stops the preview.", preview.address));
    let tell = |snapshot: &Snapshot| {
        snapshot.messages.iter().for_each(show);
        match snapshot.pages() {
            Some(_) if snapshot.failed => say("Showing the last good pages"),
            Some(pages) => say(&format!("Showing {}", counted(pages, "page"))),
            None => {}
        }
    };
    Ok(preview.serve(subject, pool, tell)?)
}
