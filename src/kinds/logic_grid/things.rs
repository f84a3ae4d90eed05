//! Chooses the things of a puzzle: the theme's first, and no two that a child could confuse.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use rand::RngExt;
use serde::Deserialize;

use super::ages;
use super::grid::{Entry, Topic};
use super::sentences::listed;
use crate::age::Age;
use crate::diagnostic::Problem;
use crate::model::{Values, Words};
use crate::puzzle::Palette;
use crate::seed::Rng;
use crate::toolkit::lexicon::{self, Lexicon, Word};

/// In letters. A longer word makes the headings take too much of the page.
const LONGEST_WORD: usize = 10;
/// How far down a theme's list chance may move a thing.
const SHUFFLE: usize = 30;
/// A theme's typical things count for more in the choice of a topic: this many places down, half.
const HALF_AS_TYPICAL: f64 = 6.0;
/// A topic may come first if it suits the theme at least this share as well as the best.
const FIT_TO_LEAD: f64 = 0.6;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Lists<T> {
    alike: Vec<T>,
    topics: BTreeMap<Topic, T>,
}

static LISTS: LazyLock<Lists<Vec<String>>> = LazyLock::new(|| {
    let Lists::<String> { alike, topics } =
        toml::from_str(include_str!("things.toml")).expect("the built-in lists are valid");
    let split = |line: &String| line.split_whitespace().map(String::from).collect();
    let topics = topics.iter().map(|(&topic, line)| (topic, split(line))).collect();
    Lists { alike: alike.iter().map(split).collect(), topics }
});

/// What one page may draw on.
pub struct Things {
    pub words: Arc<Words>,
    pub age: Age,
    /// The theme's keys, the most typical first.
    pub theme: Vec<String>,
    /// The keys of the pictures that stand for somebody.
    pub faces: Vec<&'static str>,
    /// In small letters. No thing is called what somebody is.
    pub names: Vec<String>,
}

impl Things {
    /// Those that suit the theme best come first, and `turn` varies the first among the good ones.
    pub fn topics(&self, turn: usize) -> Vec<Topic> {
        let fit = |(&topic, keys): (&Topic, &Vec<String>)| {
            let places = keys.iter().filter_map(|key| self.place_in_theme(key));
            let worth = places.map(|place| 1.0 / (HALF_AS_TYPICAL + place as f64));
            let is_named = keys.iter().any(|key| self.label(key).is_some());
            (topic, if is_named { worth.sum::<f64>().abs() } else { -1.0 })
        };
        let mut fits: Vec<_> = LISTS.topics.iter().map(fit).collect();
        fits.sort_by(|a, b| b.1.total_cmp(&a.1));
        let good = fits.iter().filter(|one| one.1 >= FIT_TO_LEAD * fits[0].1).count().max(1);
        fits[..good].rotate_left(turn % good);
        fits.into_iter().map(|one| one.0).collect()
    }

    /// `count` for each topic.
    pub fn choose(
        &self,
        topics: &[Topic],
        count: usize,
        palette: Palette,
        rng: &mut Rng,
    ) -> Result<Vec<Vec<Entry>>, Problem> {
        let (mut taken, mut all) = (self.faces.clone(), Vec::new());
        for topic in topics {
            let mut cost = |key: &str| match self.place_in_theme(key) {
                Some(place) => place + rng.random_range(0..SHUFFLE),
                None => self.theme.len() + SHUFFLE + usize::from(rng.random::<u16>()),
            };
            let mut keys: Vec<_> = LISTS.topics[topic].iter().map(|key| (cost(key), key)).collect();
            keys.sort();
            let mut entries = Vec::new();
            for (_, key) in keys {
                if entries.len() < count
                    && self.suits(key, palette)
                    && taken.iter().all(|other| !are_alike(key, other, &self.words))
                {
                    taken.push(key);
                    entries.extend(self.entry(key));
                }
            }
            if entries.len() < count {
                let some = LISTS.topics[topic].iter().filter(|key| self.label(key).is_none());
                let some = crate::options::listed(&Vec::from_iter(some.take(count)));
                return Err(Problem::new("this language names too few things for a logic grid")
                    .hint(format!("add more to the template's `nouns`, such as {some}")));
            }
            entries.sort_by(|a, b| a.label.cmp(&b.label));
            all.push(entries);
        }
        Ok(all)
    }

    /// `None` if the language has no word for it.
    pub fn entry(&self, key: &str) -> Option<Entry> {
        let plain = Entry { picture: Some(key.into()), ..Entry::plain(self.label(key)?) };
        let Some(word) = word(key, &self.words) else { return Some(plain) };
        let values =
            Values::default().with("noun", &word.word).with_any("article", word.article.as_ref());
        let form = |key: &str| match &word.article {
            Some(_) => self.words.say("logic_grid_with_own_article", &values),
            None => listed(&self.words, key, word.gender.map_or(0, |one| one as usize), &values),
        };
        Some(Entry { forms: ["logic_grid_after_verb", "logic_grid_in_who"].map(form), ..plain })
    }

    /// A language of the user's own has no lexicon, but may have `nouns`.
    fn label(&self, key: &str) -> Option<&str> {
        match word(key, &self.words) {
            Some(word) => Some(&word.word),
            None => self.words.nouns.get(key).map(|noun| noun.one.as_str()),
        }
    }

    fn place_in_theme(&self, key: &str) -> Option<usize> {
        self.theme.iter().position(|member| member == key)
    }

    fn suits(&self, key: &str, palette: Palette) -> bool {
        let is_easy = |word: &Word| {
            word.age <= ages::vocabulary(self.age) && word.word.chars().count() <= LONGEST_WORD
        };
        self.label(key).is_some_and(|label| !self.names.contains(&label.to_lowercase()))
            && word(key, &self.words).is_none_or(is_easy)
            && lexicon::is_clear(key, palette)
    }
}

/// Whether a child could take one picture for the other, or call it by the other's name.
pub fn are_alike(one: &str, other: &str, words: &Words) -> bool {
    let has_both =
        |line: &Vec<String>| [one, other].iter().all(|key| line.iter().any(|x| x == key));
    let are_rivals =
        |(a, b): (&Word, &Word)| a.rivals.contains(&b.word) || b.rivals.contains(&a.word);
    one == other
        || LISTS.alike.iter().any(has_both)
        || word(one, words).zip(word(other, words)).is_some_and(are_rivals)
}

fn word(key: &str, words: &Words) -> Option<&'static Word> {
    Lexicon::of(&words.code)?.words.get(key)
}

#[cfg(test)]
pub fn every_key() -> impl Iterator<Item = &'static String> {
    LISTS.topics.values().chain(&LISTS.alike).flatten()
}
