//! From what a child loves to the book's themes: built-in ones, users' files and plain interests.

mod choice;
mod file;
mod interests;
mod mix;
mod shares;
mod spelling;
#[cfg(test)]
mod tests;
pub(super) mod things;
mod titles;
mod writing;

use std::cell::RefCell;

pub use choice::{Choice, choices, form, items};
pub use mix::{Mix, Part};
pub(super) use shares::Shares;
pub use writing::written;

use crate::model::Theme;

macro_rules! themes {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("../../../templates/themes/", $name, ".toml")))),*]
    };
}

const BUILT_IN: &[(&str, &str)] = themes![
    "garden",
    "ocean",
    "dinosaurs",
    "space",
    "farm",
    "jungle",
    "vehicles",
    "fairy-tale",
    "sweets",
    "ballet",
    "sport",
    "pets",
    "horses",
    "building-site",
    "princesses-and-knights",
    "pirates",
    "music",
    "bugs",
    "birthday",
    "halloween",
    "christmas",
    "winter",
    "baking",
    "rescue",
    "woodland",
    "toys",
    "school",
    "seaside",
    "superheroes"
];

/// For books that name none.
pub const USUAL: &str = BUILT_IN[0].0;

pub fn names() -> Vec<&'static str> {
    BUILT_IN.iter().map(|(name, _)| *name).collect()
}

pub fn usual() -> Theme {
    built_in(USUAL)
}

pub fn all() -> Vec<Theme> {
    names().into_iter().map(built_in).collect()
}

fn built_in(name: &str) -> Theme {
    let (name, text) = BUILT_IN.iter().find(|theme| theme.0 == name).unwrap_or(&BUILT_IN[0]);
    file::built_in(name, text, &RefCell::default()).expect("the built-in themes are valid")
}
