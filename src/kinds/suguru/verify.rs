//! Proves a Suguru from its givens and borders: one answer by SAT, and its grade with a pencil.

use crate::diagnostic::Problem;
use crate::toolkit::digits::groups::Groups;
use crate::toolkit::digits::pencil::{self, Pencil};
use crate::toolkit::digits::{Filling, text};
use crate::toolkit::grade::Grade;
use crate::toolkit::grid::Grid;

pub fn verify(filling: &Filling, regions: &Grid<u16>, grade: Grade) -> Result<(), Problem> {
    ensure_whole(regions)?;
    let (givens, groups) = (&filling.givens, Groups::new(&[regions], true));
    let found = || pencil::grade(&groups, givens, one_step_ahead);
    filling.confirm(&groups.answers(givens)?, found, grade)
}

/// A region in two pieces would be printed as two.
pub fn ensure_whole(regions: &Grid<u16>) -> Result<(), Problem> {
    let (mut reached, mut met) = (regions.map(|_| false), Vec::new());
    for (square, start) in regions.positions().enumerate() {
        if reached[start] {
            continue;
        }
        if met.contains(&regions[start]) {
            let place = text::place(regions, square);
            return Err(Problem::new(format!("{place} is cut off from the rest of its region"))
                .hint("give each region a number of its own"));
        }
        met.push(regions[start]);
        let mut todo = vec![start];
        while let Some(at) = todo.pop() {
            if !std::mem::replace(&mut reached[at], true) {
                todo.extend(regions.beside(at).filter(|&next| regions[next] == regions[at]));
            }
        }
    }
    Ok(())
}

pub fn one_step_ahead(pencil: &mut Pencil) {
    for square in 0..pencil.marks.len() {
        for digit in 1..=pencil.groups.most[square] {
            if pencil.allows(square, digit) && pencil.marks[square].count_ones() > 1 {
                let mut supposed = pencil.clone();
                supposed.write(square, digit);
                supposed.write_singles();
                if supposed.is_stuck() {
                    pencil.marks[square] &= !(1 << digit);
                }
            }
        }
    }
}
