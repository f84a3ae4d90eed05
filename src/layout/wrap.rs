//! The back cover and the spine, and the wrap of both with the front that a bound book needs.

use super::canvas::Canvas;
use super::ornaments::{column, slice};
use super::paragraph::Type;
use super::{Frames, barcode};
use crate::art::tone;
use crate::geometry::{Affine, Rect, Shape, Vec2, rotation, square};
use crate::model::Book;
use crate::model::print::Wrap;
use crate::puzzle::{Verified, View};
use crate::scene::{self, Color, Item, Scene};

/// Kept between the spine's text and each fold, in millimetres.
const FOLD_CLEARANCE: f64 = 1.6;
/// The shares of the back that its blurb takes, at least and at most.
const BLURB: (f64, f64) = (0.16, 0.4);

/// One with more characters is set smaller, to leave room for the samples.
const SHORT_BLURB: usize = 240;
/// The side of a sample on the back, at least, as a share of the page's.
pub const LEAST_SAMPLE: f64 = 0.25;

/// What a cover shows of the book's puzzles.
pub struct Showcase<'a> {
    pub maze: Option<&'a Verified>,
    /// Small, on the back.
    pub samples: Vec<&'a Verified>,
}

pub fn wrap(book: &Book, frames: &Frames, wrap: &Wrap, shown: &Showcase) -> Scene {
    let mut canvas = Canvas::new(book, frames, 1, wrap.trim(), wrap.bleed.into());
    if let Some(template) = &book.cover_template {
        (canvas.template, canvas.style) = (template, super::style(template, 1));
    }
    let is_upright = frames.trim.height > frames.trim.width;
    let goes_round = book
        .cover_art
        .as_ref()
        .filter(|art| is_upright && art.picture.size().width > art.picture.size().height);
    match goes_round {
        Some(art) => canvas.art(art, canvas.edge),
        None => canvas.cover_ground(shown.maze),
    }
    if goes_round.is_none_or(|art| art.has_words) {
        canvas.back(wrap.barcode, &shown.samples);
        if wrap.spine_text {
            canvas.spine(wrap.spine);
        }
    }
    canvas.barcode(wrap.barcode);
    if let Some(art) = book.cover_art.as_ref().filter(|_| goes_round.is_none()) {
        canvas.art(art, Rect { x0: wrap.front.x0, ..canvas.edge });
    }
    canvas.front(shown.maze, wrap.front.origin().to_vec2());
    canvas.finish()
}

