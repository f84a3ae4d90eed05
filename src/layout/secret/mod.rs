//! The page that collects the secret, and what the other pages say of it.

mod boxes;

use self::boxes::{BOXES, Slot, arranged};
use super::Frames;
use super::canvas::Canvas;
use super::key::Answer;
use super::ornaments::{self, slice};
use super::panels::letter_box;
use super::paragraph::{SMALLEST, Type};
use crate::art::tone;
use crate::diagnostic::{Diagnostic, Problem};
use crate::geometry::{BezPath, Circle, Point, Rect, Shape, Size, polyline, square};
use crate::model::{Book, Sign};
use crate::puzzle::{Device, Share, View};
use crate::scene::{Color, Item};
use crate::units::Pt;

/// From the safe area to the space inside a border, in millimetres on a Letter page.
const BORDER: f64 = 11.0;
/// On a Letter page, unless the age's type is larger.
const RULE: Pt = Pt(17.0);

/// What a page of the spec is asked to hide. `collected_on` is the number of the secret's page.
pub fn share(book: &Book, in_spec: usize, collected_on: Option<usize>) -> Option<Share> {
    let secret = book.secret.as_ref()?;
    let letters = Some(secret.letters_of(in_spec)).filter(|letters| !letters.is_empty())?;
    let values = book.values().with("count", letters.len()).with("page", collected_on?);
    let shared = Device::RULES.map(|key| (key, book.words.say(key, &values)));
    let own = format!("{}_secret", book.pages[in_spec].kind.replace('-', "_"));
    let own = (Device::OWN_RULE, book.words.say(&own, &values));
    Some(Share {
        decoys: secret.decoys.iter().copied().filter(|decoy| !letters.contains(decoy)).collect(),
        letters,
        rules: shared.into_iter().chain([own]).collect(),
        device: Device::Way,
    })
}

pub fn ensure_room(book: &Book, frames: &Frames) -> Result<(), Diagnostic> {
    let inside = frames.safe(1).inset(-BORDER * frames.unit);
    match &book.secret {
        Some(secret) if arranged(secret, inside, frames.unit).is_none() => {
            Err(Problem::new("the boxes of this secret do not fit on one page")
                .hint("shorten it, or use a larger page")
                .at(&secret.place))
        }
        _ => Ok(()),
    }
}

