use std::collections::BTreeSet;

use serde_json::Value;

use super::KIND;
use super::grid::{Direction, Grid, Placed};
use super::options::Hints;
use super::pool::{Candidate, PictureClue, Role};
use super::recipe::{Crossword, CrosswordRecipe, Headings};
use crate::age::Age;
use crate::geometry::{Rect, Size};
use crate::kinds::testing;
use crate::model::Theme;
use crate::puzzle::{Medium, Palette, Recipe};
use crate::spec::themes;
use crate::toolkit::lattice::Lattice;
use crate::toolkit::lexicon::{self, Lexicon};
use crate::units::Mm;

/// The puzzles as JSON and the warnings, or else the errors.
fn built(age: u32, book: &str, page: &str) -> Result<(Vec<Value>, String), String> {
    let made = testing::bare_book(&KIND, age, book, page)?;
    Ok((testing::puzzles(&made), testing::warnings(&made)))
}

fn field(puzzle: &Value, name: &str) -> Vec<String> {
    let entries = puzzle["entries"].as_array().unwrap().iter();
    entries.filter_map(|entry| entry[name].as_str().map(String::from)).collect()
}

/// A word, its rivals, its row and column, and whether it runs across.
type Laid<'a> = (&'a str, &'a [&'a str], (usize, usize), bool);

fn laid(words: &[Laid]) -> (CrosswordRecipe, Crossword) {
    let candidate = |(word, rivals, ..): &Laid| Candidate {
        rivals: rivals.iter().map(|rival| rival.chars().collect()).collect(),
        picture: Some(PictureClue { name: "cat".into(), own: None }),
        ..Candidate::new(word, word.chars().collect(), Role::Filler)
    };
    let pool: Vec<_> = words.iter().map(candidate).collect();
    let place = |(word, &(_, _, start, across)): (usize, &Laid)| Placed {
        word,
        start,
        direction: if across { Direction::Across } else { Direction::Down },
    };
    let grid = Grid::new(
        words.iter().enumerate().map(place).collect(),
        &pool,
        Hints::None,
        Palette::Color,
    );
    let headings = Headings {
        across: "A".into(),
        down: "D".into(),
        word_bank: "W".into(),
        cast_hint: "C".into(),
        name_hint: "N".into(),
    };
    let recipe = CrosswordRecipe {
        age: Age(6),
        pool,
        size: None,
        hints: Hints::None,
        headings,
        decorations: Vec::new(),
    };
    (
        recipe,
        Crossword {
            grid,
            lattice: Lattice { area: Rect::ZERO, pitch: Mm(12.0) },
            extent: Rect::ZERO,
            limit: [9; 2],
        },
    )
}

fn flaw(recipe: &CrosswordRecipe, puzzle: &Crossword) -> String {
    let verdict = recipe.verify(puzzle, &Medium::bare(Size::ZERO));
    verdict
        .err()
        .map(|problem| problem.message.rsplit(": ").next().unwrap().into())
        .unwrap_or_default()
}

#[test]
fn each_kind_of_sabotage_is_rejected() {
    let (recipe, sound) = laid(&[
        ("FROG", &["TOAD"], (0, 0), true),
        ("FISH", &[], (0, 0), false),
        ("SUN", &[], (2, 0), true),
    ]);
    assert_eq!(sound.grid.entries.iter().map(|entry| entry.number).collect::<Vec<_>>(), [1, 1, 2]);
    let after = |change: fn(&mut Crossword)| {
        let mut puzzle = sound.clone();
        change(&mut puzzle);
        flaw(&recipe, &puzzle)
    };
    assert_eq!(after(|_| ()), "");
    assert_eq!(after(|p| p.grid.letters.extend([((5, 5), 'X')])), "the grid is not one piece");
    assert_eq!(
        after(|p| p.grid.letters.extend([((1, 3), 'O')])),
        "a run of letters has no clue, or a clue no run"
    );
    assert_eq!(
        after(|p| p.grid.letters.extend([((0, 1), 'L')])),
        "an answer is not its clue's word"
    );
    assert_eq!(after(|p| p.grid.entries[2].number = 3), "a clue has the wrong number");
    assert_eq!(
        after(|p| p.grid.entries[0].is_pictured = false),
        "a word has no clue that can be read"
    );
    assert_eq!(
        after(|p| p.grid.printed = p.grid.letters.keys().copied().collect()),
        "half of the letters are printed"
    );
    assert_eq!(after(|p| p.lattice.pitch = Mm(11.9)), "the squares are too small for age 6");
}

