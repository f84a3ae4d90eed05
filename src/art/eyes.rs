//! Finds a picture's eyes. Paled under walls they read as smudges, so mazes draw them apart.

use kurbo::PathEl;
use serde::{Deserialize, Serialize};

use super::SIDE;
use crate::geometry::{BezPath, Point, Shape, Vec2, heading};
use crate::scene::Item;

/// More dark dots than this are spots, seeds or buttons.
const MOST: usize = 3;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Eye {
    pub centre: Point,
    pub radii: Vec2,
}

pub fn split(art: &[Item]) -> (Vec<Item>, Vec<Eye>) {
    // Where there are spots as well, the eyes are the darkest dots.
    let splits =
        [0.36, 0.28, 0.24, 0.2, 0.17].into_iter().map(|lightest| split_darker(art, lightest));
    splits
        .into_iter()
        .find(|(_, eyes)| eyes.len() <= MOST)
        .unwrap_or_else(|| (art.to_vec(), Vec::new()))
}

fn split_darker(art: &[Item], lightest: f64) -> (Vec<Item>, Vec<Eye>) {
    let mut eyes = Vec::new();
    let mut rest = art.to_vec();
    for (layer, item) in rest.iter_mut().enumerate() {
        let Item::Fill { path, color, .. } = item else { continue };
        if color.luma() < lightest {
            let pieces = path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)));
            let others = pieces.filter(|piece| {
                as_eye(piece, (layer, color.luma()), art).map(|eye| eyes.push(eye)).is_none()
            });
            *path = others.flatten().copied().collect::<BezPath>();
        }
    }
    (rest, eyes)
}

/// A small, round, visible dot with lighter paint round it.
fn as_eye(piece: &[PathEl], (layer, luma): (usize, f64), art: &[Item]) -> Option<Eye> {
    let bounds = piece.bounding_box();
    let (long, short) = (bounds.size().max_side(), bounds.size().min_side());
    let fullness = piece.area().abs() / bounds.area();
    if !(0.02 * SIDE..0.21 * SIDE).contains(&long)
        || long > 2.3 * short
        || !(0.62..0.91).contains(&fullness)
    {
        return None;
    }
    let eye = Eye { centre: bounds.center(), radii: bounds.size().to_vec2() / 2.0 };
    let ring = |reach: f64| {
        (0..8).map(move |i| {
            let toward = heading(0.3 + f64::from(i) * std::f64::consts::FRAC_PI_4) * reach;
            top_paint(art, eye.centre + Vec2::new(toward.x * eye.radii.x, toward.y * eye.radii.y))
        })
    };
    let showing = ring(0.45).filter(|paint| paint.is_some_and(|(top, _)| top == layer)).count();
    let lighter = ring(1.3).flatten().filter(|(_, beside)| *beside > luma + 0.02).count();
    // An eye on a stalk has bare paper round most of it. A wheel has too, but is larger and lower.
    let is_high = eye.centre.y < 0.55 * SIDE && long < 0.14 * SIDE;
    let bare = if is_high && lighter > 0 { ring(1.3).filter(Option::is_none).count() } else { 0 };
    (showing >= 6 && lighter + bare >= 7).then_some(eye)
}

/// The layer and lightness of what shows at `point`.
fn top_paint(art: &[Item], point: Point) -> Option<(usize, f64)> {
    art.iter().enumerate().rev().find_map(|(layer, item)| {
        let Item::Fill { path, color, even_odd } = item else { return None };
        let winding = path.winding(point);
        (if *even_odd { winding % 2 != 0 } else { winding != 0 }).then(|| (layer, color.luma()))
    })
}
