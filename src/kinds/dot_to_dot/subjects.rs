//! Chooses a picture for a page that names none. It leaves the deck alone, so no maze changes.

use std::sync::{Arc, LazyLock};

use rand::seq::SliceRandom;
use serde::Deserialize;

use crate::art::{Picture, library};
use crate::diagnostic::Problem;
use crate::model::Scenes;
use crate::puzzle::Context;

/// How many others may stand in for a page's picture, if it fails or has been used.
const STAND_INS: usize = 24;
/// A theme with fewer pictures that suit is filled out to this many.
const FEWEST: usize = 4;

static BANDS: LazyLock<Bands> = LazyLock::new(|| {
    toml::from_str(include_str!("subjects.toml")).expect("the built-in list is valid")
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Bands {
    band: Vec<Band>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Band {
    from_dots: usize,
    pub any_theme: Vec<String>,
    pub pictures: Vec<String>,
}

pub fn band(dots: usize) -> &'static Band {
    BANDS.band.iter().rfind(|band| band.from_dots <= dots).unwrap_or(&BANDS.band[0])
}

/// The page's picture, then its stand-ins.
pub fn in_turn(dots: usize, context: &Context) -> Result<Vec<Arc<Picture>>, Problem> {
    let (book, band) = (context.book, band(dots));
    let theme = book.theme;
    let listed: Vec<_> = band.pictures.iter().filter_map(|name| library::id_of(name)).collect();
    // A user's own files are on no list, so the verifier alone judges them.
    let suits = |name: &&String| {
        theme.pictures.contains_key(*name)
            || library::id_of(name).is_some_and(|id| listed.contains(&id))
    };
    // Without a scene, these stand beside the title, and would give the picture away.
    let has_heading_pictures = book.template.scenes == Scenes::None && book.template.pictures;
    let is_hidden = |name: &&String| {
        let is_same = |other: &String| {
            library::id_of(other).is_some_and(|id| library::id_of(name) == Some(id))
        };
        !has_heading_pictures || !theme.journeys.iter().flatten().any(is_same)
    };
    let rng = &mut book.seed.derive("dot-to-dot").rng();
    let mut names: Vec<_> = theme.shapes.iter().filter(suits).filter(is_hidden).collect();
    // The more typical half comes first.
    let typical = names.len().div_ceil(2);
    names[..typical].shuffle(rng);
    names[typical..].shuffle(rng);

    let is_new =
        |name: &&String| names.iter().all(|own| library::id_of(own) != library::id_of(name));
    let mut others: Vec<_> = band.any_theme.iter().filter(is_new).collect();
    others.shuffle(rng);
    others.sort_by_key(|name| !is_hidden(name));
    let spares = others.split_off(FEWEST.saturating_sub(names.len()).min(others.len()));
    names.extend(others);

    let turn = (context.earlier - context.copy + context.copy_in_theme) % names.len();
    names.rotate_left(turn);
    // Stand-ins come from the far end, which the next pages will not take.
    names[1..].reverse();
    // After those, a long book or a series draws on every picture that suits.
    let mut rest: Vec<_> = band.pictures.iter().filter(is_hidden).collect();
    rest.shuffle(rng);
    names
        .into_iter()
        .chain(spares)
        .chain(rest)
        .take(1 + STAND_INS)
        .map(|name| theme.picture(name))
        .collect()
}
