//! The one interface of every kind of puzzle, and the loop that lets none out unverified.
//!
//! A puzzle lives in a frame whose top left is the origin, in millimetres as printed. It knows
//! nothing of TOML, pages or PDF.

mod facts;
pub mod maze;
pub mod number_path;
pub mod photo_maze;
mod style;

use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use facts::{Facts, Placement};
pub use style::{Style, View};

use crate::diagnostic::Problem;
use crate::geometry::{BezPath, FLATNESS, Shape, Size, Vec2};
use crate::scene::Item;
use crate::seed::Seed;

/// How many seeds a puzzle gets before the build fails.
pub const ATTEMPTS: u32 = 24;

/// How far a backing reaches beyond the drawing, in millimetres.
pub const BACKING: f64 = 3.5;

/// Everything that shapes a puzzle apart from its frame and its seed.
pub trait Recipe: Send + Sync + 'static {
    type Puzzle: Serialize + DeserializeOwned + Send + Sync;

    /// `attempt` counts from 0, so that a kind can change its approach after failures.
    fn generate(&self, frame: Size, seed: Seed, attempt: u32) -> Result<Self::Puzzle, Setback>;

    /// False if every seed gives the same puzzle.
    fn varies(&self) -> bool {
        true
    }

    /// Everything that `generate` and `verify` read. Equal fingerprints must give equal puzzles.
    fn fingerprint(&self) -> impl Serialize;

    /// Solves the puzzle from what the child will see, and checks the stored answer against that.
    fn verify(&self, puzzle: &Self::Puzzle) -> Result<(), Problem>;

    fn draw(&self, puzzle: &Self::Puzzle, view: View, style: &Style) -> Vec<Item>;

    fn facts(&self, puzzle: &Self::Puzzle) -> Facts;

    /// A patch that holds the whole drawing, for pages whose own ground is dark or busy.
    fn backing(&self, puzzle: &Self::Puzzle) -> BezPath {
        self.facts(puzzle).extent.inset(BACKING).to_rounded_rect(2.0 * BACKING).to_path(FLATNESS)
    }

    /// The kind's own fields of the build report.
    fn report(&self, puzzle: &Self::Puzzle, placement: Placement) -> serde_json::Value;
}

/// Why `generate` made nothing.
#[derive(Debug)]
pub enum Setback {
    /// Another attempt may do better.
    Unlucky(Problem),
    /// No attempt will.
    Hopeless(Problem),
}

impl Setback {
    pub fn into_problem(self) -> Problem {
        let (Self::Unlucky(problem) | Self::Hopeless(problem)) = self;
        problem
    }
}

/// Keeps verified puzzles between builds. It gives back exactly what was put, or nothing.
pub trait Store: Sync {
    fn get(&self, key: &[u8]) -> Option<Vec<u8>>;
    fn put(&self, key: &[u8], puzzle: &[u8]);
}

/// A recipe of any kind.
pub trait AnyRecipe: Send + Sync {
    fn make(
        self: Arc<Self>,
        frame: Size,
        seed: Seed,
        store: Option<&dyn Store>,
    ) -> Result<Verified, Problem>;
    fn is_random(&self) -> bool;
}

impl<R: Recipe> AnyRecipe for R {
    fn is_random(&self) -> bool {
        self.varies()
    }

    fn make(
        self: Arc<Self>,
        frame: Size,
        seed: Seed,
        store: Option<&dyn Store>,
    ) -> Result<Verified, Problem> {
        let shelf = store.and_then(|store| {
            let request = (
                std::any::type_name::<R>(),
                self.fingerprint(),
                frame,
                self.varies().then_some(seed),
            );
            Some((store, postcard::to_allocvec(&request).ok()?))
        });
        let stored =
            shelf.as_ref().and_then(|(store, key)| postcard::from_bytes(&store.get(key)?).ok());
        let puzzle = match stored {
            Some(puzzle) => puzzle,
            None => {
                let puzzle = make(&*self, frame, seed)?;
                if let Some((store, key)) = &shelf
                    && let Ok(bytes) = postcard::to_allocvec(&puzzle)
                {
                    store.put(key, &bytes);
                }
                puzzle
            }
        };
        let facts = self.facts(&puzzle);
        Ok(Verified { facts, made: Box::new((self, puzzle)) })
    }
}

