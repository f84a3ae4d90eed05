//! What a page asks of its two pictures, and how they share its room.

use rand::RngExt;
use serde::Serialize;

use super::alter::Alterer;
use super::compose::{self, Composer};
use super::draw::{self, Artist};
use super::pair::Pair;
use super::set::{self, Set};
use super::sprite::Sprite;
use super::{ages, export, secret, verify};
use crate::age::Age;
use crate::diagnostic::Problem;
use crate::geometry::{Size, Vec2};
use crate::model::{Setting, Space, Values};
use crate::puzzle::{
    Carrier, Device, Facts, Found, Hiding, Medium, Panel, Placement, Recipe, Setback, Share, Style,
    View,
};
use crate::scene::Item;
use crate::scenery::Vista;
use crate::seed::{Rng, Seed};
use crate::units::Mm;

/// Between the pictures, in millimetres.
const GUTTER: f64 = 5.0;
/// The least and the most that a picture's width is of its height.
const PROPORTIONS: (f64, f64) = (1.1, 2.4);
const LEAST_ROOM: Size = Size::new(70.0, 70.0);
/// A picture with a shorter side holds no scene.
const LEAST_SIDE: Mm = Mm(28.0);
/// A smaller frame holds one secret letter.
const ROOM_FOR_LETTERS: f64 = 110.0 * 120.0;
/// Failures after which each takes one from the age's count of differences, and the least it becomes.
const TRIES_FOR_ALL: u32 = 15;
const FEWEST: usize = 3;
/// The side of an answer with up to `FEW` rings, and of one with more.
const LEAST_ANSWER: (Mm, Mm) = (Mm(36.0), Mm(55.0));
const FEW: usize = 5;
/// With these, the age's count of differences at its best size has an effort just under a half.
const EFFORT_OF_SEARCH: f64 = 3.0;
const EFFORT_TAKEN_OFF: f64 = 1.05;

pub struct SpotRecipe {
    pub age: Age,
    pub setting: Setting,
    /// Exactly this many differences. By default, as many of the age's as the page has room for.
    pub asked: Option<usize>,
    pub sprites: Vec<Sprite>,
}

impl SpotRecipe {
    pub fn vista(&self, seed: u64, size: Size, style: &Style) -> Vista {
        let (framing, seed) = (&Set::of(self.setting).framing, Seed::new("vista").derive(seed));
        Vista::new(self.setting, framing, seed, size, draw::land_line(style))
    }

    fn count(&self, attempt: u32) -> usize {
        let spared = attempt.saturating_sub(TRIES_FOR_ALL) as usize;
        self.asked.unwrap_or(ages::differences(self.age).saturating_sub(spared).max(FEWEST))
    }
}

fn ticks(count: usize) -> Vec<Panel> {
    vec![Panel::Ticks { picture: None, count }]
}

/// A picture's size and the way to the other: below it or beside it, whichever makes them larger.
fn arrange(room: Size) -> (Size, Vec2) {
    let Size { width, height } = room - Size::new(draw::BORDER, draw::BORDER);
    let shaped = |width: f64, height: f64| {
        Size::new(width.min(PROPORTIONS.1 * height), height.min(width / PROPORTIONS.0)).floor()
    };
    let (stacked, abreast) =
        (shaped(width, (height - GUTTER) / 2.0), shaped((width - GUTTER) / 2.0, height));
    if stacked.area() >= abreast.area() {
        (stacked, Vec2::new(0.0, stacked.height + GUTTER))
    } else {
        (abreast, Vec2::new(abreast.width + GUTTER, 0.0))
    }
}

impl Recipe for SpotRecipe {
    type Puzzle = Pair;

    fn spares_room(&self) -> bool {
        false
    }

    fn space(&self) -> Space {
        let miniature = if self.count(0) > FEW { LEAST_ANSWER.1 } else { LEAST_ANSWER.0 };
        Space { puzzle: LEAST_ROOM, miniature }
    }