#[test]
fn a_rival_that_fits_is_ruled_out_by_a_printed_letter_or_else_rejected() {
    let (recipe, mut puzzle) =
        laid(&[("BOAT", &["BOOT"], (0, 0), true), ("BEE", &[], (0, 0), false)]);
    assert_eq!(
        (Vec::from_iter(puzzle.grid.printed.clone()), flaw(&recipe, &puzzle)),
        (vec![(0, 2)], "".into())
    );
    puzzle.grid.printed.clear();
    assert_eq!(flaw(&recipe, &puzzle), "a rival name fits a clue's squares");

    // Neither rival fits alone, but they fit each other.
    let (recipe, puzzle) =
        laid(&[("FROG", &["TOAD"], (0, 0), true), ("FISH", &["TUNA"], (0, 0), false)]);
    assert_eq!(flaw(&recipe, &puzzle), "a rival name fits a clue's squares");
}

#[test]
fn every_theme_fills_the_ages_grid_with_its_own_words_in_both_languages() {
    for (i, Theme { name: theme, vocabulary, .. }) in themes::all().into_iter().enumerate() {
        for (age, words) in [(5, 5), (7, 8), (9, 12), (12, 18)] {
            let language = ["en", "es"][(i + age as usize) % 2];
            let label = format!("{theme} at {age} in {language}");
            let book = format!("theme = \"{theme}\"\nlanguage = \"{language}\"");
            let puzzle = &built(age, &book, "").expect(&label).0[0];
            let found = field(puzzle, "word");
            assert!(found.len() <= words && found.len() + 2 >= words, "{label}: {found:?}");
            assert!(
                found.len() < 8 || puzzle["crossings"].as_u64().unwrap() > found.len() as u64,
                "{label}"
            );
            let lexicon = Lexicon::of(language).unwrap();
            let spelt = |key| {
                String::from_iter(lexicon.spelling().letters(&lexicon.words[key].word).unwrap())
            };
            let themed: BTreeSet<_> = vocabulary.iter().map(spelt).collect();
            let strays = found.iter().filter(|word| !themed.contains(*word) && *word != "ZOE");
            assert!(strays.count() <= 1, "{label}: {found:?}");
            assert_eq!(field(puzzle, "picture").is_empty(), age > 7, "{label}");
        }
    }
}

#[test]
fn the_name_is_in_the_first_copy_and_copies_share_few_words() {
    let puzzles = built(8, "theme = \"farm\"", "repeat = 2").unwrap().0;
    let [first, second] = [0, 1].map(|i| BTreeSet::from_iter(field(&puzzles[i], "word")));
    assert!(first.contains("ZOE") && !second.contains("ZOE"), "{first:?} {second:?}");
    assert!(first.intersection(&second).count() <= 3, "{first:?} {second:?}");
}

#[test]
fn pictures_that_need_their_colour_stay_out_of_grey_books() {
    let puzzles = built(7, "theme = \"sweets\"\n[print]\ncolor = false", "repeat = 6").unwrap().0;
    let mut pictures = puzzles.iter().flat_map(|puzzle| field(puzzle, "picture"));
    let sweets = themes::all().into_iter().find(|theme| theme.name == "sweets").unwrap();
    assert!(sweets.vocabulary.iter().any(|key| !lexicon::is_clear(key, Palette::Grey)));
    assert!(pictures.all(|picture| lexicon::is_clear(&picture, Palette::Grey)));
}

