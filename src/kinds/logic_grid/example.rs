//! The worked examples. Their clues are fixed, since the sentence beside each tells them.

use serde::Serialize;

use super::clue::{Clue, Relation, Solution};
use super::grid::{Entry, Topic};
use super::recipe::GridRecipe;
use super::{ages, people};
use crate::age::Age;
use crate::diagnostic::Problem;
use crate::puzzle::{BookContext, Example};
use crate::toolkit::grade::Grade;

#[derive(Clone, Serialize)]
pub struct Worked {
    pub things: Vec<Vec<Entry>>,
    pub clues: Vec<Clue>,
    pub solution: Solution,
}

/// One block teaches the marks. The least staircase teaches carrying them from block to block.
pub fn example(book: &BookContext) -> Result<Example, Problem> {
    let is_young = ages::categories(book.age) == 2;
    let same = |one, other| Clue::new(Relation::Same, &[one, other]);
    let (rules, keys, clues, solution): (_, &[&[&str]], _, _) = if is_young {
        let clues = vec![same((0, 0), (1, 1)), Clue::new(Relation::NotSame, &[(0, 1), (1, 0)])];
        let solution = vec![vec![0, 1], vec![1, 2], vec![2, 0]];
        ("logic_grid_small_example", &[&["ball", "key", "drum"]], clues, solution)
    } else {
        let clues = vec![same((0, 0), (1, 0)), same((1, 0), (2, 1))];
        let solution = vec![vec![0, 0, 1], vec![1, 1, 0]];
        ("logic_grid_example", &[&["key", "drum"], &["pear", "carrot"]], clues, solution)
    };
    let names = book.words.say("logic_grid_example_names", &book.values());
    let mut people = people::strangers(&names, ages::has_faces(book.age));
    if people.len() < solution.len() {
        return Err(Problem::new("`logic_grid_example_names` has too few names")
            .hint("give three, with commas between them"));
    }
    people.truncate(solution.len());
    // The youngest have the largest squares.
    let count = keys.len() + 1;
    let mut recipe = GridRecipe::new(book, Age(5), people, count..=count, Grade::Easy);
    // Only the pictures are printed, so a language need have no word for them.
    let entry = |key: &&str| Entry { picture: Some((*key).into()), ..Entry::plain(key) };
    let things = keys.iter().map(|keys| keys.iter().map(entry).collect()).collect();
    recipe.topics = vec![Topic::Thing, Topic::Snack];
    recipe.worked = Some(Worked { things, clues, solution });
    Ok(Example::new(recipe, "logic_grid_example_title", rules))
}
