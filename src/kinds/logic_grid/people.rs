//! Who a puzzle is about: the child, the cast, and as many friends as make up the number.

use std::sync::Arc;

use super::things::are_alike;
use crate::art::{Origin, Picture, inline, library};
use crate::diagnostic::Problem;
use crate::model::{Pronoun, Values};
use crate::puzzle::BookContext;
use crate::toolkit::lexicon;

/// In characters. A longer name goes by its first word.
const LONGEST_NAME: usize = 14;
/// The friends of `logic_grid_friends` have these faces, in order.
const FACES: [&str; 8] = ["fox", "owl", "frog", "bear", "penguin", "rabbit", "monkey", "turtle"];

#[derive(Clone)]
pub struct Person {
    pub name: String,
    pub face: Option<Arc<Picture>>,
}

impl Person {
    /// The lexicon's key for the face.
    pub fn looks(&self) -> Option<&'static str> {
        lexicon::key_of(&self.face.as_ref().filter(|face| face.origin == Origin::Library)?.name)
    }
}

/// A large cast takes turns, and so do the friends.
pub fn gather(
    book: &BookContext,
    count: usize,
    has_faces: bool,
    turn: usize,
) -> Result<Vec<Person>, Problem> {
    let portrait = match book.pronoun {
        Pronoun::She => "girl",
        Pronoun::He => "boy",
        Pronoun::They => "child",
    };
    let face = |name: &str| has_faces.then(|| library::find(name).ok()).flatten();
    let child = book.name.map(|name| Person { name: short(name, book), face: face(portrait) });
    let members = book.cast.members.iter().map(|member| Person {
        name: short(&member.name, book),
        face: has_faces.then(|| member.picture.clone()),
    });
    let skipped = turn * (count - 1) % book.cast.members.len().max(1);
    let cast = members.cycle().skip(skipped).take(book.cast.members.len());
    let mut people: Vec<Person> = Vec::new();
    for one in child.into_iter().chain(cast) {
        if !one.name.is_empty() && people.iter().all(|other| !are_doubles(&one, other)) {
            people.push(one);
        }
    }

    let names = friends(book);
    let friends = names.iter().zip(FACES.into_iter().cycle());
    for (name, looks) in friends.cycle().skip(turn * (count - 1)).take(names.len()) {
        // A new reader goes by the first letter.
        let initial = |name: &str| name.to_lowercase().chars().next();
        let is_distinct = |other: &Person| {
            initial(&other.name) != initial(name)
                && other.looks().is_none_or(|other| !are_alike(looks, other, book.words))
        };
        if people.len() < count && people.iter().all(is_distinct) {
            people.push(Person { name: name.clone(), face: face(looks) });
        }
    }
    if people.len() < count {
        return Err(Problem::new(format!("a logic grid needs {count} names"))
            .hint("add some to `logic_grid_friends`, each with a first letter of its own"));
    }
    people.truncate(count);
    Ok(people)
}

fn friends(book: &BookContext) -> Vec<String> {
    let names = book.words.wordings("logic_grid_friends", &[]);
    names.into_iter().map(|name| book.words.fill(name, &Values::default())).collect()
}

/// The example's, whose names its sentence gives.
pub fn strangers(names: &str, has_faces: bool) -> Vec<Person> {
    let person = |(name, looks): (&str, &str)| Person {
        name: name.trim().into(),
        face: library::find(looks).ok().filter(|_| has_faces),
    };
    names.split(',').zip(FACES).map(person).collect()
}

fn are_doubles(one: &Person, other: &Person) -> bool {
    let faces = one.face.as_ref().zip(other.face.as_ref());
    one.name.to_lowercase() == other.name.to_lowercase()
        || faces.is_some_and(|(a, b)| a.looks_like(b))
}

fn short(name: &str, book: &BookContext) -> String {
    let name = inline::without_pictures(name, &book.template.text_face);
    let first = name.split_whitespace().next().unwrap_or_default();
    if name.chars().count() > LONGEST_NAME { first.into() } else { name }
}
