//! What a page asks of a crossword, and the puzzle that it gets.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::grid::{Direction, Entry, Grid};
use super::options::Hints;
use super::pool::Candidate;
use super::search::{self, Search};
use super::{ages, draw, export, secret, verify};
use crate::age::Age;
use crate::art::Picture;
use crate::diagnostic::Problem;
use crate::geometry::{Rect, Size};
use crate::model::{Space, Values};
use crate::puzzle::{
    Bank, Carrier, Clue, ClueList, Facts, Found, Hiding, Medium, Panel, Placement, Recipe, Setback,
    Share, Style, View,
};
use crate::scene::Item;
use crate::seed::{Rng, Seed};
use crate::toolkit::lattice::Lattice;
use crate::toolkit::marked;
use crate::units::Mm;

/// A square of the answer key that holds a capital of the smallest type.
const LEAST_ANSWER_SQUARE: Mm = Mm(3.6);
/// The side of the least grid, in the age's smallest squares.
const LEAST_SPACE: f64 = 5.0;
/// The squares that a usual word adds: this share of the age's longest, and this many more.
const USUAL_WORD: (f64, f64) = (0.3, 1.6);
/// With this share of the age's usual squares to write, a puzzle's effort is 0.
const EFFORTLESS: f64 = 0.38;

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

    pub fn panels_of(&self, entries: &[Entry]) -> Vec<Panel> {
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
        let least = LEAST_SPACE * ages::least_square(self.age).mm();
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
        let usual_word = USUAL_WORD.0 * ages::longest_word(self.age) as f64 + USUAL_WORD.1;
        let usual_squares = ages::words(self.age) as f64 * usual_word;
        let to_write = (grid.letters.len() - grid.printed.len()) as f64;
        let first = grid.entries.iter().min_by_key(|entry| entry.word);
        let mut words: Vec<_> =
            grid.entries.iter().map(|e| (&self.pool[e.word].written, e.start)).collect();
        words.sort();
        Facts {
            area: lattice.area,
            extent: *extent,
            effort: (to_write / usual_squares - EFFORTLESS).clamp(0.0, 1.0),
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
