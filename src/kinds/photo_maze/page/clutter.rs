//! Rubs out the centre lines that are not the maze's: pictures, words, arrows and stray strokes.
//!
//! A wall that is rubbed out by mistake is caught when the page is held against the photo.

use super::skeleton::{branches, links, mask_of};
use crate::geometry::{Point, Shape, polyline};
use crate::pixels::{Grid, Mask, Piece, Touch};

/// A picture's lines fork at least this many times as often as the walls do.
const BUSIER: f64 = 2.0;
/// In pitches: the radius of a disc that rolls round the maze and enters no opening.
const ROLLER: f64 = 1.5;
/// In pitches: a wall this near the route lines its corridor.
const BESIDE: f64 = 0.8;
/// A piece with this share of it in a tangle is a picture.
const TANGLED: f64 = 0.7;
/// In walls' widths: the radius of a disc that fits in a picture.
const PLUMP: f64 = 1.2;
/// In pitches: the most of the border's line that a picture draws into itself.
const BULGE: f64 = 3.0;
/// Ink is a picture if the lines swept from it are this share of those left.
const SWEPT: f64 = 1.0 / 3.0;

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

    /// The `ink` beyond the border that is plump or tangled, or whose lines were largely `swept` away.
    pub fn trimmings(&self, ink: &Mask, lines: &Mask, swept: &Mask, thickness: f64) -> Mask {
        // The lines alone bulge into the pictures, and the ink alone leaks into them.
        let [[by_lines, _], [by_both, _]] = [self.floor(lines), self.floor(&ink.or(lines))];
        let mut floor = by_lines.and(&by_both);
        if floor.count() == 0 {
            return floor;
        }
        // A floor stops short of the ends, whose cells may be corners of the border.
        for end in [self.route[0], self.route[self.route.len() - 1]] {
            floor.dab(end, (self.pitch - thickness) / 2.0);
        }
        let maze = floor.enclosure(2.0 * ROLLER * self.pitch).grown(thickness + 1.0);
        let mut pieces = ink.without(&maze).pieces(Touch::Corners);
        let pictures = ink.opened(PLUMP * thickness + 1.0).or(self.tangles);
        pieces.retain(|piece| {
            let kept = piece.share_in(lines);
            let has_walls = kept * piece.area() as f64 > BULGE * self.pitch;
            let is_picture = piece.share_in(&pictures) > TANGLED && !has_walls;
            is_picture || piece.share_in(swept) > SWEPT * kept
        });
        ink.of_pieces(&pieces)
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

    /// Pictures and patterns that touch the border from outside.
    fn drop_trimmings(&self, lines: &mut Mask) {
        let [floor, dead_ends] = self.floor(lines);
        if floor.count() == 0 {
            return;
        }
        let maze = lines.of_hull(&floor.as_piece().hull());
        // Where the floor's edge has no wall, what lies beyond may be a sealed part of the maze.
        let (walled, mut unwalled) = (lines.grown(0.3 * self.pitch), maze.rim());
        for pixel in maze.rim().pixels() {
            unwalled[pixel] = !walled[pixel] && !self.is_by_an_end(pixel, 2.0);
        }
        let (beyond, from_gap) = (maze.distances(), unwalled.distances());
        let behind_a_wall =
            from_gap.zip(&beyond, |gap, edge| f64::from(gap - edge) > 0.1 * self.pitch);
        let outer = lines.zip(&beyond, |line, far| line && f64::from(far) > 0.2 * self.pitch + 2.0);
        let round_a_dead_end = dead_ends.grown(BESIDE * self.pitch);
        for piece in outer.pieces(Touch::Corners) {
            let is_doorpost = piece.extent() < 2.0 * self.pitch
                && piece.pixels().any(|pixel| self.is_by_an_end(pixel, 1.0));
            let may_be_maze = is_doorpost
                || piece.share_in(&behind_a_wall) < 0.8
                || piece.share_in(&round_a_dead_end) > 0.7;
            let is_picture = self.is_busy(&piece) || piece.share_in(self.tangles) > TANGLED;
            lines.paint(&piece, may_be_maze && !is_picture);
        }
    }

    /// Wherever a pencil can get to from the route, without going out past either end, and then
    /// the dead ends that begin at a door.
    fn floor(&self, lines: &Mask) -> [Mask; 2] {
        let inside = lines.enclosure(ROLLER * self.pitch);
        let is_walked = |space: &Piece| space.pixels().any(|pixel| self.from_route[pixel] == 0.0);
        let spaces = inside.without(lines).pieces(Touch::Sides);
        let mut paper = lines.of_pieces(spaces.iter().filter(|space| is_walked(space)));
        inside.pixels().for_each(|pixel| paper[pixel] &= !self.is_by_an_end(pixel, 1.0));
        let (spaces, edge) = (paper.pieces(Touch::Sides), inside.rim());
        let (walked, cut_off): (Vec<_>, Vec<_>) = spaces.iter().partition(|space| is_walked(space));
        // A porch is small or wide open. What lies past an end within the maze is neither.
        let is_corridor = |space: &&Piece| {
            let area = space.area() as f64;
            let open = space.share_in(&edge) * area / self.pitch;
            open == 0.0 || open < ROLLER && area > 2.0 * self.pitch * self.pitch
        };
        let dead_ends = cut_off.into_iter().filter(is_corridor);
        [lines.of_pieces(walked), lines.of_pieces(dead_ends)]
    }

    fn is_by_an_end(&self, pixel: usize, pitches: f64) -> bool {
        let ends = [self.route[0], self.route[self.route.len() - 1]];
        ends.iter().any(|end| end.distance(self.forks.centre_of(pixel)) < pitches * self.pitch)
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
