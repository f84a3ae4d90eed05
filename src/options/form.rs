//! The forms that an option's value can take. Each both describes a value and reads one.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Arc;

use toml::de::DeValue;

use super::{Accepts, Declared, Field, Options, prose};
use crate::art::Picture;
use crate::diagnostic::{Diagnostic, Place, Problem};
use crate::units::Mm;

type Read<T> = Box<dyn Fn(Field) -> Option<T> + Send + Sync>;

pub struct Form<T> {
    pub(super) accepts: Accepts,
    read: Read<T>,
}

/// A value with its place, for a mistake that shows only beside other values.
#[derive(Clone)]
pub struct Given<T> {
    pub value: T,
    pub place: Place,
}

impl<T> Given<T> {
    pub fn check<U>(&self, result: Result<U, Problem>) -> Result<U, Diagnostic> {
        result.map_err(|problem| problem.at(&self.place))
    }
}

impl<T: 'static> Form<T> {
    /// `read` records why, whenever it gives `None`.
    pub fn new(
        accepts: Accepts,
        read: impl Fn(Field) -> Option<T> + Send + Sync + 'static,
    ) -> Self {
        Self { accepts, read: Box::new(read) }
    }

    pub fn read(&self, field: Field) -> Option<T> {
        (self.read)(field)
    }

    pub fn map<U: 'static>(self, change: impl Fn(T) -> U + Send + Sync + 'static) -> Form<U> {
        self.and_then(move |value| Ok(change(value)))
    }

    pub fn and_then<U: 'static>(
        self,
        judge: impl Fn(T) -> Result<U, Problem> + Send + Sync + 'static,
    ) -> Form<U> {
        let Self { accepts, read } = self;
        Form::new(accepts, move |field| field.check(judge(read(field)?)))
    }

    /// For a form whose limits are enforced later.
    pub fn described_as(self, accepts: Accepts) -> Self {
        Self { accepts, ..self }
    }

    pub fn given(self) -> Form<Given<T>> {
        let Self { accepts, read } = self;
        Form::new(accepts, move |field| Some(Given { value: read(field)?, place: field.place() }))
    }

    pub fn list(self) -> Form<Vec<T>> {
        let Self { accepts, read } = self;
        Form::new(Accepts::List(Box::new(accepts)), move |field| field.list(&read))
    }
}

pub fn flag() -> Form<bool> {
    Form::new(Accepts::Flag, |field| field.flag())
}

/// A flag with a default.
pub fn switch(usual: bool) -> Declared<bool> {
    flag().or(usual, &usual.to_string())
}

pub fn count(range: RangeInclusive<u32>) -> Form<u32> {
    Form::new(Accepts::Count(range.clone()), move |field| field.count(range.clone()))
}

pub fn count_among(counts: &[usize]) -> Form<usize> {
    let counts: Vec<_> = counts.iter().map(|&count| count as u32).collect();
    let accepts = Accepts::CountAmong(counts.clone());
    let wanted = accepts.to_string();
    Form::new(accepts, move |field| {
        let found = counts.iter().find(|&&count| field.as_number() == Some(count.into()));
        found.map(|&count| count as usize).or_else(|| field.mistyped(&wanted, counts[0]))
    })
}

/// `unit` may be empty.
pub fn number(range: RangeInclusive<f64>, unit: &'static str) -> Form<f64> {
    Form::new(Accepts::Number(range.clone(), unit), move |field| field.number(range.clone()))
}

pub fn millimetres(range: RangeInclusive<f64>) -> Form<Mm> {
    number(range, "mm").map(Mm)
}

pub fn numbers<const N: usize>(example: &'static str) -> Form<[f64; N]> {
    Form::new(Accepts::Numbers(N, example), move |field| field.numbers(example))
}

pub fn text() -> Form<String> {
    Form::new(Accepts::Text, |field| field.text().map(str::to_owned))
}

/// Text, where 6 and "6" mean the same.
pub fn label() -> Form<String> {
    Form::new(Accepts::Label, |field| field.text_or_number())
}

/// Text to print. Its blanks and characters are judged later, once the book's fonts are known.
pub fn prose(longest: usize) -> Form<Given<String>> {
    let typed = Form::new(Accepts::Prose(longest), |field| field.text_or_number());
    typed.and_then(move |typed| prose::within(&typed, longest)).given()
}

pub fn one_of<T: Clone + Send + Sync + 'static>(
    all: impl IntoIterator<Item = (impl ToString, T)>,
) -> Form<T> {
    let all: Vec<_> = all.into_iter().map(|(name, value)| (name.to_string(), value)).collect();
    let names = all.iter().map(|(name, _)| name.clone()).collect();
    Form::new(Accepts::Choice(names), move |field| field.one_of(all.iter().cloned()))
}

pub fn choice<T: clap::ValueEnum + Send + Sync + 'static>() -> Form<T> {
    let name = |value: &T| Some(value.to_possible_value()?.get_name().to_owned());
    let names = T::value_variants().iter().filter_map(name).collect();
    Form::new(Accepts::Choice(names), |field| field.choice())
}

pub fn picture() -> Form<Arc<Picture>> {
    Form::new(Accepts::Picture, |field| field.picture())
}

/// A picture whose outline is needed.
pub fn shape() -> Form<Arc<Picture>> {
    Form::new(Accepts::Picture, |field| field.shape())
}

/// The name as it was typed, and where that leads.
pub fn file() -> Form<(String, PathBuf)> {
    Form::new(Accepts::File, |field| Some((field.text()?.to_owned(), field.path()?)))
}

pub fn table<O: Options + 'static>() -> Form<O> {
    Form::new(Accepts::Table(O::keys()), |field| Some(field.table()?.read(O::read)))
}

/// The TOML type of a value chooses among these. The last judges a value that suits none.
pub fn either<T: 'static>(forms: Vec<Form<T>>) -> Form<T> {
    let accepts = Accepts::Either(forms.iter().map(|form| form.accepts.clone()).collect());
    Form::new(accepts, move |field| {
        let suits = |form: &&Form<T>| match (&form.accepts, field.value()) {
            (Accepts::Flag, value) => value.is_bool(),
            (Accepts::Table(_), value) => value.is_table(),
            (Accepts::Count(_), value) => matches!(value, DeValue::Integer(_) | DeValue::Float(_)),
            (_, value) => value.is_str(),
        };
        forms.iter().find(suits).or(forms.last())?.read(field)
    })
}
