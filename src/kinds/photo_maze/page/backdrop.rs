//! The photo itself, straightened to lie under the route in the answer key.

use std::sync::Arc;

use image::codecs::jpeg::JpegEncoder;
use image::{Rgb, RgbImage, imageops};
use serde::{Deserialize, Serialize};

use super::Source;
use crate::geometry::{Rect, Vec2};
use crate::scene::Item;

/// Over 300 dots an inch once the answer key has scaled it down.
const PIXELS_PER_MM: f64 = 8.0;

#[derive(Clone, Serialize, Deserialize)]
pub struct Backdrop {
    /// Encoded afresh from pixels, so it has none of the photo's metadata.
    jpeg: Vec<u8>,
    area: Rect,
}

impl Backdrop {
    pub fn new(photo: &RgbImage, area: Rect, source: &Source) -> Option<Self> {
        let (size, step) = ((area.size() * PIXELS_PER_MM).ceil(), 1.0 / PIXELS_PER_MM);
        let pixels = RgbImage::from_fn(size.width as u32, size.height as u32, |x, y| {
            let offset = Vec2::new(f64::from(x) + 0.5, f64::from(y) + 0.5) * step;
            let at = source.in_photo(area.origin() + offset);
            imageops::interpolate_bilinear(photo, at.x as f32 - 0.5, at.y as f32 - 0.5)
                .unwrap_or(Rgb([255; 3]))
        });
        let mut jpeg = Vec::new();
        JpegEncoder::new_with_quality(&mut jpeg, 92).encode_image(&pixels).ok()?;
        Some(Self { jpeg, area: area.with_size(size * step) })
    }

    pub fn draw(&self) -> Option<Item> {
        let pixels = image::load_from_memory(&self.jpeg).ok()?.into_rgb8();
        Some(Item::Image { pixels: Arc::new(pixels), area: self.area })
    }
}
