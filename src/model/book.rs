//! What the spec resolves to, and what layout sets. The puzzles themselves go beside it.

use std::sync::Arc;

use super::{Cast, Imprint, Insert, Phrase, Secret, Setting, Story, Template, Values, Words};
use crate::age::Age;
use crate::art::{Backdrop, Picture};
use crate::diagnostic::{Diagnostic, Place};
use crate::geometry::Size;
use crate::model::print::Print;
use crate::units::Mm;

pub struct Book {
    pub title: String,
    /// The child's, if it is for one.
    pub name: Option<String>,
    pub age: Age,
    pub template: Template,
    /// For a cover that is a file of its own, where `template` has no colours.
    pub cover_template: Option<Template>,
    pub words: Arc<Words>,
    pub print: Print,
    pub parts: Parts,
    pub imprint: Imprint,
    pub dedication: Option<String>,
    /// The child's, for the cover.
    pub photo: Option<Backdrop>,
    pub secret: Option<Secret>,
    /// Never empty in a book with a story.
    pub cast: Cast,
    pub story: Option<Story>,
    /// The cast's pictures, then the theme's small ones. Never empty.
    pub decorations: Vec<Arc<Picture>>,
    /// Of the cover and the front matter.
    pub setting: Setting,
    /// The age that the cover's maze is made for, if there is one.
    pub cover: Option<Age>,
    /// In place of that maze.
    pub cover_art: Option<CoverArt>,
    pub examples: Vec<ExampleWords>,
    /// One for each puzzle.
    pub pages: Vec<Page>,
    pub inserts: Vec<Insert>,
    /// About the spec and its files.
    pub warnings: Vec<Diagnostic>,
}

/// What the book has besides its puzzles, and how they are arranged.
pub struct Parts {
    pub belongs_to: bool,
    pub certificate: bool,
    pub answers: Answers,
    pub credits: bool,
    /// Puzzles go from easier to harder.
    pub ramp: bool,
    /// The back of each puzzle is blank.
    pub one_sided: bool,
    /// Each puzzle has a line for a name and a date, and there is no title page.
    pub is_worksheet: bool,
    /// The pages that it must have.
    pub length: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Answers {
    None,
    /// After the puzzles.
    Bound,
    /// In a file of their own.
    Separate,
}

pub struct CoverArt {
    pub picture: Backdrop,
    /// Whether the title and the rest are set on it.
    pub has_words: bool,
}

/// A puzzle's place among those of one page, which follow each other in the spec's order.
#[derive(Clone, Copy)]
pub struct Sharing {
    /// From 0.
    pub place: usize,
    pub of: usize,
}

impl Sharing {
    pub fn is_first(self) -> bool {
        self.place == 0
    }
}

/// Something for each of a book's puzzles, in the order of its `examples` and `pages`.
pub struct Puzzles<T> {
    pub cover: Option<T>,
    pub examples: Vec<T>,
    pub pages: Vec<T>,
}

impl<T> Puzzles<T> {
    /// The pages' first.
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.pages.iter().chain(&self.examples).chain(&self.cover)
    }

    /// `items` are in the order of [`Self::iter`].
    pub fn alike<U>(&self, mut items: impl Iterator<Item = U>) -> Puzzles<U> {
        Puzzles {
            pages: items.by_ref().take(self.pages.len()).collect(),
            examples: items.by_ref().take(self.examples.len()).collect(),
            cover: items.next(),
        }
    }
}

pub struct ExampleWords {
    pub kind: &'static str,
    pub title: Phrase,
    pub rules: Phrase,
    pub space: Space,
}

/// Which `[[page]]` table a page comes from, and which of its copies it is. Both count from 0.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct PageId {
    pub table: usize,
    pub copy: usize,
}

pub struct Page {
    pub id: PageId,
    pub kind: &'static str,
    pub age: Age,
    /// Its table in the spec.
    pub place: Place,
    /// Whether another seed gives another puzzle.
    pub varies: bool,
    /// Whether its figure may be made smaller, so that a scene shows round it.
    pub spares_room: bool,
    pub space: Space,
    pub sharing: Sharing,
    pub wording: Wording,
    /// Its own theme's small pictures. Never empty.
    pub decorations: Vec<Arc<Picture>>,
    /// That of the theme which the page drew from.
    pub setting: Setting,
    /// By default the puzzle's effort decides. 0 prints none.
    pub stars: Option<u32>,
    pub background: Option<Arc<Backdrop>>,
}

/// What a page says above its puzzle.
#[derive(Clone)]
pub struct Wording {
    /// The library picture that the page is about, if there is one.
    pub subject: Option<String>,
    pub title: Phrase,
    /// The story, then the rules that the puzzle depends on.
    pub sentences: Vec<Phrase>,
    /// On a page that the book's story tells: the ways to say what to do, of which the kind may
    /// have none. `sentences` are then the rules alone.
    pub tasks: Option<Vec<Phrase>>,
    /// The finished puzzle adds its own to these.
    pub values: Values,
}

/// The least that a puzzle needs. It is known before the puzzle is made, so pages can be planned.
#[derive(Clone, Copy, Default)]
pub struct Space {
    /// For the figure and its panels on their own page.
    pub puzzle: Size,
    /// The side of a square in which the figure can still be read, as an answer or an example.
    pub miniature: Mm,
}

impl Book {
    /// The blanks that any sentence may use.
    pub fn values(&self) -> Values {
        Values::default().with_any("name", self.name.as_ref()).with("age", self.age.0)
    }

    pub fn has_cover(&self) -> bool {
        self.cover.is_some() || self.cover_art.is_some()
    }

    /// Whether its last page is a back cover.
    pub fn has_back_page(&self) -> bool {
        self.has_cover() && self.print.profile.wrap.is_none() && self.imprint.wants_back()
    }
}
