//! Rubs out the centre lines that are not the maze's: pictures, words, arrows and stray strokes.
//!
//! A wall that is rubbed out by mistake is caught when the page is held against the photo.

mod trimmings;

use super::skeleton::{branches, links, mask_of};
use crate::geometry::{Point, Shape, polyline};
use crate::pixels::{Grid, Mask, Piece, Touch};

/// A picture's lines fork at least this many times as often as the walls do.
const BUSIER: f64 = 2.0;
/// In pitches: the radius of a disc that rolls round the maze and enters no opening.
const ROLLER: f64 = 1.5;
/// In pitches: a wall this near the route lines its corridor.
const BESIDE: f64 = 0.8;

pub struct Sweeper<'a> {
    tangles: &'a Mask,
    route: &'a [Point],
    pitch: f64,
    /// From the route, less a stretch at each end, where pictures and words stand.
    from_route: Grid<f32>,
    /// Where the lines forked before their twigs were pruned.
    forks: Mask,
    /// The forks to a pixel of wall.
    usual_forks: f64,
}

impl<'a> Sweeper<'a> {
    pub fn new(unpruned: &Mask, tangles: &'a Mask, route: &'a [Point], pitch: f64) -> Self {
        let steps = polyline::resample(route, 1.0);
        let cut = ((2.0 * pitch) as usize).min(steps.len() / 4);
        let (way, mut forks) =
            (mask_of(&steps[cut..steps.len() - cut], unpruned), unpruned.like(false));
        unpruned.pixels().for_each(|pixel| forks[pixel] = links(unpruned, pixel).count() > 2);
        let from_route = way.distances();
        let lining = unpruned.zip(&from_route, |line, far| line && f64::from(far) < 2.0 * pitch);
        let usual_forks = lining.as_piece().share_in(&forks).max(0.4 / pitch);
        Self { tangles, route, pitch, from_route, forks, usual_forks }
    }

    pub fn sweep(&self, lines: &mut Mask) {
        self.drop_pictures(lines);
        self.drop_whiskers(lines);
        self.drop_trimmings(lines);
        self.drop_outliers(lines);
    }

    /// Those that stand free, wherever they are.
    fn drop_pictures(&self, lines: &mut Mask) {
        for piece in lines.pieces(Touch::Corners) {
            let is_picture = self.is_busy(&piece)
                && !self.surrounds_route(&piece)
                && self.lining(piece.pixels()) < 4.0;
            lines.paint(&piece, !is_picture);
        }
    }

    /// Strokes that run off from the maze with nothing on either side of them.
    fn drop_whiskers(&self, lines: &mut Mask) {
        let core =
            lines.enclosure(ROLLER * self.pitch).inverted().grown(0.35 * self.pitch).inverted();
        let body = core.grown(0.6 * self.pitch);
        let is_free = |pixel: usize| links(lines, pixel).count() == 1;
        let mut spare = Vec::new();
        for branch in branches(lines) {
            let ends = [branch[0], branch[branch.len() - 1]];
            let is_whisker = ends.iter().any(|&end| is_free(end) && !body[end])
                && 2 * branch.iter().filter(|&&pixel| body[pixel]).count() < branch.len()
                && self.lining(branch.iter().copied()) == 0.0;
            if is_whisker {
                spare.extend(branch.into_iter().filter(|&pixel| links(lines, pixel).count() < 3));
            }
        }
        spare.into_iter().for_each(|pixel| lines[pixel] = false);
    }

    /// Whatever lies beside the maze, and not in it or round it.
    fn drop_outliers(&self, lines: &mut Mask) {
        let pieces = lines.pieces(Touch::Corners);
        let (sure, others): (Vec<_>, Vec<_>) =
            pieces.iter().partition(|piece| self.lining(piece.pixels()) > 0.0);
        if sure.is_empty() {
            return;
        }
        let hull = lines.of_hull(&lines.of_pieces(sure).as_piece().hull());
        let (maze, least) = (hull.grown(0.3 * self.pitch), hull.count() as f64 / 5.0);
        for piece in others.into_iter().filter(|piece| piece.share_in(&maze) < 0.3) {
            // The corner of a border that is in several parts takes in some of the maze.
            let room = polyline::to_path([piece.hull()]).area().abs();
            let is_border = room > least && piece.area() as f64 * self.pitch < 2.0 * room;
            lines.paint(piece, self.surrounds_route(piece) || is_border && !self.is_busy(piece));
        }
    }

    fn surrounds_route(&self, piece: &Piece) -> bool {
        piece.bounds().contains(self.route[self.route.len() / 2])
    }

    fn is_busy(&self, piece: &Piece) -> bool {
        let forks = piece.pixels().filter(|&pixel| self.forks[pixel]).count() as f64;
        forks > 2.0 && forks > BUSIER * self.usual_forks * piece.area() as f64
    }

    /// How many pitches of these lines are beside the route.
    fn lining(&self, pixels: impl Iterator<Item = usize>) -> f64 {
        let beside =
            pixels.filter(|&pixel| f64::from(self.from_route[pixel]) < BESIDE * self.pitch);
        beside.count() as f64 / self.pitch
    }
}
