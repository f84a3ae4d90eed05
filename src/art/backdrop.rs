//! A user's picture that covers a whole page, or a frame on one.

use std::path::Path;
use std::sync::Arc;

use image::RgbImage;

use super::bitmap::{self, Bitmap};
use super::{MOST_MEGABYTES, svg};
use crate::diagnostic::Problem;
use crate::files;
use crate::geometry::{Rect, Size};
use crate::scene::Item;

/// 300 pixels an inch along the longest page that printers commonly take, and round such a book.
const PIXELS: u32 = 4800;
const MOST_PIXELS: u32 = 7800;

pub struct Backdrop {
    pixels: Arc<RgbImage>,
    /// What in its file could not be drawn as the file asks.
    pub warnings: Vec<Problem>,
}

impl Backdrop {
    pub fn load(path: &Path) -> Result<Self, Problem> {
        let (bytes, file) = (files::read(path, MOST_MEGABYTES)?, path.display().to_string());
        let Bitmap { pixels: image, warnings } = match bitmap::read(&bytes, &file)? {
            Some(bitmap) => bitmap,
            None => svg::render_whole(&bytes, &file, files::folder_of(path), PIXELS)?,
        };
        let large = image.width().max(image.height()) > MOST_PIXELS;
        let image = if large { image.thumbnail(MOST_PIXELS, MOST_PIXELS) } else { image };
        let warnings = warnings.into_iter().map(|warning| warning.within(&file)).collect();
        Ok(Self { pixels: Arc::new(bitmap::on_white(image)), warnings })
    }

    /// In pixels.
    pub fn shorter_side(&self) -> u32 {
        self.pixels.width().min(self.pixels.height())
    }

    /// In pixels.
    pub fn size(&self) -> Size {
        Size::new(self.pixels.width().into(), self.pixels.height().into())
    }

    /// Fills `area`, cropping whatever does not fit.
    pub fn covering(&self, area: Rect) -> Item {
        let size = self.size();
        let scale = (area.width() / size.width).max(area.height() / size.height);
        Item::clipped(
            area,
            vec![Item::Image {
                pixels: self.pixels.clone(),
                area: Rect::from_center_size(area.center(), size * scale),
            }],
        )
    }
}
