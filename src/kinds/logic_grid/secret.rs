//! A secret's letters: each thing of one category has one, and the circled friends' are true.

use super::clue::{Clue, Item, Relation, place_of};
use super::grid::{Categories, LogicGrid};
use crate::diagnostic::Problem;
use crate::puzzle::{Found, Hiding, Medium, Share};
use crate::seed::Rng;

pub fn letters(medium: &Medium) -> usize {
    medium.secret.as_ref().map_or(0, |share| share.letters.len())
}

/// The first category of things, or the places of a race that has none.
pub fn lettered(categories: &Categories) -> usize {
    (categories.names() + 1) % categories.0.len()
}

/// The people whose lettered thing no one clue gives away.
pub fn untold(categories: &Categories, clues: &[Clue]) -> Vec<usize> {
    let is_told = |person: Item| {
        let mut direct = clues.iter().filter(|clue| clue.relation == Relation::Same);
        direct.any(|clue| clue.items[0] == person && clue.items[1].0 == lettered(categories))
    };
    let people = categories.items(categories.names());
    people.filter(|&person| !is_told(person)).map(|person| person.1).collect()
}

/// The circled friends' things, from the top down.
fn earned(grid: &LogicGrid) -> impl Iterator<Item = usize> {
    let (names, lettered) = (grid.categories.names(), lettered(&grid.categories));
    let row = move |&person: &usize| &grid.solution[place_of(&grid.solution, (names, person))];
    grid.circled.iter().map(row).map(move |row| row[lettered])
}

pub fn hide(grid: &LogicGrid, share: &Share, rng: &mut Rng) -> Hiding {
    let places = grid.plan.tags.iter().map(|tag| tag.token());
    let mut tokens: Vec<_> = places.zip(share.deal_decoys(rng)).collect();
    for (thing, &letter) in earned(grid).zip(&share.letters) {
        tokens.get_mut(thing).into_iter().for_each(|token| token.1 = letter);
    }
    Hiding { tokens, ..Hiding::default() }
}

pub fn read(grid: &LogicGrid, hiding: &Hiding) -> Result<Vec<Found>, Problem> {
    let found = |thing: usize| {
        let is_on_tag = |&i: &usize| grid.plan.tags[thing].0.contains(hiding.tokens[i].0.center);
        match (0..hiding.tokens.len()).filter(is_on_tag).collect::<Vec<_>>()[..] {
            [i] => Ok(Found { letter: hiding.tokens[i].1, token: Some(i) }),
            _ => Err(Problem::new("a circled friend does not get exactly one letter")),
        }
    };
    earned(grid).map(found).collect()
}
