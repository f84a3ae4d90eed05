//! The built-in sentences, the book's language, and which sentences that language must have.

mod gather;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;

use self::gather::Languages;
use super::wording;
use crate::diagnostic::{Diagnostic, Problem};
use crate::kinds;
use crate::model::languages::{InEach, LANGUAGES, in_each_language};
use crate::model::{NAMELESS, Phrase, Theme, Words};
use crate::options::{Given, Reader, listed, one_of};
use crate::puzzle::Kind;
use crate::text::Typeface;

const OF_ANY_BOOK: InEach<&str> = in_each_language!("../../../templates/words/", ".toml");
const OF_SECRETS: InEach<&str> = in_each_language!("../../../templates/words/secret/", ".toml");
const OF_PARTS: InEach<&str> = in_each_language!("../../../templates/words/parts/", ".toml");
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
    let mut languages = Languages::built_in();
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
