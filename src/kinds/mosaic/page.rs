//! The keys of `kind = "mosaic"`, and the page that they ask for.

use std::sync::Arc;

use super::drawings::PICTURES;
use super::recipe::{self, MosaicRecipe};
use super::subjects::{Chooser, Subject};
use super::{LARGEST_SIDE, SMALLEST_SIDE, ages};
use crate::age::Age;
use crate::art::Picture;
use crate::diagnostic::{Diagnostic, Problem};
use crate::options::{Given, form, options};
use crate::puzzle::{BookContext, Content, Context, Example};
use crate::toolkit::grade::Grade;
use crate::toolkit::squares;

/// Its picture, and the square whose block is framed.
const EXAMPLE: (&str, (usize, usize)) = ("house", (1, 2));

options! {
    pub struct Options {
        /// `10`, or rows by columns as in `"8x12"`. From 5 to 15 each way.
        size: Option<(usize, usize)> =
            squares::size(SMALLEST_SIDE..=LARGEST_SIDE).optional("The age's, or less on a small page"),
        /// The reasoning that it takes.
        grade: Option<Grade> = form::choice().optional("The age's"),
        /// The picture that it hides.
        shape: Option<Given<Arc<Picture>>> = form::picture().given().optional("The theme's"),
        /// Whether it hides the first letter of the child's name.
        initial: Option<Given<bool>> = form::flag().given().optional("In a book's second mosaic"),
    }
}

pub fn content(options: Options, context: &Context) -> Result<Content, Diagnostic> {
    let (book, age) = (context.book, context.age);
    let size = options.size.unwrap_or_else(|| {
        let sides = SMALLEST_SIDE..=ages::side(age);
        squares::usual_size(sides, book.frame, |size| recipe::squares(size, age))
    });
    let grade = options.grade.unwrap_or(ages::grade(age));
    let subjects = subjects(&options, &Chooser { book, size, grade }, context)?;
    let question = book.words.say("mosaic_question", &book.values());
    let squares = recipe::squares(size, age);
    let tip = ["mosaic_easy_tip", "mosaic_medium_tip", "mosaic_hard_tip"][grade as usize];
    let tip = Some(book.words.say(tip, &book.values()));
    let is_named = options.shape.is_some() || options.initial.is_some_and(|initial| initial.value);
    let from = |first: usize| {
        let (subjects, question, tip) = (subjects[first..].to_vec(), question.clone(), tip.clone());
        let recipe =
            MosaicRecipe { squares, grade, age, subjects, is_named, framed: None, question, tip };
        let content = Content::new(recipe, "mosaic_title", "mosaic_story", context);
        Content { rules: vec!["mosaic_rule"], ..content }
    };
    Ok(Content { stand_ins: (1..subjects.len()).map(from).collect(), ..from(0) })
}

pub fn example(book: &BookContext) -> Result<Example, Problem> {
    let (size, grade, age) = ((SMALLEST_SIDE, SMALLEST_SIDE), Grade::Easy, Age(7));
    let chooser = Chooser { book, size, grade };
    let entries = PICTURES.iter().filter(|entry| entry.names[0] == EXAMPLE.0);
    let recipe = MosaicRecipe {
        squares: recipe::squares(size, age),
        grade,
        age,
        subjects: entries.filter_map(|entry| chooser.drawn(entry)).collect(),
        is_named: true,
        framed: Some(EXAMPLE.1),
        tip: None,
        question: book.words.say("mosaic_question", &book.values()),
    };
    Ok(Example::new(recipe, "mosaic_example_title", "mosaic_example"))
}

fn subjects(
    options: &Options,
    chooser: &Chooser,
    context: &Context,
) -> Result<Vec<Subject>, Diagnostic> {
    let Chooser { size: (rows, cols), grade, .. } = *chooser;
    let alone = |subject: Option<Subject>, what: &str| {
        subject.map(|subject| vec![subject]).ok_or_else(|| {
            Problem::new(format!("no {grade} mosaic of {rows}x{cols} can show {what}"))
                .hint("try a larger `size` or a harder `grade`")
        })
    };
    match (&options.shape, options.initial.as_ref().filter(|initial| initial.value)) {
        (Some(_), Some(initial)) => {
            let both = Problem::new("a mosaic hides a `shape` or the `initial`, not both");
            Err(both.hint("remove one of them").at(&initial.place))
        }
        (Some(shape), None) => {
            shape.check(alone(chooser.picture(&shape.value), &format!("`{}`", shape.value.name)))
        }
        (None, Some(initial)) if context.book.name.is_none() => {
            let nameless = Problem::new("there is no name to take an initial from");
            Err(nameless.hint("give the child's name, or remove `initial`").at(&initial.place))
        }
        (None, Some(initial)) => initial.check(alone(chooser.initial(), "this name's initial")),
        (None, None) => Ok(chooser.in_turn(context, options.initial.is_none())),
    }
}
