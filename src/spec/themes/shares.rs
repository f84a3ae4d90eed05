//! Shares a book's pages among its themes, and deals each theme's shapes.

use std::collections::BTreeMap;
use std::sync::Arc;

use rand::RngExt;

use super::Part;
use super::interests::distinct;
use super::things::{self, Thing};
use crate::diagnostic::{Diagnostic, Problem};
use crate::kinds;
use crate::model::{Setting, Words};
use crate::options::{Table, folded, listed};
use crate::puzzle::{BookContext, Deck, Kind, Stock};
use crate::seed::Seed;

/// A deck keeps at least this many shapes, whichever of them pages name.
const LEAST_DECK: usize = 4;
/// The shapes that an ordinary book takes from a theme.
const HAND: usize = 14;
/// The seed may put a shape this many times as far down the deck as its theme lists it.
const SHUFFLE: f64 = 2.5;

/// Each theme starts this many turns after the last, or all their trails would come together.
const STAGGER: usize = 7;
/// The homes of things that would be sunk in the sea's scene, which is under water.
const ABOVE_WATER: [&str; 3] = ["Boats", "Beach Days", "Pirates"];

/// One theme's view of the book.
pub struct Share<'a> {
    part: &'a Part,
    pub book: BookContext<'a>,
    /// For each kind, so that one kind's pages take no shape from another's.
    stocks: BTreeMap<&'static str, Stock<'a>>,
}

pub struct Shares<'a> {
    pub all: Vec<Share<'a>>,
    /// The share and the kind of each page so far.
    taken: Vec<(usize, &'static str)>,
}

impl<'a> Share<'a> {
    pub fn deck(&self, kind: &str, family: Seed, copy: usize) -> Deck<'_, 'a> {
        Deck { stock: &self.stocks[kind], family, copy }
    }

    /// For the page about `subject`.
    pub fn setting(&self, turn: usize, subject: Option<&str>) -> Setting {
        let is_ashore = |thing: &Thing| ABOVE_WATER.contains(&thing.home);
        match self.part.theme.setting(turn) {
            Setting::Sea if subject.and_then(things::find).is_some_and(is_ashore) => Setting::Beach,
            setting => setting,
        }
    }
}

impl<'a> Shares<'a> {
    pub fn new(book: &BookContext<'a>, parts: &'a [(&Part, Arc<Words>)], pages: &[Table]) -> Self {
        let share = |(i, (part, words)): (usize, &'a (&Part, Arc<Words>))| {
            let stock = |kind: &'static Kind| {
                let shapes = shapes(part, book.seed.derive(kind.name), book.earlier_volumes, pages);
                (kind.name, Stock::new(shapes, part.own.min(HAND), STAGGER * i))
            };
            let stocks = kinds::ALL.iter().map(stock).collect();
            Share { part, book: BookContext { theme: &part.theme, words, ..*book }, stocks }
        };
        Self { all: parts.iter().enumerate().map(share).collect(), taken: Vec::new() }
    }

    /// The share for the next page, and its turn at that theme's settings. That is the one with the
    /// shape which the page names, or else with fewest pages of the kind. Each kind begins with
    /// another, and takes no notice of the rest, which a new page would then disturb.
    pub fn take(&mut self, page: &Table, kind: &'static str) -> (usize, usize) {
        let shape = named_shape(page);
        let first = kinds::ALL.iter().position(|it| it.name == kind).unwrap_or(0);
        let claim = |i: usize| {
            let lacks =
                !self.all[i].part.theme.shapes.iter().any(|own| Some(own) == shape.as_ref());
            let earlier = self.taken.iter().filter(|&&page| page == (i, kind)).count();
            (lacks, earlier, i < first % self.all.len(), i)
        };
        let (_, earlier, _, share) = (0..self.all.len()).map(claim).min().unwrap_or_default();
        self.taken.push((share, kind));
        (share, first + earlier)
    }

    /// What each thin interest was filled out with.
    pub fn notes(&self) -> impl Iterator<Item = Diagnostic> {
        self.all.iter().filter_map(|Share { part, stocks, .. }| {
            let Part { theme, own, place } = part;
            let is_related = |shape: &&str| !theme.shapes[..*own].iter().any(|own| own == shape);
            let related: Vec<_> =
                stocks.values().flat_map(Stock::dealt).filter(is_related).collect();
            let related = distinct(related);
            let message = format!("`{}` is filled out with {}", theme.name, listed(&related));
            (!related.is_empty()).then(|| Problem::new(message).at(place).into_note())
        })
    }
}

fn named_shape(page: &Table) -> Option<String> {
    page.fields().find(|field| field.key == "shape")?.value().as_str().map(folded)
}

/// The theme's own shapes and then the related ones, each loosely shuffled so that the most
/// typical still come early, less those that pages name. After `earlier` volumes, they begin
/// about where the last left off.
fn shapes<'a>(part: &'a Part, seed: Seed, earlier: usize, pages: &[Table]) -> Vec<&'a str> {
    let mut listed: Vec<_> = part.theme.shapes.iter().collect();
    let own = part.own.min(listed.len());
    listed[..own].rotate_left((earlier * (own / 2 + 1)).checked_rem(own).unwrap_or(0));
    let mut rng = seed.derive("shapes").rng();
    let mut placed: Vec<_> = (listed.into_iter().enumerate())
        .map(|(i, shape)| (i >= part.own, (i + 1) as f64 * rng.random_range(1.0..SHUFFLE), shape))
        .collect();
    placed.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    let mut shapes: Vec<_> = placed.into_iter().map(|(.., shape)| shape.as_str()).collect();
    for named in pages.iter().filter_map(named_shape) {
        if let Some(at) = shapes.iter().position(|&shape| shape == named)
            && shapes.len() > LEAST_DECK
        {
            // A shape from beyond the hand takes its place, so that other pages keep their own.
            let spare = HAND.min(shapes.len() - 1).max(at);
            shapes.swap(at, spare);
            shapes.remove(spare);
        }
    }
    shapes
}
