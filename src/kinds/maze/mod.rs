//! Mazes.
//!
//! Each style lays out cells as a `graph`, where carving, measuring and choosing are shared. It
//! then turns the choice into a `figure`, which `verify` solves afresh from the ink.

mod ages;
mod carved;
mod cast;
mod draw;
mod figure;
mod footing;
mod graph;
mod grid;
mod letters;
mod measures;
mod mesh;
mod options;
mod page;
mod recipe;
mod report;
mod route;
mod shape;
mod style;
#[cfg(test)]
mod tests;
mod trail;
mod verify;

pub use options::{Options, StyleName};
pub use page::{cover, example};
pub use recipe::MazeRecipe;
pub use shape::Stage;

use crate::options::Options as _;
use crate::puzzle::{Example, Kind, words};

pub const KIND: Kind = Kind {
    name: "maze",
    about: "A maze: in the shape of a picture, as a winding trail, or on a grid.",
    keys: Options::keys,
    read: |table, context| context.read(table, page::content),
    words: words!(),
    later_words: &["maze_bridges", "maze_initial", "maze_reveal"],
    page_blanks: &["shape", "Shape", "start", "finish", "goal", "goals"],
    puzzle_blanks: &["count"],
    example: |book| {
        Ok(Example::new(example("red-heart", true, book)?, "maze_example_title", "maze_example"))
    },
    solve: None,
};
