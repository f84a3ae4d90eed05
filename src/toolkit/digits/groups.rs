//! The rules of a grid whose groups each hold 1 up to their size, and a count of its answers.

use super::{BLANK, text};
use crate::diagnostic::Problem;
use crate::puzzle::Solved;
use crate::toolkit::grid::Grid;
use crate::toolkit::sat::{Formula, Lit, Unsettled};
use crate::toolkit::verdict;

/// Squares are numbered row by row.
pub struct Groups {
    pub members: Vec<Vec<usize>>,
    /// For each square, those that cannot hold the same digit.
    pub rivals: Vec<Vec<usize>>,
    /// For each square, its largest digit.
    pub most: Vec<u16>,
}

impl Groups {
    /// Each of `partitions` gives every square's group, numbered from 0. Where `kept_apart`, equal
    /// digits may not touch, even at a corner.
    pub fn new(partitions: &[&Grid<u16>], kept_apart: bool) -> Self {
        let (grid, mut members) = (partitions[0], Vec::<Vec<usize>>::new());
        for partition in partitions {
            let first = members.len();
            for (square, &group) in partition.cells.iter().enumerate() {
                let group = first + usize::from(group);
                members.resize(members.len().max(group + 1), Vec::new());
                members[group].push(square);
            }
        }
        let touching = |at| grid.block(at).filter(|_| kept_apart).map(|(r, c)| r * grid.cols + c);
        let mut rivals: Vec<Vec<_>> = grid.positions().map(|at| touching(at).collect()).collect();
        let mut most = vec![0; rivals.len()];
        for group in &members {
            for &square in group {
                rivals[square].extend(group);
                most[square] = group.len() as u16;
            }
        }
        for (square, others) in rivals.iter_mut().enumerate() {
            others.sort_unstable();
            others.dedup();
            others.retain(|&other| other != square);
        }
        Self { members, rivals, most }
    }

    /// Every answer, or two if there are more.
    pub fn answers(&self, givens: &Grid<u16>) -> Result<Vec<Grid<u16>>, Unsettled> {
        let mut formula = Formula::default();
        let mut choices = |square: usize| -> Vec<(u16, Lit)> {
            let is_free = |digit| self.rivals[square].iter().all(|&r| givens.cells[r] != digit);
            let digits = (1..=self.most[square])
                .filter(|&digit| [BLANK, digit].contains(&givens.cells[square]) && is_free(digit));
            digits.map(|digit| (digit, formula.variable())).collect()
        };
        let choices: Vec<_> = (0..givens.cells.len()).map(&mut choices).collect();
        let holds = |square: usize, digit| {
            choices[square].iter().find(|choice| choice.0 == digit).map(|choice| choice.1)
        };
        for (square, own) in choices.iter().enumerate() {
            formula.exactly_one(own.iter().map(|choice| choice.1).collect());
            for &(digit, here) in own {
                let earlier = self.rivals[square].iter().take_while(|&&rival| rival < square);
                for there in earlier.filter_map(|&rival| holds(rival, digit)) {
                    formula.require([!here, !there]);
                }
            }
        }
        for group in &self.members {
            for digit in 1..=group.len() as u16 {
                formula.require(group.iter().filter_map(|&square| holds(square, digit)));
            }
        }
        let (digits, literals): (Vec<_>, Vec<_>) = choices.iter().flatten().copied().unzip();
        let grid = |values: Vec<bool>| {
            let chosen = digits.iter().zip(values).filter(|(_, is_chosen)| *is_chosen);
            Grid { cells: chosen.map(|(&digit, _)| digit).collect(), ..*givens }
        };
        Ok(formula.answers(&literals)?.into_iter().map(grid).collect())
    }

    /// The verdict on a user's puzzle. Its answer's text shows the borders of `regions`.
    pub fn judge(&self, givens: &Grid<u16>, regions: &Grid<u16>) -> Result<Solved, Problem> {
        match self.misprint(givens) {
            Some(misprint) => Ok(no_answer(misprint)),
            None => Ok(solved(&self.answers(givens)?, regions)),
        }
    }

    /// A given that breaks a rule as it stands.
    fn misprint(&self, givens: &Grid<u16>) -> Option<String> {
        let place = |square| text::place(givens, square);
        let mut printed = givens.cells.iter().enumerate().filter(|(_, digit)| **digit != BLANK);
        printed.find_map(|(square, &digit)| {
            let most = self.most[square];
            if digit > most {
                return Some(format!("{} has a {digit}, and takes 1 to {most}", place(square)));
            }
            let twin = self.rivals[square].iter().find(|&&rival| givens.cells[rival] == digit)?;
            Some(format!("{} and {} cannot both be {digit}", place(square), place(*twin)))
        })
    }
}

pub fn solved(answers: &[Grid<u16>], regions: &Grid<u16>) -> Solved {
    verdict::solved(answers, |only| (serde_json::json!(only.to_rows()), text::table(only, regions)))
}

pub fn no_answer(reason: String) -> Solved {
    let problem = Problem::new(format!("this puzzle has no answer: {reason}"));
    Solved { solutions: 0, only: Err(problem.hint("look for a mistyped number")) }
}
