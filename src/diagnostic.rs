//! What went wrong, what to do about it, and where in the user's file.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use serde::{Deserialize, Serialize};

/// A cause and its cure, in lower case and without a full stop.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Problem {
    pub message: String,
    pub hint: Option<String>,
}

impl Problem {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), hint: None }
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    /// Says which file it is about.
    pub fn within(self, file: &str) -> Self {
        Self { message: format!("in `{file}`, {}", self.message), ..self }
    }

    pub fn at(self, place: &Place) -> Diagnostic {
        Diagnostic { place: Some(place.clone()), ..self.into() }
    }
}

/// On one line.
impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        self.hint.iter().try_for_each(|hint| write!(f, "; {hint}"))
    }
}

/// A file that the user wrote.
#[derive(Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
}

#[derive(Clone, Debug)]
pub struct Place {
    pub source: Arc<Source>,
    pub span: Range<usize>,
}

/// An error, a warning or a note. It displays as rustc's do.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    problem: Problem,
    place: Option<Place>,
    severity: Severity,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Severity {
    /// What bookc chose, where nothing is wrong.
    Note,
    Warning,
    Error,
}

impl Diagnostic {
    pub(crate) fn into_warning(self) -> Self {
        Self { severity: self.severity.min(Severity::Warning), ..self }
    }

    pub(crate) fn into_note(self) -> Self {
        Self { severity: Severity::Note, ..self }
    }

    pub(crate) fn is_note(&self) -> bool {
        self.severity == Severity::Note
    }

    /// For one that points into text of our own.
    pub(crate) fn unplaced(&self) -> Self {
        Self { place: None, ..self.clone() }
    }

    pub(crate) fn or_at(self, place: &Place) -> Self {
        Self { place: self.place.or_else(|| Some(place.clone())), ..self }
    }

    pub(crate) fn problem(&self) -> &Problem {
        &self.problem
    }

    pub(crate) fn render(&self, color: bool) -> String {
        let level = match self.severity {
            Severity::Note => Level::NOTE,
            Severity::Warning => Level::WARNING,
            Severity::Error => Level::ERROR,
        };
        let snippet = self.place.iter().map(|Place { source, span }| {
            Snippet::source(&source.text)
                .path(&source.name)
                .annotation(AnnotationKind::Primary.span(span.clone()))
        });
        let hint = self.problem.hint.iter().map(|hint| Level::HELP.message(hint));
        let group = level.primary_title(&self.problem.message).elements(snippet).elements(hint);
        if color { Renderer::styled() } else { Renderer::plain() }.render(&[group])
    }

    /// With the file's name. Both count from 1.
    pub(crate) fn line_and_column(&self) -> Option<(&str, usize, usize)> {
        let Place { source, span } = self.place.as_ref()?;
        let mut lines = source.text.get(..span.start)?.split('\n');
        Some((&source.name, lines.clone().count(), lines.next_back()?.chars().count() + 1))
    }

    fn position(&self) -> Option<(&str, usize)> {
        self.place.as_ref().map(|place| (place.source.name.as_str(), place.span.start))
    }
}

impl From<Problem> for Diagnostic {
    fn from(problem: Problem) -> Self {
        Self { problem, place: None, severity: Severity::Error }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

/// Every error of one run, in the order of the file.
#[derive(Debug)]
pub struct Errors(Vec<Diagnostic>);

impl Errors {
    pub fn iter(&self) -> impl Iterator<Item = &Diagnostic> {
        self.0.iter()
    }
}

impl FromIterator<Diagnostic> for Errors {
    fn from_iter<I: IntoIterator<Item = Diagnostic>>(errors: I) -> Self {
        let mut errors: Vec<_> = errors.into_iter().collect();
        errors.sort_by(|a, b| a.position().cmp(&b.position()));
        // A repeated page reports its mistake once.
        errors.dedup_by(|a, b| {
            a.position() == b.position() && a.problem.message == b.problem.message
        });
        Self(errors)
    }
}

impl From<Problem> for Errors {
    fn from(problem: Problem) -> Self {
        Self(vec![problem.into()])
    }
}

impl fmt::Display for Errors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|error| writeln!(f, "{error}\n"))
    }
}

impl std::error::Error for Errors {}

/// "did you mean `unicorn`?", if one of the `known` words is close to `typed`.
pub fn did_you_mean<S: AsRef<str>>(
    typed: &str,
    known: impl IntoIterator<Item = S>,
) -> Option<String> {
    let typed = typed.to_lowercase();
    let scored =
        known.into_iter().map(|word| (strsim::damerau_levenshtein(&typed, word.as_ref()), word));
    let (edits, word) = scored.min_by_key(|(edits, _)| *edits)?;
    (edits <= (typed.chars().count() / 3).max(1))
        .then(|| format!("did you mean `{}`?", word.as_ref()))
}
