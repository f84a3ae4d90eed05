//! The keys of `kind = "number-path"`, and the page that they ask for.

use std::sync::Arc;

use super::typed::read_grid;
use super::{Clues, Grade, NumberPathRecipe};
use crate::art::{Picture, tone};
use crate::diagnostic::{Diagnostic, Problem};
use crate::files;
use crate::options::form::{self, Form};
use crate::options::{Accepts, Given, options};
use crate::puzzle::{Content, Context};
use crate::toolkit::lattice::read_size;

options! {
    pub struct Options {
        /// `6`, or rows by columns as in `"5x8"`. From 2x3 to 15x15.
        size: Option<(usize, usize)> =
            form::label().and_then(|typed| read_size(&typed)).optional("The age's"),
        /// How many numbers are printed, from most to fewest.
        clues: Option<Clues> = form::one_of(Clues::ALL.map(|c| (c, c))).optional("The age's"),
        /// The reasoning that it takes, from least to most.
        grade: Option<Grade> = form::one_of(Grade::ALL.map(|g| (g, g))).optional("The age's"),
        /// A picture to fill with squares.
        shape: Option<Arc<Picture>> = form::shape().optional(""),
        /// Squares to leave out, each a row and a column counted from 1.
        holes: Option<Vec<(usize, usize)>> =
            form::numbers("[2, 3]").and_then(hole).list().optional(""),
        /// What each square adds, for skip counting.
        step: u32 = form::count(1..=1000).or(1, "1"),
        /// The first number.
        first: Option<u32> = form::count(0..=9999).optional("`step`"),
        /// Prints a first step at the foot of the page.
        hint: bool = form::switch(false).cosmetic(),
        /// A puzzle of your own. In place of a file's name, its rows can stand in `"""` quotes.
        grid: Option<Given<String>> = own_grid().given().optional(""),
    }
}

fn hole([row, column]: [f64; 2]) -> Result<(usize, usize), Problem> {
    if [row, column].iter().any(|&n| n < 1.0 || n.fract() != 0.0) {
        return Err(Problem::new("`holes` must be rows and columns counted from 1")
            .hint("for example, `holes = [[2, 2], [3, 4]]`"));
    }
    Ok((row as usize - 1, column as usize - 1))
}

/// The grid itself, over several lines, or the name of a file that holds it.
fn own_grid() -> Form<String> {
    Form::new(Accepts::File, |field| {
        let typed = field.text()?;
        if typed.trim().contains('\n') {
            return Some(typed.to_owned());
        }
        field.check(files::read_text(&field.path()?, 1))
    })
}

pub fn content(options: Options, context: &Context) -> Result<Content, Diagnostic> {
    let usual = NumberPathRecipe::for_age(context.age);
    let (rows, cols) = options.size.unwrap_or((usual.rows, usual.cols));
    let (first, step) = (options.first.unwrap_or(options.step).into(), options.step.into());
    let own_grid = options.grid.map(|typed| typed.check(read_grid(&typed.value, first, step)));
    let tint = context.book.template.colors.tints[0];
    let recipe = NumberPathRecipe {
        rows,
        cols,
        clues: options.clues,
        grade: options.grade,
        first,
        step,
        holes: options.holes.unwrap_or_default(),
        silhouette: options.shape.as_ref().map(|shape| shape.silhouette().clone()),
        art: options.shape.map(|shape| tone::paled(&shape.art, tint)),
        own_grid: own_grid.transpose()?,
        hint: options.hint.then(|| context.sentence("number_hint")),
        ..usual
    };
    recipe.check()?;

    let content = Content::new(recipe, "number_title", "number_story", context);
    Ok(if step == 1 {
        Content { rules: vec!["number_rule"], ..content }
    } else {
        // Nothing else tells the child the step.
        Content { story: None, rules: vec!["number_story_skipping", "number_rule"], ..content }
    })
}
