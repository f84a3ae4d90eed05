//! Sets a book's verified puzzles and its words as pages.

mod book;
mod canvas;
mod cover;
mod extras;
mod frames;
mod key;
mod ornaments;
mod paragraph;
mod plan;
mod puzzle_page;
mod ramp;
mod template;
mod words;

use rayon::prelude::*;

pub use book::{Book, Commission, Example, Page, Parts};
pub use frames::Frames;
pub use key::ANSWERS_PER_PAGE;
pub use plan::Plan;
pub use template::{Colors, Header, Template};
pub use words::{Noun, Phrase, Values, Words};

use self::canvas::Canvas;
use self::plan::Leaf;
use self::ramp::Entry;
use crate::geometry::{Rect, Size, Vec2};
use crate::print::{Print, Space};
use crate::puzzle::Verified;
use crate::scene::{Color, Scene};

/// Examples are made at this size, in millimetres, and printed smaller.
pub const EXAMPLE_FRAME: Size = Size::new(112.0, 112.0);

/// A puzzle for each of the book's commissions, in the same order.
pub struct Puzzles {
    pub cover: Option<Verified>,
    pub examples: Vec<Verified>,
    pub pages: Vec<Verified>,
}

pub struct Typeset<'a> {
    pub pages: Vec<Scene>,
    /// The cover, where it is a file of its own.
    pub wrap: Option<Scene>,
    /// In the order of the book.
    pub placed: Vec<Placed<'a>>,
    pub cover: Option<Placed<'a>>,
}

/// Where a puzzle went, in the finished page's coordinates.
pub struct Placed<'a> {
    pub commission: &'a Commission,
    pub puzzle: &'a Verified,
    pub title: String,
    pub stars: u32,
    pub page: usize,
    pub origin: Vec2,
    pub answer: Option<(usize, Rect)>,
}

/// On a press, a wall built from several inks prints soft. In grey, hues no longer tell apart.
pub fn suit_inks(template: &mut Template, print: &Print) {
    let (colors, space) = (&mut template.colors, print.inks().space);
    if space != Space::Rgb {
        colors.ink = Color::BLACK;
    }
    if space == Space::Grey {
        (colors.route, colors.detour, colors.star) =
            (Color([84; 3]), Color([132; 3]), Color([84; 3]));
    }
}

pub fn typeset<'a>(book: &'a Book, plan: &Plan, puzzles: &'a Puzzles) -> Typeset<'a> {
    let press = Press { book, plan, puzzles, entries: ramp::order(book, &puzzles.pages) };
    let (pages, spots): (Vec<_>, Vec<_>) =
        plan.leaves.par_iter().enumerate().map(|(i, leaf)| press.page(leaf, i + 1)).unzip();

    let mut answers = spots
        .iter()
        .enumerate()
        .flat_map(|(i, spots)| spots.answers.iter().map(move |&area| (i + 1, area)));
    let mut found = spots.iter().enumerate().filter_map(|(i, spots)| Some((i + 1, spots.origin?)));
    let cover_spot = (plan.leaves[0] == Leaf::Cover).then(|| found.next()).flatten();
    let place = |(entry, (page, origin)): (&Entry<'a>, _)| {
        let title = pages
            .get(page - 1)
            .and_then(|scene: &Scene| scene.bookmark.clone())
            .unwrap_or_default();
        Placed {
            commission: &entry.page.puzzle,
            puzzle: entry.puzzle,
            title,
            stars: entry.level,
            page,
            origin,
            answer: answers.next(),
        }
    };
    let placed = press.entries.iter().zip(found).map(place).collect();
    let cover = book.cover.as_ref().zip(puzzles.cover.as_ref()).zip(cover_spot).map(
        |((commission, puzzle), (page, origin))| Placed {
            commission,
            puzzle,
            title: book.title.clone(),
            stars: 0,
            page,
            origin,
            answer: answers.next(),
        },
    );
    Typeset { wrap: press.wrap(), pages, placed, cover }
}

struct Press<'a, 'p> {
    book: &'a Book,
    plan: &'p Plan,
    puzzles: &'a Puzzles,
    entries: Vec<Entry<'a>>,
}

/// Where one page put its puzzle or its answers.
#[derive(Default)]
struct Spots {
    origin: Option<Vec2>,
    answers: Vec<Rect>,
}

impl Press<'_, '_> {
    fn page(&self, leaf: &Leaf, number: usize) -> (Scene, Spots) {
        let mut canvas = Canvas::page(self.book, &self.plan.frames, number);
        let (offset, mut spots) = (canvas.offset(), Spots::default());
        match leaf {
            Leaf::Cover => {
                spots.origin = self.puzzles.cover.as_ref().map(|maze| canvas.cover(maze) + offset)
            }
            Leaf::BelongsTo => canvas.belongs_to(),
            Leaf::Dedication => canvas.dedication(),
            Leaf::Examples => canvas.examples(&self.puzzles.examples),
            Leaf::Puzzle(place) => {
                spots.origin = Some(
                    canvas.puzzle_page(&self.entries[*place], self.plan.answer_page(*place))
                        + offset,
                )
            }
            Leaf::Certificate => canvas.certificate(),
            Leaf::Answers(places) => {
                let answers: Vec<_> =
                    places.clone().filter_map(|place| self.answer(place)).collect();
                spots.answers = canvas
                    .answers(&answers, self.plan.answers_per_page)
                    .into_iter()
                    .map(|area| area + offset)
                    .collect();
                canvas.bookmark = (places.start == 0).then(|| canvas.say("answers_title"));
            }
            Leaf::Doodle => canvas.doodle(),
            Leaf::Notes => canvas.notes(),
            Leaf::Credits => canvas.credits(),
            Leaf::Blank => {}
        }
        if !self.book.parts.credits
            && self.plan.leaves.iter().rposition(|leaf| *leaf != Leaf::Blank) == Some(number - 1)
        {
            canvas.credit_line();
        }
        (canvas.finish(), spots)
    }

    fn answer(&self, place: usize) -> Option<key::Answer<'_>> {
        let page = self.plan.page_of(|leaf| *leaf == Leaf::Puzzle(place)).unwrap_or(1);
        let home = Canvas::page(self.book, &self.plan.frames, page);
        let (caption, puzzle) = match self.entries.get(place) {
            Some(entry) => {
                let values = self
                    .book
                    .values()
                    .with("page", page)
                    .with("title", home.phrase(&entry.page.title, entry).replace('\n', " "));
                (self.book.words.say("answer_caption", &values), entry.puzzle)
            }
            None => (home.say("answer_cover"), self.puzzles.cover.as_ref()?),
        };
        Some(key::Answer { caption, puzzle, tint: home.style.tint })
    }

    fn wrap(&self) -> Option<Scene> {
        let (wrap, maze) =
            (self.book.print.wrap(self.plan.leaves.len())?, self.puzzles.cover.as_ref()?);
        let mut legible = self
            .entries
            .iter()
            .filter(|entry| entry.page.least_answer < 0.25 * self.plan.frames.trim.min_side());
        let first = legible.next();
        let other_kind = legible.clone().find(|entry| {
            first.is_some_and(|first| first.page.puzzle.kind != entry.page.puzzle.kind)
        });
        let samples: Vec<_> = first
            .into_iter()
            .chain(other_kind.or(legible.next_back()))
            .map(|entry| entry.puzzle)
            .collect();
        Some(cover::wrap(self.book, &self.plan.frames, &wrap, maze, &samples))
    }
}
