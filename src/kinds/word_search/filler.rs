//! Fills the squares between the words with letters that do not give them away.

use std::collections::BTreeMap;

use rand::RngExt;

use super::board::Board;
use super::language::Language;
use crate::seed::Rng;

/// Letters that are drawn for one square before each is tried in turn.
const DRAWS: usize = 8;
/// How often, in all, the filler round a square that takes no letter is drawn again.
const FRESH_STARTS: usize = 200;

/// Each letter, as many times as it is frequent.
pub struct Filler {
    bag: Vec<char>,
    alphabet: Vec<char>,
}

impl Filler {
    /// `hidden` are the letters of the words. One that the language lacks would show where its
    /// word is, so it is added. If most are such, the words' own letters are all that is used.
    pub fn new(language: Option<&Language>, hidden: &[char]) -> Self {
        let usual = language.map_or(&[][..], |language| &language.frequencies);
        let is_foreign = |letter: &&char| usual.iter().all(|(known, _)| known != *letter);
        let foreign: Vec<_> = hidden.iter().filter(is_foreign).copied().collect();
        let (usual, added) = if 2 * foreign.len() > hidden.len() {
            (&[][..], hidden)
        } else {
            (usual, &foreign[..])
        };
        let mut counts = BTreeMap::from_iter(usual.iter().copied());
        for &letter in added {
            *counts.entry(letter).or_default() += 1000usize.div_ceil(hidden.len()) as u32;
        }
        let copies = |(&letter, &count)| std::iter::repeat_n(letter, count as usize);
        Self {
            bag: counts.iter().flat_map(copies).collect(),
            alphabet: counts.into_keys().collect(),
        }
    }

    /// False if some square takes no letter, as may be when many short words share few letters.
    pub fn fill(&self, board: &mut Board, rng: &mut Rng) -> bool {
        let all = board.empty();
        let (mut waiting, mut fresh_starts) = (all.clone(), 0);
        while let Some(at) = waiting.pop() {
            let mut drawn = (0..DRAWS).map(|_| self.bag[rng.random_range(0..self.bag.len())]);
            if drawn.any(|letter| board.put(at, letter))
                || self.alphabet.iter().any(|&letter| board.put(at, letter))
            {
                continue;
            }
            fresh_starts += 1;
            if fresh_starts > FRESH_STARTS {
                return false;
            }
            for near in board.squares.block(at).filter(|near| all.contains(near)) {
                if board.squares[near].letter.is_some() {
                    board.clear(near);
                    waiting.push(near);
                }
            }
            waiting.push(at);
        }
        true
    }
}
