//! Decodes a photo or drawing into upright sRGB pixels, with its transparency and none of its
//! metadata.
//!
//! The format is told from the content. A file that is cut short or too large is refused before
//! its pixels are allocated or trusted.

mod damage;
mod heic;
pub mod jpeg;
mod profile;
#[cfg(test)]
mod tests;

use std::fmt::Display;
use std::io::Cursor;

use image::codecs::tiff::TiffDecoder;
use image::error::UnsupportedErrorKind;
use image::metadata::Orientation;
use image::{
    DynamicImage, ExtendedColorType, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits,
    RgbImage,
};

pub use self::damage::hidden_damage;
use crate::diagnostic::Problem;
use crate::geometry::Rect;

pub const JPEG_QUALITY: u8 = 92;

/// Above the 200 megapixels of the largest phone sensors.
const MOST_MEGAPIXELS: u64 = 250;

pub struct Bitmap {
    pub pixels: DynamicImage,
    /// Why the pixels may not be what the file's maker saw. They do not name the file.
    pub warnings: Vec<Problem>,
}

/// `None` if `bytes` are not in a bitmap format that bookc reads. `name` is for messages.
pub fn read(bytes: &[u8], name: &str) -> Result<Option<Bitmap>, Problem> {
    let mut found = read_any(bytes, name).transpose()?;
    if let Some(bitmap) = &mut found {
        bitmap.warnings.extend(hidden_damage(bytes));
    }
    Ok(found)
}

/// The pixels alone, of a file that can only be a bitmap.
pub fn decode(bytes: &[u8], name: &str) -> Result<DynamicImage, Problem> {
    Ok(read_any(bytes, name).ok_or_else(|| not_a_picture(name))??.pixels)
}

pub fn not_a_picture(name: &str) -> Problem {
    Problem::new(format!("`{name}` is not a picture in a format that bookc reads"))
        .hint("save it as JPEG, PNG, WebP, GIF, BMP, TIFF or HEIC")
}

/// The picture as it looks on white paper.
pub fn on_white(picture: DynamicImage) -> RgbImage {
    if !picture.color().has_alpha() {
        return picture.into_rgb8();
    }
    let clear = picture.into_rgba8();
    RgbImage::from_fn(clear.width(), clear.height(), |x, y| {
        let [r, g, b, alpha] = clear.get_pixel(x, y).0.map(u32::from);
        [r, g, b].map(|channel| (255 - (255 - channel) * alpha / 255) as u8).into()
    })
}

/// In pixels.
pub fn frame(picture: &RgbImage) -> Rect {
    Rect::new(0.0, 0.0, picture.width().into(), picture.height().into())
}

/// Top, bottom, left, right.
pub fn edge_pixels(width: u32, height: u32) -> impl Iterator<Item = (u32, u32)> {
    let rows = [0, height - 1].into_iter().flat_map(move |y| (0..width).map(move |x| (x, y)));
    rows.chain([0, width - 1].into_iter().flat_map(move |x| (0..height).map(move |y| (x, y))))
}

/// For a picture of a page's size at most: JPEG cannot hold more than 65,535 pixels a side.
pub fn to_jpeg(picture: &RgbImage) -> Vec<u8> {
    let mut file = Vec::new();
    let encoded = image::codecs::jpeg::JpegEncoder::new_with_quality(&mut file, JPEG_QUALITY)
        .encode_image(picture);
    encoded.expect("pictures are reduced when they are loaded");
    file
}

/// At most `side` pixels each way.
pub fn reduced(picture: &RgbImage, side: u32) -> RgbImage {
    let step = picture.width().max(picture.height()).div_ceil(side);
    image::imageops::thumbnail(
        picture,
        picture.width().div_ceil(step),
        picture.height().div_ceil(step),
    )
}

fn read_any(bytes: &[u8], name: &str) -> Option<Result<Bitmap, Problem>> {
    match image::guess_format(bytes) {
        Ok(ImageFormat::Jpeg) => Some(jpeg::read(bytes, name)),
        Ok(format) if format.reading_enabled() => Some(read_as(format, bytes, name)),
        _ if heic_rs::ftyp::parse(bytes).is_ok() => Some(heic::read(bytes, name)),
        _ => None,
    }
}

fn read_as(format: ImageFormat, bytes: &[u8], name: &str) -> Result<Bitmap, Problem> {
    let refused = |error| match error {
        ImageError::Unsupported(feature) => match feature.kind() {
            UnsupportedErrorKind::GenericFeature(feature) => unsupported(name, feature),
            _ => unsupported(name, feature),
        },
        error => damaged(name, error),
    };
    let mut limits = Limits::default();
    limits.max_alloc = Some(MOST_MEGAPIXELS * 4_000_000);
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(refused)?;
    check_size(decoder.dimensions(), name)?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let icc = match format {
        // Under limits, the decoder drops a profile that is large beside the picture.
        ImageFormat::Tiff => TiffDecoder::new(Cursor::new(bytes)).map_err(refused)?.icc_profile(),
        _ => decoder.icc_profile(),
    };
    // A profile that cannot be extracted is as good as an empty one, which is reported.
    let icc = icc.unwrap_or(Some(Vec::new()));
    let is_cmyk = decoder.original_color_type() == ExtendedColorType::Cmyk8;
    let pixels = DynamicImage::from_decoder(decoder).map_err(refused)?;
    let mut bitmap = match icc {
        Some(icc) if is_cmyk => {
            let inks = tiff_inks(bytes).map_err(|error| damaged(name, error))?;
            profile::from_inks(&inks, pixels, &icc)
        }
        icc => profile::apply_icc(pixels, icc.as_deref()),
    };
    bitmap.pixels.apply_orientation(orientation);
    Ok(bitmap)
}

/// The image crate gives only its own guess at how they look.
fn tiff_inks(bytes: &[u8]) -> tiff::TiffResult<Vec<u8>> {
    let mut decoder = tiff::decoder::Decoder::new(Cursor::new(bytes))?
        .with_limits(tiff::decoder::Limits::unlimited());
    Ok(decoder.read_image()?.as_buffer(0).as_bytes().to_vec())
}

fn check_size((width, height): (u32, u32), name: &str) -> Result<(), Problem> {
    match u64::from(width) * u64::from(height) {
        0 => Err(damaged(name, "it has no pixels")),
        pixels if pixels > MOST_MEGAPIXELS * 1_000_000 => Err(Problem::new(format!(
            "`{name}` is {width} by {height} pixels, past the limit of {MOST_MEGAPIXELS} megapixels"
        ))
        .hint("save a smaller copy")),
        _ => Ok(()),
    }
}

fn damaged(name: &str, cause: impl Display) -> Problem {
    Problem::new(format!("`{name}` is damaged or incomplete: {}", cause.to_string().trim_end()))
        .hint("copy it again from the camera, or save it afresh as JPEG or PNG")
}

fn unsupported(name: &str, feature: impl Display) -> Problem {
    Problem::new(format!("`{name}` is an unsupported variant of its format: {feature}"))
        .hint("open it in a photo editor, and save it as PNG or as an ordinary JPEG")
}
