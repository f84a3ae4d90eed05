//! Parses a printed sentence into every clue that it could mean, given the grid's headings.
//!
//! It runs the words files backwards, with its own table of what each sentence says.

use super::clue::{Clue, Item, Relation};
use super::sentences::{DEEDS, OBJECTS, Part, Phrasebook, SUBJECTS};
use crate::model::{Values, Words};
use crate::options::capitalised;

/// Stands round the name of a blank. No sentence holds it.
const FENCE: char = '\u{1}';

/// A sentence's key, and its relation and distance. `None` leaves the relation to its verb.
const MEANINGS: [(&str, Option<Relation>, Option<i32>); 9] = [
    ("logic_grid_says", None, None),
    ("logic_grid_one_of", Some(Relation::Either), None),
    ("logic_grid_pairs", Some(Relation::Pairs), None),
    ("logic_grid_three", Some(Relation::AllDifferent), None),
    ("logic_grid_ahead", Some(Relation::Before), None),
    ("logic_grid_just_ahead", Some(Relation::BeforeBy), Some(1)),
    ("logic_grid_two_ahead", Some(Relation::BeforeBy), Some(2)),
    ("logic_grid_none_between", Some(Relation::Apart), Some(1)),
    ("logic_grid_one_between", Some(Relation::Apart), Some(2)),
];

struct Known {
    part: Part,
    items: Vec<Item>,
    text: String,
}

/// A wording as text and the names of blanks by turns, and its row of [`MEANINGS`].
type Pattern = (Vec<String>, usize);
/// What stands in the blanks for three people, and then for two deeds.
type Filled<'a> = [Option<&'a Known>; 5];

pub struct Reader<'a> {
    words: &'a Words,
    phrases: Vec<Known>,
    patterns: Vec<Pattern>,
}

impl<'a> Reader<'a> {
    pub fn new(book: &Phrasebook<'a>) -> Self {
        let (words, categories) = (book.words, book.categories);
        let mut phrases = Vec::new();
        let mut learn = |part: Part, items: &[Item]| {
            let text = book.phrase(part, items);
            // A phrase stands for an item only if it has the word that heads its row.
            if items.iter().all(|&item| text.contains(&categories.entry(item).label)) {
                phrases.push(Known { part, items: items.to_vec(), text });
            }
        };
        for item in (0..categories.0.len()).flat_map(|category| categories.items(category)) {
            [Part::Who, Part::Whom].into_iter().for_each(|part| learn(part, &[item]));
            if item.0 != categories.names() {
                [Part::Does, Part::DoesNot].into_iter().for_each(|part| learn(part, &[item]));
                for later in categories.items(item.0).filter(|&other| other > item) {
                    learn(Part::DoesEither, &[item, later]);
                    learn(Part::DoesNeither, &[item, later]);
                }
            }
        }

        let blanks = [&SUBJECTS[..], &OBJECTS, &DEEDS].concat();
        let fenced = |values: Values, blank: &&'static str| {
            values.with(blank, format!("{FENCE}{blank}{FENCE}"))
        };
        let values = blanks.iter().fold(Values::default(), fenced);
        let mut patterns = Vec::new();
        for (row, (key, ..)) in MEANINGS.iter().enumerate() {
            for wording in words.wordings(key, &blanks) {
                let pieces = words.fill(wording, &values).split(FENCE).map(String::from).collect();
                patterns.push((pieces, row));
            }
        }
        Self { words, phrases, patterns }
    }

    pub fn meanings(&self, sentence: &str) -> Vec<Clue> {
        let mut clues = Vec::new();
        for (pieces, row) in &self.patterns {
            let mut parses = Vec::new();
            self.parse(sentence, true, pieces, [None; 5], &mut parses);
            clues.extend(parses.into_iter().filter_map(|filled| meaning(*row, filled)));
        }
        clues.dedup();
        clues
    }

    /// Each call takes one text and one blank off `pieces`.
    fn parse<'k>(
        &'k self,
        text: &str,
        is_start: bool,
        pieces: &[String],
        filled: Filled<'k>,
        parses: &mut Vec<Filled<'k>>,
    ) {
        let [before, blank, later @ ..] = pieces else {
            return parses.extend((text == pieces[0]).then_some(filled));
        };
        let place = |blanks: &[&str]| blanks.iter().position(|known| known == blank);
        let (slot, wanted) = match (place(&SUBJECTS), place(&OBJECTS)) {
            (Some(slot), _) => (slot, Some(Part::Who)),
            (_, Some(slot)) => (slot, Some(Part::Whom)),
            _ => (SUBJECTS.len() + place(&DEEDS).unwrap_or(0), None),
        };
        let fits = |known: &&Known| match known.part {
            Part::Who | Part::Whom => wanted == Some(known.part),
            _ => wanted.is_none(),
        };
        for text in self.spellings(before).iter().filter_map(|one| text.strip_prefix(one)) {
            for known in self.phrases.iter().filter(fits) {
                let opening = || (is_start && before.is_empty()).then(|| capitalised(&known.text));
                let rest =
                    text.strip_prefix(&known.text).or_else(|| text.strip_prefix(&opening()?));
                if let Some(rest) = rest {
                    let mut filled = filled;
                    filled[slot] = Some(known);
                    self.parse(rest, false, later, filled, parses);
                }
            }
        }
    }

    /// Its last word may change before a name, as "y" does before "Inés".
    fn spellings(&self, text: &str) -> Vec<String> {
        let changed = self.words.contractions.iter().filter_map(|(pair, changed)| {
            let (word, _) = pair.strip_suffix('-')?.split_once(' ')?;
            Some(format!("{}{changed} ", text.strip_suffix(' ')?.strip_suffix(word)?))
        });
        changed.chain([text.into()]).collect()
    }
}

fn meaning(row: usize, filled: Filled) -> Option<Clue> {
    let (_, relation, n) = MEANINGS[row];
    let mut deeds = filled[SUBJECTS.len()..].iter().flatten().map(|deed| deed.part);
    let relation = match relation {
        Some(relation) => deeds.all(|part| part == Part::Does).then_some(relation)?,
        None => match deeds.next()? {
            Part::DoesNot => Relation::NotSame,
            Part::DoesEither => Relation::Either,
            Part::DoesNeither => Relation::Neither,
            _ => Relation::Same,
        },
    };
    let items = filled.iter().flatten().flat_map(|known| known.items.iter().copied()).collect();
    Some(Clue { relation, items, n })
}
