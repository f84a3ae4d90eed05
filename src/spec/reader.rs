//! Reads TOML by hand, so that every mistake is found in one run and points at its own value.
//!
//! An accessor that gives `None` has either found nothing or already recorded why.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::{Range, RangeInclusive};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::art::{Picture, library};
use crate::diagnostic::{Diagnostic, Place, Problem, Source, did_you_mean};

/// One file being read.
pub struct Reader<'e> {
    source: Arc<Source>,
    /// What paths in it are relative to.
    folder: PathBuf,
    /// A spreadsheet's cells are all text, whatever they hold.
    cells: bool,
    errors: &'e RefCell<Vec<Diagnostic>>,
    pictures: RefCell<BTreeMap<PathBuf, Result<Arc<Picture>, Problem>>>,
}

pub struct Table<'a> {
    reader: &'a Reader<'a>,
    entries: &'a DeTable<'a>,
    span: Range<usize>,
    /// How messages refer to it.
    name: String,
    known: RefCell<Vec<&'static str>>,
}

#[derive(Clone, Copy)]
pub struct Field<'a> {
    reader: &'a Reader<'a>,
    pub key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'e> Reader<'e> {
    pub fn new(
        name: String,
        text: String,
        folder: &Path,
        errors: &'e RefCell<Vec<Diagnostic>>,
    ) -> Self {
        Self {
            source: Arc::new(Source { name, text }),
            folder: folder.into(),
            cells: false,
            errors,
            pictures: RefCell::default(),
        }
    }

    /// Hands `read` a spreadsheet's row, as if it were a table of text.
    pub fn read_row<T>(
        place: &Place,
        cells: &[(&'static str, String)],
        errors: &'e RefCell<Vec<Diagnostic>>,
        read: impl FnOnce(&Table) -> T,
    ) -> T {
        let reader = Self {
            source: place.source.clone(),
            folder: PathBuf::new(),
            cells: true,
            errors,
            pictures: RefCell::default(),
        };
        let mut entries = DeTable::new();
        for (key, text) in cells {
            entries.insert(
                Spanned::new(place.span.clone(), (*key).into()),
                Spanned::new(place.span.clone(), DeValue::String(text.into())),
            );
        }
        read(&Table {
            reader: &reader,
            entries: &entries,
            span: place.span.clone(),
            name: "this row".into(),
            known: RefCell::default(),
        })
    }

    /// Hands the top table to `read`, unless the text is not TOML, then refuses unknown keys.
    pub fn read<T>(&self, read: impl FnOnce(&Table) -> Option<T>) -> Option<T> {
        self.peek(|top| top.read(read))
    }

    /// The same for reading only some of the keys.
    pub fn peek<T>(&self, read: impl FnOnce(&Table) -> Option<T>) -> Option<T> {
        let text = &self.source.text;
        let (entries, mistakes) = DeTable::parse_recoverable(text);
        let mut lines = Vec::new();
        for mistake in &mistakes {
            let span = mistake.span().unwrap_or(0..0);
            let line = text.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
            // The parser stumbles again and again over one slip.
            if !lines.contains(&line) {
                lines.push(line);
                self.fail(
                    span,
                    Problem::new(mistake.message())
                        .hint(syntax_hint(text.lines().nth(line).unwrap_or_default())),
                );
            }
        }
        let top = Table {
            reader: self,
            entries: entries.get_ref(),
            span: 0..0,
            name: "this file".into(),
            known: RefCell::default(),
        };
        mistakes.is_empty().then(|| read(&top))?
    }

    fn place(&self, span: Range<usize>) -> Place {
        let text = &self.source.text;
        Place {
            source: self.source.clone(),
            span: text.floor_char_boundary(span.start)..text.ceil_char_boundary(span.end),
        }
    }

    fn fail(&self, span: Range<usize>, problem: Problem) {
        self.errors.borrow_mut().push(problem.at(&self.place(span)));
    }
}

fn syntax_hint(line: &str) -> &'static str {
    if line.contains(['“', '”', '„', '‘', '«']) || line.contains('’') && !line.contains('"')
    {
        "use straight quotes (\") round text: a word processor has curled these"
    } else if line.contains('\u{a0}') {
        "this line has a non-breaking space: type an ordinary one"
    } else if line.contains('\\') {
        "write paths with forward slashes, as in \"photos/maze.jpg\""
    } else if line.trim().eq_ignore_ascii_case("[page]") {
        "write `[[page]]`, with two brackets, before each page"
    } else {
        "write each line as `key = \"text\"` or `key = 7`, and each key once"
    }
}

impl<'a> Table<'a> {
    /// Calls `read`, then refuses each key that it never asked for.
    pub fn read<T>(&self, read: impl FnOnce(&Self) -> T) -> T {
        let result = read(self);
        self.refuse_unknown(|_| true);
        result
    }

    /// For a table whose other keys cannot be judged.
    pub fn refuse_lookalikes_of(&self, key: &str) {
        self.refuse_unknown(|typed| did_you_mean(key, [typed.to_lowercase()]).is_some());
    }

    /// How many mistakes have been found so far, here or elsewhere.
    pub fn mistakes(&self) -> usize {
        self.reader.errors.borrow().len()
    }

    fn refuse_unknown(&self, among: impl Fn(&str) -> bool) {
        let mut known = self.known.take();
        known.sort_unstable();
        known.dedup();
        for key in self
            .entries
            .keys()
            .filter(|key| !known.contains(&key.get_ref().as_ref()) && among(key.get_ref()))
        {
            let hint = did_you_mean(key.get_ref(), &known)
                .unwrap_or_else(|| format!("the keys here are {}", listed(&known)));
            self.reader.fail(
                key.span(),
                Problem::new(format!("unknown key `{}` in {}", key.get_ref(), self.name))
                    .hint(hint),
            );
        }
    }

    pub fn get(&self, key: &'static str) -> Option<Field<'a>> {
        self.known.borrow_mut().push(key);
        self.fields().find(|field| field.key == key)
    }

    pub fn require(&self, key: &'static str, example: &str) -> Option<Field<'a>> {
        let field = self.get(key);
        // A misspelt key is reported as such, which says all that this would.
        if field.is_none()
            && did_you_mean(key, self.fields().map(|field| field.key.to_lowercase())).is_none()
        {
            self.fail(
                Problem::new(format!("{} has no `{key}`", self.name))
                    .hint(format!("add {example}")),
            );
        }
        field
    }

    /// Reads the table under `key`, or an empty one if there is none.
    pub fn section<T>(&self, key: &'static str, read: impl FnOnce(&Table) -> T) -> T {
        let nothing = DeTable::new();
        let empty = || Table {
            reader: self.reader,
            entries: &nothing,
            span: 0..0,
            name: format!("`[{key}]`"),
            known: RefCell::default(),
        };
        self.get(key).and_then(Field::table).unwrap_or_else(empty).read(read)
    }

    pub fn fields(&self) -> impl Iterator<Item = Field<'a>> + use<'a> {
        let reader = self.reader;
        self.entries.iter().map(move |(key, value)| Field { reader, key: key.get_ref(), value })
    }

    pub fn place(&self) -> Place {
        self.reader.place(self.span.clone())
    }

    pub fn fail(&self, problem: Problem) {
        self.reader.fail(self.span.clone(), problem);
    }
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
        let name =
            if self.key == "page" { "this `[[page]]`".into() } else { format!("`[{}]`", self.key) };
        Some(Table {
            reader: self.reader,
            entries,
            span: self.value.span(),
            name,
            known: RefCell::default(),
        })
    }

    /// Letter case, and spaces or underscores for hyphens, make no difference.
    pub fn one_of<T, S: AsRef<str>>(self, options: impl IntoIterator<Item = (S, T)>) -> Option<T> {
        let typed = self.text()?;
        let (names, values): (Vec<_>, Vec<_>) = options.into_iter().unzip();
        let wanted = folded(typed);
        let found = names.iter().zip(values).find(|(name, _)| name.as_ref() == wanted);
        found.map(|(_, value)| value).or_else(|| {
            let hint = did_you_mean(&wanted, &names)
                .unwrap_or_else(|| format!("choose from {}", listed(&names)));
            self.fail(Problem::new(format!("`{}` cannot be `{typed}`", self.key)).hint(hint))
        })
    }

    pub fn choice<T: clap::ValueEnum>(self) -> Option<T> {
        self.one_of(T::value_variants().iter().filter_map(|value| {
            Some((value.to_possible_value()?.get_name().to_owned(), value.clone()))
        }))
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

    /// A library picture, or a file.
    pub fn picture(self) -> Option<Arc<Picture>> {
        let typed = self.text()?;
        if !names_a_file(typed) {
            return self.check(library::find(typed));
        }
        let path = self.path()?;
        let loaded = self
            .reader
            .pictures
            .borrow_mut()
            .entry(path.clone())
            .or_insert_with(|| Picture::load(&path))
            .clone();
        self.check(loaded)
    }

    fn as_number(self) -> Option<f64> {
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

pub fn names_a_file(typed: &str) -> bool {
    typed.contains(['.', '/', '\\'])
}

pub fn folded(typed: &str) -> String {
    typed.trim().to_lowercase().replace([' ', '_'], "-")
}

pub fn listed<S: AsRef<str>>(names: &[S]) -> String {
    names.iter().map(|name| format!("`{}`", name.as_ref())).collect::<Vec<_>>().join(", ")
}
