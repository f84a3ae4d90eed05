//! From a page's options to its crossword: the spec's words, the child's name, then the theme's.

use std::sync::Arc;

use super::options::{Clues, Hints, Options};
use super::pool::{self, Candidate, PictureClue, Role};
use super::recipe::{CrosswordRecipe, Decoration, Headings};
use super::{ages, cast, own};
use crate::age::Age;
use crate::art::Picture;
use crate::diagnostic::{Diagnostic, Problem};
use crate::puzzle::{BookContext, Content, Context, Example};
use crate::toolkit::lexicon::Lexicon;
use crate::toolkit::names;

/// The sentence `crossword_example_words` names these. The first is always in the example.
const EXAMPLE_PICTURES: [&str; 5] = ["cat", "star", "ant", "sun", "key"];
const EXAMPLE_WORDS: usize = 3;

pub fn content(options: Options, context: &Context) -> Result<Content, Diagnostic> {
    let (book, age) = (context.book, context.age);
    let clues = options.clues.unwrap_or(ages::clues(age));
    let mut pool = own::words(options.words.as_deref().unwrap_or_default(), clues, book)?;
    let has_own = !pool.is_empty();
    let name = match &options.with_name {
        Some(asked) if asked.value => Some(asked.check(name(Role::Required, clues, book))?),
        None if !has_own && context.copy == 0 => name(Role::Name, clues, book).ok(),
        _ => None,
    };
    pool.extend(name.filter(|name| pool.iter().all(|word| word.letters != name.letters)));
    for member in cast::in_turn(context).into_iter().filter(|_| !has_own) {
        if pool.iter().all(|word| word.letters != member.letters) {
            pool.push(member);
        }
    }
    let required = pool.iter().filter(|word| word.role == Role::Required).count();
    let size = match &options.size {
        Some(size) if (size.value as usize) < required => {
            let problem =
                Problem::new(format!("`size` is less than the {required} words asked for"));
            return Err(problem.hint("raise it, or remove it").at(&size.place));
        }
        Some(size) => Some(size.value as usize),
        None => has_own.then_some(required),
    };
    if size == Some(1) {
        return Err(Problem::new("one word makes no crossword")
            .hint("add more `words`, or a `size` for the theme to fill")
            .into());
    }
    if size != Some(required) {
        let lexicon = Lexicon::of(&book.words.code).ok_or_else(|| {
            Problem::new(format!("there is no lexicon for the language `{}`", book.words.code))
                .hint("give the page `words` of your own, each with a `clue` or a `picture`")
        })?;
        let fillers = pool::fillers(lexicon, context, clues, size.unwrap_or(ages::words(age)));
        pool.extend(cast::without_doubles(fillers, book));
    }

    let hints = options.hints.unwrap_or(ages::hints(age));
    let is_pictures = pool.iter().all(|word| word.picture.is_some() || word.is_name);
    let rule = if is_pictures { "crossword_picture_rule" } else { "crossword_rule" };
    let decorations = decorations(book);
    let recipe = CrosswordRecipe { decorations, ..recipe(pool, size, hints, age, book) };
    let content = Content::new(recipe, "crossword_title", "crossword_story", context);
    Ok(Content { rules: vec![rule], ..content })
}

pub fn example(book: &BookContext) -> Result<Example, Problem> {
    let has_pictures = ages::clues(book.age) == Clues::Pictures;
    let names = book.words.say("crossword_example_words", &book.values());
    let word = |(i, (written, picture)): (usize, (&str, &str))| {
        let role = if i == 0 { Role::Required } else { Role::Filler };
        Ok(Candidate {
            picture: has_pictures.then(|| PictureClue { name: picture.into(), own: None }),
            clue: (!has_pictures).then(String::new),
            ..Candidate::new(written, own::letters(written, book)?, role)
        })
    };
    let named = names.split(',').map(str::trim).zip(EXAMPLE_PICTURES);
    let pool = named.enumerate().map(word).collect::<Result<_, Problem>>()?;
    // The youngest age at which pictures stand in the grid has the smallest squares of those.
    let recipe = recipe(pool, Some(EXAMPLE_WORDS), Hints::None, Age(6), book);
    let rules = if has_pictures { "crossword_picture_example" } else { "crossword_example" };
    Ok(Example::new(recipe, "crossword_example_title", rules))
}

fn recipe(
    pool: Vec<Candidate>,
    size: Option<usize>,
    hints: Hints,
    age: Age,
    book: &BookContext,
) -> CrosswordRecipe {
    let values = book.values().with("pronoun", cast::child(book).0);
    let [across, down, word_bank, name_hint, cast_hint] =
        ["across", "down", "word_bank", "name_hint", "cast_hint"]
            .map(|key| book.words.say(&format!("crossword_{key}"), &values));
    let headings = Headings { across, down, word_bank, name_hint, cast_hint };
    CrosswordRecipe { age, pool, size, hints, headings, decorations: Vec::new() }
}

fn decorations(book: &BookContext) -> Vec<Decoration> {
    let Some(lexicon) = Lexicon::of(&book.words.code).filter(|_| book.template.pictures) else {
        return Vec::new();
    };
    let named = |picture: Arc<Picture>| {
        let names = pool::rivals(lexicon, lexicon.of_picture(&picture.name)?, &[]);
        Some(Decoration { picture, names })
    };
    let strangers = book
        .theme
        .decorations()
        .into_iter()
        .filter(|picture| book.cast.shown_by(picture).is_none());
    strangers.filter_map(named).collect()
}

fn name(role: Role, clues: Clues, book: &BookContext) -> Result<Candidate, Problem> {
    let name = names::of_child(book)?;
    let is_pictured = clues == Clues::Pictures;
    Ok(Candidate {
        is_name: true,
        clue: Some(book.words.say("crossword_name_clue", &book.values())),
        picture: is_pictured.then(|| PictureClue { name: cast::child(book).1.into(), own: None }),
        ..Candidate::new(&name, own::letters(&name, book)?, role)
    })
}
