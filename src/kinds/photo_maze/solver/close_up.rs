//! Cuts the maze out of the picture at the scale that suits its corridors, whether they are one
//! pixel wide or hundreds, and measures its ink against its own walls.

use super::corridors::flood;
use super::ink::{Ink, Walls};
use super::outline::Outline;
use super::strokes::Strokes;
use super::survey::{MOST_PIXELS, Survey, least_shrink, widest_reach};
use crate::geometry::Affine;
use crate::pixels::{Grid, Mask, quantile};

/// The maze and a little of its surroundings.
pub struct CloseUp {
    /// 0 is paper and `WALL` is the middle of a typical wall.
    pub ink: Grid<u8>,
    pub outline: Outline,
    pub to_picture: Affine,
    pub walls: Walls,
    /// The share of the light that a typical wall takes away.
    pub contrast: f64,
}

impl CloseUp {
    pub const WALL: u8 = 100;

    pub fn of(grey: &Grid<u8>, survey: &Survey) -> Option<Self> {
        let Survey { walls, bounds, half_width, thickness } = *survey;
        let margin = 4.0 * half_width + bounds.size().max_side() / 10.0;
        let area = bounds.inflate(margin, margin).expand().intersect(grey.bounds());
        let (scaled, zoom) = rescale(grey.cropped(area), half_width, thickness);
        // Bare paper all round gives a maze that fills its picture an outside.
        let border = (half_width * zoom).floor() + 2.0;
        let to_picture = Affine::translate(area.origin().to_vec2())
            * Affine::scale(1.0 / zoom)
            * Affine::translate((-border, -border));

        let reach = (1.6 * half_width).max(3.0 * thickness).min(widest_reach(grey.bounds()));
        let reach = (reach.max(2.0) * zoom).ceil() as usize;
        let pen_reach = ((1.5 * thickness * zoom) as usize + 1).min(reach);
        let measure = |reach| Ink::measure(&scaled, walls, reach).padded(border as usize);
        let (broad, fine) = rayon::join(|| measure(reach), || measure(pen_reach));
        let (ink, outline, strength) = refine(broad, &fine, reach)?;
        Some(Self { ink, outline, to_picture, walls, contrast: f64::from(strength) / 255.0 })
    }
}

/// A first look at the walls tells how strong they are, and so what else is not a wall.
fn refine(broad: Ink, fine: &Ink, reach: usize) -> Option<(Grid<u8>, Outline, u8)> {
    let rough = Outline::among(&Strokes::clearest(&broad)?)?;
    let strength = rough.strength(&broad.amount);
    // What is both faint and broader than the pen is a shadow.
    let unshaded = broad
        .amount
        .zip(&fine.amount, |broad, fine| if broad > strength / 5 * 3 { broad } else { fine });
    let mut ink = Ink { amount: normalised(&unshaded, &rough, strength)?, ..broad };
    // The edges of areas that are as dark as the walls, but too wide to be ink.
    let blocks = ink.drop.map(|drop| drop > (strength / 4 * 3).max(110));
    erase_table(&mut ink.amount, &blocks, &rough, reach);
    let outline = Outline::among(&fullest(&ink)?)?;
    let maze = blocks.of_hull(&outline.walls.as_piece().hull());
    blocks
        .pixels()
        .filter(|&pixel| maze[pixel])
        .for_each(|pixel| ink.amount[pixel] = CloseUp::WALL);
    Some((ink.amount, outline, strength))
}

/// Between the paper and anything else that is light, the table is narrow enough to read as ink.
fn erase_table(ink: &mut Grid<u8>, blocks: &Mask, outline: &Outline, reach: usize) {
    let mut strips = blocks.like(false);
    for pixel in flood(blocks, blocks.pixels(), 2 * reach, |_, next| ink[next] > CloseUp::WALL / 2)
    {
        strips[pixel] = true;
    }
    if strips.count() > 0 {
        let strips = strips.grown(1.0);
        let sure = outline.walls.without(&strips);
        let maze = sure.of_hull(&sure.as_piece().hull());
        strips.pixels().filter(|&pixel| !maze[pixel]).for_each(|pixel| ink[pixel] = 0);
    }
}

/// The strokes at the lower threshold if that is clear of the grain, so that a faint border counts.
fn fullest(ink: &Ink) -> Option<Strokes> {
    let (faint, firm) = (22, 40);
    let [low, high] = <[Strokes; 2]>::try_from(Strokes::above_each(&[faint, firm], ink)).ok()?;
    // Clarity grows with the threshold even if the strokes stay the same.
    let is_clear = low.clarity() / f64::from(faint) > 0.9 * high.clarity() / f64::from(firm);
    Some(if is_clear { low } else { high })
}

/// Brings corridors to between about 8 and 40 pixels, as far as thin walls and memory allow.
fn rescale(grey: Grid<u8>, half_width: f64, thickness: f64) -> (Grid<u8>, f64) {
    let shrink = ((half_width / 10.0).round().min(thickness / 3.0) as usize)
        .max(least_shrink(grey.bounds()));
    let enlarge =
        ((4.0 / half_width).ceil() as usize).min((MOST_PIXELS / grey.cells.len()).isqrt());
    if enlarge > 1 {
        return (grey.enlarged(enlarge), enlarge as f64);
    }
    let (small, zoom) = (grey.shrunk(shrink), 1.0 / shrink as f64);
    (if half_width * zoom > 7.0 { small.softened() } else { small }, zoom)
}

/// `None` if the walls are no stronger than the grain of the paper.
fn normalised(ink: &Grid<u8>, outline: &Outline, strength: u8) -> Option<Grid<u8>> {
    const LEAST_CONTRAST: f32 = 12.0;
    let hull = ink.of_hull(&outline.walls.as_piece().hull());
    let ground = hull.pixels().filter(|&pixel| !outline.walls[pixel]);
    let paper = f32::from(quantile(ground.map(|pixel| ink[pixel]), 0.4));
    let contrast = f32::from(strength) - paper;
    (contrast >= LEAST_CONTRAST).then(|| {
        ink.map(|ink| ((f32::from(ink) - paper) / contrast * f32::from(CloseUp::WALL)) as u8)
    })
}
