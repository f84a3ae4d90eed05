//! What a child sees when two printed pictures are compared.

use image::RgbImage;

use super::pair::gap;
use crate::geometry::{Affine, Rect, Vec2};
use crate::pixels::{Mask, Touch};
use crate::puzzle::Palette;
use crate::scene::{Item, Scene, raster};

/// In a millimetre.
const PIXELS: f64 = 3.0;
/// Of 255 levels: a change that might be noticed, and one of grey that cannot be missed.
const FAINT: u8 = 10;
const PLAIN: u8 = 38;
/// Some presses leave the greys above the first as paper, and darken the rest to the second.
const LIGHT_TINTS: (u8, u8) = (234, 204);
/// Changes that are nearer than this, in millimetres, are seen as one.
const REACH: f64 = 2.5;
/// Of the least change: a second patch of this size would be counted by itself.
const SECOND_PATCH: f64 = 0.3;
/// Of the side of a square of the least change. Anything thinner is a sliver.
const THINNEST: f64 = 0.6;

/// A place where the pictures differ.
pub struct Spot {
    /// In millimetres.
    pub area: Rect,
    /// The square millimetres of each separate patch in it that is plain in grey, largest first.
    patches: Vec<f64>,
}

impl Spot {
    /// The square millimetres that cannot be missed.
    pub fn plain(&self) -> f64 {
        self.patches.first().copied().unwrap_or(0.0)
    }

    /// Why it is not one fair difference for a child who needs `least` square millimetres.
    pub fn flaw(&self, least: f64) -> Option<&'static str> {
        if self.plain() < least || self.area.size().min_side() < THINNEST * least.sqrt() {
            Some("a difference is too small or too faint for this age")
        } else if self.patches.get(1).is_some_and(|second| *second > SECOND_PATCH * least) {
            Some("a difference could be counted as two")
        } else {
            None
        }
    }
}

/// The part of a drawing in `window`, which is in whole millimetres.
pub fn print(items: Vec<Item>, window: Rect) -> RgbImage {
    let moved = Item::moved(Affine::translate(-window.origin().to_vec2()), items);
    raster::render(&Scene::new(window.size(), vec![moved]), PIXELS)
}

/// `origin` is where the prints' top left lies.
pub fn spots(first: &RgbImage, second: &RgbImage, palette: Palette, origin: Vec2) -> Vec<Spot> {
    let mut faint = Mask::filled(first.width() as usize, first.height() as usize, false);
    let mut plain = faint.clone();
    let pixels = first.as_raw().chunks_exact(3).zip(second.as_raw().chunks_exact(3));
    for (pixel, (a, b)) in pixels.enumerate().filter(|(_, (a, b))| a != b) {
        let (grey_a, grey_b) = (grey(a), grey(b));
        let in_grey = grey_a.abs_diff(grey_b);
        let in_color = a.iter().zip(b).map(|(a, b)| a.abs_diff(*b)).max().unwrap_or(0);
        faint[pixel] = if palette == Palette::Color { in_color } else { in_grey } > FAINT;
        plain[pixel] = in_grey.min(pressed(grey_a).abs_diff(pressed(grey_b))) >= PLAIN;
    }
    let patches = clumps(&plain);
    let spot = |(area, _): (Rect, usize)| {
        let own = patches.iter().filter(|(patch, _)| area.contains_rect(*patch));
        let mut patches: Vec<_> =
            own.map(|(_, pixels)| *pixels as f64 / (PIXELS * PIXELS)).collect();
        patches.sort_by(|a, b| b.total_cmp(a));
        Spot { area: area.scale_from_origin(1.0 / PIXELS) + origin, patches }
    };
    clumps(&faint).into_iter().map(spot).collect()
}

fn grey(rgb: &[u8]) -> u8 {
    ((299 * u32::from(rgb[0]) + 587 * u32::from(rgb[1]) + 114 * u32::from(rgb[2])) / 1000) as u8
}

fn pressed(grey: u8) -> u8 {
    if grey > LIGHT_TINTS.0 { u8::MAX } else { grey.min(LIGHT_TINTS.1) }
}

/// The box and the count of each group of marked pixels. An eye is one with the outline round it.
fn clumps(marked: &Mask) -> Vec<(Rect, usize)> {
    let mut clumps: Vec<(Rect, usize)> = Vec::new();
    for piece in marked.pieces(Touch::Corners) {
        let (mut area, mut count) = (piece.bounds(), piece.area());
        while let Some(at) = clumps.iter().position(|(other, _)| gap(*other, area) < REACH * PIXELS)
        {
            let (other, pixels) = clumps.remove(at);
            (area, count) = (area.union(other), count + pixels);
        }
        clumps.push((area, count));
    }
    clumps
}
