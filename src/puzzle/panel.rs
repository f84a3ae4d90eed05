//! What a puzzle prints besides its figure. Layout measures and sets these, and never cuts one.

use std::sync::Arc;

use crate::art::Picture;

#[derive(Clone)]
pub enum Panel {
    /// Lists that stand side by side.
    Clues(Vec<ClueList>),
    WordBank {
        heading: String,
        words: Vec<String>,
    },
    /// A box for each thing to find, with its picture if they all look alike.
    Ticks {
        picture: Option<Arc<Picture>>,
        count: usize,
    },
    Hint(String),
    /// How to get the page's secret letters, and a box for each. No kind need give it.
    Secret {
        rule: String,
        boxes: usize,
        has_symbols: bool,
        code: Vec<(String, char)>,
    },
}

#[derive(Clone)]
pub struct ClueList {
    pub heading: String,
    pub clues: Vec<Clue>,
}

#[derive(Clone)]
pub struct Clue {
    pub number: usize,
    pub prompt: Prompt,
}

#[derive(Clone)]
pub enum Prompt {
    Text(String),
    Picture(Arc<Picture>),
}
