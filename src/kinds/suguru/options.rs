//! The keys of `kind = "suguru"`, and the page that they ask for.

use std::ops::RangeInclusive;

use super::ages;
use super::recipe::SuguruRecipe;
use crate::diagnostic::{Diagnostic, Problem};
use crate::options::{form, options};
use crate::puzzle::{BookContext, Content, Context, Example};
use crate::toolkit::grade::Grade;
use crate::toolkit::lattice::read_size;

const SIDES: RangeInclusive<usize> = 4..=8;
const EXAMPLE_GIVENS: usize = 11;

options! {
    pub struct Options {
        /// `6`, or rows by columns as in `"5x8"`. From 4x4 to 8x8.
        size: Option<(usize, usize)> =
            form::label().and_then(|typed| size(&typed)).optional("The age's"),
        /// The reasoning that it takes.
        grade: Option<Grade> = form::choice().optional("The age's"),
    }
}

fn size(typed: &str) -> Result<(usize, usize), Problem> {
    let (rows, cols) = read_size(typed)?;
    if !SIDES.contains(&rows) || !SIDES.contains(&cols) {
        let (least, most) = SIDES.into_inner();
        return Err(Problem::new(format!("a Suguru cannot be {rows}x{cols}"))
            .hint(format!("choose a size from {least}x{least} to {most}x{most}")));
    }
    Ok((rows, cols))
}

pub fn content(options: Options, context: &Context) -> Result<Content, Diagnostic> {
    let age = context.age;
    let size = options.size.unwrap_or((ages::side(age), ages::side(age)));
    let recipe = SuguruRecipe {
        age,
        size,
        grade: options.grade.unwrap_or(ages::grade(age)),
        givens: ages::givens(age, size.0 * size.1),
        tints: context.book.template.colors.tints.clone(),
    };
    let content = Content::new(recipe, "suguru_title", "suguru_story", context);
    Ok(Content { rules: vec!["suguru_rule", "suguru_touch_rule"], ..content })
}

pub fn example(book: &BookContext) -> Result<Example, Problem> {
    let recipe = SuguruRecipe {
        age: book.age,
        size: (*SIDES.start(), *SIDES.start()),
        grade: Grade::Easy,
        givens: EXAMPLE_GIVENS,
        tints: book.template.colors.tints.clone(),
    };
    Ok(Example::new(recipe, "suguru_example_title", "suguru_example"))
}