impl Canvas<'_> {
    /// As the last page of the book's own file.
    pub fn back_page(&mut self, shown: &Showcase) {
        let space = self.book.print.barcode();
        self.cover_ground(shown.maze);
        self.back(space, &shown.samples);
        if self.book.imprint.isbn.is_some() {
            self.barcode(space);
        }
    }

    /// A printer puts its own in the space if the book brings none.
    fn barcode(&mut self, space: Rect) {
        self.reserve(space);
        self.add([Item::fill(space.to_path(0.1), Color::WHITE)]);
        let (face, space) = (
            &self.template.text_face,
            space.intersect(self.frames.trim.to_rect().inset(-self.book.print.profile.margin.mm())),
        );
        self.add(self.book.imprint.isbn.iter().flat_map(|isbn| barcode::draw(isbn, space, face)));
    }

    fn back(&mut self, barcode: Rect, samples: &[&Verified]) {
        let (safe, unit, colors) =
            (self.frames.cover_safe(), self.frames.unit, &self.template.colors);
        let imprint = &self.book.imprint;
        let area = Rect { y1: (safe.y1 - 0.15 * safe.height()).min(barcode.y0 - 4.0), ..safe };
        self.lettering(&self.book.title, 1.4, colors.cover_name, slice(area, 0.02, 0.16));
        let blurb = imprint.blurb.clone().unwrap_or_else(|| self.say("back_cover"));
        let (words, color) = (column(area, 0.06, 0.94), self.on_cover(colors.cover_title));
        let scale = if blurb.chars().count() > SHORT_BLURB { 0.46 } else { 0.62 };
        let type_ = Type { size: scale * self.frames.title_size, color, ..self.text() };
        let end =
            0.18 + (type_.height(&blurb, words.width()) / area.height()).clamp(BLURB.0, BLURB.1);
        let blurb = type_.set(&blurb, slice(words, 0.19, end + 0.01));
        if let Some(inked) = scene::bounds(&blurb) {
            self.plate(inked.inflate(6.0 * unit, 4.5 * unit));
        }
        self.add(blurb);
        self.gallery(samples, slice(area, end + 0.05, 0.99));

        let foot = Rect { x0: safe.x0 + 3.0 * unit, x1: barcode.x0 - 9.0 * unit, ..barcode };
        let foot = Rect { y1: foot.y1.min(safe.y1) - 2.0 * unit, ..foot };
        let names =
            Vec::from_iter([&imprint.author, &imprint.publisher].into_iter().flatten().cloned());
        let color = if self.is_poster() {
            color
        } else {
            self.legible(self.style.ink, colors.cover_ground)
        };
        if !names.is_empty() && foot.width() > foot.height() {
            self.on_label(
                self.display(0.55).colored(color).aligned(0.0).set(&names.join("\n"), foot),
            );
        } else if foot.width() > foot.height() && !self.is_poster() {
            self.parade(Rect { y0: safe.y1 - 0.08 * safe.height(), y1: safe.y1, ..foot }, 0);
        }
    }

    /// Two puzzles on tilted cards.
    fn gallery(&mut self, samples: &[&Verified], area: Rect) {
        let unit = self.frames.unit;
        let side = (area.width() / 2.0).min(area.height() * 0.72) - 5.0 * unit;
        if side - 8.0 * unit < LEAST_SAMPLE * self.frames.trim.min_side() {
            return;
        }
        for (puzzle, (x, y, degrees)) in
            samples.iter().zip([(-0.54, -0.14, -4.0), (0.54, 0.14, 4.0)])
        {
            let (card, first) = (square((0.0, 0.0).into(), side), self.items.len());
            let edge = if self.style.line_art { self.style.ink } else { Color::WHITE };
            self.add([
                Item::fill(card.to_rounded_rect(5.0 * unit), Color::WHITE),
                Item::stroke(card.to_rounded_rect(5.0 * unit), edge, 0.5),
            ]);
            self.small_puzzle(puzzle, View::Puzzle, card.inset(-4.0 * unit), self.style.tint);
            let mut items = self.items.split_off(first);
            // A buyer should see the pages as they are printed.
            if !self.book.print.color {
                items =
                    tone::recolor(&items, &|own| Color([(255.0 * own.luma()).round() as u8; 3]));
            }
            let place = Affine::translate(area.center().to_vec2() + Vec2::new(x, y) * side * 0.96)
                * rotation(degrees);
            self.reserve(place.transform_rect_bbox(card));
            self.add([Item::moved(place, items)]);
        }
    }

    /// Reads from top to bottom. Left bare where the smallest type would reach the folds.
    fn spine(&mut self, spine: Rect) {
        let (safe, across) = (self.frames.cover_safe(), spine.width() - 2.0 * FOLD_CLEARANCE);
        if across < 2.5 {
            return;
        }
        let (title, imprint) = (self.book.title.replace('\n', " "), &self.book.imprint);
        let title = self.volume().map_or(title.clone(), |volume| format!("{title} · {volume}"));
        let (author, publisher) = (imprint.author.as_deref(), imprint.publisher.as_deref());
        let of_title = if author.or(publisher).is_some() { (0.25, 0.78) } else { (0.07, 0.77) };
        let type_ = self.display(0.6).colored(self.on_cover(self.template.colors.cover_title));
        for (text, (from, to)) in
            [(author, (0.01, 0.22)), (Some(&title), of_title), (publisher, (0.81, 0.99))]
        {
            // A plain cover's ground begins near its foot, in another colour.
            let place =
                slice(slice(safe, 0.0, if self.is_poster() { 1.0 } else { 0.86 }), from, to);
            let run = Rect::from_center_size(
                (0.0, 0.0),
                (place.height(), across * super::frames::LEADING),
            );
            let Some(words) = text.map(|text| type_.set_on_one_line(&text.replace('\n', " "), run))
            else {
                continue;
            };
            let centre = (spine.center().x, place.center().y);
            let words = [Item::moved(Affine::translate(centre) * rotation(90.0), words)];
            if let Some(inked) = scene::bounds(&words) {
                let Rect { x0, x1, .. } = spine.inflate(-FOLD_CLEARANCE / 2.0, 0.0);
                self.plate(Rect { x0, x1, ..inked.inflate(0.0, spine.width()) });
            }
            self.add(words);
        }
    }
}
