//! Prints both pictures, and finds their differences from the pixels alone.

use super::pair::{Pair, gap};
use super::recipe::SpotRecipe;
use super::sight::{self, Spot};
use super::{ages, draw};
use crate::diagnostic::Problem;
use crate::geometry::{Circle, Vec2};
use crate::puzzle::{Medium, Palette, View};
use crate::scene::{Color, Item};

/// Between the boxes of two differences, in millimetres. Nearer ones would be ringed as one.
pub const LEAST_GAP: f64 = 4.5;
/// How far the key's box may lie from what differs.
const LOOSEST: f64 = 1.5;

pub fn verify(recipe: &SpotRecipe, pair: &Pair, palette: Palette) -> Result<(), Problem> {
    if recipe.asked.is_some_and(|asked| asked != pair.differences.len()) {
        return Err(Problem::new(
            "the page states another number of differences than was asked for",
        ));
    }
    find(recipe, pair, palette, &[]).map(drop)
}

/// The differences, if they are fair and are the key's, with `covered` hidden from view.
pub fn find(
    recipe: &SpotRecipe,
    pair: &Pair,
    palette: Palette,
    covered: &[Circle],
) -> Result<Vec<Spot>, Problem> {
    let style = Medium { palette, ..Medium::bare(pair.size) }.darkest_style();
    let figure = draw::figure(recipe, pair, View::Puzzle, &style);
    // Each has a sheet of its own, since on one sheet their edges would be smoothed differently.
    let [first, second] = [0, 1].map(|side| {
        let discs = covered.iter().map(|&disc| Item::fill(disc, Color::WHITE));
        sight::print([figure[side].clone()].into_iter().chain(discs).collect(), pair.panels()[side])
    });
    let spots = sight::spots(&first, &second, palette, Vec2::ZERO);

    let (found, stated) = (spots.len(), pair.differences.len());
    if found != stated {
        return Err(Problem::new(format!(
            "the pictures differ in {found} places, and the page says {stated}"
        )));
    }
    for (i, spot) in spots.iter().enumerate() {
        if let Some(flaw) = spot.flaw(ages::least_change(recipe.age)) {
            return Err(Problem::new(flaw));
        }
        if spots[..i].iter().any(|other| gap(other.area, spot.area) < LEAST_GAP) {
            return Err(Problem::new("two differences run together"));
        }
        // What is covered may have been the edge of a difference.
        let loosest = LOOSEST + covered.first().map_or(0.0, |disc| 2.0 * disc.radius);
        let mut rings = pair.differences.iter().map(|difference| difference.area);
        if !rings.any(|ring| {
            ring.contains_rect(spot.area) && spot.area.inset(loosest).contains_rect(ring)
        }) {
            return Err(Problem::new("the key does not ring a difference"));
        }
    }
    Ok(spots)
}
