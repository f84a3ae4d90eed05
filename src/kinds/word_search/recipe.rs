//! What a page asks of a word search, and the steps that make one.

use serde::Serialize;

use super::direction::{Direction, reach};
use super::filler::Filler;
use super::language::Language;
use super::plan::SMALLEST_SQUARE;
use super::puzzle::WordSearch;
use super::trie::Trie;
use super::word::{Role, Word};
use super::{ages, draw, export, place, secret, verify};
use crate::age::Age;
use crate::diagnostic::Problem;
use crate::geometry::{FLATNESS, Shape, Size};
use crate::model::{Space, Values};
use crate::options::listed;
use crate::puzzle::{
    Bank, Carrier, Facts, Footing, Found, Hiding, Medium, Panel, Placement, Recipe, Setback, Share,
    Style, ToFind, View,
};
use crate::scene::Item;
use crate::seed::{Rng, Seed};
use crate::toolkit::lattice::Lattice;
use crate::units::Mm;

/// A square of the answer key that holds a capital of the smallest type within its ring.
const LEAST_ANSWER_SQUARE: Mm = Mm(3.9);
/// The least grid and a short list, in the smallest squares.
const LEAST_SPACE: f64 = 10.0;

#[derive(Serialize)]
pub struct WordSearchRecipe {
    pub age: Age,
    /// Such as "en".
    pub language: String,
    /// The spec's own words come first.
    pub pool: Vec<Word>,
    pub directions: Vec<Direction>,
    /// Exactly this many words. By default, as many of the age's as the page has room for.
    pub count: Option<usize>,
    /// Exactly these rows and columns.
    pub size: Option<(usize, usize)>,
    /// Whether the spec leaves it free enough to promise crossings and a mix of directions.
    pub is_usual: bool,
    /// An example has no panels, so its figure lists its words.
    pub is_example: bool,
    pub sentences: Sentences,
}

#[derive(Serialize)]
pub struct Sentences {
    pub heading: String,
    /// Says that the grid has no spaces or accents.
    pub respelt: String,
    /// Says that a word may lie inside another.
    pub nested: String,
}

impl WordSearchRecipe {
    pub fn own(&self) -> impl Iterator<Item = &Word> {
        self.pool.iter().take_while(|word| word.role == Role::Own)
    }

    pub fn panels_of(&self, words: &[usize], directions: &[Direction]) -> Vec<Panel> {
        if self.is_example {
            return Vec::new();
        }
        let mut words: Vec<_> = words.iter().map(|&word| &self.pool[word]).collect();
        words.sort_by_key(|word| (&word.plain, &word.letters));
        let to_find =
            |word: &&Word| ToFind { word: word.written.clone(), picture: word.load_picture() };
        let bank = Bank::Checklist {
            words: words.iter().map(to_find).collect(),
            arrows: directions.iter().map(|direction| direction.heading()).collect(),
        };
        let Sentences { heading, respelt, nested } = &self.sentences;
        let hints = [
            words.iter().any(|word| word.is_respelt()).then_some(&respelt[..]),
            words.iter().any(|word| word.inside.is_some()).then_some(&nested[..]),
        ];
        let hint = Vec::from_iter(hints.into_iter().flatten()).join("\n");
        let mut panels = vec![Panel::WordBank { heading: heading.clone(), words: bank }];
        panels.extend((!hint.is_empty()).then_some(Panel::Hint(hint)));
        panels
    }

    fn no_place_for(&self, words: &[usize], (rows, cols): (usize, usize)) -> Problem {
        let names: Vec<_> = words.iter().map(|&word| &self.pool[word].written).collect();
        let cure = if self.size.is_some() { "raise `size`" } else { "use a larger page" };
        Problem::new(format!("a grid of {rows} by {cols} has no place for {}", listed(&names)))
            .hint(format!("{cure}, or share the words between two pages"))
    }

    /// For each name that was too long for the grid.
    fn warnings(&self, puzzle: &WordSearch) -> Vec<Problem> {
        let most = reach(&self.directions, (puzzle.letters.rows, puzzle.letters.cols));
        let long = self.pool.iter().filter(|word| word.role == Role::Name && word.len() > most);
        let warning = |name: &Word| {
            Problem::new(format!("the name `{}` is too long for this word search", name.written))
                .hint("put it in `words`, with a `word_count`, and the grid grows to hold it")
        };
        long.map(warning).collect()
    }
}

impl Recipe for WordSearchRecipe {
    type Puzzle = WordSearch;

    fn spares_room(&self) -> bool {
        false
    }

    fn space(&self) -> Space {
        let least = LEAST_SPACE * SMALLEST_SQUARE.mm();
        let side = draw::extent(self, self.likely_size()).size();
        Space { puzzle: Size::new(least, least), miniature: LEAST_ANSWER_SQUARE * side.max_side() }
    }

