//! What a page's mosaic shows: the cast, the theme and the child's initial, then anything else.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use rand::seq::SliceRandom;
use serde::Serialize;
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

use super::drawings::{Drawing, Entry, LETTERS, PICTURES};
use super::{generate, reduce};
use crate::art::{Origin, Picture, library};
use crate::diagnostic::Problem;
use crate::puzzle::{BookContext, Context};
use crate::toolkit::grade::Grade;
use crate::toolkit::lexicon::Lexicon;

/// A drawing spans at least this share of the grid one way, or all but a border of one square.
const LEAST_SPAN: f64 = 0.75;
/// From this side up, a letter comes from the book's own type. Below it, we have drawn A to Z.
const SIDE_FOR_TYPE: usize = 10;
/// Below this side, few reduced pictures can be told.
const SIDE_FOR_REDUCING: usize = 12;
/// A theme with fewer drawings makes up the number with its own shapes, reduced.
const ENOUGH_OF_A_THEME: usize = 2;
/// The pictures that come before the child's initial.
const BEFORE_INITIAL: usize = 1;
/// What a page may show instead, if its own picture cannot have the grade.
const SPARES: usize = 11;

#[derive(Clone, Default, Serialize)]
pub struct Subject {
    /// A picture's name, or a letter.
    pub name: String,
    /// What the key calls it, in the book's language.
    pub label: Option<String>,
    pub may_mirror: bool,
    /// The best first.
    pub drawings: Vec<Drawing>,
    /// Why a child may not be able to tell what it is.
    #[serde(skip)]
    pub doubt: Option<Problem>,
}

/// Makes subjects that one size and grade can show.
pub struct Chooser<'a> {
    pub book: &'a BookContext<'a>,
    pub size: (usize, usize),
    pub grade: Grade,
}

enum Choice {
    Drawn(&'static Entry),
    Reduced(Arc<Picture>),
}

impl Chooser<'_> {
    /// The one whose turn it is, and then its spares.
    pub fn in_turn(&self, context: &Context, with_initial: bool) -> Vec<Subject> {
        let mut choices = self.choices();
        // Each theme of a mix goes through its own pictures, but the initial comes only once.
        let turn = context.earlier.saturating_sub(context.copy) + context.copy_in_theme;
        let is_initial_due = with_initial && context.earlier == BEFORE_INITIAL;
        let places = choices.len().max(1);
        choices.rotate_left(turn % places);
        // Spares are those that are furthest from a turn of their own.
        let (first, rest) = choices.split_at(choices.len().min(1));
        let spares = rest.iter().cycle().skip(rest.len() / 2).take(rest.len().min(SPARES));
        let subject = |choice: &Choice| match choice {
            Choice::Drawn(entry) => self.drawn(entry),
            Choice::Reduced(picture) => self.reduced(picture),
        };
        let initial = is_initial_due.then(|| self.initial()).flatten();
        initial.into_iter().chain(first.iter().chain(spares).filter_map(subject)).collect()
    }

    /// Our own drawing of it, if there is one for this grid.
    pub fn picture(&self, picture: &Picture) -> Option<Subject> {
        let id = library::id_of(&picture.name).filter(|_| picture.origin == Origin::Library);
        let is_it = |entry: &&Entry| library::id_of(entry.names[0]) == id;
        let entry = entry_for(picture).filter(is_it);
        entry.and_then(|entry| self.drawn(entry)).or_else(|| self.reduced(picture))
    }

    pub fn initial(&self) -> Option<Subject> {
        let mut letters = self.book.name?.graphemes(true);
        let letter = letters.find(|letter| letter.starts_with(char::is_alphabetic))?.to_uppercase();
        let bare: String = letter.nfd().take(1).collect();
        let subject = |drawings| {
            let (name, label) = (letter.clone(), Some(letter.clone()));
            self.usable(Subject { name, label, drawings, ..Subject::default() })
        };
        let drawn = LETTERS.iter().find(|entry| entry.names[0] == bare);
        let in_type =
            || subject(reduce::letter(&letter, &self.book.template.number_face, self.size));
        let is_large = self.size.0.min(self.size.1) >= SIDE_FOR_TYPE;
        is_large.then(in_type).flatten().or_else(|| subject(drawn?.drawings.clone()))
    }

