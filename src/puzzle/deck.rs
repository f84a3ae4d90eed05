//! Deals a theme's shapes to pages, so that adding a page leaves the others theirs.

use std::cell::{Cell, RefCell};

use rand::RngExt;

use crate::seed::Seed;

/// Each page makes ready every stand-in that it is offered.
const MOST_SPARES: usize = 14;

/// A theme's shapes, for the pages of one kind.
pub struct Stock<'a> {
    /// In this book's order.
    shapes: Vec<&'a str>,
    /// How many of the first are the most typical.
    typical: usize,
    first_turn: usize,
    dealt: RefCell<Vec<&'a str>>,
    /// Of the first pages to ask, which take the shapes in order.
    lead: Cell<Option<Seed>>,
}

/// One page's view of the stock.
pub struct Deck<'s, 'a> {
    pub stock: &'s Stock<'a>,
    /// The same for pages that ask for just the same.
    pub family: Seed,
    /// How many of those came before it.
    pub copy: usize,
}

impl<'a> Stock<'a> {
    pub fn new(shapes: Vec<&'a str>, typical: usize, first_turn: usize) -> Self {
        Self { shapes, typical, first_turn, dealt: RefCell::default(), lead: Cell::default() }
    }

    pub fn dealt(&self) -> Vec<&'a str> {
        self.dealt.borrow().clone()
    }
}

impl<'a> Deck<'_, 'a> {
    /// Rises by one with each copy of a page, whether or not it takes a shape.
    pub fn next_turn(&self) -> usize {
        let own = if self.leads() { 0 } else { self.family.derive("turn").rng().random::<u8>() };
        self.stock.first_turn + usize::from(own) + self.copy
    }

    /// None comes twice until all have been dealt.
    pub fn deal(&self) -> &'a str {
        let shape = self.least_dealt()[0];
        self.stock.dealt.borrow_mut().push(shape);
        shape
    }

    /// The next few, which are the most typical of those left, then those that later pages are
    /// least likely to take.
    pub fn spares(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let mut spares = self.least_dealt();
        spares.truncate(MOST_SPARES / 2);
        let last: Vec<_> =
            self.stock.shapes.iter().rev().filter(|shape| !spares.contains(shape)).collect();
        spares.extend(last);
        spares.into_iter().take(MOST_SPARES)
    }

    fn leads(&self) -> bool {
        self.stock.lead.set(self.stock.lead.get().or(Some(self.family)));
        self.stock.lead.get() == Some(self.family)
    }

    /// Any page but the leaders has an order of its own, so that one which loses a shape to a new
    /// page passes the loss on to no other.
    fn least_dealt(&self) -> Vec<&'a str> {
        let Stock { shapes, typical, dealt, .. } = self.stock;
        let (leads, mut rng) = (self.leads(), self.family.derive(self.copy).derive("deck").rng());
        let rank = |(i, &shape): (usize, &&'a str)| {
            let uses = dealt.borrow().iter().filter(|&&other| other == shape).count();
            (uses, i >= *typical, if leads { 0 } else { rng.random::<u32>() }, i, shape)
        };
        let mut ranked: Vec<_> = shapes.iter().enumerate().map(rank).collect();
        ranked.sort_unstable();
        ranked.into_iter().map(|(.., shape)| shape).collect()
    }
}
