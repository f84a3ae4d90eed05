use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::super::language::Language;
use super::{assert_each_once, built, lines, strings, times};
use crate::age::Age;
use crate::kinds::word_search::{KIND, ages};
use crate::layout::LonePage;
use crate::model::print::LETTER;
use crate::seed::Seed;
use crate::spec::{self, LoneSpec};
use crate::toolkit::spelling::unaccented;

/// As `bookc puzzle` makes them.
fn made(age: u32, book: &str, count: usize) -> Vec<Value> {
    let (age, seed, frame) =
        (Age(age), Seed::new(book).derive(age), LonePage::frame(LETTER).size());
    let spec =
        LoneSpec { kind: &KIND, book, page: "", name: Some("Cassie"), age, seed, count, frame };
    let lone = spec.read().unwrap_or_else(|errors| panic!("{errors}"));
    let medium = LonePage::new(&lone.template, LETTER, age).medium();
    (0..count).map(|i| lone.make(i, &medium, seed.derive(i)).unwrap().data()).collect()
}

/// A rude word is there just as often as the listed words hold it.
fn assert_polite(puzzle: &Value, rude: &BTreeSet<String>) {
    let plain = |text: String| text.chars().map(unaccented).collect::<String>();
    let [grid, meant] =
        [lines(puzzle), strings(puzzle, "words")].map(|lines| [plain(lines.join(" "))]);
    for word in rude {
        assert_eq!(times(word, &grid), times(word, &meant), "{word} in {puzzle}");
    }
}

fn sweep(each_age: usize, themes: &[&str]) {
    for language in spec::LANGUAGES {
        let policed = Language::policed(language);
        let rude = policed.iter().flat_map(|one| &one.rude).map(String::from_iter).collect();
        for (age, theme) in (3..=12).flat_map(|age| themes.iter().map(move |theme| (age, theme))) {
            let book = format!("language = \"{language}\"\n{theme}\n");
            for puzzle in made(age, &book, each_age / themes.len()) {
                assert_each_once(&puzzle);
                assert_polite(&puzzle, &rude);
                let count = strings(&puzzle, "words").len();
                // Long words fill a grid sooner.
                let most = ages::words(Age(age));
                assert!((most - most / 4..=most).contains(&count), "{puzzle}");
                assert_eq!(puzzle["rows"], ages::side(Age(age)), "{puzzle}");
                let directions = serde_json::json!(ages::directions(Age(age)));
                assert_eq!(puzzle["directions"], directions, "{puzzle}");
                assert!(puzzle["crossings"].as_u64().unwrap() as usize >= count / 4, "{puzzle}");
            }
        }
    }
}

#[test]
fn every_age_has_its_size_and_directions_and_no_rude_or_doubled_word() {
    sweep(2, &["theme = \"bugs\""]);
}

#[test]
#[ignore = "makes 10,000 a language"]
fn ten_thousand_a_language_have_no_rude_missing_or_doubled_word() {
    let themes =
        ["", "theme = \"bugs\"", "theme = \"ocean\"", "theme = \"school\"", "theme = \"ballet\""];
    sweep(1000, &themes);
}

#[test]
fn the_filler_follows_the_language() {
    let shares = |language: &str| {
        let page = "words = [\"fizz\"]\nsize = 26\nrepeat = 4";
        let (puzzles, _) = built(12, &format!("language = \"{language}\""), page).unwrap();
        let letters: String = puzzles.iter().flat_map(|one| strings(one, "letters")).collect();
        let mut shares = BTreeMap::new();
        letters.chars().for_each(|c| *shares.entry(c).or_insert(0.0) += 1.0 / (4.0 * 26.0 * 26.0));
        shares
    };
    let distance = |shares: &BTreeMap<char, f64>, language| -> f64 {
        let off = |&(letter, count): &(char, u32)| {
            (shares.get(&letter).unwrap_or(&0.0) - f64::from(count) / 1000.0).abs()
        };
        Language::of(language).unwrap().frequencies.iter().map(off).sum()
    };
    let [english, spanish] = ["en", "es"].map(shares);
    assert!(distance(&english, "en") < 0.12 && distance(&english, "es") > 0.3);
    assert!(distance(&spanish, "es") < 0.12 && distance(&spanish, "en") > 0.3);
    assert!(!english.contains_key(&'Ñ'));
}

#[test]
fn each_language_is_policed_together_with_english() {
    for (code, word) in [("es-mx", "CABRON"), ("fr", "MERDE"), ("de", "SCHEISSE"), ("it", "POO")] {
        let has = |word: &str| {
            let letters: Vec<_> = word.chars().collect();
            Language::policed(code).iter().any(|language| language.rude.contains(&letters))
        };
        assert!(has(word) && has("STUPID") && !has("GARDEN"), "{code}");
    }
}

#[test]
fn the_first_page_has_the_names_and_the_next_has_other_words() {
    let cast = "theme = \"ocean\"\n[[cast]]\nname = \"Mr. Biscuit\"\npicture = \"dog\"";
    let (puzzles, warnings) = built(8, cast, "repeat = 2").unwrap();
    let [first, second] = [0, 1].map(|i| BTreeSet::from_iter(strings(&puzzles[i], "words")));
    assert!(first.contains("ZOE") && first.contains("MRBISCUIT") && warnings.is_empty());
    assert!(!second.contains("ZOE") && first.intersection(&second).count() <= 4, "{second:?}");

    let long = "[[cast]]\nname = \"Great Aunt Wilhelmina\"\npicture = \"dog\"";
    let (_, warnings) = built(5, long, "").unwrap();
    assert!(warnings.contains("`GREAT AUNT WILHELMINA` is too long"), "{warnings}");
}

#[test]
fn a_size_a_grade_and_directions_are_obeyed() {
    let made = |page| built(9, "", page).unwrap().0.remove(0);
    let wide = made("size = \"6x12\"\ngrade = \"easy\"\nword_count = 7");
    assert_eq!((&wide["rows"], &wide["cols"]), (&6.into(), &12.into()));
    assert_eq!(strings(&wide, "words").len(), 7);
    assert_eq!(strings(&wide, "directions"), ["right", "down"]);
    let odd = made("directions = [\"up-left\", \"up\", \"up\"]");
    assert_eq!(strings(&odd, "directions"), ["up", "up-left"]);
}
