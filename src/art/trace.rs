//! Cuts the subject of a bitmap out of its ground, along a smooth outline.

use std::sync::{Arc, OnceLock};

use image::imageops::{self, FilterType};
use image::{DynamicImage, RgbImage, RgbaImage};

use super::bitmap::edge_pixels;
use super::{Origin, Picture, SIDE, bitmap, silhouette, standardise};
use crate::diagnostic::Problem;
use crate::geometry::{Point, Rect, Region};
use crate::pixels::Grid;
use crate::scene::Item;

/// 300 pixels an inch across a full page.
pub const PRINT_PIXELS: u32 = 2900;
/// Enough for an outline, and small enough that paper grain averages away.
const TRACE_PIXELS: u32 = 640;

const SPECK: f64 = SIDE * SIDE / 4000.0;

/// In traced pixels: how far a picture's blurred edge may lie outside its outline.
const SOFT_EDGE: f64 = 3.0;
const SAMPLE_STEP: u32 = 6;
/// An opacity, of 255.
const FAINTEST_SEEN: u8 = 40;
const MOST_LOST_PERCENT: usize = 3;

/// `None` if nothing stands out from the ground.
pub fn cut_out(image: DynamicImage) -> Option<Picture> {
    let enlarged = f64::from(TRACE_PIXELS) / f64::from(image.width().max(image.height()));
    let small = if enlarged < 0.5 {
        image.thumbnail(TRACE_PIXELS, TRACE_PIXELS)
    } else {
        image.resize(TRACE_PIXELS, TRACE_PIXELS, FilterType::Triangle)
    };
    let small = small.into_rgba8();

    let clear = small.pixels().filter(|pixel| pixel[3] < 128).count();
    let has_clear_ground = clear * 100 > small.pixels().len();
    let (coverage, keeps_holes) = if has_clear_ground {
        (small.pixels().map(|pixel| f64::from(pixel[3]) / 255.0).collect(), true)
    } else {
        let coverage = against_ground(&small);
        // In a coloured picture, ground-coloured patches are eyes and bellies, not holes.
        let keeps_holes = is_one_colour(&small, &coverage);
        (coverage, keeps_holes)
    };
    let ink = outline(&coverage, small.width() as usize, enlarged);
    let speck = ink.without_holes().area() / 400.0;
    let ink =
        Region::union_of(ink.parts().into_iter().filter(|part| part.area() > speck.min(60.0)));
    if ink.is_empty() {
        return None;
    }

    let standard = standardise(ink.bounds());
    let (pixels, area) = cropped(&image, ink.bounds(), enlarged);
    let ink = ink.transformed(standard);
    let shape = silhouette::solid(&if keeps_holes { ink } else { ink.without_holes() });
    // Compression leaves a fringe of specks and pinholes along every edge.
    let shape = shape.without_holes_under(SPECK).opened(SIDE / 400.0);
    let shape = Region::union_of(shape.parts().into_iter().filter(|part| part.area() > SPECK));
    let photo = Item::Image { pixels: Arc::new(pixels), area: standard.transform_rect_bbox(area) };
    let warning =
        has_clear_ground.then(|| left_out(&small, &shape.transformed(standard.inverse())));
    (!shape.is_empty()).then(|| Picture {
        name: String::new(),
        origin: Origin::File,
        art: [Item::clipped(shape.to_path(), vec![photo])].into(),
        bounds: shape.bounds(),
        warnings: warning.flatten().into_iter().collect(),
        silhouette: OnceLock::from(shape),
        anatomy: OnceLock::new(),
        sketch: OnceLock::new(),
    })
}

/// A warning if much that can be seen on a clear ground lies outside `shape`, which is in pixels.
fn left_out(image: &RgbaImage, shape: &Region) -> Option<Problem> {
    let kept = shape.offset(SOFT_EDGE);
    let (mut seen, mut lost) = (0, 0);
    for (x, y, pixel) in image.enumerate_pixels() {
        if x % SAMPLE_STEP == 0 && y % SAMPLE_STEP == 0 && pixel[3] >= FAINTEST_SEEN {
            seen += 1;
            lost += usize::from(!kept.contains(Point::new(x.into(), y.into())));
        }
    }
    let percent = 100 * lost / seen.max(1);
    (percent >= MOST_LOST_PERCENT).then(|| {
        Problem::new(format!(
            "{percent}% of the picture is too faint or too fine to cut out, and is left off"
        ))
        .hint("make those parts opaque and bolder, or remove them")
    })
}

/// The part of `image` under `bounds`, which are pixels of the image at `enlarged` times its size.
fn cropped(image: &DynamicImage, bounds: Rect, enlarged: f64) -> (RgbImage, Rect) {
    let whole = Rect::new(0.0, 0.0, image.width().into(), image.height().into());
    let part = bounds.scale_from_origin(1.0 / enlarged).inset(2.0).expand().intersect(whole);
    let subject =
        image.crop_imm(part.x0 as u32, part.y0 as u32, part.width() as u32, part.height() as u32);
    let large = subject.width().max(subject.height()) > PRINT_PIXELS;
    let subject = if large { subject.thumbnail(PRINT_PIXELS, PRINT_PIXELS) } else { subject };
    (bitmap::on_white(subject), part.scale_from_origin(enlarged))
}

