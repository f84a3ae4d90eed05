//! Finds the answers to a list of clues with the SAT solver. It knows nothing of `rules`.

use super::clue::{Clue, Dimensions, Item, Relation, Solution};
use crate::toolkit::sat::{Formula, Lit, Unsettled};

/// A formula with a variable for each item in each place.
struct Seating {
    formula: Formula,
    people: usize,
    seats: Vec<Lit>,
}

/// All of them, or two. Each clue must have the items that its relation takes.
pub fn answers(size: Dimensions, clues: &[&Clue]) -> Result<Vec<Solution>, Unsettled> {
    let Dimensions { people, categories } = size;
    let mut seating = Seating::new(size);
    clues.iter().for_each(|clue| seating.add(clue));
    let solution = |taken: Vec<bool>| {
        let mut rows = vec![vec![0; categories]; people];
        for seat in (0..taken.len()).filter(|&seat| taken[seat]) {
            rows[seat % people][seat / people / people] = seat / people % people;
        }
        rows
    };
    Ok(seating.formula.answers(&seating.seats)?.into_iter().map(solution).collect())
}

impl Seating {
    fn new(Dimensions { people, categories }: Dimensions) -> Self {
        let mut formula = Formula::default();
        let seats: Vec<_> = (0..categories * people * people).map(|_| formula.variable()).collect();
        for (category, block) in seats.chunks(people * people).enumerate() {
            for i in 0..people {
                if category == 0 {
                    formula.require([block[i * people + i]]);
                }
                formula.exactly_one(block[i * people..][..people].to_vec());
                formula.exactly_one(block[i..].iter().step_by(people).copied().collect());
            }
        }
        Self { formula, people, seats }
    }

    fn seat(&self, (category, item): Item, place: usize) -> Lit {
        self.seats[(category * self.people + item) * self.people + place]
    }

    fn add(&mut self, Clue { relation, items, n }: &Clue) {
        let n = i64::from(n.unwrap_or(0));
        match relation {
            Relation::Same => self.relate(items, &|a, b| a == b),
            Relation::Before => self.relate(items, &|a, b| a < b),
            Relation::BeforeBy => self.relate(items, &|a, b| a + n == b),
            Relation::Apart => self.relate(items, &|a, b| n >= 0 && (a + n == b || b + n == a)),
            Relation::At => self.relate(&[items[0]; 2], &|a, _| a == n),
            Relation::NotAt => self.relate(&[items[0]; 2], &|a, _| a != n),
            Relation::NotSame | Relation::Neither | Relation::AllDifferent => self.part(items),
            Relation::Either => {
                self.with_one_of(items[0], [items[1], items[2]]);
                for place in 0..self.people {
                    let not_all = [0, 1, 2].map(|i| !self.seat(items[i], place));
                    self.formula.require(not_all);
                }
            }
            Relation::Pairs => {
                self.part(&items[..2]);
                items[..2].iter().for_each(|&item| self.with_one_of(item, [items[2], items[3]]));
            }
        }
    }

    /// Wherever the first is, the second is in a place that `allows`.
    fn relate(&mut self, items: &[Item], allows: &dyn Fn(i64, i64) -> bool) {
        for place in 0..self.people {
            let others = (0..self.people).filter(|&other| allows(place as i64, other as i64));
            let mut clause: Vec<_> = others.map(|other| self.seat(items[1], other)).collect();
            clause.push(!self.seat(items[0], place));
            self.formula.require(clause);
        }
    }

    fn part(&mut self, items: &[Item]) {
        // The solver would take long to count them.
        if items.len() > self.people {
            return self.formula.require([]);
        }
        for place in 0..self.people {
            let seats: Vec<_> = items.iter().map(|&item| self.seat(item, place)).collect();
            self.formula.no_two(&seats);
        }
    }

    fn with_one_of(&mut self, item: Item, [one, other]: [Item; 2]) {
        for place in 0..self.people {
            let clause = [!self.seat(item, place), self.seat(one, place), self.seat(other, place)];
            self.formula.require(clause);
        }
    }
}
