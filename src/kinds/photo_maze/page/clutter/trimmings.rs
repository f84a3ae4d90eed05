//! Finds the maze's floor, and so the pictures and patterns that touch its border from outside.

use super::{BESIDE, ROLLER, Sweeper};
use crate::pixels::{Mask, Piece, Touch};

/// A piece with this share of it in a tangle is a picture.
const TANGLED: f64 = 0.7;
/// In walls' widths: the radius of a disc that fits in a picture.
const PLUMP: f64 = 1.2;
/// In pitches: the most of the border's line that a picture draws into itself.
const BULGE: f64 = 3.0;
/// Ink is a picture if the lines swept from it are this share of those left.
const SWEPT: f64 = 1.0 / 3.0;
/// In pitches: an end this far inside is in no doorway.
const WITHIN: f64 = 0.4;

impl Sweeper<'_> {
    /// The `ink` beyond the border that is plump or tangled, or whose lines were largely `swept` away.
    pub fn trimmings(&self, ink: &Mask, lines: &Mask, swept: &Mask, thickness: f64) -> Mask {
        // The lines alone bulge into the pictures, and the ink alone leaks into them.
        let [[by_lines, _], [by_both, _]] = [self.floor(lines), self.floor(&ink.or(lines))];
        let mut floor = by_lines.and(&by_both);
        if floor.count() == 0 {
            return floor;
        }
        // A floor stops short of a doorway, whose posts are walls however plump they are.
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

    pub(super) fn drop_trimmings(&self, lines: &mut Mask) {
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
        // An end within the maze leads nowhere else, and its cell may be a corner of the border.
        let (mut end_cells, deep) = (lines.like(false), inside.shrunk_by(WITHIN * self.pitch));
        for end in [self.route[0], self.route[self.route.len() - 1]] {
            if deep.at(end) {
                end_cells.dab(end, self.pitch);
            }
        }
        let end_cells = end_cells.and(&paper);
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
        [lines.of_pieces(walked).or(&end_cells), lines.of_pieces(dead_ends)]
    }

    fn is_by_an_end(&self, pixel: usize, pitches: f64) -> bool {
        let ends = [self.route[0], self.route[self.route.len() - 1]];
        ends.iter().any(|end| end.distance(self.forks.centre_of(pixel)) < pitches * self.pitch)
    }
}
