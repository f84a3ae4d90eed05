//! How many words a crossword has and the room that it may take, and why a grid falls short of that.

use super::grid::{Direction, Entry, Grid};
use super::options::Hints;
use super::pool::{Candidate, Role};
use super::recipe::CrosswordRecipe;
use super::search::Search;
use super::{ages, draw, secret};
use crate::diagnostic::Problem;
use crate::options::listed;
use crate::puzzle::Medium;

const FEWEST_WORDS: usize = 3;
/// Squares of a grid's box that a word takes. With fewer, the search seldom finishes.
const SQUARES_A_WORD: f64 = 9.0;
/// Failures after which the age's count of words drops by one.
const TRIES_A_COUNT: u32 = 2;
/// Failures after which a word of the spec's own may be left out, with a warning.
const TRIES_FOR_ALL: u32 = 8;
/// A count that the spec fixes cannot drop, so its grid may be this much roomier.
const SPARE_FOR_SIZE: f64 = 1.5;
/// Squares of the box for each letter of the spec's own words, which must all cross one another.
const SQUARES_A_LETTER: f64 = 3.6;

impl CrosswordRecipe {
    fn has_pictures_in_grid(&self) -> bool {
        ages::has_pictures_in_grid(self.age) && self.pool.iter().any(|word| word.picture.is_some())
    }

    fn required(&self) -> impl Iterator<Item = (usize, &Candidate)> {
        self.pool.iter().enumerate().filter(|(_, word)| word.role == Role::Required)
    }

    /// The most rows or columns, pictures included.
    pub fn side(&self) -> usize {
        let longest = self.required().map(|(_, word)| word.letters.len() + 1).max().unwrap_or(0);
        let letters: usize = self.required().map(|(_, word)| word.letters.len()).sum();
        let for_size = self.size.unwrap_or(0) as f64 * SPARE_FOR_SIZE * SQUARES_A_WORD;
        let for_all = for_size.max(SQUARES_A_LETTER * letters as f64).sqrt().ceil() as usize;
        ages::side(self.age).max(longest).max(for_all)
    }

    /// A search for `count` words in the room that their clues are likely to leave.
    pub fn search(
        &self,
        count: usize,
        medium: &Medium,
        attempt: u32,
    ) -> Result<Search<'_>, Problem> {
        let usable: Vec<_> =
            (0..self.pool.len()).filter(|&i| self.pool[i].suits(medium.palette)).collect();
        let likely = |(i, &word): (usize, &usize)| Entry {
            number: i + 1,
            start: (0, 0),
            direction: Direction::BOTH[i % 2],
            word,
            is_pictured: self.pool[word].is_pictured(medium.palette),
        };
        let entries: Vec<_> = usable.iter().take(count).enumerate().map(likely).collect();
        let room = medium.room_beside(&self.panels_of(&entries))?;
        // The real clues may take more, so every other attempt leaves them a row to spare.
        let spare = f64::from(attempt % 2);
        let least = ages::least_square(self.age).mm();
        let most = |length: f64| ((length / least - 2.0 * draw::RIM.0) as usize).min(self.side());
        Ok(Search {
            pool: &self.pool,
            usable,
            costs: Vec::new(),
            count,
            wanted: secret::wanted(medium),
            skips_first: self.hints == Hints::FirstLetters,
            limit: [most(room.height - spare * least), most(room.width)],
            has_pictures: self.has_pictures_in_grid(),
            room,
            largest_square: ages::largest_square(self.age),
        })
    }

    /// For the most of the age's words that the page has room for.
    pub fn roomy_search(&self, medium: &Medium, attempt: u32) -> Result<Search<'_>, Problem> {
        let mut count = ages::words(self.age);
        // Fewer words are no cure for one of the spec's own that finds no place.
        let failures = if self.required().count() == 0 {
            attempt
        } else {
            attempt.saturating_sub(TRIES_FOR_ALL)
        };
        let mut spared = (failures / TRIES_A_COUNT) as usize;
        loop {
            let search = self.search(count, medium, attempt);
            let has_room = search.as_ref().is_ok_and(|Search { limit: [rows, cols], .. }| {
                (rows * cols) as f64 >= SQUARES_A_WORD * count as f64
            });
            if count <= FEWEST_WORDS || has_room && spared == 0 {
                return search;
            }
            (count, spared) = (count - 1, spared - usize::from(has_room));
        }
    }

    /// Names the spec's own words that are not in the grid, and the likeliest cause.
    pub fn left_out(&self, grid: &Grid, [rows, cols]: [usize; 2]) -> Option<Problem> {
        let missing = self.required().filter(|(i, _)| grid.entries.iter().all(|e| e.word != *i));
        let missing: Vec<_> = missing.map(|(_, word)| word).collect();
        let longest = missing.iter().map(|word| word.letters.len()).max()?;
        let (most, age) =
            (rows.max(cols).saturating_sub(usize::from(self.has_pictures_in_grid())), self.age.0);
        let letters: usize = self.required().map(|(_, word)| word.letters.len()).sum();
        let hint = if rows * cols < 2 * letters {
            format!(
                "beside the clues there is room for only {rows} by {cols} squares of the size for age \
                 {age}: shorten the clues, share the words between two pages, or use a larger page"
            )
        } else if longest > most {
            format!(
                "at age {age} this page holds words of up to {most} letters: use a larger page or an older `age`"
            )
        } else {
            "a word must cross another: raise `size`, and the theme adds words that link them"
                .into()
        };
        let names: Vec<_> = missing.iter().map(|word| &word.written).collect();
        Some(Problem::new(format!("this crossword has no place for {}", listed(&names))).hint(hint))
    }

    pub fn ensure_full(&self, grid: &Grid, search: &Search, attempt: u32) -> Result<(), Problem> {
        let (placed, count) = (grid.entries.len(), search.count);
        match self.left_out(grid, search.limit) {
            Some(problem) if attempt < TRIES_FOR_ALL || 2 * placed <= count.max(2) => Err(problem),
            None if placed < count => {
                let cure = if self.size.is_some() { "lower `size`" } else { "shorten the story" };
                Err(Problem::new(format!("only {placed} of {count} words fit this crossword"))
                    .hint(format!("{cure}, or use a larger page")))
            }
            _ => Ok(()),
        }
    }
}
