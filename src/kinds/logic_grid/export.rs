//! A logic grid as JSON, as text, and as a measure of effort.

use serde::Serialize;

use super::ages;
use super::clue::{Item, Relation, Solution};
use super::grid::{Category, LogicGrid};
use super::recipe::GridRecipe;
use crate::puzzle::Placement;
use crate::toolkit::grade::Grade;

// What adds to the effort: the age's usual puzzle with direct clues alone, all of them made
// indirect, a grade more than the age's, and twice its items.
const USUAL: f64 = 0.15;
const INDIRECT: f64 = 0.5;
const A_GRADE: f64 = 0.25;
const DOUBLED: f64 = 0.6;

#[derive(Serialize)]
pub struct Data<'a> {
    grade: Grade,
    categories: Vec<Listed<'a>>,
    clues: Vec<Printed<'a>>,
    solution: &'a Solution,
    /// A square's side.
    square: f64,
}

#[derive(Serialize)]
struct Listed<'a> {
    name: &'a str,
    items: Vec<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pictures: Vec<&'a str>,
}

#[derive(Serialize)]
struct Printed<'a> {
    #[serde(rename = "type")]
    relation: Relation,
    items: &'a [Item],
    #[serde(skip_serializing_if = "Option::is_none")]
    n: Option<i32>,
    text: &'a str,
}

impl<'a> Data<'a> {
    pub fn of(recipe: &GridRecipe, grid: &'a LogicGrid) -> Self {
        let clues = grid.clues.iter().zip(&grid.sentences).map(|(clue, text)| Printed {
            relation: clue.relation,
            items: &clue.items,
            n: clue.n,
            text,
        });
        Self {
            grade: recipe.grade,
            categories: grid.categories.0.iter().map(listed).collect(),
            clues: clues.collect(),
            solution: &grid.solution,
            square: Placement::length(grid.plan.pitch),
        }
    }
}

fn listed(Category { name, entries, .. }: &Category) -> Listed<'_> {
    Listed {
        name,
        items: entries.iter().map(|entry| entry.label.as_str()).collect(),
        pictures: entries.iter().filter_map(|entry| entry.picture.as_deref()).collect(),
    }
}

pub fn text(grid: &LogicGrid) -> String {
    let categories = grid.categories.0.iter().map(listed);
    let headings = categories.map(|one| format!("{}: {}\n", one.name, one.items.join(", ")));
    let clues = grid.sentences.iter().zip(1..).map(|(text, number)| format!("{number}. {text}\n"));
    headings.chain(clues).collect()
}

pub fn effort(recipe: &GridRecipe, grid: &LogicGrid) -> f64 {
    let (age, size) = (recipe.age, grid.categories.dimensions());
    let indirect = grid.clues.iter().filter(|clue| clue.relation != Relation::Same).count();
    let grades = recipe.grade as i32 - ages::grade(age) as i32;
    let usual_items = ages::people(age) * ages::categories(age);
    let growth = (size.people * size.categories) as f64 / usual_items as f64 - 1.0;
    let share = indirect as f64 / grid.clues.len() as f64;
    (USUAL + INDIRECT * share + A_GRADE * f64::from(grades) + DOUBLED * growth).clamp(0.0, 1.0)
}
