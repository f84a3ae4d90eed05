//! Small puzzles that share a page, each in a cell under its number.

use super::canvas::Canvas;
use crate::geometry::{Affine, Circle, FLATNESS, Insets, Rect, Shape, Size, Vec2};
use crate::puzzle::{Verified, View};
use crate::scene::{Color, Item};

/// Round each figure, and above it for its number, in millimetres.
const MARGIN: Insets = Insets::new(3.5, 9.5, 3.5, 3.0);
const BADGE_RADIUS: f64 = 3.6;

/// What each of `count` puzzles has of a page's `body`.
pub fn cell(body: Size, count: usize) -> Size {
    cells(body.to_rect(), count)[0].size()
}

/// In reading order, and as near to square as can be.
fn cells(body: Rect, count: usize) -> Vec<Rect> {
    if count == 1 {
        return vec![body];
    }
    let size = |columns: usize| {
        Size::new(body.width() / columns as f64, body.height() / (count / columns) as f64)
    };
    let whole = (1..=count).filter(|&columns| count.is_multiple_of(columns));
    let columns =
        whole.max_by(|&a, &b| size(a).min_side().total_cmp(&size(b).min_side())).unwrap_or(1);
    let Size { width, height } = size(columns);
    let cell = |i: usize| {
        let offset = Vec2::new((i % columns) as f64 * width, (i / columns) as f64 * height);
        Rect::from_origin_size(body.origin() + offset, (width, height)) - MARGIN
    };
    (0..count).map(cell).collect()
}

impl Canvas<'_> {
    /// Gives where each one's frame lies.
    pub fn stand_all(&mut self, puzzles: &[Verified], body: Rect, view: View) -> Vec<Vec2> {
        let stand = |(i, (puzzle, cell)): (usize, (&Verified, Rect))| {
            let origin = cell.center() - puzzle.facts.extent.center();
            if self.stage.is_none() {
                self.add([Item::fill(Affine::translate(origin) * puzzle.backing(), Color::WHITE)]);
            }
            self.stand(puzzle, origin, view);
            let top = puzzle.facts.extent.y0 + origin.y;
            let badge = Circle::new((cell.center().x, top - 1.4 * BADGE_RADIUS), BADGE_RADIUS);
            if let Some(stage) = &mut self.stage {
                stage.clear(badge.to_path(FLATNESS), 1.2);
            }
            self.add(self.tinted(badge, self.style.tint));
            let number = (i + 1).to_string();
            self.add(self.style.centred(&number, badge.center, 1.3 * BADGE_RADIUS, self.style.ink));
            origin
        };
        puzzles.iter().zip(cells(body, puzzles.len())).enumerate().map(stand).collect()
    }
}
