//! A user's own logic grid, for `--solve`.

use std::ops::RangeInclusive;

use serde::Deserialize;
use serde_json::Value;

use super::clue::{Clue, Dimensions, Relation, Solution};
use super::solve;
use crate::diagnostic::Problem;
use crate::puzzle::Solved;
use crate::toolkit::verdict;

/// Categories, and items in each.
const MOST: usize = 8;
const MOST_CLUES: usize = 500;

#[derive(Deserialize)]
struct Typed {
    categories: Vec<Category>,
    clues: Vec<Clue>,
}

#[derive(Deserialize)]
struct Category {
    /// Text or numbers.
    items: Vec<Value>,
}

pub fn solve(json: &str) -> Result<Solved, Problem> {
    let fields = "`categories`, each with `items`, and `clues`, each with `type` and `items`";
    let Typed { categories, clues } = verdict::read(json, "logic grid", fields)?;
    let size = dimensions(&categories)?;
    if clues.len() > MOST_CLUES {
        return Err(Problem::new(format!("there are {} clues", clues.len()))
            .hint(format!("give at most {MOST_CLUES}")));
    }
    clues.iter().zip(1..).try_for_each(|(clue, number)| ensure_whole(clue, number, size))?;
    let line = |row: &Vec<usize>| {
        let name = |(category, &item): (&Category, &usize)| match &category.items[item] {
            Value::String(text) => text.clone(),
            other => other.to_string(),
        };
        categories.iter().zip(row).map(name).collect::<Vec<_>>().join(", ") + "\n"
    };
    let show = |solution: &Solution| (solution.clone(), solution.iter().map(line).collect());
    Ok(verdict::solved(&solve::answers(size, &Vec::from_iter(&clues))?, show))
}

fn dimensions(categories: &[Category]) -> Result<Dimensions, Problem> {
    let (count, people) = (categories.len(), categories.first().map_or(0, |one| one.items.len()));
    if !(2..=MOST).contains(&count) || !(2..=MOST).contains(&people) {
        return Err(Problem::new(format!(
            "`categories` has {count}, with {people} items in the first"
        ))
        .hint(format!("give from 2 to {MOST} categories, each of 2 to {MOST} items")));
    }
    if let Some(odd) = categories.iter().position(|one| one.items.len() != people) {
        let length = categories[odd].items.len();
        return Err(Problem::new(format!(
            "category {odd} has {length} items, and category 0 has {people}"
        ))
        .hint("give every category as many items"));
    }
    Ok(Dimensions { people, categories: count })
}

fn ensure_whole(clue: &Clue, number: usize, size: Dimensions) -> Result<(), Problem> {
    let (takes, has_n): (RangeInclusive<usize>, _) = match clue.relation {
        Relation::At | Relation::NotAt => (1..=1, true),
        Relation::Same | Relation::NotSame | Relation::Before => (2..=2, false),
        Relation::BeforeBy | Relation::Apart => (2..=2, true),
        Relation::Either => (3..=3, false),
        Relation::Pairs => (4..=4, false),
        Relation::Neither | Relation::AllDifferent => (2..=MOST * MOST, false),
    };
    let name = serde_json::json!(clue.relation);
    if !takes.contains(&clue.items.len()) {
        let (least, most) = takes.into_inner();
        let wanted = if least == most { least.to_string() } else { format!("{least} to {most}") };
        let message = format!("clue {number} has {} in `items`", clue.items.len());
        return Err(Problem::new(message).hint(format!("a clue of type {name} takes {wanted}")));
    }
    if has_n && clue.n.is_none() {
        return Err(Problem::new(format!("clue {number} has no `n`"))
            .hint(format!("a clue of type {name} needs that number")));
    }
    let Dimensions { people, categories } = size;
    match clue.items.iter().find(|item| item.0 >= categories || item.1 >= people) {
        Some((category, item)) => {
            Err(Problem::new(format!("clue {number} names [{category}, {item}], which is no item"))
                .hint(format!("they run from [0, 0] to [{}, {}]", categories - 1, people - 1)))
        }
        None => Ok(()),
    }
}
