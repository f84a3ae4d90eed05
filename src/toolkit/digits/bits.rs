//! The generators' solver. It keeps one bit set of squares for each digit, so that a rule looks at
//! the whole grid in a few instructions.

use std::iter;

use super::groups::Groups;
use crate::toolkit::grade::{Grade, Rules};

/// A bit for each square, row by row.
pub type Squares = u128;

pub const MOST_DIGITS: usize = 9;

/// A kind's own rule for the hard grade. It says whether it ruled anything out.
pub type HardRule = fn(&Board, &mut Notes) -> bool;

pub struct Board {
    pub groups: Vec<Squares>,
    rivals: Vec<Squares>,
    pub digits: usize,
    /// Before anything is written.
    pub empty: Notes,
}

/// Digits count from 0 here.
#[derive(Clone, Copy, PartialEq)]
pub struct Notes {
    /// Where each digit is, or may yet go.
    pub places: [Squares; MOST_DIGITS],
    /// What is not written yet.
    pub open: Squares,
}

/// The places of the bits that are set.
pub fn each(mut set: u128) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

fn set_of(squares: &[usize]) -> Squares {
    squares.iter().fold(0, |set, square| set | 1 << square)
}

impl Board {
    pub fn new(Groups { members, rivals, most }: &Groups) -> Self {
        let places = std::array::from_fn(|digit| {
            let squares = (0..most.len()).filter(|&square| digit < most[square].into());
            squares.fold(0, |set, square| set | 1 << square)
        });
        Self {
            groups: members.iter().map(|group| set_of(group)).collect(),
            rivals: rivals.iter().map(|others| set_of(others)).collect(),
            digits: members.iter().map(Vec::len).max().unwrap_or(0),
            empty: Notes { places, open: places[0] },
        }
    }

    /// Writes `digit` in all these squares. One that cannot take it is left with nothing.
    pub fn write(&self, notes: &mut Notes, squares: Squares, digit: usize) {
        let barred = each(squares).fold(0, |barred, square| barred | self.rivals[square]);
        let own = notes.places[digit] & !barred;
        notes.places.iter_mut().for_each(|places| *places &= !squares);
        notes.places[digit] = own;
        notes.open &= !squares;
    }

    /// Writes in each square that had one digit left in `seen`.
    pub fn last_digits(&self, seen: &Notes, notes: &mut Notes) -> bool {
        let (mut once, mut twice) = (0, 0);
        for places in seen.places {
            twice |= once & places;
            once |= places;
        }
        let lone = once & !twice & seen.open;
        for digit in (0..self.digits).filter(|&digit| seen.places[digit] & lone != 0) {
            self.write(notes, seen.places[digit] & lone, digit);
        }
        lone != 0
    }

    /// Writes each digit that had one place left in a group in `seen`.
    pub fn last_places(&self, seen: &Notes, notes: &mut Notes) -> bool {
        let mut wrote = false;
        for digit in (0..self.digits).filter(|&digit| seen.places[digit] & seen.open != 0) {
            let (free, mut lone) = (seen.places[digit] & seen.open, 0);
            for group in &self.groups {
                let places = free & group;
                lone |= if places & places.wrapping_sub(1) == 0 { places } else { 0 };
            }
            self.write(notes, lone, digit);
            wrote |= lone != 0;
        }
        wrote
    }

    pub fn singles(&self, notes: &mut Notes) -> bool {
        let seen = *notes;
        self.last_digits(&seen, notes) || self.last_places(&seen, notes)
    }

    /// Takes a digit from each square that is a rival of all its places in some group.
    fn cornered(&self, notes: &mut Notes) -> bool {
        let before = notes.places;
        for places in &mut notes.places[..self.digits] {
            for group in &self.groups {
                let rivals = each(*places & group & notes.open).map(|square| self.rivals[square]);
                *places &= !rivals.reduce(|all, more| all & more).unwrap_or(0);
            }
        }
        notes.places != before
    }

    /// Whether a square has no digit left, or a group no place for one of its digits.
    pub fn is_broken(&self, notes: &Notes) -> bool {
        let lacks = |group: &Squares| {
            notes.places[..group.count_ones() as usize].iter().any(|places| places & group == 0)
        };
        notes.places.iter().fold(0, |all, places| all | places) != self.empty.open
            || self.groups.iter().any(lacks)
    }
}

/// Solves the puzzles that have one `solution`.
pub struct Solver<'a> {
    board: &'a Board,
    solution: &'a [u16],
    hard: HardRule,
}

impl<'a> Solver<'a> {
    pub fn new(board: &'a Board, solution: &'a [u16], hard: HardRule) -> Self {
        Self { board, solution, hard }
    }

    fn reaches(&self, goal: Squares, shown: &[bool], grade: Grade) -> bool {
        let (board, mut notes, mut givens) = (self.board, self.board.empty, [0; MOST_DIGITS]);
        for (square, (&digit, &is_shown)) in self.solution.iter().zip(shown).enumerate() {
            givens[usize::from(digit) - 1] |= Squares::from(is_shown) << square;
        }
        (0..board.digits).for_each(|digit| board.write(&mut notes, givens[digit], digit));
        while notes.open & goal != 0 {
            let advances = board.singles(&mut notes)
                || grade >= Grade::Medium && board.cornered(&mut notes)
                || grade == Grade::Hard && (self.hard)(board, &mut notes);
            if !advances {
                return false;
            }
        }
        true
    }
}

impl Rules for Solver<'_> {
    fn finish(&mut self, shown: &[bool], grade: Grade) -> bool {
        self.reaches(Squares::MAX, shown, grade)
    }

    fn finish_without(&mut self, shown: &[bool], gone: &[usize], grade: Grade) -> bool {
        self.reaches(set_of(gone), shown, grade)
    }
}
