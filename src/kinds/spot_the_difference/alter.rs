//! Chooses the differences: a mix of changes, spread over the scene, each tried on a small proof.

use image::RgbImage;
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::draw::Artist;
use super::homes::Home;
use super::pair::{Change, Difference, Look, Pair, gap};
use super::sprite::{Role, Sprite};
use super::verify::LEAST_GAP;
use super::{ages, compose, edit, sight};
use crate::geometry::{Rect, scale_to_fit};
use crate::puzzle::Palette;
use crate::scene::{self, Item};
use crate::seed::Rng;

/// For one difference, before another change is tried.
const PROOFS: usize = 4;
/// How often the age's list of changes is gone through.
const ROUNDS: usize = 5;
/// Round what differs, in millimetres. A finer print shows a little more at the edges.
const RIM: f64 = 0.6;
/// A proof must pass by this much, since the whole picture may be drawn a shade differently.
const SAFETY: f64 = 1.05;
/// The least share of a thing's box that another fills when it takes its place.
const LEAST_FILL: f64 = 0.55;
/// Against a thing's distance from other differences, in widths of the picture: what its being of
/// the wrong size counts for, and chance.
const WEIGHTS: (f64, f64) = (0.3, 0.2);
/// The size of the things that best lose a part, in millimetres on a Letter page.
const BEST_FOR_PARTS: f64 = 28.0;

pub struct Alterer<'a> {
    artist: &'a Artist<'a>,
    pair: &'a mut Pair,
    /// The land's items and then each thing's, with their boxes.
    layers: Vec<(Rect, Vec<Item>)>,
    /// Round each thing as it was, once that has been needed.
    proofs: Vec<Option<RgbImage>>,
    /// Changes that failed their proof or had none to offer, with their things.
    refused: Vec<(Change, usize)>,
}

impl<'a> Alterer<'a> {
    pub fn new(artist: &'a Artist, pair: &'a mut Pair) -> Self {
        let boxed = |item| {
            let items = vec![item];
            (scene::bounds(&items).unwrap_or_default(), items)
        };
        let looks = (0..pair.things.len()).map(|thing| pair.look(thing));
        let things = looks.map(|look| (artist.reach(&look), artist.thing(&look)));
        let layers = artist.land().into_iter().map(boxed).chain(things).collect();
        Self { artist, layers, proofs: vec![None; pair.things.len()], pair, refused: Vec::new() }
    }

    /// Makes `count` differences, or as many as it can.
    pub fn alter(mut self, count: usize, rng: &mut Rng) {
        let mut changes = ages::changes(self.artist.recipe.age).to_vec();
        changes
            .retain(|&change| change != Change::Recolored || self.pair.palette != Palette::LineArt);
        changes.shuffle(rng);
        for &change in changes.iter().cycle().take(ROUNDS * changes.len().max(count)) {
            if self.pair.differences.len() < count {
                self.make(change, rng);
            }
        }
        self.pair.differences.sort_by(|a, b| a.area.center().x.total_cmp(&b.area.center().x));
    }

    fn make(&mut self, change: Change, rng: &mut Rng) {
        let mut proofs = 0;
        for thing in self.ranked(change, rng) {
            let look = self.pair.look(thing);
            if let Some(other) = self.changed(look, change, rng) {
                if let Some(area) = self.prove(thing, other) {
                    let is_reversed = change == Change::Added || other.is_some() && rng.random();
                    self.pair.things[thing] =
                        if is_reversed { [other, Some(look)] } else { [Some(look), other] };
                    return self.pair.differences.push(Difference { change, thing, area });
                }
                proofs += 1;
            }
            self.refused.push((change, thing));
            if proofs == PROOFS {
                return;
            }
        }
    }

