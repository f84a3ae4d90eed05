//! Where a grid changes from one pixel to the next. Most of a picture does not, and is passed over
//! a block at a time.

use std::ops::Range;

use super::Grid;

/// Pixels that are compared at once.
const BLOCK: usize = 16;

impl<T: Copy + PartialEq> Grid<T> {
    /// Each two pixels that share a side and differ.
    pub fn each_border(&self, mut visit: impl FnMut(usize, usize)) {
        for (y, row) in self.cells.chunks(self.width).enumerate() {
            let first = y * self.width;
            each_difference(row, &row[1..], |x| visit(first + x, first + x + 1));
        }
        let below = self.cells.get(self.width..).unwrap_or_default();
        each_difference(&self.cells, below, |pixel| visit(pixel, pixel + self.width));
    }

    /// The longest stretches of equal pixels within a row, in reading order.
    pub fn stretches(&self) -> Vec<Range<usize>> {
        let mut stretches = Vec::new();
        for (y, row) in self.cells.chunks(self.width).enumerate() {
            let (first, mut start) = (y * self.width, y * self.width);
            each_difference(row, &row[1..], |x| {
                stretches.push(start..first + x + 1);
                start = first + x + 1;
            });
            stretches.push(start..first + self.width);
        }
        stretches
    }
}

/// `shorter` is no longer than `cells`.
fn each_difference<T: PartialEq>(cells: &[T], shorter: &[T], mut visit: impl FnMut(usize)) {
    let (blocks, rest) = shorter.as_chunks::<BLOCK>();
    for (number, (ours, theirs)) in cells.as_chunks::<BLOCK>().0.iter().zip(blocks).enumerate() {
        if ours != theirs {
            let mut unlike =
                (0..BLOCK).fold(0_u32, |bits, i| bits | u32::from(ours[i] != theirs[i]) << i);
            while unlike != 0 {
                visit(number * BLOCK + unlike.trailing_zeros() as usize);
                unlike &= unlike - 1;
            }
        }
    }
    (shorter.len() - rest.len()..shorter.len()).filter(|&i| cells[i] != shorter[i]).for_each(visit);
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::seed::Seed;

    #[test]
    fn blocks_find_what_single_pixels_do() {
        let mut rng = Seed::new("changes").rng();
        for width in [1, 15, 16, 17, 50] {
            let cells = (0..4 * width).map(|_| rng.random_bool(0.1)).collect();
            let (grid, mut borders) = (Grid { width, height: 4, cells }, Vec::new());
            grid.each_border(|a, b| borders.push((a, b)));
            borders.sort();
            let pairs = (0..4 * width).flat_map(|a| grid.beside(a).map(move |b| (a, b)));
            assert_eq!(
                borders,
                Vec::from_iter(pairs.filter(|&(a, b)| a < b && grid[a] != grid[b]))
            );
            let alike = grid.cells.chunks(width).flat_map(|row| row.chunk_by(|a, b| a == b));
            assert!(grid.stretches().into_iter().map(|it| &grid.cells[it]).eq(alike));
        }
    }
}
