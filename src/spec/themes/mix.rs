//! A book's themes, and the one theme that its cover and front matter make of them.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::interests::distinct;
use super::{Choice, file, titles};
use crate::diagnostic::{Diagnostic, Place, Problem};
use crate::model::{Theme, Words};
use crate::options::{Given, Table};

/// A theme keeps at least this many shapes, whichever of them the others have.
const LEAST_SHAPES: usize = 4;

pub struct Mix {
    pub whole: Theme,
    /// Never empty.
    pub parts: Vec<Part>,
}

pub struct Part {
    pub theme: Theme,
    /// How many of its first shapes are its own. The rest are related things.
    pub own: usize,
    /// Where it was asked for.
    pub place: Place,
}

impl Mix {
    /// With no choice, or none that can be read, it has the usual theme.
    pub fn load(
        chosen: &[Given<Choice>],
        table: &Table,
        errors: &RefCell<Vec<Diagnostic>>,
    ) -> Self {
        let mut parts: Vec<Part> = Vec::new();
        for part in chosen.iter().filter_map(|choice| Part::load(choice, table, errors)) {
            match parts.iter().find(|other| other.theme.shapes == part.theme.shapes) {
                None => parts.push(part),
                Some(other) => {
                    let message = format!("the book already has the theme `{}`", other.theme.name);
                    table.warn(Problem::new(message).at(&part.place).into_note());
                }
            }
        }
        if parts.is_empty() {
            parts.push(Part::whole(super::usual(), table.place()));
        }
        share_out_shapes(&mut parts);
        Self { whole: blend(&parts), parts }
    }

    /// Each part with its sentences. A part that is alone has the book's.
    pub fn worded(
        &self,
        of_book: &Arc<Words>,
        load: impl Fn(&Theme) -> Arc<Words>,
    ) -> Vec<(&Part, Arc<Words>)> {
        let words = |theme| if self.parts.len() == 1 { of_book.clone() } else { load(theme) };
        self.parts.iter().map(|part| (part, words(&part.theme))).collect()
    }
}

impl Part {
    fn whole(theme: Theme, place: Place) -> Self {
        Self { own: theme.shapes.len(), theme, place }
    }

    fn load(
        choice: &Given<Choice>,
        table: &Table,
        errors: &RefCell<Vec<Diagnostic>>,
    ) -> Option<Self> {
        let place = choice.place.clone();
        match &choice.value {
            Choice::BuiltIn(name) => Some(Self::whole(super::built_in(name), place)),
            Choice::File(path) => {
                let (theme, warnings) = table.check(choice.check(file::own(path, errors)))??;
                warnings.into_iter().for_each(|warning| table.warn(warning));
                Some(Self::whole(theme, place))
            }
            Choice::Interest { interest, guessed_from } => {
                let (theme, own) = interest.theme();
                if let Some(typed) = guessed_from {
                    let message = format!("`{typed}` is taken to mean `{}`", theme.name);
                    table.warn(Problem::new(message).at(&place).into_note());
                }
                Some(Self { theme, own, place })
            }
        }
    }
}

/// Themes pick their shapes in turn, each the most typical that no other has picked.
fn share_out_shapes(parts: &mut [Part]) {
    let mut owners = BTreeMap::new();
    let rounds = parts.iter().map(|part| part.theme.shapes.len()).max().unwrap_or(0);
    for (i, part) in (0..rounds).flat_map(|_| parts.iter().enumerate()) {
        if let Some(shape) = part.theme.shapes.iter().find(|shape| !owners.contains_key(*shape)) {
            owners.insert(shape.clone(), i);
        }
    }
    for (i, Part { theme, own, .. }) in parts.iter_mut().enumerate() {
        let picked = |shapes: &[String]| shapes.iter().filter(|shape| owners[*shape] == i).count();
        if picked(&theme.shapes) >= LEAST_SHAPES {
            *own = picked(&theme.shapes[..*own]);
            theme.shapes.retain(|shape| owners[shape] == i);
        }
    }
}

/// The first theme gives the cover and the colours, and each gives its share of the rest.
fn blend(parts: &[Part]) -> Theme {
    let themes: Vec<_> = parts.iter().map(|part| &part.theme).collect();
    let first = themes[0].clone();
    if themes.len() == 1 {
        return first;
    }
    let names = |list| distinct(in_turn(&themes, list).iter().map(String::as_str));
    Theme {
        name: themes.iter().map(|theme| theme.name.as_str()).collect::<Vec<_>>().join(", "),
        labels: BTreeMap::new(),
        book_titles: titles::of(&themes),
        shapes: names(|theme| &theme.shapes),
        vocabulary: names(|theme| &theme.vocabulary),
        journeys: in_turn(&themes, |theme| &theme.journeys),
        pictures: themes.iter().flat_map(|theme| theme.pictures.clone()).collect(),
        files: themes.iter().rev().flat_map(|theme| theme.files.clone()).collect(),
        ..first
    }
}

fn in_turn<T: Clone>(themes: &[&Theme], list: fn(&Theme) -> &Vec<T>) -> Vec<T> {
    let longest = themes.iter().map(|theme| list(theme).len()).max().unwrap_or(0);
    let round = |i| themes.iter().filter_map(move |theme| list(theme).get(i).cloned());
    (0..longest).flat_map(round).collect()
}
