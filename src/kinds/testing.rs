//! What the kinds' tests share: a page's TOML, read and made as a user's would be.

use std::path::Path;

use serde_json::Value;

use crate::age::Age;
use crate::build::{MadeBook, Services};
use crate::geometry::Size;
use crate::puzzle::{Kind, Medium, Verified};
use crate::seed::Seed;
use crate::spec::{self, LoneSpec};

pub const MEDIUM: Medium = Medium::bare(Size::new(180.0, 200.0));

/// What a page with these lines of TOML gets, or what it is told.
pub fn made(kind: &'static Kind, age: u32, page: &str, seed: usize) -> Result<Verified, String> {
    let (age, seed) = (Age(age), Seed::new("digits").derive(seed));
    let spec =
        LoneSpec { kind, book: "", page, name: None, age, seed, count: 1, frame: MEDIUM.frame };
    let lone = spec.read().map_err(|errors| errors.to_string())?;
    lone.make(0, &MEDIUM, seed).map_err(|problem| problem.message)
}

pub fn refusal(kind: &'static Kind, page: &str) -> String {
    made(kind, 9, page, 0).err().unwrap_or_else(|| panic!("`{page}` is accepted"))
}

/// What `--solve` says: the answer, or how many there are and why, or why it is no puzzle.
pub fn verdict(kind: &Kind, puzzle: &Value) -> String {
    match kind.solve.unwrap()(&puzzle.to_string()) {
        Ok(solved) => match solved.only {
            Ok((answer, _)) => answer.to_string(),
            Err(problem) => format!("{}: {}", solved.solutions, problem.message),
        },
        Err(problem) => problem.message,
    }
}

/// Zoë's book of one `[[page]]`, without a cover or a ramp, or else the errors.
pub fn book(kind: &Kind, age: u32, book: &str, page: &str) -> Result<MadeBook, String> {
    let text = format!(
        "[child]\nname = \"Zoë\"\nage = {age}\n[book]\ncover = false\nramp = false\n{book}\n\
         [[page]]\nkind = \"{}\"\n{page}",
        kind.name
    );
    let spec = spec::parse(text, Path::new(""), None).map_err(|errors| errors.to_string())?;
    MadeBook::make(spec, Services::quiet(None)).map_err(|errors| errors.to_string())
}

/// The same without its example, which takes as long to make as a puzzle.
pub fn bare_book(kind: &Kind, age: u32, rest: &str, page: &str) -> Result<MadeBook, String> {
    book(kind, age, &format!("examples = false\n{rest}"), page)
}

/// As `bookc puzzle --json` gives them.
pub fn puzzles(made: &MadeBook) -> Vec<Value> {
    made.typesetter().typeset().placed.iter().map(|one| one.puzzle.data()).collect()
}

pub fn warnings(made: &MadeBook) -> String {
    made.warnings().iter().map(ToString::to_string).collect()
}
