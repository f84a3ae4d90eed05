//! Reads the `[[page]]` tables that hold no puzzle.

use std::path::PathBuf;
use std::sync::Arc;

use super::wording::filled;
use super::{imprint, languages};
use crate::art::Picture;
use crate::model::{Insert, InsertForm, Setting};
use crate::options::prose::LONGEST_TITLE;
use crate::options::{Given, Key, Options, Table, form, options};
use crate::puzzle::BookContext;

pub const MOST_INSERTS: usize = 200;

#[derive(Clone, Copy)]
pub enum InsertKind {
    Chapter,
    Text,
    Photo,
}

options! {
    struct ChapterOptions {
        /// On its page, and in the table of contents.
        title: Option<Given<String>> = form::prose(LONGEST_TITLE).required("\"Warming Up\""),
        /// A few words under the title.
        text: Option<Given<String>> = form::prose(400).optional(""),
        /// Large, under the words.
        picture: Option<Arc<Picture>> = form::picture().optional("The theme's"),
        /// Where its scene is set.
        setting: Option<Setting> = form::choice().optional("The theme's"),
    }
}

options! {
    struct TextOptions {
        /// Above the text.
        title: Option<Given<String>> = form::prose(LONGEST_TITLE).optional(""),
        /// It flows on to as many pages as it needs. Line breaks stay, so type a paragraph as one line.
        text: Option<Given<String>> = form::prose(20_000).required("\"Dear reader, ...\""),
    }
}

options! {
    struct PhotoOptions {
        /// A bitmap or an SVG. It is shown whole.
        photo: Option<Given<PathBuf>> =
            form::file().map(|(_, path)| path).given().required("\"party.jpg\""),
        /// Above the photo.
        title: Option<Given<String>> = form::prose(LONGEST_TITLE).optional(""),
        /// Its caption.
        text: Option<Given<String>> = form::prose(300).optional(""),
    }
}

impl InsertKind {
    pub const ALL: [Self; 3] = [Self::Chapter, Self::Text, Self::Photo];

    pub fn name(self) -> &'static str {
        ["chapter", "text", "photo"][self as usize]
    }

    pub fn about(self) -> &'static str {
        match self {
            Self::Chapter => "Begins a chapter, which the table of contents lists.",
            Self::Text => "Words of your own, on as many pages as they need.",
            Self::Photo => "A photo or a drawing, with a caption.",
        }
    }

    pub fn keys(self) -> Vec<Key> {
        match self {
            Self::Chapter => ChapterOptions::keys(),
            Self::Text => TextOptions::keys(),
            Self::Photo => PhotoOptions::keys(),
        }
    }

    /// `earlier` are the book's inserts so far. Its place among the puzzles is left at 0.
    pub fn read(self, table: &Table, earlier: &[Insert], book: &BookContext) -> Option<Insert> {
        let (title, text, form) = match self {
            Self::Chapter => {
                let ChapterOptions { title, text, picture, setting } = ChapterOptions::read(table);
                let keys = ["contents_title", "chapter_number"];
                table.check(languages::ensure_has(book.words, keys.into_iter()));
                let before = earlier.iter().filter(|insert| insert.is_chapter()).count();
                let setting = setting.unwrap_or(book.theme.setting(before));
                (title, text, Some(InsertForm::Chapter { number: before + 1, picture, setting }))
            }
            Self::Text => {
                let TextOptions { title, text } = TextOptions::read(table);
                (title, text, Some(InsertForm::Text))
            }
            Self::Photo => {
                let PhotoOptions { photo, title, text } = PhotoOptions::read(table);
                let photo = photo.and_then(|path| imprint::backdrop(&path, table));
                (title, text, photo.map(InsertForm::Photo))
            }
        };
        let [title, text] = [title, text].map(|text| filled(text.as_ref(), book, table));
        Some(Insert { after: 0, title, text, form: form? })
    }
}
