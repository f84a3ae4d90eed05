//! A word that a grid may hide.

use std::sync::Arc;

use serde::Serialize;

use super::direction::Run;
use crate::art::{Picture, library};
use crate::toolkit::spelling::unaccented;

#[derive(Clone, Serialize)]
pub struct Word {
    /// One for each square.
    pub letters: Vec<char>,
    /// The same without any accent, since a child may take Ñ for N.
    pub plain: Vec<char>,
    /// As the list prints it.
    pub written: String,
    pub role: Role,
    pub picture: Option<Shown>,
    /// Set if another of the spec's words holds this one, which then has no squares of its own.
    pub inside: Option<Inside>,
    /// How little the page wants it.
    pub cost: f64,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
pub enum Role {
    /// The spec asked for it.
    Own,
    /// The child's or one of the cast's, which is welcome where it fits.
    Name,
    Theme,
}

#[derive(Clone, Serialize)]
pub enum Shown {
    /// By its name. Few of those on offer are printed, so it is loaded only then.
    Library(&'static str),
    Loaded(#[serde(skip)] Arc<Picture>),
}

#[derive(Clone, Copy, Serialize)]
pub struct Inside {
    /// The other word's place in the pool.
    pub host: usize,
    /// How many of its letters come before the shared ones.
    pub offset: usize,
    pub is_reversed: bool,
}

impl Word {
    pub fn new(written: &str, letters: Vec<char>, role: Role) -> Self {
        let plain = letters.iter().copied().map(unaccented).collect();
        let written = written.to_uppercase();
        Self { letters, plain, written, role, picture: None, inside: None, cost: 0.0 }
    }

    pub fn len(&self) -> usize {
        self.letters.len()
    }

    pub fn load_picture(&self) -> Option<Arc<Picture>> {
        match self.picture.as_ref()? {
            Shown::Library(name) => library::find(name).ok(),
            Shown::Loaded(picture) => Some(picture.clone()),
        }
    }

    /// Whether the grid leaves out a space, a hyphen or an accent.
    pub fn is_respelt(&self) -> bool {
        !self.written.chars().eq(self.letters.iter().copied())
    }

    /// Whether either seems to lie in the other, forwards or backwards.
    pub fn overlaps(&self, other: &Self) -> bool {
        let (one, other) = (&self.plain, &other.plain);
        places_in(one, other).chain(places_in(other, one)).next().is_some()
    }
}

impl Inside {
    /// Where a word of this length lies, once its host lies along `host`.
    pub fn run(self, host: Run, length: usize) -> Run {
        let run = Run { start: host.at(self.offset), length, ..host };
        if self.is_reversed { run.reversed() } else { run }
    }
}

/// The offset of each place where `host` spells `word`, and whether it does so only backwards.
pub fn places_in<'a>(
    word: &'a [char],
    host: &'a [char],
) -> impl Iterator<Item = (usize, bool)> + 'a {
    host.windows(word.len()).enumerate().filter_map(move |(offset, part)| {
        let is_forward = part.iter().eq(word);
        (is_forward || part.iter().rev().eq(word)).then_some((offset, !is_forward))
    })
}
