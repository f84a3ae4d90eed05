//! A book with no option left open: what the spec resolves to, and what layout sets.

use std::sync::Arc;

use super::template::Template;
use super::words::{Phrase, Values, Words};
use crate::age::Age;
use crate::art::{Backdrop, Picture};
use crate::diagnostic::Place;
use crate::print::Print;
use crate::puzzle::AnyRecipe;
use crate::seed::Seed;

pub struct Book {
    pub title: String,
    pub name: String,
    pub age: Age,
    pub template: Template,
    pub words: Words,
    pub print: Print,
    pub parts: Parts,
    pub dedication: Option<String>,
    /// The theme's small pictures. Never empty.
    pub decorations: Vec<Arc<Picture>>,
    pub cover: Option<Commission>,
    pub examples: Vec<Example>,
    pub pages: Vec<Page>,
}

/// What the book has besides its puzzles, and how they are arranged.
pub struct Parts {
    pub belongs_to: bool,
    pub certificate: bool,
    pub answers: bool,
    pub credits: bool,
    /// Puzzles go from easier to harder.
    pub ramp: bool,
    /// The back of each puzzle is blank.
    pub one_sided: bool,
}

/// A puzzle to be made.
#[derive(Clone)]
pub struct Commission {
    pub kind: &'static str,
    pub age: Age,
    pub recipe: Arc<dyn AnyRecipe>,
    pub seed: Seed,
    /// What to point at if it cannot be made.
    pub place: Place,
}

pub struct Example {
    pub puzzle: Commission,
    pub title: Phrase,
    pub rules: Phrase,
}

/// Which `[[page]]` table a page comes from, and which of its copies it is. Both count from 0.
#[derive(Clone, Copy)]
pub struct Origin {
    pub table: usize,
    pub copy: usize,
}

pub struct Page {
    pub origin: Origin,
    pub puzzle: Commission,
    pub title: Phrase,
    pub story: Vec<Phrase>,
    /// Printed small at the foot.
    pub hint: Option<Phrase>,
    /// The puzzle adds its own numbers to these.
    pub values: Values,
    /// By default the puzzle's effort decides. 0 prints none.
    pub stars: Option<u32>,
    /// A picture and a box for each goal.
    pub ticks: Option<(Arc<Picture>, usize)>,
    pub background: Option<Arc<Backdrop>>,
    /// The least width, in millimetres, at which its answer can be read.
    pub least_answer: f64,
}

impl Book {
    /// The blanks that any sentence may use.
    pub fn values(&self) -> Values {
        Values::default().with("name", &self.name).with("age", self.age.0)
    }
}
