mod making;
mod solving;
mod wording;

use std::path::Path;
use std::sync::Arc;

use super::grid::LogicGrid;
use super::people::Person;
use super::recipe::GridRecipe;
use super::things::Things;
use crate::age::Age;
use crate::geometry::Size;
use crate::model::Words;
use crate::puzzle::{Medium, Style, make};
use crate::seed::Seed;
use crate::spec;
use crate::toolkit::grade::Grade;

const MEDIUM: Medium = Medium::bare(Size::new(190.0, 190.0));

fn words(language: &str) -> Arc<Words> {
    let text = format!(
        "[child]\nname = \"Mia\"\nage = 9\n[book]\nlanguage = \"{language}\"\n\
         [[page]]\nkind = \"logic-grid\""
    );
    spec::parse(text, Path::new(""), None).unwrap_or_else(|errors| panic!("{errors}")).book.words
}

fn recipe(words: &Arc<Words>, people: usize, categories: usize, grade: Grade) -> GridRecipe {
    let names = ["Mia", "Inés", "de Luca", "Mia Rose", "Leo"].into_iter().take(people);
    let (age, words) = (Age(9), words.clone());
    let things = Things { words, age, theme: Vec::new(), faces: Vec::new(), names: Vec::new() };
    GridRecipe {
        age,
        people: names.map(|name| Person { name: name.into(), face: None }).collect(),
        categories: categories..=categories,
        is_sized: true,
        grade,
        topics: things.topics(0),
        things,
        face: Style::default().digits,
        worked: None,
    }
}

fn made(recipe: &GridRecipe, seed: usize) -> LogicGrid {
    make(recipe, &MEDIUM, Seed::new("logic").derive(seed)).unwrap()
}
