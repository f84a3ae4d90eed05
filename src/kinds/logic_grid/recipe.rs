//! What a page asks of a logic grid, and how one is fitted to the page.

use std::ops::RangeInclusive;

use rand::seq::SliceRandom;
use serde::Serialize;

use super::clue::{Clue, Dimensions, Relation, Solution};
use super::compose::{self, Brief};
use super::example::Worked;
use super::grid::{Categories, Category, Entry, LogicGrid, Topic};
use super::people::Person;
use super::plan::Measures;
use super::rules::MOST_CATEGORIES;
use super::sentences::{Phrasebook, listed};
use super::things::Things;
use super::{ages, draw, export, listing, secret, table, verify};
use crate::age::Age;
use crate::diagnostic::Problem;
use crate::geometry::Size;
use crate::model::{Space, Values};
use crate::puzzle::{
    ATTEMPTS, BookContext, Carrier, Device, Facts, Found, Hiding, Medium, Panel, Placement, Recipe,
    Setback, Share, Style, View,
};
use crate::scene::Item;
use crate::seed::{Rng, Seed};
use crate::text::Typeface;
use crate::toolkit::grade::Grade;
use crate::units::Mm;

/// What is tried in turn until a puzzle fits: the most categories, and the share of the age's least
/// square. A staircase is kept for as long as can be. The spec's own size is never lowered.
const STAGES: [(usize, f64); 6] =
    [(MOST_CATEGORIES, 1.0), (3, 1.0), (3, 0.8), (3, 0.7), (2, 0.8), (2, 0.5)];
const TRIES_A_STAGE: u32 = ATTEMPTS / STAGES.len() as u32;
const LEAST_SQUARE: Mm = Mm(4.5);
const LEAST_ROOM: Size = Size::new(60.0, 60.0);
const LEAST_EXAMPLE: Mm = Mm(36.0);

pub struct GridRecipe {
    pub age: Age,
    pub people: Vec<Person>,
    /// As many as the page has room for.
    pub categories: RangeInclusive<usize>,
    /// Whether the spec gave the size.
    pub is_sized: bool,
    pub grade: Grade,
    /// In the order that they are used.
    pub topics: Vec<Topic>,
    pub things: Things,
    /// The headings are measured in it.
    pub face: Typeface,
    pub worked: Option<Worked>,
}

impl GridRecipe {
    pub fn new(
        book: &BookContext,
        age: Age,
        people: Vec<Person>,
        categories: RangeInclusive<usize>,
        grade: Grade,
    ) -> Self {
        let things = Things {
            words: book.words.clone(),
            age,
            theme: if book.themed { book.theme.vocabulary.clone() } else { Vec::new() },
            faces: people.iter().filter_map(Person::looks).collect(),
            names: people.iter().map(|person| person.name.to_lowercase()).collect(),
        };
        let (face, topics) = (book.template.number_face.clone(), Vec::new());
        Self { age, people, categories, is_sized: false, grade, topics, things, face, worked: None }
    }

    pub fn say(&self, key: &str) -> String {
        self.things.words.say(key, &Values::default())
    }

    fn categories_of(&self, things: Vec<Vec<Entry>>) -> Categories {
        let place = |i| listed(&self.things.words, "logic_grid_places", i, &Values::default());
        let places = (0..self.people.len()).map(|i| Entry::plain(&place(i))).collect();
        let places = compose::has_race(self.grade).then_some((Topic::Place, places));
        let names = self.people.iter().map(|person| Entry::plain(&person.name)).collect();
        let things = self.topics.iter().copied().zip(things);
        let all = places.into_iter().chain([(Topic::Name, names)]).chain(things);
        let category = |(topic, entries): (Topic, _)| Category {
            topic,
            name: self.say(&topic.key("heading")),
            entries,
        };
        Categories(all.map(category).collect())
    }

    fn invent(
        &self,
        count: usize,
        medium: &Medium,
        rng: &mut Rng,
    ) -> Result<(Categories, Vec<Clue>, Solution), Setback> {
        let size = Dimensions { people: self.people.len(), categories: count };
        let topics = &self.topics[..count - 1 - usize::from(compose::has_race(self.grade))];
        let things = self.things.choose(topics, size.people, medium.palette, rng);
        let categories = self.categories_of(things.map_err(Setback::Unlucky)?);
        let needs_a_start = ages::needs_a_start(self.age) && self.grade == Grade::Easy;
        let suits = |clues: &[Clue]| {
            let outright = clues.iter().filter(|clue| clue.relation == Relation::Same).count();
            (outright > 0 || !needs_a_start)
                && (outright < clues.len() || !ages::needs_a_denial(self.age))
                && secret::untold(&categories, clues).len() >= secret::letters(medium)
        };
        let in_pictures = ages::has_picture_clues(self.age);
        let brief = Brief { size, grade: self.grade, in_pictures };
        let (mut clues, solution) = brief.compose(&suits, rng).ok_or_else(|| {
            let problem = Problem::new(format!("no {} clues were found at this size", self.grade));
            Setback::Unlucky(problem.hint("raise `size`, or choose another `grade`"))
        })?;
        clues.shuffle(rng);
        if needs_a_start {
            clues.sort_by_key(|clue| clue.relation != Relation::Same);
        }
        Ok((categories, clues, solution))
    }
}

