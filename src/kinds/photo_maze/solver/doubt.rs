//! Why a route that passed its check may still be wrong.

use serde::{Deserialize, Serialize};

use crate::diagnostic::Problem;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Doubt {
    /// An end was found among pictures or marks, which can hide a door or make one.
    Clutter,
    /// A first route crossed a faint wall, so the last may cross a fainter.
    FaintWalls,
}

impl Doubt {
    pub fn warning(self) -> Problem {
        match self {
            Self::Clutter => {
                Problem::new("pictures or marks touch the maze, so its ends are a guess")
                    .hint("look at the route, and give `start` and `finish` to be sure")
            }
            Self::FaintWalls => Problem::new("some of the maze's walls are very faint")
                .hint("look at the route, or go over them with a pen"),
        }
    }
}
