//! The keys of `kind = "slant"`, and the page that they ask for.

use super::recipe::SlantRecipe;
use super::{LARGEST_SIDE, SMALLEST_SIDE, ages};
use crate::age::Age;
use crate::diagnostic::{Diagnostic, Problem};
use crate::options::{form, options};
use crate::puzzle::{BookContext, Content, Context, Example};
use crate::toolkit::grade::Grade;
use crate::toolkit::squares;

const EXAMPLE_SIDE: usize = 3;

options! {
    pub struct Options {
        /// `6`, or rows by columns of squares as in `"5x8"`. From 4 to 10 each way.
        size: Option<(usize, usize)> =
            squares::size(SMALLEST_SIDE..=LARGEST_SIDE).optional("The age's, or less on a small page"),
        /// The reasoning that it takes.
        grade: Option<Grade> = form::choice().optional("The age's"),
    }
}

pub fn content(options: Options, context: &Context) -> Result<Content, Diagnostic> {
    let age = context.age;
    let grade = options.grade.unwrap_or(ages::grade(age));
    let size = options.size.unwrap_or_else(|| {
        let (sides, frame) = (SMALLEST_SIDE..=ages::side(age), context.book.frame);
        squares::usual_size(sides, frame, |size| SlantRecipe::new(size, grade, age).squares)
    });
    let mut recipe = SlantRecipe::new(size, grade, age);
    let tip = ["slant_easy_tip", "slant_medium_tip", "slant_hard_tip"][grade as usize];
    recipe.tip = Some(context.book.words.say(tip, &context.book.values()));
    let content = Content::new(recipe, "slant_title", "slant_story", context);
    Ok(Content { rules: vec!["slant_rule", "slant_loop_rule"], ..content })
}

pub fn example(_: &BookContext) -> Result<Example, Problem> {
    let recipe = SlantRecipe::new((EXAMPLE_SIDE, EXAMPLE_SIDE), Grade::Easy, Age(7));
    Ok(Example::new(recipe, "slant_example_title", "slant_example"))
}
