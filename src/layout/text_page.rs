//! A user's own text, flowed on to as many pages as it needs, and a page with a photo.

use super::Frames;
use super::canvas::Canvas;
use super::frames::LEADING;
use super::ornaments::slice;
use super::paragraph::Type;
use crate::art::Backdrop;
use crate::geometry::{Insets, Rect, Size, scale_to_fit};
use crate::model::{Book, Insert};
use crate::scene::{Color, Item};
use crate::units::Pt;

/// Running text is no larger than this, whatever the age.
const LARGEST: Pt = Pt(16.0);
/// A longer line is hard to follow, in ems.
const MEASURE: f64 = 31.0;
/// From line to line, in ems, and between paragraphs, in lines.
const PITCH: f64 = 1.45;
const PARAGRAPH_GAP: f64 = 0.55;
/// The white round a photo, in millimetres on a Letter page.
const PHOTO_MOUNT: f64 = 4.0;

pub struct Line {
    text: String,
    /// From the top of the page's text.
    top: f64,
}

fn running<'a>(book: &'a Book, frames: &Frames) -> Type<'a> {
    Type::measuring(&book.template.text_face, frames.text_size(book.age).min(LARGEST.mm()))
        .aligned(0.0)
}

/// Only the first page has the title.
fn body(frames: &Frames, number: usize, is_titled: bool) -> Rect {
    let title = if is_titled { frames.title_height() } else { 0.0 };
    frames.body(number, title + frames.ornament_height())
}

/// The lines of each page. No page begins or ends with one line of a longer paragraph.
pub fn flow(book: &Book, insert: &Insert, frames: &Frames) -> Vec<Vec<Line>> {
    let type_ = running(book, frames);
    let (pitch, width) = (PITCH * type_.size, frames.safe(1).width().min(MEASURE * type_.size));
    let (mut pages, mut top) = (vec![Vec::new()], 0.0);
    let paragraphs = insert.text.iter().flat_map(|text| text.split("\n\n"));
    for paragraph in paragraphs.map(str::trim).filter(|text| !text.is_empty()) {
        let mut lines = type_.lines(paragraph, width);
        while !lines.is_empty() {
            let height = body(frames, 1, pages.len() == 1 && insert.title.is_some()).height();
            let room = ((height - top) / pitch) as usize;
            let taken = match lines.len() {
                all if all <= room => all,
                all => Some(room.min(all.saturating_sub(2))).filter(|&some| some > 1).unwrap_or(0),
            };
            // A page holds some, however low it is.
            let taken = taken.max(usize::from(top == 0.0));
            let placed = lines
                .drain(..taken)
                .zip(0..)
                .map(|(text, i)| Line { text, top: top + f64::from(i) * pitch });
            pages
                .last_mut()
                .into_iter()
                .zip([placed])
                .for_each(|(page, placed)| page.extend(placed));
            top += (taken as f64 + PARAGRAPH_GAP) * pitch;
            if !lines.is_empty() {
                pages.push(Vec::new());
                top = 0.0;
            }
        }
    }
    pages
}

impl Canvas<'_> {
    pub fn text_page(&mut self, title: Option<&str>, lines: &[Line]) {
        let body = self.untitled_or(title);
        let type_ = running(self.book, self.frames).inked(&self.style);
        // A hair wider than the lines were wrapped to, so that none is wrapped again.
        let width = body.width().min(MEASURE * type_.size) + 1e-3;
        for Line { text, top } in lines {
            let corner = (body.center().x - width / 2.0, body.y0 + top);
            self.add(
                type_.set(text, Rect::from_origin_size(corner, (width, LEADING * type_.size))),
            );
        }
        if lines.last().is_none_or(|last| last.top < 0.7 * body.height()) {
            self.parade(slice(body, 0.86, 0.98), self.number);
        }
    }

    pub fn photo_page(&mut self, insert: &Insert, photo: &Backdrop) {
        let (body, unit) = (self.untitled_or(insert.title.as_deref()), self.frames.unit);
        let (type_, rim) = (self.text(), PHOTO_MOUNT * unit);
        let caption = insert.text.as_deref().unwrap_or_default();
        let words = type_.height(caption, body.width()).min(0.3 * body.height());
        let below = if caption.is_empty() { 0.0 } else { words + 1.5 * rim };
        let room = body - Insets::new(rim, rim, rim, rim + below);
        let window = Rect::from_center_size(
            room.center(),
            photo.size() * scale_to_fit(photo.size(), room.size()),
        );
        let mount = window.inset(rim - 0.5).to_rounded_rect(rim);
        self.add([
            Item::fill(mount, Color::WHITE),
            photo.covering(window),
            Item::stroke(mount, self.accent(), 0.9),
        ]);
        let corner = (body.x0, window.y1 + 2.5 * rim);
        self.add(
            type_.set(caption, Rect::from_origin_size(corner, Size::new(body.width(), words))),
        );
    }

    /// Draws the page's furniture, and gives the space within it.
    fn untitled_or(&mut self, title: Option<&str>) -> Rect {
        if let Some(title) = title {
            self.heading(title);
            self.bookmark = Some(title.into());
        }
        self.footer();
        body(self.frames, self.number, title.is_some())
    }
}
