//! Makes a picture whose subject is known, and judges what is traced from it.

use std::path::Path;

use image::RgbImage;
use image::codecs::jpeg::JpegEncoder;
use rand::RngExt;

use super::child::{self, Hand};
use super::clip_art::{self, Backdrop, CANVAS};
use super::table::{Shot, Table};
use crate::art::subject::{self, Subject};
use crate::art::{Picture, bitmap, svg, trace};
use crate::geometry::{Rect, Region, fit};
use crate::scene;
use crate::seed::Rng;

/// The least that a right outline and the true one share, of all that they cover.
const OVERLAP: f64 = 0.85;
/// Half of a crack that may be closed or not, as a share of the figure: it is as narrow as a gap.
const CRACK: f64 = 0.015;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Right,
    RightWithWarning,
    WrongWithWarning,
    Refused,
    Wrong,
}

pub struct Case {
    pub file: Vec<u8>,
    frame: Rect,
    truth: Region,
}

impl Case {
    pub fn drawing(picture: &Picture, hand: Hand, table: Table, rng: &mut Rng) -> Self {
        let ((ink, truth), shot) = (child::draw(picture, hand, rng), Shot::new(table, rng));
        let photo = shot.take(&[ink, child::ruling(hand.paper, rng)], rng);
        Self {
            file: jpeg(&photo, shot.quality),
            frame: bitmap::frame(&photo),
            truth: shot.seen(&truth),
        }
    }

    pub fn clip_art(picture: &Picture, backdrop: Backdrop, is_bitmap: bool, rng: &mut Rng) -> Self {
        let (text, truth) = clip_art::on(backdrop, picture, rng);
        let file =
            if is_bitmap { jpeg(&rendered(&text), rng.random_range(80..98)) } else { text.into() };
        Self { file, frame: CANVAS, truth }
    }

    /// The outline in the file's pixels, and whether it is in doubt.
    fn traced(&self) -> Option<(Region, bool)> {
        // Repainting a drawing would take longer than finding it, and leaves its outline alone.
        if let Ok(photo) = bitmap::decode(&self.file, "case") {
            let Subject { photo, figure, .. } = subject::find(&photo.into_rgb8()).ok()?;
            let outline = trace::outline(&figure.shape.levels(), photo.pitch());
            return Some((outline.transformed(photo.to_file), !figure.doubts.is_empty()));
        }
        let picture = Picture::decode(&self.file, Path::new("case")).ok()?;
        picture.ensure_shape().ok()?;
        let to_file = fit(scene::bounds(picture.original()).unwrap(), self.frame);
        Some((
            picture.silhouette().transformed(to_file).without_holes(),
            !picture.warnings.is_empty(),
        ))
    }

    pub fn verdict(&self) -> Verdict {
        let Some((found, is_doubted)) = self.traced() else { return Verdict::Refused };
        let is_like = |truth: Region| {
            let shared = found.within(&truth).area();
            shared >= OVERLAP * (found.area() + truth.area() - shared)
        };
        let crack = CRACK * self.truth.bounds().size().max_side();
        let is_right = is_like(self.truth.without_holes())
            || is_like(self.truth.closed(crack).without_holes());
        match (is_right, !is_doubted) {
            (true, true) => Verdict::Right,
            (true, false) => Verdict::RightWithWarning,
            (false, false) => Verdict::WrongWithWarning,
            (false, true) => Verdict::Wrong,
        }
    }
}

pub fn rendered(text: &str) -> RgbImage {
    let whole = svg::render_whole(text.as_bytes(), "case", Path::new("."), CANVAS.x1 as u32);
    bitmap::on_white(whole.unwrap().pixels)
}

pub fn jpeg(image: &RgbImage, quality: u8) -> Vec<u8> {
    let mut file = Vec::new();
    JpegEncoder::new_with_quality(&mut file, quality).encode_image(image).unwrap();
    file
}
