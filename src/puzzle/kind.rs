//! How a kind of puzzle presents itself to the spec, the command line and the manual.

use std::sync::Arc;

use serde_json::Value;

use super::{AnyRecipe, BookContext, Context, Recipe};
use crate::diagnostic::Problem;
use crate::model::Values;
use crate::options::{Key, Table, Usual};

pub struct Kind {
    pub name: &'static str,
    /// One sentence.
    pub about: &'static str,
    pub keys: fn() -> Vec<Key>,
    /// Usually `|table, context| context.read(table, content)`.
    pub read: fn(&Table, &Context) -> Option<Content>,
    /// Its sentences in each built-in language, from [`words!`].
    pub words: &'static [&'static str],
    /// Sentences that a user's language may lack, until a page needs one.
    pub later_words: &'static [&'static str],
    /// The blanks that a page may fill before its puzzle is made, besides `name` and `age`.
    pub page_blanks: &'static [&'static str],
    /// The blanks that every finished puzzle fills, in [`super::Facts::values`].
    pub puzzle_blanks: &'static [&'static str],
    pub example: fn(&BookContext) -> Result<Example, Problem>,
    /// Judges the puzzle in a user's file, for `--solve`.
    pub solve: Option<Solver>,
}

pub type Solver = fn(&str) -> Result<Solved, Problem>;

/// The files in the kind's `words` folder, English first.
macro_rules! words {
    () => {
        &$crate::model::languages::in_each_language!("words/", ".toml")
    };
}
pub(crate) use words;

impl Kind {
    /// Whether `kind` alone makes a puzzle.
    pub fn is_generated(&self) -> bool {
        (self.keys)().iter().all(|key| matches!(key.usual, Usual::Is(_)))
    }
}

/// A kind's part of a page. Sentences are given by their keys.
pub struct Content {
    pub recipe: Arc<dyn AnyRecipe>,
    /// A library picture's name, which may have a title of its own.
    pub subject: Option<String>,
    pub title: &'static str,
    /// What a page's own `story` replaces.
    pub story: Option<&'static str>,
    /// What the child must be told, whatever the story.
    pub rules: Vec<&'static str>,
    pub values: Values,
    /// Chooses among a sentence's wordings.
    pub variety: usize,
    /// What to try instead, in order, if the recipe fails over a choice that was not the user's.
    pub stand_ins: Vec<Content>,
}

impl Content {
    pub fn new(
        recipe: impl Recipe,
        title: &'static str,
        story: &'static str,
        context: &Context,
    ) -> Self {
        Self {
            recipe: Arc::new(recipe),
            subject: None,
            title,
            story: Some(story),
            rules: Vec::new(),
            values: context.book.values(),
            variety: context.earlier,
            stand_ins: Vec::new(),
        }
    }
}

/// A small puzzle to show solved, with the keys of its two sentences.
pub struct Example {
    pub recipe: Arc<dyn AnyRecipe>,
    pub title: &'static str,
    pub rules: &'static str,
}

impl Example {
    pub fn new(recipe: impl Recipe, title: &'static str, rules: &'static str) -> Self {
        Self { recipe: Arc::new(recipe), title, rules }
    }
}

/// The verdict on a user's own puzzle.
pub struct Solved {
    /// 0, 1, or 2 for two or more.
    pub solutions: usize,
    /// The one solution, as JSON and as text, or why there is not just one.
    pub only: Result<(Value, String), Problem>,
}
