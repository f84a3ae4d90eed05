mod making;
mod own_words;
mod verifying;

use serde_json::Value;

use super::KIND;
use crate::kinds::testing;

/// The puzzles as JSON and the warnings, or else the errors.
fn built(age: u32, book: &str, page: &str) -> Result<(Vec<Value>, String), String> {
    let made = testing::bare_book(&KIND, age, book, page)?;
    Ok((testing::puzzles(&made), testing::warnings(&made)))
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
