//! Works out which themes a parent's words mean.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use super::interests::{self, Interest};
use super::spelling;
use super::things::{self, Thing};
use crate::art::{library, search};
use crate::diagnostic::Problem;
use crate::files;
use crate::model::languages::{InEach, LANGUAGES};
use crate::options::{Accepts, Form, Given, capitalised, folded, listed, prose};

/// Each then has a few pages of an ordinary book.
pub const MOST_THEMES: usize = 8;
const LONGEST: usize = 300;
const SUGGESTIONS: usize = 3;
/// By Jaro and Winkler's measure, from 0 to 1.
const LEAST_LIKENESS: f64 = 0.8;
/// What follows these matters less than what comes before: "baking with grandma".
const ASIDES: [&str; 8] = ["with", "at", "in", "on", "con", "en", "avec", "mit"];

#[derive(Clone)]
pub enum Choice {
    BuiltIn(&'static str),
    File(PathBuf),
    /// `guessed_from` is what was typed, if that is not one of the interest's names.
    Interest {
        interest: Box<Interest>,
        guessed_from: Option<String>,
    },
}

#[derive(Clone, Copy)]
enum Meaning {
    /// By a word of the language with this index.
    Line(&'static Interest, usize),
    /// Every thing that has this word in the language with this index.
    Noun(&'static str, usize),
    Picture(&'static Thing),
}

/// By their spelling's key. Where two are alike, the first wins.
static MEANINGS: LazyLock<Vec<(String, Meaning)>> = LazyLock::new(|| {
    let lines = |language: usize| {
        let meanings = move |line: &'static Interest| {
            line.words[language].iter().map(move |word| (*word, Meaning::Line(line, language)))
        };
        interests::all().iter().flat_map(meanings)
    };
    let nouns = |language| {
        let words = things::all().iter().flat_map(move |thing| thing.words(language));
        words.map(move |word| (word, Meaning::Noun(word, language)))
    };
    let pictures = things::all().iter().map(|thing| (thing.name, Meaning::Picture(thing)));
    let others = (1..LANGUAGES.len()).flat_map(|language| lines(language).chain(nouns(language)));
    let all = lines(0).chain(nouns(0)).chain(pictures).chain(others);
    all.map(|(word, meaning)| (spelling::key(word), meaning)).collect()
});

/// The `theme` key.
pub fn form() -> Form<Vec<Given<Choice>>> {
    let names = super::names().into_iter().map(String::from).collect();
    let item = Form::new(Accepts::Suggested(names), |field| {
        let found = field.check(choices(field.text()?, field.folder()))?;
        Some(found.into_iter().map(|value| Given { value, place: field.place() }).collect())
    });
    item.list().and_then(|lists: Vec<Vec<_>>| few_enough(lists.concat()))
}

/// `typed` may list several, as a class list's cell does: "ballet, cats and soccer".
pub fn choices(typed: &str, folder: &Path) -> Result<Vec<Choice>, Problem> {
    let typed = prose::within(typed, LONGEST)?;
    let mut found = Vec::new();
    for item in items(&typed) {
        if files::ending(Path::new(item)) == "toml" {
            found.push(Choice::File(folder.join(item.replace('\\', "/"))));
        } else if let Some(whole) = named(item) {
            found.push(whole);
        } else {
            for piece in pieces(item) {
                found.push(
                    named(&piece).or_else(|| guessed(&piece)).ok_or_else(|| unknown(&piece))?,
                );
            }
        }
    }
    if found.is_empty() {
        return Err(
            Problem::new("the theme is empty").hint("name what the child loves, such as `cats`")
        );
    }
    few_enough(found)
}

/// What stands between commas.
pub fn items(typed: &str) -> impl Iterator<Item = &str> {
    typed.split([',', ';', '\n']).map(str::trim).filter(|item| !item.is_empty())
}

fn few_enough<T>(themes: Vec<T>) -> Result<Vec<T>, Problem> {
    if themes.len() <= MOST_THEMES {
        return Ok(themes);
    }
    let message = format!("{} themes are more than the limit of {MOST_THEMES}", themes.len());
    Err(Problem::new(message).hint("keep the favourites, or make two books"))
}

/// What stands between "and"s.
fn pieces(item: &str) -> Vec<String> {
    let spaced = item.replace(['&', '+', '/'], " and ");
    let words: Vec<_> = spaced.split_whitespace().collect();
    let pieces =
        words.split(|word| ["and", "y", "et", "und"].contains(&word.to_lowercase().as_str()));
    pieces.filter(|piece| !piece.is_empty()).map(|piece| piece.join(" ")).collect()
}

/// By one of its names, in the singular or the plural.
fn named(typed: &str) -> Option<Choice> {
    let name = folded(typed);
    if let Some(name) = super::names().into_iter().find(|known| *known == name) {
        return Some(Choice::BuiltIn(name));
    }
    let interest = Box::new(meant(&spelling::key(typed))?);
    Some(Choice::Interest { interest, guessed_from: None })
}

fn meant(key: &str) -> Option<Interest> {
    let exact = MEANINGS.iter().filter(|(known, _)| known == key);
    let alike = MEANINGS.iter().filter(|(known, _)| spelling::is_same_word(known, key));
    // "Shark" means the line on sharks, and not only the picture. But "rats" is not the German "Rat".
    let mut found: Vec<_> = exact.chain(alike).map(|(_, meaning)| *meaning).collect();
    found.sort_by_key(|meaning| match *meaning {
        Meaning::Line(_, language) => (language, 0),
        Meaning::Noun(_, language) => (language, 1),
        Meaning::Picture(_) => (0, 1),
    });
    found.into_iter().find_map(Meaning::interest)
}

/// By a near spelling, by some of its words, or by the library's keywords.
fn guessed(typed: &str) -> Option<Choice> {
    let (words, pictures) = (spelling::words(typed), search::search(typed));
    // A word that the library knows is no slip for another.
    let by_spelling = || pictures.is_empty().then(|| misspelt(&words.concat()))?;
    // The longest run of words, and the last: "big red buses" are buses.
    let by_run = |phrase: &[String]| {
        let mut runs = (1..=phrase.len()).rev().flat_map(|length| phrase.windows(length).rev());
        runs.find_map(|run| meant(&run.concat()))
    };
    let by_words = || words.split(|word| ASIDES.contains(&word.as_str())).find_map(by_run);
    let by_keywords = || {
        let thing = |listing: &search::Listing| {
            let is_it = |thing: &&Thing| listing.names.contains(&thing.name);
            things::all().iter().find(is_it)
        };
        let found: Vec<_> = pictures.iter().filter_map(thing).collect();
        let is_one_picture = found.len() == 1 || library::id_of(typed).is_some();
        Interest::around(
            &found,
            found.first().filter(|_| is_one_picture).and_then(|one| labels(one)),
        )
    };
    let interest = by_spelling().or_else(by_words).or_else(by_keywords)?;
    Some(Choice::Interest { interest: Box::new(interest), guessed_from: Some(typed.into()) })
}

fn misspelt(key: &str) -> Option<Interest> {
    let near = MEANINGS.iter().filter_map(|(known, it)| Some((spelling::slips(key, known)?, it)));
    near.min_by_key(|(slips, _)| *slips)?.1.interest()
}

impl Meaning {
    fn interest(self) -> Option<Interest> {
        match self {
            Self::Line(line, _) => Some(line.clone()),
            // Its noun may say little of its name: `bowling` is "pins".
            Self::Picture(thing) => Interest::around(&[thing], None),
            Self::Noun(word, language) => {
                let has_it = |thing: &&Thing| thing.words(language).contains(&word);
                let found: Vec<_> = things::all().iter().filter(has_it).collect();
                Interest::around(&found, labels(found.first()?))
            }
        }
    }
}

/// `None` where the plural counts helpings, as in "pieces of sushi".
fn labels(thing: &Thing) -> Option<InEach<String>> {
    let mut labels = thing.plurals().map(String::from);
    let counts_helpings = labels[0].contains(" of ");
    labels[0] = labels[0].split(' ').map(capitalised).collect::<Vec<_>>().join(" ");
    (!counts_helpings).then_some(labels)
}

fn unknown(typed: &str) -> Problem {
    let key = spelling::key(typed);
    let words = interests::all().iter().flat_map(|line| line.words.iter().flatten());
    let mut near: Vec<_> = words
        .map(|word| (strsim::jaro_winkler(&key, &spelling::key(word)), word.to_lowercase()))
        .filter(|(likeness, _)| *likeness >= LEAST_LIKENESS)
        .collect();
    near.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut near = interests::distinct(near.iter().map(|(_, word)| word.as_str()));
    near.truncate(SUGGESTIONS);
    let broader = "a broader word, such as `animals`, `sport` or `toys`";
    let hint =
        if near.is_empty() { broader.into() } else { format!("{}, or {broader}", listed(&near)) };
    Problem::new(format!("there is no theme or interest `{typed}`"))
        .hint(format!("try {hint}; `bookc pictures` lists the themes"))
}
