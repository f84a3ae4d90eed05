//! Counts the answers to the printed numbers, for our puzzles and for a user's.

use petgraph::unionfind::UnionFind;

use super::{Clues, Lines, grading};
use crate::diagnostic::Problem;
use crate::puzzle::Solved;
use crate::toolkit::counts::{self, LARGEST_OWN};
use crate::toolkit::grade::Grade;
use crate::toolkit::grid::Grid;
use crate::toolkit::lattice::Position;
use crate::toolkit::tally::{Sum, Tally, Term};
use crate::toolkit::verdict;

pub fn verify(clues: &Clues, key: &Lines, grade: Grade) -> Result<(), Problem> {
    let tally = tally(clues);
    verdict::ensure_only(&answers(clues, &tally)?, key)?;
    verdict::ensure_grade(grading::grade(clues, &tally), grade)
}

pub fn solve(json: &str) -> Result<Solved, Problem> {
    let fields = "`clues`: a row of numbers and nulls for each row of corners";
    let clues = counts::read(json, "slant puzzle", fields, 4, LARGEST_OWN + 1)?;
    if clues.rows.min(clues.cols) < 2 {
        return Err(Problem::new("these `clues` have no square between them")
            .hint("give one more row and one more column than there are squares"));
    }
    let show = |lines: &Lines| {
        let rows = written(lines);
        let text = rows.iter().map(|row| row.join(" ") + "\n").collect();
        (rows, text)
    };
    Ok(verdict::solved(&answers(&clues, &tally(&clues))?, show))
}

pub fn written(lines: &Lines) -> Vec<Vec<&'static str>> {
    let row = |row: &[bool]| row.iter().map(|&falls| if falls { "\\" } else { "/" }).collect();
    lines.to_rows().into_iter().map(row).collect()
}

/// The squares round a corner, clockwise from the top left, each with the lean that touches it.
pub fn round(clues: &Clues, (row, col): Position) -> [Option<Term>; 4] {
    let (rows, cols) = (clues.rows - 1, clues.cols - 1);
    [(1, 1), (1, 0), (0, 0), (0, 1)].map(|(up, left)| {
        let (row, col) = (row.checked_sub(up)?, col.checked_sub(left)?);
        (row < rows && col < cols).then_some((row * cols + col, up == left))
    })
}

/// The two corners that a square's line joins.
pub fn ends(clues: &Clues, square: usize, falls: bool) -> (usize, usize) {
    let top_left = square + square / (clues.cols - 1);
    (top_left + usize::from(!falls), top_left + clues.cols + usize::from(falls))
}

pub fn tally(clues: &Clues) -> Tally {
    let sum = |at| {
        let total = clues[at]?.into();
        Some(Sum { terms: round(clues, at).into_iter().flatten().collect(), total })
    };
    let choices = (clues.rows - 1) * (clues.cols - 1);
    Tally { choices, sums: clues.positions().filter_map(sum).collect() }
}

fn answers(clues: &Clues, tally: &Tally) -> Result<Vec<Lines>, Problem> {
    let as_grid = |cells| Grid { rows: clues.rows - 1, cols: clues.cols - 1, cells };
    Ok(tally.answers(&|lines| loops(clues, lines))?.into_iter().map(as_grid).collect())
}

/// The squares of some loops. There is at least one, if the lines have any.
fn loops(clues: &Clues, lines: &[bool]) -> Vec<Vec<usize>> {
    let (mut joined, mut is_laid) = (UnionFind::new(clues.cells.len()), vec![false; lines.len()]);
    let mut loops = Vec::new();
    for (square, &falls) in lines.iter().enumerate() {
        let (start, goal) = ends(clues, square, falls);
        if joined.union(start, goal) {
            is_laid[square] = true;
            continue;
        }
        // The lines laid so far are trees, so there is one way round.
        let (mut way, mut stack) = (Vec::new(), vec![(start, square, 0)]);
        while let Some((corner, by, depth)) = stack.pop() {
            way.truncate(depth);
            way.push(by);
            if corner == goal {
                break;
            }
            let round = round(clues, (corner / clues.cols, corner % clues.cols));
            for (next, touching) in round.into_iter().flatten() {
                if next != by && is_laid[next] && lines[next] == touching {
                    let (one, other) = ends(clues, next, touching);
                    stack.push((one + other - corner, next, depth + 1));
                }
            }
        }
        loops.push(way);
    }
    loops
}
