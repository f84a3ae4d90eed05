//! Averages grids of levels: blurs them, fills their gaps, and reads between their pixels.

use super::{Grid, Mask};
use crate::geometry::Point;

impl Grid<f32> {
    /// The mean within `reach` pixels along both axes. The edge's pixels go on beyond it.
    pub fn averaged(&self, reach: usize) -> Self {
        let (width, window) = (self.width, 2 * reach + 1);
        let row = |y: usize| &self.cells[y.saturating_sub(reach).min(self.height - 1) * width..];
        let mut columns = vec![0.0; width];
        for y in 0..window {
            columns.iter_mut().zip(row(y)).for_each(|(sum, level)| *sum += level);
        }
        let mut means = self.like(0.0);
        for (y, means) in means.cells.chunks_mut(width).enumerate() {
            let column = |x: usize| columns[x.saturating_sub(reach).min(width - 1)];
            let mut sum: f32 = (0..window).map(column).sum();
            for (x, mean) in means.iter_mut().enumerate() {
                *mean = sum / (window * window) as f32;
                sum += column(x + window) - column(x);
            }
            for ((sum, leaving), coming) in columns.iter_mut().zip(row(y)).zip(row(y + window)) {
                *sum += coming - leaving;
            }
        }
        means
    }

    /// Keeps the `known` levels, and carries them smoothly into the rest.
    pub fn extended_from(&self, known: &Mask) -> Self {
        if self.cells.len() == 1 || known.cells.iter().all(|&is_known| is_known) {
            return self.clone();
        }
        let mut sums = Grid::filled(self.width.div_ceil(2), self.height.div_ceil(2), (0.0, 0.0f32));
        let rows = self.cells.chunks(self.width).zip(known.cells.chunks(self.width));
        for (y, (levels, known)) in rows.enumerate() {
            for x in (0..self.width).filter(|&x| known[x]) {
                let (sum, count) = &mut sums.cells[y / 2 * sums.width + x / 2];
                (*sum, *count) = (*sum + levels[x], *count + 1.0);
            }
        }
        let means = sums.map(|(sum, count)| sum / count.max(1.0));
        let coarse = means.extended_from(&sums.map(|(_, count)| count > 0.0));
        let mut whole = self.clone();
        for pixel in (0..self.cells.len()).filter(|&pixel| !known[pixel]) {
            whole[pixel] = coarse.between(self.centre_of(pixel).midpoint(Point::ZERO));
        }
        whole
    }

    /// The level at any point, blended from the four pixels round it.
    pub fn between(&self, point: Point) -> f32 {
        let [x, y] = [point.x, point.y].map(|along| (along as f32 - 0.5).max(0.0));
        let (left, top) = ((x as usize).min(self.width - 1), (y as usize).min(self.height - 1));
        let (right, bottom) = ((left + 1).min(self.width - 1), (top + 1).min(self.height - 1));
        let blend = |a: f32, b: f32, share: f32| a + (b - a) * share;
        let in_row = |y: usize| {
            blend(self[y * self.width + left], self[y * self.width + right], x - left as f32)
        };
        blend(in_row(top), in_row(bottom), y - top as f32)
    }
}

impl Mask {
    pub fn and(&self, other: &Self) -> Self {
        self.zip(other, |a, b| a & b)
    }

    pub fn or(&self, other: &Self) -> Self {
        self.zip(other, |a, b| a | b)
    }

    pub fn without(&self, other: &Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }

    /// 1 where it is set, and 0 elsewhere.
    pub fn levels(&self) -> Grid<f32> {
        self.map(f32::from)
    }

    /// Only what a disc of `radius` can cover from inside.
    pub fn opened(&self, radius: f64) -> Self {
        self.inverted().grown(radius).inverted().grown(radius).and(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slope_survives_averaging_and_is_carried_across_a_gap() {
        let slope =
            Grid { width: 40, height: 30, cells: (0..1200).map(|i| (i % 40) as f32).collect() };
        assert!((slope.averaged(3)[15 * 40 + 20] - 20.0).abs() < 1e-3);
        assert_eq!(slope.between(Point::new(7.0, 3.2)), 6.5);
        let known = slope.map(|x| !(16.0..24.0).contains(&x));
        let filled = slope.zip(&known, |x, is_known| if is_known { x } else { 99.0 });
        let errors = filled.extended_from(&known).zip(&slope, |a, b| (a - b).abs());
        assert!(errors.cells.iter().all(|&error| error < 3.0));
    }
}
