//! Chooses a book's story, and says who is in it.

mod file;

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rand::RngExt;
use rand::seq::SliceRandom;

use self::file::Introductions;
#[cfg(test)]
pub use self::file::{LevelOptions, StoryOptions};
use crate::art::Picture;
use crate::diagnostic::{Diagnostic, Problem};
use crate::files;
use crate::model::languages::{self, InEach, in_each_language};
use crate::model::{Cast, Member, Page, Pronoun, Story, Values};
use crate::options::{Accepts, Form, Given, Reader, Table, capitalised, form, names_a_file};
use crate::puzzle::BookContext;
use crate::seed::Seed;

/// A file of `templates/stories`, in each language.
macro_rules! texts {
    ($name:literal) => {
        in_each_language!("../../../templates/stories/", concat!("/", $name, ".toml"))
    };
}

type Texts = InEach<&'static str>;

const COMMON: Texts = texts!("common");
const BUILT_IN: [(&str, Texts); 5] = [
    ("egg", texts!("egg")),
    ("giggles", texts!("giggles")),
    ("parcel", texts!("parcel")),
    ("star", texts!("star")),
    ("treasure", texts!("treasure")),
];

pub enum Choice {
    None,
    Any,
    BuiltIn(Texts),
    File(PathBuf),
}

/// The volumes of a series take the built-in stories in turn.
pub struct Series {
    /// The first volume's.
    pub seed: Seed,
    /// How many volumes come before this one.
    pub earlier: usize,
}

pub fn choice() -> Form<Choice> {
    let names = BUILT_IN.map(|(name, _)| name.to_owned()).into();
    let named = Form::new(Accepts::Suggested(names), |field| {
        if names_a_file(field.text()?) {
            return field.path().map(Choice::File);
        }
        field.one_of(BUILT_IN).map(Choice::BuiltIn)
    });
    form::either(vec![form::flag().map(|any| if any { Choice::Any } else { Choice::None }), named])
}

/// The story, and its cast: the book's own, or else one companion from the theme.
pub fn read(
    choice: &Given<Choice>,
    book: &BookContext,
    series: Series,
    table: &Table,
    errors: &RefCell<Vec<Diagnostic>>,
) -> Option<(Story, Cast)> {
    let code = &book.words.code;
    let language = languages::built_in(code);
    let built_in =
        |text: &str| Reader::new("templates/stories".into(), text.into(), Path::new(""), errors);
    let in_language = |texts: &Texts| {
        let none = Problem::new(format!("there is no story in the language `{code}`")).hint(
            "write one as docs/story.md shows and name its file, as in `story = \"story.toml\"`, \
             or remove `story`",
        );
        table.check(choice.check(language.map(|language| built_in(texts[language])).ok_or(none)))
    };
    let own = match &choice.value {
        Choice::None => return None,
        Choice::Any => {
            let first = series.seed.derive("story").rng().random_range(0..BUILT_IN.len());
            in_language(&BUILT_IN[(first + series.earlier) % BUILT_IN.len()].1)?
        }
        Choice::BuiltIn(texts) => in_language(texts)?,
        Choice::File(path) => {
            let text = table.check(choice.check(files::read_text(path, super::MOST_MEGABYTES)))?;
            Reader::new(path.display().to_string(), text, files::folder_of(path), errors)
        }
    };
    let common = built_in(language.map_or("", |language| COMMON[language]));
    let (mut story, introductions) = own.read(|own| {
        let read = common.peek(|common| file::read(own, common, book));
        own.warnings().into_iter().for_each(|warning| table.warn(warning));
        read
    })?;

    let book = &BookContext { name: book.name.or(Some(&introductions.hero)), ..*book };
    story.detours.shuffle(&mut book.seed.derive("detours").rng());
    let cast = match book.cast.members[..] {
        [] => Cast { members: vec![table.check(companion(&introductions, book))?] },
        _ => book.cast.clone(),
    };
    story.values = values(&cast, &introductions, book).and(&story.values);
    Some((story, cast))
}

pub fn warn_if_outrun(story: &Story, pages: &[Page], choice: &Given<Choice>, table: &Table) {
    let told = pages.iter().filter(|page| page.wording.tasks.is_some()).count();
    let most = story.capacity();
    if told > most {
        let message = format!(
            "the story has lines for {most} of these {told} puzzles, so the rest only say what to do"
        );
        let problem = Problem::new(message).hint("make two books, or give pages their own `story`");
        table.warn(problem.at(&choice.place));
    }
}

fn companion(introductions: &Introductions, book: &BookContext) -> Result<Member, Problem> {
    let names = &introductions.companions;
    let is_free = |name: &&String| book.name.is_none_or(|child| !child.eq_ignore_ascii_case(name));
    let [hero, ..] = &book.theme.journeys[0];
    Ok(Member {
        name: names.iter().find(is_free).unwrap_or(&names[0]).clone(),
        picture: Arc::new(Picture::clone(&*book.theme.picture(hero)?)),
        pronoun: Pronoun::They,
        role: None,
    })
}

fn values(cast: &Cast, says: &Introductions, book: &BookContext) -> Values {
    let (words, child) = (book.words, book.values().with("pronoun", book.pronoun));
    let introduced = |member: &Member| {
        let noun = words.noun(&member.picture).filter(|_| book.cast.members.is_empty());
        let as_companion = noun.as_ref().and(says.companion.as_ref());
        let values = (child.clone().with("who", &member.name))
            .with("who_pronoun", member.pronoun)
            .with_any("noun", noun.map(|noun| noun.one));
        let phrase = member.role.and_then(|role| says.roles.get(&role)).or(as_companion);
        phrase.map_or(member.name.clone(), |phrase| words.fill(phrase, &values))
    };
    let names = cast.members.iter().map(|member| member.name.clone());
    let team: Vec<_> = book.name.map(String::from).into_iter().chain(names).collect();
    let companions = words.list(&Vec::from_iter(cast.members.iter().map(introduced)), &says.and);
    let friend = &cast.members[0];
    (child.clone().with("team", words.list(&team, &says.and)))
        .with("Companions", capitalised(&companions))
        .with("companions", companions)
        .with("company", cast.members.len())
        .with("friend", &friend.name)
        .with("friend_pronoun", friend.pronoun)
}
