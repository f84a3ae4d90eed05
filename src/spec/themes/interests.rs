//! Makes a theme of a plain interest. The table explains its fields.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use clap::ValueEnum;

use super::things::{self, Thing};
use super::titles;
use crate::model::languages::{InEach, LANGUAGES, in_each_language};
use crate::model::{Setting, Theme};
use crate::toolkit::lexicon;

/// An interest is filled out to this many shapes: a book's worth, and some to stand in.
const SHAPES: usize = 36;
/// With fewer, every page would tell the same story.
const LEAST_JOURNEYS: usize = 3;

static INTERESTS: LazyLock<Vec<Interest>> = LazyLock::new(|| {
    let languages = in_each_language!("interests/", ".txt").map(things::by_first_field);
    let of =
        |line: [&'static str; 5]| Interest::of(line, languages.each_ref().map(|all| all[line[0]]));
    things::rows(include_str!("interests.txt")).map(of).collect()
});

#[derive(Clone)]
pub struct Interest {
    /// What a title calls it.
    pub labels: InEach<String>,
    /// The built-in theme that lends it colours, scenery and sentences.
    pub base: &'static str,
    settings: Vec<&'static str>,
    /// Empty if it is only another name for its base.
    pub own: Vec<&'static str>,
    pub related: Vec<&'static str>,
    pub journeys: Vec<[String; 3]>,
    pub words: InEach<Vec<&'static str>>,
}

pub fn all() -> &'static [Interest] {
    &INTERESTS
}

impl Interest {
    fn of(
        [_, base, own, related, journeys]: [&'static str; 5],
        called: InEach<[&'static str; 3]>,
    ) -> Self {
        let names = |names: &'static str| names.split_whitespace().collect::<Vec<_>>();
        let list = |list: &'static str| list.split(", ").filter(|item| !item.is_empty());
        let journey = |journey| <[&str; 3]>::try_from(names(journey)).ok();
        let (base, settings) = base.split_once(' ').unwrap_or((base, ""));
        Self {
            labels: called.map(|[_, label, _]| label.into()),
            base,
            settings: names(settings),
            own: names(own),
            related: names(related),
            journeys: list(journeys).filter_map(journey).map(|j| j.map(String::from)).collect(),
            words: called.map(|[_, label, words]| [label].into_iter().chain(list(words)).collect()),
        }
    }

    /// For things that have no line of their own, which borrow the first one's home. `labels`
    /// default to that line's.
    pub fn around(found: &[&Thing], labels: Option<InEach<String>>) -> Option<Self> {
        let home = found.first()?.home;
        let home = all().iter().find(|line| line.labels[0] == home)?.clone();
        Some(Self {
            labels: labels.unwrap_or(home.labels),
            own: found.iter().map(|thing| thing.name).collect(),
            related: [home.own, home.related].concat(),
            journeys: Vec::new(),
            ..home
        })
    }

    /// The theme, and how many of its first shapes are the interest's own.
    pub fn theme(&self) -> (Theme, usize) {
        let base = super::built_in(self.base);
        if self.own.is_empty() && self.related.is_empty() {
            let count = base.shapes.len();
            return (base, count);
        }
        let is_shape = |name: &&str| things::find(name).is_some_and(Thing::is_shape);
        let nearest = || self.own.iter().chain(&self.related).copied();
        let mut shapes =
            distinct(nearest().filter(is_shape).chain(base.shapes.iter().map(String::as_str)));
        let own = self.own.iter().copied().filter(is_shape).count();
        shapes.truncate(SHAPES.max(own));
        let settings: Vec<_> =
            self.settings.iter().filter_map(|name| Setting::from_str(name, false).ok()).collect();
        let journeys = self.journeys_in(&base);
        let pictured = nearest().chain(journeys.iter().flatten().map(String::as_str));
        let words = pictured.filter_map(lexicon::key_of).map(|key| -> &str { key });
        let mut theme = Theme {
            name: self.labels[0].to_lowercase(),
            labels: LANGUAGES.map(String::from).into_iter().zip(self.labels.clone()).collect(),
            cover: shapes[0].clone(),
            settings: if settings.is_empty() { base.settings.clone() } else { settings },
            vocabulary: distinct(words.chain(base.vocabulary.iter().map(String::as_str))),
            shapes,
            journeys,
            ..base
        };
        theme.book_titles = titles::of(&[&theme]);
        (theme, own)
    }

    /// The line's journeys, or its own heroes'. With too few, the heroes of related things join
    /// in, and then the base's.
    fn journeys_in(&self, base: &Theme) -> Vec<[String; 3]> {
        if !self.journeys.is_empty() {
            return self.journeys.clone();
        }
        let of = |names: &[&str]| -> Vec<_> {
            names.iter().filter_map(|name| things::find(name)?.journey()).collect()
        };
        let mut journeys = of(&self.own);
        let mut others: Vec<_> =
            of(&self.related).into_iter().chain(base.journeys.clone()).collect();
        if journeys.is_empty() {
            // What cannot travel can be travelled to.
            for ([_, goal, finish], own) in others.iter_mut().zip(&self.own) {
                if goal != own {
                    *finish = (*own).into();
                }
            }
        }
        for other in others {
            if journeys.len() < LEAST_JOURNEYS
                && journeys.iter().all(|[hero, ..]| *hero != other[0])
            {
                journeys.push(other);
            }
        }
        journeys
    }
}

/// Each where it first comes.
pub fn distinct<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let mut seen = BTreeSet::new();
    names.into_iter().filter(|name| seen.insert(*name)).map(String::from).collect()
}
