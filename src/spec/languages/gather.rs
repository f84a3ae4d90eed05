//! Reads `[words]` tables into languages, each file over those before it.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::{BUILT_IN, OPTIONAL, SENTENCES, Use};
use crate::art::library;
use crate::diagnostic::{Diagnostic, Problem, did_you_mean};
use crate::kinds;
use crate::model::{BookTitle, NAMELESS, Noun, Phrase, Theme, ThemeFile, Words};
use crate::options::{Field, Reader, Table, folded, prose};
use crate::spec::themes::things;
use crate::text::Typeface;

const LONGEST_SENTENCE: usize = 400;

#[derive(Default)]
pub struct Languages<'a> {
    pub by_code: BTreeMap<String, Words>,
    /// The codes of those in which a user's file says how to name any picture.
    own_any_noun: BTreeSet<String>,
    /// While a user's file is read, the fonts that must be able to set it.
    pub own: Option<&'a Typeface>,
}

impl<'a> Languages<'a> {
    pub fn built_in() -> Self {
        Self { by_code: BUILT_IN.clone(), ..Self::default() }
    }

    /// For pictures that no file has named. Outside the theme's journeys, a user's `any_noun` wins.
    pub fn add_nouns(&mut self, theme: &Theme) {
        for (code, words) in &mut self.by_code {
            let has_own_rule = self.own_any_noun.contains(code);
            for (name, noun) in things::nouns(code) {
                if !has_own_rule || theme.journeys.iter().any(|journey| journey.contains(&name)) {
                    words.nouns.entry(name).or_insert(noun);
                }
            }
        }
    }

    /// What its mazes are called, and its own sentences.
    pub fn add_theme(
        &mut self,
        theme: &Theme,
        face: &'a Typeface,
        errors: &RefCell<Vec<Diagnostic>>,
    ) {
        for (code, words) in &mut self.by_code {
            let title = |shape: &String| {
                Some((shape.clone(), Phrase::parse(things::title(shape, code)?).ok()?))
            };
            words.titles.extend(theme.shapes.iter().filter_map(title));
        }
        for ThemeFile { source, is_own } in &theme.files {
            self.own = is_own.then_some(face);
            Reader::new(source.name.clone(), source.text.clone(), Path::new(""), errors)
                .peek(|top| self.add_all(top));
        }
        for (code, BookTitle { named, nameless }) in &theme.book_titles {
            for (twin, title) in [("", named), (NAMELESS, nameless)] {
                match prose::phrase(title, &["name"], face) {
                    Ok(title) => {
                        let words = self.by_code.entry(code.clone()).or_default();
                        words.sentences.insert(format!("book_title{twin}"), vec![title]);
                    }
                    Err(problem) => errors.borrow_mut().push(problem.into()),
                }
            }
        }
    }

    pub fn add_all(&mut self, top: &Table) -> Option<()> {
        for language in top.get("words")?.table()?.fields() {
            if !language.value().is_table() {
                language.fail::<()>(
                    Problem::new("a sentence must say which language it is in")
                        .hint("put it under `[words.en]`"),
                );
                continue;
            }
            for field in language.table()?.fields() {
                self.add(&folded(language.key), field);
            }
        }
        Some(())
    }

    fn add(&mut self, code: &str, field: Field) -> Option<()> {
        let own = self.own;
        let words = self.by_code.entry(code.into()).or_default();
        words.code = code.into();
        let text = |field: Field| match own {
            Some(face) => field.check(prose::plain(field.text()?, prose::LONGEST_TITLE, face)),
            None => field.text().map(String::from),
        };
        let phrase = |field: Field, longest, known: &[&str]| {
            let typed = field.text_or_number()?;
            field.check(match own {
                Some(face) => prose::within(&typed, longest)
                    .and_then(|text| prose::phrase(&text, known, face)),
                None => Phrase::parse(&typed),
            })
        };
        if own.is_some() && matches!(field.key, "nouns" | "titles") {
            for picture in field.table()?.fields() {
                picture.check(library::find(picture.key));
            }
        }
        // The theme's titles are for its mazes, and would hide the user's.
        if own.is_some() && field.key == "maze_title" {
            words.titles.clear();
        }
        if own.is_some() && field.key == OPTIONAL {
            self.own_any_noun.insert(code.into());
        }
        match field.key {
            "nouns" => words.nouns.extend(field.table()?.fields().filter_map(|noun| {
                let mut forms = noun.list(text)?.into_iter();
                Some((folded(noun.key), Noun { one: forms.next()?, many: forms.next() }))
            })),
            "titles" => words.titles.extend(field.table()?.fields().filter_map(|title| {
                Some((folded(title.key), phrase(title, prose::LONGEST_TITLE, &["name"])?))
            })),
            "contractions" => words.contractions.extend(
                field.table()?.fields().filter_map(|pair| Some((pair.key.to_owned(), text(pair)?))),
            ),
            "cases" => {
                for case in field.table()?.fields() {
                    // The space after a first word is part of the change, and cleaning drops it.
                    let change = |pair: Field| {
                        let space = if own.is_some() && pair.key.ends_with(' ') { " " } else { "" };
                        Some((pair.key.to_owned(), text(pair)? + space))
                    };
                    let changes = case.table()?.fields().filter_map(change);
                    words.cases.entry(case.key.into()).or_default().extend(changes);
                }
            }
            key => {
                let known = if own.is_some() { field.check(blanks_for(key))? } else { Vec::new() };
                let wordings = field.list(|item| phrase(item, LONGEST_SENTENCE, &known))?;
                words.sentences.insert(key.into(), wordings);
            }
        }
        Some(())
    }
}

/// A sentence may use the child's name and age, whatever any built-in one uses, and its kind's blanks.
fn blanks_for(key: &str) -> Result<Vec<&'static str>, Problem> {
    let key = key.strip_suffix(NAMELESS).unwrap_or(key);
    let used_by = SENTENCES.get(key).ok_or_else(|| {
        let hint = did_you_mean(key, SENTENCES.keys())
            .unwrap_or_else(|| "docs/templates.md says where the sentences are listed".into());
        Problem::new(format!("there is no sentence called `{key}`")).hint(hint)
    })?;
    let wordings = BUILT_IN.values().filter_map(|words| words.sentences.get(key)).flatten();
    let mut known: Vec<_> = wordings.flat_map(Phrase::blanks).collect();
    known.extend(["name", "age"]);
    if let Some(kind) = kinds::ALL.iter().find(|kind| *used_by == Use::Kind(kind.name)) {
        known.extend(kind.puzzle_blanks);
        // Only a sentence with a plain twin can afford blanks that some pages leave empty.
        if SENTENCES.contains_key(&format!("{key}_plain")) {
            known.extend(kind.page_blanks);
        }
    }
    known.sort_unstable();
    known.dedup();
    Ok(known)
}
