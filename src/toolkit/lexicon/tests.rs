use std::collections::BTreeSet;

use super::*;
use crate::model::languages::LANGUAGES;
use crate::text::{Bundled, Typeface};

#[test]
fn every_language_names_the_same_pictures_each_with_its_own_word() {
    let english = Lexicon::of("en").unwrap();
    assert!(english.words.len() >= 300);
    let emoji: BTreeSet<_> = english.words.keys().map(|key| library::id_of(key).unwrap()).collect();
    assert_eq!(emoji.len(), english.words.len());
    for (code, lexicon) in LANGUAGES.map(|code| (code, Lexicon::of(code).unwrap())) {
        assert!(lexicon.words.keys().eq(english.words.keys()), "{code}");
        let spelt = lexicon.words.values().map(|entry| lexicon.spelling().letters(&entry.word));
        assert_eq!(spelt.flatten().collect::<BTreeSet<_>>().len(), english.words.len(), "{code}");
    }
}

#[test]
fn no_clue_gives_its_word_away_and_every_entry_is_whole() {
    let face = Typeface::new(Bundled::Andika.font(), []);
    for (code, lexicon) in LANGUAGES.map(|code| (code, Lexicon::of(code).unwrap())) {
        let spelt = |text: &str| lexicon.spelling().letters(text);
        for Word { word, plural, gender, article, age, rivals, clue, riddle, .. } in
            lexicon.words.values()
        {
            for text in [clue, riddle] {
                let mut said = text.split(|c: char| !c.is_alphabetic()).map(spelt);
                let is_answer =
                    |said| [Some(word), plural.as_ref()].iter().flatten().any(|w| spelt(w) == said);
                assert!(!said.any(is_answer) && face.lacks(text).is_none(), "{word}: {text}");
                assert!(text.chars().count() <= 62, "{text}");
            }
            assert!(
                (4..=12).contains(age) && rivals.iter().all(|r| spelt(r) != spelt(word)),
                "{word}"
            );
            assert_eq!(gender.is_some(), code != "en", "{word}");
            let usual = match code {
                "es" => (*gender == Some(Gender::Feminine)).then_some("el"),
                "fr" => Some("l’"),
                _ => None,
            };
            assert!(article.is_none() || article.as_deref() == usual, "{word}");
        }
    }
}

#[test]
fn every_list_names_known_pictures() {
    let Pictures { unclear, need_color, need_shading } = &*PICTURES;
    let words = &Lexicon::of("en").unwrap().words;
    for key in unclear.iter().chain(need_color).chain(need_shading) {
        assert!(words.contains_key(key), "{key}");
    }
}
