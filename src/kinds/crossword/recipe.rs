//! What a page asks of a crossword, and how its grid is sized to the page.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::grid::{Direction, Entry, Grid};
use super::options::Hints;
use super::pool::{Candidate, Role};
use super::search::{self, Search};
use super::{ages, draw, export, secret, verify};
use crate::age::Age;
use crate::art::Picture;
use crate::diagnostic::Problem;
use crate::geometry::{Rect, Size};
use crate::model::{Space, Values};
use crate::options::listed;
use crate::puzzle::{
    Bank, Carrier, Clue, ClueList, Facts, Found, Hiding, Medium, Panel, Placement, Recipe, Setback,
    Share, Style, View,
};
use crate::scene::Item;
use crate::seed::{Rng, Seed};
use crate::toolkit::lattice::Lattice;
use crate::toolkit::marked;
use crate::units::Mm;

const FEWEST_WORDS: usize = 3;
/// Squares of a grid's box that a word takes. With fewer, the search seldom finishes.
const SQUARES_A_WORD: f64 = 9.0;
/// Failures after which the age's count of words drops by one.
const TRIES_A_COUNT: u32 = 2;
/// Failures after which a word of the spec's own may be left out, with a warning.
const TRIES_FOR_ALL: u32 = 8;
/// A square of the answer key that holds a capital of the smallest type.
const LEAST_ANSWER_SQUARE: Mm = Mm(3.6);

pub struct CrosswordRecipe {
    pub age: Age,
    pub pool: Vec<Candidate>,
    /// Exactly this many words. By default, as many of the age's as the page has room for.
    pub size: Option<usize>,
    pub hints: Hints,
    pub headings: Headings,
    /// For the grid's empty corners.
    pub decorations: Vec<Decoration>,
}

pub struct Decoration {
    pub picture: Arc<Picture>,
    /// As a grid spells them. It stays off a page where one of them is an answer.
    pub names: Vec<Vec<char>>,
}

#[derive(Serialize)]
pub struct Headings {
    pub across: String,
    pub down: String,
    pub word_bank: String,
    /// Says whom the picture of a child stands for.
    pub name_hint: String,
    /// Says that a picture of one of the cast stands for their name.
    pub cast_hint: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Crossword {
    pub grid: Grid,
    pub lattice: Lattice,
    /// The squares with their board and their pictures.
    pub extent: Rect,
    /// The most rows and columns that its page had room for.
    pub limit: [usize; 2],
}

impl CrosswordRecipe {
    /// Whether its picture stands in front of its first square, and not in a list.
    pub fn stands_in_grid(&self, entry: &Entry) -> bool {
        entry.is_pictured && ages::has_pictures_in_grid(self.age)
    }

    fn has_pictures_in_grid(&self) -> bool {
        ages::has_pictures_in_grid(self.age) && self.pool.iter().any(|word| word.picture.is_some())
    }

    fn required(&self) -> impl Iterator<Item = (usize, &Candidate)> {
        self.pool.iter().enumerate().filter(|(_, word)| word.role == Role::Required)
    }

    /// The most rows or columns, pictures included.
    fn side(&self) -> usize {
        let longest = self.required().map(|(_, word)| word.letters.len() + 1).max().unwrap_or(0);
        let letters: usize = self.required().map(|(_, word)| word.letters.len()).sum();
        let for_size = self.size.unwrap_or(0) as f64 * 1.5 * SQUARES_A_WORD;
        let for_all = for_size.max(3.6 * letters as f64).sqrt().ceil() as usize;
        ages::side(self.age).max(longest).max(for_all)
    }

    /// A search for `count` words in the room that their clues are likely to leave.
    fn search(&self, count: usize, medium: &Medium, attempt: u32) -> Result<Search<'_>, Problem> {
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
    fn roomy_search(&self, medium: &Medium, attempt: u32) -> Result<Search<'_>, Problem> {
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

    fn panels_of(&self, entries: &[Entry]) -> Vec<Panel> {
        let list = |direction: Direction| {
            let listed =
                entries.iter().filter(|e| e.direction == direction && !self.stands_in_grid(e));
            let clue = |entry: &Entry| Clue {
                number: entry.number,
                prompt: self.pool[entry.word].prompt(entry.is_pictured),
            };
            ClueList { heading: self.heading(direction).clone(), clues: listed.map(clue).collect() }
        };
        let lists = Direction::BOTH.into_iter().map(list);
        let lists: Vec<_> = lists.filter(|list| !list.clues.is_empty()).collect();
        let mut panels = Vec::from_iter((!lists.is_empty()).then_some(Panel::Clues(lists)));
        if self.hints == Hints::WordBank {
            let mut words: Vec<_> = entries.iter().map(|entry| &self.pool[entry.word]).collect();
            words.sort_by_key(|word| &word.letters);
            let words = Bank::Words(words.iter().map(|word| word.written.to_uppercase()).collect());
            panels.push(Panel::WordBank { heading: self.headings.word_bank.clone(), words });
        }
        let is_child = |entry: &Entry| entry.is_pictured && self.pool[entry.word].is_name;
        let hints = [
            (entries.iter().any(is_child), &self.headings.name_hint),
            (entries.iter().any(|entry| self.pool[entry.word].is_cast), &self.headings.cast_hint),
        ];
        let hints: Vec<_> = hints.iter().filter(|hint| hint.0).map(|hint| &hint.1[..]).collect();
        panels.extend((!hints.is_empty()).then(|| Panel::Hint(hints.join("\n"))));
        panels
    }

