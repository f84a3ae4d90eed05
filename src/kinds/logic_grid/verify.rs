//! Checks a logic grid from its headings and its printed sentences.

use super::clue::Clue;
use super::grid::LogicGrid;
use super::reading::Reader;
use super::recipe::GridRecipe;
use super::rules::Solver;
use super::sentences::Phrasebook;
use super::{solve, things};
use crate::diagnostic::Problem;
use crate::puzzle::Palette;
use crate::toolkit::grade::Rules;
use crate::toolkit::{lexicon, verdict};

pub fn verify(recipe: &GridRecipe, grid: &LogicGrid, palette: Palette) -> Result<(), Problem> {
    ensure_distinct(recipe, grid, palette)?;
    let (clues, size) = (read(recipe, grid)?, grid.categories.dimensions());
    if clues != grid.clues {
        return Err(Problem::new("a sentence does not say what its clue means"));
    }
    let all = Vec::from_iter(&clues);
    verdict::ensure_only(&solve::answers(size, &all)?, &grid.solution)?;
    for gone in 0..all.len() {
        if solve::answers(size, &[&all[..gone], &all[gone + 1..]].concat())?.len() < 2 {
            return Err(Problem::new(format!("clue {} is spare", gone + 1)));
        }
    }
    if Solver(size, &clues).grade(&vec![true; clues.len()]) != Some(recipe.grade) {
        return Err(Problem::new(format!("the puzzle's grade is not {}", recipe.grade)));
    }
    Ok(())
}

fn read(recipe: &GridRecipe, grid: &LogicGrid) -> Result<Vec<Clue>, Problem> {
    let words = &recipe.things.words;
    let reader = Reader::new(&Phrasebook { words, categories: &grid.categories });
    let only = |sentence: &String| match <[Clue; 1]>::try_from(reader.meanings(sentence)) {
        Ok([clue]) => Ok(clue),
        Err(all) => Err(Problem::new(format!("“{sentence}” can be read in {} ways", all.len()))
            .hint("give each `logic_grid_` sentence its own words, and all of its blanks")),
    };
    grid.sentences.iter().map(only).collect()
}

fn ensure_distinct(recipe: &GridRecipe, grid: &LogicGrid, palette: Palette) -> Result<(), Problem> {
    let entries: Vec<_> = grid.categories.0.iter().flat_map(|one| &one.entries).collect();
    for (i, entry) in entries.iter().enumerate() {
        let label = &entry.label;
        if entries[..i].iter().any(|other| other.label.to_lowercase() == label.to_lowercase()) {
            return Err(Problem::new(format!("two headings say `{label}`")));
        }
        let Some(key) = &entry.picture else { continue };
        let earlier = entries[..i].iter().filter_map(|other| other.picture.as_deref());
        let mut others = earlier.chain(recipe.things.faces.iter().copied());
        if others.any(|other| things::are_alike(key, other, &recipe.things.words))
            || !lexicon::is_clear(key, palette)
        {
            return Err(Problem::new(format!("the picture for `{label}` could be mistaken")));
        }
    }
    Ok(())
}
