//! Reads a story's file, over what its language's stories have in common.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::art::Picture;
use crate::diagnostic::Problem;
use crate::model::{Act, Phrase, Role, Spread, Story, Values};
use crate::options::form::{self, Form};
use crate::options::prose::{self, LONGEST_TITLE};
use crate::options::{Field, Given, Options, Table, one_of, options};
use crate::puzzle::BookContext;
use crate::text::Typeface;

/// The last age that hears the `young` level.
const OLDEST_YOUNG: u32 = 6;
const LONGEST_LINE: usize = 240;
const LONGEST_PARAGRAPH: usize = 400;
/// More would not fit a small page in type that a child can read.
const MOST_PARAGRAPHS: usize = 6;
const LONGEST_WORDS: usize = 60;

const BLANKS: [&str; 12] = [
    "name",
    "age",
    "pronoun",
    "team",
    "companions",
    "Companions",
    "company",
    "friend",
    "friend_pronoun",
    "someone",
    "someone_pronoun",
    "here",
];
const TASK: [&str; 2] = ["task", "Task"];

type Text = Given<String>;

options! {
    pub struct StoryOptions {
        /// Of the opening page.
        title: Option<Text> = form::prose(LONGEST_TITLE).required("\"{name} and the Lost Egg\""),
        /// Beside the cast on the opening page.
        picture: Option<Arc<Picture>> = form::picture().optional(""),
        /// Of the ending page.
        ending_title: Option<Text> = form::prose(LONGEST_TITLE).optional("`title`"),
        /// Beside the cast on the ending page.
        ending_picture: Option<Arc<Picture>> = form::picture().optional("`picture`"),
        /// What ends a list of names.
        and: Option<Text> = words().required("\"and\""),
        /// What fills `{here}` in a setting that `places` lacks.
        here: Option<Text> = words().required("\"close by\""),
        /// What fills `{task}` for a kind of puzzle that has none.
        tasks: Option<Vec<Text>> = words().list().required("[\"solve this puzzle\"]"),
        /// Names for the companion of a book with no cast. The first that is not the child's is used.
        companions: Option<Vec<Text>> = words().list().required("[\"Pip\", \"Dot\"]"),
        /// Whom it is about, in a book without a child.
        hero: Option<Text> = words().optional("The language's, or the last of `companions`"),
        /// Introduces that companion, from `{who}` and `{noun}`.
        companion: Option<Text> = words().optional("The name alone"),
    }
}

options! {
    pub struct LevelOptions {
        /// Up to 6 paragraphs: who is there, and what they want.
        opening: Option<Vec<Text>> = paragraphs().required("[\"...\"]"),
        /// They set out.
        journey: Option<Vec<Text>> = lines().required("[\"... {task}.\"]"),
        /// It goes wrong.
        setback: Option<Vec<Text>> = lines().required("[\"... {task}.\"]"),
        /// They see what to do.
        turn: Option<Vec<Text>> = lines().required("[\"... {task}.\"]"),
        /// They are nearly there.
        finish: Option<Vec<Text>> = lines().required("[\"... {task}.\"]"),
        /// Up to 6 paragraphs.
        ending: Option<Vec<Text>> = paragraphs().required("[\"...\"]"),
        /// Mishaps that fit anywhere in the journey, or after the turn.
        detours: Option<Vec<Text>> = lines().optional(""),
        /// Follows the ending in a book with a secret.
        secret: Option<Text> = form::prose(LONGEST_LINE).optional(""),
    }
}

/// How the language presents the cast.
pub struct Introductions {
    pub and: String,
    pub roles: BTreeMap<Role, Phrase>,
    /// Never empty.
    pub companions: Vec<String>,
    pub companion: Option<Phrase>,
    pub hero: String,
}

/// Judges text, and records its mistakes.
struct Judge<'a> {
    table: &'a Table<'a>,
    face: &'a Typeface,
}

fn words() -> Form<Text> {
    form::prose(LONGEST_WORDS)
}

fn lines() -> Form<Vec<Text>> {
    form::prose(LONGEST_LINE).list()
}

fn paragraphs() -> Form<Vec<Text>> {
    form::prose(LONGEST_PARAGRAPH).list().and_then(|all| {
        if all.len() > MOST_PARAGRAPHS {
            let problem = Problem::new(format!("a page holds {MOST_PARAGRAPHS} paragraphs"));
            return Err(problem.hint("join some, or leave some out"));
        }
        Ok(all)
    })
}

