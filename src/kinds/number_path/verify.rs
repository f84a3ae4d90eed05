//! Counts a grid's completions from its printed numbers alone.
//!
//! It shares no deduction with the generator: the rules of the game are written out as clauses for
//! a general SAT solver, and that solver's answers are walked step by step before they are believed.

use super::grid::{BLANK, Grid, HOLE, Square};
use crate::diagnostic::Problem;
use crate::toolkit::sat::{Formula, Lit, Unsettled};

/// Passes only if `givens` has a blank to fill, and `solution` is its one completion.
pub fn verify(givens: &Grid, solution: &Grid) -> Result<(), Problem> {
    if givens != solution
        && completes(givens, solution)
        && Encoding::of(givens).has_only(solution)?
    {
        return Ok(());
    }
    let flaw = match &completions(givens)?[..] {
        [] => "has no completion",
        [_, _, ..] => "has more than one completion",
        [only] if only == givens && only == solution => "has nothing left to fill in",
        [_] => "does not match its answer",
    };
    Err(Problem::new(format!("the number path {flaw}")))
}

/// The completions, or two of them if there are more.
pub fn completions(givens: &Grid) -> Result<Vec<Grid>, Problem> {
    let mut encoding = Encoding::of(givens);
    let mut found = Vec::new();
    while found.len() < 2
        && let Some(filled) = encoding.next_completion()?
    {
        if !completes(givens, &filled) {
            return Err(Problem::new("the number path's check found a path that breaks the rules"));
        }
        found.push(filled);
    }
    Ok(found)
}

/// Whether `filled` keeps every clue and hole, and counts from 1 through every square.
pub fn completes(givens: &Grid, filled: &Grid) -> bool {
    let kept = |(&given, &value): (&i32, &i32)| given == value || (given == BLANK && value != HOLE);
    let find = |number| filled.values.iter().position(|&value| value == number);
    let path: Option<Vec<_>> = (1..=givens.length() as i32).map(find).collect();
    givens.values.iter().zip(&filled.values).all(kept)
        && path.is_some_and(|path| path.windows(2).all(|w| distance(givens, w[0], w[1]) == 1))
}

fn distance(grid: &Grid, a: Square, b: Square) -> usize {
    let (a, b) = (grid.position(a), grid.position(b));
    a.0.abs_diff(b.0) + a.1.abs_diff(b.1)
}

/// For each number, the squares that a walk from the printed numbers on both sides could give it.
fn within_reach(givens: &Grid) -> Vec<Vec<Square>> {
    let showing = |value| Vec::from_iter(givens.squares().filter(|&s| givens.values[s] == value));
    let blanks = showing(BLANK);
    let allowed =
        |number| if givens.values.contains(&number) { showing(number) } else { blanks.clone() };
    let mut places: Vec<_> = (1..=givens.length() as i32).map(allowed).collect();
    let around: Vec<Vec<_>> =
        (0..givens.values.len()).map(|s| givens.neighbors(s).collect()).collect();
    let up = (1..places.len()).map(|number| (number - 1, number));
    for (from, to) in up.clone().chain(up.rev().map(|(lower, higher)| (higher, lower))) {
        let mut is_beside = vec![false; around.len()];
        for &square in &places[from] {
            around[square].iter().for_each(|&next| is_beside[next] = true);
        }
        places[to].retain(|&square| is_beside[square]);
    }
    places
}

fn unsettled(_: Unsettled) -> Problem {
    Problem::new("the number path has too few clues to settle in good time")
        .hint("print a few more of its numbers")
}

struct Encoding<'a> {
    givens: &'a Grid,
    length: usize,
    formula: Formula,
    /// By square and then by number: "this square holds this number", where it could. The numbers
    /// 0 and `length + 1` are there too, and are never held.
    holds: Vec<Vec<Option<Lit>>>,
}