    pub fn drawn(&self, entry: &Entry) -> Option<Subject> {
        let name = entry.names[0];
        let drawings =
            entry.drawings.iter().copied().filter(|one| self.is_filled_by(one)).collect();
        self.usable(Subject {
            name: name.into(),
            label: self.word(name),
            may_mirror: true,
            doubt: None,
            drawings,
        })
    }

    fn reduced(&self, picture: &Picture) -> Option<Subject> {
        let (rows, cols) = self.size;
        let doubt =
            Problem::new(format!("`{}` may be hard to tell at {rows}x{cols}", picture.name))
                .hint(format!("look at the key, and try a `size` of {SIDE_FOR_REDUCING} or more"));
        let noun = self.book.words.noun(picture).map(|noun| noun.one);
        let word = self.word(&picture.name).filter(|_| picture.origin == Origin::Library);
        self.usable(Subject {
            name: picture.name.clone(),
            label: word.or(noun),
            // It may hold lettering.
            may_mirror: false,
            drawings: reduce::picture(picture, self.size),
            doubt: (rows.min(cols) < SIDE_FOR_REDUCING).then_some(doubt),
        })
    }

    /// In the same order for every page of one theme, size and grade.
    fn choices(&self) -> Vec<Choice> {
        let BookContext { theme, cast, seed, .. } = *self.book;
        let mut rng = seed.derive("mosaics").rng();
        let mut others: Vec<_> = PICTURES.iter().collect();
        others.shuffle(&mut rng);

        let is_library = |name: &&String| !theme.pictures.contains_key(*name);
        let ids = |names: &[String]| -> Vec<_> {
            names.iter().filter(is_library).filter_map(|name| entry_named(name)).collect()
        };
        let of_cast: Vec<_> =
            cast.members.iter().filter_map(|one| entry_for(&one.picture)).collect();
        let tiers = [of_cast, ids(&theme.shapes), ids(&theme.vocabulary)];
        let tier = |entry: &Entry| {
            let holds = |tier: &Vec<&Entry>| tier.iter().any(|own| std::ptr::eq(*own, entry));
            tiers.iter().position(holds).unwrap_or(tiers.len())
        };
        others.retain(|entry| {
            entry.drawings.iter().any(|one| self.is_filled_by(one) && self.has_place(one))
        });
        others.sort_by_cached_key(|entry| tier(entry));

        let themed = others.partition_point(|entry| tier(entry) < 2);
        let mut choices: Vec<_> = others.into_iter().map(Choice::Drawn).collect();
        if self.size.0.min(self.size.1) >= SIDE_FOR_REDUCING {
            let pictures = theme.shapes.iter().filter_map(|name| theme.picture(name).ok());
            let undrawn = pictures.filter(|picture| entry_for(picture).is_none());
            let more = undrawn.take(ENOUGH_OF_A_THEME.saturating_sub(themed));
            choices.splice(themed..themed, more.map(Choice::Reduced));
        }
        choices
    }

    fn is_filled_by(&self, drawing: &Drawing) -> bool {
        let spans =
            |own: usize, side: usize| own + 2 >= side || own as f64 >= LEAST_SPAN * side as f64;
        spans(drawing.rows, self.size.0) || spans(drawing.cols, self.size.1)
    }

    fn has_place(&self, drawing: &Drawing) -> bool {
        generate::places(*drawing, self.size, self.grade).next().is_some()
    }

    fn usable(&self, mut subject: Subject) -> Option<Subject> {
        subject.drawings.retain(|drawing| self.has_place(drawing));
        (!subject.drawings.is_empty()).then_some(subject)
    }

    fn word(&self, picture: &str) -> Option<String> {
        let words = self.book.words;
        let listed = Lexicon::of(&words.code).and_then(|lexicon| lexicon.of_picture(picture));
        let noun = || Some(words.nouns.get(picture)?.one.clone());
        listed.map(|word| word.word.clone()).or_else(noun)
    }
}

fn entry_for(picture: &Picture) -> Option<&'static Entry> {
    entry_named(&picture.name).filter(|_| picture.origin == Origin::Library)
}

fn entry_named(name: &str) -> Option<&'static Entry> {
    static BY_ID: LazyLock<BTreeMap<&str, &Entry>> = LazyLock::new(|| {
        let names = PICTURES.iter().flat_map(|entry| entry.names.iter().map(move |it| (it, entry)));
        names.filter_map(|(name, entry)| Some((library::id_of(name)?, entry))).collect()
    });
    BY_ID.get(library::id_of(name)?).copied()
}
