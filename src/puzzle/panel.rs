//! What a puzzle prints besides its figure. Layout measures and sets these, and never cuts one.

use std::sync::Arc;

use crate::art::Picture;
use crate::geometry::Vec2;

#[derive(Clone)]
pub enum Panel {
    /// Lists that stand side by side.
    Clues(Vec<ClueList>),
    WordBank {
        heading: String,
        words: Bank,
    },
    /// A picture and a box for each thing to find.
    Ticks {
        picture: Arc<Picture>,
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
pub enum Bank {
    /// Answers to choose from.
    Words(Vec<String>),
    /// Words to find and tick off, and an arrow, 1 long, for each way that they may run.
    Checklist { words: Vec<ToFind>, arrows: Vec<Vec2> },
}

#[derive(Clone)]
pub struct ToFind {
    pub word: String,
    pub picture: Option<Arc<Picture>>,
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
