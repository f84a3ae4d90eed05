//! What a puzzle prints besides its figure. Layout measures and sets these, and never cuts one.

use std::sync::Arc;

use super::Style;
use crate::art::Picture;
use crate::geometry::{Rect, Vec2, polyline};
use crate::scene::{Color, Item};

#[derive(Clone)]
pub enum Panel {
    /// Lists that stand side by side.
    Clues(Vec<ClueList>),
    WordBank {
        heading: String,
        words: Bank,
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
    /// If it is empty, the list has none.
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
    /// One of a few that are read again and again, so it is set larger on a large page.
    Sentence(String),
    Picture(Arc<Picture>),
    /// Two pictures with a check or a cross between them, and the sentence that they stand for.
    Rebus {
        pictures: [Arc<Picture>; 2],
        holds: bool,
        text: String,
    },
}

impl Style {
    /// A check or a cross that fills a square: the same in a rebus as in the grid that it is for.
    pub fn sign(&self, holds: bool, area: Rect, color: Color) -> Item {
        let check: &[&[(f64, f64)]] = &[&[(0.08, 0.56), (0.37, 0.85), (0.92, 0.15)]];
        let cross: &[&[(f64, f64)]] =
            &[&[(0.14, 0.14), (0.86, 0.86)], &[(0.86, 0.14), (0.14, 0.86)]];
        let point = |&at: &(f64, f64)| area.origin() + Vec2::from(at) * area.width();
        let strokes = if holds { check } else { cross }.iter();
        let path = polyline::to_path(strokes.map(|line| Vec::from_iter(line.iter().map(point))));
        Item::stroke(path, color, self.line(0.17 * area.width()))
    }
}
