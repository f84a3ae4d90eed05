//! Puzzles of yes-or-no choices whose clues each say "exactly so many of these". For verifiers.

use super::grade::Grade;
use super::sat::{Formula, Unsettled};

/// Answers that are found and then refused, before the search gives up.
const MOST_REFUSALS: usize = 3000;

/// A choice, and the value at which it counts.
pub type Term = (usize, bool);

/// Exactly `total` of the `terms` hold. There are at most nine, or its clauses would be too many.
pub struct Sum {
    pub terms: Vec<Term>,
    pub total: isize,
}

pub struct Tally {
    pub choices: usize,
    pub sums: Vec<Sum>,
}

impl Sum {
    /// What it says of the choices that are not `known`.
    pub fn rest(&self, known: &[Option<bool>]) -> Self {
        let terms = self.terms.iter().copied().filter(|term| known[term.0].is_none()).collect();
        Self { terms, total: self.wanted_and_open(known).0 }
    }

    fn wanted_and_open(&self, known: &[Option<bool>]) -> (isize, isize) {
        self.terms.iter().fold((self.total, 0), |(wanted, open), &(choice, counts)| {
            let value = known[choice];
            (wanted - isize::from(value == Some(counts)), open + isize::from(value.is_none()))
        })
    }
}

impl Tally {
    /// Settles every sum that has all it wants, or wants all that it has left, until none does.
    fn count_out(&self, known: &mut [Option<bool>]) {
        let mut waiting: Vec<_> = self.sums.iter().collect();
        let mut before = usize::MAX;
        while waiting.len() < before {
            before = waiting.len();
            waiting.retain(|sum| {
                let (wanted, open) = sum.wanted_and_open(known);
                let is_settled = wanted == 0 || wanted == open;
                for &(choice, counts) in sum.terms.iter().filter(|_| is_settled) {
                    known[choice].get_or_insert(counts == (wanted > 0));
                }
                !is_settled
            });
        }
    }

    /// The easiest grade that finishes a puzzle with an answer. Where counting stalls, `reason`
    /// applies that grade's other rules, and says whether they got anywhere.
    pub fn grade(
        &self,
        mut reason: impl FnMut(&mut [Option<bool>], Grade) -> bool,
    ) -> Option<Grade> {
        let mut known = vec![None; self.choices];
        Grade::ALL.into_iter().find(|&grade| {
            loop {
                self.count_out(&mut known);
                if !known.contains(&None) {
                    return true;
                }
                if !reason(&mut known, grade) {
                    return false;
                }
            }
        })
    }

    /// Every answer, or two if there are more. `flaws` lists the sets of choices that each spoil a
    /// would-be answer by some other rule.
    pub fn answers(
        &self,
        flaws: &dyn Fn(&[bool]) -> Vec<Vec<usize>>,
    ) -> Result<Vec<Vec<bool>>, Unsettled> {
        let mut known = vec![None; self.choices];
        self.count_out(&mut known);
        let mut left = self.sums.iter().map(|sum| sum.wanted_and_open(&known));
        if left.any(|(wanted, open)| !(0..=open).contains(&wanted)) {
            return Ok(Vec::new());
        }
        match known.iter().copied().collect::<Option<Vec<_>>>() {
            Some(only) => Ok(Vec::from_iter(flaws(&only).is_empty().then_some(only))),
            None => self.search(&known, flaws),
        }
    }

    fn search(
        &self,
        known: &[Option<bool>],
        flaws: &dyn Fn(&[bool]) -> Vec<Vec<usize>>,
    ) -> Result<Vec<Vec<bool>>, Unsettled> {
        let mut formula = Formula::default();
        let choices: Vec<_> = known.iter().map(|_| formula.variable()).collect();
        let is = |(choice, value): Term| choices[choice] ^ !value;
        for (choice, value) in known.iter().enumerate() {
            value.iter().for_each(|&value| formula.require([is((choice, value))]));
        }
        for Sum { terms, total } in self.sums.iter().map(|sum| sum.rest(known)) {
            // Of any `total + 1` terms one fails, and one holds of any that leave out too few.
            for subset in 1u32..1 << terms.len() {
                let picked = (0..terms.len()).filter(|i| subset >> i & 1 == 1);
                let (picked, size) = (picked.map(|i| is(terms[i])), subset.count_ones() as isize);
                if size == total + 1 {
                    formula.require(picked.clone().map(|term| !term));
                }
                if size == terms.len() as isize - total + 1 {
                    formula.require(picked);
                }
            }
        }

        let mut found = Vec::new();
        for _ in 0..MOST_REFUSALS {
            if found.len() == 2 || !formula.solve()? {
                return Ok(found);
            }
            let values: Vec<_> = choices.iter().map(|&choice| formula.holds(choice)).collect();
            let mut barred = flaws(&values);
            if barred.is_empty() {
                barred.push((0..self.choices).collect());
                found.push(values.clone());
            }
            for set in barred {
                formula.require(set.into_iter().map(|choice| !is((choice, values[choice]))));
            }
        }
        Err(Unsettled)
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::seed::Seed;

    #[test]
    fn it_counts_answers_as_trying_every_one_does() {
        const CHOICES: usize = 6;
        let (mut rng, mut counts) = (Seed::new("tally").rng(), [0; 3]);
        let flaws = |values: &[bool]| Vec::from_iter((values[0] && values[1]).then(|| vec![0, 1]));
        for _ in 0..300 {
            let sum = |_| {
                let term = |choice| rng.random_bool(0.6).then(|| (choice, rng.random()));
                let terms = (0..CHOICES).filter_map(term).collect();
                Sum { terms, total: rng.random_range(1..3u8).into() }
            };
            let tally = Tally { choices: CHOICES, sums: (0..3).map(sum).collect() };
            let all = (0..1 << CHOICES).map(|n| (0..CHOICES).map(|i| n >> i & 1 == 1).collect());
            let meets = |values: &Vec<bool>| {
                let held = |sum: &Sum| sum.terms.iter().filter(|t| values[t.0] == t.1).count();
                flaws(values).is_empty() && tally.sums.iter().all(|s| held(s) as isize == s.total)
            };
            let (all, found) = (Vec::from_iter(all.filter(meets)), tally.answers(&flaws).unwrap());
            assert_eq!(found.len(), all.len().min(2));
            assert!(found.iter().all(|answer| all.contains(answer)));
            counts[found.len()] += 1;
        }
        assert!(counts.iter().all(|&count| count > 10), "{counts:?}");
    }
}