    /// Names the spec's own words that are not in the grid, and the likeliest cause.
    fn left_out(&self, grid: &Grid, [rows, cols]: [usize; 2]) -> Option<Problem> {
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

    fn ensure_full(&self, grid: &Grid, search: &Search, attempt: u32) -> Result<(), Problem> {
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

    pub fn heading(&self, direction: Direction) -> &String {
        match direction {
            Direction::Across => &self.headings.across,
            Direction::Down => &self.headings.down,
        }
    }
}

impl Recipe for CrosswordRecipe {
    type Puzzle = Crossword;

    fn spares_room(&self) -> bool {
        false
    }

    fn space(&self) -> Space {
        let least = 5.0 * ages::least_square(self.age).mm();
        Space {
            puzzle: Size::new(least, least),
            miniature: LEAST_ANSWER_SQUARE * self.side() as f64,
        }
    }

    fn generate(&self, medium: &Medium, seed: Seed, attempt: u32) -> Result<Crossword, Setback> {
        let search = match self.size {
            Some(count) => self.search(count, medium, attempt),
            None => self.roomy_search(medium, attempt),
        };
        let rng = &mut seed.rng();
        let search = Search {
            costs: search::costs(&self.pool, attempt, rng),
            ..search.map_err(Setback::Hopeless)?
        };
        let grid = Grid::new(search.best(rng), &self.pool, self.hints, medium.palette);
        self.ensure_full(&grid, &search, attempt).map_err(Setback::Unlucky)?;

        let room = medium.room_beside(&self.panels_of(&grid.entries)).map_err(Setback::Unlucky)?;
        let extent = draw::extent(self, &grid);
        let (lattice, to_frame) =
            Lattice::fit(grid.rows, grid.cols, extent, room, search.largest_square);
        Ok(Crossword {
            grid,
            lattice,
            extent: to_frame.transform_rect_bbox(extent),
            limit: search.limit,
        })
    }

    fn fingerprint(&self) -> impl Serialize {
        let Self { age, pool, size, hints, headings, decorations: _ } = self;
        let is_own = |word: &Candidate| word.picture.as_ref().is_some_and(|p| p.own.is_some());
        (age, pool, pool.iter().map(is_own).collect::<Vec<_>>(), size, hints, headings)
    }

    fn verify(&self, puzzle: &Crossword, medium: &Medium) -> Result<(), Problem> {
        verify::verify(self, puzzle, medium.palette)
    }

    fn draw(&self, puzzle: &Crossword, view: View, style: &Style) -> Vec<Item> {
        draw::draw(self, puzzle, view, style)
    }

    fn panels(&self, puzzle: &Crossword) -> Vec<Panel> {
        self.panels_of(&puzzle.grid.entries)
    }

    fn facts(&self, Crossword { grid, lattice, extent, limit }: &Crossword) -> Facts {
        let usual_squares =
            ages::words(self.age) as f64 * (0.3 * ages::longest_word(self.age) as f64 + 1.6);
        let to_write = (grid.letters.len() - grid.printed.len()) as f64;
        let first = grid.entries.iter().min_by_key(|entry| entry.word);
        let mut words: Vec<_> =
            grid.entries.iter().map(|e| (&self.pool[e.word].written, e.start)).collect();
        words.sort();
        Facts {
            area: lattice.area,
            extent: *extent,
            effort: (to_write / usual_squares - 0.38).clamp(0.0, 1.0),
            values: Values::default()
                .with("count", grid.entries.len())
                .with_any("number", first.map(|entry| entry.number))
                .with_any("direction", first.map(|entry| self.heading(entry.direction))),
            identity: format!("{words:?}"),
            warnings: self.left_out(grid, *limit).into_iter().collect(),
        }
    }

    fn report(&self, puzzle: &Crossword, _: Placement) -> impl Serialize {
        export::Report::of(self, puzzle)
    }

    fn data(&self, puzzle: &Crossword) -> impl Serialize {
        export::Data::of(self, puzzle)
    }

    fn text(&self, puzzle: &Crossword) -> Option<String> {
        Some(export::text(self, &puzzle.grid))
    }

    fn carrier(&self, frame: Size) -> Carrier {
        self.letter_carrier(frame)
    }

    fn hide(&self, puzzle: &Crossword, share: &Share, rng: &mut Rng) -> Result<Hiding, Problem> {
        marked::hide(secret::blanks(puzzle), Vec::new(), share, rng)
    }

    fn read_back(&self, puzzle: &Crossword, hiding: &Hiding) -> Result<Vec<Found>, Problem> {
        marked::read(&secret::blanks(puzzle), hiding)
    }

    #[cfg(test)]
    fn sabotage(&self, puzzle: &mut Crossword) {
        puzzle.grid.entries[0].number += 1;
    }
}
