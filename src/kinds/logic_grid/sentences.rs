//! Words each clue. All grammar is in the words files, which give whole phrases and sentences.

use super::clue::{Clue, Item, Relation};
use super::grid::{Categories, Topic};
use crate::model::{Values, Words};
use crate::options::capitalised;

/// The blanks for a clue's first three items as subjects, and for two after a preposition.
pub const SUBJECTS: [&str; 3] = ["first", "second", "third"];
pub const OBJECTS: [&str; 2] = ["of_first", "of_second"];
/// The blanks for what somebody does.
pub const DEEDS: [&str; 2] = ["does", "or_does"];

/// A topic's phrases.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Who,
    Whom,
    Does,
    DoesNot,
    DoesEither,
    DoesNeither,
}

pub struct Phrasebook<'a> {
    pub words: &'a Words,
    pub categories: &'a Categories,
}

impl Phrasebook<'_> {
    /// `items` are one item, or two of a category.
    pub fn phrase(&self, part: Part, items: &[Item]) -> String {
        let topic = self.categories.0[items[0].0].topic;
        let form = usize::from(matches!(part, Part::Who | Part::Whom));
        let mut things = items.iter().map(|&item| &self.categories.entry(item).forms[form]);
        let values =
            Values::default().with_any("thing", things.next()).with_any("other", things.next());
        if topic == Topic::Name {
            return values.get("thing").unwrap_or_default().into();
        }
        let name = ["who", "whom", "does", "does_not", "either", "neither"][part as usize];
        self.words.say(&topic.key(name), &values)
    }

    /// `variety` chooses among a sentence's wordings.
    pub fn sentence(&self, clue: &Clue, variety: usize) -> String {
        let items = &clue.items[..];
        let does = |i: usize| self.phrase(Part::Does, &items[i..=i]);
        let says = |part: Part| ("says", vec![self.phrase(part, &items[1..])]);
        let (key, deeds) = match (clue.relation, clue.n) {
            (Relation::Same, _) => says(Part::Does),
            (Relation::NotSame, _) => says(Part::DoesNot),
            (Relation::Neither, _) => says(Part::DoesNeither),
            (Relation::Either, _) if items[1].0 == items[2].0 => says(Part::DoesEither),
            (Relation::Either, _) => ("one_of", vec![does(1), does(2)]),
            (Relation::Pairs, _) => ("pairs", vec![does(2), does(3)]),
            (Relation::AllDifferent, _) => ("three", vec![]),
            (Relation::Before, _) => ("ahead", vec![]),
            (Relation::BeforeBy, Some(1)) => ("just_ahead", vec![]),
            (Relation::BeforeBy, Some(2)) => ("two_ahead", vec![]),
            (Relation::Apart, Some(1)) => ("none_between", vec![]),
            (Relation::Apart, Some(2)) => ("one_between", vec![]),
            // No such clue is composed, and the verifier refuses an empty sentence.
            _ => return String::new(),
        };
        let named = |blanks: &'static [&'static str], part: Part| {
            blanks.iter().zip(items).map(move |(blank, item)| (*blank, self.phrase(part, &[*item])))
        };
        let blanks = named(&SUBJECTS, Part::Who).chain(named(&OBJECTS, Part::Whom));
        let values = blanks
            .chain(DEEDS.into_iter().zip(deeds))
            .fold(Values::default(), |values, (blank, phrase)| values.with(blank, phrase));
        let text = self.words.say_another(&format!("logic_grid_{key}"), &values, variety);
        let names = &self.categories.0[self.categories.names()].entries;
        let opens_with = |name: &str| text.strip_prefix(name).is_some_and(|s| s.starts_with(' '));
        // A name keeps its own capitals.
        if names.iter().any(|name| opens_with(&name.label)) { text } else { capitalised(&text) }
    }
}

/// The `index`th wording of a key whose list has an order. A shorter list gives its last.
pub fn listed(words: &Words, key: &str, index: usize, values: &Values) -> String {
    let all = words.wordings(key, &values.blanks());
    all.get(index).or(all.last()).map(|phrase| words.fill(phrase, values)).unwrap_or_default()
}
