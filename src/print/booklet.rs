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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::Color;

    #[test]
    fn eight_pages_fold_into_order() {
        let size = Size::new(4.0, 4.0);
        let pages: Vec<_> = (1..=8)
            .map(|number| Scene::new(size, vec![Item::fill(size.to_rect(), Color([number; 3]))]))
            .collect();
        let read =
            |side: &Scene| [2, 6].map(|x| crate::export::png::render(side, 1.0).get_pixel(x, 2)[0]);
        assert_eq!(
            impose(&pages).iter().map(read).collect::<Vec<_>>(),
            [[8, 1], [2, 7], [6, 3], [4, 5]]
        );
    }
}
