//! Reads a book's secret, and shares its letters among the puzzles.

use std::collections::BTreeSet;

use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

use super::languages;
use crate::diagnostic::{Diagnostic, Problem};
use crate::geometry::Size;
use crate::model::{Page, Secret, Sign};
use crate::options::{Given, Table, listed, prose};
use crate::puzzle::{BookContext, MOST_LETTERS, Request};
use crate::toolkit::lexicon::Lexicon;
use crate::toolkit::spelling::Spelling;

/// In characters, once its blanks are filled.
pub const LONGEST: usize = 100;
/// The scripts whose letters can be hidden, each with its common capitals, for decoys.
const ALPHABETS: [(Script, &str); 3] = [
    (Script::Latin, "ABCDEFGHIKLMNOPRSTUVY"),
    (Script::Cyrillic, "АБВГДЕЗИКЛМНОПРСТУЧЯ"),
    (Script::Greek, "ΑΒΓΔΕΗΘΙΚΛΜΝΟΠΡΣΤΥΦΩ"),
];

/// No letter has its page yet. Warnings go to `table`.
pub fn read(
    given: &Given<String>,
    book: &BookContext,
    table: &Table,
) -> Result<Secret, Diagnostic> {
    let values = book.values();
    let phrase = given.phrase(&values.blanks(), &book.template.text_face)?;
    let text = book.words.fill(&phrase, &values).replace('\n', " ");
    let text = given.check(prose::within(&text, LONGEST))?;
    given.check(languages::ensure_tells_secrets(book.words))?;

    let words: Vec<_> = text.split_whitespace().map(|word| signs(word, book)).collect();
    let mut letters = Vec::new();
    let mut unhidden = BTreeSet::new();
    for sign in words.iter().flatten() {
        match sign {
            Sign::Hidden { letter, .. } => letters.push(*letter),
            Sign::Printed(text) if text.contains(char::is_alphabetic) => {
                unhidden.insert(text.clone());
            }
            Sign::Printed(_) => {}
        }
    }
    let cure = "write it in Latin, Greek or Cyrillic letters: all else is printed as it is";
    if letters.is_empty() {
        return Err(Problem::new("this secret has no letters to hide").hint(cure).at(&given.place));
    }
    if !unhidden.is_empty() {
        let unhidden = listed(&Vec::from_iter(unhidden));
        let message = format!("no puzzle can hide {unhidden}, so the secret's page prints them");
        table.warn(Problem::new(message).hint(cure).at(&given.place));
    }
    let decoys = decoys(letters.into_iter().collect(), book);
    Ok(Secret { text, words, decoys, place: given.place.clone() })
}

/// Gives each letter its page. `requests` are the pages', which leave about `frame` for a puzzle.
pub fn share_out(
    secret: &mut Secret,
    pages: &[Page],
    requests: &[Request],
    frame: Size,
    table: &Table,
) -> Result<(), Diagnostic> {
    let holds = |(page, request): (&Page, _)| {
        if page.sharing.of > 1 { 0 } else { capacity(request, frame) }
    };
    let capacities: Vec<_> = pages.iter().zip(requests).map(holds).collect();
    let homes = secret.words.iter_mut().flatten().filter_map(|sign| match sign {
        Sign::Hidden { in_spec, .. } => Some(in_spec),
        Sign::Printed(_) => None,
    });
    let homes: Vec<_> = homes.collect();
    // A page with a mistake is missing, and what it would hide is not known.
    if table.mistakes() == 0 {
        ensure_fits(&secret.text, homes.len(), &capacities, requests)
            .map_err(|problem| problem.at(&secret.place))?;
    }
    let shares = shares(homes.len(), &capacities);
    let pages = shares.iter().enumerate().flat_map(|(page, &count)| vec![page; count]);
    homes.into_iter().zip(pages).for_each(|(in_spec, page)| *in_spec = page);
    Ok(())
}

