//! A user's picture beside what was traced from it.

use super::paragraph::Type;
use crate::art::Picture;
use crate::geometry::{Affine, Rect, Size, fit};
use crate::puzzle::Style;
use crate::scene::{self, Color, Item, Scene};
use crate::text::{Bundled, Typeface};

/// In millimetres.
const CARD: f64 = 88.0;
const MARGIN: f64 = 6.0;
const CAPTION: f64 = 9.0;
const LINE: f64 = 0.5;

/// The file with its outline, the picture as it will print, and the parts that a maze will have.
pub fn tracing(picture: &Picture) -> Scene {
    let (style, face) = (Style::default(), Typeface::new(Bundled::Andika.font(), []));
    let label = Type::new(&face, 4.0, style.ink);
    let [first, second, third] = [0.0, 1.0, 2.0].map(|column| {
        Rect::from_origin_size((MARGIN + column * (CARD + MARGIN), MARGIN), (CARD, CARD))
    });
    let mut items = Vec::new();
    for (card, caption) in
        [(first, "The outline"), (second, "As it prints"), (third, "Parts, face and patterns")]
    {
        items.push(Item::fill(card.to_rounded_rect(3.0), style.tint.mix(Color::WHITE, 0.45)));
        items.extend(label.set(caption, Rect { y0: card.y1, y1: card.y1 + CAPTION, ..card }));
    }
    let outline = |placement: Affine, color| {
        Item::stroke(placement * picture.silhouette().to_path(), color, LINE)
    };
    let whole = fit(scene::bounds(picture.original()).unwrap_or(picture.bounds), first.inset(-2.0));
    items.extend([Item::moved(whole, picture.original().to_vec()), outline(whole, style.route)]);
    items.push(style.picture(picture, second.inset(-MARGIN)));
    let placement = fit(picture.bounds, third.inset(-MARGIN));
    items.push(Item::fill(placement * picture.silhouette().to_path(), Color::WHITE));
    items.extend(style.anatomy(picture, placement));
    Scene::new(Size::new(third.x1 + MARGIN, third.y1 + CAPTION + MARGIN / 2.0), items)
}
