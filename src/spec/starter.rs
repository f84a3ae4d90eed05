//! The spec that `bookc new` writes.

use super::programme::{self, Course};
use crate::age::Age;
use crate::diagnostic::Problem;
use crate::options::prose;
use crate::text::{Bundled, Typeface};

/// `$word` marks a blank.
const FORM: &str = include_str!("../../templates/starter.toml");
const PUZZLES: usize = 24;
const SEEDS: u32 = 4;

/// From the best, to the one that the smallest page holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mix {
    Shared,
    OneToAPage,
    Least,
}

pub struct Starter {
    pub name: String,
    pub age: Age,
    /// As they were typed. Never empty.
    pub themes: Vec<String>,
    pub language: String,
    pub size: String,
}

impl Starter {
    /// `typed` as a name that the built-in fonts can set.
    pub fn name(typed: &str) -> Result<String, Problem> {
        let face = Typeface::new(Bundled::Andika.font(), [Bundled::Comfortaa.font()]);
        prose::name(typed, &face).map_err(|problem| match face.lacks(typed) {
            Some(_) => problem.hint("give a stand-in now, then set `name` and `fonts` in the spec"),
            None => problem,
        })
    }

    /// Specs to try, best first. A long name makes no maze for a young child, but its initial may.
    pub fn candidates(&self) -> impl Iterator<Item = String> + '_ {
        let initial = self.name.chars().find(|c| c.is_alphanumeric()).map(String::from);
        let letterings = [Some("{name}".to_owned()), initial, None];
        let of_mix = move |(mix, seed)| {
            letterings.clone().into_iter().map(move |text| self.write(seed, text.as_deref(), mix))
        };
        let mixes = [Mix::Shared, Mix::OneToAPage, Mix::Least].into_iter();
        mixes.flat_map(|mix| (1..=SEEDS).map(move |seed| (mix, seed))).flat_map(of_mix)
    }

    /// A table for each kind, with this many puzzles in all.
    fn pages(&self, mut left: usize, mix: Mix) -> String {
        let is_least = |course: &Course| ["maze", "number-path"].contains(&course.kind);
        let mut tables: Vec<(Course, usize)> = Vec::new();
        let courses = programme::courses(self.age).filter(|it| mix != Mix::Least || is_least(it));
        for course in courses {
            let per_page = if mix == Mix::Shared { course.per_page } else { 1 };
            let Some(rest) = left.checked_sub(per_page) else { continue };
            match tables.iter_mut().find(|(known, _)| known.kind == course.kind) {
                Some((_, repeat)) => *repeat += 1,
                None => tables.push((Course { per_page, ..course }, 1)),
            }
            left = rest;
            if left == 0 {
                break;
            }
        }
        let line =
            |key: &str, n: usize| if n > 1 { format!("{key} = {n}\n") } else { String::new() };
        let table = |(Course { kind, per_page }, repeat)| {
            format!(
                "[[page]]\nkind = \"{kind}\"\n{}{}\n",
                line("repeat", repeat),
                line("per_page", per_page)
            )
        };
        tables.into_iter().map(table).collect()
    }

    fn write(&self, seed: u32, lettering: Option<&str>, mix: Mix) -> String {
        let quoted = |text: &str| toml_edit::Value::from(text).to_string();
        let fill = |blank: &str| match blank {
            "name" => quoted(&self.name),
            "age" => self.age.0.to_string(),
            "theme" => match self.themes.as_slice() {
                [one] => quoted(one),
                several => toml_edit::Array::from_iter(several).to_string(),
            },
            "language" => quoted(&self.language),
            "size" => quoted(&self.size),
            "seed" => seed.to_string(),
            "pages" => self.pages(PUZZLES - usize::from(lettering.is_some()), mix),
            "lettering" => lettering.map_or(String::new(), |text| {
                format!(
                    "# A maze in fat letters.\n[[page]]\nkind = \"maze\"\ntext = {}\n",
                    quoted(text)
                )
            }),
            other => unreachable!("the starter has no blank `{other}`"),
        };
        let mut parts = FORM.split('$');
        let head = parts.next().unwrap_or_default().to_owned();
        let filled = parts.fold(head, |text, part| {
            let (blank, rest) = part.split_at(part.find(char::is_whitespace).unwrap_or(part.len()));
            text + &fill(blank) + rest
        });
        filled.replace("\n\n\n", "\n\n")
    }
}
