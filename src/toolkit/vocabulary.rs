//! Which of the lexicon's words a page of a themed book should use.

use rand::seq::SliceRandom;

use super::lexicon::{Lexicon, Word};
use crate::puzzle::Context;

/// Words on offer for each that is placed, where the theme does not bound them.
const CHOICE: usize = 5;
/// With fewer words than this to spare, grids come out stringy, so other topics fill in.
const LEAST_SPARE: usize = 10;

// What makes a word cost more.
/// For a word that was dealt to another copy of the page.
const OUT_OF_TURN: f64 = 11.0;
/// From the topic's most typical word to its least.
const UNTYPICAL: f64 = 3.0;
/// In the first copy, from the most typical word to this many grids' worth down the list.
const IN_FIRST_COPY: f64 = 18.0;
const FOREMOST: usize = 3;
const OFF_TOPIC: f64 = 14.0;

pub struct Wanted {
    /// How many a grid holds.
    pub count: usize,
    /// The lexicon's oldest age that suits.
    pub oldest: u32,
    /// In letters.
    pub longest: usize,
    /// Whether a page's first copy should insist on the theme's most typical words.
    pub is_choosy: bool,
}

pub struct Offer {
    pub key: &'static str,
    pub word: &'static Word,
    /// How little the page wants it.
    pub cost: f64,
}

/// The cheapest first. The theme's words are dealt into hands, one for each copy of the page, and
/// shuffled afresh when those run out, so that a book's puzzles of one kind share few.
pub fn offers(lexicon: &'static Lexicon, context: &Context, wanted: Wanted) -> Vec<Offer> {
    let (book, Wanted { count, oldest, longest, is_choosy }) = (context.book, wanted);
    let topic = if book.themed { &book.theme.vocabulary[..] } else { &[] };
    let suitable = (lexicon.words.iter())
        .filter(|(_, word)| word.age <= oldest && !word.word.contains(' '))
        .filter(|(_, word)| word.word.chars().count() <= longest)
        .map(|(key, word)| (topic.iter().position(|member| member == key), &key[..], word));
    let (mut on_topic, mut others): (Vec<_>, Vec<_>) = suitable.partition(|one| one.0.is_some());

    let hands = (on_topic.len() / (count + count / 2)).max(1);
    let (round, hand) = (context.copy_in_theme / hands, context.copy_in_theme % hands);
    let page = book.seed.derive(context.kind.name).derive(context.variety - context.copy);
    on_topic.shuffle(&mut page.derive(round).rng());
    others.shuffle(&mut page.derive(round).derive(hand).rng());
    let is_thin = on_topic.len() < count + count / 2 + LEAST_SPARE;
    others.truncate(if is_thin { CHOICE * count } else { 0 });

    let is_choosy = is_choosy && hand == 0;
    let in_first = |share: f64| if is_choosy { IN_FIRST_COPY * share.min(1.0) } else { 0.0 };
    let offer = |(i, (place, key, word)): (usize, (Option<usize>, _, _))| {
        let cost = match place {
            Some(place) => {
                // A child who loves cats looks for CAT in the first one.
                let turn = if place < count { 0 } else { i % hands };
                UNTYPICAL * place as f64 / topic.len() as f64
                    + in_first(place as f64 / (FOREMOST * count) as f64)
                    + OUT_OF_TURN * f64::from(turn != hand)
            }
            None if topic.is_empty() => 0.0,
            None => OFF_TOPIC + in_first(1.0),
        };
        Offer { key, word, cost }
    };
    let mut offers: Vec<_> = on_topic.into_iter().chain(others).enumerate().map(offer).collect();
    offers.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    offers
}
