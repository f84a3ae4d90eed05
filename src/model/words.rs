//! One language's sentences and nouns, and how it fills a phrase.

use std::collections::BTreeMap;

use intl_pluralrules::{PluralCategory, PluralRuleType, PluralRules};
use unic_langid::LanguageIdentifier;

use super::Pronoun;
use super::phrase::{Part, Phrase, Values};
use crate::art::{Origin, Picture};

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
    /// Such as "en".
    pub code: String,
    /// Each key has one or more wordings, for variety.
    pub sentences: BTreeMap<String, Vec<Phrase>>,
    pub nouns: BTreeMap<String, Noun>,
    /// For mazes in the shape of these pictures.
    pub titles: BTreeMap<String, Phrase>,
    /// Pairs of words that merge where a noun meets the sentence: "a el" is "al". A pair that
    /// ends in a hyphen changes its first word alone, before those letters: "y i-" is "e".
    pub contractions: BTreeMap<String, String>,
    /// By the name of the case, what a value becomes: as a whole, by its first word ("der "), or
    /// by its ending ("-s").
    pub cases: BTreeMap<String, BTreeMap<String, String>>,
}

/// Ends the key of a sentence's twin, for a book without a child.
pub const NAMELESS: &str = "_nameless";

impl Words {
    /// The wordings of `key` whose blanks are all `known`, or else those of `key_plain`. Without
    /// a name, each gives way to its nameless twin first.
    pub fn wordings(&self, key: &str, known: &[&str]) -> Vec<&Phrase> {
        let usable = |(plain, twin): (&str, &str)| {
            let all = self.sentences.get(&format!("{key}{plain}{twin}")).into_iter().flatten();
            Vec::from_iter(all.filter(|phrase| phrase.blanks().all(|blank| known.contains(&blank))))
        };
        let twins = if known.contains(&"name") { &[""][..] } else { &["", NAMELESS] };
        let keys = ["", "_plain"].into_iter().flat_map(|a| twins.iter().map(move |&b| (a, b)));
        keys.map(usable).find(|wordings| !wordings.is_empty()).unwrap_or_default()
    }

    /// One of those.
    pub fn choose(&self, key: &str, known: &[&str], variety: usize) -> Phrase {
        let wordings = self.wordings(key, known);
        variety.checked_rem(wordings.len()).map(|turn| wordings[turn].clone()).unwrap_or_default()
    }

    /// Only the library's pictures have one: a file's name, such as "IMG 2031", is nothing to print.
    pub fn noun(&self, picture: &Picture) -> Option<Noun> {
        if picture.origin != Origin::Library {
            return None;
        }
        self.nouns.get(&picture.name.replace(' ', "-")).cloned().or_else(|| {
            let one = self.say("any_noun", &Values::default().with("noun", &picture.name));
            (!one.is_empty()).then_some(Noun { one, many: None })
        })
    }

    /// "Mia, Leo and Biscuit".
    pub fn list(&self, items: &[String], and: &str) -> String {
        match items.split_last() {
            Some((last, rest)) if !rest.is_empty() => {
                self.join(format!("{} {and} ", rest.join(", ")), last)
            }
            _ => items.concat(),
        }
    }

    pub fn say(&self, key: &str, values: &Values) -> String {
        self.say_another(key, values, 0)
    }

    /// With the child's name left as a blank, in its case.
    pub fn say_but_name(&self, key: &str, values: &Values) -> String {
        let phrase = self.choose(key, &[&values.blanks()[..], &["name"]].concat(), 0);
        let kept = |part: Part| match part {
            Part::Blank { blank, case } if blank == "name" => {
                Part::Text(case.map_or("{name}".into(), |case| format!("{{name:{case}}}")))
            }
            other => other,
        };
        self.fill(&Phrase(phrase.0.into_iter().map(kept).collect()), values)
    }

    pub fn say_another(&self, key: &str, values: &Values, variety: usize) -> String {
        self.fill(&self.choose(key, &values.blanks(), variety), values)
    }

