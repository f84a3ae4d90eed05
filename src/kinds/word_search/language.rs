//! A language's letter frequencies and its rude words. `languages/README.md` credits them.

use std::sync::LazyLock;

use serde::Deserialize;

use super::trie::Trie;
use crate::toolkit::spelling::Spelling;

/// Shorter ones are in every grid, and nobody sees them.
pub const SHORTEST_RUDE: usize = 3;

macro_rules! language {
    ($code:literal) => {
        (
            $code,
            LazyLock::new(|| {
                Language::parse(
                    include_str!(concat!("languages/", $code, ".toml")),
                    include_str!(concat!("languages/ldnoobw/", $code, ".txt")),
                )
            }),
        )
    };
}

static LANGUAGES: [(&str, LazyLock<Language>); 4] =
    [language!("en"), language!("es"), language!("fr"), language!("de")];

pub struct Language {
    /// Each letter's count in a thousand.
    pub frequencies: Vec<(char, u32)>,
    /// In unaccented capitals, sorted.
    pub rude: Vec<Vec<char>>,
    /// The same words, for the generator.
    pub rude_trie: Trie,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    frequencies: Vec<(char, u32)>,
    unkind: Vec<String>,
}

impl Language {
    /// `None` for one of the user's own. A region, as in "en-gb", makes no difference.
    pub fn of(code: &str) -> Option<&'static Self> {
        let code = code.split('-').next()?;
        LANGUAGES.iter().find(|(known, _)| *known == code).map(|(_, language)| &**language)
    }

    /// Those whose rude words a book in this language must not spell: its own, and English.
    pub fn policed(code: &str) -> Vec<&'static Self> {
        let english = &*LANGUAGES[0].1;
        let own = Self::of(code).filter(|own| !std::ptr::eq(*own, english));
        own.into_iter().chain([english]).collect()
    }

    fn parse(file: &str, listed: &str) -> Self {
        let File { frequencies, unkind } = toml::from_str(file).expect("a built-in file is valid");
        let all = listed.lines().chain(unkind.iter().map(String::as_str));
        let spelt = all.filter_map(|word| Spelling::Unaccented { except: "" }.letters(word));
        let mut rude: Vec<_> = spelt.filter(|word| word.len() >= SHORTEST_RUDE).collect();
        rude.sort();
        Self { frequencies, rude_trie: Trie::new(rude.iter().map(Vec::as_slice)), rude }
    }
}
