//! The marks that say where a route ends: things that plug a door, and a goal within the maze.

use image::RgbImage;

use super::ROLLER;
use super::close_up::CloseUp;
use super::clutter::MARKED;
use super::corridors::flood;
use super::outline::Outline;
use crate::geometry::{Affine, Line, Point, Vec2, closest_on};
use crate::pixels::{Grid, Mask, Piece, Touch, quantile};

/// How far apart two hues are before they are plainly different colours.
const VIVID: f64 = 70.0;
/// In pixels: the blurred edge of a mark.
const FRINGE: f64 = 1.5;
/// In half-widths: how near a given end is to a mark that plugs its door.
const PLUG_REACH: f64 = 4.0;
const LARGEST_ARROW: f64 = 6.0;
/// A mark with this share of it well within the maze stands in a corridor, and not in a door.
const MOSTLY: f64 = 0.7;

/// The photo's colours, by the pixels of the close-up.
pub struct Hues<'a> {
    pub photo: &'a RgbImage,
    pub to_photo: Affine,
}

impl Hues<'_> {
    fn color(&self, point: Point) -> [u8; 3] {
        let Point { x, y } = self.to_photo * point;
        self.photo.get_pixel_checked(x as u32, y as u32).map_or([0; 3], |color| color.0)
    }

    /// The ink that is no blend of the pen's colour and the paper's.
    pub fn foreign(&self, ink: &Grid<u8>, outline: &Outline, inside: &Mask) -> Mask {
        /// Prime, so that the samples do not fall in step with the walls.
        const EVERY: usize = 13;
        let usual = |is_wall: bool| {
            let pixels = inside.pixels().step_by(EVERY).filter(|&p| outline.walls[p] == is_wall);
            let colors: Vec<_> = pixels.map(|pixel| self.color(ink.centre_of(pixel))).collect();
            hue([0, 1, 2].map(|channel| quantile(colors.iter().map(|color| color[channel]), 0.5)))
        };
        let blends = Line::new(usual(true).to_point(), usual(false).to_point());
        let mut foreign = ink.map(|ink| ink > MARKED / 2);
        for pixel in foreign.pixels().collect::<Vec<_>>() {
            let hue = hue(self.color(ink.centre_of(pixel))).to_point();
            foreign[pixel] = closest_on(blends, hue).distance(hue) > 0.7 * VIVID;
        }
        foreign
    }

    /// Rubs out the coloured mark, if any, that `end` was placed on, even where it touches the
    /// walls. A colour that runs on for many corridors belongs to the walls or the ground, and stays.
    pub fn erase_mark_at(&self, end: Point, close_up: &mut CloseUp) {
        let (grid, reach) = (&close_up.outline.walls, 12.0 * close_up.outline.half_width);
        let hue = |pixel: usize| hue(self.color(grid.centre_of(pixel)));
        let (pixel, color) = (grid.pixel_at(end), hue(grid.pixel_at(end)));
        if color.length() < VIVID {
            return;
        }
        let is_alike = |_, next| hue(next).dot(color) > 0.45 * color.length_squared();
        let mark = flood(grid, [pixel], 2 * reach as usize, is_alike);
        if mark.iter().all(|&pixel| grid.centre_of(pixel).distance(end) < reach) {
            mark.into_iter().for_each(|pixel| close_up.ink[pixel] = 0);
        }
    }
}

fn hue(color: [u8; 3]) -> Vec2 {
    let [r, g, b] = color.map(f64::from);
    Vec2::new(r - (g + b) / 2.0, 0.866 * (g - b))
}

/// What may be rubbed out of the border: marks in another colour, and arrowheads. One that passes
/// right through goes whole. One that only touches may hide a wall, so its inner part stays.
pub fn plugs(
    ink: &Grid<u8>,
    foreign: &Mask,
    outline: &Outline,
    given: [Option<Point>; 2],
) -> Option<Mask> {
    let Outline { half_width, thickness, .. } = *outline;
    let radius = 0.7 * thickness + 0.5;
    let blots = ink.map(|ink| ink > MARKED).shrunk_by(radius).grown(radius + FRINGE);
    let mut colored = foreign.grown(FRINGE).pieces(Touch::Corners);
    let mut blots = blots.pieces(Touch::Corners);
    let most = outline.walls.as_piece().extent() / 3.0;
    let is_plug = |piece: &Piece, least: f64, most: f64| {
        let (size, near) = (piece.bounds().size(), piece.bounds().inset(PLUG_REACH * half_width));
        size.min_side() > least + 2.0 * FRINGE
            && size.max_side() < most
            && given.iter().any(|end| end.is_none_or(|end| near.contains(end)))
    };
    colored.retain(|mark| is_plug(mark, half_width, most));
    blots.retain(|blot| is_plug(blot, half_width.max(1.9 * thickness), LARGEST_ARROW * half_width));
    // A coloured dot and the wall that it touches make one blot, but the wall must stay.
    blots.retain(|blot| blot.share_in(foreign) < 0.2);
    let all = ink.of_pieces(colored.iter().chain(&blots));
    if all.count() == 0 {
        return None;
    }

    let inside = outline.walls.without(&all).enclosure(2.0 * ROLLER * half_width);
    let depths = inside.inverted().distances();
    let [within, deep] = [0.4 * thickness, thickness + FRINGE]
        .map(|least| depths.map(|depth| f64::from(depth) > least));
    // A dot in the cell behind the border is no sign of a door there.
    colored.retain(|mark| mark.share_in(&deep) < MOSTLY);
    let mut plugs = ink.of_pieces(&colored).without(&within);
    for mark in colored.iter().chain(&blots) {
        if mark.share_in(&deep) > 0.0 && mark.share_in(&inside) < 0.9 {
            plugs.paint(mark, true);
        }
    }
    (plugs.as_piece().share_in(&outline.walls) > 0.0).then_some(plugs)
}

/// The one thing that stands free within the maze, if it is in another colour or at the centre.
/// A wide place with nothing in it is no goal, and nor is one picture of several.
pub fn goal(ink: &Grid<u8>, foreign: &Mask, outline: &Outline, inside: &Mask) -> Option<Point> {
    let half_width = outline.half_width;
    let is_plump = |piece: &Piece| {
        let (size, least) =
            (piece.bounds().size(), (1.5 * outline.thickness).max(0.6 * half_width));
        size.min_side() > least.min(half_width)
            && size.max_side() < (10.0 * half_width).min(2.5 * size.min_side())
            && piece.share_in(inside) == 1.0
            && piece.area() as f64 > 0.3 * size.area()
    };
    let marks = ink.map(|ink| ink > MARKED).pieces(Touch::Corners);
    let marks: Vec<_> = marks.into_iter().filter(is_plump).collect();
    let bounds = marks.iter().map(Piece::bounds).reduce(|a, b| a.union(b))?;
    let is_one = bounds.size().max_side() < 10.0 * half_width;
    let is_central =
        bounds.center().distance(inside.as_piece().bounds().center()) < 2.0 * half_width;
    let is_colored = marks.iter().all(|mark| mark.share_in(foreign) > 0.5);
    (is_one && (is_central || is_colored)).then_some(bounds.center())
}
