//! Turns a photo into ink: how far each pixel stands out from the paper round it, in any light.

use image::RgbImage;
use rayon::prelude::*;

use crate::geometry::Rect;
use crate::pixels::{Grid, Mask};

/// Keeps a sensor's noise in a black corner from looking like ink.
pub const GLOOM: f32 = 16.0;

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

pub struct Ink {
    /// 0 is paper.
    pub amount: Grid<u8>,
    /// How sharply the paper itself darkens, at the edge of the table or of a solid block.
    pub drop: Grid<u8>,
}

impl Ink {
    /// A mark wider than twice `reach` counts as paper: it is a shadow, or the table.
    pub fn measure(grey: &Grid<u8>, walls: Walls, reach: usize) -> Self {
        let paper = match walls {
            Walls::Dark => grey.highest(reach).lowest(reach),
            Walls::Light => grey.lowest(reach).highest(reach),
        };
        let contrast = |a: u8, b: u8, light: u8| {
            (255.0 * f32::from(a.abs_diff(b)) / (f32::from(a.max(b).max(light)) + GLOOM)) as u8
        };
        // Light fades gently, so what is far darker than its surroundings is not dim paper.
        let light = paper.highest(3 * reach);
        let amount = grey
            .zip(&paper.zip(&light, |paper, light| (paper, light)), |grey, (paper, light)| {
                contrast(grey, paper, light / 2)
            });
        let drop = paper.highest(3).zip(&paper, |high, paper| contrast(high, paper, 0));
        Self { amount, drop }
    }

    /// The edge of the paper. Ink that touches it may be no more than a strip of the table.
    pub fn brink(&self) -> Mask {
        self.drop.highest(1).map(|drop| drop > 80)
    }

    pub fn padded(&self, margin: usize) -> Self {
        Self { amount: self.amount.padded(margin, 0), drop: self.drop.padded(margin, 0) }
    }
}
