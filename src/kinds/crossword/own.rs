//! Reads the spec's own words.

use super::cast;
use super::options::{Clues, MOST_WORDS, OwnWord};
use super::pool::{self, Candidate, PictureClue, Role};
use crate::art::Origin;
use crate::diagnostic::{Diagnostic, Problem, did_you_mean};
use crate::options::{Given, listed};
use crate::puzzle::BookContext;
use crate::toolkit::lexicon::Lexicon;
use crate::toolkit::own_words;

const PUZZLE: &str = "a crossword";

pub fn words(
    words: &[Given<OwnWord>],
    clues: Clues,
    book: &BookContext,
) -> Result<Vec<Candidate>, Diagnostic> {
    own_words::ensure_few(words, MOST_WORDS, PUZZLE)?;
    let mut pool: Vec<Candidate> = Vec::new();
    for given in words {
        let word = word(&given.value, clues, book).map_err(|e| e.or_at(&given.place))?;
        if pool.iter().any(|earlier| earlier.letters == word.letters) {
            return Err(own_words::repeated(&word.written).at(&given.place));
        }
        pool.push(word);
    }
    let is_bare = |word: &&Candidate| word.clue.is_none() && word.picture.is_none();
    let bare: Vec<_> = pool.iter().filter(is_bare).map(|word| &word.written).collect();
    match pool.iter().position(|word| is_bare(&word)) {
        Some(first) => Err(unknown(&bare, book).at(&words[first].place)),
        None => Ok(pool),
    }
}

/// What the spec gives wins. Only a word with neither clue nor picture takes the cast's or the lexicon's.
fn word(own: &OwnWord, clues: Clues, book: &BookContext) -> Result<Candidate, Diagnostic> {
    let filled = |text| own_words::filled(text, book);
    let written = own.word.as_ref().map(filled).transpose()?.unwrap_or_default();
    let clue = own.clue.as_ref().map(filled).transpose()?.filter(|clue| !clue.is_empty());
    let plain = Candidate::new(&written, letters(&written, book)?, Role::Required);
    let lexicon = Lexicon::of(&book.words.code);

    if let Some(picture) =
        own.picture.as_ref().filter(|_| clue.is_none() || clues == Clues::Pictures)
    {
        let rivals = lexicon.filter(|_| picture.origin == Origin::Library).and_then(|lexicon| {
            Some(pool::rivals(lexicon, lexicon.of_picture(&picture.name)?, &plain.letters))
        });
        let picture = PictureClue { name: picture.name.clone(), own: Some(picture.clone()) };
        return Ok(Candidate {
            picture: Some(picture),
            rivals: rivals.unwrap_or_default(),
            ..plain
        });
    }
    if let Some(member) = cast::named(&plain.letters, book).filter(|_| clue.is_none()) {
        return Ok(member);
    }
    let known = lexicon.filter(|_| clue.is_none()).and_then(|lexicon| {
        let (key, word) = lexicon.spelt(&plain.letters)?;
        Some(Candidate {
            role: Role::Required,
            ..Candidate::from_lexicon(lexicon, key, word, clues)
        })
    });
    Ok(known.unwrap_or(Candidate { clue, ..plain }))
}

fn unknown(words: &[&String], book: &BookContext) -> Problem {
    let known =
        Lexicon::of(&book.words.code).into_iter().flat_map(|lexicon| lexicon.words.values());
    let near = did_you_mean(words[0], known.map(|entry| &entry.word))
        .map_or(String::new(), |near| near + " If not, ");
    Problem::new(format!("the lexicon has no clue for {}", listed(words))).hint(format!(
        "{near}write `{{ word = \"{}\", clue = \"...\" }}`, or give it a `picture`",
        words[0]
    ))
}

pub fn letters(written: &str, book: &BookContext) -> Result<Vec<char>, Problem> {
    own_words::letters(written, PUZZLE, book)
}