    fn sprite(&self, look: &Look) -> &'a Sprite {
        &self.artist.recipe.sprites[look.sprite]
    }

    /// Whether something of this name already differs. Two such would seem to be one that moved.
    fn is_spent(&self, sprite: &Sprite) -> bool {
        let mut looks =
            self.pair.differences.iter().flat_map(|one| self.pair.things[one.thing]).flatten();
        looks.any(|look| self.sprite(&look).name == sprite.name)
    }

    /// The things that might take this change, best first.
    fn ranked(&self, change: Change, rng: &mut Rng) -> Vec<usize> {
        let (age, width) = (self.artist.recipe.age, self.pair.size.width);
        let best = if change == Change::Part { BEST_FOR_PARTS } else { ages::best_size(age).mm() };
        let best = best * compose::unit(self.pair.size);
        let mut score = |thing: usize| {
            let look = self.pair.look(thing);
            let gaps = self.pair.differences.iter().map(|one| gap(one.area, look.area));
            let (nearest, sprite) = (gaps.fold(width / 4.0, f64::min), self.sprite(&look));
            let is_open = !sprite.is_litter()
                && !self.is_spent(sprite)
                && !self.refused.contains(&(change, thing))
                && look.area.area() > ages::least_change(age)
                && (nearest > LEAST_GAP || change == Change::Part);
            let misfit = libm::log(look.area.area().sqrt() / best).abs();
            is_open.then(|| {
                (nearest / width - WEIGHTS.0 * misfit + WEIGHTS.1 * rng.random::<f64>(), thing)
            })
        };
        let mut scored: Vec<_> = (0..self.pair.things.len()).filter_map(&mut score).collect();
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        scored.into_iter().map(|(_, thing)| thing).collect()
    }

    /// How the other picture would show it, which may be not at all. `None` if it cannot change so.
    fn changed(&self, look: Look, change: Change, rng: &mut Rng) -> Option<Option<Look>> {
        let (sprite, age) = (self.sprite(&look), self.artist.recipe.age);
        let (art, bounds, is_guest) = (&sprite.art[..], sprite.bounds, sprite.role == Role::Guest);
        Some(Some(match change {
            Change::Missing | Change::Added if !is_guest => return Some(None),
            // One face is too like another.
            Change::Swapped if !is_guest && sprite.home != Home::Front => {
                self.swapped(look, rng)?
            }
            Change::Turned if sprite.can_turn() && edit::is_lopsided(art, bounds) => {
                Look { is_mirrored: !look.is_mirrored, ..look }
            }
            Change::Resized => {
                Look { area: self.in_place_of(look, sprite, ages::shrink(age)), ..look }
            }
            Change::Recolored if sprite.is_editable && sprite.name != "cloud" => {
                Look { edit: Some(edit::repaint(art, rng)?), ..look }
            }
            Change::Part if sprite.is_editable => {
                let least = ages::least_change(age) * bounds.area() / look.area.area();
                let mut parts =
                    edit::parts(art, bounds, least, self.pair.palette == Palette::LineArt);
                parts.shuffle(rng);
                let part = parts
                    .into_iter()
                    .take(PROOFS)
                    .find(|&part| edit::holds_together(art, bounds, part));
                Look { edit: Some(part?), ..look }
            }
            _ => return None,
        }))
    }

    /// Something that is at home in its place, and is nowhere else in the scene.
    fn swapped(&self, look: Look, rng: &mut Rng) -> Option<Look> {
        let (old, sprites) = (self.sprite(&look), &self.artist.recipe.sprites);
        let is_shown = |new: &Sprite| {
            self.pair.things.iter().flatten().flatten().any(|one| self.sprite(one).name == new.name)
        };
        let suits = |&new: &usize| {
            let new = &sprites[new];
            (new.home, new.bulk()) == (old.home, old.bulk())
                && matches!(new.role, Role::Theme | Role::Prop)
                && self.in_place_of(look, new, 1.0).area() >= LEAST_FILL * look.area.area()
                && !(new.home.is_aloft()
                    && new.is_lost_on(self.artist.vista.color_at(look.area.center())))
                && !is_shown(new)
        };
        let sprite = *(0..sprites.len()).filter(suits).collect::<Vec<_>>().choose(rng)?;
        let is_mirrored = look.is_mirrored && sprites[sprite].can_turn();
        Some(Look {
            sprite,
            area: self.in_place_of(look, &sprites[sprite], 1.0),
            is_mirrored,
            ..look
        })
    }

    /// A box for `sprite` at `share` of what would fit in that of `look`, on the same feet.
    fn in_place_of(&self, Look { area, .. }: Look, sprite: &Sprite, share: f64) -> Rect {
        let size = sprite.bounds.size() * share * scale_to_fit(sprite.bounds.size(), area.size());
        let is_loose = sprite.home.is_aloft() || sprite.home == Home::Sky;
        let drop = if is_loose { 0.0 } else { (area.height() - size.height) / 2.0 };
        Rect::from_center_size(area.center() + (0.0, drop), size)
    }

    /// The box round what differs, if that is one fair difference, clear of the others.
    fn prove(&mut self, thing: usize, other: Option<Look>) -> Option<Rect> {
        let own = self.layers.len() - self.pair.things.len() + thing;
        let window = self.layers[own].0.expand().intersect(self.pair.size.to_rect());
        let print = |drawn: &[Item]| {
            let near =
                self.layers.iter().enumerate().filter(|(_, (area, _))| area.overlaps(window));
            let items =
                near.flat_map(|(layer, (_, items))| if layer == own { drawn } else { items });
            sight::print(items.cloned().collect(), window)
        };
        let before = self.proofs[thing].get_or_insert_with(|| print(&self.layers[own].1));
        let after = print(&other.map(|look| self.artist.thing(&look)).unwrap_or_default());
        let [spot] =
            &sight::spots(before, &after, self.pair.palette, window.origin().to_vec2())[..]
        else {
            return None;
        };
        let is_clear =
            self.pair.differences.iter().all(|one| gap(one.area, spot.area) >= LEAST_GAP);
        let is_fair = spot.flaw(SAFETY * ages::least_change(self.artist.recipe.age)).is_none();
        (is_clear && is_fair).then(|| spot.area.inset(RIM).intersect(self.pair.size.to_rect()))
    }
}
