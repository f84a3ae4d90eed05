//! Turns a photo into ink: how far each pixel stands out from the paper round it, in any light.

use image::RgbImage;
use rayon::prelude::*;

use crate::geometry::Rect;
use crate::puzzle::photo_maze::raster::Grid;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Walls {
    Dark,
    Light,
}

/// Halfway between brightness and the weakest channel, so that a yellow pen is dark too.
pub fn grey(photo: &RgbImage, area: Rect) -> Grid<u8> {
    let mut grey = Grid::filled(area.width() as usize, area.height() as usize, 0);
    let rows = photo.par_chunks(3 * photo.width() as usize).skip(area.y0 as usize);
    grey.cells.par_chunks_mut(grey.width).zip(rows).for_each(|(greys, row)| {
        for (grey, pixel) in greys.iter_mut().zip(row[3 * area.x0 as usize..].as_chunks::<3>().0) {
            let [r, g, b] = pixel.map(u16::from);
            *grey = ((5 * r + 9 * g + 2 * b + 16 * r.min(g).min(b)) / 32) as u8;
        }
    });
    grey
}

/// From 0 (paper) to 255. A mark wider than twice `reach` counts as paper: a shadow, or the table.
pub fn measure(grey: &Grid<u8>, walls: Walls, reach: usize) -> Grid<u8> {
    /// Keeps a sensor's noise in a black corner from looking like ink.
    const GLOOM: f32 = 16.0;
    let paper = match walls {
        Walls::Dark => grey.highest(reach).lowest(reach),
        Walls::Light => grey.lowest(reach).highest(reach),
    };
    grey.zip(&paper, |grey, paper| {
        (255.0 * f32::from(grey.abs_diff(paper)) / (f32::from(grey.max(paper)) + GLOOM)) as u8
    })
}
