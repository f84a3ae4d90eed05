mod making;
mod own_words;
mod verifying;

use std::path::Path;

use serde_json::Value;

use crate::build::{MadeBook, Services};
use crate::spec;

/// The puzzles as JSON and the warnings, or else the errors.
fn built(age: u32, book: &str, page: &str) -> Result<(Vec<Value>, String), String> {
    let text = format!(
        "[child]\nname = \"Zoë\"\nage = {age}\n[book]\ncover = false\nexamples = false\n\
         ramp = false\n{book}\n[[page]]\nkind = \"word-search\"\n{page}"
    );
    let made = spec::parse(text, Path::new(""), None)
        .and_then(|spec| MadeBook::make(spec, Services::quiet(None)))
        .map_err(|errors| errors.to_string())?;
    let puzzles = made.typesetter().typeset().placed.iter().map(|one| one.puzzle.data()).collect();
    Ok((puzzles, made.warnings().iter().map(ToString::to_string).collect()))
}

fn strings(puzzle: &Value, field: &str) -> Vec<String> {
    serde_json::from_value(puzzle[field].clone()).unwrap()
}

/// Every row, column and diagonal, one way only. It shares nothing with the generator or verifier.
fn lines(puzzle: &Value) -> Vec<String> {
    let mut lines = std::collections::BTreeMap::<_, String>::new();
    for (row, letters) in (0..).zip(strings(puzzle, "letters")) {
        for (col, letter) in (0..).zip(letters.chars()) {
            for line in [('-', row), ('|', col), ('\\', row - col), ('/', row + col)] {
                lines.entry(line).or_default().push(letter);
            }
        }
    }
    lines.into_values().collect()
}

/// How often `lines` spell `word`, forwards or backwards.
fn times(word: &str, lines: &[String]) -> usize {
    let backwards: String = word.chars().rev().collect();
    let spelling = lines.iter().filter(|line| line.contains(word) || line.contains(&backwards));
    let rests = spelling.flat_map(|line| line.char_indices().map(move |(at, _)| &line[at..]));
    rests.filter(|rest| rest.starts_with(word) || rest.starts_with(&backwards)).count()
}

fn assert_each_once(puzzle: &Value) {
    let lines = lines(puzzle);
    for word in strings(puzzle, "words") {
        assert_eq!(times(&word, &lines), 1, "{word} in {puzzle}");
    }
}
