//! Reads the keys of `[book]` that a publisher needs, and the cover's own art.

use std::path::PathBuf;

use super::languages;
use crate::art::Backdrop;
use crate::model::print::Date;
use crate::model::{CoverArt, Imprint, Isbn};
use crate::options::prose::LONGEST_TITLE;
use crate::options::{Given, Table, form, options};
use crate::puzzle::BookContext;

/// A volume makes again some puzzles of each before it, so as to repeat none.
const MOST_VOLUMES: u32 = 30;
const LONGEST_NAMES: usize = 80;

options! {
    pub struct ImprintOptions {
        /// Under the title, on the cover and the title page.
        subtitle: Option<Given<String>> = form::prose(LONGEST_TITLE).optional(""),
        /// On the cover, the spine and the title page.
        author: Option<Given<String>> = form::prose(LONGEST_NAMES).optional(""),
        /// On the title page, the copyright page, the spine and the back.
        publisher: Option<Given<String>> = form::prose(LONGEST_NAMES).optional(""),
        /// The notice on the copyright page. It gets a © unless it has one, or the word "copyright".
        copyright: Option<Given<String>> =
            form::prose(600).optional("The year of `date`, and the author or the publisher"),
        /// Of 13 digits or 10. It is checked, and printed on the copyright page and as a barcode.
        isbn: Option<Isbn> = form::label().and_then(|typed| Isbn::read(&typed)).optional(""),
        /// On the back cover.
        blurb: Option<Given<String>> = form::prose(700).optional("A line that counts the puzzles"),
        /// Its number in a series, which gives it other puzzles than the volumes before.
        volume: Option<u32> = form::count(1..=MOST_VOLUMES).optional(""),
        /// A picture that fills the front cover, in place of its scene and its maze. One that is
        /// wider than tall goes right round the cover of an upright book.
        cover_art: Option<Given<PathBuf>> = form::file().map(|(_, path)| path).given().optional(""),
        /// `false` leaves all words off `cover_art`, for art that has its own.
        cover_words: bool = form::switch(true),
    }
}

pub fn read(
    options: ImprintOptions,
    date: Option<Date>,
    book: &BookContext,
    table: &Table,
) -> (Imprint, Option<CoverArt>) {
    let [subtitle, author, publisher, copyright, blurb] =
        [options.subtitle, options.author, options.publisher, options.copyright, options.blurb]
            .map(|text| super::wording::filled(text.as_ref(), book, table));
    let keys = [("published_by", publisher.is_some()), ("volume", options.volume.is_some())];
    let keys = keys.into_iter().filter(|key| key.1).map(|key| key.0);
    table.check(languages::ensure_has(book.words, keys));

    let year = date.map(|date| format!("{} ", date.year())).unwrap_or_default();
    let holder = author.as_ref().or(publisher.as_ref()).map(|holder| year + holder);
    let signed = |notice: String| {
        let has_sign = notice.contains('©') || notice.to_lowercase().contains("copyright");
        if has_sign { notice } else { format!("© {notice}") }
    };
    let copyright = copyright.or(holder).map(signed);
    let art = options.cover_art.and_then(|path| {
        let picture = backdrop(&path, table)?;
        Some(CoverArt { picture, has_words: options.cover_words })
    });
    let ImprintOptions { isbn, volume, .. } = options;
    (Imprint { subtitle, author, publisher, copyright, isbn, blurb, volume }, art)
}

pub fn backdrop(path: &Given<PathBuf>, table: &Table) -> Option<Backdrop> {
    let picture = table.check(path.check(Backdrop::load(&path.value)))?;
    picture.warnings.iter().for_each(|warning| table.warn(warning.clone().at(&path.place)));
    Some(picture)
}
