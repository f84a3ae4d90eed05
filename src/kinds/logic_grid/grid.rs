//! A finished logic grid, as plain data.

use serde::{Deserialize, Serialize};

use super::clue::{Clue, Dimensions, Item, Solution};
use super::plan::Plan;

#[derive(Clone, Serialize, Deserialize)]
pub struct LogicGrid {
    pub categories: Categories,
    pub clues: Vec<Clue>,
    /// One for each clue.
    pub sentences: Vec<String>,
    pub solution: Solution,
    /// The people whose things give a secret's letters, from the top down.
    pub circled: Vec<usize>,
    pub plan: Plan,
}

/// The places of a race if there is one, then the names, then the things.
#[derive(Clone, Serialize, Deserialize)]
pub struct Categories(pub Vec<Category>);

#[derive(Clone, Serialize, Deserialize)]
pub struct Category {
    pub topic: Topic,
    pub name: String,
    pub entries: Vec<Entry>,
}

/// What a category holds. Each but the names has a verb of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Topic {
    Place,
    Name,
    Thing,
    Animal,
    Snack,
    Drawing,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Entry {
    /// As the grid's heading has it.
    pub label: String,
    /// A thing's key in the lexicon.
    pub picture: Option<String>,
    /// With any article: after a verb, and in a phrase that names its owner.
    pub forms: [String; 2],
}

impl Topic {
    /// The key of one of its sentences.
    pub fn key(self, part: &str) -> String {
        let name = ["place", "name", "thing", "animal", "snack", "drawing"][self as usize];
        format!("logic_grid_{name}_{part}")
    }
}

impl Entry {
    pub fn plain(label: &str) -> Self {
        Self { label: label.into(), picture: None, forms: [label.into(), label.into()] }
    }
}

impl Categories {
    pub fn dimensions(&self) -> Dimensions {
        Dimensions { people: self.0[0].entries.len(), categories: self.0.len() }
    }

    /// The category of the names.
    pub fn names(&self) -> usize {
        usize::from(self.0[0].topic == Topic::Place)
    }

    pub fn entry(&self, (category, item): Item) -> &Entry {
        &self.0[category].entries[item]
    }

    pub fn items(&self, category: usize) -> impl Iterator<Item = Item> + Clone + use<> {
        (0..self.0[category].entries.len()).map(move |item| (category, item))
    }

    /// Along the top of the staircase. The names never are, so none is printed sideways.
    pub fn across(&self) -> Vec<usize> {
        (0..self.0.len()).filter(|&category| category != self.names()).collect()
    }

    /// Down its side.
    pub fn down(&self) -> Vec<usize> {
        [self.names()].into_iter().chain(self.across().into_iter().skip(1).rev()).collect()
    }
}
