//! The keys of `kind = "logic-grid"`, and the page that they make.

use super::clue::Dimensions;
use super::grid::Topic;
use super::recipe::GridRecipe;
use super::rules::{MOST_CATEGORIES, MOST_PEOPLE};
use super::{ages, compose, people};
use crate::diagnostic::{Diagnostic, Problem};
use crate::model::Values;
use crate::options::{Given, form, options};
use crate::puzzle::{Content, Context};
use crate::toolkit::grade::Grade;
use crate::toolkit::lattice::read_size;

const FEWEST_PEOPLE: usize = 3;

options! {
    pub struct Options {
        /// People (3 to 5) by categories (2 to 5), such as 4x3. The names are one category.
        size: Option<Given<Dimensions>> = form::label()
            .and_then(|typed| size(&typed))
            .given()
            .optional("The age's, or fewer categories on a small page"),
        /// The reasoning that it takes. Above easy, one category is the places in a race.
        grade: Option<Grade> = form::choice().optional("The age's"),
    }
}

fn size(typed: &str) -> Result<Dimensions, Problem> {
    let (people, categories) = read_size(typed)?;
    if (FEWEST_PEOPLE..=MOST_PEOPLE).contains(&people)
        && (2..=MOST_CATEGORIES).contains(&categories)
    {
        return Ok(Dimensions { people, categories });
    }
    Err(Problem::new(format!("a logic grid cannot be {people} by {categories}")).hint(format!(
        "give {FEWEST_PEOPLE} to {MOST_PEOPLE} people by 2 to {MOST_CATEGORIES} categories, such as 4x3"
    )))
}

/// Three runners and nothing else leave no two clues to combine.
fn fewest_categories(people: usize, grade: Grade) -> usize {
    if people == FEWEST_PEOPLE && grade == Grade::Hard { 3 } else { 2 }
}

pub fn content(options: Options, context: &Context) -> Result<Content, Diagnostic> {
    let (book, age) = (context.book, context.age);
    let asked = options.size.as_ref().map(|size| size.value);
    let count = asked.map_or(ages::people(age), |size| size.people);
    let is_possible =
        |grade: Grade| asked.is_none_or(|size| size.categories >= fewest_categories(count, grade));
    let usual = if is_possible(ages::grade(age)) { ages::grade(age) } else { Grade::Medium };
    let grade = options.grade.unwrap_or(usual);
    if let Some(size) = options.size.as_ref().filter(|_| !is_possible(grade)) {
        let problem = Problem::new("no logic grid this small is hard");
        return Err(problem.hint("raise `size`, or lower `grade`").at(&size.place));
    }
    let fewest = fewest_categories(count, grade);
    let categories = match asked {
        Some(size) => size.categories..=size.categories,
        None => fewest..=ages::categories(age).max(fewest),
    };

    let people = people::gather(book, count, ages::has_faces(age), context.earlier)?;
    let names: Vec<_> = people.iter().map(|person| person.name.clone()).collect();
    let friends = book.words.list(&names, &book.words.say("logic_grid_and", &Values::default()));
    let mut recipe = GridRecipe::new(book, age, people, categories, grade);
    recipe.topics = recipe.things.topics(context.copy_in_theme);
    recipe.is_sized = asked.is_some();
    let (story, rule) = match (compose::has_race(grade), *recipe.categories.end()) {
        (true, _) => ("logic_grid_place_story", "logic_grid_race_rule"),
        (false, 2) => (story(recipe.topics[0]), "logic_grid_small_rule"),
        (false, _) => ("logic_grid_story", "logic_grid_rule"),
    };
    let content = Content::new(recipe, "logic_grid_title", story, context);
    Ok(Content { rules: vec![rule], values: book.values().with("friends", friends), ..content })
}

fn story(topic: Topic) -> &'static str {
    match topic {
        Topic::Animal => "logic_grid_animal_story",
        Topic::Snack => "logic_grid_snack_story",
        Topic::Drawing => "logic_grid_drawing_story",
        _ => "logic_grid_thing_story",
    }
}
