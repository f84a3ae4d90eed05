//! Repaints a drawing for print: white paper, no ruling, and every line bold in its own colour.

use std::sync::Arc;

use image::RgbImage;
use rayon::prelude::*;

use super::Paper;
use super::crayons::Crayons;
use crate::art::subject::Planes;
use crate::art::tone;
use crate::geometry::{Affine, Point};
use crate::pixels::{Grid, Mask, Piece};
use crate::scene::{Color, Item};

/// Along the longer side: 300 an inch across a Letter page's frame.
const PIXELS: f64 = 2400.0;
/// A camera shows ink paler than it is, and the paper's grain as this much ink.
const DEEPEN: f32 = 1.15;
const GRAIN: f32 = 0.05;
/// In the picture's units: half of the narrowest mark that keeps its own grain.
const GRAINY: f64 = 1.3;
/// The lightness of the washes, which neighbouring parts take in turn.
const WASHES: [f64; 3] = [0.94, 0.89, 0.915];
/// A pen with less chroma has no hue to wash with, and gets this colour.
const GREY_PEN: f32 = 0.13;
const CREAM: Color = Color([0xff, 0xe2, 0x8a]);

/// `lines` are at the width that they are to be printed.
pub fn art(
    image: &RgbImage,
    paper: &Paper,
    crayons: &Crayons,
    lines: &Mask,
    parts: &[Piece],
) -> Item {
    let pens = &crayons.pens;
    let wash = wash(paper, crayons, parts);
    // A thin line has few pixels in the photo, and is better drawn afresh.
    let grainy = paper.ink.without(&crayons.lines).or(&paper.ink.opened(GRAINY * paper.unit));
    let (lines, inked) = (lines.levels().averaged(1), grainy.grown(1.0).levels().averaged(1));

    let frame = paper.shape.bounds();
    let zoom = PIXELS / frame.size().max_side();
    let size = (frame.size() * zoom).round();
    let mut pixels = RgbImage::new(size.width as u32, size.height as u32);
    let paint = |point: Point| {
        let pixel = paper.shape.pixel_at(point);
        let mut colour = wash.each_ref().map(|plane| plane[pixel]);
        if inked[pixel].max(lines[pixel]) < GRAIN {
            return colour;
        }
        // A steep ramp gives a line a clean edge, however few pixels the photo had for it.
        let line = (4.0 * lines.between(point) - 1.5).clamp(0.0, 1.0);
        let (ink, seen) = (inked.between(point), sample(image, paper.to_file * point));
        for (i, level) in colour.iter_mut().enumerate() {
            let taken = (1.0 - seen[i] / paper.light[i][pixel] - GRAIN).max(0.0) * DEEPEN;
            *level *= 1.0 - (ink * taken).max(line * pens[i][pixel]).min(1.0);
        }
        colour
    };
    pixels.par_chunks_mut(3 * size.width as usize).enumerate().for_each(|(y, row)| {
        for (x, pixel) in row.as_chunks_mut::<3>().0.iter_mut().enumerate() {
            let point = Point::new((x as f64 + 0.5) / zoom, (y as f64 + 0.5) / zoom);
            *pixel = paint(point).map(|level| (level * 255.0 + 0.5) as u8);
        }
    });
    let area = (paper.to_picture * Affine::scale(1.0 / zoom)).transform_rect_bbox(size.to_rect());
    Item::Image { pixels: Arc::new(pixels), area }
}

fn sample(image: &RgbImage, point: Point) -> [f32; 3] {
    let within = |along: f64, pixels: u32| (along as f32 - 0.5).clamp(0.0, (pixels - 1) as f32);
    let (x, y) = (within(point.x, image.width()), within(point.y, image.height()));
    image::imageops::interpolate_bilinear(image, x, y).map_or([255.0; 3], |it| it.0.map(f32::from))
}

/// A pale tint of the pen within a drawing of bare lines, which would make a bleak maze.
fn wash(paper: &Paper, crayons: &Crayons, parts: &[Piece]) -> Planes<f32> {
    let mut wash: Grid<Color> = paper.shape.like(Color::WHITE);
    if !crayons.is_coloured_in {
        let (lines, count) = (&crayons.lines, crayons.lines.count().max(1) as f32);
        let [r, g, b] = crayons
            .pens
            .each_ref()
            .map(|pen| 1.0 - lines.pixels().map(|p| pen[p]).sum::<f32>() / count);
        let is_grey = r.max(g).max(b) - r.min(g).min(b) < GREY_PEN;
        let hue = if is_grey { CREAM } else { Color([r, g, b].map(|level| (level * 255.0) as u8)) };
        wash = paper.shape.like(tone::with_luma(hue, WASHES[1]));
        for (part, &luma) in parts.iter().zip(WASHES.iter().cycle()) {
            wash.paint(part, tone::with_luma(hue, luma));
        }
    }
    [0, 1, 2]
        .map(|i| wash.map(|colour| f32::from(colour.0[i]) / 255.0).averaged(paper.unit as usize))
}
