//! Finds what stands out from the ground: solid areas, and lines however faint.

use super::ground::{Ground, Kind};
use super::photo::Photo;
use super::rules::{self, Ruling};
use crate::geometry::heading;
use crate::pixels::{Grid, Mask, Piece, Touch, quantile};

/// A mark ends where it has this share of the strength of its middle, whatever the blur.
const EDGE: f32 = 0.4;
/// In levels.
const FAINTEST_AREA: u8 = 11;
/// Lines are averaged this far each way, in this many directions, which quietens the grain.
const STRETCH: i32 = 4;
const DIRECTIONS: u8 = 8;

/// What a line must exceed: levels, times the grain, and a share of the drawing's usual pen.
struct Bar(f32, f32, f32);
/// Somewhere along it; all along it; and to hint that a line was missed.
const SURE: Bar = Bar(10.0, 6.5, 0.25);
const LIKELY: Bar = Bar(5.0, 3.5, 0.14);
const POSSIBLE: Bar = Bar(3.5, 2.4, 0.07);
/// In levels.
const FAINT_PEN: f32 = 60.0;
/// In pixels. A shorter mark is dirt, unless it is twice as dark as it need be.
const SHORTEST: f64 = 10.0;
const SMALLEST: usize = 7;

pub struct Marks {
    pub sure: Mask,
    /// With the faintest traces that join on to them.
    pub possible: Mask,
    pub ruling: Ruling,
    /// Whether the lines are hardly darker than a ruling.
    pub is_faint: bool,
}

impl Marks {
    pub fn of(photo: &Photo, ground: &Ground) -> Self {
        let mut darkness = darkness(photo, ground);
        let (usual, grain) = spread(&darkness, &ground.bare);
        darkness = darkness.map(|level| level.saturating_sub(usual));
        let ruling = rules::erase(
            &mut darkness,
            &ground.bare,
            photo,
            grain,
            ground.kind == Kind::Plain && !photo.is_part,
        );

        let along = along_lines(&darkness);
        let (usual, grain) = spread(&along, &ground.bare);
        let above = |Bar(levels, grains, share): Bar, pen: f32| {
            (f32::from(usual) + levels.max(grains * grain)).max(share * pen)
        };
        let least = above(SURE, 0.0);
        let inked = ground.bare.pixels().map(|pixel| along[pixel]);
        let pen = f32::from(quantile(inked.filter(|&level| f32::from(level) > least), 0.75));
        let [sure, likely, possible] = [SURE, LIKELY, POSSIBLE].map(|bar| above(bar, pen));

        let (cores, areas) = (cores(&darkness).and(&photo.field), areas(photo, ground));
        let lines = |least: f32| {
            let is_line = |mean, own| f32::from(mean) > least && f32::from(own) > least / 2.0;
            let all = along.zip(&darkness, is_line).and(&cores).or(&areas);
            let is_mark = |piece: &Piece| {
                let least = if piece.extent() < SHORTEST { 2.0 * sure } else { sure };
                let is_sure = |pixel: usize| areas[pixel] || f32::from(along[pixel]) > least;
                piece.area() >= SMALLEST && piece.pixels().any(is_sure)
            };
            all.of_pieces(all.pieces(Touch::Corners).iter().filter(|piece| is_mark(piece)))
        };
        Self { sure: lines(likely), possible: lines(possible), ruling, is_faint: pen < FAINT_PEN }
    }
}

/// How much darker than the ground each pixel is, with the light evened out.
fn darkness(photo: &Photo, ground: &Ground) -> Grid<u8> {
    // Halfway between brightness and the weakest channel, so that a yellow pen is dark too.
    let grey = |[r, g, b]: [f32; 3]| (r + 2.0 * g + b) / 8.0 + r.min(g).min(b) / 2.0;
    let soft = photo.planes.each_ref().map(Grid::softened);
    let mut darkness = photo.field.like(0);
    for pixel in photo.field.pixels() {
        let paper = grey(ground.colours.each_ref().map(|plane| plane[pixel]));
        let own = grey(soft.each_ref().map(|plane| plane[pixel].into()));
        // In a shadow a line fades more than the noise does, so it is made up only in part.
        darkness[pixel] = ((paper - own) * (240.0 / (paper + 16.0)).sqrt()) as u8;
    }
    darkness
}

/// The median, and the deviation as judged from the lighter half, which no line disturbs.
fn spread(levels: &Grid<u8>, within: &Mask) -> (u8, f32) {
    let [low, median] =
        [0.05, 0.5].map(|share| quantile(within.pixels().map(|pixel| levels[pixel]), share));
    (median, f32::from(median - low) / 1.6)
}

/// The darkest mean along any short line through each pixel.
fn along_lines(darkness: &Grid<u8>) -> Grid<u8> {
    let padded = darkness.padded(STRETCH as usize, 0);
    let first = STRETCH as usize * (padded.width + 1);
    let mut best = padded.like(0u16);
    for direction in 0..DIRECTIONS {
        let way = heading(std::f64::consts::PI * f64::from(direction) / f64::from(DIRECTIONS));
        let mut sums = vec![0u16; padded.cells.len() - 2 * first];
        for step in -STRETCH..=STRETCH {
            let step = (way * f64::from(step)).round();
            let from = (first as f64 + step.y * padded.width as f64 + step.x) as usize;
            let levels = &padded.cells[from..];
            sums.iter_mut().zip(levels).for_each(|(sum, &level)| *sum += u16::from(level));
        }
        best.cells[first..].iter_mut().zip(sums).for_each(|(best, sum)| *best = sum.max(*best));
    }
    best.unpadded(STRETCH as usize).map(|sum| (sum / (2 * STRETCH as u16 + 1)) as u8)
}

fn cores(strength: &Grid<u8>) -> Mask {
    strength.zip(&strength.highest(2), |own, most| f32::from(own) >= EDGE * f32::from(most))
}

/// What is not bare, as far as its own edge.
fn areas(photo: &Photo, ground: &Ground) -> Mask {
    // Paper may shine, and nothing drawn on it is lighter.
    let lighter = if ground.kind == Kind::Surface && ground.is_paper() { 0.4 } else { 1.0 };
    let apart = |own: u8, under: f32| {
        (under - f32::from(own)).max(lighter * (f32::from(own) - under)) as u8
    };
    let planes = photo.planes.iter().zip(&ground.colours);
    let contrast = planes
        .fold(photo.field.like(0), |most, (own, under)| own.zip(under, apart).zip(&most, u8::max));
    let covered = photo.field.without(&ground.bare);
    let is_deep = ground.bare.map(u8::from).highest(2).map(|near_bare| near_bare == 0);
    let stands_out = contrast.map(|level| level >= FAINTEST_AREA);
    cores(&contrast).or(&is_deep).and(&stands_out).and(&covered)
}
