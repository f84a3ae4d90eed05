//! Grids that a child fills with numbers: what sudoku, Suguru and magic squares share.
//!
//! [`groups`] states a puzzle's rules. Generators reason on them with [`bits`], and verifiers with
//! [`pencil`] and a SAT solver, so the two share no deduction.

pub mod ages;
pub mod bits;
pub mod draw;
pub mod groups;
pub mod pencil;
#[cfg(test)]
pub mod testing;
pub mod text;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::grade::Grade;
use super::grid::Grid;
use super::lattice::{Lattice, Position};
use super::marked::{self, Blank};
use super::verdict;
use crate::diagnostic::Problem;
use crate::puzzle::{Found, Hiding, Setback, Share};
use crate::seed::Rng;

/// Among givens, a square that is printed empty.
pub const BLANK: u16 = 0;

/// A puzzle's numbers.
#[derive(Clone, Serialize, Deserialize)]
pub struct Filling {
    pub givens: Grid<u16>,
    pub solution: Grid<u16>,
}

impl Filling {
    pub fn new(solution: Grid<u16>, shown: &[bool]) -> Self {
        let given = |(&number, &is_shown): (&u16, &bool)| if is_shown { number } else { BLANK };
        let cells = solution.cells.iter().zip(shown).map(given).collect();
        Self { givens: Grid { cells, ..solution }, solution }
    }

    pub fn blanks(&self) -> impl Iterator<Item = Position> + '_ {
        self.givens.positions().filter(|&at| self.givens[at] == BLANK)
    }

    /// What the child has to write, from least to most.
    pub fn missing(&self) -> Vec<u16> {
        let mut missing: Vec<_> = self.blanks().map(|at| self.solution[at]).collect();
        missing.sort_unstable();
        missing
    }

    /// Passes if the verifier's `answers` are the key alone, and it found the grade that was asked.
    pub fn confirm(
        &self,
        answers: &[Grid<u16>],
        found: impl FnOnce() -> Option<Grade>,
        asked: Grade,
    ) -> Result<(), Problem> {
        verdict::ensure_only(answers, &self.solution)?;
        if self.blanks().next().is_none() {
            return Err(Problem::new("the puzzle has nothing left to fill in"));
        }
        match found() {
            Some(grade) if grade == asked => Ok(()),
            Some(grade) => Err(Problem::new(format!("the puzzle is {grade}, not {asked}"))),
            None => Err(Problem::new("the puzzle cannot be solved without guessing")),
        }
    }

    /// Marks squares for a secret's code, whose entries are all numbers that the answer holds.
    pub fn hide(&self, on: &Lattice, share: &Share, rng: &mut Rng) -> Result<Hiding, Problem> {
        let numbers = self.solution.cells.iter().map(u16::to_string).collect();
        marked::hide(self.to_mark(on), numbers, share, rng)
    }

    pub fn read_back(&self, on: &Lattice, hiding: &Hiding) -> Result<Vec<Found>, Problem> {
        marked::read(&self.to_mark(on), hiding)
    }

    fn to_mark(&self, on: &Lattice) -> Vec<Blank> {
        let blank = |at| Blank { area: on.square(at), answer: self.solution[at].to_string() };
        self.blanks().map(blank).collect()
    }

    /// The same however the grid is turned or mirrored, and its digits or regions are numbered.
    pub fn identity(&self, regions: &Grid<u16>) -> String {
        let views = self.givens.views().into_iter().zip(regions.views());
        let plain = views.map(|(givens, regions)| {
            (
                givens.cols,
                renumbered(&givens.cells, vec![BLANK]),
                renumbered(&regions.cells, vec![]),
            )
        });
        format!("{:?}", plain.min())
    }

    /// A kind's `fields` of the report, as `bookc puzzle --json` prints them.
    pub fn with_solution(&self, mut fields: Value) -> Value {
        fields["solution"] = json!(self.solution.to_rows());
        fields
    }

    /// Misprints a given.
    #[cfg(test)]
    pub fn sabotage(&mut self) {
        let given = self.givens.cells.iter_mut().find(|given| **given != BLANK).unwrap();
        *given = if *given == 1 { 2 } else { *given - 1 };
    }
}

/// Each value as its place among `known`, which the others join as they first appear.
pub fn renumbered<T: Copy + PartialEq>(values: &[T], mut known: Vec<T>) -> Vec<u16> {
    let place = |value: &T| {
        known.iter().position(|other| other == value).unwrap_or_else(|| {
            known.push(*value);
            known.len() - 1
        }) as u16
    };
    values.iter().map(place).collect()
}

/// The first that `attempt` makes in so many `tries`.
pub fn first_of<T>(tries: u32, mut attempt: impl FnMut() -> Option<T>) -> Result<T, Setback> {
    (0..tries).find_map(|_| attempt()).ok_or_else(|| {
        let problem = Problem::new("no puzzle of this size and grade was found");
        Setback::Unlucky(problem.hint("choose a larger `size`, or an easier `grade`"))
    })
}
