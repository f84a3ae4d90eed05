//! Fills a grid at random, and takes givens away in pairs that face each other across its middle.

use rand::seq::{IteratorRandom, SliceRandom};

use super::boxes::Boxes;
use crate::puzzle::Setback;
use crate::seed::Rng;
use crate::toolkit::digits::bits::{Board, MOST_DIGITS, Notes, Solver, each};
use crate::toolkit::digits::{Filling, first_of};
use crate::toolkit::grade::{self, Grade};
use crate::toolkit::grid::Grid;

/// A hard 6x6 is the rarest.
const TRIES: u32 = 100_000;

/// With about `givens` squares printed.
pub fn generate(
    boxes: Boxes,
    grade: Grade,
    givens: usize,
    rng: &mut Rng,
) -> Result<Filling, Setback> {
    let (board, side, last) = (Board::new(&boxes.groups()), boxes.side(), boxes.squares() - 1);
    let pairs: Vec<_> = (0..=last / 2).map(|square| [square, last - square]).collect();
    // The middle square faces itself.
    let mut pairs: Vec<_> =
        pairs.iter().map(|pair| if pair[0] == pair[1] { &pair[..1] } else { pair }).collect();
    first_of(TRIES, || {
        let cells = fill(&board, rng)?;
        pairs.shuffle(rng);
        let mut solver = Solver::new(&board, &cells, pairs_and_triples);
        let shown = grade::exactly(&mut solver, &pairs, grade, givens)?;
        Some(Filling::new(Grid { rows: side, cols: side, cells }, &shown))
    })
}

/// `None` at a dead end, which is rare enough that starting again beats going back.
fn fill(board: &Board, rng: &mut Rng) -> Option<Vec<u16>> {
    let mut notes = board.empty;
    let digits_of = |notes: Notes, square: usize| {
        (0..board.digits).filter(move |&digit| notes.places[digit] >> square & 1 == 1)
    };
    while let Some(square) = each(notes.open).next() {
        let digit = digits_of(notes, square).choose(rng)?;
        board.write(&mut notes, 1 << square, digit);
        while board.singles(&mut notes) {}
    }
    each(board.empty.open).map(|square| Some(digits_of(notes, square).next()? as u16 + 1)).collect()
}

/// Two or three digits that share as many squares of a group, or squares that share as many digits.
pub fn pairs_and_triples(board: &Board, notes: &mut Notes) -> bool {
    let before = notes.places;
    for group in board.groups.iter().map(|group| group & notes.open) {
        // In three squares, singles find all that a pair could.
        if group.count_ones() <= 3 {
            continue;
        }
        let mut by_digit = notes.places.map(|places| places & group);
        reserve(&mut by_digit);
        let mut by_square = [0; MOST_DIGITS];
        for (digits, square) in by_square.iter_mut().zip(each(group)) {
            *digits = by_digit.iter().rfold(0, |set, places| set << 1 | places >> square & 1);
        }
        reserve(&mut by_square);
        for (digits, square) in by_square.into_iter().zip(each(group)) {
            let lost = !digits & ((1 << board.digits) - 1);
            each(lost).for_each(|digit| notes.places[digit] &= !(1 << square));
        }
    }
    notes.places != before
}

/// Where two or three sets have just as many members between them, no other set keeps those.
fn reserve(sets: &mut [u128; MOST_DIGITS]) {
    let seen = *sets;
    let small = (0..MOST_DIGITS).filter(|&i| (2..=3).contains(&seen[i].count_ones()));
    let small = small.fold(0, |set, i| set | 1 << i);
    let after = |i: usize| each(small >> i >> 1 << i << 1);
    let mut claim = |owners: &[usize], members: u128| {
        if members.count_ones() as usize == owners.len() {
            (0..MOST_DIGITS).filter(|i| !owners.contains(i)).for_each(|i| sets[i] &= !members);
        }
    };
    for a in each(small) {
        for b in after(a) {
            claim(&[a, b], seen[a] | seen[b]);
            after(b).for_each(|c| claim(&[a, b, c], seen[a] | seen[b] | seen[c]));
        }
    }
}
