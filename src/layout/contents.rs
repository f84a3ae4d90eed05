//! A chapter's first page, and the table that lists those.

use super::Frames;
use super::canvas::Canvas;
use super::ornaments::{column, slice};
use super::paragraph::Type;
use crate::art::Picture;
use crate::geometry::{Circle, Rect, fit, square};
use crate::model::{Answers, Book, Insert, Setting};
use crate::scene::{self, Item};

/// From one line of the table to the next, in ems: at least, and where there is room.
const PITCH: (f64, f64) = (2.3, 4.2);
/// Between the dots that lead to a page's number, in ems.
const DOT_STEP: f64 = 0.5;
/// The white round a chapter's picture, and the ground behind its feet, in millimetres.
const RIM: f64 = 1.8;
const GROUND_BEHIND: f64 = 24.0;

/// One line of the table.
pub struct Listing {
    /// A chapter's.
    pub number: Option<usize>,
    pub title: String,
    pub page: usize,
}

/// A line for each chapter and one for the key, if there are chapters.
pub fn length(book: &Book) -> usize {
    let chapters = book.inserts.iter().filter(|insert| insert.is_chapter()).count();
    chapters + usize::from(chapters > 0 && book.parts.answers == Answers::Bound)
}

pub fn per_page(book: &Book, frames: &Frames) -> usize {
    ((frames.plain_body().height() / (PITCH.0 * frames.text_size(book.age))) as usize).max(1)
}

impl Canvas<'_> {
    pub fn contents(&mut self, listings: &[Listing]) {
        let body = column(self.heading(&self.say("contents_title")), 0.04, 0.96);
        self.footer();
        let em = self.text().size;
        let pitch = (body.height() / listings.len() as f64).min(PITCH.1 * em);
        let bold = Type { face: &self.template.number_face, size: 1.15 * em, ..self.text() };
        for (i, Listing { number, title, page }) in listings.iter().enumerate() {
            let top = body.y0 + i as f64 * pitch;
            let row = Rect { y0: top, y1: top + pitch, ..body };
            let disc = Circle::new((row.x0 + em, row.center().y), em);
            if let Some(number) = number {
                self.add(self.tinted(disc, super::style(self.template, *number).tint));
                self.add(self.style.centred(&number.to_string(), disc.center, em, self.style.ink));
            }
            let words = Rect { x0: row.x0 + 2.8 * em, x1: row.x1 - 4.0 * em, ..row };
            let words = bold.aligned(0.0).set(&title.replace('\n', " "), words);
            let from = scene::bounds(&words).map_or(row.x0, |inked| inked.x1) + DOT_STEP * em;
            let dots = (0..).map(|i| row.x1 - (2.8 + DOT_STEP * f64::from(i)) * em);
            let (level, color) = (row.center().y + 0.35 * em, self.accent());
            let dot = |x| Item::fill(Circle::new((x, level), 0.07 * em), color);
            self.add(words.into_iter().chain(dots.take_while(|&x| x > from).map(dot)));
            self.add(bold.aligned(1.0).set(&page.to_string(), row));
        }
        let below = body.y0 + listings.len() as f64 * pitch;
        if body.y1 - below > 0.2 * body.height() {
            self.parade(slice(body, 0.86, 0.98), 0);
        }
    }

    pub fn chapter(
        &mut self,
        insert: &Insert,
        number: usize,
        own: Option<&Picture>,
        setting: Setting,
    ) {
        let (title, unit) = (insert.title.as_deref().unwrap_or_default(), self.frames.unit);
        self.open_scene(setting, title);
        let area =
            if self.stage.is_some() { self.frames.body(self.number, 0.0) } else { self.border() };
        let counted =
            self.book.words.say("chapter_number", &self.book.values().with("number", number));
        let (label, name) = (slice(area, 0.05, 0.115), slice(area, 0.13, 0.33));
        if self.stage.is_some() {
            self.ribbon(&counted, 0.95, label);
            let words = self.display(2.5).colored(self.template.colors.cover_name);
            self.sticker_title(words, title, name);
            self.footer();
        } else {
            self.add(self.display(0.95).set(&counted, label));
            self.add(self.display(2.1).colored(self.accent()).set(title, name));
        }
        let words = insert.text.as_deref().unwrap_or_default();
        self.on_label(self.text().set(words, column(slice(area, 0.36, 0.54), 0.08, 0.92)));

        if let Some(picture) = own.or(self.decoration(number - 1).map(|picture| &**picture)) {
            let ground = slice(area, if words.is_empty() { 0.46 } else { 0.58 }, 0.95);
            let place = square(ground.center(), ground.size().min_side());
            if let Some(stage) = &mut self.stage {
                stage
                    .clear(fit(picture.bounds, place) * picture.silhouette().to_path(), RIM * unit);
                stage.ground_from(place.y1 - GROUND_BEHIND * unit);
            }
            self.add([self.style.picture(picture, place)]);
        }
        self.bookmark = Some(title.into());
    }
}
