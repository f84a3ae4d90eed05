//! Draws an answer, and true clues until the rules finish it. Then drops those that are spare.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::clue::{Clue, Dimensions, Item, Relation, Solution, place_of};
use super::rules::{Marks, Solver};
use crate::seed::Rng;
use crate::toolkit::grade::{self, Grade, Rules};

/// Sets of clues that are tried for one puzzle.
const MOST_SETS: usize = 600;
/// Clues that are drawn for one set, and choices of items for one clue.
const MOST_DRAWS: usize = 200;
const MOST_CHOICES: usize = 60;
/// From this many clues up, at most half may be of one relation, or the list is dull to read.
const VARIED_FROM: usize = 5;

/// A relation, its distance, and how often it is drawn: in pictures, then at each grade.
const MIX: [(Relation, Option<i32>, [u32; 4]); 11] = [
    (Relation::Same, None, [2, 4, 3, 1]),
    (Relation::NotSame, None, [3, 5, 2, 1]),
    (Relation::Neither, None, [0, 2, 1, 1]),
    (Relation::Either, None, [0, 0, 3, 3]),
    (Relation::Before, None, [0, 0, 3, 4]),
    (Relation::BeforeBy, Some(1), [0, 0, 3, 3]),
    (Relation::BeforeBy, Some(2), [0, 0, 1, 1]),
    (Relation::Apart, Some(1), [0, 0, 0, 1]),
    (Relation::Apart, Some(2), [0, 0, 0, 1]),
    (Relation::AllDifferent, None, [0, 0, 0, 1]),
    (Relation::Pairs, None, [0, 0, 0, 2]),
];

pub struct Brief {
    pub size: Dimensions,
    pub grade: Grade,
    /// Whether each clue must be one that two pictures can give.
    pub in_pictures: bool,
}

/// Above easy, the friends run a race, so that clues can speak of order.
pub fn has_race(grade: Grade) -> bool {
    grade > Grade::Easy
}

impl Brief {
    /// Clues of exactly the grade, none of them spare, that `suits` accepts.
    pub fn compose(
        &self,
        suits: &dyn Fn(&[Clue]) -> bool,
        rng: &mut Rng,
    ) -> Option<(Vec<Clue>, Solution)> {
        let Dimensions { people, categories } = self.size;
        let mut columns = vec![Vec::from_iter(0..people); categories];
        columns[1..].iter_mut().for_each(|column| column.shuffle(rng));
        let row = |place: usize| columns.iter().map(|column| column[place]).collect();
        let solution: Solution = (0..people).map(row).collect();
        let clues = (0..MOST_SETS).find_map(|_| {
            let clues = self.thinned(self.gather(&solution, rng)?);
            (is_varied(&clues) && suits(&clues) && self.is_tight(&clues)).then_some(clues)
        })?;
        Some((clues, solution))
    }

    /// Each adds a mark to those before it.
    fn gather(&self, solution: &Solution, rng: &mut Rng) -> Option<Vec<Clue>> {
        let (mut clues, mut marks) = (Vec::new(), Marks::blank(self.size));
        for _ in 0..MOST_DRAWS {
            let Some(clue) = self.draw(solution, rng) else { continue };
            let before = marks;
            marks.follow(&[&clue], self.grade.min(Grade::Medium));
            if marks != before {
                clues.push(clue);
                marks.follow(&Vec::from_iter(&clues), self.grade);
            }
            if marks.is_finished() {
                return Some(clues);
            }
        }
        None
    }

    fn thinned(&self, mut clues: Vec<Clue>) -> Vec<Clue> {
        let (mut shown, each) = (vec![true; clues.len()], Vec::from_iter(0..clues.len()));
        grade::thin(&mut Solver(self.size, &clues), &mut shown, each.chunks(1), self.grade, 0);
        let mut shown = shown.into_iter();
        clues.retain(|_| shown.next() == Some(true));
        clues
    }

    /// A clue that the rules need may still be spare to a sharper solver.
    fn is_tight(&self, clues: &[Clue]) -> bool {
        let all = vec![true; clues.len()];
        let is_needed = |gone: usize| {
            let rest: Vec<_> = clues[..gone].iter().chain(&clues[gone + 1..]).collect();
            Marks::blank(self.size).answers(&rest) > 1
        };
        !self.grade.easier().is_some_and(|easier| Solver(self.size, clues).finish(&all, easier))
            && (0..clues.len()).all(is_needed)
    }

    fn draw(&self, solution: &Solution, rng: &mut Rng) -> Option<Clue> {
        let is_pictured = self.in_pictures && self.grade == Grade::Easy;
        let column = if is_pictured { 0 } else { 1 + self.grade as usize };
        let mut ticket = rng.random_range(0..MIX.iter().map(|row| row.2[column]).sum::<u32>());
        let &(relation, n, _) = MIX.iter().find(|row| {
            let is_drawn = ticket < row.2[column];
            ticket = ticket.saturating_sub(row.2[column]);
            is_drawn
        })?;
        let count = match relation {
            Relation::Either | Relation::Neither | Relation::AllDifferent => 3,
            Relation::Pairs => 4,
            _ => 2,
        };
        let Dimensions { people, categories } = self.size;
        let mut clue = Clue { relation, items: vec![(0, 0); count], n };
        for _ in 0..MOST_CHOICES {
            clue.items.fill_with(|| (rng.random_range(0..categories), rng.random_range(0..people)));
            self.steer(&mut clue);
            if self.reads_well(&clue) && clue.holds(|i| place_of(solution, clue.items[i])) {
                return Some(clue);
            }
        }
        None
    }

    /// Gives it the categories that its sentence must have, which chance seldom would.
    fn steer(&self, Clue { relation, items, .. }: &mut Clue) {
        match relation {
            Relation::Neither => items[2].0 = items[1].0,
            Relation::Pairs => items[0].0 = usize::from(has_race(self.grade)),
            _ => {}
        }
    }

    /// Whether it makes a natural sentence. A name is never what somebody does, for instance.
    fn reads_well(&self, Clue { relation, items, n }: &Clue) -> bool {
        let names = usize::from(has_race(self.grade));
        let is_place = |item: Item| item.0 < names;
        let can_do = |who: Item, what: Item| what.0 != names && what.0 != who.0;
        // Among three people, these would be long ways to name one thing or two places.
        let is_roomy = self.size.people > 3;
        match (relation, &items[..]) {
            (Relation::Same | Relation::NotSame, &[a, b]) => can_do(a, b) && !is_place(a),
            (Relation::Neither, &[a, b, c]) => can_do(a, b) && b < c,
            (Relation::Either, &[a, b, c]) => {
                can_do(a, b) && can_do(a, c) && b < c && (b.0 != c.0 || is_roomy)
            }
            (Relation::AllDifferent, &[a, b, c]) => !is_place(a) && a.0 < b.0 && b.0 < c.0,
            (Relation::Pairs, &[a, b, c, d]) => {
                a != b && !is_place(b) && can_do(b, c) && can_do(b, d) && c < d
            }
            (_, &[a, b]) => !is_place(a) && !is_place(b) && (*n != Some(2) || is_roomy),
            _ => false,
        }
    }
}

fn is_varied(clues: &[Clue]) -> bool {
    let like = |one: &Clue| clues.iter().filter(|other| other.relation == one.relation).count();
    clues.len() < VARIED_FROM || clues.iter().all(|clue| like(clue) <= clues.len().div_ceil(2))
}
