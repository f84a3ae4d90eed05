//! The title page, and the copyright page behind it.

use super::canvas::Canvas;
use super::frames::LEADING;
use super::ornaments::{self, column, slice};
use super::paragraph::Type;
use crate::geometry::Rect;

impl Canvas<'_> {
    pub fn title_page(&mut self) {
        let (book, area) = (self.book, self.mount());
        let imprint = &book.imprint;
        let said = |text: &Option<String>| text.clone().unwrap_or_default();
        self.add(
            self.display(2.0).colored(self.accent()).set(&book.title, slice(area, 0.03, 0.27)),
        );
        self.add(self.display(0.8).set(&said(&imprint.subtitle), slice(area, 0.27, 0.38)));
        self.add(self.text().set(&self.volume().unwrap_or_default(), slice(area, 0.38, 0.43)));
        self.decorate(0, column(slice(area, 0.46, 0.73), 0.3, 0.7));
        for (which, from) in [(1, 0.06), (2, 0.76)] {
            self.decorate(which, column(slice(area, 0.6, 0.73), from, from + 0.18));
        }
        self.add(self.display(0.9).set(&said(&imprint.author), slice(area, 0.77, 0.87)));
        if let Some(publisher) = &imprint.publisher {
            let foot = column(slice(area, 0.92, 1.0), 0.1, 0.9);
            let rule = column(foot, 0.35, 0.65);
            self.add([ornaments::rule(rule.x0, rule.x1, rule.y0, self.accent())]);
            self.add(Type { size: 1.25 * self.small().size, ..self.text() }.set(publisher, foot));
        }
    }

    /// Small type at the foot of the page.
    pub fn copyright_page(&mut self) {
        let (book, imprint) = (self.book, &self.book.imprint);
        let lines =
            |lines: &[Option<String>]| Vec::from_iter(lines.iter().flatten().cloned()).join("\n");
        let published = imprint.publisher.as_ref().map(|publisher| {
            book.words.say("published_by", &book.values().with("publisher", publisher))
        });
        let credits = ["credit_bookc", "credit_pictures", "credit_fonts"].map(|key| self.say(key));
        let paragraphs = [
            lines(&[Some(book.title.replace('\n', " ")), imprint.subtitle.clone(), self.volume()]),
            imprint.copyright.clone().unwrap_or_default(),
            lines(&[published, imprint.isbn.as_ref().map(|isbn| format!("ISBN {isbn}"))]),
            credits.join(" "),
        ];
        let text = Vec::from_iter(paragraphs.into_iter().filter(|it| !it.is_empty())).join("\n\n");
        let (type_, area) = (self.small().aligned(0.0), self.frames.body(self.number, 0.0));
        let height = (type_.height(&text, area.width()) + LEADING * type_.size).min(area.height());
        self.add(type_.set(&text, Rect { y0: area.y1 - height, ..area }));
    }

    /// "Volume 2".
    pub fn volume(&self) -> Option<String> {
        let values = self.book.values().with("volume", self.book.imprint.volume?);
        Some(self.book.words.say("volume", &values))
    }
}
