//! Lays words on a board so that they cross, spread out and share the directions evenly.

use std::cmp::Reverse;
use std::ops::Range;

use rand::RngExt;

use super::board::Board;
use super::direction::{Direction, Run};
use super::plan::Plan;
use super::puzzle::Entry;
use super::recipe::WordSearchRecipe;
use super::trie::Trie;
use crate::seed::Rng;

/// Layouts that are tried, unless one is good enough sooner.
const LAYOUTS: usize = 12;
/// Places that the board may refuse for one word.
const REFUSALS: usize = 40;

// What a place scores.
const CROSSING: f32 = 12.0;
/// Crossings score only up to this many a word. With more, the words knot in the middle, and
/// neither the child's rings nor the key's can be told apart.
const CROSSINGS_A_WORD: f32 = 0.7;
/// For the mean number of other words' squares round each of its own. Clumps give words away.
const CROWDING: f32 = -4.0;
/// For each square that touches a word of its own axis. CATDOG hides neither word, and rings that
/// lie side by side run together.
const ALONGSIDE: f32 = -5.0;
const CHANCE: f32 = 4.0;

pub struct Layout<'a> {
    pub board: Board<'a>,
    pub entries: Vec<Entry>,
    /// Words of the pool that found no place.
    pub left_out: Vec<usize>,
    crossings: usize,
    /// How many words run in each direction.
    uses: [usize; 8],
}

pub fn best<'a>(
    recipe: &WordSearchRecipe,
    plan: &Plan,
    forbidden: &'a [&'a Trie],
    rng: &mut Rng,
) -> Layout<'a> {
    let mut words = plan.words.clone();
    words.retain(|&word| recipe.pool[word].inside.is_none());
    words.sort_by_key(|&word| Reverse(recipe.pool[word].len()));
    let flaws = |layout: &Layout| {
        let uses = recipe.directions.iter().map(|&direction| layout.uses[direction as usize]);
        let spread = uses.clone().max().unwrap_or(0) - uses.min().unwrap_or(0);
        let uncrossed = (words.len() / 2).saturating_sub(layout.crossings);
        (layout.left_out.len(), spread.saturating_sub(1), uncrossed)
    };
    let mut lay_out = || Layout::new(recipe, &words, Board::new(plan.size, forbidden), rng);
    let mut best = lay_out();
    for _ in 1..LAYOUTS {
        if flaws(&best) == (0, 0, 0) {
            break;
        }
        best = std::cmp::min_by_key(best, lay_out(), flaws);
    }
    best
}

impl<'a> Layout<'a> {
    fn new(recipe: &WordSearchRecipe, words: &[usize], board: Board<'a>, rng: &mut Rng) -> Self {
        let (entries, left_out) = (Vec::new(), Vec::new());
        let mut layout = Self { board, entries, left_out, crossings: 0, uses: [0; 8] };
        for &word in words {
            let guests = recipe.pool.iter().enumerate().filter_map(|(i, other)| {
                Some((i, other.len(), other.inside.filter(|inside| inside.host == word)?))
            });
            let mut directions = recipe.directions.clone();
            if guests.clone().any(|(.., inside)| inside.is_reversed) {
                directions.retain(|direction| recipe.directions.contains(&direction.opposite()));
            }
            let Some(run) = layout.place(&recipe.pool[word].letters, &directions, rng) else {
                layout.left_out.push(word);
                continue;
            };
            layout.entries.push(Entry { word, run });
            layout.entries.extend(
                guests.map(|(word, length, inside)| Entry { word, run: inside.run(run, length) }),
            );
        }
        layout
    }

    /// The more used directions are searched only if the least used have no place for it.
    fn place(&mut self, letters: &[char], directions: &[Direction], rng: &mut Rng) -> Option<Run> {
        let uses = self.uses;
        let mut levels: Vec<_> = directions.iter().map(|&way| uses[way as usize]).collect();
        levels.sort_unstable();
        levels.dedup();
        for level in levels {
            let mut places = Vec::new();
            for &direction in directions.iter().filter(|&&way| uses[way as usize] == level) {
                self.add_places(letters, direction, &mut places, rng);
            }
            for _ in 0..REFUSALS.min(places.len()) {
                let best =
                    (0..places.len()).max_by(|&a, &b| places[a].0.total_cmp(&places[b].0))?;
                let (_, run) = places.swap_remove(best);
                if self.board.lay(letters, run) {
                    let is_shared = |&at: &_| self.board.squares[at].words.count_ones() > 1;
                    self.crossings += run.squares().filter(is_shared).count();
                    self.uses[run.direction as usize] += 1;
                    return Some(run);
                }
            }
        }
        None
    }

    fn add_places(
        &self,
        letters: &[char],
        direction: Direction,
        places: &mut Vec<(f32, Run)>,
        rng: &mut Rng,
    ) {
        let ((down, right), length) = (direction.step(), letters.len());
        for row in starts(self.board.squares.rows, down, length) {
            for col in starts(self.board.squares.cols, right, length) {
                let run = Run { start: (row, col), direction, length };
                if let Some(score) = self.score(letters, run) {
                    places.push((score + CHANCE * rng.random::<f32>(), run));
                }
            }
        }
    }

    /// `None` if it meets another letter, or lies along another word.
    fn score(&self, letters: &[char], run: Run) -> Option<f32> {
        let (axis, mut crosses, mut crowd) = (1 << run.direction.axis(), false, 0);
        let mut alongside = 0u8;
        for (at, &letter) in run.squares().zip(letters) {
            let square = &self.board.squares[at];
            alongside += u8::from(square.near_axes & axis != 0);
            match square.letter {
                None => crowd += u32::from(square.crowd),
                Some(there) if there == letter && square.axes & axis == 0 => crosses = true,
                Some(_) => return None,
            }
        }
        let is_wanted =
            (self.crossings as f32) < CROSSINGS_A_WORD * (self.entries.len() + 1) as f32;
        Some(
            CROSSING * f32::from(crosses && is_wanted)
                + CROWDING * crowd as f32 / run.length as f32
                + ALONGSIDE * f32::from(alongside),
        )
    }
}

/// The rows, or columns, from which a word stays inside the grid.
fn starts(lines: usize, step: isize, length: usize) -> Range<usize> {
    match step {
        0 => 0..lines,
        1 => 0..(lines + 1).saturating_sub(length),
        _ => length - 1..lines,
    }
}
