//! Finds the maze in a small copy of the picture, then takes a close-up at the scale that suits
//! its corridors, whether they are one pixel wide or hundreds.

use rayon::prelude::*;

use super::ink::{self, Walls};
use super::strokes::{Outline, Strokes};
use crate::geometry::{Affine, Rect};
use crate::puzzle::photo_maze::raster::{Grid, Mask, quantile};

/// The longer side of the first, small copy.
const GLANCE: usize = 900;
/// Bounds the time and memory that any picture takes.
const MOST_PIXELS: usize = 6_000_000;
/// Ink from faint pencil to print.
const THRESHOLDS: [u8; 4] = [14, 28, 52, 90];

/// The maze and a little of its surroundings.
pub struct CloseUp {
    /// 0 is paper and `WALL` is the middle of a typical wall.
    pub ink: Grid<u8>,
    pub outline: Outline,
    pub to_picture: Affine,
}

impl CloseUp {
    pub const WALL: u8 = 100;
}

struct Sighting {
    walls: Walls,
    outline: Outline,
    clarity: f64,
}

pub fn close_up(grey: &Grid<u8>, walls: Option<Walls>) -> Option<CloseUp> {
    let finest = least_shrink(grey.bounds());
    let mut shrink = grey.width.max(grey.height).div_ceil(GLANCE).max(finest);
    loop {
        match glance(&grey.shrunk(shrink), walls) {
            Some(seen) if seen.outline.half_width >= 2.5 || shrink == finest => {
                return approach(grey, &seen, shrink as f64);
            }
            None if shrink == finest => return None,
            _ => shrink = (shrink / 2).max(finest),
        }
    }
}

fn least_shrink(area: Rect) -> usize {
    (area.area() / MOST_PIXELS as f64).sqrt().ceil().max(1.0) as usize
}

/// Half the width of the widest mark that can be a wall.
fn widest_reach(picture: Rect) -> f64 {
    (picture.size().max_side() / 28.0).max(2.0)
}

fn glance(grey: &Grid<u8>, walls: Option<Walls>) -> Option<Sighting> {
    let sight = |walls| {
        let ink = ink::measure(grey, walls, widest_reach(grey.bounds()) as usize);
        let strokes = clearest(&ink)?;
        Some(Sighting { walls, outline: strokes.outline()?, clarity: strokes.clarity() })
    };
    if let Some(walls) = walls {
        return sight(walls);
    }
    match rayon::join(|| sight(Walls::Dark), || sight(Walls::Light)) {
        (Some(dark), Some(light)) if walls_are_light(grey, &dark, &light) => Some(light),
        (dark, light) => dark.or(light),
    }
}

fn clearest(ink: &Grid<u8>) -> Option<Strokes> {
    let peaks = ink.highest(2);
    let readings = THRESHOLDS.par_iter().map(|&threshold| Strokes::above(threshold, ink, &peaks));
    let readings: Vec<_> = readings.collect();
    readings.into_iter().max_by(|a, b| a.clarity().total_cmp(&b.clarity()))
}

/// A maze's corridors look much like walls of the other shade. The walls are what covers less of
/// it, and where there is little in that, what lies outermost.
fn walls_are_light(grey: &Grid<u8>, dark: &Sighting, light: &Sighting) -> bool {
    let hull = |seen: &Sighting| grey.of_hull(&seen.outline.walls.as_piece().hull());
    let (dark_hull, light_hull) = (hull(dark), hull(light));
    let share =
        light_share(grey, if light.clarity > dark.clarity { &light_hull } else { &dark_hull });
    let is_outermost = light.clarity > dark.clarity / 2.0 && light_hull.count() > dark_hull.count();
    share < 0.3 || (share < 0.55 && is_outermost)
}

fn light_share(grey: &Grid<u8>, area: &Mask) -> f64 {
    let reach = (area.count().isqrt() / 10).max(2);
    let (high, low) = (grey.highest(reach), grey.lowest(reach));
    let range = high.zip(&low, |high, low| high - low);
    let plain = quantile(area.pixels().map(|pixel| range[pixel]), 0.75) / 2;
    let (mut light, mut all) = (0.0, 1.0);
    for pixel in area.pixels().filter(|&pixel| range[pixel] > plain) {
        light += f64::from(grey[pixel] - low[pixel] > range[pixel] / 2);
        all += 1.0;
    }
    light / all
}

/// `seen` was measured in a copy that is `shrink` times smaller than `grey`.
fn approach(grey: &Grid<u8>, seen: &Sighting, shrink: f64) -> Option<CloseUp> {
    let (half_width, thickness) =
        (seen.outline.half_width * shrink, seen.outline.thickness * shrink);
    let reach = (4.0 * half_width).max(3.0 * thickness).min(widest_reach(grey.bounds())).max(2.0);
    let maze = seen.outline.walls.as_piece().bounds().scale_from_origin(shrink);
    let margin = 4.0 * half_width + maze.size().max_side() / 10.0;
    let area = maze.inflate(margin, margin).expand().intersect(grey.bounds());

    let (scaled, zoom) = rescale(grey.cropped(area), half_width, thickness);
    let ink = ink::measure(&scaled, seen.walls, (reach * zoom).ceil() as usize);
    // Bare paper all round gives a maze that fills its picture an outside.
    let border = 2;
    let ink = ink.padded(border, 0);
    let to_picture = Affine::translate(area.origin().to_vec2())
        * Affine::scale(1.0 / zoom)
        * Affine::translate((-(border as f64), -(border as f64)));

    let rough = clearest(&ink)?.outline()?;
    let ink = normalised(&ink, &rough)?;
    let outline = Strokes::above(CloseUp::WALL * 2 / 5, &ink, &ink.highest(2)).outline()?;
    Some(CloseUp { ink, outline, to_picture })
}

/// Brings corridors to between about 8 and 40 pixels, as far as thin walls and memory allow.
fn rescale(grey: Grid<u8>, half_width: f64, thickness: f64) -> (Grid<u8>, f64) {
    let shrink =
        ((half_width / 10.0).min(thickness / 3.0) as usize).max(least_shrink(grey.bounds()));
    let enlarge =
        ((4.0 / half_width).ceil() as usize).min((MOST_PIXELS / grey.cells.len()).isqrt());
    if enlarge > 1 {
        return (grey.enlarged(enlarge), enlarge as f64);
    }
    let (small, zoom) = (grey.shrunk(shrink), 1.0 / shrink as f64);
    (if half_width * zoom > 7.0 { small.softened() } else { small }, zoom)
}

/// `None` if the walls are no stronger than the grain of the paper.
fn normalised(ink: &Grid<u8>, outline: &Outline) -> Option<Grid<u8>> {
    const LEAST_CONTRAST: f32 = 12.0;
    let hull = ink.of_hull(&outline.walls.as_piece().hull());
    let ground = hull.pixels().filter(|&pixel| !outline.walls[pixel]);
    let paper = f32::from(quantile(ground.map(|pixel| ink[pixel]), 0.4));
    let contrast = f32::from(outline.strength(ink)) - paper;
    (contrast >= LEAST_CONTRAST).then(|| {
        ink.map(|ink| ((f32::from(ink) - paper) / contrast * f32::from(CloseUp::WALL)) as u8)
    })
}
