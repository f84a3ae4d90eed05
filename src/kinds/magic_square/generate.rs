//! Takes numbers away from a finished magic square until it has its grade.

use std::ops::RangeInclusive;

use rand::RngExt;
use rand::seq::SliceRandom;

use super::square;
use crate::puzzle::Setback;
use crate::seed::Rng;
use crate::toolkit::digits::bits::each;
use crate::toolkit::digits::{Filling, first_of};
use crate::toolkit::grade::{self, Grade, Rules};
use crate::toolkit::grid::Grid;

const TRIES: u32 = 4000;

/// The numbers, and their total.
pub fn generate(
    side: usize,
    totals: RangeInclusive<u16>,
    blanks: RangeInclusive<usize>,
    grade: Grade,
    rng: &mut Rng,
) -> Result<(Filling, u16), Setback> {
    let squares = Vec::from_iter(0..side * side);
    let mut order: Vec<_> = squares.chunks(1).collect();
    let givens = squares.len() - rng.random_range(blanks.clone());
    first_of(TRIES, || {
        let total = rng.random_range(totals.clone());
        let solution = square::make(side, total, rng)?;
        order.shuffle(rng);
        let shown = grade::exactly(&mut Solver::new(&solution), &order, grade, givens)?;
        let filling = Filling::new(solution, &shown);
        blanks.contains(&filling.blanks().count()).then_some((filling, total))
    })
}

/// A set of squares stands for their numbers too, since no number is there twice.
pub struct Solver<'a> {
    numbers: &'a [u16],
    lines: Vec<u128>,
}

impl<'a> Solver<'a> {
    pub fn new(solution: &'a Grid<u16>) -> Self {
        let side = solution.rows;
        let line = |first: usize, step: usize| (0..side).map(|i| 1 << (first + i * step)).sum();
        let straight = (0..side).flat_map(|i| [line(i * side, 1), line(i, side)]);
        let lines = straight.chain([line(0, side + 1), line(side - 1, side - 1)]).collect();
        Self { numbers: &solution.cells, lines }
    }

    /// Whether `count` numbers of `unused` add up to `sum`.
    fn can_make(&self, sum: u16, count: u32, unused: u128) -> bool {
        if count == 0 {
            return sum == 0;
        }
        each(unused).any(|one| {
            let rest = sum.checked_sub(self.numbers[one]);
            rest.is_some_and(|rest| self.can_make(rest, count - 1, unused & ((1 << one) - 1)))
        })
    }

    /// Whether the lines through `square` that have up to `most_gaps` rule out every wrong number.
    fn is_forced(&self, square: usize, open: u128, most_gaps: u32) -> bool {
        let mut wrong = open & !(1 << square);
        for gaps in self.lines.iter().map(|line| line & open) {
            if gaps >> square & 1 == 1 && gaps.count_ones() <= most_gaps {
                let lacking: u16 = each(gaps).map(|gap| self.numbers[gap]).sum();
                for other in each(wrong) {
                    let (rest, unused) =
                        (lacking.checked_sub(self.numbers[other]), open ^ 1 << other);
                    if !rest.is_some_and(|rest| self.can_make(rest, gaps.count_ones() - 1, unused))
                    {
                        wrong ^= 1 << other;
                    }
                }
            }
        }
        wrong == 0
    }
}

impl Rules for Solver<'_> {
    fn finish(&mut self, shown: &[bool], grade: Grade) -> bool {
        let mut open = shown.iter().rfold(0, |open, &is_shown| open << 1 | u128::from(!is_shown));
        while let Some(forced) = each(open).find(|&at| self.is_forced(at, open, grade as u32 + 1)) {
            open ^= 1 << forced;
        }
        open == 0
    }
}