impl Recipe for GridRecipe {
    type Puzzle = LogicGrid;

    fn spares_room(&self) -> bool {
        false
    }

    fn space(&self) -> Space {
        let miniature = if self.worked.is_some() { LEAST_EXAMPLE } else { table::least_side(self) };
        Space { puzzle: LEAST_ROOM, miniature }
    }

    fn generate(&self, medium: &Medium, seed: Seed, attempt: u32) -> Result<LogicGrid, Setback> {
        let rng = &mut seed.rng();
        let (most, share) = STAGES[(attempt / TRIES_A_STAGE) as usize % STAGES.len()];
        let count = most.clamp(*self.categories.start(), *self.categories.end());
        let least = (share * ages::least_square(self.age).mm()).max(LEAST_SQUARE.mm());
        let squares = least..=ages::largest_square(self.age).mm();
        let (categories, clues, solution) = match self.worked.clone() {
            Some(Worked { things, clues, solution }) => {
                (self.categories_of(things), clues, solution)
            }
            None => self.invent(count, medium, rng)?,
        };
        let book = Phrasebook { words: &self.things.words, categories: &categories };
        let sentences: Vec<_> =
            clues.iter().zip(0..).map(|(one, i)| book.sentence(one, i)).collect();
        let mut circled = secret::untold(&categories, &clues);
        circled.shuffle(rng);
        circled.truncate(secret::letters(medium));
        circled.sort_unstable();

        let room = medium.room_beside(&listing::panels(self, &categories, &clues, &sentences));
        let measures = Measures::of(self, &categories, !circled.is_empty());
        let plan = room.ok().and_then(|room| measures.fit(room, squares));
        let plan = plan.ok_or_else(|| {
            let cure =
                if self.is_sized { "lower `size`" } else { "shorten the story or the names" };
            let problem = Problem::new("this logic grid and its clues do not fit on the page");
            Setback::Unlucky(problem.hint(format!("{cure}, or use a larger page")))
        })?;
        Ok(LogicGrid { categories, clues, sentences, solution, circled, plan })
    }

    fn fingerprint(&self) -> impl Serialize {
        let Self { age, people, categories, is_sized, grade, topics, things, face, worked } = self;
        let people: Vec<_> = people.iter().map(|one| (&one.name, one.face.is_some())).collect();
        let words = &things.words;
        let own = words.sentences.iter().filter(|(key, _)| key.starts_with("logic_grid_"));
        let nouns: Vec<_> = words.nouns.iter().map(|(key, noun)| (key, &noun.one)).collect();
        let language =
            (&words.code, format!("{:?}", Vec::from_iter(own)), &words.contractions, nouns);
        let things = (&things.theme, &things.faces, language);
        (age, people, categories, is_sized, grade, topics, things, face.fingerprint(), worked)
    }

    fn verify(&self, grid: &LogicGrid, medium: &Medium) -> Result<(), Problem> {
        verify::verify(self, grid, medium.palette)
    }

    fn draw(&self, grid: &LogicGrid, view: View, style: &Style) -> Vec<Item> {
        draw::Painter { recipe: self, grid, style }.figure(view)
    }

    fn panels(&self, grid: &LogicGrid) -> Vec<Panel> {
        listing::panels(self, &grid.categories, &grid.clues, &grid.sentences)
    }

    fn facts(&self, grid: &LogicGrid) -> Facts {
        Facts {
            area: grid.plan.squares,
            extent: grid.plan.extent,
            effort: export::effort(self, grid),
            values: Values::default().with("count", grid.clues.len()),
            identity: grid.sentences.concat(),
            warnings: Vec::new(),
        }
    }

    fn report(&self, grid: &LogicGrid, _: Placement) -> impl Serialize {
        export::Data::of(self, grid)
    }

    fn data(&self, grid: &LogicGrid) -> impl Serialize {
        export::Data::of(self, grid)
    }

    fn text(&self, grid: &LogicGrid) -> Option<String> {
        Some(export::text(grid))
    }

    fn carrier(&self, _: Size) -> Carrier {
        // One letter at least is a decoy, and the youngest are told one friend's thing outright.
        let most = if ages::has_picture_clues(self.age) { 1 } else { self.people.len() - 1 };
        Carrier { most, devices: vec![Device::Own] }
    }

    fn hide(&self, grid: &LogicGrid, share: &Share, rng: &mut Rng) -> Result<Hiding, Problem> {
        Ok(secret::hide(grid, share, rng))
    }

    fn read_back(&self, grid: &LogicGrid, hiding: &Hiding) -> Result<Vec<Found>, Problem> {
        secret::read(grid, hiding)
    }

    #[cfg(test)]
    fn sabotage(&self, grid: &mut LogicGrid) {
        grid.clues.pop();
        grid.sentences.pop();
    }
}
