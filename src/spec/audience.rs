//! Reads whom a book is for: a child, or any child of an age.

use std::path::PathBuf;

use super::keys::ChildOptions;
use crate::age::Age;
use crate::diagnostic::Problem;
use crate::model::Pronoun;
use crate::options::{Given, Options, Table, prose};
use crate::text::Typeface;

pub struct Audience {
    pub name: Option<String>,
    pub age: Age,
    pub photo: Option<Given<PathBuf>>,
    pub pronoun: Pronoun,
}

impl Audience {
    /// A class list's `row` replaces both `[child]` and `[book]`'s `age`. After a mistake, a
    /// stand-in lets the rest of the spec be checked.
    pub fn read(
        top: &Table,
        row: Option<&Table>,
        age: Option<&Given<Age>>,
        face: &Typeface,
    ) -> Self {
        let anyone = |age| Self { name: None, age, photo: None, pronoun: Pronoun::They };
        let options = match (row, top.get("child"), age) {
            (Some(row), ..) => Some(ChildOptions::read(row)),
            (_, None, Some(age)) => return anyone(age.value),
            (_, child, age) => {
                if let Some(age) = age {
                    let problem = Problem::new("the book and its child each have an age");
                    top.check(age.check::<()>(Err(problem.hint("remove this one"))));
                }
                let example =
                    "`[child]`, with the child's `name` and `age`, or an `age` under `[book]`";
                let child = child.or_else(|| top.require("child", example));
                child.and_then(|child| Some(child.table()?.read(ChildOptions::read)))
            }
        };
        let child = options.and_then(|ChildOptions { name, age, photo, pronoun }| {
            let name = name.and_then(|name| top.check(name.check(prose::name(&name.value, face))));
            Some(Self { name: Some(name?), age: age?, photo, pronoun: pronoun.unwrap_or_default() })
        });
        child.unwrap_or_else(|| Self { name: Some("Ella".into()), ..anyone(Age(7)) })
    }
}
