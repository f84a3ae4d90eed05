//! How each kind of page is written in a spec. A new kind adds a file here and a line to `ALL`.

pub mod maze;
pub mod number_path;
pub mod photo_maze;

use std::sync::Arc;

use super::page::Setting;
use super::reader::Table;
use super::schema::parts::Keys;
use crate::age::Age;
use crate::art::Picture;
use crate::diagnostic::Problem;
use crate::layout::Values;
use crate::puzzle::AnyRecipe;

pub static ALL: [Kind; 3] = [maze::KIND, number_path::KIND, photo_maze::KIND];

pub struct Kind {
    pub name: &'static str,
    /// For editors: what it is, its own keys, and those of them that a page must have.
    pub about: &'static str,
    pub keys: fn() -> Keys,
    pub required: &'static [&'static str],
    /// Asks for every key of the kind, even after a mistake, so that none is called unknown.
    pub read: fn(&Table, &Context) -> Option<Draft>,
    /// The blanks that a page's own title and story may use, where the page has them.
    pub nouns: &'static [&'static str],
    /// The blanks that the finished puzzle fills.
    pub numbers: &'static [&'static str],
    pub example: MakeExample,
    /// The keys of the example's title and rules.
    pub example_words: [&'static str; 2],
}

/// A small puzzle to show solved.
type MakeExample = fn(&Setting) -> Result<Arc<dyn AnyRecipe>, Problem>;

pub struct Context<'a> {
    pub setting: &'a Setting<'a>,
    pub age: Age,
    /// Comes from the page's identity, for choosing among heroes.
    pub variety: usize,
    /// How many pages of this kind came before.
    pub earlier: usize,
    /// Takes the theme's next shape, and tells how many were taken before.
    pub next_shape: &'a dyn Fn() -> (&'a str, usize),
}

/// A kind's part of a page. Sentences are given by their keys.
pub struct Draft {
    pub recipe: Arc<dyn AnyRecipe>,
    /// A picture's name, which may have a title of its own.
    pub subject: Option<String>,
    pub title: &'static str,
    pub story: Vec<&'static str>,
    pub hint: Option<&'static str>,
    pub values: Values,
    pub variety: usize,
    pub ticks: Option<(Arc<Picture>, usize)>,
    pub least_answer: f64,
}

impl Draft {
    fn new(
        recipe: Arc<dyn AnyRecipe>,
        title: &'static str,
        story: &'static str,
        context: &Context,
    ) -> Self {
        let values = context.setting.values.clone();
        Self {
            recipe,
            subject: None,
            title,
            story: vec![story],
            hint: None,
            values,
            variety: context.earlier,
            ticks: None,
            least_answer: 0.0,
        }
    }
}
