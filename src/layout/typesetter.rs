//! Sets each page that the plan calls for.

use std::collections::BTreeMap;
use std::ops::Range;

use rayon::prelude::*;

use super::canvas::Canvas;
use super::contents::Listing;
use super::outline::PlannedPage;
use super::ramp::{self, Entry};
use super::wrap::{self, Showcase};
use super::{Plan, key, narration};
use crate::age::Age;
use crate::geometry::{Rect, Vec2};
use crate::model::{Answers, Book, InsertForm, Page, Puzzles};
use crate::puzzle::{Verified, View};
use crate::scene::Scene;

pub struct Typeset<'a> {
    pub pages: Vec<Scene>,
    /// The cover and the key, where they are files of their own.
    pub wrap: Option<Scene>,
    pub key: Vec<Scene>,
    /// In the order of the book.
    pub placed: Vec<Placed<'a>>,
    pub cover: Option<Placed<'a>>,
    /// The page that collects the secret, and each of its boxes with its label.
    pub secret: Option<(usize, Vec<(Rect, Rect)>)>,
}

/// Where a puzzle went, in the finished page's coordinates.
pub struct Placed<'a> {
    pub kind: &'static str,
    pub age: Age,
    pub puzzle: &'a Verified,
    pub title: String,
    pub stars: u32,
    pub page: usize,
    pub origin: Vec2,
    pub answer: Option<(usize, Rect)>,
}

pub struct Typesetter<'a> {
    book: &'a Book,
    plan: &'a Plan,
    puzzles: &'a Puzzles<Verified>,
    /// The pages of puzzles, in the order of the book.
    entries: Vec<Entry<'a>>,
    /// For each puzzle in that order, its entry and its place there. The cover's maze comes after.
    slots: Vec<(usize, usize)>,
    /// Those slots, as the key has them.
    key_order: Vec<usize>,
}

/// A run of pages.
#[derive(Default)]
pub struct SetPages {
    pub scenes: Vec<Scene>,
    spots: Vec<Spots>,
}

impl SetPages {
    pub fn append(&mut self, later: Self) {
        self.scenes.extend(later.scenes);
        self.spots.extend(later.spots);
    }
}

/// Where one page put its puzzles or its answers.
#[derive(Default)]
struct Spots {
    origins: Vec<Vec2>,
    answers: Vec<Rect>,
    boxes: Vec<(Rect, Rect)>,
}

impl<'a> Typesetter<'a> {
    pub fn new(book: &'a Book, plan: &'a Plan, puzzles: &'a Puzzles<Verified>) -> Self {
        let mut entries = ramp::order(book, &puzzles.pages);
        narration::narrate(book, &mut entries);
        let places = |(i, entry): (usize, &Entry)| (0..entry.puzzles.len()).map(move |at| (i, at));
        let slots: Vec<_> = entries.iter().enumerate().flat_map(places).collect();
        let in_spec: Vec<_> = slots.iter().map(|&(i, at)| entries[i].in_spec + at).collect();
        Self { book, plan, puzzles, entries, slots, key_order: plan.key.order(&in_spec) }
    }

