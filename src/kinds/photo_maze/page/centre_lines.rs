//! Finds the middle of each wall, and leaves out the ink that is not the maze's.

use super::clutter::Sweeper;
use super::skeleton::{branches, links, mask_of, thinned};
use crate::geometry::{Point, polyline};
use crate::kinds::photo_maze::solver::Reading;
use crate::pixels::{Grid, Mask, Touch, quantile};

/// A stub that stands out by less than this many pitches is a blot, or a stroke that overshot.
const LEAST_STUB: f64 = 0.36;
/// A shorter line that touches no other is a speck.
const LEAST_ISLAND: f64 = 0.55;
/// In corridors: there is room for a pencil this far from any wall.
const ROOMY: f64 = 0.25;
/// In pitches: no wall is this far from such room, not even where two cross.
const TANGLE: f64 = 0.8;
/// Pruning a twig can leave another.
const PRUNINGS: usize = 2;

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
        let (first, trimmings) = Self::of_ink(walls.clone(), reading, route);
        // A picture on the border pulls the border's middle towards itself, or swallows it.
        if trimmings.count() as f64 > first.pitch * first.thickness {
            Self::of_ink(walls.without(&trimmings), reading, route).0
        } else {
            first
        }
    }

    /// Also gives the ink of the pictures beyond the border.
    fn of_ink(walls: Mask, reading: &Reading, route: &[Point]) -> (Self, Mask) {
        let clearance = walls.clearances();
        let steps = polyline::resample(route, 0.5);
        // Fine lines in a picture make the solver's measure too small, but hardly touch the route's.
        let room = f64::from(quantile(steps.iter().map(|&at| (2.0 * clearance.at(at)) as u8), 0.3));
        let corridor = room.max(2.0 * reading.half_width);
        let thickness = thickness_beside(&steps, &walls, corridor);
        let pitch = corridor + thickness;

        let walls = hollowed(walls, thickness, pitch);
        let clearance = walls.clearances();
        let depth = walls.inverted().clearances().zip(&clearance, |ink, paper| ink - paper);
        let tangles = tangles(&clearance, &steps, corridor, pitch);
        let barrier = barrier(reading, &steps, &clearance, &tangles, pitch);
        let lines = thinned(&barrier, &depth, |pixel| walls[pixel] && !tangles[pixel]);
        let sweeper = Sweeper::new(&lines, &tangles, route, pitch);
        let mut found = Self { lines, thickness, pitch };
        (0..PRUNINGS).for_each(|_| found.prune(&depth, &tangles));
        let unswept = found.lines.clone();
        sweeper.sweep(&mut found.lines);
        let swept = unswept.without(&found.lines);
        (0..PRUNINGS).for_each(|_| found.prune(&depth, &tangles));
        let trimmings = sweeper.trimmings(&walls, &found.lines, &swept, thickness);
        (found, trimmings)
    }

    fn prune(&mut self, depth: &Grid<f32>, tangles: &Mask) {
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
            let clear = branch.iter().filter(|&&pixel| !tangles[pixel]).count();
            let is_loose_thread = 2 * clear < branch.len() && (clear as f64) < self.pitch / 2.0;
            let least = if is_free(root) { LEAST_ISLAND } else { LEAST_STUB };
            if is_free(tip) && (stands_out < least * self.pitch || is_loose_thread) {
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

/// Of the walls that line the route: twice their area over the length of their edges.
fn thickness_beside(steps: &[Point], walls: &Mask, corridor: f64) -> f64 {
    let near = mask_of(steps, walls).grown(2.0 * corridor);
    let count = |mask: &Mask| mask.pixels().filter(|&pixel| near[pixel]).count() as f64;
    (2.0 * count(walls) / count(&walls.rim()).max(1.0)).max(1.0)
}

/// With only the rim of each large solid block, whose middle is far from the wall that it touches.
fn hollowed(mut walls: Mask, thickness: f64, pitch: f64) -> Mask {
    let (depth, least) = (walls.inverted().clearances(), (1.5 * thickness).max(0.4 * pitch));
    for core in depth.map(|depth| f64::from(depth) > thickness).pieces(Touch::Sides) {
        let is_solid = core.pixels().any(|pixel| f64::from(depth[pixel]) > least);
        walls.paint(&core, !is_solid || core.extent() < 2.0 * pitch);
    }
    walls
}

/// Where ink is too dense for a corridor to be near: a picture, a word or a solid block. Lines
/// there are kept only as far as they join one wall to another.
fn tangles(clearance: &Grid<f32>, steps: &[Point], corridor: f64, pitch: f64) -> Mask {
    let way = mask_of(steps, clearance);
    let roomy = clearance.zip(&way, |room, way| way || f64::from(room) > ROOMY * corridor);
    let spaces = roomy.pieces(Touch::Corners);
    let open = roomy.of_pieces(spaces.iter().filter(|space| space.extent() > 1.5 * pitch));
    let heart = open.grown(TANGLE * pitch).inverted();
    heart.grown(TANGLE * pitch).without(&way)
}

/// Wherever a pencil cannot go: the walls, the gaps that the solver took for shut, and cracks.
fn barrier(
    reading: &Reading,
    steps: &[Point],
    clearance: &Grid<f32>,
    tangles: &Mask,
    pitch: f64,
) -> Mask {
    let tightest = steps.iter().map(|&step| clearance.at(step)).fold(f32::INFINITY, f32::min);
    // The route shows how narrow this maze's true corridors get.
    let least = ((reading.pinhole * reading.half_width) as f32 - 0.5).min(tightest - 0.5).max(0.0);
    let mut barrier = clearance.map(|room| room <= least);
    for pocket in barrier.inverted().pieces(Touch::Sides) {
        let is_crack =
            pocket.pixels().all(|pixel| f64::from(clearance[pixel]) < 0.45 * reading.half_width);
        if is_crack || pocket.extent() < 2.0 * pitch && pocket.share_in(tangles) > 0.5 {
            barrier.paint(&pocket, true);
        }
    }
    barrier
}
