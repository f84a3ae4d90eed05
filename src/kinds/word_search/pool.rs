//! The words that a page may hide: the spec's own, names, and the theme's.

use std::cmp::Reverse;

use super::ages;
use super::direction::Direction;
use super::language::Language;
use super::options::{MOST_WORDS, OwnWord};
use super::word::{Inside, Role, Shown, Word, places_in};
use crate::diagnostic::{Diagnostic, Problem};
use crate::model::Member;
use crate::options::{Given, listed};
use crate::puzzle::{BookContext, Context};
use crate::toolkit::lexicon::Lexicon;
use crate::toolkit::vocabulary::{self, Offer, Wanted};
use crate::toolkit::{names, own_words};

const PUZZLE: &str = "a word search";
/// Of the theme's words. A shorter one is found by chance.
const SHORTEST: usize = 3;
/// What a word costs for each letter that it falls short of half the age's longest.
const SHORTNESS: f64 = 2.0;

pub fn spelt(written: &str, role: Role, book: &BookContext) -> Result<Word, Problem> {
    Ok(Word::new(written, own_words::letters(written, PUZZLE, book)?, role))
}

/// `longest` is the most letters that the grid can hold in a line.
pub fn own(
    given: &[Given<OwnWord>],
    longest: usize,
    book: &BookContext,
) -> Result<Vec<Word>, Diagnostic> {
    own_words::ensure_few(given, MOST_WORDS, PUZZLE)?;
    let mut words: Vec<Word> = Vec::new();
    for one in given {
        let written = one.value.word.as_ref().map(|word| own_words::filled(word, book));
        let word = one.check(spelt(&written.transpose()?.unwrap_or_default(), Role::Own, book))?;
        one.check(ensure_short(&word, longest))?;
        if let Some(twin) = words.iter().find(|earlier| earlier.letters == word.letters) {
            return Err(repeated(twin, &word).at(&one.place));
        }
        let picture = one.value.picture.clone().map(Shown::Loaded);
        words.push(Word { picture: picture.or_else(|| usual_picture(&word, book)), ..word });
    }
    Ok(words)
}

pub fn ensure_short(word: &Word, longest: usize) -> Result<(), Problem> {
    if word.len() <= longest {
        return Ok(());
    }
    let (written, length) = (&word.written, word.len());
    Err(Problem::new(format!(
        "`{written}` has {length} letters, and the grid holds {longest} in a line"
    ))
    .hint("use a shorter word, or a larger `size`, of up to 26"))
}

fn repeated(first: &Word, second: &Word) -> Problem {
    let problem = own_words::repeated(&second.written);
    if first.written == second.written {
        return problem;
    }
    let (first, second) = (&first.written, &second.written);
    Problem {
        message: format!("`{first}` and `{second}` have the same letters in a grid"),
        ..problem
    }
}

/// That of whoever has this name, or else the lexicon's.
fn usual_picture(word: &Word, book: &BookContext) -> Option<Shown> {
    let members = book.cast.members.iter().filter_map(|one| member(one, book));
    let mut people = child(Role::Name, book).into_iter().chain(members);
    match people.find(|person| person.letters == word.letters) {
        Some(person) => person.picture,
        None => Some(Shown::Library(Lexicon::of(&book.words.code)?.spelt(&word.letters)?.0)),
    }
}

/// Finds the words that lie in others, as CAT does in CATFISH. Hidden apart, they would be there
/// twice. A mistake comes with the place of its word.
pub fn nest(words: &mut [Word], directions: &[Direction]) -> Result<(), (usize, Problem)> {
    let mut order: Vec<_> = (0..words.len()).collect();
    order.sort_by_key(|&i| Reverse(words[i].len()));
    let mut hosts: Vec<usize> = Vec::new();
    for i in order {
        let word = &words[i];
        let places = |&host: &usize| {
            let places = places_in(&word.letters, &words[host].letters);
            places.map(move |(offset, is_reversed)| Inside { host, offset, is_reversed })
        };
        let found: Vec<_> = hosts.iter().flat_map(places).collect();
        let mut names: Vec<_> = found.iter().map(|inside| &words[inside.host].written).collect();
        names.dedup();
        let (written, names) = (&word.written, listed(&names));
        let runs_both_ways = directions.iter().any(|way| directions.contains(&way.opposite()));
        let problem = match found[..] {
            [] => {
                hosts.push(i);
                continue;
            }
            [inside] if !inside.is_reversed || runs_both_ways => {
                words[i].inside = Some(inside);
                continue;
            }
            [_] => Problem::new(format!(
                "`{written}` would be there twice, since {names} spells it backwards"
            ))
            .hint(
                "move one to another page, or let them share their squares with `grade = \"hard\"`",
            ),
            _ => Problem::new(format!(
                "`{written}` would be there {} times, inside {names}",
                found.len()
            ))
            .hint("move it to another page, or remove it"),
        };
        return Err((i, problem));
    }
    Ok(())
}

pub fn child(role: Role, book: &BookContext) -> Result<Word, Problem> {
    let picture = Some(Shown::Library(names::child(book.pronoun, book).1));
    // The child comes before the cast, whatever chance adds.
    Ok(Word { picture, cost: f64::MIN, ..spelt(&names::of_child(book)?, role, book)? })
}

/// Those whose turn it is. A name that cannot be spelt into squares sits out.
pub fn cast(context: &Context) -> Vec<Word> {
    let members = context.book.cast.members.iter();
    names::in_turn(members.filter_map(|one| member(one, context.book)).collect(), context)
}

fn member(member: &Member, book: &BookContext) -> Option<Word> {
    let word = spelt(&names::written(&member.name, book), Role::Name, book).ok()?;
    Some(Word { picture: Some(Shown::Loaded(member.picture.clone())), ..word })
}

/// More than `count`, to choose from. None has over `longest` letters.
pub fn theme(context: &Context, count: usize, longest: usize) -> Result<Vec<Word>, Problem> {
    let (code, age) = (&context.book.words.code, context.age);
    let lexicon = Lexicon::of(code).ok_or_else(|| {
        Problem::new(format!("there is no lexicon for the language `{code}`"))
            .hint("give the page all its `words`")
    })?;
    let longest = ages::longest_word(age).min(longest);
    let wanted =
        Wanted { count, oldest: ages::vocabulary(age), longest, is_choosy: context.earlier == 0 };
    let word = |Offer { key, word, cost }| {
        let word = Word::new(&word.word, lexicon.spelling().letters(&word.word)?, Role::Theme);
        let cost = cost + SHORTNESS * (longest / 2).saturating_sub(word.len()) as f64;
        Some(Word { picture: Some(Shown::Library(key)), cost, ..word })
    };
    let policed = Language::policed(code);
    // Some everyday words are rude in another country.
    let is_polite =
        |word: &Word| policed.iter().all(|one| one.rude.binary_search(&word.plain).is_err());
    let words = vocabulary::offers(lexicon, context, wanted).into_iter().filter_map(word);
    Ok(words.filter(|word| word.len() >= SHORTEST && is_polite(word)).collect())
}
