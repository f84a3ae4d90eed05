//! A page with one puzzle: title, story, figure, panels, stars and the way to its answer.

use super::canvas::Canvas;
use super::ornaments::{self, HAIRLINE};
use super::panels::PanelSetter;
use super::paragraph::Type;
use super::ramp::{Entry, MOST_STARS};
use super::staging;
use crate::geometry::{Affine, Point, Rect, Vec2};
use crate::model::Header;
use crate::puzzle::{BACKING, View};
use crate::scene::{Color, Item};

impl Canvas<'_> {
    /// Gives where each puzzle's frame lies.
    pub fn puzzle_page(
        &mut self,
        entry: &Entry,
        header_height: f64,
        answer_page: Option<usize>,
        view: View,
    ) -> Vec<Vec2> {
        let (page, puzzle, unit) = (entry.page, &entry.puzzles[0], self.frames.unit);
        let body = self.frames.body(self.number, header_height);
        let body = staging::framed(self.book, page, body, self.frames);
        let setter = PanelSetter::new(self.template, self.frames, page.age);
        let set = setter.set(puzzle, body, self.frames.footer_middle(self.number), &self.style);
        let is_alone = entry.puzzles.len() == 1;
        if let Some(background) = &page.background {
            let patch = |area: Rect| {
                Item::fill(
                    area.inset(0.6 * BACKING * unit).to_rounded_rect(5.0 * unit),
                    Color::WHITE,
                )
            };
            self.add([background.covering(self.edge)]);
            let backing = Affine::translate(set.origin) * puzzle.backing();
            self.add(is_alone.then(|| Item::fill(backing, Color::WHITE)));
            self.add([patch(Rect { y0: self.safe.y1 - self.frames.footer_height(), ..self.safe })]);
            self.add(
                (self.template.header != Header::Wave)
                    .then(|| patch(Rect { y1: body.y0 - 6.0 * unit, ..self.safe })),
            );
        } else {
            self.open_scene(page.setting, &puzzle.facts.identity);
        }

        let title = entry.phrase(&page.wording.title, self.book);
        let (title_row, story_area) = self.frames.heading(self.number, header_height);
        let story = self.story(entry, story_area);
        if self.stage.is_some() {
            self.banner(&title, title_row, story);
        } else {
            if page.background.is_none() && is_alone {
                self.fill_spare(body, set.taken);
            }
            self.header(&title, header_height);
            self.add(story);
        }
        if self.book.parts.is_worksheet {
            self.name_and_date();
        }
        let origins = if is_alone {
            self.stand(puzzle, set.origin, view);
            vec![set.origin]
        } else {
            self.stand_all(entry.puzzles, body, view)
        };
        self.footer();
        if page.stars != Some(0) {
            self.stars(entry.level, self.frames.in_footer(self.number, 0.0, 0.2));
        }
        if is_alone {
            self.lay_cards(set.cards);
        }
        self.on_label(set.in_footer);
        if let Some(number) = answer_page {
            let pointer =
                self.book.words.say("answer_reference", &self.book.values().with("page", number));
            let outward = self.small().aligned((self.number % 2) as f64);
            self.on_label(outward.set(&pointer, self.frames.in_footer(self.number, 0.78, 1.0)));
        }
        self.bookmark = Some(title);
        origins
    }

    fn story(&self, entry: &Entry, area: Rect) -> Vec<Item> {
        let sentences = entry.page.wording.sentences.iter().map(|one| entry.phrase(one, self.book));
        let sentences = entry.line.clone().into_iter().chain(sentences);
        let sentences: Vec<_> = sentences.filter(|sentence| !sentence.is_empty()).collect();
        let story = Type { size: self.frames.text_size(entry.page.age), ..self.text() };
        // A line for each sentence reads best, where they fit that way.
        let own_lines = sentences.join("\n");
        let fits = Type { size: 0.85 * story.size, ..story }.fits(&own_lines, area.size());
        story.set(&if fits { own_lines } else { sentences.join(" ") }, area)
    }

    /// A low, wide puzzle would leave the page bare above and below it.
    fn fill_spare(&mut self, body: Rect, drawn: Rect) {
        let unit = self.frames.unit;
        let spare = [Rect { y1: drawn.y0, ..body }, Rect { y0: drawn.y1, ..body }];
        for strip in
            spare.into_iter().filter(|strip| strip.height() > 20.0 * unit && self.template.pictures)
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

    fn stars(&mut self, level: u32, area: Rect) {
        let (pitch, gold) = (area.width() / f64::from(MOST_STARS), self.template.colors.star);
        let edge = if self.style.line_art { self.style.ink } else { gold };
        let star = |i: u32| {
            let centre = Point::new(area.x0 + (f64::from(i) + 0.5) * pitch, area.center().y);
            let radius = (0.46 * pitch).min(0.4 * area.height()) - HAIRLINE / 2.0;
            ornaments::star(centre, radius, if i < level { gold } else { Color::WHITE }, edge)
        };
        self.on_label((0..MOST_STARS).flat_map(star).collect());
    }
}
