//! The verifiers' grader. It works as a child with a pencil does: square by square, and with no
//! harder rule while an easier one helps.

use super::BLANK;
use super::groups::Groups;
use crate::toolkit::grade::Grade;
use crate::toolkit::grid::Grid;

/// The digits that each square may hold, with bit 1 for a 1.
#[derive(Clone)]
pub struct Pencil<'a> {
    pub groups: &'a Groups,
    pub marks: Vec<u16>,
}

/// The easiest grade whose rules finish the puzzle. `hard` is the kind's own rule for that grade.
pub fn grade(groups: &Groups, givens: &Grid<u16>, hard: fn(&mut Pencil)) -> Option<Grade> {
    let marks = groups.most.iter().map(|most| (2 << most) - 2).collect();
    let (mut pencil, mut grade) = (Pencil { groups, marks }, Grade::Easy);
    for (square, &digit) in givens.cells.iter().enumerate().filter(|(_, digit)| **digit != BLANK) {
        pencil.write(square, digit);
    }
    while pencil.marks.iter().any(|marks| marks.count_ones() > 1) {
        let before = pencil.marks.clone();
        let helps = |rule: &Grade| {
            match rule {
                Grade::Easy => pencil.write_singles(),
                Grade::Medium => pencil.rub_out_cornered(),
                Grade::Hard => hard(&mut pencil),
            }
            pencil.marks != before
        };
        grade = grade.max(Grade::ALL.into_iter().find(helps)?);
    }
    Some(grade)
}

impl Pencil<'_> {
    pub fn allows(&self, square: usize, digit: u16) -> bool {
        self.marks[square] & 1 << digit != 0
    }

    pub fn write(&mut self, square: usize, digit: u16) {
        self.marks[square] &= 1 << digit;
        self.groups.rivals[square].iter().for_each(|&rival| self.marks[rival] &= !(1 << digit));
    }

    pub fn places(&self, group: &[usize], digit: u16) -> impl Iterator<Item = usize> {
        group.iter().copied().filter(move |&square| self.allows(square, digit))
    }

    /// All that can be seen now, but none that those lead to.
    pub fn write_singles(&mut self) {
        let seen = self.clone();
        for (square, marks) in seen.marks.iter().enumerate() {
            if marks.is_power_of_two() {
                self.write(square, marks.trailing_zeros() as u16);
            }
        }
        for (group, digit) in needs(self.groups) {
            let mut places = seen.places(group, digit);
            if let (Some(only), None) = (places.next(), places.next())
                && !seen.marks[only].is_power_of_two()
            {
                self.write(only, digit);
            }
        }
    }

    fn rub_out_cornered(&mut self) {
        let rivals = &self.groups.rivals;
        for (group, digit) in needs(self.groups) {
            let places: Vec<_> = self.places(group, digit).collect();
            let [first, _, ..] = places[..] else { continue };
            for &square in &rivals[first] {
                if self.allows(square, digit) && places.iter().all(|p| rivals[square].contains(p)) {
                    self.marks[square] &= !(1 << digit);
                }
            }
        }
    }

    pub fn is_stuck(&self) -> bool {
        self.marks.contains(&0)
            || needs(self.groups).any(|(group, digit)| self.places(group, digit).next().is_none())
    }
}

/// Each group with each digit that it must hold.
fn needs(groups: &Groups) -> impl Iterator<Item = (&[usize], u16)> {
    let members = groups.members.iter();
    members.flat_map(|group| (1..=group.len() as u16).map(move |digit| (&group[..], digit)))
}
