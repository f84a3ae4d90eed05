//! The words that a crossword may use, each with what leads a child to it.

use std::sync::Arc;

use serde::Serialize;

use super::ages;
use super::options::Clues;
use super::search::DENSE_FROM;
use crate::art::{Picture, library};
use crate::puzzle::{Context, Palette, Prompt};
use crate::toolkit::lexicon::{self, Lexicon, Word};
use crate::toolkit::vocabulary::{self, Offer, Wanted};

#[derive(Clone, Serialize)]
pub struct Candidate {
    pub letters: Vec<char>,
    /// As it is written outside the grid.
    pub written: String,
    pub role: Role,
    /// Whether it is the child's.
    pub is_name: bool,
    /// Whether it is the name of one of the cast.
    pub is_cast: bool,
    /// The spellings of other answers that the prompt might get.
    pub rivals: Vec<Vec<char>>,
    pub clue: Option<String>,
    /// Shown in place of the clue, wherever it can be named.
    pub picture: Option<PictureClue>,
    /// How little the search wants it.
    pub cost: f64,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
pub enum Role {
    /// The spec asked for it.
    Required,
    /// The name of the child or of one of the cast, which is welcome where it fits.
    Name,
    Filler,
}

#[derive(Clone, Serialize)]
pub struct PictureClue {
    pub name: String,
    /// `None` for the lexicon's. Few of those are shown, so they are loaded only then.
    #[serde(skip)]
    pub own: Option<Arc<Picture>>,
}

impl Candidate {
    pub fn new(written: &str, letters: Vec<char>, role: Role) -> Self {
        let written = written.to_owned();
        Self {
            letters,
            written,
            role,
            is_name: false,
            is_cast: false,
            rivals: Vec::new(),
            clue: None,
            picture: None,
            cost: 0.0,
        }
    }

    pub fn from_lexicon(lexicon: &'static Lexicon, key: &str, word: &Word, clues: Clues) -> Self {
        let letters = lexicon.spelling().letters(&word.word).unwrap_or_default();
        Self {
            rivals: rivals(lexicon, word, &letters),
            clue: Some(if clues == Clues::Riddles { &word.riddle } else { &word.clue }.clone()),
            picture: (clues == Clues::Pictures)
                .then(|| PictureClue { name: key.into(), own: None }),
            ..Self::new(&word.word, letters, Role::Filler)
        }
    }

    /// Whether its prompt is its picture, when printed so.
    pub fn is_pictured(&self, palette: Palette) -> bool {
        let is_clear = |picture: &PictureClue| {
            picture.own.is_some()
                || self.clue.is_none()
                || lexicon::is_clear(&picture.name, palette)
        };
        self.picture.as_ref().is_some_and(is_clear)
    }

    /// A filler whose picture cannot be named gives way to another, and not to a written clue.
    pub fn suits(&self, palette: Palette) -> bool {
        self.role != Role::Filler || self.picture.is_none() || self.is_pictured(palette)
    }

    pub fn prompt(&self, pictured: bool) -> Prompt {
        let picture = self.picture.as_ref().filter(|_| pictured);
        match picture.and_then(|clue| clue.own.clone().or_else(|| library::find(&clue.name).ok())) {
            Some(picture) => Prompt::Picture(picture),
            None => Prompt::Text(self.written_clue()),
        }
    }

    /// An answer of several words gets their lengths, as in "(3, 5)".
    pub fn written_clue(&self) -> String {
        let count = |part: &str| part.chars().filter(|c| c.is_alphabetic()).count().to_string();
        let lengths: Vec<_> =
            self.written.split([' ', '-']).filter(|part| !part.is_empty()).map(count).collect();
        let clue = self.clue.clone().unwrap_or_default();
        if lengths.len() > 1 { format!("{clue} ({})", lengths.join(",\u{a0}")) } else { clue }
    }

    /// Whether a child could take either for the other.
    pub fn clashes_with(&self, other: &Self) -> bool {
        self.letters == other.letters
            || self.rivals.contains(&other.letters)
            || other.rivals.contains(&self.letters)
    }
}

/// Every name of `word`'s picture but the one spelt `letters`.
pub fn rivals(lexicon: &'static Lexicon, word: &Word, letters: &[char]) -> Vec<Vec<char>> {
    let names = word.rivals.iter().chain([&word.word]);
    let spelt = names.filter_map(|name| lexicon.spelling().letters(name));
    spelt.filter(|rival| rival != letters).collect()
}

/// The theme's words for a grid of `count`.
pub fn fillers(
    lexicon: &'static Lexicon,
    context: &Context,
    clues: Clues,
    count: usize,
) -> Vec<Candidate> {
    let wanted = Wanted {
        count,
        oldest: ages::vocabulary(context.age),
        longest: ages::longest_word(context.age),
        // A large grid needs all its choice, and takes in the typical words anyway.
        is_choosy: count <= DENSE_FROM,
    };
    let candidate = |Offer { key, word, cost }| Candidate {
        cost,
        ..Candidate::from_lexicon(lexicon, key, word, clues)
    };
    vocabulary::offers(lexicon, context, wanted).into_iter().map(candidate).collect()
}
