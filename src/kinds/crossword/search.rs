//! Lays words on the board, each time the one that crosses most and spreads least, and keeps the
//! best of many such grids.

use std::collections::BTreeMap;

use rand::RngExt;

use super::board::{Board, Bounds, Fit, Spot};
use super::grid::{Direction, Placed};
use super::pool::{Candidate, Role};
use crate::geometry::{Size, scale_to_fit};
use crate::seed::Rng;
use crate::units::Mm;

/// How many places are looked at before the best grid so far is kept.
const STEPS: usize = 150_000;
/// Small grids take few steps, and are at their best long before those run out.
const MOST_GRIDS: usize = 400;

// What a placement is worth. A candidate's cost is in the same units.
/// For each crossing. Only a second one closes a loop.
const CROSSING: f64 = 7.0;
/// For each square by which the grid's box grows.
const GROWTH: f64 = -0.12;
/// For the squares' size, as a share of the largest that is wanted. It fits the grid to the room.
const SIZE: f64 = 25.0;
/// For each letter: long words give later ones more to cross.
const LETTER: f64 = 0.4;
const REQUIRED: f64 = 12.0;
const NAME: f64 = 8.0;
/// For a word with a letter that the secret still lacks.
const SECRET: f64 = 10.0;
/// For a rival that would fit, and so costs a printed letter.
const RIVAL: f64 = -6.0;
/// The most that a seed adds to a filler's cost, so that each seed has its own best grid.
const DISLIKE: f64 = 5.0;
/// How fast words' costs fall as attempts fail.
const RELENTING: f64 = 0.5;
/// The most that chance adds, so that the grids of one search differ.
const CHANCE: f64 = 4.0;
/// The first word sets the whole grid's course, so it is left more to chance.
const FIRST_CHANCE: f64 = 4.0 * CHANCE;

// What a whole grid is worth, beside its rivals and its words' costs.
const CROSSING_IN_GRID: f64 = 0.6 * CROSSING;
const NAME_IN_GRID: f64 = 3.0 * NAME;
/// For each word that it lacks, and for too few crossings. Nothing else makes up for these.
const LACKING: f64 = -1000.0;
/// For each letter of a secret that has no square.
const LACKING_LETTER: f64 = -80.0;
/// For the share of its box that has letters.
const DENSITY: f64 = 40.0;
/// For its squares' size, as a share of the largest that is wanted.
const SQUARE: f64 = 80.0;
/// For each word by which one list of clues is longer than the other.
const LOPSIDED: f64 = -2.5;

/// From this many words up, a grid has more crossings than words.
pub const DENSE_FROM: usize = 8;

pub struct Search<'a> {
    pub pool: &'a [Candidate],
    /// Which of the pool may be used.
    pub usable: Vec<usize>,
    /// For each of the pool, from [`costs`].
    pub costs: Vec<f64>,
    pub count: usize,
    /// Letters of a secret, each of which needs an empty square.
    pub wanted: Vec<char>,
    /// Whether words' first letters are printed, and so are of no use for that.
    pub skips_first: bool,
    /// The most rows and columns.
    pub limit: [usize; 2],
    pub has_pictures: bool,
    pub room: Size,
    pub largest_square: Mm,
}

struct Move {
    word: usize,
    start: Spot,
    direction: Direction,
    fit: Fit,
}

/// For each letter, the words that have it and where.
type Index = BTreeMap<char, Vec<(usize, usize)>>;

/// The best-liked words may not cross well, so each failed attempt makes the search less choosy.
pub fn costs(pool: &[Candidate], attempt: u32, rng: &mut Rng) -> Vec<f64> {
    let choosiness = 1.0 / (1.0 + RELENTING * f64::from(attempt));
    pool.iter().map(|word| choosiness * word.cost + DISLIKE * rng.random::<f64>()).collect()
}

