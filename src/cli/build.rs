//! `bookc build`: makes a book from each spec.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Instant;

use indicatif::{ProgressBar, ProgressStyle};

use super::{counted, say, show};
use crate::build::{self, Built, Progress};
use crate::diagnostic::{Errors, Problem};
use crate::spec;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  bookc build books/ella.toml\n  bookc build ella.toml noah.toml --out gifts"
)]
pub struct Args {
    /// The books' TOML files
    #[arg(required = true, value_name = "SPEC")]
    specs: Vec<PathBuf>,
    /// The folder for the PDFs and reports
    #[arg(long, default_value = "out", value_name = "DIR")]
    out: PathBuf,
    /// Threads to use [default: one a core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl Progress for ProgressBar {
    fn expect(&self, more: usize) {
        self.inc_length(more as u64);
    }

    fn advance(&self) {
        self.inc(1);
    }
}

pub fn run(args: Args) -> Result<(), Errors> {
    let pool = super::thread_pool(args.jobs)?;
    let stems = build::distinct_stems(args.specs.iter().map(|spec| build::stem_of(spec)));
    let mut failed = Vec::new();
    for (path, stem) in args.specs.iter().zip(stems) {
        let (began, bar) = (Instant::now(), progress_bar(&stem));
        let built = pool.install(|| build::book(&spec::load(path)?, &args.out, &stem, &bar));
        bar.finish_and_clear();
        match built {
            Ok(built) => summarise(&built, began),
            Err(errors) => {
                errors.iter().for_each(show);
                failed.push(format!("`{}`", path.display()));
            }
        }
    }
    if failed.is_empty() {
        Ok(())
    } else {
        Err(Problem::new(format!("could not build {}", failed.join(", "))).into())
    }
}

/// Draws itself only on a terminal.
fn progress_bar(stem: &str) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{prefix:.bold} {wide_bar:.cyan/blue} {pos}/{len} puzzles");
    ProgressBar::new(0)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_prefix(stem.to_owned())
}

fn summarise(built: &Built, began: Instant) {
    built.warnings.iter().for_each(show);
    let (pages, puzzles) =
        (counted(built.pages, "page"), counted(built.puzzles, "verified puzzle"));
    say(&format!(
        "Built {}: {pages}, {puzzles}, in {:.1} s",
        built.files[0].display(),
        began.elapsed().as_secs_f64()
    ));
    built.files[1..].iter().for_each(|file| say(&format!("  also  {}", file.display())));
    say(&format!("  print {}", built.form));
}
