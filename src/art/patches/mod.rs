//! Finds a picture's connected areas of one colour. It works on pixels, so that an SVG, a bitmap
//! and a pen drawing are all read alike.

mod share;

use std::collections::VecDeque;

use self::share::Share;
use super::anatomy::WHITE;
use super::{Origin, Picture, SIDE};
use crate::geometry::{Affine, Rect, Region, Size, Vec2};
use crate::pixels::{Grid, Mask, Piece, Touch};
use crate::scene::{Color, Item, Scene, raster};

/// Across the picture. The library's smallest eyes are then eight pixels wide.
const PIXELS: f64 = 300.0;
/// Paper round the picture, in its own units.
const MARGIN: f64 = 3.0;
/// Stands for the paper, so that white art can be told from it.
pub const PAPER: Color = Color([0xfe, 0x01, 0xfd]);
/// The most that a channel changes between neighbours within a patch, as in a gradient.
const EVEN: u8 = 7;
/// A patch has at least this many even pixels, and they are this share of it. The rest is texture.
const LEAST_EVEN: (usize, f64) = (5, 0.15);
/// A patch this long is a drawn line if its even pixels are on average no wider than the first of
/// these, or the second if it encloses something.
const LINE_LENGTH: f64 = 0.18 * PIXELS;
const LINE_WIDTH: [f64; 2] = [3.0, 7.0];
/// Clip art's outlines are darker than this, and on average no wider than this.
const OUTLINE: (f64, f64) = (0.2, 9.0);
/// Of the square round it, what a blot on a line fills. A thick stretch of line fills less.
const PLUMP: f64 = 0.4;
/// Only the largest could matter, and a photo has thousands.
const MOST: usize = 80;
const SMOOTHING: usize = 10;

pub struct Patch {
    pub region: Region,
    pub color: Color,
    /// The share of its pixels that are even: low in a photo's texture.
    pub evenness: f64,
    /// The patches that it touches, each with its share of the edge. The rest is paper.
    pub neighbours: Vec<(usize, f64)>,
}

/// Largest first. A thin line belongs half to the patch on either side.
pub fn of(picture: &Picture) -> Vec<Patch> {
    let from_pixels = from_pixels(picture);
    let colors = painted(picture);
    let outlines =
        if picture.origin == Origin::File { outlines(&colors) } else { colors.like(false) };
    let even = evenness(&colors).without(&outlines);
    let (paper, cores): (Vec<_>, Vec<_>) = (even.pieces(Touch::Sides).into_iter())
        .filter(|core| core.area() >= LEAST_EVEN.0)
        .partition(|core| alike(mean(core, &colors), PAPER));
    // Between black outlines, a narrow colour is no line.
    let is_outlined = outlines.count() > 0;
    let kept = |core: Piece| {
        if is_outlined && mean(&core, &colors).luma() >= OUTLINE.0 {
            vec![core]
        } else {
            without_lines(core, &even)
        }
    };
    let mut cores: Vec<_> = cores.into_iter().flat_map(kept).collect();
    cores.sort_by_key(|core| std::cmp::Reverse(core.area()));
    cores.truncate(MOST);

    let mut owners = colors.like(None);
    for (number, core) in (0..).zip(&cores) {
        owners.paint(core, Some(number));
    }
    paper.iter().for_each(|core| owners.paint(core, Some(cores.len() as u8)));
    let owners = spread(owners);

    let shares = Share::of_each(&owners, cores.len() + 1, &outlines);
    let patch = |((number, core), share): ((u8, &Piece), &Share)| {
        let evenness = core.area() as f64 / share.area as f64;
        let bounds = share.bounds.filter(|_| evenness >= LEAST_EVEN.1);
        let region = bounds.map(|bounds| traced(number, bounds, &owners)).unwrap_or_default();
        Patch {
            region: region.transformed(from_pixels),
            color: mean(core, &colors),
            evenness,
            neighbours: share.neighbours(),
        }
    };
    (0..).zip(&cores).zip(&shares).map(patch).collect()
}

/// From the pixels of [`painted`] to the picture's own units.
pub fn from_pixels(picture: &Picture) -> Affine {
    Affine::translate(corner(picture)) * Affine::scale(SIDE / PIXELS)
}

fn corner(picture: &Picture) -> Vec2 {
    picture.bounds.origin().to_vec2() - Vec2::splat(MARGIN)
}

