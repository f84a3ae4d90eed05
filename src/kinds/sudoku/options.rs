//! The keys of `kind = "sudoku"`, and the page that they ask for.

use std::sync::Arc;

use serde::Serialize;

use super::boxes::Boxes;
use super::recipe::SudokuRecipe;
use super::{ages, pictures};
use crate::art::Picture;
use crate::diagnostic::{Diagnostic, Problem};
use crate::options::{Given, form, options};
use crate::puzzle::{BookContext, Content, Context, Example};
use crate::toolkit::digits;
use crate::toolkit::grade::Grade;
use crate::toolkit::lattice::read_size;

const EXAMPLE_GIVENS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Symbols {
    Numbers,
    Shapes,
    Pictures,
}

options! {
    pub struct Options {
        /// `4`, `6` or `9`.
        size: Option<Boxes> = form::label().and_then(|typed| boxes(&typed)).optional("The age's"),
        /// The reasoning that it takes. A 4x4 is always easy.
        grade: Option<Given<Grade>> = form::choice().given().optional("The age's"),
        /// What fills the squares: numbers to write, shapes to draw, or pictures to cut out.
        symbols: Option<Symbols> = form::choice().optional("The age's"),
        /// Four or six pictures to stand for the numbers.
        pictures: Option<Given<Vec<Arc<Picture>>>> =
            form::picture().list().given().optional("The cast's and the theme's"),
    }
}

fn boxes(typed: &str) -> Result<Boxes, Problem> {
    let (rows, cols) = read_size(typed)?;
    with_side(rows).filter(|_| rows == cols).ok_or_else(|| {
        Problem::new(format!("a sudoku cannot be {rows}x{cols}")).hint("choose 4, 6 or 9")
    })
}

fn with_side(side: usize) -> Option<Boxes> {
    [Boxes::FOUR, Boxes::SIX, Boxes::NINE].into_iter().find(|boxes| boxes.side() == side)
}

pub fn content(options: Options, context: &Context) -> Result<Content, Diagnostic> {
    let age = context.age;
    let asks_reasoning = options.grade.as_ref().is_some_and(|grade| grade.value > Grade::Easy);
    let symbols = options.symbols.unwrap_or(match options.pictures {
        Some(_) => Symbols::Pictures,
        None if asks_reasoning || options.size == Some(Boxes::NINE) => Symbols::Numbers,
        None => ages::symbols(age),
    });
    let boxes = size(&options, symbols, asks_reasoning, context)?;
    if let Some(asked) = options.grade.as_ref().filter(|_| symbols == Symbols::Pictures)
        && asks_reasoning
    {
        let problem = Problem::new(format!("a sudoku with pieces cannot be {}", asked.value));
        return Err(problem.hint("choose `easy`, or other `symbols`").at(&asked.place));
    }
    let is_easy = boxes == Boxes::FOUR || symbols == Symbols::Pictures;
    let hardest = if is_easy { Grade::Easy } else { Grade::Hard };
    let grade =
        digits::ages::grade(options.grade.as_ref(), ages::grade(age), hardest, "a 4x4 sudoku")?;

    let mut recipe = SudokuRecipe::new(age, boxes, grade, symbols);
    if symbols == Symbols::Pictures {
        recipe.pictures = match options.pictures {
            Some(own) => own.value,
            None => pictures::pool(context.book, context.earlier),
        };
    }
    let (title, story, rule) = match symbols {
        Symbols::Numbers => ("sudoku_title", "sudoku_story", "sudoku_rule"),
        Symbols::Shapes => ("sudoku_shape_title", "sudoku_shape_story", "sudoku_shape_rule"),
        Symbols::Pictures => {
            ("sudoku_picture_title", "sudoku_picture_story", "sudoku_picture_rule")
        }
    };
    Ok(Content { rules: vec![rule], ..Content::new(recipe, title, story, context) })
}

/// The size that was asked for, or else the nearest to the age's that suits the other keys.
fn size(
    options: &Options,
    symbols: Symbols,
    asks_reasoning: bool,
    context: &Context,
) -> Result<Boxes, Diagnostic> {
    if let Some(own) = &options.pictures {
        let refuse = |message: String, hint| Err(Problem::new(message).hint(hint).at(&own.place));
        let count = own.value.len();
        return match (with_side(count).filter(|&boxes| boxes != Boxes::NINE), options.size) {
            _ if symbols != Symbols::Pictures => {
                refuse("these `symbols` have no pictures".into(), "remove `symbols` or `pictures`")
            }
            (None, _) => refuse(format!("a sudoku cannot have {count} pictures"), "give 4 or 6"),
            (Some(boxes), Some(asked)) if asked != boxes => refuse(
                format!("{count} pictures make a sudoku of {count}x{count}"),
                "remove `size`, or give a picture for each row",
            ),
            (Some(boxes), _) => Ok(boxes),
        };
    }
    match (options.size, ages::boxes(context.age)) {
        (Some(Boxes::NINE), _) if symbols != Symbols::Numbers => {
            let problem = Problem::new("a 9x9 sudoku can only have numbers");
            Err(problem.hint("choose a `size` of 4 or 6, or remove `symbols`").into())
        }
        (Some(asked), _) => Ok(asked),
        (None, Boxes::NINE) if symbols != Symbols::Numbers => Ok(Boxes::SIX),
        (None, Boxes::FOUR) if asks_reasoning => Ok(Boxes::SIX),
        (None, usual) => Ok(usual),
    }
}

pub fn example(book: &BookContext) -> Result<Example, Problem> {
    let symbols = ages::symbols(book.age);
    let has_pictures = symbols == Symbols::Pictures;
    let recipe = SudokuRecipe {
        givens: EXAMPLE_GIVENS,
        pictures: if has_pictures { pictures::pool(book, 0) } else { Vec::new() },
        ..SudokuRecipe::new(book.age, Boxes::FOUR, Grade::Easy, symbols)
    };
    let rules = if has_pictures { "sudoku_picture_example" } else { "sudoku_example" };
    Ok(Example::new(recipe, "sudoku_example_title", rules))
}
