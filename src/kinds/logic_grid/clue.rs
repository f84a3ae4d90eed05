//! What a clue means, in the form that JSON gives it.

use serde::{Deserialize, Serialize};

/// A category, and one of its items. Its *place* is that of its owner in category 0.
pub type Item = (usize, usize);

/// For each place, its item in every category.
pub type Solution = Vec<Vec<usize>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Relation {
    Same,
    NotSame,
    At,
    NotAt,
    Before,
    BeforeBy,
    Apart,
    Either,
    Neither,
    AllDifferent,
    Pairs,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clue {
    #[serde(rename = "type")]
    pub relation: Relation,
    pub items: Vec<Item>,
    /// A place or a distance, for the relations that have one.
    pub n: Option<i32>,
}

/// How many people there are, and how many categories, of which their names are one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Dimensions {
    pub people: usize,
    pub categories: usize,
}

impl Clue {
    pub fn new(relation: Relation, items: &[Item]) -> Self {
        Self { relation, items: items.to_vec(), n: None }
    }

    #[cfg(test)]
    pub fn by(self, n: i32) -> Self {
        Self { n: Some(n), ..self }
    }

    /// Whether it is true when its `i`th item has the place `place(i)`.
    pub fn holds(&self, place: impl Fn(usize) -> usize) -> bool {
        let (at, n) = (|i| place(i) as i32, self.n.unwrap_or(0));
        match self.relation {
            Relation::Same => at(0) == at(1),
            Relation::NotSame => at(0) != at(1),
            Relation::At => at(0) == n,
            Relation::NotAt => at(0) != n,
            Relation::Before => at(0) < at(1),
            Relation::BeforeBy => at(1) - at(0) == n,
            Relation::Apart => (at(1) - at(0)).abs() == n,
            Relation::Either => (at(0) == at(1)) != (at(0) == at(2)),
            Relation::Neither | Relation::AllDifferent => {
                (0..self.items.len()).all(|i| (0..i).all(|j| at(i) != at(j)))
            }
            Relation::Pairs => {
                let (one, other) = ([at(0), at(1)], [at(2), at(3)]);
                at(0) != at(1) && (one == other || one == [at(3), at(2)])
            }
        }
    }
}

pub fn place_of(solution: &Solution, (category, item): Item) -> usize {
    solution.iter().position(|row| row[category] == item).unwrap_or(solution.len())
}
