//! Reduces any picture to a few squares: its silhouette, with eyes and other details cut out.

use super::drawings::Drawing;
use crate::art::{Picture, SIDE};
use crate::geometry::{BezPath, Point, Rect, Shape, Size, Vec2, fit, scale_to_fit};
use crate::pixels::{self, Mask, Piece, Touch};
use crate::scene::{Color, Item, Scene, raster};
use crate::text::Typeface;
use crate::toolkit::grid::Grid;
use crate::toolkit::lattice::Position;

/// Along the picture's longer side.
const PIXELS: f64 = 120.0;
/// How far a detail's lightness is from the body's, out of 255.
const CONTRAST: u8 = 58;
/// Of a square: what the silhouette must cover to shade it, and a detail to clear it.
const COVERED: f64 = 0.45;
const CLEARED: f64 = 0.5;
/// A detail with this area, in squares, is like an eye: it clears one square wherever it falls.
const SPOT: std::ops::Range<f64> = 0.12..1.6;
/// The picture is tried at each of these shares of the grid, and at each shift each way, in squares.
const SCALES: [f64; 6] = [1.04, 1.0, 0.95, 0.9, 0.85, 0.78];
const SHIFTS: [f64; 4] = [0.0, 0.5, 0.25, -0.25];
/// A drawing half as large would have to be this much more faithful to be preferred.
const WORTH_OF_SIZE: f64 = 0.12;
/// The harder grades can finish the first. The rest give an easy one a chance.
const MOST_DRAWINGS: usize = 40;

struct Tones {
    body: Mask,
    details: Mask,
    /// The pieces of `details`.
    spots: Vec<Piece>,
}

/// Drawings that fit the grid, the most faithful first.
pub fn picture(picture: &Picture, size: (usize, usize)) -> Vec<Drawing> {
    drawings(&Tones::of(picture.trunk().to_path(), &picture.art), size)
}

/// The same for a letter, which needs a white border to be read.
pub fn letter(letter: &str, face: &Typeface, (rows, cols): (usize, usize)) -> Vec<Drawing> {
    let runs = face.centred(letter, Point::ZERO, SIDE);
    let outline: BezPath = runs.iter().flat_map(|run| run.outlines()).flatten().collect();
    if outline.bounding_box().is_zero_area() {
        return Vec::new();
    }
    drawings(&Tones::of(outline, &[]), (rows - 2, cols - 2))
}

fn drawings(tones: &Tones, (rows, cols): (usize, usize)) -> Vec<Drawing> {
    let fitted = scale_to_fit(tones.body.bounds().size(), Size::new(cols as f64, rows as f64));
    let mut all = Vec::new();
    for scale in SCALES {
        for shift in SHIFTS.into_iter().flat_map(|y| SHIFTS.map(|x| Vec2::new(x, y))) {
            let sampled = tones.sample((rows, cols), 1.0 / (fitted * scale), shift);
            let shortfall = WORTH_OF_SIZE * 2.0 * (1.0 - scale);
            all.extend(sampled.map(|(drawing, error)| (error + shortfall, drawing)));
        }
    }
    all.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut best = Vec::new();
    for (_, drawing) in all {
        if best.len() < MOST_DRAWINGS && !best.contains(&drawing) {
            best.push(drawing);
        }
    }
    best
}

impl Tones {
    fn of(outline: BezPath, art: &[Item]) -> Self {
        let bounds = outline.bounding_box();
        let size = bounds.size() * (PIXELS / bounds.size().max_side());
        let lightness = |items: Vec<Item>| {
            let placed = Item::moved(fit(bounds, size.to_rect()), items);
            let image = raster::render(&Scene::new(size, vec![placed]), 1.0);
            let cells = image.pixels().map(|pixel| (255.0 * Color(pixel.0).luma()) as u8).collect();
            pixels::Grid { width: image.width() as usize, height: image.height() as usize, cells }
        };
        let outline = Item::fill(outline, Color::BLACK);
        let body = lightness(vec![outline]).map(|light| light < u8::MAX / 2);
        let art = lightness(art.to_vec());
        let usual = pixels::quantile(body.pixels().map(|pixel| art[pixel]), 0.5);
        // The rim's pixels are blended with the paper.
        let inner = body.zip(&body.rim(), |is_body, is_rim| is_body && !is_rim);
        let details = art.zip(&inner, |light, is_in| is_in && light.abs_diff(usual) > CONTRAST);
        Self { spots: details.pieces(Touch::Sides), body, details }
    }

    /// With squares of `pitch` pixels. It comes with its error, for each square of the silhouette.
    fn sample(
        &self,
        (rows, cols): (usize, usize),
        pitch: f64,
        shift: Vec2,
    ) -> Option<(Drawing, f64)> {
        let middle = Vec2::new(cols as f64, rows as f64) / 2.0;
        let origin = self.body.bounds().center() - (middle + shift) * pitch;
        let square = |(row, col): Position| {
            let corner = origin + Vec2::new(col as f64, row as f64) * pitch;
            Rect::from_origin_size(corner, (pitch, pitch))
        };
        let [body, details] = [&self.body, &self.details]
            .map(|mask| Grid::from_fn(rows, cols, |at| share(mask, square(at))));
        let spots =
            self.spots.iter().filter(|it| SPOT.contains(&(it.area() as f64 / pitch / pitch)));
        let spots: Vec<_> = spots.map(|spot| spot.bounds().center()).collect();

        let is_body = |at: Position| body[at] >= COVERED;
        let is_shaded = |&at: &Position| {
            // A detail on the outline would eat into the shape.
            let is_inner = body.beside(at).filter(|&other| is_body(other)).count() == 4;
            let is_detail =
                details[at] >= CLEARED || spots.iter().any(|&spot| square(at).contains(spot));
            is_body(at) && !(is_inner && is_detail)
        };
        let drawing = Drawing::of(&body.positions().filter(is_shaded).collect::<Vec<_>>())?;
        let area = self.body.count() as f64 / pitch / pitch;
        let off_grid = (area - body.cells.iter().sum::<f64>()).max(0.0);
        let blur: f64 = body.cells.iter().chain(&details.cells).map(|s| s.min(1.0 - s)).sum();
        Some((drawing, (blur + off_grid) / area))
    }
}

/// Of `area`, which may reach beyond the mask.
fn share(mask: &Mask, area: Rect) -> f64 {
    let area = area.round();
    let within = area.intersect(mask.bounds());
    if within.is_zero_area() {
        return 0.0;
    }
    let rows = mask.cells.chunks(mask.width).take(within.y1 as usize).skip(within.y0 as usize);
    let pixels = rows.flat_map(|row| &row[within.x0 as usize..within.x1 as usize]);
    pixels.filter(|&&is_set| is_set).count() as f64 / area.area()
}
