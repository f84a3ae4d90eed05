//! Finds the middle of each wall, and leaves out the ink that is not the maze's.

use super::skeleton::{branches, links, thinned};
use crate::geometry::{Point, polyline};
use crate::kinds::photo_maze::solver::Reading;
use crate::pixels::{Grid, Mask, Touch, quantile};

/// A stub that stands out by less than this many pitches is a blot, or a stroke that overshot.
const LEAST_STUB: f64 = 0.36;
/// Pruning a twig can leave another.
const PRUNINGS: usize = 3;

/// In the pixels of the reading.
pub struct CentreLines {
    pub lines: Mask,
    /// Of a typical wall.
    pub thickness: f64,
    /// From the middle of one wall to the middle of the next.
    pub pitch: f64,
}

impl CentreLines {
    pub fn of(reading: &Reading, route: &[Point]) -> Self {
        let walls = walls_of_the_maze(reading);
        let clearance = walls.clearances();
        let depth = walls.inverted().clearances().zip(&clearance, |ink, paper| ink - paper);
        let barrier = barrier(reading, route, &clearance);
        let lines = thinned(&barrier, &depth, |pixel| walls[pixel]);
        let across = lines.pixels().map(|pixel| (2.0 * depth[pixel]) as u8);
        let thickness = f64::from(quantile(across, 0.5)) + 0.5;
        let mut found = Self { lines, thickness, pitch: 2.0 * reading.half_width + thickness };
        for _ in 0..PRUNINGS {
            found.prune(&depth);
        }
        found
    }

    fn prune(&mut self, depth: &Grid<f32>) {
        let is_free = |pixel: usize| links(&self.lines, pixel).count() == 1;
        let mut spare = Vec::new();
        for mut branch in branches(&self.lines) {
            if is_free(branch[0]) {
                branch.reverse();
            }
            let (root, tip) = (branch[0], branch[branch.len() - 1]);
            let reach = self.lines.centre_of(root).distance(self.lines.centre_of(tip));
            let stands_out = reach.max(0.7 * branch.len() as f64)
                + f64::from(depth[tip].max(0.0) - depth[root].max(0.0));
            if is_free(tip) && stands_out < LEAST_STUB * self.pitch {
                spare.extend_from_slice(&branch[usize::from(!is_free(root))..]);
            }
        }
        spare.into_iter().for_each(|pixel| self.lines[pixel] = false);
    }
}

fn walls_of_the_maze(reading: &Reading) -> Mask {
    let Reading { walls, inside, half_width, .. } = reading;
    let near = walls.zip(&inside.grown(*half_width), |wall, near| wall && near);
    let pieces = near.pieces(Touch::Corners);
    near.of_pieces(pieces.iter().filter(|piece| piece.share_in(inside) > 0.5))
}

/// Wherever a pencil cannot go: the walls, the gaps that the solver took for shut, and cracks.
fn barrier(reading: &Reading, route: &[Point], clearance: &Grid<f32>) -> Mask {
    let steps = polyline::resample(route, 0.5);
    let tightest = steps.iter().map(|&step| clearance.at(step)).fold(f32::INFINITY, f32::min);
    // The route shows how narrow this maze's true corridors get.
    let least = ((reading.pinhole * reading.half_width) as f32 - 0.5).min(tightest - 0.5).max(0.0);
    let mut barrier = clearance.map(|room| room <= least);
    for pocket in barrier.inverted().pieces(Touch::Sides) {
        if (pocket.area() as f64) < reading.half_width.powi(2) {
            barrier.paint(&pocket, true);
        }
    }
    barrier
}
