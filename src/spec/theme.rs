//! Themes: the shapes, characters and colours that fill in whatever a page leaves out.

use std::cell::RefCell;
use std::path::Path;
use std::sync::Arc;

use super::reader::{Field, Reader, folded, listed};
use super::template;
use crate::art::{Picture, library};
use crate::diagnostic::{Diagnostic, Problem, did_you_mean};
use crate::scene::Color;

macro_rules! themes {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../templates/themes/", $name, ".toml")))),*]
    };
}

/// The first is for books that name none.
pub const BUILT_IN: [(&str, &str); 9] = themes![
    "garden",
    "ocean",
    "dinosaurs",
    "space",
    "farm",
    "jungle",
    "vehicles",
    "fairy-tale",
    "sweets"
];

/// Pictures are kept as names, since a book uses only some.
#[derive(Default)]
pub struct Theme {
    /// Its file, from which the wording is read.
    pub source: &'static str,
    pub cover: String,
    pub shapes: Vec<String>,
    /// A hero, what they collect, and where they are going.
    pub journeys: Vec<[String; 3]>,
    pub colors: Vec<(&'static str, Vec<Color>)>,
}

impl Theme {
    pub const USUAL: &str = BUILT_IN[0].0;

    pub fn names() -> [&'static str; BUILT_IN.len()] {
        BUILT_IN.map(|(name, _)| name)
    }

    pub fn all() -> [(&'static str, Self); BUILT_IN.len()] {
        BUILT_IN.map(|(name, source)| (name, Self::load(source, &RefCell::default())))
    }

    /// The name of the theme that `typed` means.
    pub fn named(typed: &str) -> Result<&'static str, Problem> {
        Self::names().into_iter().find(|name| *name == folded(typed)).ok_or_else(|| {
            let hint = did_you_mean(typed, Self::names())
                .unwrap_or_else(|| format!("choose from {}", listed(&Self::names())));
            Problem::new(format!("there is no theme `{typed}`")).hint(hint)
        })
    }

    pub fn load(source: &'static str, errors: &RefCell<Vec<Diagnostic>>) -> Self {
        let names = |field: Field| field.list(|name| name.text().map(str::to_owned));
        let theme = Reader::new("templates/themes".into(), source.into(), Path::new(""), errors)
            .read(|top| {
                top.get("words");
                Some(Self {
                    source,
                    cover: top.get("cover")?.text()?.into(),
                    shapes: names(top.get("shapes")?)?,
                    journeys: top
                        .get("journeys")?
                        .list(|journey| names(journey)?.try_into().ok())?,
                    colors: top.section("colors", template::read_colors),
                })
            });
        theme.unwrap_or_default()
    }

    /// The heroes, then the goals, then the destinations.
    pub fn decorations(&self) -> Vec<Arc<Picture>> {
        let names = (0..3).flat_map(|role| self.journeys.iter().map(move |journey| &journey[role]));
        let mut seen = std::collections::BTreeSet::new();
        names
            .filter(|name| seen.insert(*name))
            .filter_map(|name| library::find(name).ok())
            .collect()
    }
}
