//! The puzzle in the build report, and in `bookc puzzle --json`.

use serde::Serialize;

use super::pair::{Change, Difference, Pair};
use super::recipe::SpotRecipe;
use super::set;
use crate::puzzle::Placement;

type Area = [f64; 4];

#[derive(Serialize)]
pub struct Report {
    panels: [Area; 2],
    /// In the second panel, from left to right.
    differences: Vec<Area>,
    changes: Vec<Change>,
}

#[derive(Serialize)]
pub struct Data<'a> {
    setting: String,
    panels: [Area; 2],
    /// What each panel shows, from back to front.
    things: [Vec<Thing<'a>>; 2],
    solution: Vec<Answer<'a>>,
}

#[derive(Serialize)]
struct Thing<'a> {
    name: &'a str,
    area: Area,
}

#[derive(Serialize)]
struct Answer<'a> {
    change: Change,
    thing: &'a str,
    area: Area,
}

impl Report {
    pub fn of(pair: &Pair, at: Placement) -> Self {
        Self {
            panels: pair.panels().map(|panel| at.area(panel)),
            differences: pair
                .differences
                .iter()
                .map(|one| at.area(one.area + pair.offset))
                .collect(),
            changes: pair.differences.iter().map(|one| one.change).collect(),
        }
    }
}

impl<'a> Data<'a> {
    pub fn of(recipe: &'a SpotRecipe, pair: &Pair) -> Self {
        let things = |side: usize| {
            let at = Placement(pair.panels()[side].origin().to_vec2());
            let looks = pair.things.iter().filter_map(|looks| looks[side]);
            let looks = looks.filter(|look| !recipe.sprites[look.sprite].is_litter());
            looks
                .map(|look| Thing {
                    name: &recipe.sprites[look.sprite].name,
                    area: at.area(look.area),
                })
                .collect()
        };
        let answer = |&Difference { change, thing, area }: &Difference| Answer {
            change,
            thing: &recipe.sprites[pair.look(thing).sprite].name,
            area: Placement(pair.offset).area(area),
        };
        Self {
            setting: set::name(recipe.setting),
            panels: pair.panels().map(|panel| Placement::NONE.area(panel)),
            things: [0, 1].map(things),
            solution: pair.differences.iter().map(answer).collect(),
        }
    }
}
