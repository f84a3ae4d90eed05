//! Solves as a child does, by marks in the grid and never by a guess.
//!
//! Easy: direct and negative clues, the last square of a row, and carrying marks across a check.
//! Medium: what any one clue leaves possible. Hard: what two clues about one item leave possible,
//! and that two items with no partner in common are not one person's.

use super::clue::{Clue, Dimensions, Item, Relation};
use crate::toolkit::grade::{Grade, Rules};

pub const MOST_PEOPLE: usize = 5;
pub const MOST_CATEGORIES: usize = 5;
/// Nobody is asked to keep more items in mind at once.
const MOST_IN_MIND: usize = 4;

/// The grid as it is being filled in. Items are numbered through, so the first are the places.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Marks {
    size: Dimensions,
    /// For each item, a bit for every item with which it has no cross.
    open: [u32; MOST_PEOPLE * MOST_CATEGORIES],
}

/// One or two clues, and what has been seen in the ways to place their items.
struct Cases<'a> {
    clues: &'a [&'a Clue],
    items: [usize; MOST_IN_MIND],
    count: usize,
    /// For each clue, where its items are among `items`.
    slots: [[usize; MOST_IN_MIND]; 2],
    places: [usize; MOST_IN_MIND],
    /// For each item, bits for its places, and for the earlier items that it was with and without.
    seen: [[u32; 3]; MOST_IN_MIND],
}

impl Marks {
    pub fn blank(size: Dimensions) -> Self {
        let mut marks = Self { size, open: Default::default() };
        for item in 0..marks.items() {
            let all = (1 << marks.items()) - 1;
            marks.open[item] = all & !marks.group(item / size.people) | 1 << item;
        }
        marks
    }

    pub fn is_finished(&self) -> bool {
        let is_settled = |open: &u32| open.count_ones() as usize == self.size.categories;
        self.open[..self.items()].iter().all(is_settled) && !self.is_broken()
    }

    /// Makes every mark that the rules of `grade` allow. Each round but the last adds a cross.
    pub fn follow(&mut self, clues: &[&Clue], grade: Grade) {
        let (direct, others): (Vec<&Clue>, Vec<_>) = clues.iter().partition(|clue| is_direct(clue));
        direct.iter().for_each(|clue| self.copy(clue));
        loop {
            let before = *self;
            self.carry();
            if *self == before && grade >= Grade::Medium {
                others.iter().for_each(|clue| self.weigh(&[clue]));
            }
            if *self == before && grade == Grade::Hard && !self.is_finished() {
                self.part_strangers();
                for (i, one) in others.iter().enumerate() {
                    let shares = |other: &&&Clue| other.items.iter().any(|x| one.items.contains(x));
                    others[..i].iter().filter(shares).for_each(|other| self.weigh(&[one, other]));
                }
            }
            if *self == before || self.is_broken() {
                return;
            }
        }
    }

    /// Up to two. This alone guesses, to learn whether a clue is spare. Each guess marks a square.
    pub fn answers(mut self, clues: &[&Clue]) -> usize {
        self.follow(clues, Grade::Medium);
        if self.is_broken() {
            return 0;
        }
        let places = |item: usize| self.open[item] & self.group(0);
        let Some(item) = (0..self.items()).find(|&item| places(item).count_ones() > 1) else {
            return 1;
        };
        let (place, mut yes, mut no) = (places(item).trailing_zeros() as usize, self, self);
        yes.check(item, place);
        no.cross(item, place);
        let found = yes.answers(clues);
        if found >= 2 { found } else { (found + no.answers(clues)).min(2) }
    }

    fn items(&self) -> usize {
        self.size.people * self.size.categories
    }

    fn number(&self, (category, item): Item) -> usize {
        category * self.size.people + item
    }

    fn group(&self, category: usize) -> u32 {
        ((1 << self.size.people) - 1) << (category * self.size.people)
    }

    fn misses_a_group(&self, items: u32) -> bool {
        (0..self.size.categories).any(|category| items & self.group(category) == 0)
    }

    fn is_broken(&self) -> bool {
        self.open[..self.items()].iter().any(|&open| self.misses_a_group(open))
    }

    fn cross(&mut self, one: usize, other: usize) {
        self.open[one] &= !(1 << other);
        self.open[other] &= !(1 << one);
    }

