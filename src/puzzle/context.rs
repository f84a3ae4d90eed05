//! What a kind may know of its book and its page while it reads its options.

use std::sync::Arc;

use super::{Content, Deck, Kind};
use crate::age::Age;
use crate::diagnostic::Diagnostic;
use crate::geometry::Size;
use crate::model::{Cast, Phrase, Pronoun, Setting, Template, Theme, Values, Words};
use crate::options::{Options, Table};
use crate::seed::Seed;

/// What every page of one book is read against.
pub struct BookContext<'a> {
    pub template: &'a Template,
    pub words: &'a Arc<Words>,
    pub theme: &'a Theme,
    /// Whether the spec named the theme.
    pub themed: bool,
    /// The child's. A puzzle made outside a book may have none.
    pub name: Option<&'a str>,
    pub age: Age,
    pub pronoun: Pronoun,
    pub cast: &'a Cast,
    /// Whether a story runs through the pages.
    pub narrated: bool,
    pub seed: Seed,
    /// How many volumes of its series come before it.
    pub earlier_volumes: usize,
    /// Roughly what a page leaves for its puzzle.
    pub frame: Size,
}

impl BookContext<'_> {
    /// The blanks that any sentence may use.
    pub fn values(&self) -> Values {
        Values::default().with_any("name", self.name).with("age", self.age.0)
    }
}

pub struct Context<'a, 'shapes> {
    pub book: &'a BookContext<'a>,
    pub kind: &'a Kind,
    pub age: Age,
    /// Where the page's scene is set.
    pub setting: Setting,
    /// How many pages before it ask for just the same.
    pub copy: usize,
    /// How many of those have its theme.
    pub copy_in_theme: usize,
    /// Comes from what the page asks for, and rises by one with each copy.
    pub variety: usize,
    /// How many pages of this kind came before.
    pub earlier: usize,
    pub deck: &'a Deck<'a, 'shapes>,
}

impl Context<'_, '_> {
    /// Options are judged together only once each is right by itself.
    pub fn read<O: Options>(
        &self,
        table: &Table,
        content: fn(O, &Self) -> Result<Content, Diagnostic>,
    ) -> Option<Content> {
        let mistakes = table.mistakes();
        let options = O::read(table);
        if table.mistakes() > mistakes {
            return None;
        }
        table.check(content(options, self))
    }

    /// A sentence for a panel, which the finished puzzle completes.
    pub fn sentence(&self, key: &str) -> Sentence {
        let (words, values) = (self.book.words.clone(), self.book.values());
        let known = [&values.blanks(), self.kind.puzzle_blanks].concat();
        Sentence { phrase: words.choose(key, &known, self.earlier), words, values }
    }
}

#[derive(Clone)]
pub struct Sentence {
    words: Arc<Words>,
    phrase: Phrase,
    values: Values,
}

impl Sentence {
    pub fn fill(&self, from_puzzle: &Values) -> String {
        self.words.fill(&self.phrase, &self.values.clone().and(from_puzzle))
    }
}
