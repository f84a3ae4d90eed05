//! The answer key: several puzzles a page, drawn small with their answers.

use std::cmp::Reverse;
use std::ops::Range;

use super::Frames;
use super::canvas::Canvas;
use super::frames::LEADING;
use super::paragraph::Type;
use crate::geometry::{Affine, Rect, Size, fit, scale_to_fit};
use crate::model::{ANSWERS_PER_PAGE, Book};
use crate::puzzle::{Style, Verified, View};
use crate::scene::{Color, Item};
use crate::units::Mm;

pub struct Answer<'a> {
    pub caption: String,
    pub puzzle: &'a Verified,
    pub tint: Color,
}

/// How the answers share out among pages. A large answer goes on a page with fewer, after the
/// rest, if that makes the key shorter than setting them all at its size.
pub struct KeyPlan {
    /// For each page of the spec and then the cover, the most answers that can share its page.
    densities: Vec<usize>,
}

impl KeyPlan {
    /// `puzzles` may be more or fewer than the book has. Any more are like its last.
    pub fn of(book: &Book, puzzles: usize) -> Self {
        let frames = Frames::new(&book.template, &book.print, 2 * puzzles);
        let side = |count| parts(&frames, cells(&frames, frames.plain_body(), count, count)[0]).1;
        let sides = ANSWERS_PER_PAGE.map(|count| (count, Mm(side(count).size().min_side())));
        let density = |needed: Mm| {
            let most = book.template.answers_per_page;
            sides
                .iter()
                .rfind(|(count, side)| *count <= most && *side >= needed)
                .map_or(1, |fit| fit.0)
        };
        let mut densities: Vec<_> =
            book.pages.iter().map(|page| density(page.space.miniature)).collect();
        densities.resize(puzzles, densities.last().copied().unwrap_or(1));
        densities.extend(book.cover.map(|_| density(Mm(0.0))));

        let least = densities.iter().copied().min().unwrap_or(1);
        let (even, mixed) = (Self { densities: vec![least; densities.len()] }, Self { densities });
        if mixed.pages().len() < even.pages().len() { mixed } else { even }
    }

    /// Each page's answers, as places in [`Self::order`].
    pub fn pages(&self) -> Vec<Range<usize>> {
        let (mut pages, mut before) = (Vec::new(), 0);
        for density in ANSWERS_PER_PAGE.into_iter().rev() {
            let answers = self.densities.iter().filter(|&&own| own == density).count();
            let count = answers.div_ceil(density);
            // Spread evenly, so that the last page is not left with a single answer.
            let first = |page: usize| before + page * (answers / count) + page.min(answers % count);
            pages.extend((0..count).map(|page| first(page)..first(page + 1)));
            before += answers;
        }
        pages
    }

    /// The places of the book in the key's order. `in_spec` gives each place's page of the spec,
    /// and the cover's place comes after them all.
    pub fn order(&self, in_spec: &[usize]) -> Vec<usize> {
        let mut places: Vec<_> = (0..self.densities.len()).collect();
        places.sort_by_key(|&place| Reverse(self.densities[*in_spec.get(place).unwrap_or(&place)]));
        places
    }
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
    pub fn answers(&mut self, title: &str, answers: &[Answer]) -> Vec<Rect> {
        let body = self.heading(title);
        self.footer();
        // A page with few answers gives them the space that is left.
        let per_page = ANSWERS_PER_PAGE
            .into_iter()
            .find(|&places| places >= answers.len())
            .unwrap_or(answers.len());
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
                face: &self.template.number_face,
                size: 1.1 * self.frames.small_size(),
                ..self.text()
            };
            self.caption(answer, label, caption.inflate(-2.0 * unit, 0.0));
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
