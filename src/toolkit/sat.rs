//! Counts a puzzle's answers with a general SAT solver, which shares no deduction with any generator.

pub use batsat::Lit;
use batsat::{Callbacks, ClauseKind, Solver, SolverInterface, SolverOpts, lbool};

/// The solver's dead ends before it gives up.
const MOST_CONFLICTS: u64 = 100_000;
/// Those before it starts afresh. Most proofs need fewer, and would only lose their place.
const FIRST_RESTART: i32 = 1000;
/// The most choices that exclude each other pair by pair, which is the quickest to reason with.
const MOST_PAIRED: usize = 16;

/// The rules of one puzzle, as clauses.
pub struct Formula {
    solver: Solver<Patience>,
    /// Kept to spare an allocation for each clause.
    clause: Vec<Lit>,
}

/// The solver met too many dead ends to say.
#[derive(Debug)]
pub struct Unsettled;

impl Default for Formula {
    fn default() -> Self {
        let options = SolverOpts { restart_first: FIRST_RESTART, ..SolverOpts::default() };
        let solver = Solver::new(options, Patience(MOST_CONFLICTS));
        Self { solver, clause: Vec::new() }
    }
}

impl Formula {
    pub fn variable(&mut self) -> Lit {
        Lit::new(self.solver.new_var_default(), true)
    }

    pub fn require(&mut self, one_of: impl IntoIterator<Item = Lit>) {
        self.clause.clear();
        self.clause.extend(one_of);
        self.solver.add_clause_reuse(&mut self.clause);
    }

    pub fn exactly_one(&mut self, mut choices: Vec<Lit>) {
        self.require(choices.iter().copied());
        // A long list is split, with one new variable standing for the part cut off.
        while choices.len() > MOST_PAIRED {
            let cut_off = self.variable();
            let mut part: Vec<_> = choices.drain(..MOST_PAIRED / 2).collect();
            part.push(!cut_off);
            self.no_two(&part);
            choices.push(cut_off);
        }
        self.no_two(&choices);
    }

    pub fn no_two(&mut self, choices: &[Lit]) {
        for (i, &one) in choices.iter().enumerate() {
            choices[..i].iter().for_each(|&other| self.require([!one, !other]));
        }
    }

    /// Whether the clauses can all be met. [`Self::holds`] then tells how.
    pub fn solve(&mut self) -> Result<bool, Unsettled> {
        self.solve_with(&[])
    }

    /// The same, supposing for now that all of `assumed` hold.
    pub fn solve_with(&mut self, assumed: &[Lit]) -> Result<bool, Unsettled> {
        let verdict = self.solver.solve_limited(assumed);
        if verdict == lbool::UNDEF { Err(Unsettled) } else { Ok(verdict == lbool::TRUE) }
    }

    pub fn holds(&self, literal: Lit) -> bool {
        self.solver.value_lit(literal) == lbool::TRUE
    }

    /// The values of `choices` in every answer, or in two if there are more.
    pub fn answers(&mut self, choices: &[Lit]) -> Result<Vec<Vec<bool>>, Unsettled> {
        let mut found = Vec::new();
        while found.len() < 2 && self.solve()? {
            let values: Vec<_> = choices.iter().map(|&choice| self.holds(choice)).collect();
            self.require(choices.iter().zip(&values).map(|(&choice, &holds)| choice ^ holds));
            found.push(values);
        }
        Ok(found)
    }
}

/// The conflicts that are left.
struct Patience(u64);

impl Callbacks for Patience {
    fn on_new_clause(&mut self, _: &[Lit], kind: ClauseKind) {
        self.0 = self.0.saturating_sub(u64::from(matches!(kind, ClauseKind::Learnt)));
    }

    fn stop(&self) -> bool {
        self.0 == 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_no_answer_the_one_or_two_of_many() {
        let answers = |barred: usize| {
            let mut formula = Formula::default();
            let choices: Vec<_> = (0..40).map(|_| formula.variable()).collect();
            formula.exactly_one(choices.clone());
            choices[..barred].iter().for_each(|&choice| formula.require([!choice]));
            formula.answers(&choices).unwrap()
        };
        assert_eq!([40, 38, 0].map(|barred| answers(barred).len()), [0, 2, 2]);
        assert_eq!(answers(39), [Vec::from_iter((0..40).map(|i| i == 39))]);
    }
}
