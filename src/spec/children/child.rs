//! One row of a class list.

use std::cell::RefCell;
use std::collections::BTreeMap;

use super::birthdays::DateOrder;
use crate::diagnostic::{Diagnostic, Errors, Place, Problem};
use crate::options::{Reader, Table};
use crate::seed::Seed;
use crate::text;

/// Its mistakes are reported when its book is read, so a bad row fails that book alone.
pub struct Child {
    /// The cells that are not empty, by column.
    pub(super) cells: BTreeMap<&'static str, String>,
    /// The first cell that is not empty, in any column.
    pub(super) label: String,
    /// What the heading of its birthday says, as in "DOB (mm/dd/yyyy)".
    pub(super) date_order: Option<DateOrder>,
    /// Its title is headed only "title", which a register uses for forms of address.
    pub(super) title_is_ambiguous: bool,
    pub(super) place: Place,
    pub(super) mistakes: Vec<Problem>,
    /// How many rows before it have the same [`Self::mark`].
    pub(super) namesakes: usize,
}

impl Child {
    pub fn name(&self) -> &str {
        self.cells.get("name").map_or("", String::as_str)
    }

    /// All that its book is made from. The rest serves only to read the list, or to point into it.
    pub(in crate::spec) fn fingerprint(&self) -> (&BTreeMap<&'static str, String>, usize) {
        let Self {
            cells,
            namesakes,
            label: _,
            date_order: _,
            title_is_ambiguous: _,
            place: _,
            mistakes: _,
        } = self;
        (cells, *namesakes)
    }

    /// What sets its puzzles apart from the other rows'.
    pub(super) fn mark(&self) -> &str {
        self.cells.get("seed").map_or(self.name(), String::as_str)
    }

    /// A row's own `seed` has already taken the place of the book's.
    pub(in crate::spec) fn seed(&self, of_book: Seed) -> Seed {
        if self.cells.contains_key("seed") && self.namesakes == 0 {
            return of_book;
        }
        of_book.derive(text::clean(self.mark())).derive(self.namesakes)
    }

    pub(in crate::spec) fn ensure_sound(&self) -> Result<(), Errors> {
        if self.mistakes.is_empty() {
            return Ok(());
        }
        Err(self.mistakes.iter().map(|mistake| mistake.clone().at(&self.place)).collect())
    }

    pub(in crate::spec) fn read<T>(
        &self,
        errors: &RefCell<Vec<Diagnostic>>,
        read: impl FnOnce(&Table) -> Option<T>,
    ) -> Option<T> {
        Reader::read_row(&self.place, &Vec::from_iter(self.cells.clone()), errors, read)
    }
}
