//! A page with one puzzle: title, story, stars, boxes to tick and the way to its answer.

use super::canvas::Canvas;
use super::ornaments::{self, HAIRLINE, column};
use super::paragraph::Type;
use super::ramp::{Entry, MOST_STARS};
use super::{Phrase, Values};
use crate::geometry::{Affine, Point, Rect, Vec2, square};
use crate::puzzle::{BACKING, Verified, View};
use crate::scene::{Color, Item};

/// `values` with the numbers that only the finished puzzle knows.
pub fn with_numbers(values: Values, puzzle: &Verified) -> Values {
    puzzle.facts.numbers.iter().fold(values, |values, &(blank, number)| values.with(blank, number))
}

impl Canvas<'_> {
    pub fn phrase(&self, phrase: &Phrase, entry: &Entry) -> String {
        self.book.words.fill(phrase, &with_numbers(entry.page.values.clone(), entry.puzzle))
    }

    /// Gives where the puzzle's frame lies.
    pub fn puzzle_page(&mut self, entry: &Entry, answer_page: Option<usize>, view: View) -> Vec2 {
        let (page, unit) = (entry.page, self.frames.unit);
        let header_height = self.frames.header_height(page.puzzle.age);
        let body = self.frames.body(self.number, header_height);
        let origin = body.center() - entry.puzzle.facts.extent.center();
        if let Some(background) = &page.background {
            let panel = |area: Rect| {
                Item::fill(
                    area.inset(0.6 * BACKING * unit).to_rounded_rect(5.0 * unit),
                    Color::WHITE,
                )
            };
            self.add([
                background.covering(self.edge),
                Item::fill(Affine::translate(origin) * entry.puzzle.backing(), Color::WHITE),
                panel(Rect { y0: self.safe.y1 - self.frames.footer_height(), ..self.safe }),
            ]);
            self.add(
                (self.book.template.header != super::Header::Wave)
                    .then(|| panel(Rect { y1: body.y0 - 6.0 * unit, ..self.safe })),
            );
        } else {
            self.fill_spare(body, entry.puzzle.facts.extent + origin);
        }

        let title = self.phrase(&page.title, entry);
        let story_area = self.header(&title, header_height);
        let sentences: Vec<_> =
            page.story.iter().map(|phrase| self.phrase(phrase, entry)).collect();
        let story = Type { size: self.frames.text_size(page.puzzle.age), ..self.text() };
        // A line for each sentence reads best, where they fit that way.
        let own_lines =
            sentences.iter().all(|sentence| 0.85 * story.width(sentence) <= story_area.width());
        self.add(story.set(&sentences.join(if own_lines { "\n" } else { " " }), story_area));
        self.add([Item::moved(Affine::translate(origin), entry.puzzle.draw(view, &self.style))]);
        self.puzzle_footer(entry, answer_page);
        self.bookmark = Some(title);
        origin
    }

    /// A low, wide puzzle would leave the page bare above and below it.
    fn fill_spare(&mut self, body: Rect, drawn: Rect) {
        let unit = self.frames.unit;
        let spare = [Rect { y1: drawn.y0, ..body }, Rect { y0: drawn.y1, ..body }];
        for strip in spare
            .into_iter()
            .filter(|strip| strip.height() > 20.0 * unit && self.book.template.pictures)
        {
            let color = if self.style.line_art { self.style.ink } else { self.style.tint };
            self.add(ornaments::confetti(
                strip.inset(-7.0 * unit),
                unit,
                color,
                self.style.line_art,
                |_| false,
            ));
        }
    }

    fn puzzle_footer(&mut self, entry: &Entry, answer_page: Option<usize>) {
        let (page, row) = (entry.page, self.footer());
        let number_on_right = self.number % 2 == 1;
        let from_inside = |from: f64, to: f64| {
            if number_on_right { column(row, from, to) } else { column(row, 1.0 - to, 1.0 - from) }
        };
        if page.stars != Some(0) {
            self.stars(entry.level, from_inside(0.0, 0.2));
        }
        let middle = from_inside(0.23, 0.76);
        if let Some((picture, count)) = &page.ticks {
            let pitch = (middle.width() / *count as f64).min(2.05 * row.height());
            for i in 0..*count {
                let centre = Point::new(
                    middle.center().x + (i as f64 - (count - 1) as f64 / 2.0) * pitch,
                    row.center().y,
                );
                let tick_box =
                    square(centre + (0.2 * pitch, 0.0), 0.33 * pitch).to_rounded_rect(0.07 * pitch);
                self.add([
                    self.style.picture(picture, square(centre - (0.22 * pitch, 0.0), 0.4 * pitch)),
                    Item::stroke(tick_box, self.style.ink, 0.45),
                ]);
            }
        }
        self.add(
            page.hint
                .iter()
                .flat_map(|hint| self.small().set(&self.phrase(hint, entry), middle))
                .collect::<Vec<_>>(),
        );
        if let Some(number) = answer_page {
            let pointer =
                self.book.words.say("answer_reference", &self.book.values().with("page", number));
            self.add(
                self.small()
                    .aligned(f64::from(number_on_right))
                    .set(&pointer, from_inside(0.78, 1.0)),
            );
        }
    }

    fn stars(&mut self, level: u32, area: Rect) {
        let (pitch, gold) = (area.width() / f64::from(MOST_STARS), self.book.template.colors.star);
        let edge = if self.style.line_art { self.style.ink } else { gold };
        for i in 0..MOST_STARS {
            let centre = Point::new(area.x0 + (f64::from(i) + 0.5) * pitch, area.center().y);
            let radius = (0.46 * pitch).min(0.4 * area.height()) - HAIRLINE / 2.0;
            self.add(ornaments::star(
                centre,
                radius,
                if i < level { gold } else { Color::WHITE },
                edge,
            ));
        }
    }
}
