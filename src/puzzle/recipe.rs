//! What a kind of puzzle must be able to do.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Carrier, Facts, Found, Hiding, Medium, Panel, Placement, Share, Style, View};
use crate::diagnostic::Problem;
use crate::geometry::{BezPath, Circle, FLATNESS, Shape, Size};
use crate::model::Space;
use crate::scene::Item;
use crate::seed::{Rng, Seed};

/// How far a backing reaches beyond the figure, in millimetres.
pub const BACKING: f64 = 3.5;

/// Everything that shapes a puzzle apart from its medium and its seed.
pub trait Recipe: Send + Sync + 'static {
    type Puzzle: Serialize + DeserializeOwned + Send + Sync;

    fn space(&self) -> Space {
        Space::default()
    }

    /// `attempt` counts from 0, so that a kind can change its approach after failures.
    fn generate(&self, medium: &Medium, seed: Seed, attempt: u32) -> Result<Self::Puzzle, Setback>;

    /// False if every seed gives the same puzzle.
    fn varies(&self) -> bool {
        true
    }

    /// False if two seeds all but never give the same puzzle, so that the volumes of a series
    /// need not be compared.
    fn is_scarce(&self) -> bool {
        self.varies()
    }

    /// Whether several may stand under one title and one set of rules. It must do without its
    /// panels there, but for a hint that fits the footer.
    fn shares_page(&self) -> bool {
        false
    }

    /// Everything that `generate` and `verify` read. Equal fingerprints must give equal puzzles.
    fn fingerprint(&self) -> impl Serialize;

    /// Solves the puzzle from what the child will see, and checks the stored answer against that.
    fn verify(&self, puzzle: &Self::Puzzle, medium: &Medium) -> Result<(), Problem>;

    /// The figure.
    fn draw(&self, puzzle: &Self::Puzzle, view: View, style: &Style) -> Vec<Item>;

    /// What goes with the figure on the puzzle's own page.
    fn panels(&self, _: &Self::Puzzle) -> Vec<Panel> {
        Vec::new()
    }

    fn facts(&self, puzzle: &Self::Puzzle) -> Facts;

    /// A patch that holds the whole figure, for pages whose own ground is dark or busy.
    fn backing(&self, puzzle: &Self::Puzzle) -> BezPath {
        self.facts(puzzle).extent.inset(BACKING).to_rounded_rect(2.0 * BACKING).to_path(FLATNESS)
    }

    /// Whether it is as good a puzzle in a smaller frame, which lets a scene show round it.
    fn spares_room(&self) -> bool {
        true
    }

    fn footing(&self, _: &Self::Puzzle) -> Footing {
        Footing::Card
    }

    /// The names of the pictures that a child must pick out. A scene shows nothing like them.
    fn sought(&self) -> Vec<String> {
        Vec::new()
    }

    /// The kind's own fields of the build report.
    fn report(&self, puzzle: &Self::Puzzle, placement: Placement) -> impl Serialize;

    /// What `bookc puzzle --json` prints: the whole puzzle, with its `solution`.
    fn data(&self, puzzle: &Self::Puzzle) -> impl Serialize;

    /// The puzzle for a terminal, if it can be shown in one.
    fn text(&self, _: &Self::Puzzle) -> Option<String> {
        None
    }

    /// How it can hide letters of the book's secret, in about this frame.
    fn carrier(&self, _frame: Size) -> Carrier {
        Carrier::default()
    }

    /// Finds places for the letters in a finished puzzle.
    fn hide(&self, _: &Self::Puzzle, _: &Share, _: &mut Rng) -> Result<Hiding, Problem> {
        Ok(Hiding::default())
    }

    /// The letters that solving the puzzle gives, in order, from what the child will see.
    fn read_back(&self, _: &Self::Puzzle, _: &Hiding) -> Result<Vec<Found>, Problem> {
        Ok(Vec::new())
    }

    /// Breaks the puzzle in a way that a child would meet, for `verify` to reject.
    #[cfg(test)]
    fn sabotage(&self, puzzle: &mut Self::Puzzle);
}

/// How a figure stands in a scene. Paths are filled under the non-zero rule.
pub enum Footing {
    /// On a card that covers its extent, with the scene as a frame.
    Card,
    /// The scene comes up to this, which holds the whole figure and the ground at its doors.
    Outline(BezPath),
    /// On the scene's own ground, with pictures of its own `beside` the road.
    Road { road: BezPath, beside: Vec<Circle> },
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
