//! Gives each puzzle its stars, and puts the easier ones first.

use crate::model::{Book, Page, Phrase};
use crate::puzzle::Verified;

pub const MOST_STARS: u32 = 5;

/// A page with its finished puzzles.
pub struct Entry<'a> {
    /// Its first puzzle's place among the spec's.
    pub in_spec: usize,
    pub page: &'a Page,
    /// Never empty.
    pub puzzles: &'a [Verified],
    /// How hard it is for this child, from 1.
    pub level: u32,
    /// Its part of the book's story, once that has been told.
    pub line: Option<String>,
}

impl Entry<'_> {
    pub fn phrase(&self, phrase: &Phrase, book: &Book) -> String {
        book.words
            .fill(phrase, &self.page.wording.values.clone().and(&self.puzzles[0].facts.values))
    }

    fn hardness(&self, book: &Book) -> f64 {
        let effort = self.puzzles.iter().map(|puzzle| puzzle.facts.effort).sum::<f64>();
        let years = f64::from(self.page.age.0.clamp(3, 12)) - f64::from(book.age.0.clamp(3, 12));
        effort / self.puzzles.len() as f64 + 0.5 * years
    }
}

/// No puzzle moves past a chapter, a text or a photo.
pub fn order<'a>(book: &'a Book, puzzles: &'a [Verified]) -> Vec<Entry<'a>> {
    let entry = |(in_spec, page): (usize, &'a Page)| {
        let puzzles = &puzzles[in_spec..][..page.sharing.of];
        let entry = Entry { in_spec, page, puzzles, level: 0, line: None };
        let measured = (entry.hardness(book).clamp(0.0, 1.0) * f64::from(MOST_STARS - 1)).round();
        Entry {
            level: page.stars.filter(|&stars| stars > 0).unwrap_or(1 + measured as u32),
            ..entry
        }
    };
    let firsts = book.pages.iter().enumerate().filter(|(_, page)| page.sharing.is_first());
    let mut entries: Vec<_> = firsts.map(entry).collect();
    if !book.parts.ramp {
        return entries;
    }
    let step = |entry: &Entry| {
        (book.inserts.partition_point(|insert| insert.after <= entry.in_spec), entry.level)
    };
    entries
        .sort_by(|a, b| step(a).cmp(&step(b)).then(a.hardness(book).total_cmp(&b.hardness(book))));
    // Within a level the kinds take turns, each keeping its own order.
    let turn = |i: usize| {
        let is_peer = |other: &&Entry| {
            other.page.kind == entries[i].page.kind && step(other) == step(&entries[i])
        };
        (entries[..i].iter().filter(is_peer).count() as f64 + 0.5)
            / entries.iter().filter(is_peer).count() as f64
    };
    let turns: Vec<_> = (0..entries.len()).map(turn).collect();
    let mut ranked: Vec<_> = entries.into_iter().zip(turns).collect();
    ranked.sort_by(|(a, a_turn), (b, b_turn)| step(a).cmp(&step(b)).then(a_turn.total_cmp(b_turn)));
    ranked.into_iter().map(|(entry, _)| entry).collect()
}
