//! A part of a bitmap, at the size at which it is read.

use image::RgbImage;
use rayon::prelude::*;

use crate::art::bitmap;
use crate::geometry::{Affine, Point, Rect};
use crate::pixels::{Grid, Mask, Piece};

/// Roughly, along the longer side: enough for a pencil's line, and few enough that the paper's
/// grain averages away. Sizes change by whole factors, which blur nothing.
const PIXELS: f64 = 720.0;
/// A dark mark narrower than twice this share of the longer side is a line, and not an area.
const LINE_REACH: f64 = 0.009;

pub type Planes<T> = [Grid<T>; 3];

pub struct Photo {
    /// Red, green and blue.
    pub planes: Planes<u8>,
    /// The same, with every dark line painted out.
    pub unlined: Planes<u8>,
    /// Where to look: the sheet of paper, or everywhere.
    pub field: Mask,
    /// The outermost pixels of the field.
    pub rim: Mask,
    /// Whether the field is a sheet or a panel, and not all that the file shows.
    pub is_part: bool,
    /// From these pixels to the file's.
    pub to_file: Affine,
}

impl Photo {
    /// `area`, and the convex `outline` of the field, are in the file's pixels.
    pub fn of(image: &RgbImage, area: Rect, outline: Option<&[Point]>) -> Self {
        let area = area.expand().intersect(bitmap::frame(image));
        let excess = area.size().max_side() / PIXELS;
        let (shrink, enlarge) = (excess.round().max(1.0), excess.recip().floor().max(1.0));
        let planes = resampled(image, area, shrink as usize, enlarge as usize);
        let to_file = Affine::translate(area.origin().to_vec2()) * Affine::scale(shrink / enlarge);
        let field = outline.map_or(planes[0].like(true), |outline| {
            planes[0].of_hull(&outline.iter().map(|&p| to_file.inverse() * p).collect::<Vec<_>>())
        });
        let reach = (field.bounds().size().max_side() * LINE_REACH).round() as usize;
        let unlined = planes
            .each_ref()
            .map(|plane| without_halos(&plane.softened()).highest(reach).lowest(reach));
        let rim = field.padded(1, false).rim().unpadded(1);
        Self { planes, unlined, field, rim, is_part: outline.is_some(), to_file }
    }

    /// The longer side.
    pub fn side(&self) -> f64 {
        self.field.bounds().size().max_side()
    }

    /// How many of the file's pixels one of these spans.
    pub fn pitch(&self) -> f64 {
        self.to_file.determinant().sqrt()
    }

    /// The share of the rim that `mask` covers.
    pub fn share_of_rim(&self, mask: &Mask) -> f64 {
        self.rim.and(mask).count() as f64 / self.rim.count().max(1) as f64
    }

    /// With no lines.
    pub fn colour(&self, pixel: usize) -> [u8; 3] {
        [self.unlined[0][pixel], self.unlined[1][pixel], self.unlined[2][pixel]]
    }

    pub fn mean_colour(&self, piece: &Piece) -> [u8; 3] {
        let sum = |plane: &Grid<u8>| piece.pixels().map(|p| usize::from(plane[p])).sum::<usize>();
        self.unlined.each_ref().map(|plane| (sum(plane) / piece.area().max(1)) as u8)
    }

    /// Set where the colour, with no lines, passes `test`.
    pub fn wherever(&self, test: impl Fn([u8; 3]) -> bool) -> Mask {
        let passes = |(pixel, &is_in): (usize, &bool)| is_in && test(self.colour(pixel));
        Mask { cells: self.field.cells.iter().enumerate().map(passes).collect(), ..self.field }
    }
}

/// A camera sharpens a line by lightening the paper beside it, which would pass for the paper's
/// own colour. Chalk is far lighter than that, and stays.
fn without_halos(plane: &Grid<u8>) -> Grid<u8> {
    const HALO: (usize, u8) = (2, 16);
    plane
        .lowest(HALO.0)
        .highest(HALO.0)
        .zip(plane, |under, own| under.max(own.saturating_sub(HALO.1)))
}

fn resampled(image: &RgbImage, area: Rect, shrink: usize, enlarge: usize) -> Planes<u8> {
    let (left, right, stride) = (area.x0 as usize, area.x1 as usize, 3 * image.width() as usize);
    let rows = &image.as_raw()[area.y0 as usize * stride..area.y1 as usize * stride];
    let mean_row = |band: &[u8]| {
        let mut sums = vec![0u32; 3 * (right - left)];
        for row in band.chunks(stride) {
            sums.iter_mut().zip(&row[3 * left..]).for_each(|(sum, &add)| *sum += u32::from(add));
        }
        let means = sums.as_chunks::<3>().0.chunks(shrink).map(|square| {
            let count = (square.len() * band.len() / stride) as u32;
            [0, 1, 2].map(|i| (square.iter().map(|sum| sum[i]).sum::<u32>() / count) as u8)
        });
        let row: Vec<_> = means.flat_map(|mean| std::iter::repeat_n(mean, enlarge)).collect();
        row.repeat(enlarge)
    };
    let cells = rows.par_chunks(stride * shrink).map(mean_row).collect::<Vec<_>>().concat();
    let width = (right - left).div_ceil(shrink) * enlarge;
    let colours = Grid { width, height: cells.len() / width, cells };
    [0, 1, 2].map(|i| colours.map(|colour| colour[i]))
}

/// The most that any channel differs.
pub fn difference(a: [u8; 3], b: [u8; 3]) -> u8 {
    a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1])).max(a[2].abs_diff(b[2]))
}

/// How far apart two colours would be if they were equally bright. A shadow hardly changes it.
pub fn hue_difference(a: [u8; 3], b: [u8; 3]) -> f32 {
    /// Keeps the noise of a dark colour from giving it a hue.
    const GLOOM: f32 = 8.0;
    let shares = |[r, g, b]: [u8; 3]| {
        let [r, g, b] = [f32::from(r) + GLOOM, f32::from(g) + GLOOM, f32::from(b) + GLOOM];
        [r / (r + g + b), g / (r + g + b), b / (r + g + b)]
    };
    let (a, b) = (shares(a), shares(b));
    (a[0] - b[0]).abs().max((a[1] - b[1]).abs()).max((a[2] - b[2]).abs())
}

pub fn brightness([r, g, b]: [u8; 3]) -> f32 {
    (f32::from(r) + f32::from(g) + f32::from(b)) / 3.0
}

/// Whether `colour` could be `surface` in another light.
pub fn is_shade_of(colour: [u8; 3], surface: [u8; 3]) -> bool {
    /// Shadows are lit by the room, and so are a little warmer or bluer.
    const HUE: f32 = 0.036;
    const DEEPEST_SHADOW: f32 = 0.35;
    brightness(colour) >= DEEPEST_SHADOW * brightness(surface)
        && hue_difference(colour, surface) < HUE
}

/// Whether it could be white paper, as a camera sees that indoors.
pub fn is_papery(colour: [u8; 3]) -> bool {
    const DIMMEST: f32 = 95.0;
    const HUE: f32 = 0.07;
    brightness(colour) > DIMMEST && hue_difference(colour, [u8::MAX; 3]) < HUE
}
