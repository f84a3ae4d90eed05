//! Puzzles outside any book, for `bookc puzzle`. They are read as one `[[page]]` table would be.

use std::cell::RefCell;
use std::path::Path;

use super::keys::BookOptions;
use super::page::Pages;
use super::{template, themes};
use crate::age::Age;
use crate::diagnostic::{Diagnostic, Errors, Problem};
use crate::geometry::Size;
use crate::model::{Cast, Template, Theme};
use crate::options::{Key, Options, Reader, Table, prose};
use crate::puzzle::{BookContext, Kind, Medium, Request, Verified};
use crate::seed::Seed;

/// After this many, puzzles take the same shapes and words again, with other seeds.
const MOST_RECIPES: usize = 56;

pub struct LoneSpec<'a> {
    pub kind: &'static Kind,
    /// Lines of TOML: keys of `[book]`, and the kind's own.
    pub book: &'a str,
    pub page: &'a str,
    pub name: Option<&'a str>,
    pub age: Age,
    pub seed: Seed,
    pub count: usize,
    pub frame: Size,
}

pub struct Lone {
    pub template: Template,
    /// To be taken in turn. Never empty.
    requests: Vec<Request>,
    pub warnings: Vec<Diagnostic>,
}

impl Lone {
    pub fn make(&self, index: usize, medium: &Medium, seed: Seed) -> Result<Verified, Problem> {
        let Request { recipe, stand_ins, .. } = &self.requests[index % self.requests.len()];
        recipe.clone().make(medium, seed, None).or_else(|problem| {
            let mut others =
                stand_ins.iter().map(|(other, _)| other.clone().make(medium, seed, None));
            others.find_map(Result::ok).ok_or(problem)
        })
    }
}

/// Reads lines of TOML that a command made from its flags.
pub fn read_flags<T>(
    text: String,
    read: impl FnOnce(&Table, &RefCell<Vec<Diagnostic>>) -> Option<T>,
) -> Result<T, Errors> {
    let errors = RefCell::default();
    let read =
        Reader::new(String::new(), text, Path::new(""), &errors).peek(|top| read(top, &errors));
    let errors = errors.into_inner();
    // The text is ours, so it is nothing to point into.
    let unplaced = || errors.iter().map(|error| error.problem().clone().into()).collect();
    read.filter(|_| errors.is_empty()).ok_or_else(unplaced)
}

/// The design of a book that chooses none.
pub fn usual_template() -> Template {
    let (errors, theme) = (RefCell::default(), Theme::default());
    let choices = template::Choices { template: None, language: None, fonts: &[], theme: &theme };
    template::load(&choices, &errors).0
}

impl LoneSpec<'_> {
    /// The keys of `[book]` that matter to a puzzle alone.
    pub fn book_keys() -> Vec<Key> {
        let matters = ["theme", "language", "template"];
        BookOptions::keys().into_iter().filter(|key| matters.contains(&key.name)).collect()
    }

    pub fn read(&self) -> Result<Lone, Errors> {
        let Self { kind, book, page, count, .. } = *self;
        let repeat = count.clamp(1, MOST_RECIPES);
        let text =
            format!("[book]\n{book}[[page]]\nkind = \"{}\"\nrepeat = {repeat}\n{page}", kind.name);
        read_flags(text, |top, errors| {
            let options = top.section("book", BookOptions::read);
            let mix = themes::Mix::load(options.theme.as_deref().unwrap_or_default(), top, errors);
            let theme = &mix.whole;
            let (template, words) = template::load(&options.choices(theme), errors);
            let parts = mix.worded(&words, |part| template::load(&options.choices(part), errors).1);
            let name = self.name.map(|name| prose::name(name, &template.text_face)).transpose();
            let name = top.check(name)?;
            let book = BookContext {
                earlier_volumes: 0,
                template: &template,
                words: &words,
                theme,
                themed: options.theme.is_some(),
                name: name.as_deref(),
                age: self.age,
                pronoun: Default::default(),
                cast: &Cast::default(),
                narrated: false,
                seed: self.seed,
                frame: self.frame,
            };
            let puzzles = Pages::read(top.get("page"), &book, &parts).puzzles;
            let requests = puzzles.into_iter().map(|puzzle| puzzle.request).collect();
            Some(Lone { template, requests, warnings: top.warnings() })
        })
    }
}