impl<'a> Encoding<'a> {
    fn of(givens: &'a Grid) -> Self {
        let length = givens.length();
        let holds = vec![vec![None; length + 2]; givens.values.len()];
        let mut encoding = Self { givens, length, formula: Formula::default(), holds };
        for (number, squares) in (1..).zip(within_reach(givens)) {
            for square in squares {
                encoding.holds[square][number] = Some(encoding.formula.variable());
            }
        }
        encoding.one_number_a_square();
        encoding.numbers_touch();
        encoding
    }

    /// Finding the known completion by search would take as long as ruling out all the others.
    fn has_only(mut self, solution: &Grid) -> Result<bool, Problem> {
        let held = |square: Square| self.holds[square][solution.values[square] as usize];
        let Some(known) = self.givens.squares().map(held).collect::<Option<Vec<_>>>() else {
            return Ok(false);
        };
        // Clauses that shut out every path would prove anything.
        if !self.formula.solve_with(&known).map_err(unsettled)? {
            return Ok(false);
        }
        self.formula.require(known.iter().map(|&holds| !holds));
        Ok(!self.formula.solve().map_err(unsettled)?)
    }

    fn one_number_a_square(&mut self) {
        for square in self.givens.squares() {
            self.formula.exactly_one(self.holds[square].iter().flatten().copied().collect());
        }
        for number in 1..=self.length {
            self.formula
                .exactly_one(self.holds.iter().filter_map(|square| square[number]).collect());
        }
    }

    fn numbers_touch(&mut self) {
        let givens = self.givens;
        let mut links = vec![Vec::new(); givens.values.len()];
        for square in givens.squares() {
            for next in givens.neighbors(square).filter(|&next| next > square) {
                let link = self.formula.variable();
                self.define_link(link, square, next);
                self.define_link(link, next, square);
                links[square].push(link);
                links[next].push(link);
            }
            self.two_links(square, &links[square]);
            for number in 1..=self.length {
                let Some(here) = self.holds[square][number] else { continue };
                for beside in [number - 1, number + 1] {
                    if (1..=self.length).contains(&beside) {
                        let around = givens.neighbors(square).map(|next| self.holds[next][beside]);
                        self.formula.require(around.flatten().chain([!here]));
                    }
                }
            }
        }
    }

    /// `link` is true just when the two squares hold consecutive numbers.
    fn define_link(&mut self, link: Lit, square: Square, next: Square) {
        for number in 1..=self.length {
            let Some(here) = self.holds[square][number] else { continue };
            let (before, after) = (self.holds[next][number - 1], self.holds[next][number + 1]);
            self.formula.require([!here, !link].into_iter().chain(before).chain(after));
            if let Some(after) = after {
                self.formula.require([!here, !after, link]);
            }
        }
    }

    /// A square has two links unless it is an end. That follows from the other clauses, but the
    /// solver is far quicker for being told.
    fn two_links(&mut self, square: Square, links: &[Lit]) {
        let ends = [1, self.length].map(|end| self.holds[square][end]);
        for (i, &link) in links.iter().enumerate() {
            let others = links.iter().copied().filter(|&other| other != link);
            self.formula.require(others.chain(ends.into_iter().flatten()));
            for (j, &second) in links[..i].iter().enumerate() {
                links[..j].iter().for_each(|&third| self.formula.require([!link, !second, !third]));
            }
        }
    }

    /// A completion that no earlier call returned.
    fn next_completion(&mut self) -> Result<Option<Grid>, Problem> {
        if !self.formula.solve().map_err(unsettled)? {
            return Ok(None);
        }
        let mut filled = self.givens.clone();
        let mut differs = Vec::new();
        for (square, numbers) in self.holds.iter().enumerate() {
            for (number, holds) in (0..).zip(numbers) {
                if let Some(held) = holds.filter(|&h| self.formula.holds(h)) {
                    filled.values[square] = number;
                    differs.push(!held);
                }
            }
        }
        self.formula.require(differs);
        Ok(Some(filled))
    }
}
