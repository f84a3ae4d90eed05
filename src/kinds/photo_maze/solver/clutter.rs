//! Tells a worksheet's pictures, words, arrows and frames from the maze that they touch.

use super::outline::Outline;
use crate::geometry::polyline;
use crate::pixels::{Grid, Mask, Piece, Touch};

/// As ink: clear of the grain, in any light.
pub const MARKED: u8 = 40;
/// The radius, in half-widths, of a disc that passes over any stretch of border that is hidden.
const BRIDGING: f64 = 12.0;
/// A frame is among this many of the largest pieces.
const MOST_FRAMES: usize = 4;
/// How far a hidden stretch of border may bulge, in half-widths.
const SLACK: f64 = 0.2;

/// What hangs on the outside of the maze, if anything does.
pub fn beyond_the_maze(outline: &Outline, ink: &Grid<u8>) -> Option<Mask> {
    let maze = maze_within(outline, ink)?;
    let cut = outline.walls.without(&maze);
    // The fringe is what a lower threshold would add.
    (cut.count() as f64 > outline.half_width * outline.half_width)
        .then(|| cut.grown(outline.half_width).without(&maze))
}

/// Where the true walls are. `None` if there is nothing else in the outline.
fn maze_within(outline: &Outline, ink: &Grid<u8>) -> Option<Mask> {
    let half_width = outline.half_width;
    let pictures = pictures(outline, ink)?;
    let lines = outline.walls.without(&pictures);
    let mut pieces = lines.pieces(Touch::Corners);
    pieces.sort_by_key(|piece| std::cmp::Reverse(piece.area()));
    let rim = lines.rim();
    let rest = pieces.split_off(pieces.len().min(MOST_FRAMES));
    pieces.retain(|piece| !is_frame(piece, &lines, &rim, half_width));
    pieces.extend(rest);

    // What sticks out of a picture is small, and is left behind when the picture goes.
    let (near, least) = (pictures.grown(1.5), pieces.first()?.area() / 8);
    pieces.retain(|piece| piece.area() > least || piece.share_in(&near) == 0.0);
    let walls = lines.of_pieces(&pieces);
    let hull = walls.of_hull(&walls.as_piece().hull());
    let maze = walls.enclosure(BRIDGING * half_width).grown(half_width);
    Some(maze.and(&hull).grown(1.5 + SLACK * half_width))
}

/// Whatever is far plumper than a wall once its small holes and cracks are filled.
fn pictures(outline: &Outline, ink: &Grid<u8>) -> Option<Mask> {
    /// Under this half-width, blur leaves no telling a picture from a knot of walls.
    const FINEST: f64 = 3.0;
    let (half_width, thickness) = (outline.half_width, outline.thickness);
    if half_width < FINEST {
        return None;
    }
    let near = outline.walls.distances();
    let mut solid = ink.zip(&near, |ink, distance| {
        distance == 0.0 || ink > MARKED && f64::from(distance) < 3.0 * half_width
    });
    let small =
        (16.0 * half_width * half_width).max(outline.walls.as_piece().bounds().area() / 80.0);
    for hole in solid.inverted().pieces(Touch::Sides).iter().skip(1) {
        if (hole.area() as f64) < small {
            solid.paint(hole, true);
        }
    }
    let (crack, radius) =
        (0.3 * half_width, (1.1 * thickness + 0.2 * half_width).max(0.55 * half_width));
    let cores = solid.grown(crack).shrunk_by(crack + radius);
    let pictures = (cores.count() > 0).then(|| cores.grown(radius + crack + 1.0))?;
    // A maze of blots, or of cells too small to stay open, is not a picture.
    (outline.walls.as_piece().share_in(&pictures) < 0.8).then_some(pictures)
}

/// A plain line, as long as the whole drawing, that mostly keeps its distance from all the others.
fn is_frame(piece: &Piece, lines: &Mask, rim: &Mask, half_width: f64) -> bool {
    let length = piece.share_in(rim) * piece.area() as f64 / 2.0;
    if length > 1.2 * polyline::length(&piece.hull())
        || piece.extent() < 0.85 * lines.as_piece().extent()
    {
        return false;
    }
    let mut others = lines.clone();
    others.paint(piece, false);
    piece.share_in(&others.grown(3.0 * half_width)) < 0.3
}