    #[cfg(test)]
    pub fn typeset(&self) -> Typeset<'a> {
        self.complete(self.set(0..self.plan.pages.len()))
    }

    /// Some of the book's pages, counted from 0.
    pub fn set(&self, places: Range<usize>) -> SetPages {
        self.set_from(&self.plan.pages, places)
    }

    fn set_from(&self, file: &[PlannedPage], places: Range<usize>) -> SetPages {
        let places = places.into_par_iter().with_max_len(1);
        let (scenes, spots) = places.map(|i| self.page(file, i + 1, View::Puzzle)).unzip();
        SetPages { scenes, spots }
    }

    /// From all of the book's pages.
    pub fn complete(&self, SetPages { scenes: pages, spots }: SetPages) -> Typeset<'a> {
        let separate = &self.plan.separate_key;
        let SetPages { scenes: key, spots: key_spots } = self.set_from(separate, 0..separate.len());
        let in_key = [&spots, &key_spots].into_iter().flat_map(|file| {
            file.iter()
                .zip(1..)
                .flat_map(|(it, page)| it.answers.iter().map(move |&area| (page, area)))
        });
        let by_slot: BTreeMap<_, _> = self.key_order.iter().zip(in_key).collect();
        let mut answers = by_slot.into_values();
        let mut found = spots
            .iter()
            .zip(1..)
            .flat_map(|(it, page)| it.origins.iter().map(move |&origin| (page, origin)));
        let has_maze = self.is_cover(1) && self.book.cover.is_some();
        let cover_spot = has_maze.then(|| found.next()).flatten();
        let place = |(&(i, at), (page, origin)): (&(usize, usize), (usize, Vec2))| {
            let Entry { page: planned, puzzles, level, .. } = &self.entries[i];
            Placed {
                kind: planned.kind,
                age: planned.age,
                puzzle: &puzzles[at],
                title: pages[page - 1].bookmark.clone().unwrap_or_default(),
                stars: *level,
                page,
                origin,
                answer: answers.next(),
            }
        };
        let placed = self.slots.iter().zip(found).map(place).collect();
        let cover = self.book.cover.zip(self.puzzles.cover.as_ref()).zip(cover_spot).map(
            |((age, puzzle), (page, origin))| Placed {
                kind: "maze",
                age,
                puzzle,
                title: self.book.title.clone(),
                stars: 0,
                page,
                origin,
                answer: answers.next(),
            },
        );
        let secret = self.plan.page_of(|planned| *planned == PlannedPage::Secret);
        let secret = secret.map(|page| (page, spots[page - 1].boxes.clone()));
        Typeset { wrap: self.wrap(), pages, key, placed, cover, secret }
    }

    /// One page alone. `view` says whether its own puzzle is shown solved.
    pub fn scene(&self, number: usize, view: View) -> Option<Scene> {
        let pages = &self.plan.pages;
        (1..=pages.len()).contains(&number).then(|| self.page(pages, number, view).0)
    }

    pub fn is_cover(&self, number: usize) -> bool {
        self.plan.page_of(|planned| *planned == PlannedPage::Cover) == Some(number)
    }

    /// What to call a page, and its puzzle if it has one.
    pub fn heading(&self, number: usize) -> (String, Option<&'a Page>) {
        let name = match self.plan.pages[number - 1] {
            PlannedPage::Puzzle(place) => {
                let entry = &self.entries[place];
                return (entry.phrase(&entry.page.wording.title, self.book), Some(entry.page));
            }
            PlannedPage::Insert(i, _) => {
                self.book.inserts[i].title.as_deref().unwrap_or("Untitled")
            }
            PlannedPage::Cover => "Cover",
            PlannedPage::Title => "Title page",
            PlannedPage::Copyright => "Copyright",
            PlannedPage::BelongsTo => "This book belongs to",
            PlannedPage::Dedication => "Dedication",
            PlannedPage::Contents(_) => "Contents",
            PlannedPage::Examples(_) => "Examples",
            PlannedPage::Opening => "The story begins",
            PlannedPage::Ending => "The story ends",
            PlannedPage::Secret => "The secret",
            PlannedPage::Certificate => "Certificate",
            PlannedPage::Answers(_) => "Answers",
            PlannedPage::Doodle => "Doodles",
            PlannedPage::Notes => "Notes",
            PlannedPage::Credits => "Credits",
            PlannedPage::Back => "Back cover",
            PlannedPage::Blank => "Blank",
        };
        (name.into(), None)
    }

    /// `file` is the book's pages, or those of its separate key.
    fn page(&self, file: &[PlannedPage], number: usize, view: View) -> (Scene, Spots) {
        let (book, planned) = (self.book, &file[number - 1]);
        let is_puzzle = matches!(planned, PlannedPage::Puzzle(_));
        let frames = if is_puzzle { self.plan.puzzle_frames } else { self.plan.frames };
        let mut canvas = Canvas::page(book, &frames, number);
        canvas.is_numbered = file.len() > 1 || !book.parts.is_worksheet;
        let (offset, mut spots) = (canvas.offset(), Spots::default());
        match planned {
            PlannedPage::Cover => spots.origins.extend(canvas.cover(self.puzzles.cover.as_ref())),
            PlannedPage::Title => canvas.title_page(),
            PlannedPage::Copyright => canvas.copyright_page(),
            PlannedPage::BelongsTo => canvas.belongs_to(),
            PlannedPage::Dedication => canvas.dedication(),
            PlannedPage::Contents(shown) => {
                canvas.contents(&self.listings()[shown.clone()]);
                canvas.bookmark = (shown.start == 0).then(|| canvas.say("contents_title"));
            }
            PlannedPage::Examples(shown) => {
                let examples = &book.examples[shown.clone()];
                canvas.examples(examples, &self.puzzles.examples[shown.clone()]);
                canvas.bookmark = (shown.start == 0).then(|| canvas.say("examples_title"));
            }
            PlannedPage::Puzzle(place) => {
                let (entry, answer_page) = (&self.entries[*place], self.answer_page(*place));
                let header_height = self.plan.header_height(entry.in_spec);
                canvas.decorations = &entry.page.decorations;
                spots.origins = canvas.puzzle_page(entry, header_height, answer_page, view);
            }
            &PlannedPage::Insert(i, page) => self.insert(&mut canvas, i, page),
            PlannedPage::Opening => canvas.opening(),
            PlannedPage::Ending => canvas.ending(),
            PlannedPage::Secret => {
                spots.boxes = canvas.secret_page(|in_spec| self.page_of(in_spec), view)
            }
            PlannedPage::Certificate => canvas.certificate(),
            PlannedPage::Answers(places) => {
                let slots = self.key_order[places.clone()].iter();
                let answers: Vec<_> = slots.filter_map(|&slot| self.answer(slot)).collect();
                let is_separate = book.parts.answers == Answers::Separate;
                let title = canvas.say(if is_separate { "answers_for" } else { "answers_title" });
                spots.answers = canvas.answers(&title, &answers);
                canvas.bookmark = (places.start == 0).then_some(title);
                if places.end == self.key_order.len() {
                    canvas.secret_answer();
                }
            }
            PlannedPage::Doodle => canvas.doodle(),
            PlannedPage::Notes => canvas.notes(),
            PlannedPage::Credits => canvas.credits(),
            PlannedPage::Back => canvas.back_page(&self.showcase()),
            PlannedPage::Blank => {}
        }
        let credits =
            |page: &PlannedPage| matches!(page, PlannedPage::Credits | PlannedPage::Copyright);
        let is_printed =
            |page: &PlannedPage| !matches!(page, PlannedPage::Blank | PlannedPage::Back);
        if !file.iter().any(credits) && file.iter().rposition(is_printed) == Some(number - 1) {
            canvas.credit_line();
        }
        spots.origins.iter_mut().for_each(|origin| *origin += offset);
        spots.answers.iter_mut().for_each(|area| *area = *area + offset);
        (canvas.finish(), spots)
    }

    fn insert(&self, canvas: &mut Canvas, which: usize, page: usize) {
        let insert = &self.book.inserts[which];
        match &insert.form {
            InsertForm::Chapter { number, picture, setting } => {
                canvas.chapter(insert, *number, picture.as_deref(), *setting)
            }
            InsertForm::Text => {
                let title = insert.title.as_deref().filter(|_| page == 0);
                canvas.text_page(title, &self.plan.texts[which][page]);
            }
            InsertForm::Photo(photo) => canvas.photo_page(insert, photo),
        }
    }

    fn listings(&self) -> Vec<Listing> {
        let listing = |(planned, page): (&PlannedPage, usize)| match planned {
            &PlannedPage::Insert(i, _) => {
                let insert = &self.book.inserts[i];
                let InsertForm::Chapter { number, .. } = insert.form else { return None };
                Some(Listing {
                    number: Some(number),
                    title: insert.title.clone().unwrap_or_default(),
                    page,
                })
            }
            PlannedPage::Answers(places) if places.start == 0 => {
                let title = self.book.words.say("answers_title", &self.book.values());
                Some(Listing { number: None, title, page })
            }
            _ => None,
        };
        self.plan.pages.iter().zip(1..).filter_map(listing).collect()
    }

    /// The number that one of the spec's pages has in the book.
    fn page_of(&self, in_spec: usize) -> Option<usize> {
        let place = self.entries.iter().position(|entry| entry.in_spec == in_spec)?;
        self.plan.page_of(|planned| *planned == PlannedPage::Puzzle(place))
    }

    /// `None` unless the key is in the book.
    fn answer_page(&self, place: usize) -> Option<usize> {
        let in_key =
            self.key_order.iter().position(|&slot| self.slots.get(slot) == Some(&(place, 0)))?;
        self.plan.page_of(
            |planned| matches!(planned, PlannedPage::Answers(places) if places.contains(&in_key)),
        )
    }

    fn answer(&self, slot: usize) -> Option<key::Answer<'_>> {
        let (book, slot) = (self.book, self.slots.get(slot));
        let page = slot.and_then(|&(i, _)| self.plan.page_of(|it| *it == PlannedPage::Puzzle(i)));
        let home = Canvas::page(book, &self.plan.frames, page.unwrap_or(1));
        let (caption, puzzle) = match slot.map(|&(i, at)| (&self.entries[i], at)) {
            Some((entry, at)) => {
                let mut title = entry.phrase(&entry.page.wording.title, book).replace('\n', " ");
                if entry.puzzles.len() > 1 {
                    title += &format!(" ({})", at + 1);
                }
                let values = book.values().with("page", home.number).with("title", title);
                (book.words.say("answer_caption", &values), &entry.puzzles[at])
            }
            None => (home.say("answer_cover"), self.puzzles.cover.as_ref()?),
        };
        Some(key::Answer { caption, puzzle, tint: home.style.tint })
    }

    /// The cover, where it is a file of its own.
    pub fn wrap(&self) -> Option<Scene> {
        let wrap = self.book.print.wrap(self.plan.pages.len()).filter(|_| self.book.has_cover())?;
        Some(wrap::wrap(self.book, &self.plan.frames, &wrap, &self.showcase()))
    }

    fn showcase(&self) -> Showcase<'a> {
        let mut legible = self.entries.iter().filter(|entry| {
            entry.page.space.miniature.mm() < wrap::LEAST_SAMPLE * self.plan.frames.trim.min_side()
        });
        let first = legible.next();
        let other_kind = legible
            .clone()
            .find(|entry| first.is_some_and(|first| first.page.kind != entry.page.kind));
        let samples = first.into_iter().chain(other_kind.or(legible.next_back()));
        let samples = samples.map(|entry| &entry.puzzles[0]).collect();
        Showcase { maze: self.puzzles.cover.as_ref(), samples }
    }
}
