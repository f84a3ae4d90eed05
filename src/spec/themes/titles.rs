//! Titles for a book on an interest or on a mix of themes, which has no file to give it one.

use std::collections::BTreeMap;

use crate::model::languages::LANGUAGES;
use crate::model::{BookTitle, Theme, Values};
use crate::options::capitalised;
use crate::spec::languages;

/// A title names no more than this.
const MOST_IN_A_TITLE: usize = 3;

/// By language. One theme is an interest.
pub fn of(themes: &[&Theme]) -> BTreeMap<String, BookTitle> {
    LANGUAGES.into_iter().map(|code| (code.into(), title(themes, code))).collect()
}

fn title(themes: &[&Theme], code: &str) -> BookTitle {
    let words = languages::built_in(code);
    let as_text = |label: &String| label.replace('{', "{{").replace('}', "}}");
    let labels: Option<Vec<_>> =
        themes.iter().map(|theme| theme.labels.get(code).map(as_text)).collect();
    let (key, labels) = match labels {
        Some(labels) if labels.len() == 1 => ("interest_title", labels),
        Some(labels) if labels.len() <= MOST_IN_A_TITLE => ("mix_title", labels),
        _ => ("favorites_title", Vec::new()),
    };
    let things = words.list(&labels, &words.say("mix_and", &Values::default()));
    let values = Values::default().with("Things", capitalised(&things)).with("things", things);
    BookTitle { named: words.say_but_name(key, &values), nameless: words.say(key, &values) }
}
