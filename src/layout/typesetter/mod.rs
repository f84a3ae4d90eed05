//! Sets the pages that the plan calls for, and records where each puzzle and answer went.

mod page;

use std::collections::BTreeMap;
use std::ops::Range;

use rayon::prelude::*;

use super::outline::PlannedPage;
use super::ramp::{self, Entry};
use super::wrap::{self, Showcase};
use super::{Plan, narration};
use crate::age::Age;
use crate::geometry::{Rect, Vec2};
use crate::model::{Book, Page, Puzzles};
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
