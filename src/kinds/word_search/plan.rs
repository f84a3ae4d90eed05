//! Chooses the words and the size of the grid. Each depends on the other, since the list of words
//! and the grid share the page.

use rand::RngExt;

use super::direction::reach;
use super::options::SIDES;
use super::recipe::WordSearchRecipe;
use super::word::{Role, Word};
use super::{ages, draw};
use crate::age::Age;
use crate::diagnostic::Problem;
use crate::geometry::Size;
use crate::options::listed;
use crate::puzzle::{ATTEMPTS, Medium};
use crate::seed::Rng;
use crate::units::Mm;

/// Unless the spec says how many.
const FEWEST_WORDS: usize = 3;
const MOST_UNASKED: usize = 30;
/// With fewer rows or columns, a grid is a strip.
const FEWEST_LINES: usize = 5;
/// Columns that a grid may gain for the rows that its page lacks, and for a long name.
const FOR_ROWS: usize = 3;
const FOR_NAME: usize = 6;
/// Squares are smaller than the age's only to hold what the spec asks for, and never than this.
pub const SMALLEST_SQUARE: Mm = Mm(5.5);
const SHRINKING: f64 = 0.95;
/// For a long name they shrink to this share of the age's.
const LEAST_FOR_NAME: f64 = 0.75;
/// The words' letters, as a share of the squares: in the first attempt, and in the last.
const FULLNESS: [f64; 2] = [0.72, 0.35];
/// In the units of a word's cost.
const CHANCE: f64 = 5.0;

pub struct Plan {
    /// Places in the pool.
    pub words: Vec<usize>,
    pub size: (usize, usize),
    /// What their list leaves of the page.
    pub room: Size,
}

impl WordSearchRecipe {
    pub fn plan(&self, medium: &Medium, attempt: u32, rng: &mut Rng) -> Result<Plan, Problem> {
        let mut ranked: Vec<_> = (self.pool.iter().enumerate())
            .filter(|(_, word)| word.role != Role::Own)
            .map(|(i, word)| {
                (word.role == Role::Theme, word.cost + CHANCE * rng.random::<f64>(), i)
            })
            .collect();
        ranked.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let ranked: Vec<_> = ranked.into_iter().map(|(.., i)| i).collect();

        let progress = f64::from(attempt) / f64::from(ATTEMPTS - 1);
        let fullness = FULLNESS[0] + progress * (FULLNESS[1] - FULLNESS[0]);
        let side = self.side(fullness);
        let mut bounds = self.size.unwrap_or((side, widened(side, FOR_NAME)));
        let mut count = self.count.unwrap_or(usual_count(self.age, self.size));
        // Each turn but the last lowers the count or the bounds.
        loop {
            let words = self.pick(&ranked, count, bounds);
            let may_drop = self.count.is_none() && count > FEWEST_WORDS;
            let plan =
                medium.room_beside(&self.panels_of(&words, &self.directions)).and_then(|room| {
                    Ok(Plan { size: self.size_in(room, &words, fullness)?, words, room })
                });
            match plan {
                Ok(Plan { words, size, .. }) if !words.iter().all(|&i| self.fits(i, size)) => {
                    bounds = (bounds.0.min(size.0), bounds.1.min(size.1));
                }
                Ok(plan) if !may_drop || self.is_roomy(&plan, fullness) => return Ok(plan),
                Err(problem) if !may_drop => return Err(problem),
                _ => count -= 1,
            }
        }
    }

    /// Rows and columns, on a page that has room for them. Half of the spec's words fit any way.
    fn side(&self, fullness: f64) -> usize {
        let mut lengths: Vec<_> = self.own().map(Word::len).collect();
        lengths.sort_unstable();
        let middling = lengths.get(lengths.len().saturating_sub(1) / 2).copied().unwrap_or(0);
        let for_all = self.least_area(fullness).sqrt().ceil() as usize;
        ages::side(self.age).max(middling).max(for_all).min(*SIDES.end())
    }

    /// For planning the key. A page that is short of rows adds a column or so.
    pub fn likely_size(&self) -> (usize, usize) {
        let side = self.side(FULLNESS[0]);
        let width = |word: &Word| match word.role {
            Role::Own => word.len(),
            Role::Name => word.len().min(widened(side, FOR_NAME)),
            Role::Theme => 0,
        };
        self.size.unwrap_or((side, self.pool.iter().map(width).fold(side + 1, usize::max)))
    }

    /// The squares that what the spec asks for needs.
    fn least_area(&self, fullness: f64) -> f64 {
        let laid = self.own().filter(|word| word.inside.is_none());
        let added = self.count.map_or(0, |count| count - self.own().count());
        // The theme's words are about two thirds as long as the longest.
        let letters =
            laid.map(Word::len).sum::<usize>() + added * 2 * ages::longest_word(self.age) / 3;
        letters as f64 / fullness
    }

