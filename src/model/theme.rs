//! A theme: the shapes, characters and colours that fill in whatever a page leaves out.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::Setting;
use crate::art::{Picture, library};
use crate::diagnostic::{Problem, Source};
use crate::scene::Color;

/// Pictures are kept as names, since a book uses only some.
#[derive(Clone, Default)]
pub struct Theme {
    pub name: String,
    /// What the title of a mix calls it, by language.
    pub labels: BTreeMap<String, String>,
    /// By language, for an interest or a mix, whose files were written for other books.
    pub book_titles: BTreeMap<String, BookTitle>,
    pub cover: String,
    /// Pages take them in turn. The first is also the cover's.
    pub settings: Vec<Setting>,
    /// The most typical first.
    pub shapes: Vec<String>,
    /// A hero, what they collect, and where they are going.
    pub journeys: Vec<[String; 3]>,
    /// What ends a trail's wrong ways, and what stands beside it.
    pub obstacles: Vec<String>,
    pub scenery: Vec<String>,
    /// Keys of the lexicon, the most typical first.
    pub vocabulary: Vec<String>,
    pub colors: Vec<(&'static str, Vec<Color>)>,
    /// Those that are not the library's.
    pub pictures: BTreeMap<String, Arc<Picture>>,
    /// Where its sentences are. The last wins.
    pub files: Vec<ThemeFile>,
}

/// As a theme's file would write it.
#[derive(Clone)]
pub struct BookTitle {
    pub named: String,
    pub nameless: String,
}

#[derive(Clone)]
pub struct ThemeFile {
    pub source: Arc<Source>,
    /// Whether a user wrote it.
    pub is_own: bool,
}

impl Theme {
    pub fn picture(&self, name: &str) -> Result<Arc<Picture>, Problem> {
        self.pictures.get(name).cloned().map_or_else(|| library::find(name), Ok)
    }

    /// For the page that has `earlier` pages of this theme before it.
    pub fn setting(&self, earlier: usize) -> Setting {
        self.settings.iter().cycle().nth(earlier).copied().unwrap_or_default()
    }

    /// The heroes, then the goals, then the destinations.
    pub fn decorations(&self) -> Vec<Arc<Picture>> {
        let names = (0..3).flat_map(|role| self.journeys.iter().map(move |journey| &journey[role]));
        let mut seen = BTreeSet::new();
        names.filter(|name| seen.insert(*name)).filter_map(|name| self.picture(name).ok()).collect()
    }
}
