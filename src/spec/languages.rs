//! Gathers the book's language from the built-in words, the kinds, the theme and users' templates.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::LazyLock;

use super::themes::things;
use super::wording;
use crate::art::library;
use crate::diagnostic::{Diagnostic, Problem, did_you_mean};
use crate::kinds;
use crate::model::languages::{InEach, LANGUAGES, in_each_language};
use crate::model::{BookTitle, NAMELESS, Noun, Phrase, Theme, ThemeFile, Words};
use crate::options::{Field, Given, Reader, Table, folded, listed, one_of, prose};
use crate::puzzle::Kind;
use crate::text::Typeface;

const OF_ANY_BOOK: InEach<&str> = in_each_language!("../../templates/words/", ".toml");
const OF_SECRETS: InEach<&str> = in_each_language!("../../templates/words/secret/", ".toml");
const OF_PARTS: InEach<&str> = in_each_language!("../../templates/words/parts/", ".toml");
const LONGEST_SENTENCE: usize = 400;
/// A language can do without it.
const OPTIONAL: &str = "any_noun";

/// Which books print a sentence.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    AnyBook,
    Secret,
    /// Whatever prints it asks for it by its key.
    Part,
    Kind(&'static str),
}

/// Every built-in file, in each language.
fn files() -> impl Iterator<Item = (Use, &'static [&'static str])> {
    let shared = [(Use::AnyBook, &OF_ANY_BOOK), (Use::Secret, &OF_SECRETS), (Use::Part, &OF_PARTS)];
    let of_kinds = kinds::ALL.iter().map(|kind| (Use::Kind(kind.name), kind.words));
    shared.into_iter().map(|(used_by, texts)| (used_by, &texts[..])).chain(of_kinds)
}

fn parsed<'a>(texts: impl IntoIterator<Item = &'a &'a str>) -> BTreeMap<String, Words> {
    let (mut languages, errors) = (Languages::default(), RefCell::default());
    for text in texts {
        Reader::new("templates/words".into(), (*text).into(), Path::new(""), &errors)
            .peek(|top| languages.add_all(top));
    }
    assert!(errors.borrow().is_empty(), "the built-in words are valid: {errors:?}");
    languages.by_code
}

static BUILT_IN: LazyLock<BTreeMap<String, Words>> =
    LazyLock::new(|| parsed(files().flat_map(|(_, texts)| texts)));

static SENTENCES: LazyLock<BTreeMap<String, Use>> = LazyLock::new(|| {
    let known = |(used_by, texts): (Use, &[&'static str])| {
        let sentences = parsed(&texts[..1]).into_values().flat_map(|words| words.sentences);
        sentences.map(move |(key, _)| (key, used_by))
    };
    files().flat_map(known).collect()
});

#[derive(Default)]
struct Languages<'a> {
    by_code: BTreeMap<String, Words>,
    /// The codes of those in which a user's file says how to name any picture.
    own_any_noun: BTreeSet<String>,
    /// While a user's file is read, the fonts that must be able to set it.
    own: Option<&'a Typeface>,
}

/// `code` is one of [`LANGUAGES`].
pub fn built_in(code: &str) -> &'static Words {
    &BUILT_IN[code]
}

pub fn load(
    language: Option<&Given<String>>,
    theme: &Theme,
    own: &[&Reader],
    typeface: &Typeface,
    errors: &RefCell<Vec<Diagnostic>>,
) -> Words {
    let mut languages = Languages { by_code: BUILT_IN.clone(), ..Languages::default() };
    languages.add_theme(theme, typeface, errors);
    languages.own = Some(typeface);
    for reader in own {
        reader.peek(|top| languages.add_all(top));
    }
    languages.add_nouns(theme);

    let choose = |language: &Given<String>| {
        let words = one_of("language", &language.value, &languages.by_code);
        let complete =
            words.and_then(|words| ensure_has(words, keys_of(Use::AnyBook)).map(|()| words));
        language.check(complete).map_err(|mistake| errors.borrow_mut().push(mistake)).ok()
    };
    language.and_then(choose).unwrap_or(&languages.by_code[LANGUAGES[0]]).clone()
}

/// A kind's sentences matter only to a book that has that kind.
pub fn ensure_covers(words: &Words, kind: &Kind) -> Result<(), Problem> {
    let is_needed = |key: &&str| !kind.later_words.contains(key) && !key.contains(wording::TASK);
    ensure_has(words, keys_of(Use::Kind(kind.name)).filter(is_needed))
}

pub fn ensure_tells_secrets(words: &Words) -> Result<(), Problem> {
    ensure_has(words, keys_of(Use::Secret))
}

/// For a book without a child: whatever English can say without a name, its language must.
pub fn ensure_needs_no_name(words: &Words, kinds: &[&Kind], secret: bool) -> Result<(), Problem> {
    let of_kinds = kinds.iter().map(|kind| Use::Kind(kind.name));
    let uses = of_kinds.chain([Use::AnyBook]).chain(secret.then_some(Use::Secret));
    let needs_name = |words: &Words, key: &str| {
        let has_name = |phrase: &Phrase| phrase.blanks().any(|blank| blank == "name");
        words.sentences.get(key).is_some_and(|wordings| wordings.iter().all(has_name))
            && !words.sentences.contains_key(&format!("{key}{NAMELESS}"))
    };
    let lacking = uses.flat_map(keys_of).filter(|key| needs_name(words, key));
    let twins = lacking.filter(|key| !needs_name(built_in(LANGUAGES[0]), key));
    let twins: Vec<_> = twins.map(|key| format!("{key}{NAMELESS}")).collect();
    ensure_has(words, twins.iter().map(String::as_str))
}

/// Those that a language must have.
fn keys_of(used_by: Use) -> impl Iterator<Item = &'static str> {
    let used = SENTENCES.iter().filter(move |(_, own)| **own == used_by);
    used.map(|(key, _)| key.as_str()).filter(|key| *key != OPTIONAL && !key.ends_with(NAMELESS))
}

pub fn ensure_has<'a>(words: &Words, keys: impl Iterator<Item = &'a str>) -> Result<(), Problem> {
    let missing: Vec<_> = keys.filter(|key| !words.sentences.contains_key(*key)).collect();
    if missing.is_empty() {
        return Ok(());
    }
    Err(Problem::new(format!("this language lacks the sentences {}", listed(&missing)))
        .hint("add them to the template's `words`"))
}

impl<'a> Languages<'a> {
    /// For pictures that no file has named. Outside the theme's journeys, a user's `any_noun` wins.
    fn add_nouns(&mut self, theme: &Theme) {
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
    fn add_theme(&mut self, theme: &Theme, face: &'a Typeface, errors: &RefCell<Vec<Diagnostic>>) {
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

    fn add_all(&mut self, top: &Table) -> Option<()> {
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
