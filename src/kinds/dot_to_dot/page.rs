//! From a page's options to its dot-to-dot. No title or sentence is told what the picture is.

use std::sync::Arc;

use unicode_segmentation::UnicodeSegmentation;

use super::counting::Counting;
use super::options::Options;
use super::recipe::DotsRecipe;
use super::{ages, subjects};
use crate::art::{Picture, inline, lettering, library};
use crate::diagnostic::{Diagnostic, Problem};
use crate::options::Given;
use crate::puzzle::{BookContext, Content, Context, Example};
use crate::units::Mm;

const ANSWER: Mm = Mm(30.0);
const EXAMPLE: (&str, usize, Mm) = ("cat-face", 10, Mm(46.0));

pub fn content(options: Options, context: &Context) -> Result<Content, Diagnostic> {
    let (book, age) = (context.book, context.age);
    let counting = options.count_by.counting(book)?;
    let dots = match &options.dots {
        Some(dots) if dots.value as usize > counting.most() => {
            let most = counting.most();
            let problem = Problem::new(format!("this `count_by` has labels for only {most} dots"));
            return Err(problem.hint(format!("lower `dots` to {most}")).at(&dots.place));
        }
        Some(dots) => dots.value as usize,
        None => counting.usual(ages::dots(age)),
    };
    let pictures = match (&options.shape, &options.initial) {
        (Some(_), Some(text)) => {
            let both = Problem::new("a dot-to-dot has a `shape` or an `initial`, not both");
            return Err(both.hint("remove one of them").at(&text.place));
        }
        (Some(shape), None) => vec![shape.clone()],
        (None, Some(text)) => vec![initial(text, book)?],
        (None, None) => subjects::in_turn(dots, context)?,
    };
    let of = |picture| {
        let recipe = DotsRecipe {
            picture,
            is_named: options.shape.is_some() || options.initial.is_some(),
            dots,
            is_exact: options.dots.is_some() || matches!(counting, Counting::Alphabet(_)),
            counting: counting.clone(),
            age,
            face: book.template.number_face.clone(),
            miniature: ANSWER,
        };
        let content = Content::new(recipe, "dot_to_dot_title", "dot_to_dot_story", context);
        Content { rules: vec![options.count_by.rule()], ..content }
    };
    let mut stand_ins: Vec<_> = pictures.into_iter().map(of).collect();
    let first = stand_ins.remove(0);
    Ok(Content { stand_ins, ..first })
}

fn initial(text: &Given<String>, book: &BookContext) -> Result<Arc<Picture>, Diagnostic> {
    let (face, values) = (&book.template.title_face, book.values());
    let whole = book.words.fill(&text.phrase(&values.blanks(), face)?, &values);
    let whole = inline::without_pictures(&whole, face);
    let first = whole.graphemes(true).find(|letter| letter.starts_with(char::is_alphanumeric));
    let none =
        || Problem::new("this text has no letter or digit").hint("write `initial = \"{name}\"`");
    let letter = text.check(first.ok_or_else(none))?;
    text.check(lettering::picture(letter, face, book.frame)).map(Arc::new)
}

pub fn example(book: &BookContext) -> Result<Example, Problem> {
    let (name, dots, miniature) = EXAMPLE;
    let recipe = DotsRecipe {
        picture: library::find(name)?,
        is_named: true,
        dots,
        is_exact: true,
        counting: Counting::Step(1),
        age: book.age,
        face: book.template.number_face.clone(),
        miniature,
    };
    Ok(Example::new(recipe, "dot_to_dot_example_title", "dot_to_dot_example"))
}
