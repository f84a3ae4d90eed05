//! Compares what a parent typed with the words of our tables.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// One slip turns a shorter word into too many others.
const SHORTEST_WITH_A_SLIP: usize = 5;
const SHORTEST_WITH_TWO_SLIPS: usize = 9;
const SHORTEST_SINGULAR: usize = 3;

/// In lower case, without accents or signs.
pub fn words(text: &str) -> Vec<String> {
    let letters = text.nfd().filter(|&c| !is_combining_mark(c) && !"'’".contains(c));
    let plain: String = letters.flat_map(char::to_lowercase).collect();
    let plain = plain.replace('œ', "oe").replace('ß', "ss");
    let words = plain.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(String::from).collect()
}

/// The same for "Lady Bug" as for "ladybug".
pub fn key(text: &str) -> String {
    words(text).concat()
}

/// Whether they are one word, in the singular or the plural.
pub fn is_same_word(a: &str, b: &str) -> bool {
    is_plural_of(a, b) || is_plural_of(b, a)
}

fn is_plural_of(many: &str, one: &str) -> bool {
    let stem = |ending| many.strip_suffix(ending);
    one.len() >= SHORTEST_SINGULAR
        && (stem("s") == Some(one)
            || stem("es") == Some(one)
            || stem("ies").is_some_and(|stem| one.strip_suffix('y') == Some(stem)))
}

/// How many slips of the keyboard make `typed` of `known`, if few enough to be sure of it.
pub fn slips(typed: &str, known: &str) -> Option<usize> {
    let allowed = match typed.chars().count() {
        SHORTEST_WITH_TWO_SLIPS.. => 2,
        SHORTEST_WITH_A_SLIP.. => 1,
        _ => return None,
    };
    // The first letter is seldom the wrong one, and it tells hiking from biking.
    if typed.chars().next() != known.chars().next() {
        return None;
    }
    let forms = [known, &format!("{known}s"), known.strip_suffix('s').unwrap_or(known)];
    let fewest = forms.map(|form| strsim::damerau_levenshtein(typed, form)).into_iter().min();
    fewest.filter(|slips| *slips <= allowed)
}