impl Search<'_> {
    /// It may have fewer words than were asked for.
    pub fn best(&self, rng: &mut Rng) -> Vec<Placed> {
        let mut index = Index::new();
        for &word in &self.usable {
            for (at, &letter) in self.pool[word].letters.iter().enumerate() {
                index.entry(letter).or_default().push((word, at));
            }
        }
        let (mut best, mut steps) = ((f64::MIN, Vec::new()), 0);
        for _ in 0..MOST_GRIDS {
            let (board, moves) = self.grow(&index, rng, &mut steps);
            let worth = self.worth(&board, &moves);
            if worth > best.0 {
                let placed = |&Move { word, start, direction, .. }: &Move| Placed {
                    word,
                    start: board.position(start).into(),
                    direction,
                };
                best = (worth, moves.iter().map(placed).collect());
            }
            if steps > STEPS {
                break;
            }
        }
        best.1
    }

    fn grow(&self, index: &Index, rng: &mut Rng, steps: &mut usize) -> (Board, Vec<Move>) {
        let mut board = Board::new(self.limit, self.has_pictures);
        let is_required = |word: usize| self.pool[word].role == Role::Required;
        let mut free_places = self.count - self.usable.iter().filter(|&&w| is_required(w)).count();
        let (mut is_open, mut moves) = (vec![true; self.pool.len()], Vec::new());
        while moves.len() < self.count {
            let (mut best, lacking) = (None::<(f64, Move)>, self.lacking(&moves));
            let mut consider = |word: usize, start: Spot, direction: Direction| {
                *steps += 1;
                let Some(fit) = board.fit(&self.pool[word].letters, start, direction) else {
                    return;
                };
                let chance = if moves.is_empty() { FIRST_CHANCE } else { CHANCE };
                let helps = lacking.iter().any(|letter| self.pool[word].letters.contains(letter));
                let worth = self.gain(word, &fit, board.bounds)
                    + SECRET * f64::from(helps)
                    + chance * rng.random::<f64>();
                if best.as_ref().is_none_or(|(most, _)| worth > *most) {
                    best = Some((worth, Move { word, start, direction, fit }));
                }
            };
            let may_go = |word: usize| is_open[word] && (free_places > 0 || is_required(word));
            if board.bounds.is_none() {
                for &word in self.usable.iter().filter(|&&word| may_go(word)) {
                    Direction::BOTH.into_iter().for_each(|way| consider(word, board.middle(), way));
                }
            }
            for (anchor, letter, direction) in board.anchors() {
                for &(word, at) in index[&letter].iter().filter(|(word, _)| may_go(*word)) {
                    if let Some(start) = board.start(anchor, at, direction) {
                        consider(word, start, direction);
                    }
                }
            }
            let Some((_, next)) = best else { break };
            let chosen = &self.pool[next.word];
            board.place(&chosen.letters, next.start, next.direction, &next.fit);
            free_places -= usize::from(!is_required(next.word));
            for &other in &self.usable {
                let clashes = !is_required(other) && self.pool[other].clashes_with(chosen);
                is_open[other] &= other != next.word && !clashes;
            }
            moves.push(next);
        }
        (board, moves)
    }

    /// The wanted letters that have no square yet. A crossing is counted with its earlier word.
    fn lacking(&self, moves: &[Move]) -> Vec<char> {
        let mut lacking = self.wanted.clone();
        for Move { word, fit, .. } in moves.iter().take_while(|_| !self.wanted.is_empty()) {
            let letters = self.pool[*word].letters.iter().enumerate();
            for (i, letter) in letters.skip(usize::from(self.skips_first)) {
                let is_new = fit.crossings >> i & 1 == 0;
                if let Some(at) = lacking.iter().position(|other| is_new && other == letter) {
                    lacking.swap_remove(at);
                }
            }
        }
        lacking
    }

    fn gain(&self, word: usize, fit: &Fit, before: Option<Bounds>) -> f64 {
        let candidate = &self.pool[word];
        let growth = area(fit.bounds) - before.map_or(0.0, area);
        let wish = match candidate.role {
            Role::Required => REQUIRED,
            Role::Name => NAME,
            Role::Filler => -self.costs[word],
        };
        wish + CROSSING * f64::from(fit.crossings.count_ones())
            + GROWTH * growth
            + SIZE * self.square(fit.bounds)
            + LETTER * candidate.letters.len() as f64
            + RIVAL * f64::from(has_rival(candidate, fit.crossings))
    }

    fn square(&self, bounds: Bounds) -> f64 {
        let [rows, cols] = bounds.size().map(|side| side as f64);
        (scale_to_fit(Size::new(cols, rows), self.room) / self.largest_square.mm()).min(1.0)
    }

    fn worth(&self, board: &Board, moves: &[Move]) -> f64 {
        let Some(bounds) = board.bounds else { return f64::MIN };
        let words = || moves.iter().map(|one| (one, &self.pool[one.word]));
        let crossings =
            words().map(|(_, word)| word.letters.len()).sum::<usize>() - board.squares();
        let is_stringy = self.count >= DENSE_FROM && crossings <= moves.len();
        let of_word = |(one, word): (&Move, &Candidate)| {
            let crossed = board.crossings(word.letters.len(), one.start, one.direction);
            let wish = match word.role {
                Role::Required => -LACKING,
                Role::Name => NAME_IN_GRID,
                Role::Filler => -self.costs[one.word],
            };
            wish + RIVAL * f64::from(has_rival(word, crossed))
        };
        let across = moves.iter().filter(|one| one.direction == Direction::Across).count();
        LACKING * ((self.count - moves.len()) as f64 + 0.5 * f64::from(is_stringy))
            + LACKING_LETTER * self.lacking(moves).len() as f64
            + words().map(of_word).sum::<f64>()
            + CROSSING_IN_GRID * crossings as f64
            + DENSITY * board.squares() as f64 / area(bounds)
            + SQUARE * self.square(bounds)
            + LOPSIDED * (2 * across).abs_diff(moves.len()) as f64
    }
}

fn area(bounds: Bounds) -> f64 {
    bounds.size().into_iter().product::<usize>() as f64
}

/// Whether a rival has the word's length, and its letters wherever `crossings` has a bit.
fn has_rival(word: &Candidate, crossings: u64) -> bool {
    let agrees = |rival: &Vec<char>| {
        let mut pairs = rival.iter().zip(&word.letters).enumerate();
        rival.len() == word.letters.len()
            && pairs.all(|(i, (a, b))| a == b || crossings >> i & 1 == 0)
    };
    word.rivals.iter().any(agrees)
}
