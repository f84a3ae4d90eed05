//! From a page's options to its word search.

use super::direction::{Direction, reach};
use super::options::{MOST_WORDS, Options, SIDES};
use super::recipe::{Sentences, WordSearchRecipe};
use super::word::{Role, Word};
use super::{ages, plan, pool};
use crate::age::Age;
use crate::diagnostic::{Diagnostic, Problem};
use crate::puzzle::{BookContext, Content, Context, Example};
use crate::toolkit::grade::Grade;

/// Unless a translation's words need more.
const EXAMPLE_SIDE: usize = 5;

pub fn content(options: Options, context: &Context) -> Result<Content, Diagnostic> {
    let (book, age, size) = (context.book, context.age, options.size);
    let directions = directions(&options, age)?;
    let mut pool = own(&options, &directions, book)?;
    let (has_list, own) = (options.words.is_some(), pool.len());
    let count = match &options.word_count {
        Some(count) if (count.value as usize) < own => {
            let problem =
                Problem::new(format!("`word_count` is less than the {own} words asked for"));
            return Err(problem.hint("raise it, or remove it").at(&count.place));
        }
        Some(count) => Some(count.value as usize),
        None => has_list.then_some(own),
    };
    if !has_list {
        let is_welcome = options.with_name.is_none() && context.copy == 0;
        pool.extend(pool::child(Role::Name, book).ok().filter(|_| is_welcome));
        pool.extend(pool::cast(context));
    }
    if count != Some(own) {
        let longest = size.map_or(usize::MAX, |(rows, cols)| rows.min(cols));
        pool.extend(pool::theme(context, count.unwrap_or(plan::usual_count(age, size)), longest)?);
    }

    let gives_picture = options.words.iter().flatten().any(|word| word.value.picture.is_some());
    // A spelling list with a stray picture or two would look unfinished.
    let is_pictured = 2 * pool.iter().filter(|word| word.picture.is_some()).count() > pool.len();
    if !options.pictures.unwrap_or(gives_picture || is_pictured && ages::has_pictures(age)) {
        pool.iter_mut().for_each(|word| word.picture = None);
    }
    let rule = match directions[..] {
        [Direction::Right, Direction::Down] => "word_search_straight_rule",
        [.., last] if last.is_backward() => "word_search_backward_rule",
        _ => "word_search_rule",
    };
    let is_usual = !has_list && count.is_none() && size.is_none() && options.directions.is_none();
    let recipe = WordSearchRecipe { count, size, is_usual, ..recipe(pool, directions, age, book) };
    let content = Content::new(recipe, "word_search_title", "word_search_story", context);
    Ok(Content { rules: vec![rule], ..content })
}

pub fn example(book: &BookContext) -> Result<Example, Problem> {
    let is_straight = ages::directions(book.age).len() == 2;
    let directions = Direction::ALL[..if is_straight { 2 } else { 3 }].to_vec();
    let written = book.words.say("word_search_example_words", &book.values());
    let words = written.split(',').take(directions.len());
    let mut pool: Vec<_> =
        words.map(|word| pool::spelt(word.trim(), Role::Own, book)).collect::<Result<_, _>>()?;
    pool.iter().try_for_each(|word| pool::ensure_short(word, *SIDES.end()))?;
    pool::nest(&mut pool, &directions).map_err(|(_, problem)| problem)?;
    let side = pool.iter().map(Word::len).fold(EXAMPLE_SIDE, usize::max);
    let recipe = WordSearchRecipe {
        count: Some(pool.len()),
        size: Some((side, side)),
        is_example: true,
        ..recipe(pool, directions, Age(5), book)
    };
    let rules = if is_straight { "word_search_straight_example" } else { "word_search_example" };
    Ok(Example::new(recipe, "word_search_example_title", rules))
}

/// Sorted, and each once.
fn directions(options: &Options, age: Age) -> Result<Vec<Direction>, Diagnostic> {
    let is_among = |given: &[Direction]| {
        Direction::ALL.into_iter().filter(|way| given.contains(way)).collect()
    };
    match (&options.grade, &options.directions) {
        (Some(grade), Some(_)) => {
            Err(Problem::new("`grade` and `directions` both say which ways words run")
                .hint("remove one of them")
                .at(&grade.place))
        }
        (Some(grade), None) => Ok(match grade.value {
            Grade::Easy => Direction::ALL[..2].to_vec(),
            Grade::Medium => Direction::ALL[..4].to_vec(),
            Grade::Hard => Direction::ALL.to_vec(),
        }),
        (None, given) => Ok(is_among(given.as_deref().unwrap_or(ages::directions(age)))),
    }
}

/// The words that must be there: the spec's, and the child's name if it insists.
fn own(
    options: &Options,
    directions: &[Direction],
    book: &BookContext,
) -> Result<Vec<Word>, Diagnostic> {
    let given = options.words.as_deref().unwrap_or_default();
    let longest = options.size.map_or(*SIDES.end(), |size| reach(directions, size));
    let mut words = pool::own(given, longest, book)?;
    let mut places: Vec<_> = given.iter().map(|word| &word.place).collect();
    if let Some(asked) = options.with_name.as_ref().filter(|asked| asked.value) {
        let name = asked.check(pool::child(Role::Own, book))?;
        asked.check(pool::ensure_short(&name, longest))?;
        if words.iter().all(|word| word.letters != name.letters) {
            words.push(name);
            places.push(&asked.place);
        }
    }
    pool::nest(&mut words, directions).map_err(|(word, problem)| problem.at(places[word]))?;
    Ok(words)
}

// A square has a bit for each word, and the child's name may come on top of a full list.
const _: () = assert!(MOST_WORDS < u64::BITS);

fn recipe(
    pool: Vec<Word>,
    directions: Vec<Direction>,
    age: Age,
    book: &BookContext,
) -> WordSearchRecipe {
    let [heading, respelt, nested] = ["heading", "respelt_hint", "nested_hint"]
        .map(|key| book.words.say(&format!("word_search_{key}"), &book.values()));
    WordSearchRecipe {
        age,
        language: book.words.code.clone(),
        pool,
        directions,
        count: None,
        size: None,
        is_usual: false,
        is_example: false,
        sentences: Sentences { heading, respelt, nested },
    }
}
