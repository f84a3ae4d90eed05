//! Reads text that will be printed, and refuses what could not be.

use super::reader::{Field, listed};
use crate::diagnostic::{Problem, did_you_mean};
use crate::layout::Phrase;
use crate::text::{self, Typeface};

pub const LONGEST_NAME: usize = 60;
pub const LONGEST_TITLE: usize = 100;
pub const LONGEST_STORY: usize = 240;
pub const LONGEST_DEDICATION: usize = 800;

pub fn plain(typed: &str, longest: usize, typeface: &Typeface) -> Result<String, Problem> {
    let text = text::clean(typed);
    let length = text.chars().count();
    if length > longest {
        return Err(Problem::new(format!(
            "this text has {length} characters, too many for its place on the page"
        ))
        .hint(format!("shorten it to {longest}")));
    }
    text::ensure_printable(&text, typeface).map(|()| text)
}

pub fn name(typed: &str, typeface: &Typeface) -> Result<String, Problem> {
    let name = plain(typed, LONGEST_NAME, typeface)?.replace('\n', " ");
    if name.is_empty() {
        Err(Problem::new("the name is empty").hint("write the child's name, such as \"Ella\""))
    } else {
        Ok(name)
    }
}

/// Text that may use the `known` blanks.
pub fn phrase(field: Field, longest: usize, known: &[&str], typeface: &Typeface) -> Option<Phrase> {
    let phrase = field.check(
        plain(&field.text_or_number()?, longest, typeface).and_then(|text| Phrase::parse(&text)),
    )?;
    let unknown = phrase.blanks().find(|blank| !known.contains(blank)).map(|blank| {
        let hint = did_you_mean(blank, known)
            .unwrap_or_else(|| format!("the blanks here are {}", listed(known)));
        Problem::new(format!("there is nothing to fill `{{{blank}}}` with")).hint(hint)
    });
    unknown.map_or(Some(phrase), |problem| field.fail(problem))
}
