//! Text with blanks such as `{name}`, and forms that a number or a pronoun picks from, such as
//! `{count|star|stars}` and `{pronoun|her|his|their}`. A blank may name a case: `{finish:dat}`.

use std::collections::BTreeMap;

use crate::diagnostic::Problem;

/// No language has more.
const MOST_PLURAL_FORMS: usize = 6;
const SENTENCE_ENDS: [char; 4] = ['.', '!', '?', '…'];
/// French puts a space before its own.
const CLOSING_QUOTES: [char; 5] = ['”', '“', '»', '"', ' '];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Part {
    Text(String),
    Blank { blank: String, case: Option<String> },
    Plural { blank: String, forms: Vec<String> },
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Phrase(pub(super) Vec<Part>);

/// What fills the blanks. A value is only ever text, whatever braces it holds.
#[derive(Clone, Default)]
pub struct Values(BTreeMap<&'static str, String>);

impl Phrase {
    pub fn parse(mut text: &str) -> Result<Self, Problem> {
        let malformed = |what: &str| {
            Problem::new(what).hint("write `{name}` for a blank, `{count|star|stars}` for a plural, or `{{` for a brace")
        };
        let mut parts = Vec::new();
        while let Some(at) = text.find(['{', '}']) {
            let (before, rest) = text.split_at(at);
            parts.push(Part::Text(before.into()));
            if rest.starts_with("{{") || rest.starts_with("}}") {
                parts.push(Part::Text(rest[..1].into()));
                text = &rest[2..];
                continue;
            }
            let (inside, after) = rest
                .strip_prefix('{')
                .and_then(|rest| rest.split_once('}'))
                .ok_or_else(|| malformed("a brace has no partner"))?;
            let mut pieces = inside.split('|');
            let head = pieces.next().unwrap_or_default();
            let (blank, case) = head.split_once(':').map_or((head, None), |(a, b)| (a, Some(b)));
            let (blank, case) = (blank.trim().into(), case.map(|case| case.trim().into()));
            let forms: Vec<_> = pieces.map(String::from).collect();
            parts.push(match forms.len() {
                0 => Part::Blank { blank, case },
                2..=MOST_PLURAL_FORMS => Part::Plural { blank, forms },
                _ => return Err(malformed("a plural needs two to six forms")),
            });
            text = after;
        }
        parts.push(Part::Text(text.into()));
        Ok(Self(parts))
    }

    pub fn blanks(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|part| match part {
            Part::Text(_) => None,
            Part::Blank { blank, .. } | Part::Plural { blank, .. } => Some(blank.as_str()),
        })
    }

    /// The whole sentences that come before the first of these blanks.
    pub fn sentences_before(&self, blanks: &[&str]) -> Self {
        let is_it =
            |part: &&Part| matches!(part, Part::Blank { blank, .. } if blanks.contains(&&**blank));
        let mut parts: Vec<_> = self.0.iter().take_while(|part| !is_it(part)).cloned().collect();
        while let Some(last) = parts.pop() {
            let Part::Text(text) = last else { continue };
            let ends_one =
                |before: &&str| before.trim_end_matches(CLOSING_QUOTES).ends_with(SENTENCE_ENDS);
            let breaks = text.rmatch_indices(' ').filter(|(at, _)| !text[*at..].starts_with(" »"));
            if let Some(whole) = breaks.map(|(at, _)| &text[..at]).find(ends_one) {
                parts.push(Part::Text(whole.into()));
                break;
            }
        }
        Self(parts)
    }
}

/// Plain text, whatever braces it holds.
impl From<String> for Phrase {
    fn from(text: String) -> Self {
        Self(vec![Part::Text(text)])
    }
}

impl Values {
    pub fn with(mut self, blank: &'static str, value: impl ToString) -> Self {
        self.0.insert(blank, value.to_string());
        self
    }

    pub fn with_any(self, blank: &'static str, value: Option<impl ToString>) -> Self {
        value.into_iter().fold(self, |values, value| values.with(blank, value))
    }

    pub fn and(mut self, more: &Self) -> Self {
        self.0.extend(more.0.clone());
        self
    }

    /// With `stand_in` wherever a value has one of these names as a whole word.
    pub fn renamed(&self, names: &[&str], stand_in: &str) -> Self {
        let rename = |value: String, name: &&str| {
            let (mut renamed, mut from) = (String::new(), 0);
            for (at, _) in whole_words(&value, name) {
                renamed = renamed + &value[from..at] + stand_in;
                from = at + name.len();
            }
            renamed + &value[from..]
        };
        let values = self.0.iter();
        Self(
            values
                .map(|(&blank, value)| (blank, names.iter().fold(value.clone(), rename)))
                .collect(),
        )
    }

    pub fn blanks(&self) -> Vec<&'static str> {
        self.0.keys().copied().collect()
    }

    pub fn get(&self, blank: &str) -> Option<&str> {
        self.0.get(blank).map(String::as_str)
    }
}

/// Where `words` stand in `text`, other than as part of a longer word.
pub fn whole_words<'a>(text: &'a str, words: &'a str) -> impl Iterator<Item = (usize, &'a str)> {
    text.match_indices(words).filter(|&(at, _)| {
        !text[..at].ends_with(char::is_alphanumeric)
            && !text[at + words.len()..].starts_with(char::is_alphanumeric)
    })
}
