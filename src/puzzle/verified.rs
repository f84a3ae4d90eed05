//! Recipes and puzzles of any kind. A [`Verified`] comes only from the retry loop or its cache.

use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;

use super::make::make_carrying;
use super::{Carried, Facts, Footing, Medium, Panel, Placement, Recipe, Style, View};
use crate::diagnostic::{Place, Problem};
use crate::geometry::{BezPath, Size, Vec2};
use crate::model::{Space, Wording};
use crate::scene::Item;
use crate::seed::Seed;

/// A puzzle to be made.
pub struct Request {
    pub kind: &'static str,
    pub recipe: Arc<dyn AnyRecipe>,
    pub seed: Seed,
    /// How many times the user has asked for another.
    pub reroll: u32,
    /// What to point at if it cannot be made.
    pub place: Place,
    /// What its page may become, if the recipe fails over a choice that was not the user's.
    pub stand_ins: Vec<(Arc<dyn AnyRecipe>, Wording)>,
}

impl Request {
    pub fn new(kind: &'static str, recipe: Arc<dyn AnyRecipe>, seed: Seed, place: Place) -> Self {
        Self { kind, recipe, seed, reroll: 0, place, stand_ins: Vec::new() }
    }
}

/// Keeps verified puzzles between builds. It gives back exactly what was put, or nothing.
pub trait Store: Sync {
    fn get(&self, key: &[u8]) -> Option<Vec<u8>>;
    fn put(&self, key: &[u8], puzzle: &[u8]);
}

pub trait AnyRecipe: Send + Sync {
    fn make(
        self: Arc<Self>,
        medium: &Medium,
        seed: Seed,
        store: Option<&dyn Store>,
    ) -> Result<Verified, Problem>;
    fn is_random(&self) -> bool;
    fn may_recur(&self) -> bool;
    fn can_share_page(&self) -> bool;
    fn can_spare_room(&self) -> bool;
    fn least_space(&self) -> Space;
    /// Of a secret.
    fn most_letters(&self, frame: Size) -> usize;
}

impl<R: Recipe> AnyRecipe for R {
    fn is_random(&self) -> bool {
        self.varies()
    }

    fn may_recur(&self) -> bool {
        self.is_scarce()
    }

    fn can_share_page(&self) -> bool {
        self.shares_page()
    }

    fn can_spare_room(&self) -> bool {
        self.spares_room()
    }

    fn least_space(&self) -> Space {
        self.space()
    }

    fn most_letters(&self, frame: Size) -> usize {
        self.carrier(frame).most
    }

    fn make(
        self: Arc<Self>,
        medium: &Medium,
        seed: Seed,
        store: Option<&dyn Store>,
    ) -> Result<Verified, Problem> {
        let cache = store.and_then(|store| {
            let seed = (self.varies() || medium.secret.is_some()).then_some(seed);
            let key = (std::any::type_name::<R>(), self.fingerprint(), medium.fingerprint(), seed);
            Some((store, postcard::to_allocvec(&key).ok()?))
        });
        let stored =
            cache.as_ref().and_then(|(store, key)| postcard::from_bytes(&store.get(key)?).ok());
        let (puzzle, secret) = match stored {
            Some(puzzle) => puzzle,
            None => {
                let puzzle = make_carrying(&*self, medium, seed)?;
                if let Some((store, key)) = &cache
                    && let Ok(bytes) = postcard::to_allocvec(&puzzle)
                {
                    store.put(key, &bytes);
                }
                puzzle
            }
        };
        let (facts, mut panels) = (self.facts(&puzzle), self.panels(&puzzle));
        if let Some((share, Carried { device, hiding, .. })) =
            medium.secret.as_ref().zip(secret.as_ref())
        {
            panels.push(share.panel(*device, hiding.code.clone()));
        }
        let sought = self.sought();
        Ok(Verified { facts, panels, sought, secret, made: Box::new((self, puzzle)) })
    }
}

/// A puzzle that has passed its verifier. Layout accepts nothing else.
pub struct Verified {
    pub facts: Facts,
    pub panels: Vec<Panel>,
    pub sought: Vec<String>,
    /// Its part of the book's secret.
    pub secret: Option<Carried>,
    made: Box<dyn Made>,
}

impl Verified {
    pub fn draw(&self, view: View, style: &Style) -> Vec<Item> {
        let mut items = self.made.draw(view, style);
        self.secret.iter().for_each(|secret| secret.draw(&mut items, view, style));
        items
    }

    pub fn backing(&self) -> BezPath {
        self.made.backing()
    }

    pub fn footing(&self) -> Footing {
        self.made.footing()
    }

    /// `origin` is where the frame's top left lies on the page.
    pub fn report(&self, origin: Vec2) -> Value {
        let mut fields = self.made.report(Placement(origin));
        self.secret.iter().for_each(|secret| secret.report(&mut fields, Placement(origin)));
        fields
    }

    pub fn data(&self) -> Value {
        self.made.data()
    }

    pub fn text(&self) -> Option<String> {
        self.made.text()
    }

    /// What the verifier says of a sabotaged copy.
    #[cfg(test)]
    pub fn verify_sabotaged(&self, medium: &Medium) -> Result<(), Problem> {
        self.made.verify_sabotaged(medium)
    }

    /// What the verifier reads if the page prints this hiding in place of its own.
    #[cfg(test)]
    pub fn read_back(&self, hiding: &super::Hiding) -> Result<String, Problem> {
        Ok(self.made.read_back(hiding)?.iter().map(|found| found.letter).collect())
    }
}

trait Made: Send + Sync {
    fn draw(&self, view: View, style: &Style) -> Vec<Item>;
    fn backing(&self) -> BezPath;
    fn footing(&self) -> Footing;
    fn report(&self, placement: Placement) -> Value;
    fn data(&self) -> Value;
    fn text(&self) -> Option<String>;
    #[cfg(test)]
    fn verify_sabotaged(&self, medium: &Medium) -> Result<(), Problem>;
    #[cfg(test)]
    fn read_back(&self, hiding: &super::Hiding) -> Result<Vec<super::Found>, Problem>;
}

impl<R: Recipe> Made for (Arc<R>, R::Puzzle) {
    fn draw(&self, view: View, style: &Style) -> Vec<Item> {
        self.0.draw(&self.1, view, style)
    }

    fn backing(&self) -> BezPath {
        self.0.backing(&self.1)
    }

    fn footing(&self) -> Footing {
        self.0.footing(&self.1)
    }

    fn report(&self, placement: Placement) -> Value {
        to_value(self.0.report(&self.1, placement))
    }

    fn data(&self) -> Value {
        to_value(self.0.data(&self.1))
    }

    fn text(&self) -> Option<String> {
        self.0.text(&self.1)
    }

    /// The copy goes through the cache's encoding, which tests that too.
    #[cfg(test)]
    fn verify_sabotaged(&self, medium: &Medium) -> Result<(), Problem> {
        let mut copy = postcard::from_bytes(&postcard::to_allocvec(&self.1).unwrap()).unwrap();
        self.0.verify(&copy, medium).expect("a stored puzzle is still sound");
        self.0.sabotage(&mut copy);
        self.0.verify(&copy, medium)
    }

    #[cfg(test)]
    fn read_back(&self, hiding: &super::Hiding) -> Result<Vec<super::Found>, Problem> {
        self.0.read_back(&self.1, hiding)
    }
}

fn to_value(fields: impl Serialize) -> Value {
    serde_json::to_value(fields).expect("a kind's fields have names for keys")
}
