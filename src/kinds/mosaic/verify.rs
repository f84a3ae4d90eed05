//! Counts the answers to the printed numbers, and solves from them as a child would.

use super::{Clues, Shading};
use crate::diagnostic::Problem;
use crate::puzzle::Solved;
use crate::toolkit::counts::{self, LARGEST_OWN};
use crate::toolkit::grade::Grade;
use crate::toolkit::grid::Grid;
use crate::toolkit::tally::{Sum, Tally, Term};
use crate::toolkit::verdict;

pub fn verify(clues: &Clues, key: &Shading, asked: Grade) -> Result<(), Problem> {
    let tally = tally(clues);
    verdict::ensure_only(&answers(clues, &tally)?, key)?;
    verdict::ensure_grade(grade(&tally), asked)
}

pub fn solve(json: &str) -> Result<Solved, Problem> {
    let clues = counts::read(json, "mosaic", "`clues`: rows of numbers and nulls", 9, LARGEST_OWN)?;
    let show = |shading: &Shading| {
        let drawn = shading.map(|&is_shaded| if is_shaded { "#" } else { "." });
        (written(shading), drawn.to_rows().iter().map(|row| row.join(" ") + "\n").collect())
    };
    Ok(verdict::solved(&answers(&clues, &tally(&clues))?, show))
}

pub fn written(shading: &Shading) -> Vec<Vec<u8>> {
    shading.to_rows().iter().map(|row| row.iter().copied().map(u8::from).collect()).collect()
}

pub fn tally(clues: &Clues) -> Tally {
    let sum = |at| {
        let total = clues[at]?.into();
        let terms = clues.block(at).map(|(row, col)| (row * clues.cols + col, true));
        Some(Sum { terms: terms.collect(), total })
    };
    Tally { choices: clues.cells.len(), sums: clues.positions().filter_map(sum).collect() }
}

fn answers(clues: &Clues, tally: &Tally) -> Result<Vec<Shading>, Problem> {
    let as_grid = |cells| Grid { rows: clues.rows, cols: clues.cols, cells };
    Ok(tally.answers(&|_| Vec::new())?.into_iter().map(as_grid).collect())
}

/// The easiest whose rules finish a puzzle that has an answer.
pub fn grade(tally: &Tally) -> Option<Grade> {
    tally.grade(|known, grade| {
        let found = if grade > Grade::Easy { compare(tally, known, grade) } else { Vec::new() };
        found.iter().for_each(|&(square, is_shaded)| known[square] = Some(is_shaded));
        !found.is_empty()
    })
}

/// What follows from a clue and one that overlaps it, or in a hard puzzle two.
fn compare(tally: &Tally, known: &[Option<bool>], grade: Grade) -> Vec<Term> {
    let rests = tally.sums.iter().map(|sum| sum.rest(known));
    let live: Vec<_> = rests.filter(|rest| !rest.terms.is_empty()).collect();
    let mut holders = vec![Vec::new(); tally.choices];
    for (i, clue) in live.iter().enumerate() {
        clue.terms.iter().for_each(|term| holders[term.0].push(i));
    }
    let mut found = Vec::new();
    for clue in &live {
        let mut near: Vec<_> = clue.terms.iter().flat_map(|term| &holders[term.0]).collect();
        near.sort_unstable();
        near.dedup();
        for (i, other) in near.iter().map(|&&other| &live[other]).enumerate() {
            weigh(clue, &[other], &mut found);
            let thirds = near[..i].iter().filter(|_| grade == Grade::Hard);
            for third in thirds.map(|&&third| &live[third]) {
                if third.terms.iter().all(|term| !other.terms.contains(term)) {
                    weigh(clue, &[other, third], &mut found);
                }
            }
        }
    }
    found
}

/// If one side wants as many more as it has squares to itself, those are shaded, and those that the
/// other side has to itself are white. `others` share no square.
fn weigh(clue: &Sum, others: &[&Sum], found: &mut Vec<Term>) {
    let theirs = others.iter().flat_map(|other| &other.terms);
    let only_own = clue.terms.iter().filter(|term| !theirs.clone().any(|other| other == *term));
    let only_theirs = theirs.clone().filter(|term| !clue.terms.contains(term));
    let lead = clue.total - others.iter().map(|other| other.total).sum::<isize>();
    let is_ahead = lead == only_own.clone().count() as isize;
    if is_ahead || -lead == only_theirs.clone().count() as isize {
        found.extend(only_own.map(|term| (term.0, is_ahead)));
        found.extend(only_theirs.map(|term| (term.0, !is_ahead)));
    }
}