    fn generate(&self, medium: &Medium, seed: Seed, attempt: u32) -> Result<Pair, Setback> {
        let (count, palette, rng) = (self.count(attempt), medium.palette, &mut seed.rng());
        let (size, offset) = arrange(medium.room_beside(&ticks(count)).map_err(Setback::Hopeless)?);
        if size.min_side() < LEAST_SIDE.mm() {
            let problem = Problem::new("this page has no room for two pictures");
            return Err(Setback::Hopeless(problem.hint("use a larger page, or a shorter `story`")));
        }
        let (style, vista_seed) = (medium.darkest_style(), rng.random());
        let vista = self.vista(vista_seed, size, &style);
        let composer = Composer::new(
            &self.sprites,
            Set::of(self.setting),
            &vista,
            size,
            ages::for_count(self.age, count),
        );
        let looks = composer.compose(rng).ok_or_else(|| {
            let problem =
                Problem::new("the scene has no room for the cast and the page's `pictures`");
            Setback::Unlucky(problem.hint("use fewer `pictures`, or a larger page"))
        })?;
        let things = looks.into_iter().map(|look| [Some(look); 2]).collect();
        let mut pair =
            Pair { size, offset, palette, vista: vista_seed, things, differences: Vec::new() };
        Alterer::new(&Artist { recipe: self, vista: &vista, palette, style: &style }, &mut pair)
            .alter(count, rng);
        if pair.differences.len() < count {
            let problem = Problem::new(format!(
                "{count} differences of the size for age {} do not fit these pictures",
                self.age.0
            ));
            let cure =
                if self.asked.is_some() { "lower `differences`" } else { "shorten the story" };
            return Err(Setback::Unlucky(problem.hint(format!("{cure}, or use a larger page"))));
        }
        Ok(pair)
    }

    fn fingerprint(&self) -> impl Serialize {
        let Self { age, setting, asked, sprites } = self;
        (
            age,
            set::name(*setting),
            asked,
            sprites.iter().map(Sprite::fingerprint).collect::<Vec<_>>(),
        )
    }

    fn verify(&self, pair: &Pair, medium: &Medium) -> Result<(), Problem> {
        verify::verify(self, pair, medium.palette)
    }

    fn draw(&self, pair: &Pair, view: View, style: &Style) -> Vec<Item> {
        draw::figure(self, pair, view, style).into()
    }

    fn panels(&self, pair: &Pair) -> Vec<Panel> {
        ticks(pair.differences.len())
    }

    fn facts(&self, pair: &Pair) -> Facts {
        // Each difference counts for more, the smaller it is.
        let usual = ages::best_size(self.age).mm() * compose::unit(pair.size);
        let search: f64 =
            pair.differences.iter().map(|one| usual / (usual + one.area.area().sqrt())).sum();
        Facts {
            area: pair.area(),
            extent: pair.area().inset(draw::BORDER / 2.0),
            effort: (EFFORT_OF_SEARCH * search / ages::differences(self.age) as f64
                - EFFORT_TAKEN_OFF)
                .clamp(0.0, 1.0),
            values: Values::default().with("count", pair.differences.len()),
            identity: format!("{:?} {}", self.setting, pair.vista),
            warnings: Vec::new(),
        }
    }

    /// So the page's own scene has none of the things that may differ.
    fn sought(&self) -> Vec<String> {
        self.sprites
            .iter()
            .filter(|sprite| !sprite.is_litter())
            .map(|sprite| sprite.name.clone())
            .collect()
    }

    fn report(&self, pair: &Pair, placement: Placement) -> impl Serialize {
        export::Report::of(pair, placement)
    }

    fn data(&self, pair: &Pair) -> impl Serialize {
        export::Data::of(self, pair)
    }

    fn carrier(&self, frame: Size) -> Carrier {
        let most = if frame.area() < ROOM_FOR_LETTERS { 1 } else { ages::letters(self.age) };
        Carrier { most: most.min(self.count(0) / 2), devices: vec![Device::Own] }
    }

    fn hide(&self, pair: &Pair, share: &Share, rng: &mut Rng) -> Result<Hiding, Problem> {
        secret::hide(self, pair, share, rng)
    }

    fn read_back(&self, pair: &Pair, hiding: &Hiding) -> Result<Vec<Found>, Problem> {
        secret::read(self, pair, hiding)
    }

    #[cfg(test)]
    fn sabotage(&self, pair: &mut Pair) {
        let thing = pair.differences[0].thing;
        pair.things[thing] = [Some(pair.look(thing)); 2];
    }
}
