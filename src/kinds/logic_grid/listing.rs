//! The list of clues, in pictures too for the youngest.

use std::sync::Arc;

use super::ages;
use super::clue::{self, Relation};
use super::grid::Categories;
use super::recipe::GridRecipe;
use crate::art::{Picture, library};
use crate::puzzle::{Clue, ClueList, Panel, Prompt};

/// More than these keep the usual type, or they would leave the grid too little.
const FEW_CLUES: usize = 8;

pub fn panels(
    recipe: &GridRecipe,
    categories: &Categories,
    clues: &[clue::Clue],
    sentences: &[String],
) -> Vec<Panel> {
    let is_pictured = ages::has_picture_clues(recipe.age);
    let rebus = |clue: &clue::Clue, text: &String| {
        let holds = clue.relation == Relation::Same;
        if !is_pictured || !(holds || clue.relation == Relation::NotSame) {
            return None;
        }
        let [one, other] = [0, 1].map(|i| picture_of(recipe, categories, clue.items[i]));
        Some(Prompt::Rebus { pictures: [one?, other?], holds, text: text.clone() })
    };
    let written = if clues.len() <= FEW_CLUES { Prompt::Sentence } else { Prompt::Text };
    let listed = clues.iter().zip(sentences).zip(1..).map(|((clue, text), number)| Clue {
        number,
        prompt: rebus(clue, text).unwrap_or_else(|| written(text.clone())),
    });
    // The youngest cannot read a heading, and their squares need the room.
    let heading = if is_pictured { String::new() } else { recipe.say("logic_grid_clues") };
    vec![Panel::Clues(vec![ClueList { heading, clues: listed.collect() }])]
}

pub fn picture_of(recipe: &GridRecipe, all: &Categories, item: clue::Item) -> Option<Arc<Picture>> {
    match item.0 == all.names() {
        true => recipe.people[item.1].face.clone(),
        false => library::find(all.entry(item).picture.as_ref()?).ok(),
    }
}
