//! The keys of `kind = "word-search"`.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::direction::Direction;
use crate::art::Picture;
use crate::diagnostic::Problem;
use crate::options::form::{self, Form};
use crate::options::{Given, options};
use crate::toolkit::grade::Grade;
use crate::toolkit::lattice::read_size;

pub const MOST_WORDS: u32 = 40;
pub const SIDES: RangeInclusive<usize> = 4..=26;
/// In characters, as it is written.
const LONGEST_WORD: usize = 30;

options! {
    pub struct Options {
        /// Up to 40 words of your own, such as a spelling list.
        words: Option<Vec<Given<OwnWord>>> = own_word().given().list().optional("The theme's"),
        /// How many words it has. The theme adds to your own `words`, up to this number.
        word_count: Option<Given<u32>> =
            form::count(1..=MOST_WORDS).given().optional("The age's, or fewer on a small page"),
        /// Rows and columns, each from 4 to 26, such as 12 or "10x14".
        size: Option<(usize, usize)> =
            form::label().and_then(size).optional("The age's, or what your `words` need"),
        /// Easy words run right and down, medium ones also slant to the right, and hard ones run all eight ways.
        grade: Option<Given<Grade>> = form::choice().given().optional("The age's"),
        /// Exactly the ways that words may run, in place of a `grade`.
        directions: Option<Vec<Direction>> = form::choice().list().optional("The grade's"),
        /// Whether the list of words shows their pictures.
        pictures: Option<bool> = form::flag().optional("Up to age 7, or if you give one"),
        /// Whether the child's name is among the words.
        with_name: Option<Given<bool>> =
            form::flag().given().optional("On a page's first copy, unless it has `words`"),
    }
}

options! {
    pub struct OwnWord {
        /// From 2 to 26 letters. Spaces, hyphens and apostrophes take no square.
        word: Option<Given<String>> = form::prose(LONGEST_WORD).required("\"Biscuit\""),
        /// What the list shows beside it.
        picture: Option<Arc<Picture>> = form::picture().optional("The cast's or the lexicon's"),
    }
}

fn own_word() -> Form<OwnWord> {
    let alone = form::prose(LONGEST_WORD).map(|word| OwnWord { word: Some(word), picture: None });
    form::either(vec![alone, form::table()])
}

fn size(typed: String) -> Result<(usize, usize), Problem> {
    let (rows, cols) = read_size(&typed)?;
    if SIDES.contains(&rows) && SIDES.contains(&cols) {
        return Ok((rows, cols));
    }
    Err(Problem::new(format!("a word search cannot be {rows} by {cols}")).hint(format!(
        "give from {} to {} rows and columns",
        SIDES.start(),
        SIDES.end()
    )))
}