    pub fn fill(&self, phrase: &Phrase, values: &Values) -> String {
        phrase.0.iter().fold(String::new(), |so_far, part| match part {
            Part::Text(text) => so_far + text,
            Part::Plural { blank, forms } => {
                let value = values.get(blank).unwrap_or_default();
                let form = Pronoun::form(value)
                    .unwrap_or_else(|| self.plural_form(value.parse().ok(), forms.len()));
                so_far + &forms[form.min(forms.len() - 1)]
            }
            Part::Blank { blank, case } => {
                let value = values.get(blank).unwrap_or_default();
                let changed = case.as_ref().and_then(|case| self.in_case(value, case));
                self.join(so_far, changed.as_deref().unwrap_or(value))
            }
        })
    }

    /// For planning: each blank that only the finished puzzle can fill gets a wide guess.
    pub fn fill_roughly(&self, phrase: &Phrase, values: &Values) -> String {
        let guess = |part: &Part| match part {
            Part::Blank { blank, .. } if values.get(blank).is_none() => Part::Text("8888".into()),
            known => known.clone(),
        };
        self.fill(&Phrase(phrase.0.iter().map(guess).collect()), values)
    }

    /// Two forms are the singular and the rest. More are in the order of CLDR's categories, of
    /// those that whole numbers take: one, few and many in Polish.
    fn plural_form(&self, count: Option<u64>, forms: usize) -> usize {
        use PluralCategory::{FEW, MANY, ONE, OTHER, TWO, ZERO};
        let Some(count) = count else { return forms - 1 };
        let language = self.code.split('-').next().and_then(|code| code.parse().ok());
        let rules = language.and_then(|language: LanguageIdentifier| {
            PluralRules::create(language, PluralRuleType::CARDINAL).ok()
        });
        let category = |count: u64| rules.as_ref()?.select(count).ok();
        if forms == 2 {
            return usize::from(count != 1 && category(count) != Some(ONE));
        }
        // Every category of whole numbers has shown itself by then.
        let taken: Vec<_> = (0..=111).filter_map(category).collect();
        let in_order = [ZERO, ONE, TWO, FEW, MANY, OTHER].into_iter().filter(|c| taken.contains(c));
        in_order.map(Some).position(|c| c == category(count)).unwrap_or(forms).min(forms - 1)
    }

    /// `None` if the case leaves it as it is.
    fn in_case(&self, value: &str, case: &str) -> Option<String> {
        let changes = self.cases.get(case)?;
        let by_first_word = || {
            let (first, rest) = value.split_once(' ')?;
            Some(changes.get(&format!("{first} "))?.clone() + rest)
        };
        let by_ending = || {
            let mut cuts = value.char_indices().map(|(at, _)| at).chain([value.len()]);
            cuts.find_map(|at| {
                Some(value[..at].to_owned() + changes.get(&format!("-{}", &value[at..]))?)
            })
        };
        changes.get(value).cloned().or_else(by_first_word).or_else(by_ending)
    }

    fn join(&self, before: String, value: &str) -> String {
        let joined = || {
            let spaced = before.strip_suffix(' ')?;
            let word = spaced.rsplit(' ').next()?.trim_start_matches(|c: char| !c.is_alphabetic());
            let earlier = spaced.strip_suffix(word)?;
            let merged = value.split_once(' ').and_then(|(article, noun)| {
                Some((self.contractions.get(&format!("{word} {article}"))?, noun))
            });
            let (word, rest) = merged.or_else(|| Some((self.before_sound(word, value)?, value)))?;
            let space = if word.ends_with('’') { "" } else { " " };
            Some(format!("{earlier}{word}{space}{rest}"))
        };
        joined().unwrap_or_else(|| before.clone() + value)
    }

