//! The registry. Each kind of puzzle is one folder here, and one line of [`ALL`].

mod crossword;
pub mod maze;
pub mod number_path;
pub mod photo_maze;
#[cfg(test)]
mod skeleton;
mod word_search;

use crate::puzzle::Kind;

pub static ALL: &[Kind] = &[
    maze::KIND,
    number_path::KIND,
    photo_maze::KIND,
    crossword::KIND,
    word_search::KIND,
    #[cfg(test)]
    skeleton::KIND,
];
