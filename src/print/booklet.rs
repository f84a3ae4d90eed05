//! Imposes pages two to a side, so that the stack can be folded and stapled.

use crate::geometry::{Affine, Size};
use crate::scene::{Item, Scene};

/// `pages` come in fours. Print the sides double-sided, flipping on the short edge.
pub fn impose(pages: &[Scene]) -> Vec<Scene> {
    let side = |number: usize| {
        let (early, late) = (&pages[number], &pages[pages.len() - 1 - number]);
        let (left, right) = if number.is_multiple_of(2) { (late, early) } else { (early, late) };
        let place = |page: &Scene, x: f64| {
            Item::moved(
                Affine::translate((x, 0.0)),
                vec![Item::clipped(page.size.to_rect(), page.items.clone())],
            )
        };
        let size = Size::new(2.0 * left.size.width, left.size.height);
        Scene::new(size, vec![place(left, 0.0), place(right, left.size.width)])
    };
    (0..pages.len() / 2).map(side).collect()
}
