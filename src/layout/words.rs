//! Every printed sentence, with blanks such as `{name}` and plurals such as `{count|star|stars}`.

use std::collections::BTreeMap;

use crate::diagnostic::Problem;

#[derive(Clone, Debug, PartialEq)]
enum Part {
    Text(String),
    Blank(String),
    Plural { blank: String, one: String, other: String },
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Phrase(Vec<Part>);

/// What fills the blanks. A value is only ever text, whatever braces it holds.
#[derive(Clone, Default)]
pub struct Values(BTreeMap<&'static str, String>);

/// What a sentence calls a picture.
#[derive(Clone)]
pub struct Noun {
    /// With its article: "the shell".
    pub one: String,
    /// Without: "shells".
    pub many: Option<String>,
}

/// One language.
#[derive(Clone, Default)]
pub struct Words {
    /// Each key has one or more wordings, for variety.
    pub sentences: BTreeMap<String, Vec<Phrase>>,
    pub nouns: BTreeMap<String, Noun>,
    /// For mazes in the shape of these pictures.
    pub titles: BTreeMap<String, Phrase>,
    /// Pairs of words that merge where a noun meets the sentence: "a el" is "al".
    pub contractions: BTreeMap<String, String>,
}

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
            parts.push(match inside.split('|').collect::<Vec<_>>()[..] {
                [blank] => Part::Blank(blank.trim().into()),
                [blank, one, other] => Part::Plural {
                    blank: blank.trim().into(),
                    one: one.into(),
                    other: other.into(),
                },
                _ => return Err(malformed("a plural needs exactly two forms")),
            });
            text = after;
        }
        parts.push(Part::Text(text.into()));
        Ok(Self(parts))
    }

    pub fn blanks(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|part| match part {
            Part::Text(_) => None,
            Part::Blank(blank) | Part::Plural { blank, .. } => Some(blank.as_str()),
        })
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

    pub fn blanks(&self) -> Vec<&'static str> {
        self.0.keys().copied().collect()
    }

    pub fn get(&self, blank: &str) -> &str {
        self.0.get(blank).map_or("", String::as_str)
    }
}

impl Words {
    /// A wording of `key` whose blanks are all `known`, or else one of `key_plain`.
    pub fn choose(&self, key: &str, known: &[&str], variety: usize) -> Phrase {
        let usable = |key: &str| {
            let wordings = self
                .sentences
                .get(key)?
                .iter()
                .filter(|phrase| phrase.blanks().all(|blank| known.contains(&blank)));
            let wordings: Vec<_> = wordings.collect();
            Some(wordings[variety.checked_rem(wordings.len())?].clone())
        };
        usable(key).or_else(|| usable(&format!("{key}_plain"))).unwrap_or_default()
    }

    pub fn say(&self, key: &str, values: &Values) -> String {
        self.say_another(key, values, 0)
    }

    pub fn say_another(&self, key: &str, values: &Values, variety: usize) -> String {
        self.fill(&self.choose(key, &values.blanks(), variety), values)
    }

    pub fn fill(&self, phrase: &Phrase, values: &Values) -> String {
        phrase.0.iter().fold(String::new(), |so_far, part| match part {
            Part::Text(text) => so_far + text,
            Part::Plural { blank, one, other } => {
                so_far + if values.get(blank) == "1" { one } else { other }
            }
            Part::Blank(blank) => self.join(so_far, values.get(blank)),
        })
    }

    fn join(&self, before: String, value: &str) -> String {
        let contracted = || {
            let (word, (article, noun)) =
                (before.strip_suffix(' ')?.rsplit(' ').next()?, value.split_once(' ')?);
            let merged = self.contractions.get(&format!("{word} {article}"))?;
            Some(format!("{}{merged} {noun}", &before[..before.len() - word.len() - 1]))
        };
        contracted().unwrap_or_else(|| before.clone() + value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn filled(phrase: &str, values: Values) -> String {
        let words =
            Words { contractions: [("a el".into(), "al".into())].into(), ..Words::default() };
        words.fill(&Phrase::parse(phrase).unwrap(), &values)
    }

    #[test]
    fn plurals_follow_their_number() {
        let count = |n| filled("{count} {count|juego|juegos}", Values::default().with("count", n));
        assert_eq!([count(1), count(2), count(11)], ["1 juego", "2 juegos", "11 juegos"]);
    }

    #[test]
    fn articles_contract_and_names_stay_text() {
        let values = Values::default()
            .with("name", "{start}")
            .with("start", "el pez")
            .with("finish", "la isla");
        assert_eq!(
            filled("{name}, lleva a {start} a {finish} {{ya}}", values),
            "{start}, lleva al pez a la isla {ya}"
        );
    }
}
