//! Gathers the book's language from the built-in words, the theme and the user's templates.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::Path;

use super::kinds::{maze, number_path};
use super::prose;
use super::reader::{Field, Reader, Table, folded, listed};
use super::theme::Theme;
use crate::art::library;
use crate::diagnostic::{Diagnostic, Problem, did_you_mean};
use crate::layout::{Noun, Words};
use crate::text::Typeface;

const BUILT_IN: [&str; 2] =
    [include_str!("../../templates/words/en.toml"), include_str!("../../templates/words/es.toml")];
/// Their codes.
pub const LANGUAGES: [&str; 2] = ["en", "es"];
/// English has every sentence, so it says which keys and blanks there are.
const MODEL: &str = "en";
const LONGEST_SENTENCE: usize = 400;

struct Languages<'a> {
    by_code: BTreeMap<String, Words>,
    model: Option<Words>,
    typeface: &'a Typeface,
    /// Whether the file being read is the user's.
    own: bool,
}

pub fn load(
    language: Option<Field>,
    theme: &Theme,
    own: &[&Reader],
    typeface: &Typeface,
    errors: &RefCell<Vec<Diagnostic>>,
) -> Words {
    let mut languages = Languages { by_code: BTreeMap::new(), model: None, typeface, own: false };
    for text in BUILT_IN.into_iter().chain([theme.source]) {
        Reader::new("templates/words".into(), text.into(), Path::new(""), errors)
            .peek(|top| languages.add_all(top));
        languages
            .model
            .get_or_insert_with(|| languages.by_code.get(MODEL).cloned().unwrap_or_default());
    }
    languages.own = true;
    for reader in own {
        reader.peek(|top| languages.add_all(top));
    }

    let chosen = language.and_then(|field| {
        let words = field.one_of(&languages.by_code)?;
        let model = languages.model.iter().flat_map(|model| model.sentences.keys());
        let missing: Vec<_> =
            model.filter(|key| !words.sentences.contains_key(*key) && *key != "any_noun").collect();
        let incomplete = || {
            Problem::new(format!("this language lacks the sentences {}", listed(&missing)))
                .hint("add them to the template's `words`")
        };
        if missing.is_empty() { Some(words) } else { field.fail(incomplete()) }
    });
    chosen.or(languages.by_code.get(MODEL)).cloned().unwrap_or_default()
}

impl Languages<'_> {
    fn add_all(&mut self, top: &Table) -> Option<()> {
        for language in top.get("words")?.table()?.fields() {
            if !language.value().is_table() {
                language.fail::<()>(
                    Problem::new("a sentence must say which language it is in")
                        .hint("put it under `[words.en]`"),
                );
            }
            let entries = language.value().is_table().then(|| language.table()).flatten();
            for field in entries.iter().flat_map(Table::fields) {
                self.add(&folded(language.key), field);
            }
        }
        Some(())
    }

    fn add(&mut self, code: &str, field: Field) -> Option<()> {
        let words = self.by_code.entry(code.into()).or_default();
        let text = |field: Field| {
            field.check(prose::plain(field.text()?, prose::LONGEST_TITLE, self.typeface))
        };
        if self.own && matches!(field.key, "nouns" | "titles") {
            for picture in field.table()?.fields() {
                picture.check(library::find(picture.key));
            }
        }
        if self.own && field.key == "maze_title" {
            words.titles.clear();
        }
        match field.key {
            "nouns" => words.nouns.extend(field.table()?.fields().filter_map(|noun| {
                let mut forms = noun.list(text)?.into_iter();
                Some((folded(noun.key), Noun { one: forms.next()?, many: forms.next() }))
            })),
            "titles" => words.titles.extend(field.table()?.fields().filter_map(|title| {
                Some((
                    folded(title.key),
                    prose::phrase(title, prose::LONGEST_TITLE, &["name"], self.typeface)?,
                ))
            })),
            "contractions" => words.contractions.extend(
                field.table()?.fields().filter_map(|pair| Some((pair.key.to_owned(), text(pair)?))),
            ),
            key => {
                let wordings = match &self.model {
                    Some(model) => {
                        let known = field.check(blanks_for(key, model))?;
                        field.list(|item| {
                            prose::phrase(item, LONGEST_SENTENCE, &known, self.typeface)
                        })?
                    }
                    None => {
                        field.list(|item| item.check(crate::layout::Phrase::parse(item.text()?)))?
                    }
                };
                words.sentences.insert(key.into(), wordings);
            }
        }
        Some(())
    }
}

/// A sentence may use the child's name and age, whatever the English one uses, and its kind's blanks.
fn blanks_for<'a>(key: &str, model: &'a Words) -> Result<Vec<&'a str>, Problem> {
    let wordings = model.sentences.get(key).ok_or_else(|| {
        let hint = did_you_mean(key, model.sentences.keys())
            .unwrap_or_else(|| "templates/words/en.toml lists every sentence".into());
        Problem::new(format!("there is no sentence called `{key}`")).hint(hint)
    })?;
    // Only a sentence with a plain twin can afford blanks that some pages leave empty.
    let nouns = if model.sentences.contains_key(&format!("{key}_plain")) {
        maze::KIND.nouns
    } else {
        &["name", "age"]
    };
    let numbers = if key.starts_with("number_") { number_path::KIND.numbers } else { &[] };
    let mut known: Vec<_> = wordings.iter().flat_map(|phrase| phrase.blanks()).collect();
    known.extend(nouns.iter().chain(numbers));
    known.sort_unstable();
    known.dedup();
    Ok(known)
}
