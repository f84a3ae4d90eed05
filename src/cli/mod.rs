//! The command line: one small file a command, and the only place that prints.

mod build;
mod check;
mod clean;
mod completions;
mod draw;
mod flags;
mod inputs;
mod maze;
mod new;
mod number_path;
mod pictures;
mod preflight;
mod puzzle;
mod results;
mod scene_file;
mod serve;
mod solve;
mod theme;
mod timings;
mod trace;

use std::io::{IsTerminal, Write};
use std::num::NonZeroUsize;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::diagnostic::{Diagnostic, Errors, Problem};
use crate::spec;

/// More threads than this only cost memory.
const MOST_JOBS: usize = 256;

/// As much as the main thread has. Reading an SVG recurses once for each level of nesting.
const STACK_BYTES: usize = 8 << 20;

/// Compiles a short TOML spec into a personalised, verified, print-ready puzzle book.
#[derive(Parser)]
#[command(
    version,
    after_help = "Examples:
  bookc new noah.toml --name Noah --age 5 --theme dinosaurs
  bookc serve noah.toml
  bookc build noah.toml"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Write a spec to start from
    New(new::Args),
    /// Show a book in the browser, afresh at every save
    Serve(serve::Args),
    /// Build a book from each spec
    Build(build::Args),
    /// List every mistake in a spec, and write nothing
    Check(check::Args),
    /// Search the picture library, or list the themes
    Pictures(pictures::Args),
    /// Show what is traced from a drawing, a photo or clip art
    Trace(trace::Args),
    /// Write a theme or an interest out as a file to edit
    Theme(theme::Args),
    /// Ask an image model for a shape or a background
    Draw(draw::Args),
    /// Make puzzles of any kind without a book, or solve one
    #[command(after_help = "Examples:
  bookc puzzle number-path --age 9 --count 3 --json
  bookc puzzle maze --shape owl --answer --out owl.pdf")]
    Puzzle(puzzle::Args),
    /// Draw one maze as SVG, PNG or PDF
    Maze(maze::Args),
    /// Make number paths without a book, or solve one
    NumberPath(number_path::Args),
    /// Find the way through the maze in a photo
    Solve(solve::Args),
    /// Check any PDF against a printer's published rules
    Preflight(preflight::Args),
    /// Empty the cache of puzzles and books
    #[command(after_help = "Example:\n  bookc clean")]
    Clean,
    /// Print a JSON Schema, with which an editor completes and checks specs
    #[command(after_help = "Example:\n  bookc schema > bookc.schema.json")]
    Schema,
    /// Print a script that completes commands in a shell
    Completions(completions::Args),
}

/// Runs the command that the process was started with.
pub fn run() -> ExitCode {
    let outcome: Result<(), Errors> = match Cli::parse().command {
        Command::New(args) => new::run(args),
        Command::Serve(args) => serve::run(args),
        Command::Pictures(args) => pictures::run(args),
        Command::Trace(args) => trace::run(&args),
        Command::Theme(args) => theme::run(args),
        Command::Draw(args) => draw::run(args),
        Command::Schema => answer(&format!("{:#}", spec::schema())),
        Command::Completions(args) => completions::run(&args),
        Command::Build(args) => build::run(args),
        Command::Check(args) => check::run(args),
        Command::Maze(args) => maze::run(args),
        Command::NumberPath(args) => puzzle::run(&args.0),
        Command::Puzzle(args) => puzzle::run(&args),
        Command::Solve(args) => solve::run(args),
        Command::Clean => clean::run(),
        Command::Preflight(args) => preflight::run(args),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(errors) => {
            errors.iter().for_each(show);
            ExitCode::FAILURE
        }
    }
}

fn show(diagnostic: &Diagnostic) {
    let color = std::io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    say(&format!("{}\n", diagnostic.render(color)));
}

fn warn(problem: &Problem) {
    show(&Diagnostic::from(problem.clone()).into_warning());
}

/// Writes a line to standard error. Unlike `eprintln!`, it survives a closed pipe.
fn say(line: &str) {
    writeln!(std::io::stderr(), "{line}").ok();
}

/// Writes to standard output, and tells whether anyone is still reading.
fn print(text: &str) -> Result<bool, Problem> {
    match std::io::stdout().write_all(text.as_bytes()) {
        Ok(()) => Ok(true),
        Err(error) if error.kind() == std::io::ErrorKind::BrokenPipe => Ok(false),
        Err(error) => Err(Problem::new(format!("cannot write the result: {error}"))
            .hint("free some space, or send it elsewhere")),
    }
}

fn answer(line: &str) -> Result<(), Errors> {
    Ok(print(&format!("{line}\n")).map(drop)?)
}

/// `word` as it must be typed in a shell.
fn quoted(word: &str) -> String {
    let is_plain = word.chars().all(|c| c.is_alphanumeric() || "./-_".contains(c));
    if is_plain { word.into() } else { format!("'{}'", word.replace('\'', "'\\''")) }
}

/// One thread a core, unless `jobs` says otherwise.
fn thread_pool(jobs: Option<NonZeroUsize>) -> Result<rayon::ThreadPool, Problem> {
    let threads = jobs.map_or(0, |jobs| jobs.get().min(MOST_JOBS));
    let pool = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).num_threads(threads).build();
    pool.map_err(|error| {
        Problem::new(format!("cannot start threads: {error}")).hint("ask for fewer `--jobs`")
    })
}

/// For clap, which reports a flag's bad value itself.
fn usage(problem: Problem) -> String {
    problem.to_string()
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
