//! Picture words that a child knows, in each built-in language. The files explain their fields.

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::{LazyLock, OnceLock};

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::spelling::Spelling;
use crate::art::library;
use crate::model::languages::{self, InEach, in_each_language};
use crate::puzzle::Palette;

const TEXTS: InEach<&str> = in_each_language!("", ".toml");
/// Each is read when it is first needed.
static LEXICONS: InEach<OnceLock<Lexicon>> = [const { OnceLock::new() }; TEXTS.len()];
static PICTURES: LazyLock<Pictures> = LazyLock::new(|| parse(include_str!("pictures.toml")));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lexicon {
    /// Letters that keep their marks in a grid.
    own_letters: String,
    /// By the names of their pictures.
    pub words: BTreeMap<String, Word>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Word {
    pub word: String,
    #[cfg_attr(not(test), expect(dead_code, reason = "no sentence counts these words yet"))]
    pub plural: Option<String>,
    pub gender: Option<Gender>,
    /// Where it is not the gender's usual one.
    pub article: Option<String>,
    pub age: u32,
    pub rivals: Vec<String>,
    pub clue: String,
    pub riddle: String,
}

/// In the order in which a words file lists its forms.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
pub enum Gender {
    #[serde(rename = "m")]
    Masculine,
    #[serde(rename = "f")]
    Feminine,
    #[serde(rename = "n")]
    Neuter,
}

/// What holds in every language.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Pictures {
    unclear: Vec<String>,
    need_color: Vec<String>,
    need_shading: Vec<String>,
}

impl Lexicon {
    /// `None` for a language of the user's own. A region, as in "en-gb", makes no difference.
    pub fn of(language: &str) -> Option<&'static Self> {
        languages::built_in(language).map(Self::at)
    }

    fn at(language: usize) -> &'static Self {
        LEXICONS[language].get_or_init(|| parse(TEXTS[language]))
    }

    pub fn spelling(&'static self) -> Spelling {
        Spelling::Unaccented { except: &self.own_letters }
    }

    /// The key and the entry of the word that a grid spells so.
    pub fn spelt(&'static self, letters: &[char]) -> Option<(&'static String, &'static Word)> {
        let is_it = |word: &Word| self.spelling().letters(&word.word).as_deref() == Some(letters);
        self.words.iter().find(|(_, word)| is_it(word))
    }

    /// The entry for a library picture, by any of its names.
    pub fn of_picture(&self, name: &str) -> Option<&Word> {
        self.words.get(key_of(name)?)
    }
}

/// The pictures that every language has a word for.
pub fn keys() -> impl Iterator<Item = &'static str> {
    Lexicon::at(0).words.keys().map(String::as_str)
}

/// The key for a library picture, by any of its names.
pub fn key_of(picture: &str) -> Option<&'static str> {
    static KEYS: LazyLock<BTreeMap<&str, &str>> =
        LazyLock::new(|| keys().filter_map(|key| Some((library::id_of(key)?, key))).collect());
    KEYS.get(library::id_of(picture)?).copied()
}

/// Whether a child could still name this picture when it is printed so.
pub fn is_clear(picture: &str, palette: Palette) -> bool {
    let is_among = |pictures: &[String]| pictures.iter().any(|other| other == picture);
    !is_among(&PICTURES.unclear)
        && match palette {
            Palette::Color => true,
            Palette::Grey => !is_among(&PICTURES.need_color),
            Palette::LineArt => {
                !is_among(&PICTURES.need_color) && !is_among(&PICTURES.need_shading)
            }
        }
}

fn parse<T: DeserializeOwned>(text: &str) -> T {
    toml::from_str(text).expect("the built-in lexicon is valid")
}