#[test]
fn a_users_words_are_all_placed_or_named() {
    let words = "words = [\"León\", \"ARAÑA\", { word = \"pez espada\", clue = \"Tiene un pico largo, {name}.\" }, \
                 { word = \"sapo\", picture = \"frog\" }";
    let (puzzles, warnings) = built(9, "language = \"es\"", &format!("{words}]")).unwrap();
    let placed = BTreeSet::from_iter(field(&puzzles[0], "word"));
    assert_eq!(
        (placed, warnings),
        (["LEON", "ARAÑA", "PEZESPADA", "SAPO"].map(String::from).into(), "".into())
    );
    assert!(field(&puzzles[0], "clue").contains(&"Tiene un pico largo, Zoë. (3,\u{a0}6)".into()));

    let stray = format!("{words}, {{ word = \"kiwi\", clue = \"Una fruta\" }}]");
    assert!(built(9, "language = \"es\"", &stray).unwrap().1.contains("no place for `kiwi`"));
    let (linked, warnings) = built(9, "language = \"es\"", &format!("{stray}\nsize = 8")).unwrap();
    assert_eq!((field(&linked[0], "word").len(), warnings), (8, "".into()));
}

#[test]
fn each_mistake_names_its_cause() {
    let long_clues = (b'a'..=b'z')
        .map(|c| format!("{{ word = \"a{}\", clue = \"{}\" }},", c as char, "so long ".repeat(14)));
    let long_clues = format!("words = [{}]", long_clues.collect::<String>());
    for (book, page, expected) in [
        ("", "words = [\"cat\", \"because\", \"why\"]", "no clue for `because`, `why`"),
        ("", "words = [\"cat\", \"Cat\"]", "`cat` is in the list twice"),
        ("", "words = [\"cats\", \"ant\"]", "did you mean `cat`?"),
        ("", "words = \"cat, ant\"", "its own quotes"),
        ("", "words = [\"cat\"]", "one word makes no crossword"),
        ("", "words = [\"cat\", \"dog\"]", "no place for"),
        ("", "words = [\"cat\", \"ant\", \"bat\"]\nsize = 2", "less than the 3 words"),
        ("", "words = [\"cat\", { word = \"R2D2\", clue = \"A robot\" }]", "no digits"),
        ("", "words = [\"cat\", { clue = \"A pet\" }]", "has no `word`"),
        ("[print]\nsize = \"a5\"", &long_clues, "do not fit on the page"),
        ("[print]\nsize = \"a5\"", "size = 30", "a larger page"),
    ] {
        let errors = built(8, book, page).unwrap_err();
        assert!(errors.contains(expected), "{expected}: {errors}");
    }
}

#[test]
fn a_word_that_is_left_out_gets_its_own_cause_and_the_rest_stay() {
    let long = "size = 5\nwords = [{ word = \"Maximiliano\", picture = \"baby\" }]";
    let (puzzles, warnings) = built(5, "[print]\nsize = \"a5\"", long).unwrap();
    assert!(
        field(&puzzles[0], "word").len() == 4 && warnings.contains("holds words of up to"),
        "{warnings}"
    );

    let twice = "with_name = true\nsize = 4\nwords = [{ word = \"zoe\", clue = \"Me\" }]";
    assert_eq!(built(8, "", twice).unwrap().1, "");
    let tiny = ["at", "to", "on"].map(|word| format!("{{ word = \"{word}\", clue = \"?\" }}"));
    assert_eq!(built(7, "", &format!("words = [{}]", tiny.join(","))).unwrap().1, "");
}

#[test]
fn the_smallest_pool_gives_many_different_crosswords() {
    let book = "theme = \"space\"\ntemplate = \"ink-saver\"";
    assert_eq!(built(4, book, "repeat = 20").unwrap().0.len(), 20);
}