/// The story's `values` lack the cast, and its detours are in the file's order.
pub fn read(own: &Table, common: &Table, book: &BookContext) -> Option<(Story, Introductions)> {
    let (layers, judge) = ([own, common], Judge { table: own, face: &book.template.text_face });
    let options = StoryOptions::read_over(&layers);
    let who = |text: &Text, more: &str| {
        judge.phrase(text, &["name", "pronoun", "who", "who_pronoun", more])
    };
    let roles = by_name(&layers, "roles", |field| who(&words().read(field)?, "who"));
    let places = by_name(&layers, "places", |field| judge.plain(&words().read(field)?));

    // Both levels are read, so that a mistake shows before the child has a birthday.
    let [young, older] = ["young", "older"].map(|key| {
        let shared = common.get(key).and_then(Field::table);
        let level = own.get(key)?.table()?;
        Some(level.read(|level| {
            let layers: Vec<_> = [level].into_iter().chain(&shared).collect();
            judge.level(&options, &layers)
        }))
    });
    let suited = if book.age.0 <= OLDEST_YOUNG { young.or(older) } else { older.or(young) };
    let Some(story) = suited else {
        own.fail(Problem::new("this story has no text").hint("add `[young]`, `[older]` or both"));
        return None;
    };
    let story = Story {
        places,
        tasks: all(&options.tasks?, |task| judge.phrase(task, &["name"]))?,
        values: Values::default().with("here", judge.plain(&options.here?)?),
        ..story?
    };
    let companions = all(&options.companions?, |name| judge.plain(name))?;
    let introductions = Introductions {
        hero: options.hero.and_then(|name| judge.plain(&name)).or(companions.last().cloned())?,
        and: judge.plain(&options.and?)?,
        roles,
        companions,
        companion: options.companion.and_then(|text| who(&text, "noun")),
    };
    Some((story, introductions))
}

impl Judge<'_> {
    fn level(&self, options: &StoryOptions, layers: &[&Table]) -> Option<Story> {
        let level = LevelOptions::read_over(layers);
        let spread = |title: Option<&Text>, text: &Option<Vec<Text>>, picture| {
            let paragraphs = all(text.as_ref()?, |text| self.phrase(text, &BLANKS));
            Some(Spread { title: self.phrase(title?, &BLANKS)?, paragraphs: paragraphs?, picture })
        };
        let StoryOptions { title, picture, ending_title, ending_picture, .. } = options;
        let opening = spread(title.as_ref(), &level.opening, picture.clone());
        let ending = spread(
            ending_title.as_ref().or(title.as_ref()),
            &level.ending,
            ending_picture.clone().or(picture.clone()),
        );
        let [journey, setback, turn, finish] =
            [level.journey, level.setback, level.turn, level.finish].map(|act| self.act(&act?));
        Some(Story {
            detours_in: by_name(layers, "detours_in", |field| self.lines(&lines().read(field)?)),
            detours: self.lines(&level.detours.unwrap_or_default())?,
            to_secret: level.secret.and_then(|text| self.phrase(&text, &BLANKS)),
            opening: opening?,
            acts: [journey?, setback?, turn?, finish?],
            ending: ending?,
            tasks: Vec::new(),
            places: BTreeMap::new(),
            values: Values::default(),
        })
    }

    fn act(&self, texts: &[Text]) -> Option<Act> {
        let lines = self.lines(texts)?;
        Some(Act { gist: lines[0].sentences_before(&TASK), lines })
    }

    fn lines(&self, texts: &[Text]) -> Option<Vec<Phrase>> {
        all(texts, |text| {
            let line = self.phrase(text, &[&BLANKS[..], &TASK].concat())?;
            if line.blanks().any(|blank| TASK.contains(&blank)) {
                return Some(line);
            }
            let idle = Problem::new("this line does not say what to do on its page")
                .hint("put `{task}` in it, or `{Task}` to begin a sentence");
            self.table.check(text.check(Err(idle)))
        })
    }

    fn phrase(&self, text: &Text, known: &[&str]) -> Option<Phrase> {
        self.table.check(text.phrase(known, self.face))
    }

    fn plain(&self, text: &Text) -> Option<String> {
        self.table.check(text.check(prose::plain(&text.value, LONGEST_WORDS, self.face)))
    }
}

/// Reads every text, so that each mistake among them is recorded.
fn all<T>(texts: &[Text], read: impl Fn(&Text) -> Option<T>) -> Option<Vec<T>> {
    texts.iter().map(read).collect::<Vec<_>>().into_iter().collect()
}

/// A table whose keys are the names of `K`. The first layer that has a key gives its value.
fn by_name<K: clap::ValueEnum + Ord, T>(
    layers: &[&Table],
    key: &'static str,
    read: impl Fn(Field) -> Option<T>,
) -> BTreeMap<K, T> {
    let named = |one: &K| Some((one.to_possible_value()?.get_name().to_owned(), one.clone()));
    let entry = |field: Field| {
        let name =
            field.check(one_of(key, field.key, K::value_variants().iter().filter_map(named)));
        name.zip(read(field))
    };
    let tables = layers.iter().rev().filter_map(|layer| layer.get(key)?.table());
    tables.flat_map(|table| table.fields()).filter_map(entry).collect()
}