/// Letters are spelt as in a crossword. No page is chosen for them yet.
fn signs(word: &str, book: &BookContext) -> Vec<Sign> {
    let spelling = Lexicon::of(&book.words.code).map_or(Spelling::AsWritten, Lexicon::spelling);
    let sign = |cluster: &str| {
        let hidden = || {
            let ([letter], [written]) = (
                spelling.letters(cluster)?.try_into().ok()?,
                Spelling::AsWritten.letters(cluster)?.try_into().ok()?,
            );
            let is_known = ALPHABETS.iter().any(|(script, _)| *script == char::script(&letter));
            let is_printable = book.template.number_face.lacks(cluster).is_none();
            (is_known && is_printable).then_some(Sign::Hidden { letter, written, in_spec: 0 })
        };
        hidden().unwrap_or_else(|| Sign::Printed(cluster.into()))
    };
    word.to_uppercase().graphemes(true).map(sign).collect()
}

/// The secret's own letters are among them, or a rare one would be known for true.
fn decoys(own: BTreeSet<char>, book: &BookContext) -> Vec<char> {
    let used = ALPHABETS.iter().filter(|(script, _)| own.iter().any(|c| c.script() == *script));
    let mut all: BTreeSet<_> = used.flat_map(|(_, capitals)| capitals.chars()).collect();
    all.retain(|letter| book.template.number_face.lacks(&letter.to_string()).is_none());
    all.union(&own).copied().collect()
}

/// Whichever of its stand-ins the page becomes.
fn capacity(request: &Request, frame: Size) -> usize {
    let recipes = request.stand_ins.iter().map(|(recipe, _)| recipe).chain([&request.recipe]);
    recipes.map(|recipe| recipe.most_letters(frame)).fold(MOST_LETTERS, usize::min)
}

fn ensure_fits(
    text: &str,
    letters: usize,
    capacities: &[usize],
    requests: &[Request],
) -> Result<(), Problem> {
    let room: usize = capacities.iter().sum();
    if letters <= room {
        return Ok(());
    }
    let counted =
        |count: usize, noun: &str| format!("{count} {noun}{}", ["s", ""][usize::from(count == 1)]);
    let message = format!(
        "the secret \"{text}\" has {}, and this book's puzzles can hide {room}",
        counted(letters, "letter")
    );
    let roomiest = capacities.iter().zip(requests).rev().max_by_key(|(most, _)| **most);
    let hint = match roomiest.filter(|(most, _)| **most > 0) {
        Some((&most, Request { kind, .. })) => format!(
            "shorten it, or add {}, for instance with `repeat`: each hides up to {most}",
            counted((letters - room).div_ceil(most), &format!("`{kind}` page")),
        ),
        None => {
            "add pages with `kind = \"maze\"`: photos, shared pages and very fine mazes hide no letters".into()
        }
    };
    Err(Problem::new(message).hint(hint))
}

/// As evenly as the pages' capacities allow. What does not go round is spread through the book.
fn shares(mut letters: usize, capacities: &[usize]) -> Vec<usize> {
    let mut shares = vec![0; capacities.len()];
    for round in 0..MOST_LETTERS {
        let open: Vec<_> = (0..shares.len()).filter(|&page| capacities[page] > round).collect();
        let dealt = letters.min(open.len());
        (0..dealt).for_each(|i| shares[open[i * open.len() / dealt]] += 1);
        letters -= dealt;
    }
    shares
}

#[cfg(test)]
mod tests {
    use super::shares;

    #[test]
    fn letters_are_shared_evenly_within_what_each_page_holds() {
        assert_eq!(shares(9, &[4, 0, 1, 4, 4]), [3, 0, 1, 3, 2]);
        assert_eq!(shares(3, &[2; 6]), [1, 0, 1, 0, 1, 0]);
        assert_eq!(shares(7, &[6, 1]), [6, 1]);
    }
}