impl Canvas<'_> {
    /// `page_of` gives the number of a page of the spec. Gives where each box and its label are.
    pub fn secret_page(
        &mut self,
        page_of: impl Fn(usize) -> Option<usize>,
        view: View,
    ) -> Vec<(Rect, Rect)> {
        let Some(secret) = &self.book.secret else { return Vec::new() };
        // The book's scene takes some of the page, which a long secret cannot spare.
        let unit = self.frames.unit;
        let area =
            self.mount_if(|area| arranged(secret, area, unit).is_some_and(|(_, roomy)| roomy));
        let title = self.say("secret_title");
        self.add(self.display(1.5).set(&title, slice(area, 0.0, 0.11)));
        let (slots, has_pictures) = arranged(secret, area, self.frames.unit).unwrap_or_default();
        if has_pictures {
            self.treasure(slice(area, 0.125, 0.265));
            self.parade(slice(area, 0.875, 0.945), 2);
        }
        let rule = Type { size: self.text().size.max(RULE.mm() * self.frames.unit), ..self.text() };
        let boxes_top = BOXES[usize::from(!has_pictures)].0;
        self.add(rule.set(&self.say("secret_rule"), slice(area, boxes_top - 0.11, boxes_top)));
        self.number_inside(area);

        for slot in &slots {
            let size = 0.7 * slot.area.width();
            match *slot.sign {
                Sign::Printed(ref text) => {
                    let face = &self.template.number_face;
                    let printed = Type::measuring(face, size).inked(&self.style);
                    self.add(printed.set(text, slot.area.inset(0.2 * size)));
                }
                Sign::Hidden { letter, written, in_spec } => {
                    self.label(slot, page_of(in_spec).unwrap_or_default());
                    self.add(letter_box(slot.area, &self.style));
                    self.add((written != letter).then(|| self.accent_mark(written, slot.area)));
                    if view == View::Answer {
                        let (centre, color) = (slot.area.center(), self.style.route);
                        self.add(self.style.centred(&letter.to_string(), centre, size, color));
                    }
                }
            }
        }
        self.bookmark = Some(title);
        let boxes = slots.iter().filter(|slot| matches!(slot.sign, Sign::Hidden { .. }));
        boxes.map(|slot| (slot.area + self.offset(), slot.label + self.offset())).collect()
    }

    /// Every puzzle sends the child to this page, so it shows its number despite its border.
    fn number_inside(&mut self, area: Rect) {
        let side = self.frames.footer_height();
        let bubble = Circle::new(
            (area.center().x, area.y1 + 4.5 * self.frames.unit - side / 2.0),
            side / 2.0,
        );
        self.add(self.tinted(bubble, self.style.tint));
        let size = (0.42 * side).max(self.frames.small_size());
        self.add(self.style.centred(&self.number.to_string(), bubble.center, size, self.style.ink));
    }

    /// A lock and its key, among stars.
    fn treasure(&mut self, row: Rect) {
        let (side, gold) = (row.height(), self.template.colors.star);
        let (fill, edge) =
            if self.style.line_art { (Color::WHITE, self.style.ink) } else { (gold, gold) };
        self.emblem("locked-with-key", square(row.center(), side));
        for (x, y, radius) in [(0.9, -0.2, 0.17), (1.35, 0.2, 0.12), (1.7, -0.15, 0.08)] {
            let reach = side.min(row.width() / 3.7);
            for way in [-1.0, 1.0] {
                let centre = row.center() + (way * x * reach, y * reach);
                self.add(ornaments::star(centre, radius * reach, fill, edge));
            }
        }
    }

    /// A tab under the box, in the colour of the page that it names.
    fn label(&mut self, Slot { area, label, .. }: &Slot, page: usize) {
        let tab = Rect { y0: area.center().y, ..*label }.to_rounded_rect(0.16 * area.width());
        let tint = Canvas::page(self.book, self.frames, page).style.tint;
        self.add(self.tinted(tab, tone::no_lighter_than(tint, 0.88)));
        let size = (0.66 * label.height()).max(SMALLEST);
        self.add(self.style.centred(&page.to_string(), label.center(), size, self.style.ink));
    }

    /// The accent of `written` without its letter, standing over the box.
    fn accent_mark(&self, written: char, area: Rect) -> Item {
        let (face, size) = (&self.style.digits, area.width());
        let cap = face.cap_height() * size;
        let runs = face.centred(
            &written.to_string(),
            Point::new(area.center().x, area.y0 + cap / 2.0),
            size,
        );
        let glyphs: BezPath = runs.iter().flat_map(|run| run.outlines()).flatten().collect();
        let mut contours = polyline::flatten(&glyphs, 0.01);
        contours.retain(|contour| polyline::to_path([contour]).bounding_box().y1 <= area.y0);
        Item::fill(polyline::to_path(contours), self.style.ink)
    }

    /// An answer's caption in the key. Its secret letters take a line, or else come first.
    pub fn caption(&mut self, Answer { caption, puzzle, .. }: &Answer, label: Type, area: Rect) {
        let Some(carried) = &puzzle.secret else { return self.add(label.set(caption, area)) };
        let letters: Vec<_> = carried.found.iter().map(|found| found.letter.to_string()).collect();
        let values =
            self.book.values().with("count", letters.len()).with("letters", letters.join(" "));
        let said = self.book.words.say("secret_letters", &values);
        let fits = |line: &&String| Type { size: SMALLEST, ..label }.width(line) <= area.width();
        let text = match [caption, &said].iter().all(fits) {
            true => format!("{caption}\n{said}"),
            false => format!("{} · {caption}", letters.join(" ")),
        };
        self.add(label.set(&text, area));
    }

    /// The whole secret, beside the number of a page of the key.
    pub fn secret_answer(&mut self) {
        let Some(secret) = &self.book.secret else { return };
        let strip = self.frames.in_footer(self.number, 0.0, 1.0);
        let outline = strip.to_rounded_rect(strip.height() / 2.0);
        self.add(self.tinted(outline, self.style.tint));
        let values = self.book.values().with("secret", &secret.text);
        let face = &self.template.number_face;
        let bold = Type { face, size: 1.3 * self.frames.small_size(), ..self.text() };
        let room = Size::new(strip.width() - strip.height(), strip.height());
        let said = self.book.words.say("secret_answer", &values);
        self.add(bold.set(&said, Rect::from_center_size(strip.center(), room)));
    }
}
