//! Dot-to-dots: numbered dots on a picture's outline, with its eyes and finest parts printed.
//!
//! `outline` finds the places where a dot may stand, `fit` chooses among them, `labels` numbers
//! them, and `ready` adds what is printed ready-drawn. `verify` judges the finished `figure`.

mod ages;
mod counting;
mod draw;
mod figure;
mod fit;
mod generate;
mod labels;
mod options;
mod outline;
mod page;
mod ready;
mod recipe;
mod secret;
mod subjects;
#[cfg(test)]
mod tests;
mod verify;

use crate::options::Options as _;
use crate::puzzle::{Kind, words};

pub const KIND: Kind = Kind {
    name: "dot-to-dot",
    about: "Dots to join in order, which make a hidden picture.",
    keys: options::Options::keys,
    read: |table, context| context.read(table, page::content),
    words: words!(),
    later_words: &[],
    page_blanks: &[],
    puzzle_blanks: &["count", "first", "last"],
    example: page::example,
    solve: None,
};
