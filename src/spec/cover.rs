//! Decides what is on the cover.

use std::cell::RefCell;
use std::sync::Arc;

use super::keys::{BookOptions, CoverChoice};
use super::template;
use crate::age::Age;
use crate::diagnostic::{Diagnostic, Problem};
use crate::geometry::Size;
use crate::kinds::maze;
use crate::layout;
use crate::model::print::Print;
use crate::model::{Template, Theme};
use crate::options::Table;
use crate::puzzle::{BookContext, Request};

/// The cover's maze, and the age that it is made for. A cover with art of its own has none.
pub fn read(
    options: &BookOptions,
    has_art: bool,
    book: &BookContext,
    frame: Size,
    print: &Print,
    table: &Table,
) -> Result<Option<(Age, Request)>, Diagnostic> {
    let place = options.cover.as_ref().map_or_else(|| table.place(), |given| given.place.clone());
    let usual = if options.worksheet && !has_art { CoverChoice::None } else { CoverChoice::Usual };
    let refused = |why: &str, cure: &str| Err(Problem::new(why).hint(cure).at(&place));
    let shape = match options.cover.as_ref().map_or(&usual, |given| &given.value) {
        CoverChoice::Usual if has_art => return Ok(None),
        _ if has_art => return refused("`cover_art` is the cover", "remove it, or this line"),
        CoverChoice::None if print.booklet => {
            return refused("a booklet needs its cover", "remove `cover = false` or `worksheet`");
        }
        CoverChoice::None => return Ok(None),
        CoverChoice::Usual => book.theme.picture(&book.theme.cover)?,
        CoverChoice::Shape(shape) => shape.clone(),
    };
    let recipe = maze::cover(shape, frame, book)?;
    let (age, seed) = (recipe.age, book.seed.derive("cover"));
    Ok(Some((age, Request::new(maze::KIND.name, Arc::new(recipe), seed, place))))
}

/// A cover that is a file of its own prints in colour, so line art gives way to the usual design.
pub fn colored(
    own: &Template,
    options: &BookOptions,
    theme: &Theme,
    print: &Print,
    errors: &RefCell<Vec<Diagnostic>>,
) -> Option<Template> {
    (own.line_art && print.profile.wrap.is_some()).then(|| {
        let choices =
            template::Choices { template: None, language: None, ..options.choices(theme) };
        let usual = template::load(&choices, errors).0;
        let mut colored = Template { colors: usual.colors, line_art: false, ..own.clone() };
        colored.scenes = options.scenes.unwrap_or(usual.scenes);
        layout::suit_inks(&mut colored, &print.of_cover());
        colored
    })
}