    fn keep(&mut self, item: usize, kept: u32) {
        bits(self.open[item] & !kept).for_each(|other| self.cross(item, other));
    }

    /// Two items of one person have the same crosses.
    fn check(&mut self, one: usize, other: usize) {
        let shared = self.open[one] & self.open[other];
        self.keep(one, shared);
        self.keep(other, shared);
    }

    fn copy(&mut self, clue: &Clue) {
        for (i, &one) in clue.items.iter().enumerate() {
            for &other in &clue.items[..i] {
                let mark = if clue.relation == Relation::Same { Self::check } else { Self::cross };
                mark(self, self.number(one), self.number(other));
            }
        }
    }

    fn carry(&mut self) {
        for item in 0..self.items() {
            for category in 0..self.size.categories {
                let left = self.open[item] & self.group(category);
                if left.is_power_of_two() {
                    self.check(item, left.trailing_zeros() as usize);
                }
            }
        }
    }

    fn part_strangers(&mut self) {
        for one in 0..self.items() {
            for other in bits(self.open[one]) {
                if self.misses_a_group(self.open[one] & self.open[other]) {
                    self.cross(one, other);
                }
            }
        }
    }

    /// Marks whatever is the same in every way that the grid leaves for these clues to be true.
    fn weigh(&mut self, clues: &[&Clue]) {
        let Some(mut cases) = Cases::new(clues, self) else { return };
        cases.place_from(0, self);
        for (i, &item) in cases.items[..cases.count].iter().enumerate() {
            let [places, with, without] = cases.seen[i];
            self.keep(item, places | !self.group(0));
            for (j, &earlier) in cases.items[..i].iter().enumerate() {
                if with & 1 << j == 0 {
                    self.cross(item, earlier);
                } else if without & 1 << j == 0 {
                    self.check(item, earlier);
                }
            }
        }
    }
}

impl<'a> Cases<'a> {
    /// `None` if they have too many items.
    fn new(clues: &'a [&'a Clue], marks: &Marks) -> Option<Self> {
        let none = [0; MOST_IN_MIND];
        let (mut items, mut count, mut slots) = (none, 0, [none; 2]);
        for (clue, slots) in clues.iter().zip(&mut slots) {
            for (&item, slot) in clue.items.iter().zip(slots) {
                let item = marks.number(item);
                *slot = items[..count].iter().position(|&known| known == item).unwrap_or(count);
                *items.get_mut(*slot)? = item;
                count = count.max(*slot + 1);
            }
        }
        Some(Self { clues, items, count, slots, places: none, seen: Default::default() })
    }

    fn place_from(&mut self, next: usize, marks: &Marks) {
        if next == self.count {
            return self.note();
        }
        let open = marks.open[self.items[next]];
        let mut free = open & marks.group(0);
        for (&earlier, place) in self.items[..next].iter().zip(self.places) {
            if open & 1 << earlier == 0 {
                free &= !(1 << place);
            } else if open & marks.group(earlier / marks.size.people) == 1 << earlier {
                free &= 1 << place;
            }
        }
        for place in bits(free) {
            self.places[next] = place;
            self.place_from(next + 1, marks);
        }
    }

    fn note(&mut self) {
        let places = self.places;
        if self.clues.iter().zip(self.slots).all(|(clue, slots)| clue.holds(|i| places[slots[i]])) {
            for (i, seen) in self.seen[..self.count].iter_mut().enumerate() {
                seen[0] |= 1 << places[i];
                (0..i).for_each(|j| seen[if places[i] == places[j] { 1 } else { 2 }] |= 1 << j);
            }
        }
    }
}

/// The rules, held to some of one puzzle's clues.
pub struct Solver<'a>(pub Dimensions, pub &'a [Clue]);

impl Rules for Solver<'_> {
    fn finish(&mut self, shown: &[bool], grade: Grade) -> bool {
        let clues = self.1.iter().zip(shown).filter_map(|(clue, shown)| shown.then_some(clue));
        let mut marks = Marks::blank(self.0);
        marks.follow(&Vec::from_iter(clues), grade);
        marks.is_finished()
    }
}

/// Whether all that it says can be copied into the grid at once.
fn is_direct(clue: &Clue) -> bool {
    use Relation::{AllDifferent, Neither, NotSame, Same};
    matches!(clue.relation, Same | NotSame | Neither | AllDifferent)
}

fn bits(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(lowest)
    })
}
