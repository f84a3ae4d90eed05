//! Changes to a sprite's own art: a part taken away, or a colour painted over.

use kurbo::PathEl;
use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use crate::art::{SIDE, tone};
use crate::geometry::{BezPath, Rect, Shape};
use crate::pixels::{Mask, Touch};
use crate::scene::{Color, Item, Scene, raster};
use crate::seed::Rng;

/// Dark ones and light ones, so that any colour has some that differ from it in grey.
const PAINTS: [Color; 8] = [
    Color([0xdd, 0x2e, 0x44]),
    Color([0x2a, 0x6b, 0xd0]),
    Color([0x8a, 0x48, 0xc4]),
    Color([0x12, 0x8a, 0x6d]),
    Color([0xff, 0xd6, 0x4a]),
    Color([0xff, 0xb8, 0xd4]),
    Color([0xa4, 0xde, 0xff]),
    Color([0xff, 0xb0, 0x4f]),
];
/// In grey, where black to white is 1: from old paint to new, and from a part to what is under it.
const REPAINT_CONTRAST: f64 = 0.26;
const PART_CONTRAST: f64 = 0.17;
/// Shades of one colour are this near in grey, and in hue, where red to blue is about 1.
const SHADES: (f64, f64) = (0.2, 0.22);
/// Of a sprite's box. Without a larger part it would look broken.
const LARGEST_PART: f64 = 0.17;
/// What a part carries may reach this far past it.
const SLACK: f64 = SIDE / 80.0;
/// Along the longer side of a silhouette.
const PIXELS: f64 = 48.0;
/// The most of a silhouette that its mirror image may cover, if a turn is to be seen.
const MOST_SYMMETRY: f64 = 0.76;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Edit {
    /// Leaves out each shape within `area`, from the item `first` on: a wheel goes with its hub.
    Without { first: usize, area: Rect },
    /// Every shade of `from` becomes that shade of `to`.
    Repaint { from: Color, to: Color },
}

/// One outline of an item.
struct Piece {
    item: usize,
    path: BezPath,
    bounds: Rect,
    color: Color,
}

impl Edit {
    pub fn apply(self, art: &[Item]) -> Vec<Item> {
        match self {
            Self::Without { first, area } => {
                let mut kept = art[..first].to_vec();
                for mut item in art[first..].iter().cloned() {
                    if let Item::Fill { path, .. } | Item::Stroke { path, .. } = &mut item {
                        let others =
                            outlines(path).filter(|one| !area.contains_rect(one.bounding_box()));
                        *path = others.flatten().collect();
                        if path.is_empty() {
                            continue;
                        }
                    }
                    kept.push(item);
                }
                kept
            }
            Self::Repaint { from, to } => tone::recolor(art, &|color| {
                let lighter = color.luma() - from.luma();
                match is_shade(color, from) {
                    true if lighter > 0.0 => to.mix(Color::WHITE, 1.5 * lighter),
                    true => to.mix(Color::BLACK, -lighter),
                    false => color,
                }
            }),
        }
    }
}

/// New paint for one of the colours that cover most.
pub fn repaint(art: &[Item], rng: &mut Rng) -> Option<Edit> {
    let pieces = pieces(art);
    let from = pieces.choose_weighted(rng, |piece| piece.path.area().powi(2)).ok()?.color;
    let stands_out = |to: &&Color| {
        (to.luma() - from.luma()).abs() >= REPAINT_CONTRAST && hue_gap(**to, from) > SHADES.1
    };
    let paints: Vec<_> = PAINTS.iter().filter(stands_out).collect();
    Some(Edit::Repaint { from, to: **paints.choose(rng)? })
}

/// The parts of at least this area that might come away cleanly.
pub fn parts(art: &[Item], bounds: Rect, least: f64, is_line_art: bool) -> Vec<Edit> {
    let pieces = pieces(art);
    let part = |piece: &Piece| {
        let (area, size) = (piece.bounds.inset(SLACK), piece.bounds.area());
        if size < least || size > LARGEST_PART * bounds.area() {
            return None;
        }
        let is_hole = |other: &Piece| {
            other.item == piece.item
                && other.bounds.area() > size
                && other.bounds.contains_rect(piece.bounds)
        };
        let is_stranded = |other: &Piece| {
            other.item > piece.item
                && other.bounds.area() < size
                && piece.bounds.contains(other.bounds.center())
                && !area.contains_rect(other.bounds)
        };
        let under = pieces
            .iter()
            .rfind(|other| other.item < piece.item && other.path.contains(piece.bounds.center()));
        // It is only shading, or the middle of a larger part.
        let is_slight = under.is_some_and(|under| {
            !is_line_art && (under.color.luma() - piece.color.luma()).abs() < PART_CONTRAST
                || under.bounds.area() < 2.0 * size
        });
        let is_clean =
            !is_slight && !pieces.iter().any(|other| is_hole(other) || is_stranded(other));
        is_clean.then_some(Edit::Without { first: piece.item, area })
    };
    pieces.iter().filter_map(part).collect()
}

/// Whether the edit leaves nothing hanging in the air, and makes no hole.
pub fn holds_together(art: &[Item], bounds: Rect, edit: Edit) -> bool {
    let [before, after] = [art, &edit.apply(art)].map(|art| {
        let pieces = silhouette(art, bounds).pieces(Touch::Corners);
        (pieces.len(), pieces.iter().map(|piece| piece.holes).sum::<usize>())
    });
    after.0 <= before.0 && after.1 <= before.1
}

/// Whether it plainly faces one way.
pub fn is_lopsided(art: &[Item], bounds: Rect) -> bool {
    let mask = silhouette(art, bounds);
    let shared =
        |row: &[bool]| row.iter().zip(row.iter().rev()).filter(|(a, b)| **a && **b).count();
    (mask.cells.chunks(mask.width).map(shared).sum::<usize>() as f64)
        < MOST_SYMMETRY * mask.count() as f64
}

fn silhouette(art: &[Item], bounds: Rect) -> Mask {
    let image = raster::render(
        &Scene::new(bounds.size(), tone::recolor(art, &|_| Color::BLACK)),
        PIXELS / SIDE,
    );
    let cells = image.pixels().map(|pixel| pixel[0] < 160).collect();
    Mask { width: image.width() as usize, height: image.height() as usize, cells }
}

fn pieces(art: &[Item]) -> Vec<Piece> {
    let mut pieces = Vec::new();
    for (item, drawn) in art.iter().enumerate() {
        if let Item::Fill { path, color, .. } | Item::Stroke { path, color, .. } = drawn {
            pieces.extend(outlines(path).map(|path| Piece {
                item,
                bounds: path.bounding_box(),
                path,
                color: *color,
            }));
        }
    }
    pieces
}

fn outlines(path: &BezPath) -> impl Iterator<Item = BezPath> {
    let runs = path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)));
    runs.map(|run| run.iter().copied().collect())
}

fn is_shade(color: Color, of: Color) -> bool {
    (color.luma() - of.luma()).abs() < SHADES.0 && hue_gap(color, of) < SHADES.1
}

fn hue_gap(a: Color, b: Color) -> f64 {
    let tinge = |color: Color, channel: usize| f64::from(color.0[channel]) / 255.0 - color.luma();
    (0..3).map(|channel| (tinge(a, channel) - tinge(b, channel)).powi(2)).sum::<f64>().sqrt()
}
