//! `bookc number-path`: makes number paths without a book, or solves one from a file.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::value_parser;
use rayon::prelude::*;
use serde_json::json;

use super::print;
use super::usage;
use crate::age::Age;
use crate::diagnostic::{Errors, Problem};
use crate::geometry::Size;
use crate::puzzle::number_path::{
    BLANK, Clues, Completions, Grade, Grid, HOLE, NumberPath, NumberPathRecipe, TypedGrid,
    read_size,
};
use crate::seed::Seed;
use crate::{files, puzzle};

/// Puzzles made between writes, so that a long run shows results as it goes.
const BATCH: usize = 64;
/// Nothing is drawn, so any frame will do.
const FRAME: Size = Size::new(190.0, 190.0);

#[derive(clap::Args)]
#[command(after_help = "Examples:
  bookc number-path --size 6 --clues gentle
  bookc number-path --age 9 --count 20 --json
  bookc number-path --solve books/grid.txt")]
pub struct Args {
    /// Squares a side, or rows by columns: 6, 5x8 [default: the age's]
    #[arg(long, value_parser = |typed: &str| read_size(typed).map_err(usage))]
    size: Option<(usize, usize)>,
    /// How many numbers to print: gentle, standard, stern or minimal
    #[arg(long, value_parser = |typed: &str| typed.parse::<Clues>().map_err(usage))]
    clues: Option<Clues>,
    /// The reasoning needed: next-door, counting, covering, corners or look-ahead
    #[arg(long, value_parser = |typed: &str| typed.parse::<Grade>().map_err(usage))]
    grade: Option<Grade>,
    /// The age that chooses whatever is not given
    #[arg(long, default_value_t = 12, value_parser = value_parser!(u32).range(..=i64::from(Age::OLDEST)))]
    age: u32,
    /// How many puzzles to make
    #[arg(long, default_value_t = 1, value_name = "N")]
    count: usize,
    /// Any text; the same seed gives the same puzzles
    #[arg(long, default_value = "bookc", allow_negative_numbers = true)]
    seed: String,
    /// Threads to use [default: one a core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Solve the grid in this file instead
    #[arg(long, value_name = "FILE", conflicts_with_all = ["size", "clues", "grade", "age", "count", "seed"])]
    solve: Option<PathBuf>,
    /// Print one line of JSON a puzzle
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<(), Errors> {
    Ok(match &args.solve {
        Some(file) => solve(file, args.json),
        None => generate(&args),
    }?)
}

fn generate(args: &Args) -> Result<(), Problem> {
    let usual = NumberPathRecipe::for_age(Age(args.age));
    let (rows, cols) = args.size.unwrap_or((usual.rows, usual.cols));
    let recipe = NumberPathRecipe { rows, cols, clues: args.clues, grade: args.grade, ..usual };
    recipe.check()?;
    let pool = super::thread_pool(args.jobs)?;
    let seed = Seed::new(&args.seed);
    let make = |index| puzzle::make(&recipe, FRAME, seed.derive(index));
    for start in (0..args.count).step_by(BATCH) {
        let batch = start..args.count.min(start.saturating_add(BATCH));
        let puzzles: Result<Vec<_>, _> = pool.install(|| batch.into_par_iter().map(make).collect());
        let text: String = puzzles?.iter().map(|puzzle| present(puzzle, args.json)).collect();
        if !print(&text)? {
            break;
        }
    }
    Ok(())
}

fn present(puzzle: &NumberPath, json: bool) -> String {
    let NumberPath { givens, solution, grade, hint, .. } = puzzle;
    if json {
        let (givens, solution) = (givens.to_rows(), solution.to_rows());
        let line = json!({ "givens": givens, "solution": solution, "grade": grade, "hint": hint });
        return format!("{line}\n");
    }
    let (shown, length) = (givens.shown(), givens.length());
    format!("# {grade}, {shown} of {length} printed\n{}\n", table(givens))
}

fn solve(file: &Path, json: bool) -> Result<(), Problem> {
    let (count, only) = match TypedGrid::read(&files::read_text(file, 1)?)?.counted(1, 1) {
        Ok(givens) => {
            let completions = Completions::of(&givens)?;
            (completions.0.len(), completions.only(&givens, i64::from).cloned())
        }
        Err(impossible) => (0, Err(impossible)),
    };
    let solution = only.as_ref().ok();
    if json {
        let rows = solution.map(Grid::to_rows);
        print(&format!("{}\n", json!({ "solutions": count, "solution": rows })))?;
    } else if let Some(solution) = solution {
        print(&table(solution))?;
    }
    only.map(drop)
}

/// The grid in a form that `--solve` reads back.
fn table(grid: &Grid) -> String {
    let width = grid.length().to_string().len();
    let field = |value: &i32| match *value {
        BLANK => format!("{:>width$}", "."),
        HOLE => format!("{:>width$}", "x"),
        number => format!("{number:>width$}"),
    };
    let line = |row: &[i32]| row.iter().map(field).collect::<Vec<_>>().join(" ") + "\n";
    grid.to_rows().into_iter().map(line).collect()
}