    /// What `word` becomes before `next`, by the longest beginning that has a rule.
    fn before_sound(&self, word: &str, next: &str) -> Option<&String> {
        let pair = format!("{word} {}", next.to_lowercase());
        let applies =
            |key: &str| key.strip_suffix('-').is_some_and(|start| pair.starts_with(start));
        let rules = self.contractions.iter().filter(|(key, _)| applies(key));
        rules.max_by_key(|(key, _)| key.len()).map(|(_, changed)| changed)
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
    fn plurals_follow_their_language() {
        let forms = |code: &str, phrase: &str, counts: &[u32]| {
            let (words, phrase) =
                (Words { code: code.into(), ..Words::default() }, Phrase::parse(phrase).unwrap());
            let fill = |count| words.fill(&phrase, &Values::default().with("n", count));
            counts.iter().map(fill).collect::<Vec<_>>().join(" ")
        };
        assert_eq!(forms("en", "{n|one|more}", &[0, 1, 21]), "more one more");
        assert_eq!(forms("fr-ca", "{n|jeu|jeux}", &[0, 1, 2]), "jeu jeu jeux");
        assert_eq!(forms("pl", "{n|rok|lata|lat}", &[1, 3, 5, 12, 22]), "rok lata lat lat lata");
        assert_eq!(forms("pirate", "{n|coin|coins}", &[1, 2]), "coin coins");
    }

    #[test]
    fn a_pronoun_picks_its_form() {
        let of = |pronoun| filled("{who|her|his|their}", Values::default().with("who", pronoun));
        assert_eq!([Pronoun::She, Pronoun::He, Pronoun::They].map(of), ["her", "his", "their"]);
    }

    #[test]
    fn a_conjunction_suits_the_name_that_follows() {
        let rules = [("y i-", "e"), ("y hi-", "e"), ("y hie-", "y")];
        let contractions = rules.map(|(pair, word)| (pair.into(), word.into())).into();
        let words = Words { contractions, ..Words::default() };
        let with = |name: &str| words.list(&["Ana".into(), "Rey".into(), name.into()], "y");
        assert_eq!(
            ["Inés", "Hilda", "Hielo", "Leo"].map(with),
            ["Ana, Rey e Inés", "Ana, Rey e Hilda", "Ana, Rey y Hielo", "Ana, Rey y Leo"]
        );
    }

    #[test]
    fn a_case_changes_a_whole_value_its_article_or_its_ending_before_words_merge() {
        let table = |pairs: &[(&str, &str)]| {
            BTreeMap::from_iter(pairs.iter().map(|&(from, to)| (from.into(), to.into())))
        };
        let dative = table(&[("der ", "dem "), ("der Löwe", "dem Löwen")]);
        let words = Words {
            cases: [("dat".into(), dative), ("gen".into(), table(&[("-", "s"), ("-s", "s’")]))]
                .into(),
            contractions: table(&[("zu dem", "zum"), ("de a-", "d’")]),
            ..Words::default()
        };
        let said = |phrase, value| {
            words.fill(&Phrase::parse(phrase).unwrap(), &Values::default().with("it", value))
        };
        let to = |value| said("zu {it:dat}", value);
        assert_eq!(["der Fisch", "der Löwe", "Pip"].map(to), ["zum Fisch", "zum Löwen", "zu Pip"]);
        assert_eq!(["Mia", "Jonas"].map(|name| said("{it:gen}", name)), ["Mias", "Jonas’"]);
        assert_eq!(["Anna", "Léo"].map(|name| said("de {it}", name)), ["d’Anna", "de Léo"]);
    }

    #[test]
    fn a_nameless_twin_serves_only_where_there_is_no_name_and_no_other_wording() {
        let sentences = [("go", "Go, {name}!"), ("go_nameless", "Go!"), ("go_plain", "Plain")];
        let sentences =
            sentences.map(|(key, text)| (key.into(), vec![Phrase::parse(text).unwrap()]));
        let words = Words { sentences: sentences.into(), ..Words::default() };
        assert_eq!(words.say("go", &Values::default().with("name", "Mia")), "Go, Mia!");
        assert_eq!(words.say("go", &Values::default()), "Go!");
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
