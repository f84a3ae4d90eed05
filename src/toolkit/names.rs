//! The child's name and the cast's, as words of a puzzle.

use crate::art::{Origin, inline, library};
use crate::diagnostic::Problem;
use crate::model::Pronoun;
use crate::puzzle::{BookContext, Context};

/// With more, a small grid would hold nothing but names.
const MOST_A_GRID: usize = 2;

/// Without any emoji.
pub fn written(name: &str, book: &BookContext) -> String {
    inline::without_pictures(name, &book.template.text_face).trim().into()
}

pub fn of_child(book: &BookContext) -> Result<String, Problem> {
    let nameless = || Problem::new("there is no name to put in").hint("give `--name`");
    Ok(written(book.name.ok_or_else(nameless)?, book))
}

/// Of `all`, which stand for the cast's members, those whose turn it is on this page.
pub fn in_turn<T>(mut all: Vec<T>, context: &Context) -> Vec<T> {
    // One a grid is enough once everybody has been seen, and then only in every other.
    let first = context.earlier * MOST_A_GRID;
    if first < all.len() {
        return all.into_iter().skip(first).take(MOST_A_GRID).collect();
    }
    if all.is_empty() || context.earlier % 2 == 1 {
        return Vec::new();
    }
    vec![all.swap_remove(context.earlier / 2 % all.len())]
}

/// The library picture that stands for a child of this pronoun, and the pronoun that goes with it.
pub fn child(pronoun: Pronoun, book: &BookContext) -> (Pronoun, &'static str) {
    [(Pronoun::She, "girl"), (Pronoun::He, "boy")]
        .into_iter()
        .find(|(own, picture)| *own == pronoun && !is_cast(picture, book))
        .unwrap_or((Pronoun::They, "child"))
}

/// Whether this library picture stands for one of the cast.
pub fn is_cast(picture: &str, book: &BookContext) -> bool {
    let id = library::id_of(picture);
    let mut pictures = book.cast.members.iter().map(|member| &member.picture);
    pictures.any(|own| own.origin == Origin::Library && library::id_of(&own.name) == id)
}
