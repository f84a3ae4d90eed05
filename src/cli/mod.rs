//! The command line: one small file a command, and the only place that prints.

mod solve;
mod number_path;

use std::io::{IsTerminal, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::diagnostic::{Diagnostic, Errors};

/// Compiles a short TOML spec into a personalised, verified, print-ready puzzle book.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Finds the way through the maze in a photo
    Solve(solve::Args),
    /// Make number paths without a book, or solve one
    NumberPath(number_path::Args),
}

/// Runs the command that the process was started with.
pub fn run() -> ExitCode {
    let outcome: Result<(), Errors> = match Cli::parse().command {
        Command::Solve(args) => solve::run(args),
        Command::NumberPath(args) => number_path::run(args),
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
