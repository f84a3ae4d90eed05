//! One value of a file, and the plain things that it can be read as.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use toml::Spanned;
use toml::de::DeValue;

use super::reader::{Reader, Table, syntax_hint};
use crate::art::{Picture, library};
use crate::diagnostic::{Place, Problem, did_you_mean};

#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub(super) reader: &'a Reader<'a>,
    pub key: &'a str,
    pub(super) value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Field<'a> {
    pub fn value(self) -> &'a DeValue<'a> {
        self.value.get_ref()
    }

    pub fn place(self) -> Place {
        self.reader.place(self.value.span())
    }

    pub fn fail<T>(self, problem: Problem) -> Option<T> {
        self.reader.fail(self.value.span(), problem);
        None
    }

    pub fn check<T>(self, result: Result<T, Problem>) -> Option<T> {
        result.map_or_else(|problem| self.fail(problem), Some)
    }

    pub fn mistyped<T>(self, wanted: &str, example: impl Display) -> Option<T> {
        let example = if self.reader.cells {
            example.to_string()
        } else {
            format!("`{} = {example}`", self.key)
        };
        self.fail(
            Problem::new(format!("`{}` must be {wanted}", self.key))
                .hint(format!("for example, {example}")),
        )
    }

    pub fn text(self) -> Option<&'a str> {
        self.value().as_str().or_else(|| self.mistyped("text in quotes", "\"...\""))
    }

    /// For keys such as `seed` and `size`, where 6 and "6" mean the same.
    pub fn text_or_number(self) -> Option<String> {
        match self.value() {
            DeValue::Integer(whole) => Some(whole.to_string()),
            DeValue::Float(_) => self.as_number().map(|number| number.to_string()),
            _ => self.text().map(str::to_owned),
        }
    }

    pub fn flag(self) -> Option<bool> {
        self.value().as_bool().or_else(|| self.mistyped("`true` or `false`, without quotes", true))
    }

    pub fn number(self, range: RangeInclusive<f64>) -> Option<f64> {
        let wanted = || format!("a number from {} to {}", range.start(), range.end());
        self.as_number().filter(|number| range.contains(number)).or_else(|| {
            self.mistyped(
                &wanted(),
                10f64.clamp(*range.start(), range.start().midpoint(*range.end())),
            )
        })
    }

    pub fn count(self, range: RangeInclusive<u32>) -> Option<u32> {
        let wanted = || format!("a whole number from {} to {}", range.start(), range.end());
        let whole = self
            .as_number()
            .filter(|&number| number >= 0.0 && number.fract() == 0.0)
            .map(|number| number as u32);
        whole
            .filter(|count| range.contains(count))
            .or_else(|| self.mistyped(&wanted(), 7.clamp(*range.start(), *range.end())))
    }

    /// A list of exactly `N` numbers.
    pub fn numbers<const N: usize>(self, example: &str) -> Option<[f64; N]> {
        let items = self.value().as_array().into_iter().flatten();
        let numbers: Option<Vec<_>> = items
            .map(|value| Self { value, ..self }.as_number().filter(|n| n.is_finite()))
            .collect();
        numbers
            .and_then(|numbers| numbers.try_into().ok())
            .or_else(|| self.mistyped(&format!("a list of {N} numbers"), example))
    }

    /// The items of a list. Anything else counts as a list of one.
    pub fn items(self) -> Vec<Self> {
        self.value()
            .as_array()
            .map_or(vec![self], |items| items.iter().map(|value| Self { value, ..self }).collect())
    }

    /// Reads every item, so that each mistake among them is recorded.
    pub fn list<T>(self, read: impl FnMut(Self) -> Option<T>) -> Option<Vec<T>> {
        let items: Vec<_> = self.items().into_iter().map(read).collect();
        if items.is_empty() {
            return self.fail(
                Problem::new(format!("`{}` is an empty list", self.key))
                    .hint("add an item, or remove the key"),
            );
        }
        items.into_iter().collect()
    }

    pub fn table(self) -> Option<Table<'a>> {
        let entries = self.value().as_table().or_else(|| self.mistyped("a table", "{ ... }"))?;
        let name = match self.key {
            "page" | "cast" => format!("this `[[{}]]`", self.key),
            key => format!("`[{key}]`"),
        };
        Some(Table::new(self.reader, entries, self.value.span(), name))
    }

    pub fn one_of<T, S: AsRef<str>>(self, options: impl IntoIterator<Item = (S, T)>) -> Option<T> {
        self.check(one_of(self.key, self.text()?, options))
    }

    pub fn choice<T: clap::ValueEnum>(self) -> Option<T> {
        let named = T::value_variants().iter().filter_map(|it| Some((it.to_possible_value()?, it)));
        let wanted = folded(self.text()?);
        if let Some((_, value)) = named.clone().find(|(names, _)| names.matches(&wanted, false)) {
            return Some(value.clone());
        }
        self.one_of(named.map(|(names, value)| (names.get_name().to_owned(), value.clone())))
    }

    /// What its paths are relative to.
    pub fn folder(self) -> &'a Path {
        &self.reader.folder
    }

    pub fn path(self) -> Option<PathBuf> {
        let typed = self.text()?;
        // In double quotes, "photos\tim.jpg" holds a tab.
        if typed.contains(char::is_control) {
            return self
                .fail(Problem::new("a backslash has changed this path").hint(syntax_hint("\\")));
        }
        Some(self.reader.folder.join(typed.trim().replace('\\', "/")))
    }

    /// A library picture, a file, or one that has been given a name.
    pub fn picture(self) -> Option<Arc<Picture>> {
        let typed = self.text()?;
        if let Some(named) = self.reader.named.borrow().get(&crate::text::clean(typed)) {
            return Some(named.clone());
        }
        if !names_a_file(typed) {
            let named = self.reader.named.borrow();
            let in_any_case = named.iter().find(|(name, _)| folded(name) == folded(typed));
            let named = |problem| in_any_case.map(|(_, picture)| picture.clone()).ok_or(problem);
            return self.check(library::find(typed).or_else(named));
        }
        let picture = self.check(self.reader.picture(self.path()?))?;
        let placed = picture.warnings.iter().map(|warning| warning.clone().at(&self.place()));
        self.reader.warnings.borrow_mut().extend(placed);
        Some(picture)
    }

    pub fn shape(self) -> Option<Arc<Picture>> {
        let picture = self.picture()?;
        self.check(picture.ensure_shape().map(|()| picture))
    }

    pub(super) fn as_number(self) -> Option<f64> {
        match self.value() {
            DeValue::Integer(whole) => {
                i128::from_str_radix(whole.as_str(), whole.radix()).ok().map(|whole| whole as f64)
            }
            DeValue::Float(number) => number.as_str().parse().ok(),
            DeValue::String(cell) if self.reader.cells => cell.replace(',', ".").parse().ok(),
            _ => None,
        }
    }
}

