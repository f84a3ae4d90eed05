//! What a count of answers means: for a user's own puzzle, and for one of ours.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::grade::Grade;
use super::sat::Unsettled;
use crate::diagnostic::Problem;
use crate::puzzle::Solved;

impl From<Unsettled> for Problem {
    fn from(_: Unsettled) -> Self {
        Self::new("this puzzle has too few clues to settle in good time").hint("add some clues")
    }
}

/// Reads the file that `--solve` names. `fields` says what its one object must hold.
pub fn read<T: DeserializeOwned>(json: &str, kind: &str, fields: &str) -> Result<T, Problem> {
    serde_json::from_str(json).map_err(|error| {
        Problem::new(format!("this is not a {kind} in JSON: {error}"))
            .hint(format!("give one object, with {fields}"))
    })
}

/// `answers` are all of them, or two. `show` gives one as JSON and as text.
pub fn solved<T, J: Serialize>(answers: &[T], show: impl Fn(&T) -> (J, String)) -> Solved {
    let only = match answers {
        [] => Err(Problem::new("this puzzle has no answer").hint("look for a mistyped clue")),
        [only] => {
            let (json, text) = show(only);
            Ok((serde_json::json!(json), text))
        }
        _ => Err(Problem::new("this puzzle has more than one answer").hint("add a clue")),
    };
    Solved { solutions: answers.len().min(2), only }
}

/// Passes only if the key's is the one answer.
pub fn ensure_only<T: PartialEq>(answers: &[T], key: &T) -> Result<(), Problem> {
    match answers {
        [] => Err(Problem::new("the puzzle has no answer")),
        [only] if only == key => Ok(()),
        [_] => Err(Problem::new("the puzzle does not match its answer")),
        _ => Err(Problem::new("the puzzle has more than one answer")),
    }
}

/// Passes only if the verifier `found` the grade that was asked for.
pub fn ensure_grade(found: Option<Grade>, asked: Grade) -> Result<(), Problem> {
    if found != Some(asked) {
        return Err(Problem::new(format!("the puzzle's grade is not {asked}")));
    }
    Ok(())
}
