use super::super::clue::{Clue, Relation::*};
use super::super::grid::{Categories, Topic};
use super::super::reading::Reader;
use super::super::sentences::Phrasebook;
use super::super::things;
use super::{made, recipe, words};
use crate::model::Phrase;
use crate::toolkit::grade::Grade;
use crate::toolkit::lexicon;

/// Places, names, things and animals. The first two of each kind of thing are fixed.
fn categories(language: &str) -> Categories {
    let recipe = recipe(&words(language), 3, 4, Grade::Medium);
    let mut categories = made(&recipe, 0).categories;
    assert_eq!([2, 3].map(|i| categories.0[i].topic), [Topic::Thing, Topic::Animal]);
    for (category, keys) in [(2, ["key", "harp", "drum"]), (3, ["dog", "cow", "owl"])] {
        categories.0[category].entries = keys.map(|key| recipe.things.entry(key).unwrap()).into();
    }
    categories
}

#[test]
fn each_type_of_clue_has_these_sentences_and_is_read_back_from_them() {
    let ([mia, ines, luca], [key, harp], dog) =
        ([(1, 0), (1, 1), (1, 2)], [(2, 0), (2, 1)], (3, 0));
    let expected = [
        (Clue::new(Same, &[luca, harp]), "de Luca has the harp.", "de Luca tiene el arpa."),
        (
            Clue::new(NotSame, &[key, dog]),
            "Whoever has the key does not meet the dog.",
            "Quien tiene la llave no ve al perro.",
        ),
        (
            Clue::new(Neither, &[mia, (0, 0), (0, 2)]),
            "Mia finishes neither 1st nor 3rd.",
            "Mia no llega ni en 1.ª ni en 3.ª posición.",
        ),
        (
            Clue::new(Either, &[mia, key, harp]),
            "Mia has either the key or the harp.",
            "Mia tiene la llave o el arpa.",
        ),
        (
            Clue::new(Either, &[mia, key, dog]),
            "Mia either has the key or meets the dog, but not both.",
            "Mia o bien tiene la llave o bien ve al perro, pero no las dos cosas.",
        ),
        (
            Clue::new(Before, &[mia, key]),
            "Whoever has the key finishes somewhere behind Mia.",
            "Quien tiene la llave llega en algún puesto por detrás de Mia.",
        ),
        (
            Clue::new(BeforeBy, &[mia, ines]).by(1),
            "Mia finishes just one place ahead of Inés.",
            "Mia llega justo antes que Inés.",
        ),
        (
            Clue::new(BeforeBy, &[mia, ines]).by(2),
            "Inés finishes exactly two places behind Mia.",
            "Inés llega justo dos puestos después que Mia.",
        ),
        (
            Clue::new(Apart, &[mia, ines]).by(1),
            "Mia finishes either just ahead of or just behind Inés.",
            "Mia llega justo antes o justo después que Inés.",
        ),
        (
            Clue::new(Apart, &[mia, ines]).by(2),
            "Exactly one runner finishes between Mia and Inés.",
            "Entre Mia e Inés llega exactamente una persona.",
        ),
        (
            Clue::new(Pairs, &[mia, ines, key, dog]),
            "Of Mia and Inés, one has the key and the other meets the dog.",
            "De estas dos personas, Mia e Inés, una tiene la llave y la otra ve al perro.",
        ),
        (
            Clue::new(AllDifferent, &[mia, key, dog]),
            "These are three different friends: Mia, whoever has the key, and whoever meets the dog.",
            "Son tres personas distintas: Mia, quien tiene la llave y quien ve al perro.",
        ),
    ];
    for language in ["en", "es"] {
        let book = Phrasebook { words: &words(language), categories: &categories(language) };
        let reader = Reader::new(&book);
        for (variety, (clue, english, spanish)) in expected.iter().enumerate() {
            let sentence = if language == "en" { english } else { spanish };
            assert_eq!(book.sentence(clue, variety), *sentence);
            assert_eq!(reader.meanings(sentence), std::slice::from_ref(clue), "{sentence}");
        }
    }
}

#[test]
fn a_language_that_words_two_clues_alike_is_read_in_both_ways() {
    let mut words = (*words("en")).clone();
    for key in ["logic_grid_ahead", "logic_grid_just_ahead"] {
        words
            .sentences
            .insert(key.into(), vec![Phrase::parse("{first} beats {of_second}.").unwrap()]);
    }
    let categories = categories("en");
    let reader = Reader::new(&Phrasebook { words: &words, categories: &categories });
    assert_eq!(reader.meanings("Mia beats Inés.").len(), 2);
    assert_eq!(reader.meanings("Mia beats Zed."), []);
}

#[test]
fn every_listed_thing_is_in_the_lexicon_and_rivals_are_alike() {
    for key in things::every_key() {
        assert!(lexicon::keys().any(|known| known == key), "{key}");
    }
    let are_alike = |one, other| things::are_alike(one, other, &words("en"));
    assert!(are_alike("apple", "tomato") && are_alike("cat", "tiger") && are_alike("ring", "gem"));
    assert!(are_alike("fish", "shark") && !are_alike("apple", "banana"));
}
