//! The one interface of every kind of puzzle, and the loop that lets none out unverified.
//!
//! A [`Kind`] turns a page's options into a [`Recipe`], which generates and verifies for a
//! [`Medium`]. The puzzle is a figure and some [`Panel`]s. The figure lives in a frame whose top
//! left is the origin, in millimetres as printed, and knows nothing of pages or PDF.

#[cfg(test)]
mod conformance;
mod context;
mod deck;
mod facts;
mod kind;
mod make;
mod medium;
mod panel;
mod recipe;
mod secret;
mod style;
mod verified;

pub use context::{BookContext, Context, Sentence};
pub use deck::{Deck, Stock};
pub use facts::{Facts, Placement};
pub(crate) use kind::words;
pub use kind::{Content, Example, Kind, Solved, Solver};
pub use make::{ATTEMPTS, make};
pub use medium::{Medium, Palette, PanelMeasure};
pub use panel::{Bank, Clue, ClueList, Panel, Prompt, ToFind};
pub use recipe::{BACKING, Footing, Recipe, Setback};
pub use secret::{Carried, Carrier, Device, Found, Hiding, MOST_LETTERS, Share, Symbol};
pub use style::{Style, TYPE_MARGIN, View};
pub use verified::{AnyRecipe, Request, Store, Verified};
