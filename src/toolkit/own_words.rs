//! Reads a spec's own words for a grid of letters. `puzzle` is what messages call it: "a crossword".

use super::lexicon::Lexicon;
use super::spelling::Spelling;
use crate::diagnostic::{Diagnostic, Problem};
use crate::options::Given;
use crate::puzzle::BookContext;
use crate::text;

pub fn ensure_few<T>(words: &[Given<T>], most: u32, puzzle: &str) -> Result<(), Diagnostic> {
    let Some(extra) = words.get(most as usize) else { return Ok(()) };
    let problem = Problem::new(format!("{puzzle} holds at most {most} words"));
    Err(problem.hint("share them between two pages").at(&extra.place))
}

pub fn repeated(written: &str) -> Problem {
    Problem::new(format!("`{written}` is in the list twice")).hint("remove one of them")
}

/// On one line, with blanks such as `{name}` filled.
pub fn filled(text: &Given<String>, book: &BookContext) -> Result<String, Diagnostic> {
    let values = book.values();
    let phrase = text.phrase(&values.blanks(), &book.template.text_face)?;
    Ok(book.words.fill(&phrase, &values).replace('\n', " "))
}

/// One for each square, as the book's language spells them.
pub fn letters(written: &str, puzzle: &str, book: &BookContext) -> Result<Vec<char>, Problem> {
    let spelling = Lexicon::of(&book.words.code).map_or(Spelling::AsWritten, Lexicon::spelling);
    let letters =
        spelling.letters(written).filter(|letters| letters.len() >= 2).ok_or_else(|| {
            let hint = if written.contains(',') {
                "put each word in its own quotes, as in `words = [\"cat\", \"hat\"]`"
            } else {
                "use two or more letters, and no digits or signs"
            };
            Problem::new(format!("`{written}` cannot be written into {puzzle}")).hint(hint)
        })?;
    text::ensure_printable(&String::from_iter(&letters), &book.template.number_face)?;
    Ok(letters)
}
