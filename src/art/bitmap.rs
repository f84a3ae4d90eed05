//! Decodes a photo or drawing into upright pixels, with its transparency and none of its metadata.
//!
//! The format is told from the content. A file that is cut short or too large is refused before
//! its pixels are allocated or trusted.

use std::fmt::Display;
use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Limits, RgbImage, RgbaImage};

use crate::diagnostic::Problem;

pub const JPEG_QUALITY: u8 = 92;

/// Above the 200 megapixels of the largest phone sensors.
const MOST_MEGAPIXELS: u64 = 250;

/// `name` is the file's, for messages.
pub fn decode(bytes: &[u8], name: &str) -> Result<DynamicImage, Problem> {
    match image::guess_format(bytes) {
        Ok(ImageFormat::Jpeg) if !jpeg_is_whole(bytes) => Err(damaged(name, "it ends too soon")),
        Ok(format) if format.reading_enabled() => decode_as(format, bytes, name),
        Err(_) if is_heif(bytes) => decode_heic(bytes, name),
        _ => Err(Problem::new(format!("`{name}` is not a picture in a format that bookc reads"))
            .hint("save it as JPEG, PNG, WebP, GIF, BMP, TIFF or HEIC")),
    }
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

fn decode_as(format: ImageFormat, bytes: &[u8], name: &str) -> Result<DynamicImage, Problem> {
    let mut limits = Limits::default();
    limits.max_alloc = Some(MOST_MEGAPIXELS * 4_000_000);
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(|error| damaged(name, error))?;
    check_size(decoder.dimensions(), name)?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut picture = DynamicImage::from_decoder(decoder).map_err(|error| damaged(name, error))?;
    picture.apply_orientation(orientation);
    Ok(picture)
}

fn is_heif(bytes: &[u8]) -> bool {
    let brand = bytes.get(4..12).and_then(|header| header.strip_prefix(b"ftyp"));
    matches!(brand, Some([b'h', b'e', ..] | b"mif1" | b"msf1"))
}

/// A HEIC file states its rotation in its container, which the decoder applies.
fn decode_heic(bytes: &[u8], name: &str) -> Result<DynamicImage, Problem> {
    let info = heic_rs::probe(bytes).map_err(|error| damaged(name, error))?;
    check_size((info.width, info.height), name)?;
    let layout =
        if info.has_alpha { heic_rs::PixelLayout::Rgba8 } else { heic_rs::PixelLayout::Rgb8 };
    let options = heic_rs::DecodeOptions::default().with_layout(layout).with_alpha(info.has_alpha);
    let heic_rs::Image { data, width, height, .. } =
        heic_rs::decode(bytes, &options).map_err(|error| damaged(name, error))?;
    let picture = if info.has_alpha {
        RgbaImage::from_raw(width, height, data).map(DynamicImage::from)
    } else {
        RgbImage::from_raw(width, height, data).map(DynamicImage::from)
    };
    picture.ok_or_else(|| damaged(name, "some of its pixels are missing"))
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

/// Whether the end marker is there: the decoder would paint the missing part grey in silence.
/// Segments are stepped over, because a thumbnail inside one has an end marker of its own.
fn jpeg_is_whole(mut rest: &[u8]) -> bool {
    while let Some(at) = rest.iter().position(|&byte| byte == 0xff) {
        rest = &rest[at + 1..];
        match *rest {
            [0xd9, ..] => return true,
            [0x00 | 0x01 | 0xd0..=0xd8 | 0xff, ..] => {}
            [_, high, low, ..] => {
                let length = usize::from(u16::from_be_bytes([high, low]));
                rest = rest.get(1 + length..).unwrap_or_default();
            }
            _ => {}
        }
    }
    false
}

fn damaged(name: &str, cause: impl Display) -> Problem {
    Problem::new(format!("`{name}` is damaged or incomplete: {cause}"))
        .hint("copy it again from the camera, or save it afresh as JPEG or PNG")
}

#[cfg(test)]
mod tests {
    use image::codecs::jpeg::JpegEncoder;
    use image::{GenericImageView, ImageEncoder, Rgb, Rgba};

    use super::*;

    /// Its left half is black.
    fn sample() -> RgbImage {
        RgbImage::from_fn(64, 32, |x, y| Rgb([if x < 32 { 0 } else { 255 - (x * y % 9) as u8 }; 3]))
    }

    fn saved(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
        let mut file = Cursor::new(Vec::new());
        picture.into().write_to(&mut file, format).unwrap();
        file.into_inner()
    }

    #[test]
    fn every_format_is_read_by_content_and_refused_when_cut_short() {
        use ImageFormat::*;
        for format in [Jpeg, Png, WebP, Gif, Bmp, Tiff] {
            let file = saved(sample(), format);
            assert_eq!(decode(&file, "wrong.txt").unwrap().dimensions(), (64, 32), "{format:?}");
            let problem = decode(&file[..file.len() * 3 / 4], "cut").expect_err("cut short");
            assert!(problem.message.contains("incomplete"), "{format:?}: {problem:?}");
        }
    }

    #[test]
    fn exif_turns_the_picture_upright() {
        let quarter_turn = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
        let mut file = Vec::new();
        let mut encoder = JpegEncoder::new(&mut file);
        encoder.set_exif_metadata(quarter_turn.to_vec()).unwrap();
        encoder.encode_image(&sample()).unwrap();
        let upright = decode(&file, "turned.jpg").unwrap();
        assert_eq!(upright.dimensions(), (32, 64));
        assert!(upright.get_pixel(16, 8)[0] < 30 && upright.get_pixel(16, 56)[0] > 220);
    }

    #[test]
    fn heic_is_read_upright() {
        use base64::prelude::*;
        // Black on the left and white on the right, with a quarter turn, as libheif saves it.
        let file = "\
            AAAAHGZ0eXBoZWljAAAAAG1pZjFoZWljbWlhZgAAAchtZXRhAAAAAAAAACFoZGxyAAAAAAAAAABwaWN0AAAA\
            AAAAAAAAAAAAAAAAADRpbG9jAAAAAERAAAIAAQAAAAAB7AABAAAAAAAAABgAAgAAAAACBAABAAAAAAAAACQA\
            AAA4aWluZgAAAAAAAgAAABVpbmZlAgAAAAABAABodmMxAAAAABVpbmZlAgAAAQACAABFeGlmAAAAAA5waXRt\
            AAAAAAABAAABB2lwcnAAAADmaXBjbwAAAHZodmNDAQNwAAAAkAAAAAAAHvAA/P34+AAADwNgAAEAGEABDAH/\
            /wNwAAADAJAAAAMAAAMAHroCQGEAAQAqQgEBA3AAAAMAkAAAAwAAAwAeoCCBBZbq5Ka5uAhoMCAAAAMDIAAA\
            AwAhYgABAAZEAcFzwIkAAAATY29scm5jbHgAAQANAAaAAAAAFGlzcGUAAAAAAAAAQAAAAEAAAAAoY2xhcAAA\
            AEAAAAABAAAAIAAAAAEAAAAAAAAAAv///+AAAAACAAAAEHBpeGkAAAAAAwgICAAAAAlpcm90AwAAABlpcG1h\
            AAAAAAAAAAEAAQaBAgMFhIYAAAAaaXJlZgAAAAAAAAAOY2RzYwACAAEAAQAAAERtZGF0AAAAFCgBrxmA7iRK\
            X//o6qsTf8JQYoT8AAAABkV4aWYAAE1NACoAAAAIAAEBEgADAAAAAQAGAAAAAAAA";
        let file = BASE64_STANDARD.decode(file).unwrap();
        let upright = decode(&file, "turned.heic").unwrap();
        assert_eq!(upright.dimensions(), (32, 64));
        assert!(upright.get_pixel(16, 8)[0] < 30 && upright.get_pixel(16, 56)[0] > 220);
        // The EXIF block comes last, so this is far enough to cut into the pixels.
        assert!(decode(&file[..file.len() - 60], "cut.heic").is_err());
    }

    #[test]
    fn transparency_is_kept_until_laid_on_paper() {
        let file = saved(RgbaImage::from_pixel(2, 2, Rgba([0; 4])), ImageFormat::Png);
        let picture = decode(&file, "clear.png").unwrap();
        assert_eq!(picture.get_pixel(0, 0)[3], 0);
        assert_eq!(on_white(picture)[(0, 0)], Rgb([255; 3]));
    }

    #[test]
    fn a_huge_picture_is_refused_from_its_header() {
        let mut file = saved(sample(), ImageFormat::Bmp);
        file[18..26].copy_from_slice(&[20_000u32.to_le_bytes(); 2].concat());
        assert!(decode(&file, "huge.bmp").unwrap_err().message.contains("250 megapixels"));
    }

    #[test]
    fn other_files_are_not_pictures() {
        for file in [&b""[..], b"dear diary", b"\0\0\0\x18ftypmp42\0\0\0\0"] {
            assert!(decode(file, "other").unwrap_err().message.contains("not a picture"));
        }
    }
}
