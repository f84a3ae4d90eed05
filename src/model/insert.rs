//! Pages without a puzzle, which a spec sets among those that have one.

use std::sync::Arc;

use super::Setting;
use crate::art::{Backdrop, Picture};

pub struct Insert {
    /// How many of the spec's puzzles come before it. None of them changes sides.
    pub after: usize,
    pub title: Option<String>,
    pub text: Option<String>,
    pub form: InsertForm,
}

pub enum InsertForm {
    /// Its number counts from 1.
    Chapter {
        number: usize,
        picture: Option<Arc<Picture>>,
        setting: Setting,
    },
    Text,
    Photo(Backdrop),
}

impl Insert {
    pub fn is_chapter(&self) -> bool {
        matches!(self.form, InsertForm::Chapter { .. })
    }
}
