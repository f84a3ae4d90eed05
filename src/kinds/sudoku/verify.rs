//! Proves a sudoku from its givens: one answer by SAT, and its grade with a pencil.

use super::boxes::Boxes;
use crate::diagnostic::Problem;
use crate::toolkit::digits::pencil::{self, Pencil};
use crate::toolkit::digits::{BLANK, Filling};
use crate::toolkit::grade::Grade;

pub fn verify(filling: &Filling, boxes: Boxes, grade: Grade) -> Result<(), Problem> {
    let (givens, groups) = (&filling.givens, boxes.groups());
    let found = || pencil::grade(&groups, givens, pairs_and_triples);
    filling.confirm(&groups.answers(givens)?, found, grade)?;
    let blanks = givens.cells.iter().map(|&given| given == BLANK);
    if !blanks.clone().eq(blanks.rev()) {
        return Err(Problem::new("the sudoku's givens are not symmetric"));
    }
    Ok(())
}

/// Tries every two and three unsolved squares of every group.
pub fn pairs_and_triples(pencil: &mut Pencil) {
    let Pencil { groups, marks } = pencil;
    for group in &groups.members {
        let open: Vec<_> = group.iter().filter(|&&at| marks[at].count_ones() > 1).collect();
        for chosen in (0..1u32 << open.len()).filter(|set| matches!(set.count_ones(), 2 | 3)) {
            let squares = |are_chosen: bool| {
                let numbered = open.iter().enumerate();
                numbered.filter(move |(i, _)| (chosen >> i & 1 == 1) == are_chosen).map(|s| **s.1)
            };
            let [inside, outside] =
                [true, false].map(|side| squares(side).fold(0, |all, at| all | marks[at]));
            if inside.count_ones() == chosen.count_ones() {
                squares(false).for_each(|at| marks[at] &= !inside);
            } else if (inside & !outside).count_ones() == chosen.count_ones() {
                squares(true).for_each(|at| marks[at] &= !outside);
            }
        }
    }
}
