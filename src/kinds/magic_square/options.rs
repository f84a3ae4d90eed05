//! The keys of `kind = "magic-square"`, and the page that they ask for.

use super::recipe::MagicRecipe;
use super::{SIDES, ages, square};
use crate::diagnostic::{Diagnostic, Problem};
use crate::options::{Given, form, options};
use crate::puzzle::{BookContext, Content, Context, Example};
use crate::toolkit::digits;
use crate::toolkit::grade::Grade;
use crate::toolkit::lattice::read_size;

const LARGEST_TOTAL: u16 = 999;
const EXAMPLE_BLANKS: usize = 3;

options! {
    pub struct Options {
        /// `3`, `4` or `5`.
        size: Option<usize> = form::label().and_then(|typed| side(&typed)).optional("The age's"),
        /// The reasoning that it takes. A 3x3 cannot be hard.
        grade: Option<Given<Grade>> = form::choice().given().optional("The age's"),
        /// What every line adds up to.
        total: Option<Given<u32>> =
            form::count(15..=LARGEST_TOTAL.into()).given().optional("One that suits the age"),
    }
}

fn side(typed: &str) -> Result<usize, Problem> {
    let (rows, cols) = read_size(typed)?;
    if rows != cols || !SIDES.contains(&rows) {
        return Err(Problem::new(format!("a magic square cannot be {rows}x{cols}"))
            .hint("choose 3, 4 or 5"));
    }
    Ok(rows)
}

pub fn content(options: Options, context: &Context) -> Result<Content, Diagnostic> {
    let age = context.age;
    let side = options.size.unwrap_or(ages::side(age));
    let (usual, hardest) = (ages::grade(age), ages::hardest(side));
    let grade = digits::ages::grade(options.grade.as_ref(), usual, hardest, "a 3x3 magic square")?;
    let totals = match options.total {
        Some(asked) => {
            asked.check(possible(side, asked.value as u16)).map(|total| total..=total)?
        }
        None => ages::totals(age, side),
    };
    let recipe = MagicRecipe { age, side, grade, totals, blanks: ages::blanks(age, side, grade) };
    let content = Content::new(recipe, "magic_square_title", "magic_square_story", context);
    Ok(Content { rules: vec!["magic_square_rule", "magic_square_total_rule"], ..content })
}

fn possible(side: usize, total: u16) -> Result<u16, Problem> {
    let is_possible = |&total: &u16| !square::choices(side, total).is_empty();
    if is_possible(&total) {
        return Ok(total);
    }
    let nearest = [(0..total).rfind(is_possible), (total..=LARGEST_TOTAL).find(is_possible)];
    let nearest: Vec<_> = nearest.iter().flatten().map(u16::to_string).collect();
    Err(Problem::new(format!("bookc has no {side}x{side} magic square that adds up to {total}"))
        .hint(format!("choose {}, or another `size`", nearest.join(" or "))))
}

pub fn example(book: &BookContext) -> Result<Example, Problem> {
    let side = *SIDES.start();
    let recipe = MagicRecipe {
        age: book.age,
        side,
        grade: Grade::Easy,
        totals: square::least_total(side)..=square::least_total(side),
        blanks: EXAMPLE_BLANKS..=EXAMPLE_BLANKS,
    };
    Ok(Example::new(recipe, "magic_square_example_title", "magic_square_example"))
}
