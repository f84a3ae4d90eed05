//! The command line: one small file a command, and the only place that prints.

mod build;
mod check;
mod clean;
mod inputs;
mod maze;
mod number_path;
mod preflight;
mod solve;
mod timings;

use std::io::{IsTerminal, Write};
use std::num::NonZeroUsize;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::diagnostic::{Diagnostic, Errors, Problem};

/// More threads than this only cost memory.
const MOST_JOBS: usize = 256;

/// As much as the main thread has. Reading an SVG recurses once for each level of nesting.
const STACK_BYTES: usize = 8 << 20;

/// Compiles a short TOML spec into a personalised, verified, print-ready puzzle book.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Build a book from each spec
    Build(build::Args),
    /// List every mistake in a spec, and write nothing
    Check(check::Args),
    /// Draw one shaped maze as SVG, PNG or PDF
    Maze(maze::Args),
    /// Make number paths without a book, or solve one
    NumberPath(number_path::Args),
    /// Find the way through the maze in a photo
    Solve(solve::Args),
    /// Check any PDF against a printer's published rules
    Preflight(preflight::Args),
    /// Empty the cache of puzzles
    Clean,
}

/// Runs the command that the process was started with.
pub fn run() -> ExitCode {
    let outcome: Result<(), Errors> = match Cli::parse().command {
        Command::Build(args) => build::run(args),
        Command::Check(args) => check::run(args),
        Command::Maze(args) => maze::run(args),
        Command::NumberPath(args) => number_path::run(args),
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

/// Writes a line to standard error. Unlike `eprintln!`, it survives a closed pipe.
fn say(line: &str) {
    writeln!(std::io::stderr(), "{line}").ok();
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
    problem.hint.iter().fold(problem.message.clone(), |message, hint| format!("{message}; {hint}"))
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
