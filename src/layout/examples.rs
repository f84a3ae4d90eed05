//! The pages that show each kind of puzzle, unsolved and solved.

use super::Frames;
use super::canvas::Canvas;
use super::ornaments::{self, column, slice};
use super::paragraph::Type;
use crate::geometry::{Rect, Size};
use crate::model::{Book, ExampleWords};
use crate::puzzle::{Verified, View};

/// Examples are made at this size, in millimetres, and printed smaller.
pub const FRAME: Size = Size::new(112.0, 112.0);
const MOST_A_PAGE: usize = 3;

/// As many as leave every figure legible and every rule whole.
pub fn per_page(book: &Book, shown: &[ExampleWords], frames: &Frames) -> usize {
    let face = &book.template.text_face;
    let holds = |count: usize, example: &ExampleWords| {
        let [_, rules, figure, _] =
            arrange_example(row(frames.plain_body(), 0, count, frames), count);
        let text = book.words.fill_roughly(&example.rules, &book.values());
        figure.size().min_side() >= example.space.miniature.mm()
            && Type::measuring(face, Type::LEAST_PLANNED).fits(&text, rules.size())
    };
    (1..=MOST_A_PAGE).rfind(|&count| shown.iter().all(|one| holds(count, one))).unwrap_or(1)
}

fn row(body: Rect, index: usize, count: usize, frames: &Frames) -> Rect {
    let (index, count) = (index as f64, count as f64);
    slice(body, index / count, (index + 1.0) / count).inflate(0.0, -2.5 * frames.unit)
}

impl Canvas<'_> {
    pub fn examples(&mut self, examples: &[ExampleWords], puzzles: &[Verified]) {
        let body = self.heading(&self.say("examples_title"));
        self.footer();
        let unit = self.frames.unit;
        for (i, (example, puzzle)) in examples.iter().zip(puzzles).enumerate() {
            let row = row(body, i, puzzles.len(), self.frames);
            let [heading, rules, before, after] = arrange_example(row, puzzles.len());
            let values = self.book.values().and(&puzzle.facts.values);
            let align = if heading.width() < row.width() { 0.0 } else { 0.5 };
            let subtitle = Type {
                size: (0.62 * self.frames.title_size).max(1.15 * self.text().size),
                ..self.display(1.0)
            };
            self.add(
                subtitle
                    .aligned(align)
                    .set(&self.book.words.fill(&example.title, &values), heading),
            );
            self.add(
                self.text()
                    .aligned(align)
                    .set(&self.book.words.fill(&example.rules, &values), rules),
            );
            self.small_puzzle(puzzle, View::Puzzle, before, self.style.tint);
            self.small_puzzle(puzzle, View::Answer, after, self.style.tint);
            let (between, toward) = (
                before.center().midpoint(after.center()),
                (after.center() - before.center()).normalize() * 3.5 * unit,
            );
            self.add(self.style.arrow(between - toward, between + toward, self.accent()));
            self.add(
                (i > 0)
                    .then(|| ornaments::rule(row.x0, row.x1, row.y0 - 2.5 * unit, self.accent())),
            );
        }
    }
}

/// Places for an example's title, rules, puzzle and answer. Fewer examples are drawn larger.
fn arrange_example(row: Rect, examples: usize) -> [Rect; 4] {
    match examples {
        1 => {
            let pair = slice(row, 0.24, 1.0);
            [
                slice(row, 0.0, 0.07),
                slice(row, 0.07, 0.22),
                column(slice(pair, 0.0, 0.56), 0.0, 0.47),
                column(slice(pair, 0.44, 1.0), 0.53, 1.0),
            ]
        }
        2 => {
            let pair = slice(row, 0.3, 1.0);
            [
                slice(row, 0.0, 0.11),
                slice(row, 0.11, 0.28),
                column(pair, 0.03, 0.46),
                column(pair, 0.54, 0.97),
            ]
        }
        _ => {
            let words = column(row, 0.0, 0.33);
            [
                slice(words, 0.08, 0.28),
                slice(words, 0.28, 0.92),
                column(row, 0.35, 0.65),
                column(row, 0.7, 1.0),
            ]
        }
    }
}
