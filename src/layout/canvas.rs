//! One page being drawn, with the furniture that most pages share.

use std::sync::Arc;

use super::Frames;
use super::ornaments::{self, HAIRLINE};
use super::paragraph::Type;
use super::staging::Stage;
use crate::art::{Picture, library, tone};
use crate::geometry::{
    Affine, Circle, FLATNESS, Insets, Point, Rect, Shape, Vec2, polyline, square,
};
use crate::model::{Book, Header, Template};
use crate::puzzle::Style;
use crate::scene::{Color, Item, Scene};

/// Coordinates start at the top left of the trim.
pub struct Canvas<'a> {
    pub book: &'a Book,
    /// The book's, but for a cover that has its own.
    pub template: &'a Template,
    pub frames: &'a Frames,
    pub number: usize,
    pub is_numbered: bool,
    pub trim: Rect,
    /// The edge of the bleed.
    pub edge: Rect,
    pub safe: Rect,
    pub style: Style,
    /// The book's, or those of the theme that the page drew from.
    pub decorations: &'a [Arc<Picture>],
    pub items: Vec<Item>,
    /// The scene behind the items, if the page has one.
    pub stage: Option<Stage>,
    /// A user's own picture lies under what is added from now on.
    pub is_on_art: bool,
    pub bookmark: Option<String>,
}

impl<'a> Canvas<'a> {
    pub fn page(book: &'a Book, frames: &'a Frames, number: usize) -> Self {
        Self::new(book, frames, number, frames.trim.to_rect(), book.print.bleed(number))
    }

    pub fn new(
        book: &'a Book,
        frames: &'a Frames,
        number: usize,
        trim: Rect,
        bleed: Insets,
    ) -> Self {
        let turn = if book.parts.one_sided { number / 2 } else { number };
        let style = super::style(&book.template, turn);
        Self {
            book,
            template: &book.template,
            frames,
            number,
            is_numbered: true,
            trim,
            edge: trim + bleed,
            safe: frames.safe(number),
            style,
            decorations: &book.decorations,
            items: Vec::new(),
            stage: None,
            is_on_art: false,
            bookmark: None,
        }
    }

    /// From these coordinates to the finished page's.
    pub fn offset(&self) -> Vec2 {
        -self.edge.origin().to_vec2()
    }

    pub fn finish(self) -> Scene {
        let offset = self.offset();
        let mut items = self.stage.map(Stage::finish).unwrap_or_default();
        items.extend(self.items);
        Scene {
            size: self.edge.size(),
            trim: self.trim + offset,
            items: vec![Item::moved(Affine::translate(offset), items)],
            bookmark: self.bookmark,
        }
    }

    pub fn add(&mut self, items: impl IntoIterator<Item = Item>) {
        self.items.extend(items);
    }

    pub fn say(&self, key: &str) -> String {
        self.book.words.say(key, &self.book.values().with("count", self.book.pages.len()))
    }