/// Generates from seeds derived from `seed` until a puzzle passes its verifier.
pub fn make<R: Recipe>(recipe: &R, frame: Size, seed: Seed) -> Result<R::Puzzle, Problem> {
    let mut attempt = 0;
    loop {
        let problem = match recipe.generate(frame, seed.derive(attempt), attempt) {
            Ok(puzzle) => match recipe.verify(&puzzle) {
                Ok(()) => return Ok(puzzle),
                Err(flaw) => flaw,
            },
            Err(Setback::Unlucky(problem)) => problem,
            Err(Setback::Hopeless(problem)) => return Err(problem),
        };
        attempt += 1;
        if attempt == ATTEMPTS {
            let hint = problem.hint.unwrap_or_else(|| "give this page another `seed`".into());
            return Err(
                Problem::new(format!("{} (after {ATTEMPTS} tries)", problem.message)).hint(hint)
            );
        }
    }
}

/// A puzzle that has passed its verifier. Layout accepts nothing else.
pub struct Verified {
    pub facts: Facts,
    made: Box<dyn Made>,
}

impl Verified {
    pub fn draw(&self, view: View, style: &Style) -> Vec<Item> {
        self.made.draw(view, style)
    }

    pub fn backing(&self) -> BezPath {
        self.made.backing()
    }

    /// `origin` is where the frame's top left lies on the page.
    pub fn report(&self, origin: Vec2) -> serde_json::Value {
        self.made.report(Placement(origin))
    }
}

trait Made: Send + Sync {
    fn draw(&self, view: View, style: &Style) -> Vec<Item>;
    fn backing(&self) -> BezPath;
    fn report(&self, placement: Placement) -> serde_json::Value;
}

impl<R: Recipe> Made for (Arc<R>, R::Puzzle) {
    fn draw(&self, view: View, style: &Style) -> Vec<Item> {
        self.0.draw(&self.1, view, style)
    }

    fn backing(&self) -> BezPath {
        self.0.backing(&self.1)
    }

    fn report(&self, placement: Placement) -> serde_json::Value {
        self.0.report(&self.1, placement)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Its puzzle is the number of its attempt, and only those from `.0` on are sound.
    struct SoundFrom(u32);

    impl Recipe for SoundFrom {
        type Puzzle = u32;

        fn generate(&self, _: Size, _: Seed, attempt: u32) -> Result<u32, Setback> {
            Ok(attempt)
        }

        fn fingerprint(&self) -> impl Serialize {
            self.0
        }

        fn verify(&self, puzzle: &u32) -> Result<(), Problem> {
            if *puzzle >= self.0 { Ok(()) } else { Err(Problem::new("broken")) }
        }

        fn draw(&self, _: &u32, _: View, _: &Style) -> Vec<Item> {
            unreachable!()
        }

        fn facts(&self, _: &u32) -> Facts {
            unreachable!()
        }

        fn report(&self, _: &u32, _: Placement) -> serde_json::Value {
            unreachable!()
        }
    }

    #[test]
    fn a_flawed_puzzle_is_made_again_but_not_for_ever() {
        let make = |sound_from| make(&SoundFrom(sound_from), Size::ZERO, Seed::new(""));
        assert_eq!(make(ATTEMPTS - 1).unwrap(), ATTEMPTS - 1);
        let problem = make(ATTEMPTS).unwrap_err();
        assert_eq!((&*problem.message, problem.hint.is_some()), ("broken (after 24 tries)", true));
    }
}