/// For each pixel, from 0 (ground) to 1 (subject).
fn against_ground(image: &RgbaImage) -> Vec<f64> {
    let (width, height) = image.dimensions();
    let ground = Ground::of(image);
    let difference = |x: u32, y: u32| {
        let (pixel, ground) = (
            image.get_pixel(x, y),
            ground.at(f64::from(x) / f64::from(width), f64::from(y) / f64::from(height)),
        );
        let darker = [0, 1, 2].map(|i| ground[i] - f64::from(pixel[i]));
        let (most, least) = (
            darker.into_iter().fold(f64::MIN, f64::max),
            darker.into_iter().fold(f64::MAX, f64::min),
        );
        // Paper is often lit best in the middle, so slightly lighter is still ground.
        most.max(most - least).max(-least * 0.5)
    };
    let mut along_edge: Vec<_> =
        edge_pixels(width, height).map(|(x, y)| difference(x, y)).collect();
    let threshold = (14.0 + 6.0 * median(&mut along_edge)).min(60.0);
    image
        .enumerate_pixels()
        .map(|(x, y, _)| (difference(x, y) / (2.0 * threshold)).min(1.0))
        .collect()
}

/// The ground's colour, blended inward from the four edges so that uneven light cancels.
struct Ground {
    /// Top, bottom, left and right, each in a few stretches.
    edges: [Vec<[f64; 3]>; 4],
}

impl Ground {
    const STRETCHES: usize = 5;

    fn of(image: &RgbaImage) -> Self {
        let (width, height) = image.dimensions();
        let typical = |pixels: &[(u32, u32)]| {
            [0, 1, 2].map(|i| {
                median(
                    &mut pixels
                        .iter()
                        .map(|&(x, y)| f64::from(image.get_pixel(x, y)[i]))
                        .collect::<Vec<_>>(),
                )
            })
        };
        let all: Vec<_> = edge_pixels(width, height).collect();
        let overall = typical(&all);
        let (across, down) = all.split_at(2 * width as usize);
        let ((top, bottom), (left, right)) =
            (across.split_at(width as usize), down.split_at(height as usize));
        let edges =
            [top, bottom, left, right].map(|edge| {
                let stretches = edge.chunks(edge.len().div_ceil(Self::STRETCHES)).map(typical);
                // A stretch far from the rest is the subject touching the edge.
                stretches
                    .map(|own| {
                        if (0..3).all(|i| (own[i] - overall[i]).abs() < 55.0) {
                            own
                        } else {
                            overall
                        }
                    })
                    .collect()
            });
        Self { edges }
    }

    fn at(&self, x: f64, y: f64) -> [f64; 3] {
        let along = |edge: &[[f64; 3]], share: f64, i: usize| {
            let position = (share * edge.len() as f64 - 0.5).clamp(0.0, (edge.len() - 1) as f64);
            let (before, after) = (edge[position as usize][i], edge[position.ceil() as usize][i]);
            before + (after - before) * position.fract()
        };
        let nearness = [y, 1.0 - y, x, 1.0 - x].map(|distance| 1.0 / (distance + 0.01));
        [0, 1, 2].map(|i| {
            let weighted =
                (0..4).map(|e| nearness[e] * along(&self.edges[e], if e < 2 { x } else { y }, i));
            weighted.sum::<f64>() / nearness.iter().sum::<f64>()
        })
    }
}

fn is_one_colour(image: &RgbaImage, coverage: &[f64]) -> bool {
    let subject: Vec<_> = image
        .pixels()
        .zip(coverage)
        .filter(|(_, covered)| **covered >= 1.0)
        .map(|(pixel, _)| pixel)
        .collect();
    let typical = [0, 1, 2]
        .map(|i| median(&mut subject.iter().map(|pixel| f64::from(pixel[i])).collect::<Vec<_>>()));
    let alike = subject
        .iter()
        .filter(|pixel| (0..3).all(|i| (f64::from(pixel[i]) - typical[i]).abs() < 40.0));
    alike.count() * 100 >= subject.len() * 90
}

fn median(values: &mut [f64]) -> f64 {
    if values.is_empty() {
        0.0
    } else {
        *values.select_nth_unstable_by(values.len() / 2, f64::total_cmp).1
    }
}

/// `enlarged` is how many of these pixels one of the file's spans: its staircase must go too.
fn outline(coverage: &[f64], width: usize, enlarged: f64) -> Region {
    let height = coverage.len() / width;
    let grey = image::GrayImage::from_fn(width as u32, height as u32, |x, y| {
        [(coverage[y as usize * width + x as usize] * 255.0) as u8].into()
    });
    let soft = imageops::blur(&grey, (enlarged * 0.6).clamp(0.6, 8.0) as f32);
    Grid { width, height, cells: soft.into_raw() }.map(f64::from).above(127.5, 6)
}
