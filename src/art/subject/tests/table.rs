//! Lays a drawing on a table, under a poor light, and photographs it.

use image::{Rgb, RgbImage, imageops};
use rand::RngExt;

use super::child::SHEET;
use crate::geometry::{Point, Region, Vec2, heading, rotation};
use crate::scene::{Color, Scene, raster};
use crate::seed::Rng;

const PHOTO: (u32, u32) = (800, 600);
const PIXELS_A_MM: f64 = 3.2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Table {
    /// The sheet fills the photo.
    Unseen,
    Wood,
    Dark,
    White,
    Checked,
}

#[derive(Clone, Copy, Debug)]
pub struct Shot {
    table: Table,
    /// Pixels a millimetre, at the middle.
    zoom: f64,
    degrees: f64,
    /// How much the scale changes in a pixel's distance down the photo.
    keystone: f64,
    /// The share of the light that a shadow takes, and the width of its edge in pixels.
    shadow: (f64, f64),
    warmth: f64,
    blur: f32,
    noise: f64,
    pub quality: u8,
}

impl Shot {
    pub fn new(table: Table, rng: &mut Rng) -> Self {
        let is_close = table == Table::Unseen;
        Self {
            table,
            zoom: if is_close { 3.1 } else { rng.random_range(1.9..2.7) },
            degrees: rng.random_range(-1.0..1.0) * if is_close { 2.0 } else { 14.0 },
            keystone: rng.random_range(0.0..if is_close { 0.00005 } else { 0.0004 }),
            shadow: (rng.random_range(0.0..0.5), 3.0 * libm::pow(50.0, rng.random())),
            warmth: rng.random_range(0.0..0.18),
            blur: rng.random_range(0.4..1.1),
            noise: rng.random_range(1.0..7.0),
            quality: rng.random_range(55..92),
        }
    }

    fn centre() -> Vec2 {
        Vec2::new(PHOTO.0.into(), PHOTO.1.into()) / 2.0
    }

    fn to_sheet(self, pixel: Point) -> Point {
        let off = pixel - Self::centre();
        let flat = off.to_vec2() / (1.0 + self.keystone * off.y) / self.zoom;
        rotation(self.degrees) * flat.to_point() + SHEET.to_vec2() / 2.0
    }

    /// Where a `shape` on the sheet lies in the photo.
    pub fn seen(self, shape: &Region) -> Region {
        let to_photo = |&point: &Point| {
            let flat =
                (rotation(-self.degrees) * (point - SHEET.to_vec2() / 2.0)).to_vec2() * self.zoom;
            (flat / (1.0 - self.keystone * flat.y) + Self::centre()).to_point()
        };
        let rings = shape.rings().iter().map(|ring| ring.iter().map(to_photo).collect());
        Region::enclosed_by(&rings.collect::<Vec<_>>(), false)
    }

    /// Each of the `layers` takes its share of the light, as ink on ink does.
    pub fn take(self, layers: &[Scene], rng: &mut Rng) -> RgbImage {
        let layers: Vec<_> = layers.iter().map(|it| raster::render(it, PIXELS_A_MM)).collect();
        let (away, reach) = (heading(rng.random_range(0.0..6.3)), rng.random_range(-60.0..220.0));
        let sharp = RgbImage::from_fn(PHOTO.0, PHOTO.1, |x, y| {
            let pixel = Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5);
            let at = self.to_sheet(pixel);
            let [u, v] = [at.x, at.y].map(|mm| (mm * PIXELS_A_MM - 0.5) as f32);
            let through = |light: [f64; 3], layer| {
                let ink: Rgb<u8> = imageops::interpolate_bilinear(layer, u, v)?;
                Some([0, 1, 2].map(|i| light[i] * f64::from(ink[i]) / 255.0))
            };
            let surface =
                layers.iter().try_fold([245.0; 3], through).unwrap_or_else(|| self.beside(at));
            let off = pixel.to_vec2() - Self::centre();
            let bent = off.dot(away) + 25.0 * libm::sin(off.cross(away) / 90.0);
            let shade = ((bent - reach) / self.shadow.1 + 0.5).clamp(0.0, 1.0);
            let dimmed = self.shadow.0 * shade * shade * (3.0 - 2.0 * shade);
            let light = (1.0 - off.length_squared() / 1.2e6) * (1.0 - dimmed);
            let warmth = self.warmth + 0.12 * dimmed;
            Rgb([0, 1, 2].map(|i| (surface[i] * light * (1.0 - warmth * i as f64 / 2.0)) as u8))
        });
        let mut photo = imageops::blur(&sharp, self.blur);
        for pixel in photo.pixels_mut() {
            let grain = self.noise * rng.random_range(-1.0..1.0);
            pixel.0 = pixel.0.map(|level| (f64::from(level) + grain) as u8);
        }
        photo
    }

    /// The table, with a pencil on it and the sheet's thin shadow.
    fn beside(self, at: Point) -> [f64; 3] {
        let grain = libm::sin(at.y / 0.9 + 4.0 * libm::sin(at.x / 41.0)) * libm::sin(at.y / 7.0);
        let is_odd = |along: f64| f64::from(along.rem_euclid(24.0) < 12.0);
        let colour = match self.table {
            _ if (at.x + 14.0 + at.y / 20.0).abs() < 3.5 && (30.0..170.0).contains(&at.y) => {
                Color([230, 180, 30])
            }
            Table::Wood => Color([190, 140, 90]).mix(Color([120, 75, 40]), 0.3 + 0.3 * grain),
            Table::Dark => Color([55, 55, 60]),
            Table::White | Table::Unseen => Color([232; 3]),
            Table::Checked => {
                Color([240; 3]).mix(Color([200, 40, 50]), (is_odd(at.x) + is_odd(at.y)) / 2.0)
            }
        };
        let is_shaded = (SHEET.to_rect() + Vec2::new(0.8, 0.8)).contains(at);
        colour.0.map(|level| f64::from(level) * if is_shaded { 0.7 } else { 1.0 })
    }
}
