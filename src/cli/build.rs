//! `bookc build`: makes a book from each spec, or one for each child of a class.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::inputs::{Given, Inputs};
use super::results::Line;
use super::timings::Timings;
use super::{counted, say, show};
use crate::build::{self, Built, Cache, Observer, Output, Pictures, Run, Services, Shard, Shown};
use crate::diagnostic::{Diagnostic, Errors, Problem};
use crate::files;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  bookc build books/ella.toml\n  bookc build books/ --out gifts\n  bookc build books/noah.toml --children books/class.csv --merge class.pdf\n  bookc build - --name order-17 --json --png cover,5 < books/noah.toml"
)]
pub struct Args {
    /// The folder for the PDFs and reports
    #[arg(long, default_value = "out", value_name = "DIR")]
    out: PathBuf,
    /// Also write one file of all the books for a copier, each beginning a new sheet
    #[arg(long, value_name = "FILE.pdf", value_parser = pdf_path, conflicts_with_all = ["shard", "check"])]
    merge: Option<PathBuf>,
    /// Also write pictures for a listing: cover, back, and pages such as 5 or 7-9
    #[arg(long, value_name = "WHICH", value_delimiter = ',')]
    png: Vec<Shown>,
    /// The pixels an inch of those pictures
    #[arg(long, default_value_t = 200, requires = "png", value_name = "N", value_parser = clap::value_parser!(u32).range(30..=600))]
    dpi: u32,
    /// Write nothing, and fail if a book differs from the one in the folder
    #[arg(long)]
    check: bool,
    /// Print one line of JSON a book, with its files, errors and warnings
    #[arg(long)]
    json: bool,
    /// Build only every Nth book, starting from the Ith
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Threads to use [default: one a core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Make every puzzle afresh, and keep none
    #[arg(long)]
    no_cache: bool,
    /// Show where the time went
    #[arg(long)]
    timings: bool,
    #[command(flatten)]
    inputs: Inputs,
}

struct Display {
    /// Draws itself only on a terminal.
    bar: ProgressBar,
    stages: Timings,
    kinds: Timings,
    /// A class's books share a spec, and need not each repeat its mistakes.
    shown: Mutex<BTreeSet<String>>,
    only_compares: bool,
}

pub fn run(args: Args) -> Result<(), Errors> {
    let began = Instant::now();
    let given = args.inputs.read();
    if let Some(errors) = given.as_ref().err().filter(|_| args.json) {
        Line::new(None, Err(errors), &[]).print();
    }
    let Given { specs, class, warnings } = given?;
    let run = Run::new(&specs, class.as_deref(), args.shard);
    let pictures = Pictures { shown: args.png, dpi: args.dpi };
    let output = Output { folder: &args.out, pictures, only_compares: args.check };

    let cache = if args.no_cache || args.check { None } else { Cache::open() };
    let display = Display::new(args.check);
    let services = Services::new(&display, cache.as_ref());
    let mut outcomes = Vec::new();
    run.build(&super::thread_pool(args.jobs)?, &output, services, |job, outcome| {
        display.report(&outcome);
        if args.json {
            display.bar.suspend(|| Line::new(Some(job), outcome.as_ref(), &warnings).print());
        }
        outcomes.push(outcome.map(|built| built.for_copier).map_err(|_| job.label()));
    });
    display.bar.finish_and_clear();

    let failed: Vec<_> =
        outcomes.iter().filter_map(|outcome| outcome.as_ref().err().cloned()).collect();
    if let Some(path) = args.merge.as_ref().filter(|_| failed.is_empty()) {
        for (file, pages) in build::merge(path, &Vec::from_iter(outcomes.into_iter().flatten()))? {
            say(&format!("Merged {}: {}", file.display(), counted(pages, "page")));
        }
    }
    let reused = cache
        .map(|cache| cache.hits() as usize)
        .filter(|&hits| hits > 0)
        .map(|hits| format!(", with {} from the cache", counted(hits, "puzzle")));
    say(&format!(
        "Finished {} in {:.1} s{}",
        counted(run.jobs.len() - failed.len(), "book"),
        began.elapsed().as_secs_f64(),
        reused.unwrap_or_default()
    ));
    if args.timings {
        say(&display.stages.table("stage"));
        say(&display.kinds.table("puzzle"));
    }
    if failed.is_empty() {
        return Ok(());
    }
    let verb = if args.check { "confirm" } else { "build" };
    let problem = Problem::new(format!("could not {verb} {}", failed.join(", ")));
    Err(match args.merge {
        Some(path) => {
            problem.hint(format!("`{}` is written only when every book is", path.display()))
        }
        None => problem,
    }
    .into())
}

fn pdf_path(typed: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(typed);
    if files::ending(&path) == "pdf" { Ok(path) } else { Err("name a file that ends in .pdf") }
}

impl Display {
    fn new(only_compares: bool) -> Self {
        let style = ProgressStyle::with_template("{wide_bar:.cyan/blue} {pos}/{len} puzzles");
        let bar =
            ProgressBar::new(0).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        Self {
            bar,
            stages: Timings::default(),
            kinds: Timings::default(),
            shown: Mutex::default(),
            only_compares,
        }
    }

    fn report(&self, outcome: &Result<Built, Errors>) {
        let mut shown = self.shown.lock().unwrap_or_else(PoisonError::into_inner);
        let mut is_new = |diagnostic: &&Diagnostic| shown.insert(diagnostic.to_string());
        self.bar.suspend(|| match outcome {
            Err(errors) => errors.iter().filter(&mut is_new).for_each(show),
            Ok(built) => {
                built.warnings.iter().filter(&mut is_new).for_each(show);
                let (pages, puzzles) =
                    (counted(built.pages, "page"), counted(built.puzzles, "verified puzzle"));
                let verb = if self.only_compares { "Unchanged" } else { "Built" };
                say(&format!("{verb} {}: {pages}, {puzzles}", built.files[0].display()));
                built.files[1..]
                    .iter()
                    .for_each(|file| say(&format!("  also  {}", file.display())));
                built.removed.iter().for_each(|file| {
                    say(&format!("  removed {}, which the book no longer has", file.display()))
                });
                say(&format!("  print {}", built.form));
            }
        });
    }
}

impl Observer for Display {
    fn expect(&self, puzzles: usize) {
        self.bar.inc_length(puzzles as u64);
    }

    fn made(&self, kind: &'static str, took: Duration) {
        self.kinds.add(kind, took);
        self.bar.inc(1);
    }

    fn staged(&self, stage: &'static str, took: Duration) {
        self.stages.add(stage, took);
    }
}
