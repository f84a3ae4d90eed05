//! The words of a word bank, as pieces of a card.

use super::cards::{Mark, Pens, Piece};
use crate::geometry::{Rect, Size};
use crate::layout::paragraph::Type;
use crate::puzzle::Style;
use crate::scene::Item;

// In ems of the cards' text.
const WORD: f64 = 1.15;
const BETWEEN_WORDS: f64 = 1.3;

pub enum Part<'a> {
    Word(&'a str),
}

impl Pens {
    pub fn bank<'a>(&self, words: &'a [String], width: f64) -> Vec<Piece<'a>> {
        let word = |word: &'a String| {
            let wide = (self.word().width(word) + BETWEEN_WORDS * self.size).min(width);
            let size = Size::new(wide, self.word().height(word, wide));
            vec![(Mark::Bank(Part::Word(word)), size.to_rect())]
        };
        words.iter().map(word).collect()
    }

    pub fn bank_part(&self, part: &Part, area: Rect, style: &Style) -> Vec<Item> {
        match part {
            Part::Word(word) => self.word().inked(style).set(word, area),
        }
    }

    fn word(&self) -> Type<'_> {
        Type::measuring(&self.bold, WORD * self.size)
    }
}