    /// `times` the size of a puzzle's title.
    pub fn display(&self, times: f64) -> Type<'a> {
        Type::measuring(&self.template.title_face, self.frames.title_size * times)
            .inked(&self.style)
    }

    pub fn text(&self) -> Type<'a> {
        Type::measuring(&self.template.text_face, self.frames.text_size(self.book.age))
            .inked(&self.style)
    }

    pub fn small(&self) -> Type<'a> {
        Type { size: self.frames.small_size(), ..self.text() }
    }

    /// The scene's own colour, or else the page's tint at full strength, for borders and large type.
    pub fn accent(&self) -> Color {
        match &self.stage {
            _ if self.style.line_art => self.style.ink,
            Some(stage) => stage.accent(),
            None => tone::with_luma(self.style.tint, 0.62),
        }
    }

    pub fn tinted(&self, shape: impl Shape, tint: Color) -> [Item; 1] {
        [match self.style.line_art {
            true => Item::stroke(shape, self.style.ink, ornaments::HAIRLINE),
            false => Item::fill(shape, tint),
        }]
    }

    pub fn decoration(&self, which: usize) -> Option<&'a Arc<Picture>> {
        let all = self.decorations;
        self.template.pictures.then(|| &all[which % all.len()])
    }

    pub fn decorate(&mut self, which: usize, area: Rect) {
        self.add(self.decoration(which).map(|picture| self.style.picture(picture, area)));
    }

    /// A row of the theme's pictures, as many as fit.
    pub fn parade(&mut self, area: Rect, first: usize) {
        let count =
            ((area.width() / area.height() / 1.35) as usize).clamp(1, self.book.decorations.len());
        for i in 0..count {
            let centre = Point::new(
                area.x0 + area.width() * (i as f64 + 0.5) / count as f64,
                area.center().y,
            );
            self.decorate(first + i, square(centre, area.height().min(area.width())));
        }
    }

    /// A library picture that is part of the page's design.
    pub fn emblem(&mut self, name: &str, area: Rect) {
        self.add(library::find(name).ok().map(|picture| self.style.picture(&picture, area)));
    }

    /// Draws the title and its ornament in the top `height` of the safe area, and gives what is
    /// left between them.
    pub fn header(&mut self, title: &str, height: f64) -> Rect {
        let (unit, safe, ink) = (self.frames.unit, self.safe, self.style.ink);
        let (row, between) = self.frames.heading(self.number, height);
        let ornament = between.y1;
        let strip = |left: f64, right: f64, depth: f64| {
            Rect::new(left, ornament + 2.0 * unit, right, ornament + (2.0 + depth) * unit)
        };
        match self.template.header {
            Header::Wave => {
                let wave = ornaments::wave(
                    strip(self.edge.x0, self.edge.x1, 4.5),
                    78.0 * unit,
                    self.number as f64 * 2.1,
                );
                self.add([Item::fill(ornaments::band(&wave, self.edge.y0), self.style.tint)]);
            }
            Header::Squiggle => {
                let wave = ornaments::wave(strip(safe.x0, safe.x1, 2.2), 12.0 * unit, 0.0);
                self.add([Item::stroke(polyline::to_path([wave]), ink, 0.5)]);
            }
            Header::Rule => {
                let (lines, accent) = (strip(safe.x0, safe.x1, 1.4), self.accent());
                self.add([
                    Item::fill(Rect { y1: lines.y0 + 0.7 * unit, ..lines }, accent),
                    ornaments::rule(safe.x0, safe.x1, lines.y1 + 0.3, accent),
                ]);
            }
        }
        let (display, side) = (self.display(1.0), row.height() * 0.95);
        self.add(display.set(title, row));
        let reach = display.width(title) / 2.0 + 0.95 * side;
        if reach + side / 2.0 <= row.width() / 2.0 {
            for (which, x) in [(0, -reach), (5, reach)] {
                self.decorate(
                    self.number + which,
                    square(row.center() + (x, -0.3 * unit), side * 0.9),
                );
            }
        }
        between
    }

    /// A header with a title alone. Gives the space beneath it.
    pub fn heading(&mut self, title: &str) -> Rect {
        let height = self.frames.title_height() + self.frames.ornament_height();
        self.header(title, height);
        self.frames.body(self.number, height)
    }

    /// Puts the page number in the outer corner.
    pub fn footer(&mut self) {
        if !self.is_numbered {
            return;
        }
        let row = Rect { y0: self.safe.y1 - self.frames.footer_height(), ..self.safe };
        let side = row.height();
        let x = if self.number % 2 == 1 { row.x1 - side / 2.0 } else { row.x0 + side / 2.0 };
        let bubble = Circle::new((x, row.center().y), side / 2.0);
        if let Some(stage) = &mut self.stage {
            stage.clear(bubble.to_path(FLATNESS), 0.7 * self.frames.unit);
        }
        match self.template.header {
            Header::Wave => self.add([Item::fill(bubble, self.style.tint)]),
            Header::Squiggle => self.add([Item::stroke(bubble, self.style.ink, HAIRLINE)]),
            Header::Rule => {}
        }
        let digits = Type::new(
            &self.template.number_face,
            (0.42 * side).max(self.frames.small_size()),
            self.style.ink,
        );
        self.add(digits.set(&self.number.to_string(), square(bubble.center, side * 0.9)));
    }

    /// A rounded border round the safe area, on a tinted page. Gives the space inside it.
    pub fn border(&mut self) -> Rect {
        let (unit, accent) = (self.frames.unit, self.accent());
        let corner = if self.template.header == Header::Rule { 1.0 } else { 10.0 * unit };
        let panel = self.safe.to_rounded_rect(corner);
        if self.template.header == Header::Wave {
            self.add([Item::fill(self.edge, self.style.tint), Item::fill(panel, Color::WHITE)]);
        }
        let inner = self.safe.inset(-3.0 * unit).to_rounded_rect(corner * 0.7);
        let weight = if self.style.line_art { 0.6 } else { 1.2 };
        self.add([
            Item::stroke(panel, accent, weight * unit),
            Item::stroke(inner, accent, HAIRLINE),
        ]);
        self.safe.inset(-11.0 * unit)
    }
}
