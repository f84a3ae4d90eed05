//! Grids of pixels, and the few image operations that reading a picture needs.
//!
//! A pixel is named by its index. Pixel `(x, y)` covers the square from `(x, y)` to
//! `(x + 1, y + 1)`, so a point survives any change of scale.

mod blend;
mod changes;
mod contours;
mod distance;
mod filter;
mod pieces;

use std::ops::{Index, IndexMut};

pub use pieces::{Piece, Touch};

use crate::geometry::{Point, Rect};

#[derive(Clone)]
pub struct Grid<T> {
    pub width: usize,
    pub height: usize,
    pub cells: Vec<T>,
}

pub type Mask = Grid<bool>;

impl<T: Copy> Grid<T> {
    pub fn filled(width: usize, height: usize, value: T) -> Self {
        Self { width, height, cells: vec![value; width * height] }
    }

    /// A grid of the same size.
    pub fn like<U: Copy>(&self, value: U) -> Grid<U> {
        Grid::filled(self.width, self.height, value)
    }

    pub fn map<U>(&self, change: impl Fn(T) -> U) -> Grid<U> {
        let cells = self.cells.iter().map(|&cell| change(cell)).collect();
        Grid { width: self.width, height: self.height, cells }
    }

    pub fn zip<U: Copy, V>(&self, other: &Grid<U>, combine: impl Fn(T, U) -> V) -> Grid<V> {
        let cells = self.cells.iter().zip(&other.cells).map(|(&a, &b)| combine(a, b)).collect();
        Grid { width: self.width, height: self.height, cells }
    }

    pub fn bounds(&self) -> Rect {
        Rect::new(0.0, 0.0, self.width as f64, self.height as f64)
    }

    pub fn centre_of(&self, pixel: usize) -> Point {
        Point::new((pixel % self.width) as f64 + 0.5, (pixel / self.width) as f64 + 0.5)
    }

    /// The pixel under `point`, or else the nearest.
    pub fn pixel_at(&self, point: Point) -> usize {
        (point.y as usize).min(self.height - 1) * self.width
            + (point.x as usize).min(self.width - 1)
    }

    pub fn at(&self, point: Point) -> T {
        self[self.pixel_at(point)]
    }

    /// The pixels that share a side with this one.
    pub fn beside(&self, pixel: usize) -> impl Iterator<Item = usize> + use<T> {
        let x = pixel % self.width;
        let sides = [
            (x > 0).then(|| pixel - 1),
            (x + 1 < self.width).then_some(pixel + 1),
            pixel.checked_sub(self.width),
            Some(pixel + self.width).filter(|&below| below < self.cells.len()),
        ];
        sides.into_iter().flatten()
    }

    pub fn padded(&self, margin: usize, value: T) -> Self {
        let mut padded = Self::filled(self.width + 2 * margin, self.height + 2 * margin, value);
        for (y, row) in self.cells.chunks(self.width).enumerate() {
            let first = (y + margin) * padded.width + margin;
            padded.cells[first..first + self.width].copy_from_slice(row);
        }
        padded
    }

    pub fn unpadded(&self, margin: usize) -> Self {
        self.cropped(self.bounds().inset(-(margin as f64)))
    }

    /// `area` is in whole pixels, and lies in the grid.
    pub fn cropped(&self, area: Rect) -> Self {
        let rows = self.cells.chunks(self.width).take(area.y1 as usize).skip(area.y0 as usize);
        let rows: Vec<_> = rows.map(|row| &row[area.x0 as usize..area.x1 as usize]).collect();
        Self { width: area.width() as usize, height: rows.len(), cells: rows.concat() }
    }
}

impl Mask {
    pub fn count(&self) -> usize {
        self.cells.iter().filter(|&&set| set).count()
    }

    pub fn pixels(&self) -> impl Iterator<Item = usize> + '_ {
        self.cells.iter().enumerate().filter_map(|(pixel, &set)| set.then_some(pixel))
    }

    pub fn inverted(&self) -> Self {
        self.map(|set| !set)
    }
}

impl<T> Index<usize> for Grid<T> {
    type Output = T;

    fn index(&self, pixel: usize) -> &T {
        &self.cells[pixel]
    }
}

impl<T> IndexMut<usize> for Grid<T> {
    fn index_mut(&mut self, pixel: usize) -> &mut T {
        &mut self.cells[pixel]
    }
}

/// The value that `share` of the `values` do not exceed; 0 if there are none.
pub fn quantile(values: impl IntoIterator<Item = u8>, share: f64) -> u8 {
    let mut counts = [0usize; 256];
    values.into_iter().for_each(|value| counts[usize::from(value)] += 1);
    let wanted = share * counts.iter().sum::<usize>() as f64;
    let mut seen = 0;
    let reached = counts.iter().position(|count| {
        seen += count;
        seen as f64 >= wanted
    });
    reached.unwrap_or_default() as u8
}