pub fn painted(picture: &Picture) -> Grid<Color> {
    let size = picture.bounds.size() + Size::new(2.0 * MARGIN, 2.0 * MARGIN);
    let art = vec![
        // A drawing of strokes leaves what it encloses unpainted.
        Item::fill(picture.silhouette().to_path(), Color::WHITE),
        Item::Stamp { transform: Affine::IDENTITY, art: picture.art.clone() },
    ];
    let items = vec![
        Item::fill(size.to_rect().inset(MARGIN), PAPER),
        Item::moved(Affine::translate(-corner(picture)), art),
    ];
    let image = raster::render(&Scene::new(size, items), PIXELS / SIDE);
    Grid {
        width: image.width() as usize,
        height: image.height() as usize,
        cells: image.pixels().map(|pixel| Color(pixel.0)).collect(),
    }
}

/// Set where a pixel is like all four beside it.
fn evenness(colors: &Grid<Color>) -> Mask {
    let mut even = colors.like(true);
    // As one number, many colours are compared at once.
    colors.map(|Color([r, g, b])| u32::from_le_bytes([r, g, b, 0])).each_border(|a, b| {
        if !alike(colors[a], colors[b]) {
            (even[a], even[b]) = (false, false);
        }
    });
    even
}

/// Clip art's black outlines, less the noses and eyes on them. They swell and thin, so that their
/// even pixels would be many small patches.
fn outlines(colors: &Grid<Color>) -> Mask {
    let dark = colors.map(|color| color.luma() < OUTLINE.0);
    let (rim, mut outlines) = (dark.rim(), dark.like(false));
    // A small ring is an outline too, unless it holds the white of an eye.
    let is_ring = |it: &Piece| {
        it.holes > 0 && colors.cropped(it.bounds()).cells.iter().all(|own| own.luma() < WHITE)
    };
    let is_long = |it: &&Piece| it.extent() > LINE_LENGTH || is_ring(it);
    for line in dark.pieces(Touch::Corners).iter().filter(is_long).take(MOST) {
        let width = 2.0 / line.share_in(&rim);
        if width <= OUTLINE.1 {
            let own = dark.of_pieces([line]);
            outlines = outlines.or(&own.without(&own.opened(1.5 * width)));
        }
    }
    // The pixels beside a line are blended with it.
    outlines.map(u8::from).highest(1).map(|near| near > 0)
}

fn alike(a: Color, b: Color) -> bool {
    (0..3).all(|channel| a.0[channel].abs_diff(b.0[channel]) <= EVEN)
}

/// A pen's outline is no patch, but the eyes and the nose that it runs into are.
fn without_lines(core: Piece, even: &Mask) -> Vec<Piece> {
    if core.extent() < LINE_LENGTH {
        return vec![core];
    }
    let edge = core.pixels().flat_map(|pixel| even.beside(pixel)).filter(|&next| !even[next]);
    let width = 2.0 * core.area() as f64 / edge.count() as f64;
    if width > LINE_WIDTH[usize::from(core.holes > 0)] {
        return vec![core];
    }
    // Where lines cross they are deeper than half their width, but not as deep as this.
    let depth = width + 1.0;
    let blots = even.of_pieces([&core]).inverted().grown(depth).inverted();
    let mut blots = blots.grown(depth).pieces(Touch::Sides);
    blots.retain(|blot| (blot.area() as f64) > PLUMP * blot.extent().powi(2));
    blots
}

fn mean(core: &Piece, colors: &Grid<Color>) -> Color {
    let mut sums = [0_u32; 3];
    for stretch in core.cells_in(colors) {
        for Color([r, g, b]) in stretch {
            sums = [sums[0] + u32::from(*r), sums[1] + u32::from(*g), sums[2] + u32::from(*b)];
        }
    }
    let area = core.area() as u32;
    Color(sums.map(|sum| (sum / area) as u8))
}

/// Gives each pixel with no owner the nearest one.
pub fn spread<T: Copy + Default>(mut owners: Grid<Option<T>>) -> Grid<T> {
    let (is_owned, mut shore) = (owners.map(|owner| owner.is_some()), owners.like(false));
    is_owned.each_border(|a, b| shore[if is_owned[a] { a } else { b }] = true);
    let mut shore: VecDeque<_> = shore.as_piece().pixels().collect();
    while let Some(pixel) = shore.pop_front() {
        owners.beside(pixel).for_each(|next| {
            if owners[next].is_none() {
                owners[next] = owners[pixel];
                shore.push_back(next);
            }
        });
    }
    owners.map(Option::unwrap_or_default)
}

fn traced(number: u8, bounds: Rect, owners: &Grid<u8>) -> Region {
    let area = bounds.inset(1.0).intersect(owners.bounds());
    let own = owners.cropped(area).map(|owner| owner == number);
    own.outline(SMOOTHING).transformed(Affine::translate(area.origin().to_vec2()))
}
