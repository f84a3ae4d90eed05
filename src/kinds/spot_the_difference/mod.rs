//! Spot the difference: two pictures of one scene.
//!
//! `page` gathers the `sprite`s that have a home in the setting's `set`, `compose` stands them in
//! a scene, and `alter` changes some in one picture. `verify` counts the differences in the
//! printed pixels alone, with the eyes that `sight` describes.

mod ages;
mod alter;
mod compose;
mod draw;
mod edit;
mod export;
mod homes;
mod page;
mod pair;
mod recipe;
mod secret;
mod set;
mod sight;
mod sprite;
#[cfg(test)]
mod tests;
mod verify;

use crate::options::Options as _;
use crate::puzzle::{Kind, words};

pub const KIND: Kind = Kind {
    name: "spot-the-difference",
    about: "Two pictures of one scene, with differences to find.",
    keys: page::Options::keys,
    read: |table, context| context.read(table, page::content),
    words: words!(),
    later_words: &[],
    page_blanks: &[],
    puzzle_blanks: &["count"],
    example: page::example,
    solve: None,
};
