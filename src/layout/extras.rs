//! The pages before and after the puzzles.

use super::Frames;
use super::canvas::Canvas;
use super::ornaments::{self, HAIRLINE, column, slice};
use super::paragraph::{SMALLEST, Type};
use crate::geometry::Rect;
use crate::model::{Answers, Book};
use crate::scene::{Color, Item};

/// Between a page's cards and the short credit, in millimetres.
const ABOVE_CREDIT: f64 = 1.5;

/// How much more the short credit needs than the gap above the footer.
pub fn credit_overflow(book: &Book, frames: &Frames) -> f64 {
    if book.parts.credits && book.parts.answers != Answers::Separate {
        return 0.0;
    }
    let (credit, face) = (book.words.say("credit_short", &book.values()), &book.template.text_face);
    let height = Type::measuring(face, SMALLEST).height(&credit, frames.safe(1).width());
    (height + ABOVE_CREDIT - frames.footer_gap()).max(0.0)
}

impl Canvas<'_> {
    pub fn belongs_to(&mut self) {
        let (area, unit) = (self.mount(), self.frames.unit);
        self.add(self.display(0.85).set(&self.say("belongs_to"), slice(area, 0.02, 0.11)));
        self.name_or_line(2.6, slice(area, 0.11, 0.3));
        let portrait =
            column(slice(area, 0.33, if self.template.pictures { 0.79 } else { 0.92 }), 0.12, 0.88);
        self.add([Item::stroke(portrait.to_rounded_rect(6.0 * unit), self.accent(), 0.6)]);
        let caption = Rect { y0: portrait.y1, y1: portrait.y1 + 0.065 * area.height(), ..area };
        self.add(self.text().set(&self.say("portrait"), caption));
        self.parade(slice(area, 0.885, 0.995), 0);
    }

    /// The child's name at `times` the size of a title, or else a line to write it on.
    fn name_or_line(&mut self, times: f64, area: Rect) {
        let (line, color) = (column(slice(area, 0.0, 0.8), 0.1, 0.9), self.accent());
        match &self.book.name {
            Some(name) => self.add(self.display(times).colored(color).set(name, area)),
            None => self.add([ornaments::rule(line.x0, line.x1, line.y1, self.style.ink)]),
        }
    }

    /// A worksheet's lines for the name and the date. A child that is known is written in.
    pub fn name_and_date(&mut self) {
        let (unit, safe) = (self.frames.unit, self.safe);
        let row = Rect { y1: safe.y0 + self.frames.name_row - 4.0 * unit, ..safe };
        self.plate(row);
        let row = row.inflate(-4.0 * unit, 0.0);
        let type_ = Type { size: 1.25 * self.frames.small_size(), ..self.text() }.aligned(0.0);
        let name = self.book.name.as_deref();
        for (key, from, to, known) in
            [("worksheet_name", 0.0, 0.62, name), ("worksheet_date", 0.66, 1.0, None)]
        {
            let (field, label) = (column(row, from, to), self.say(key));
            let line =
                Rect { x0: (field.x0 + type_.width(&label) + 2.0).min(field.center().x), ..field };
            self.add(type_.set(&label, Rect { x1: line.x0, ..field }));
            let level = row.center().y + 0.55 * type_.size;
            self.add([ornaments::rule(line.x0, line.x1, level, self.style.ink)]);
            let bold = Type { face: &self.template.number_face, ..type_ }.aligned(0.5);
            self.add(bold.set_on_one_line(known.unwrap_or_default(), line));
        }
    }

    pub fn dedication(&mut self) {
        let area = self.mount();
        self.emblem("red-heart", slice(area, 0.14, 0.32));
        let message = Type { size: self.frames.title_size * 0.9, ..self.text() };
        self.add(
            message
                .set(self.book.dedication.as_deref().unwrap_or_default(), slice(area, 0.35, 0.8)),
        );
        self.parade(slice(area, 0.86, 0.97), 4);
    }

    pub fn certificate(&mut self) {
        let (area, title) = (self.mount(), self.say("certificate_title"));
        self.add(self.display(1.5).set(&title, slice(area, 0.02, 0.13)));
        let prize = slice(area, 0.16, 0.41);
        self.emblem("trophy", prize);
        let gold = self.template.colors.star;
        let (fill, edge) =
            if self.style.line_art { (Color::WHITE, self.style.ink) } else { (gold, gold) };
        for (x, y, radius) in [(0.72, -0.25, 0.13), (0.92, 0.1, 0.09), (0.66, 0.3, 0.065)] {
            for side in [-1.0, 1.0] {
                let reach = prize.height().min(prize.width() / 2.1);
                self.add(ornaments::star(
                    prize.center() + (side * x * reach, y * reach),
                    radius * reach,
                    fill,
                    edge,
                ));
            }
        }
        self.add(self.text().set(&self.say("certificate_to"), slice(area, 0.44, 0.5)));
        self.name_or_line(2.2, slice(area, 0.5, 0.65));
        self.add(self.text().set(&self.say("certificate_for"), slice(area, 0.65, 0.73)));
        self.parade(slice(area, 0.755, 0.83), 0);
        for (key, from) in [("certificate_date", 0.03), ("certificate_signed", 0.55)] {
            let label = column(slice(area, 0.945, 1.0), from, from + 0.42);
            self.add([ornaments::rule(label.x0, label.x1, label.y0, self.style.ink)]);
            self.add(self.small().set(&self.say(key), label));
        }
        self.bookmark = Some(title);
    }

    pub fn doodle(&mut self) {
        let title =
            self.book.words.say_another("doodle_title", &self.book.values(), self.number / 2);
        let body = self.heading(&title);
        self.add([Item::stroke(
            body.inset(-HAIRLINE).to_rounded_rect(8.0 * self.frames.unit),
            self.accent(),
            0.6,
        )]);
        self.footer();
    }

    pub fn notes(&mut self) {
        let body = self.heading(&self.say("notes_title"));
        let count = (body.height() / (2.3 * self.text().size)).floor();
        let (accent, level) =
            (self.accent(), |line: u32| body.y0 + body.height() * f64::from(line) / count);
        self.add(
            (1..=count as u32).map(|line| ornaments::rule(body.x0, body.x1, level(line), accent)),
        );
        self.footer();
    }

    pub fn credits(&mut self) {
        let area = self.mount();
        let hero = slice(area, 0.08, 0.4);
        self.add(self.book.decorations.first().map(|picture| self.style.picture(picture, hero)));
        self.add(self.display(1.8).set(&self.say("closing_title"), slice(area, 0.44, 0.57)));
        self.add(self.text().set(&self.say("closing"), slice(area, 0.57, 0.67)));
        self.parade(slice(area, 0.71, 0.8), 1);
        let credits =
            ["credit_bookc", "credit_pictures", "credit_fonts"].map(|key| self.say(key)).join("\n");
        self.add(self.small().set(&credits, slice(area, 0.84, 1.0)));
    }

    /// The pictures' licence demands a credit even where the credits page is left out.
    pub fn credit_line(&mut self) {
        let below = self.safe.y1 - self.frames.footer_height();
        let top = below - self.frames.footer_gap() - self.frames.credit_overflow + ABOVE_CREDIT;
        let strip = Rect { y0: top, y1: below, ..self.safe };
        self.on_label(Type { size: 0.0, ..self.small() }.set(&self.say("credit_short"), strip));
    }
}
