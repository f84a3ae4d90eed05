//! The answer key: several puzzles a page, drawn small with their answers.

use super::Frames;
use super::canvas::Canvas;
use super::frames::LEADING;
use super::paragraph::Type;
use crate::geometry::{Affine, Rect, Size, fit, scale_to_fit};
use crate::puzzle::{Style, Verified, View};
use crate::scene::{Color, Item};

pub const ANSWERS_PER_PAGE: [usize; 5] = [1, 2, 4, 6, 9];

pub struct Answer<'a> {
    pub caption: String,
    pub puzzle: &'a Verified,
    pub tint: Color,
}

/// The space for each drawing.
pub fn answer_size(frames: &Frames, per_page: usize) -> Size {
    let body = frames.body(1, frames.title_height() + frames.ornament_height());
    parts(frames, cells(frames, body, per_page, per_page)[0]).1.size()
}

/// Places for `count` answers in a grid made for `per_page`. A short last row is centred.
fn cells(frames: &Frames, body: Rect, per_page: usize, count: usize) -> Vec<Rect> {
    let (few, many) = (per_page.isqrt(), per_page / per_page.isqrt());
    let (columns, rows) = if body.width() > body.height() { (many, few) } else { (few, many) };
    let size = Size::new(body.width() / columns as f64, body.height() / rows as f64);
    let top = body.y0 + (rows - count.div_ceil(columns)) as f64 * size.height / 2.0;
    let cell = |i: usize| {
        let (row, column) = (i / columns, i % columns);
        let indent = columns.saturating_sub(count - row * columns) as f64 / 2.0;
        let corner =
            (body.x0 + (column as f64 + indent) * size.width, top + row as f64 * size.height);
        Rect::from_origin_size(corner, size).inset(-2.0 * frames.unit)
    };
    (0..count).map(cell).collect()
}

/// The caption's strip and the drawing's space.
fn parts(frames: &Frames, cell: Rect) -> (Rect, Rect) {
    let caption = Rect { y1: cell.y0 + 2.0 * LEADING * frames.small_size(), ..cell };
    (caption, Rect { y0: caption.y1, ..cell }.inset(-2.5 * frames.unit))
}

impl Canvas<'_> {
    /// Gives where each puzzle's area is drawn.
    pub fn answers(&mut self, answers: &[Answer], per_page: usize) -> Vec<Rect> {
        let body = self.heading(&self.say("answers_title"));
        self.footer();
        // A page with few answers gives them the space that is left.
        let per_page = ANSWERS_PER_PAGE
            .into_iter()
            .find(|&places| places >= answers.len())
            .unwrap_or(per_page);
        let (unit, mut areas) = (self.frames.unit, Vec::new());
        for (answer, cell) in answers.iter().zip(cells(self.frames, body, per_page, answers.len()))
        {
            let (caption, space) = parts(self.frames, cell);
            let card = cell.to_rounded_rect(3.5 * unit);
            if self.style.line_art {
                self.add([Item::stroke(card, self.style.ink, 0.35)]);
            } else {
                self.add([
                    Item::clipped(card, vec![Item::fill(caption, answer.tint)]),
                    Item::stroke(card, answer.tint, 0.7),
                ]);
            }
            let label = Type {
                face: &self.book.template.number_face,
                size: 1.1 * self.frames.small_size(),
                ..self.text()
            };
            self.add(label.set(&answer.caption, caption.inflate(-2.0 * unit, 0.0)));
            let transform = self.small_puzzle(answer.puzzle, View::Answer, space, answer.tint);
            areas.push(transform.transform_rect_bbox(answer.puzzle.facts.area));
        }
        areas
    }

    pub fn small_puzzle(
        &mut self,
        puzzle: &Verified,
        view: View,
        space: Rect,
        tint: Color,
    ) -> Affine {
        let extent = puzzle.facts.extent;
        let style =
            Style { zoom: scale_to_fit(extent.size(), space.size()), tint, ..self.style.clone() };
        self.add([Item::moved(fit(extent, space), puzzle.draw(view, &style))]);
        fit(extent, space)
    }
}
