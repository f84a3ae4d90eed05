//! Splits a mask into its connected pieces, in reading order.

use std::ops::Range;

use geo::ConvexHull;
use petgraph::unionfind::UnionFind;

use super::{Grid, Mask};
use crate::geometry::{Point, Rect, bounds_of};

/// Ink joins at corners and paper only at sides, so that neither leaks through the other.
#[derive(Clone, Copy)]
pub enum Touch {
    Sides,
    Corners,
}

#[derive(Clone)]
pub struct Piece {
    /// Stretches of pixels, each within one row.
    runs: Vec<Range<usize>>,
    grid_width: usize,
    /// How many holes it has.
    pub holes: usize,
}

impl Piece {
    pub fn pixels(&self) -> impl Iterator<Item = usize> + '_ {
        self.runs.iter().cloned().flatten()
    }

    /// Its cells of a grid of its own size, a stretch at a time.
    pub fn cells_in<'a, T>(&'a self, grid: &'a Grid<T>) -> impl Iterator<Item = &'a [T]> {
        self.runs.iter().map(|run| &grid.cells[run.clone()])
    }

    pub fn area(&self) -> usize {
        self.runs.iter().map(|run| run.len()).sum()
    }

    pub fn bounds(&self) -> Rect {
        bounds_of(self.runs.iter().flat_map(|run| self.corners_of(run)))
    }

    /// The longer side of its box.
    pub fn extent(&self) -> f64 {
        self.bounds().size().max_side()
    }

    /// The convex outline, closed.
    pub fn hull(&self) -> Vec<Point> {
        let rows =
            self.runs.chunk_by(|a, b| a.start / self.grid_width == b.start / self.grid_width);
        let spans = rows.map(|row| row[0].start..row[row.len() - 1].end);
        let corners = spans.flat_map(|span| self.corners_of(&span));
        let corners: geo::LineString = corners.map(|p| (p.x, p.y)).collect();
        corners.convex_hull().exterior().coords().map(|c| Point::new(c.x, c.y)).collect()
    }

    /// How much of it is set in `mask`, from 0 to 1.
    pub fn share_in(&self, mask: &Mask) -> f64 {
        self.pixels().filter(|&pixel| mask[pixel]).count() as f64 / self.area() as f64
    }

    fn corners_of(&self, run: &Range<usize>) -> [Point; 4] {
        let (x, y) = ((run.start % self.grid_width) as f64, (run.start / self.grid_width) as f64);
        let end = x + run.len() as f64;
        [(x, y), (end, y), (x, y + 1.0), (end, y + 1.0)].map(Point::from)
    }
}

impl<T: Copy> Grid<T> {
    /// A mask of this size with only `pieces` set.
    pub fn of_pieces<'a>(&self, pieces: impl IntoIterator<Item = &'a Piece>) -> Mask {
        let mut mask = self.like(false);
        pieces.into_iter().for_each(|piece| mask.paint(piece, true));
        mask
    }

    /// A mask of this size with the inside of a convex `outline` set.
    pub fn of_hull(&self, outline: &[Point]) -> Mask {
        let mut mask = self.like(false);
        for (y, row) in mask.cells.chunks_mut(self.width).enumerate() {
            let y = y as f64 + 0.5;
            let crossing = outline.windows(2).filter(|edge| (edge[0].y > y) != (edge[1].y > y));
            let xs = crossing.map(|e| e[0].lerp(e[1], (y - e[0].y) / (e[1].y - e[0].y)).x.round());
            let xs: Vec<_> = xs.map(|x| (x as usize).min(self.width)).collect();
            if let [a, b] = xs[..] {
                row[a.min(b)..a.max(b)].fill(true);
            }
        }
        mask
    }

    pub fn paint(&mut self, piece: &Piece, value: T) {
        piece.runs.iter().for_each(|run| self.cells[run.clone()].fill(value));
    }
}

impl Mask {
    pub fn pieces(&self, touch: Touch) -> Vec<Piece> {
        let (runs, width) = (self.runs(), self.width);
        let slack = usize::from(matches!(touch, Touch::Corners));
        let mut joined = UnionFind::<usize>::new(runs.len());
        let (mut first_above, mut loops) = (0, vec![0; runs.len()]);
        for (index, run) in runs.iter().enumerate() {
            let row = run.start / width * width;
            if row == 0 {
                continue;
            }
            let from = (run.start - slack).max(row) - width;
            let to = (run.end + slack).min(row + width) - width;
            while runs[first_above].end <= from {
                first_above += 1;
            }
            for above in (first_above..index).take_while(|&above| runs[above].start < to) {
                loops[index] += usize::from(!joined.union(above, index));
            }
        }
        let mut pieces: Vec<Piece> = Vec::new();
        let mut piece_of_root = vec![None; runs.len()];
        for ((run, root), loops) in runs.into_iter().zip(joined.into_labeling()).zip(loops) {
            let piece = *piece_of_root[root].get_or_insert_with(|| {
                pieces.push(Piece { runs: Vec::new(), grid_width: width, holes: 0 });
                pieces.len() - 1
            });
            pieces[piece].runs.push(run);
            pieces[piece].holes += loops;
        }
        pieces
    }

    /// Every set pixel as one piece, whether they touch or not. Its holes are not counted.
    pub fn as_piece(&self) -> Piece {
        Piece { runs: self.runs(), grid_width: self.width, holes: 0 }
    }

    /// The set pixels that share a side with one that is not.
    pub fn rim(&self) -> Self {
        let (mut rim, width) = (self.clone(), self.width);
        for y in 1..self.height.saturating_sub(1) {
            for pixel in y * width + 1..(y + 1) * width - 1 {
                rim[pixel] &= !(self[pixel - 1]
                    & self[pixel + 1]
                    & self[pixel - width]
                    & self[pixel + width]);
            }
        }
        rim
    }

    pub(super) fn runs(&self) -> Vec<Range<usize>> {
        let mut runs = self.stretches();
        runs.retain(|run| self[run.start]);
        runs
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pieces_join_at_corners_only_when_asked_and_never_round_the_edge() {
        let cells = ["#..#", "#.#.", "#..#", "##.."].concat().bytes().map(|b| b == b'#').collect();
        let mask = Mask { width: 4, height: 4, cells };
        let areas = |touch| mask.pieces(touch).iter().map(Piece::area).collect::<Vec<_>>();
        assert_eq!(areas(Touch::Sides), [5, 1, 1, 1]);
        assert_eq!(areas(Touch::Corners), [5, 3]);
    }
}
