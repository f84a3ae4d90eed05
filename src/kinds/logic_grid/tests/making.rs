use std::collections::BTreeSet;

use serde_json::Value;

use super::super::clue::{Clue, Relation};
use super::super::grid::LogicGrid;

use super::super::KIND;
use super::super::recipe::GridRecipe;
use super::super::sentences::Phrasebook;
use super::{MEDIUM, made, recipe, words};
use crate::kinds::testing;
use crate::puzzle::Recipe;
use crate::spec;
use crate::toolkit::grade::Grade;

/// Every size and grade that a spec may ask for.
fn all_recipes(language: &str) -> Vec<GridRecipe> {
    let words = words(language);
    let sizes = (3..=5).flat_map(|people| (2..=5).map(move |categories| (people, categories)));
    let all = sizes.flat_map(|size| Grade::ALL.map(|grade| (size, grade)));
    let possible = all.filter(|&one| one != ((3, 2), Grade::Hard));
    possible
        .map(|((people, categories), grade)| recipe(&words, people, categories, grade))
        .collect()
}

/// The puzzles as JSON, or else the errors.
fn built(age: u32, rest: &str, page: &str) -> Result<Vec<Value>, String> {
    Ok(testing::puzzles(&testing::book(&KIND, age, rest, page)?))
}

#[test]
fn every_size_and_grade_is_made() {
    for (seed, recipe) in all_recipes("es").iter().enumerate() {
        let size = made(recipe, seed).categories.dimensions();
        assert_eq!((size.people, size.categories), (recipe.people.len(), *recipe.categories.end()));
    }
}

#[test]
fn a_broken_puzzle_is_rejected_for_its_fault() {
    let mut recipe = recipe(&words("en"), 4, 4, Grade::Medium);
    let sound = made(&recipe, 1);
    let add = |grid: &mut LogicGrid, row: usize| {
        let items = [(1, grid.solution[0][1]), (2, grid.solution[row][2])];
        let clue = Clue::new(Relation::Same, &items);
        let book = Phrasebook { words: &recipe.things.words, categories: &grid.categories };
        grid.sentences.push(book.sentence(&clue, 0));
        grid.clues.push(clue);
    };
    let rejects = |fault: &str, spoil: &dyn Fn(&mut LogicGrid)| {
        let mut grid = sound.clone();
        spoil(&mut grid);
        let message = recipe.verify(&grid, &MEDIUM).unwrap_err().message;
        assert!(message.contains(fault), "{fault}: {message}");
    };
    rejects("more than one answer", &|grid| recipe.sabotage(grid));
    rejects("no answer", &|grid| add(grid, 1));
    rejects("is spare", &|grid| add(grid, 0));
    rejects("does not match", &|grid| grid.solution.swap(0, 1));
    rejects("does not say", &|grid| grid.sentences.swap(0, 1));
    rejects("in 0 ways", &|grid| grid.sentences[0].insert_str(0, "Maybe "));
    rejects("two headings", &|grid| grid.categories.0[2].entries[0].label = "mia".into());
    rejects("could be mistaken", &|grid| {
        for (entry, key) in grid.categories.0[3].entries.iter_mut().zip(["dog", "wolf"]) {
            entry.picture = Some(key.into());
        }
    });
    for grade in [Grade::Easy, Grade::Hard] {
        recipe.grade = grade;
        assert!(recipe.verify(&sound, &MEDIUM).unwrap_err().message.contains("grade"));
    }
}

#[test]
fn the_child_and_the_cast_come_first_and_nobody_is_there_twice() {
    let member = |name: &str, picture: &str| {
        format!("[[cast]]\nname = \"{name}\"\npicture = \"{picture}\"\n")
    };
    let cast = [member("Fudge", "dog"), member("zoë", "cat")].concat();
    for puzzle in built(5, &format!("theme = \"pets\"\n{cast}"), "repeat = 4").unwrap() {
        let [names, things] = [0, 1].map(|i| puzzle["categories"][i]["items"].as_array().unwrap());
        assert_eq!(names[..2], ["Zoë", "Fudge"]);
        assert!(!names[2].as_str().unwrap().starts_with(['F', 'Z', 'z']), "{names:?}");
        assert!(things.iter().all(|thing| thing != "dog" && thing != "puppy"), "{things:?}");
    }
}

#[test]
fn a_small_page_gets_fewer_categories_but_never_fewer_than_were_asked_for() {
    let count = |print: &str, page: &str| {
        let puzzles = built(12, &format!("[print]\nsize = \"{print}\""), page)?;
        Ok::<_, String>(puzzles[0]["categories"].as_array().unwrap().len())
    };
    assert_eq!([count("letter", ""), count("4.5x7in", "")], [Ok(4), Ok(3)]);
    assert!(count("a5", "size = \"5x5\"").unwrap_err().contains("lower `size`"));
    assert!(count("a5", "size = \"6x3\"").unwrap_err().contains("cannot be 6 by 3"));
    assert!(count("a5", "size = \"3x2\"\ngrade = \"hard\"").unwrap_err().contains("this small"));
}

#[test]
#[ignore = "a sweep"]
fn a_thousand_logic_grids_in_each_language_are_made_without_a_failure() {
    for language in spec::LANGUAGES {
        let (recipes, mut seen) = (all_recipes(language), BTreeSet::new());
        for (seed, recipe) in recipes.iter().cycle().take(1000).enumerate() {
            seen.insert(made(recipe, seed).sentences);
        }
        assert!(seen.len() > 950, "{}", seen.len());
    }
}
