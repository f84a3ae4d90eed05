//! Scales and filters grey pictures. Every window is cut off at the picture's edge.

use image::imageops::{self, FilterType};
use image::{GrayImage, RgbImage};
use rayon::prelude::*;

use super::Grid;
use crate::geometry::Rect;

impl Grid<[u8; 3]> {
    /// Each pixel is the mean of a square of `factor` by `factor`. `area` is in whole pixels.
    pub fn of_photo(photo: &RgbImage, area: Rect, factor: usize) -> Self {
        let [x0, y0, x1, y1] = [area.x0, area.y0, area.x1, area.y1].map(|edge| edge as usize);
        let stride = 3 * photo.width() as usize;
        let mut small =
            Self::filled((x1 - x0).div_ceil(factor), (y1 - y0).div_ceil(factor), [0; 3]);
        let bands = photo.as_raw()[y0 * stride..y1 * stride].par_chunks(stride * factor);
        small.cells.par_chunks_mut(small.width).zip(bands).for_each(|(row, band)| {
            let mut sums = vec![0u32; 3 * (x1 - x0)];
            for line in band.chunks(stride) {
                sums.iter_mut().zip(&line[3 * x0..]).for_each(|(sum, &v)| *sum += u32::from(v));
            }
            for (color, square) in row.iter_mut().zip(sums.as_chunks::<3>().0.chunks(factor)) {
                let count = (square.len() * (band.len() / stride)) as u32;
                *color =
                    [0, 1, 2].map(|i| (square.iter().map(|sum| sum[i]).sum::<u32>() / count) as u8);
            }
        });
        small
    }
}

impl Grid<u8> {
    /// Each pixel is the mean of a square of `factor` by `factor`.
    pub fn shrunk(&self, factor: usize) -> Self {
        let mut small = Self::filled(self.width.div_ceil(factor), self.height.div_ceil(factor), 0);
        let bands = self.cells.par_chunks(self.width * factor);
        small.cells.par_chunks_mut(small.width).zip(bands).for_each(|(row, band)| {
            let mut sums = vec![0u32; self.width];
            for line in band.chunks(self.width) {
                sums.iter_mut().zip(line).for_each(|(sum, &grey)| *sum += u32::from(grey));
            }
            for (grey, square) in row.iter_mut().zip(sums.chunks(factor)) {
                let count = (square.len() * (band.len() / self.width)) as u32;
                *grey = ((square.iter().sum::<u32>() + count / 2) / count) as u8;
            }
        });
        small
    }

    /// A picture in two tones keeps its square corners.
    pub fn enlarged(&self, factor: usize) -> Self {
        let other = self.cells.iter().find(|&&grey| grey != self[0]);
        let is_two_tone = self.cells.iter().all(|grey| *grey == self[0] || Some(grey) == other);
        let filter = if is_two_tone { FilterType::Nearest } else { FilterType::CatmullRom };
        let (width, height) = (self.width * factor, self.height * factor);
        let small = GrayImage::from_raw(self.width as u32, self.height as u32, self.cells.clone())
            .expect("one byte a pixel");
        let large = imageops::resize(&small, width as u32, height as u32, filter);
        Self { width, height, cells: large.into_raw() }
    }

    /// A blur of about two thirds of a pixel.
    pub fn softened(&self) -> Self {
        self.both_ways(|grid| {
            let mut soft = grid.clone();
            for (y, row) in soft.cells.chunks_mut(grid.width).enumerate() {
                let (above, below) = (grid.row(y.saturating_sub(1)), grid.row(y + 1));
                for ((grey, &a), &b) in row.iter_mut().zip(above).zip(below) {
                    *grey = ((2 * u16::from(*grey) + u16::from(a) + u16::from(b) + 2) / 4) as u8;
                }
            }
            soft
        })
    }

    /// The highest value within `reach` pixels along both axes.
    pub fn highest(&self, reach: usize) -> Self {
        self.both_ways(|grid| grid.highest_in_column(reach))
    }

    pub fn lowest(&self, reach: usize) -> Self {
        self.map(|grey| !grey).highest(reach).map(|grey| !grey)
    }

    /// Doubles the window at each pass, so the cost grows with the logarithm of `reach`.
    fn highest_in_column(&self, reach: usize) -> Self {
        let (mut high, mut covered) = (self.clone(), 0);
        while covered < reach {
            let (before, step) = (high.clone(), (covered + 1).min(reach - covered));
            for (y, row) in high.cells.chunks_mut(self.width).enumerate() {
                let (above, below) = (before.row(y.saturating_sub(step)), before.row(y + step));
                for ((grey, &a), &b) in row.iter_mut().zip(above).zip(below) {
                    *grey = a.max(b).max(*grey);
                }
            }
            covered += step;
        }
        high
    }

    fn row(&self, y: usize) -> &[u8] {
        &self.cells[y.min(self.height - 1) * self.width..][..self.width]
    }

    /// Filters run down columns because whole rows then vectorise.
    fn both_ways(&self, down_columns: impl Fn(&Self) -> Self) -> Self {
        down_columns(&down_columns(self).transposed()).transposed()
    }

    fn transposed(&self) -> Self {
        /// Rows taken at a time, so that what is read stays in the cache.
        const BAND: usize = 32;
        let mut turned = Self::filled(self.height, self.width, 0);
        for (index, band) in self.cells.chunks(BAND * self.width).enumerate() {
            for (x, column) in turned.cells.chunks_exact_mut(self.height).enumerate() {
                for (to, row) in
                    column[index * BAND..].iter_mut().zip(band.chunks_exact(self.width))
                {
                    *to = row[x];
                }
            }
        }
        turned
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bright_pixel_spreads_exactly_as_far_as_the_reach() {
        let mut grid = Grid::filled(40, 30, 0);
        grid[2 * 40 + 20] = 9;
        for reach in 0..12 {
            let lit = grid.highest(reach).map(|grey| grey == 9).count();
            assert_eq!(lit, (2 * reach + 1) * (reach + 1 + reach.min(2)));
        }
    }
}
