//! Cuts the subject of a bitmap out of its ground, along a smooth outline.

use std::sync::{Arc, OnceLock};

use image::{DynamicImage, RgbImage, imageops};

use super::drawing::Drawing;
use super::subject::{self, Refusal, Subject};
use super::{ByHand, Picture, Reading, SIDE, bitmap, clear, silhouette, standardise};
use crate::geometry::{Affine, Rect, Region, Shape};
use crate::pixels::{Grid, quantile};
use crate::scene::Item;

/// 300 pixels an inch across a full page.
pub const PRINT_PIXELS: u32 = 2900;
/// Along the longer side of the copy that shows a user what was traced.
pub const ORIGINAL_PIXELS: u32 = 800;

const SPECK: f64 = SIDE * SIDE / 4000.0;
/// The radius of a whole photo's corners.
const CORNER: f64 = 0.06 * SIDE;
/// A subject is one colour if this share of it is within these levels of its median.
const ONE_COLOUR: (f64, u8) = (0.9, 40);

/// `None` if nothing stands out from the ground. A picture with no one subject is kept whole.
pub fn cut_out(image: DynamicImage) -> Option<Picture> {
    let opacity = clear::Opacity::of(&image);
    let image = bitmap::on_white(image);
    let by_opacity = |opacity: &clear::Opacity| {
        let ink =
            outline(&opacity.coverage, opacity.pitch).transformed(Affine::scale(opacity.pitch));
        let (mut picture, standard) = clipped(&image, &ink)?;
        let shape =
            picture.silhouette().transformed((standard * Affine::scale(opacity.pitch)).inverse());
        picture.warnings.extend(opacity.left_out(&shape));
        Some(picture)
    };
    // A sheet or a panel is looked into, whatever lies round it.
    if let Some(opacity) = opacity.as_ref().filter(|opacity| !opacity.is_panel()) {
        return by_opacity(opacity);
    }
    match (subject::find(&image), &opacity) {
        (Ok(subject), _) => {
            let mut picture =
                if subject.is_drawing() { drawn(&image, &subject) } else { cut(&image, &subject) }?;
            picture.reading.doubts = subject.figure.doubts;
            Some(picture)
        }
        (Err(_), Some(opacity)) => by_opacity(opacity),
        (Err(Refusal::Blank), None) => None,
        (Err(refusal), None) => Some(whole(&image, refusal)),
    }
}

fn drawn(image: &RgbImage, subject: &Subject) -> Option<Picture> {
    let Drawing { shape, trunk, to_picture, art, flat, anatomy } = Drawing::of(image, subject)?;
    let mut picture = picture(image, to_picture, shape, art);
    picture.reading.by_hand = Some(ByHand { flat: flat.into(), trunk });
    Some(Picture { anatomy: OnceLock::from(anatomy), ..picture })
}

fn cut(image: &RgbImage, subject: &Subject) -> Option<Picture> {
    let Subject { photo, figure, .. } = subject;
    let ink = || figure.ink.pixels();
    let usual = photo.planes.each_ref().map(|plane| quantile(ink().map(|pixel| plane[pixel]), 0.5));
    let is_usual =
        |&pixel: &usize| (0..3).all(|i| photo.planes[i][pixel].abs_diff(usual[i]) < ONE_COLOUR.1);
    // In a coloured picture, ground-coloured patches are eyes and bellies, not holes.
    let keeps_holes = ink().filter(is_usual).count() as f64 >= ONE_COLOUR.0 * ink().count() as f64;
    let mask = if keeps_holes { &figure.ink } else { &figure.shape };
    Some(clipped(image, &outline(&mask.levels(), photo.pitch()).transformed(photo.to_file))?.0)
}

/// A photo with round corners, which will do for a hero but not for a shape.
fn whole(image: &RgbImage, refusal: Refusal) -> Picture {
    let standard = standardise(bitmap::frame(image));
    let edge = standard.transform_rect_bbox(bitmap::frame(image)).to_rounded_rect(CORNER);
    let shape = Region::of_path(&edge.to_path(0.1), false);
    let mut picture =
        picture(image, standard, shape, cropped(image, bitmap::frame(image), standard));
    picture.reading.refusal = Some(refusal);
    picture
}

/// The part of `image` that `ink` stands for, and the way from its pixels to the picture's units.
fn clipped(image: &RgbImage, ink: &Region) -> Option<(Picture, Affine)> {
    let speck = ink.without_holes().area() / 1000.0;
    let ink = Region::union_of(ink.parts().into_iter().filter(|part| part.area() > speck));
    if ink.is_empty() {
        return None;
    }
    let standard = standardise(ink.bounds());
    // Compression leaves a fringe of specks and pinholes along every edge.
    let shape = silhouette::solid(&ink.transformed(standard)).without_holes_under(SPECK);
    let parts = shape.opened(SIDE / 400.0).parts();
    let shape = Region::union_of(parts.into_iter().filter(|part| part.area() > SPECK));
    let art = cropped(image, ink.bounds(), standard);
    (!shape.is_empty()).then(|| (picture(image, standard, shape, art), standard))
}

fn picture(image: &RgbImage, to_picture: Affine, shape: Region, art: Item) -> Picture {
    let original = Item::Image {
        pixels: Arc::new(bitmap::reduced(image, ORIGINAL_PIXELS)),
        area: to_picture.transform_rect_bbox(bitmap::frame(image)),
    };
    Picture {
        reading: Reading { original: Some(original), ..Reading::default() },
        silhouette: OnceLock::from(shape.clone()),
        ..Picture::new(vec![Item::clipped(shape.to_path(), vec![art])], shape.bounds())
    }
}

/// The part of `image` under `bounds`, which are in its pixels.
fn cropped(image: &RgbImage, bounds: Rect, to_picture: Affine) -> Item {
    let part = bounds.inset(2.0).expand().intersect(bitmap::frame(image));
    let [x, y, width, height] = [part.x0, part.y0, part.width(), part.height()].map(|n| n as u32);
    let pixels = DynamicImage::from(imageops::crop_imm(image, x, y, width, height).to_image());
    let large = width.max(height) > PRINT_PIXELS;
    let pixels = if large { pixels.thumbnail(PRINT_PIXELS, PRINT_PIXELS) } else { pixels };
    Item::Image { pixels: Arc::new(pixels.into_rgb8()), area: to_picture.transform_rect_bbox(part) }
}

/// Round what is over half covered. `pitch` is how many of the file's pixels one of these spans:
/// if it is few, their staircase must go too.
pub(super) fn outline(coverage: &Grid<f32>, pitch: f64) -> Region {
    let reach = (0.6 / pitch).min(8.0) as usize;
    let soft = coverage.padded(2, 0.0).averaged(reach.max(1)).averaged(reach);
    soft.map(f64::from).above(0.45, 6).transformed(Affine::translate((-2.0, -2.0)))
}