    fn generate(&self, medium: &Medium, seed: Seed, attempt: u32) -> Result<WordSearch, Setback> {
        let rng = &mut seed.rng();
        let plan = self.plan(medium, attempt, rng).map_err(Setback::Hopeless)?;
        if let Some(count) = self.count.filter(|&count| plan.words.len() < count) {
            let message =
                format!("only {} of {count} words suit this word search", plan.words.len());
            let hint = "lower `word_count`, or add `words` of your own";
            return Err(Setback::Unlucky(Problem::new(message).hint(hint)));
        }
        let words = || plan.words.iter().map(|&word| &self.pool[word]);
        let listed = Trie::new(words().map(|word| &word.plain[..]));
        let rude =
            Language::policed(&self.language).into_iter().map(|language| &language.rude_trie);
        let forbidden: Vec<_> = rude.chain([&listed]).collect();

        let place::Layout { mut board, mut entries, left_out, .. } =
            place::best(self, &plan, &forbidden, rng);
        if !left_out.is_empty() {
            return Err(Setback::Unlucky(self.no_place_for(&left_out, plan.size)));
        }
        let coins = match &medium.secret {
            Some(share) => {
                secret::lay_coins(&mut board, &entries, share, rng).map_err(Setback::Unlucky)?
            }
            None => Vec::new(),
        };
        let hidden: Vec<_> = words().flat_map(|word| &word.letters).copied().collect();
        if !Filler::new(Language::of(&self.language), &hidden).fill(&mut board, rng) {
            let problem = Problem::new("every way to fill this grid spells one of its words again");
            return Err(Setback::Unlucky(
                problem.hint("use longer words, with more different letters"),
            ));
        }

        entries.sort_by_key(|entry| (&self.pool[entry.word].plain, &self.pool[entry.word].letters));
        let ((rows, cols), extent) = (plan.size, draw::extent(self, plan.size));
        let (lattice, to_frame) =
            Lattice::fit(rows, cols, extent, plan.room, ages::largest_square(self.age));
        let letters = board.squares.map(|square| square.letter.unwrap_or_default());
        Ok(WordSearch {
            letters,
            entries,
            coins,
            lattice,
            extent: to_frame.transform_rect_bbox(extent),
        })
    }

    fn fingerprint(&self) -> impl Serialize {
        self
    }

    fn verify(&self, puzzle: &WordSearch, _: &Medium) -> Result<(), Problem> {
        verify::verify(self, puzzle)
    }

    fn draw(&self, puzzle: &WordSearch, view: View, style: &Style) -> Vec<Item> {
        draw::draw(self, puzzle, view, style)
    }

    fn panels(&self, puzzle: &WordSearch) -> Vec<Panel> {
        self.panels_of(&puzzle.words(), &puzzle.directions())
    }

    fn facts(&self, puzzle: &WordSearch) -> Facts {
        // Each word means a search of the grid in each direction. The age's own puzzle is middling.
        let (age, count) = (self.age, puzzle.entries.len());
        let usual = ages::words(age) * ages::side(age).pow(2) * ages::directions(age).len();
        let work = count * puzzle.letters.cells.len() * puzzle.directions().len();
        Facts {
            area: puzzle.lattice.area,
            extent: puzzle.extent,
            effort: (0.5 * (work as f64 / usual as f64).sqrt()).min(1.0),
            values: Values::default().with("count", count),
            identity: puzzle.letters.cells.iter().collect(),
            warnings: self.warnings(puzzle),
        }
    }

    fn footing(&self, puzzle: &WordSearch) -> Footing {
        Footing::Outline(draw::outline(&puzzle.lattice).to_path(FLATNESS))
    }

    fn report(&self, puzzle: &WordSearch, _: Placement) -> impl Serialize {
        export::Report::of(self, puzzle)
    }

    fn data(&self, puzzle: &WordSearch) -> impl Serialize {
        export::Data::of(self, puzzle)
    }

    fn text(&self, puzzle: &WordSearch) -> Option<String> {
        Some(export::text(self, puzzle))
    }

    fn carrier(&self, frame: Size) -> Carrier {
        secret::carrier(self, frame)
    }

    fn hide(&self, puzzle: &WordSearch, _: &Share, _: &mut Rng) -> Result<Hiding, Problem> {
        Ok(secret::hiding(puzzle))
    }

    fn read_back(&self, puzzle: &WordSearch, hiding: &Hiding) -> Result<Vec<Found>, Problem> {
        secret::read_back(self, puzzle, hiding)
    }

    #[cfg(test)]
    fn sabotage(&self, puzzle: &mut WordSearch) {
        let letter = &mut puzzle.letters[puzzle.entries[0].run.start];
        *letter = if *letter == 'Q' { 'X' } else { 'Q' };
    }
}
