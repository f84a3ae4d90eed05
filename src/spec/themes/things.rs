//! The pictures that bookc may choose for a child, and what each is called. The tables explain
//! their fields.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::model::Noun;
use crate::model::languages::{InEach, LANGUAGES, in_each_language};

static THINGS: LazyLock<Vec<Thing>> = LazyLock::new(|| {
    let languages = in_each_language!("things/", ".txt").map(by_first_field);
    let thing = |[name, home, errand]: [&'static str; 3]| {
        let called = |[_, one, many, title]: [&'static str; 4]| Called { one, many, title };
        let called = languages.each_ref().map(|rows| called(rows[name]));
        Thing { name, home, called, errand: errand.split_once(' ') }
    };
    rows(include_str!("things.txt")).map(thing).collect()
});

pub struct Thing {
    /// In the library.
    pub name: &'static str,
    /// The English label of the interest that it belongs with.
    pub home: &'static str,
    called: InEach<Called>,
    /// What it collects and where it is going, if it can be a hero.
    errand: Option<(&'static str, &'static str)>,
}

#[derive(Clone, Copy)]
struct Called {
    /// With its article.
    one: &'static str,
    many: &'static str,
    /// Empty unless it makes a good maze.
    title: &'static str,
}

impl Thing {
    pub fn is_shape(&self) -> bool {
        !self.called[0].title.is_empty()
    }

    pub fn journey(&self) -> Option<[String; 3]> {
        self.errand.map(|(goal, finish)| [self.name, goal, finish].map(String::from))
    }

    pub fn plurals(&self) -> InEach<&'static str> {
        self.called.map(|called| called.many)
    }

    /// Whatever a parent might call it in the language with this index.
    pub fn words(&self, language: usize) -> [&'static str; 2] {
        let Called { one, many, .. } = self.called[language];
        [one.split_once([' ', '’']).map_or(one, |(_article, noun)| noun), many]
    }
}

pub fn all() -> &'static [Thing] {
    &THINGS
}

pub fn find(name: &str) -> Option<&'static Thing> {
    THINGS.iter().find(|thing| thing.name == name)
}

/// None in a language of the user's own.
pub fn nouns(code: &str) -> impl Iterator<Item = (String, Noun)> {
    language(code).into_iter().flat_map(|language| {
        THINGS.iter().map(move |thing| {
            let Called { one, many, .. } = thing.called[language];
            (thing.name.into(), Noun { one: one.into(), many: Some(many.into()) })
        })
    })
}

/// For a maze in that shape.
pub fn title(name: &str, code: &str) -> Option<&'static str> {
    Some(find(name).filter(|thing| thing.is_shape())?.called[language(code)?].title)
}

fn language(code: &str) -> Option<usize> {
    LANGUAGES.iter().position(|known| *known == code)
}

/// The fields of each line that is not a comment. Those at its end may be left out.
pub(super) fn rows<const N: usize>(table: &'static str) -> impl Iterator<Item = [&'static str; N]> {
    table.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(|line| {
        let mut fields = line.split('|').map(str::trim);
        std::array::from_fn(|_| fields.next().unwrap_or_default())
    })
}

pub(super) fn by_first_field<const N: usize>(
    table: &'static str,
) -> BTreeMap<&'static str, [&'static str; N]> {
    rows(table).map(|row: [&str; N]| (row[0], row)).collect()
}