/// Letter case, and spaces or underscores for hyphens, make no difference.
pub fn one_of<T, S: AsRef<str>>(
    key: &str,
    typed: &str,
    options: impl IntoIterator<Item = (S, T)>,
) -> Result<T, Problem> {
    let (names, values): (Vec<_>, Vec<_>) = options.into_iter().unzip();
    let wanted = folded(typed);
    let found = names.iter().zip(values).find(|(name, _)| name.as_ref() == wanted);
    found.map(|(_, value)| value).ok_or_else(|| {
        let hint = did_you_mean(&wanted, &names)
            .unwrap_or_else(|| format!("choose from {}", listed(&names)));
        Problem::new(format!("`{key}` cannot be `{typed}`")).hint(hint)
    })
}

pub fn capitalised(text: &str) -> String {
    text.chars().take(1).flat_map(char::to_uppercase).chain(text.chars().skip(1)).collect()
}

pub fn names_a_file(typed: &str) -> bool {
    typed.contains(['.', '/', '\\'])
}

pub fn folded(typed: &str) -> String {
    typed.trim().to_lowercase().replace([' ', '_'], "-")
}

pub fn listed<S: AsRef<str>>(names: &[S]) -> String {
    names.iter().map(|name| format!("`{}`", name.as_ref())).collect::<Vec<_>>().join(", ")
}