    /// The spec's own words, then the best that fit and lie in no other.
    fn pick(&self, ranked: &[usize], count: usize, bounds: (usize, usize)) -> Vec<usize> {
        let mut words: Vec<_> = (0..self.own().count()).collect();
        for &word in ranked {
            let is_apart = |&other: &usize| !self.pool[word].overlaps(&self.pool[other]);
            if words.len() < count && self.fits(word, bounds) && words.iter().all(is_apart) {
                words.push(word);
            }
        }
        words
    }

    /// The theme's words must fit every way, or the long ones would all run alike.
    fn fits(&self, word: usize, (rows, cols): (usize, usize)) -> bool {
        let word = &self.pool[word];
        match word.role {
            // The size was chosen to hold it.
            Role::Own => true,
            Role::Name => word.len() <= reach(&self.directions, (rows, cols)),
            Role::Theme => word.len() <= rows.min(cols),
        }
    }

    fn is_roomy(&self, Plan { words, size: (rows, cols), .. }: &Plan, fullness: f64) -> bool {
        let letters: usize = words.iter().map(|&word| self.pool[word].len()).sum();
        let usual = (rows * cols * ages::words(self.age)).div_ceil(ages::side(self.age).pow(2));
        letters as f64 <= fullness * (rows * cols) as f64 && words.len() <= usual + 1
    }

    fn size_in(
        &self,
        room: Size,
        words: &[usize],
        fullness: f64,
    ) -> Result<(usize, usize), Problem> {
        let most = |square: f64| {
            let lines = |length: f64| (length / square - 2.0 * draw::RIM.0) as usize;
            (lines(room.height), lines(room.width))
        };
        if let Some((rows, cols)) = self.size {
            let (high, wide) = most(SMALLEST_SQUARE.mm());
            if rows <= high && cols <= wide {
                return Ok((rows, cols));
            }
            return Err(Problem::new(format!(
                "beside its words, this page has room for {high} by {wide} letters, and not {rows} by {cols}"
            ))
            .hint("lower `size`, or use a larger page"));
        }
        let side = self.side(fullness);
        let longest = words.iter().map(|&word| self.pool[word].len()).max().unwrap_or(0);
        let longest_own = self.own().map(Word::len).max().unwrap_or(0);
        let names =
            words.iter().map(|&word| &self.pool[word]).filter(|word| word.role == Role::Name);
        let longest_name = names.map(Word::len).max().unwrap_or(0);
        let least = ages::least_square(self.age).mm();
        let mut square = least;
        loop {
            let (high, wide) = most(square);
            // A long word of the spec's lies across if it can, and else the grid grows taller.
            let lies_across = reach(&self.directions, (side, wide)) >= longest_own;
            let rows = if lies_across { side } else { side.max(longest_own) }.min(high);
            let cols = (side * side / rows.max(1)).clamp(side, widened(side, FOR_ROWS));
            let cols = cols.max(longest).min(wide);
            let is_grid = rows.min(cols) >= FEWEST_LINES;
            let longest_held = reach(&self.directions, (rows, cols));
            let is_whole = is_grid && longest_held >= longest_own;
            let is_smallest = square == SMALLEST_SQUARE.mm();
            let is_cramped = ((rows * cols) as f64) < self.least_area(fullness)
                || longest_held < longest_name && square > LEAST_FOR_NAME * least;
            if is_whole && (is_smallest || !is_cramped) {
                return Ok((rows, cols));
            }
            if is_smallest {
                return Err(if is_grid { self.too_long(longest_held) } else { no_room() });
            }
            square = (square * SHRINKING).max(SMALLEST_SQUARE.mm());
        }
    }

    fn too_long(&self, most: usize) -> Problem {
        let long = self.own().filter(|word| word.len() > most).map(|word| &word.written);
        Problem::new(format!("this page has no room for {}", listed(&Vec::from_iter(long)))).hint(
            format!("it holds words of up to {most} letters: use shorter ones, or a larger page"),
        )
    }
}

fn widened(side: usize, columns: usize) -> usize {
    (side + columns).min(*SIDES.end())
}

fn no_room() -> Problem {
    Problem::new("the list of words leaves no room for the grid")
        .hint("use fewer words or `pictures = false`, or a larger page")
}

/// As many for each square as the age's grid has.
pub fn usual_count(age: Age, size: Option<(usize, usize)>) -> usize {
    let usual = ages::side(age).pow(2);
    let squares = size.map_or(usual, |(rows, cols)| rows * cols);
    (ages::words(age) * squares / usual).clamp(FEWEST_WORDS, MOST_UNASKED)
}
