//! A grid that is being filled. It refuses whatever would spell a rude word, or a listed word
//! for a second time.

use super::direction::{Direction, Run};
use super::options::SIDES;
use super::trie::Trie;
use crate::toolkit::grid::Grid;
use crate::toolkit::lattice::Position;
use crate::toolkit::spelling::unaccented;

#[derive(Clone, Copy, Default)]
pub struct Square {
    pub letter: Option<char>,
    /// A bit for each word that passes through it, in the order that they were laid.
    pub words: u64,
    /// A bit for the axis of each of them.
    pub axes: u8,
    /// How many of the squares round it are in a word.
    pub crowd: u8,
    /// A bit for the axis of each of those words.
    pub near_axes: u8,
}

pub struct Board<'a> {
    pub squares: Grid<Square>,
    laid: usize,
    /// In unaccented letters. Each may be spelt only within a word that has been laid.
    forbidden: &'a [&'a Trie],
}

impl<'a> Board<'a> {
    pub fn new((rows, cols): (usize, usize), forbidden: &'a [&'a Trie]) -> Self {
        Self { squares: Grid::from_fn(rows, cols, |_| Square::default()), laid: 0, forbidden }
    }

    fn get(&self, (row, col): Position) -> Option<&Square> {
        (row < self.squares.rows && col < self.squares.cols).then(|| &self.squares[(row, col)])
    }

    pub fn empty(&self) -> Vec<Position> {
        self.squares.positions().filter(|&at| self.squares[at].letter.is_none()).collect()
    }

    /// Along squares that are empty or agree with it. False, with nothing changed, if refused.
    pub fn lay(&mut self, letters: &[char], run: Run) -> bool {
        let before: Vec<_> = run.squares().map(|at| (at, self.squares[at])).collect();
        for (at, &letter) in run.squares().zip(letters) {
            let square = &mut self.squares[at];
            square.letter = Some(letter);
            square.words |= 1 << self.laid;
            square.axes |= 1 << run.direction.axis();
        }
        let mut new = before.iter().filter(|(_, square)| square.letter.is_none()).map(|one| one.0);
        if new.any(|at| self.has_stray_through(at)) {
            before.iter().for_each(|&(at, square)| self.squares[at] = square);
            return false;
        }
        for &(at, was) in &before {
            for near in self.squares.block(at) {
                self.squares[near].crowd += u8::from(was.letter.is_none());
                self.squares[near].near_axes |= 1 << run.direction.axis();
            }
        }
        self.laid += 1;
        true
    }

    /// In an empty square. False, with nothing changed, if refused.
    pub fn put(&mut self, at: Position, letter: char) -> bool {
        self.squares[at].letter = Some(letter);
        let is_refused = self.has_stray_through(at);
        if is_refused {
            self.squares[at].letter = None;
        }
        !is_refused
    }

    pub fn clear(&mut self, at: Position) {
        self.squares[at].letter = None;
    }

    fn has_stray_through(&self, at: Position) -> bool {
        Direction::ALL[..4].iter().any(|&direction| {
            // The unbroken line of letters that holds this square.
            let is_filled = |at| self.get(at).is_some_and(|square| square.letter.is_some());
            let behind = (1..).take_while(|&n| is_filled(direction.opposite().from(at, n))).count();
            let start = direction.opposite().from(at, behind);
            let (mut line, mut length) = ([' '; *SIDES.end()], 0);
            while let Some(letter) = self.get(direction.from(start, length)).and_then(|s| s.letter)
            {
                line[length] = unaccented(letter);
                length += 1;
            }
            let (line, run) = (&mut line[..length], Run { start, direction, length });
            self.has_stray_along(line, run, behind) || {
                line.reverse();
                self.has_stray_along(line, run.reversed(), length - 1 - behind)
            }
        })
    }

    /// One that takes in the letter of `line` at `through`.
    fn has_stray_along(&self, line: &[char], run: Run, through: usize) -> bool {
        let words_at = |letter: usize| self.squares[run.at(letter)].words;
        (0..=through).any(|first| {
            self.forbidden.iter().any(|trie| {
                let past = first + trie.longest_at_start(&line[first..]);
                // A word that holds both its ends holds all of it, and any shorter one too.
                past > through && words_at(first) & words_at(past - 1) == 0
            })
        })
    }
}
