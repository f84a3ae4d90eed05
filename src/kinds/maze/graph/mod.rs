//! A maze before it has a look: cells, and the passages that could join them.
//!
//! Each style lays out a [`Graph`]. `carve` opens passages until every cell is reached in one way,
//! `tree` measures the result, `merit` rates it, and `choose` keeps the best of several for `improve`.

mod carve;
mod choose;
mod improve;
mod links;
mod merit;
mod prune;
mod tree;

use std::ops::RangeInclusive;

use petgraph::graph::{NodeIndex, UnGraph};
use serde::{Deserialize, Serialize};

pub use carve::round_route;
pub use choose::{Choice, Chooser};
pub use prune::pruned;
pub use tree::Tree;

use crate::geometry::Point;

pub type Graph = UnGraph<Cell, Passage>;

/// Carving draws a number for each passage of each candidate, so it has a quicker generator.
type QuickRng = rand::rngs::Xoshiro256PlusPlus;

pub struct Cell {
    /// Roughly.
    pub middle: Point,
    pub on_border: bool,
    pub is_room: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Passage {
    /// It follows a corridor.
    Along,
    /// It leads from one corridor into the next.
    Across,
    /// It leads from one part of a picture into the next.
    Between,
    /// Two cells face each other across a bridge, or under it. These are always open.
    Over,
    Under,
}

/// A place where the maze could begin or end.
#[derive(Clone, Copy)]
pub struct End {
    pub cell: NodeIndex,
    pub at: Point,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, clap::ValueEnum)]
pub enum Algorithm {
    Backtracker,
    Prim,
    Kruskal,
    GrowingTree,
}

/// How hard a maze is.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Measured {
    /// Forks on the way to the exit whose wrong branch runs deep.
    pub decisions: u32,
    /// How far a solver walks who always tries the branch toward the goal first, there and back
    /// again, over the route's length. From the entrance, and from the exit.
    pub efforts: [f64; 2],
}

/// How hard it should be.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Targets {
    /// What suits the age, and the part of that to aim for.
    pub decisions: RangeInclusive<u32>,
    pub aimed_decisions: RangeInclusive<u32>,
    /// The same for the effort from the easier end.
    pub effort: RangeInclusive<f64>,
    pub aimed_effort: RangeInclusive<f64>,
}

impl Passage {
    pub fn is_bridge(self) -> bool {
        matches!(self, Self::Over | Self::Under)
    }
}

impl Measured {
    /// Children soon learn to start from whichever end is easier.
    pub fn effort(self) -> f64 {
        self.efforts[0].min(self.efforts[1])
    }
}
