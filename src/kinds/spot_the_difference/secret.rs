//! A secret's letters are tags on things, the same in both pictures. Those on a difference count.

use rand::seq::SliceRandom;

use super::pair::{Change, Pair};
use super::recipe::SpotRecipe;
use super::{ages, verify};
use crate::diagnostic::Problem;
use crate::geometry::{Circle, Point, Rect, Shape};
use crate::puzzle::{Found, Hiding, Share};
use crate::seed::Rng;

/// There is one more decoy than there are letters where they fit, and never fewer than this.
const FEWEST_DECOYS: usize = 2;
/// From a decoy's edge to any difference, and from a letter's to any but its own, in millimetres.
const CLEAR: f64 = 2.5;
/// In radii: how far a tag's middle lies outside its thing's box, and how far across from the next
/// letter, so that their order is plain.
const OVERHANG: f64 = 0.25;
const LEAST_STEP: f64 = 2.0;

pub fn hide(
    recipe: &SpotRecipe,
    pair: &Pair,
    share: &Share,
    rng: &mut Rng,
) -> Result<Hiding, Problem> {
    let radius = ages::token(recipe.age).mm();
    let mut things: Vec<_> = (0..pair.things.len()).collect();
    things.retain(|&thing| !recipe.sprites[pair.look(thing).sprite].is_litter());
    let others = things.clone();
    things.shuffle(rng);
    let (mut letters, mut decoys) = (Vec::<Circle>::new(), Vec::<Circle>::new());
    for thing in things {
        let own = pair.differences.iter().find(|one| one.thing == thing);
        let is_wanted = match own {
            // A tag would hide a small part.
            Some(own) => own.change != Change::Part && letters.len() < share.letters.len(),
            None => decoys.len() <= share.letters.len(),
        };
        let suits = |tag: &Circle| {
            let mut differences = pair.differences.iter();
            pair.size.to_rect().inset(-1.0).contains_rect(tag.bounding_box())
                && differences.all(|one| match distance(tag.center, one.area) {
                    away if one.thing == thing => away < radius / 2.0,
                    away => away > radius + CLEAR,
                })
                && letters
                    .iter()
                    .chain(&decoys)
                    .all(|other| other.center.distance(tag.center) > 3.0 * radius)
                && (own.is_none()
                    || letters
                        .iter()
                        .all(|other| (other.center.x - tag.center.x).abs() > LEAST_STEP * radius))
                && others.iter().all(|&other| {
                    other == thing || distance(tag.center, pair.look(other).area) > radius
                })
        };
        if is_wanted
            && let Some(tag) = places(pair.look(thing).area, radius).into_iter().find(suits)
        {
            if own.is_some() { &mut letters } else { &mut decoys }.push(tag);
        }
    }
    if letters.len() < share.letters.len() {
        return Err(crowded());
    }
    letters.sort_by(|a, b| a.center.x.total_cmp(&b.center.x));
    let letters = letters.into_iter().zip(share.letters.iter().copied());
    let tags = letters.chain(decoys.into_iter().zip(share.deal_decoys(rng)));
    let twice = |(tag, letter): (Circle, char)| [(tag, letter), (tag + pair.offset, letter)];
    Ok(Hiding { tokens: tags.flat_map(twice).collect(), ..Hiding::default() })
}

/// Solves the pictures with the tags on them.
pub fn read(recipe: &SpotRecipe, pair: &Pair, hiding: &Hiding) -> Result<Vec<Found>, Problem> {
    let tokens = &hiding.tokens;
    let in_second = |&i: &usize| pair.panels()[1].contains(tokens[i].0.center);
    let tags: Vec<_> = (0..tokens.len()).filter(in_second).collect();
    let has_twin = |&i: &usize| {
        let (place, letter) = (tokens[i].0.center - pair.offset, tokens[i].1);
        tokens.iter().any(|(twin, own)| *own == letter && twin.center.distance(place) < 0.01)
    };
    if 2 * tags.len() != tokens.len() || !tags.iter().all(has_twin) {
        return Err(Problem::new("a secret letter is itself a difference"));
    }
    let discs: Vec<_> = tokens.iter().map(|(disc, _)| *disc).collect();
    let spots = verify::find(recipe, pair, pair.palette, &discs)?;
    let mut found = Vec::new();
    for &tag in &tags {
        let Circle { center, radius } = discs[tag] - pair.offset;
        let gaps = spots.iter().map(|spot| distance(center, spot.area) - radius);
        match gaps.filter(|&gap| gap < CLEAR).collect::<Vec<_>>()[..] {
            [] => {}
            [gap] if gap <= 0.0 => found.push(tag),
            _ => {
                return Err(Problem::new("it is not plain which difference a secret letter is on"));
            }
        }
    }
    found.sort_by(|&a, &b| discs[a].center.x.total_cmp(&discs[b].center.x));
    let is_abreast = |two: &[usize]| {
        discs[two[1]].center.x - discs[two[0]].center.x < LEAST_STEP * discs[two[0]].radius
    };
    if tags.len() < found.len() + FEWEST_DECOYS || found.windows(2).any(is_abreast) {
        return Err(crowded());
    }
    Ok(found.into_iter().map(|tag| Found { letter: tokens[tag].1, token: Some(tag) }).collect())
}

fn crowded() -> Problem {
    Problem::new("the pictures have no room for the secret's letters").hint("use a larger page")
}

/// At the thing's foot, or else at its side, its head or a corner.
fn places(area: Rect, radius: f64) -> [Circle; 8] {
    let (Rect { x0, y0, x1, y1 }, Point { x, y }) = (area.inset(OVERHANG * radius), area.center());
    let Rect { x0: left, y0: top, x1: right, y1: foot } = area.inset(-OVERHANG * radius);
    [(x, y1), (x1, y), (x0, y), (x, y0), (right, foot), (left, foot), (right, top), (left, top)]
        .map(|centre| Circle::new(centre, radius))
}

fn distance(point: Point, area: Rect) -> f64 {
    point.distance(Point::new(point.x.clamp(area.x0, area.x1), point.y.clamp(area.y0, area.y1)))
}
