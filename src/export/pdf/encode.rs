//! Encodes a bitmap for a PDF: exactly if it is flat art, and as JPEG if it is like a photo.

use anyhow::Result;
use image::RgbImage;
use jpeg_encoder::{ColorType, Encoder, SamplingFactor};
use pdf_writer::{Filter, Name, Ref};

use super::file::{File, Packed};
use crate::art::bitmap::{JPEG_QUALITY, jpeg};
use crate::model::print::{ColorSpace, Inks};

/// Whatever shrinks this many times without loss is about as small as JPEG would make it.
const FLAT_ART_RATIO: usize = 12;
/// One row in so many is compressed to find that out.
const TRIAL_STEP: usize = 24;
/// JPEG's errors add ink to some pixels. The darkest colours give up this much, of one solid ink,
/// and then more if that was not enough.
const INK_HEADROOMS: [f64; 2] = [0.15, 0.35];
/// Another decoder may round each of the four inks the other way.
const ROUNDING: u32 = 4;

pub struct Bitmap {
    size: (u32, u32),
    samples: Packed,
}

pub fn bitmap(pixels: &RgbImage, inks: Inks) -> Result<Bitmap> {
    let jpeg = if is_flat_art(pixels) { None } else { to_jpeg(pixels, inks)? };
    let samples = match jpeg {
        Some(bytes) => Packed { bytes, filter: Filter::DctDecode },
        None => Packed::flate(&inks.samples(pixels)),
    };
    Ok(Bitmap { size: pixels.dimensions(), samples })
}

impl Bitmap {
    pub fn write(&self, file: &mut File, inks: Inks) -> Ref {
        let space = match inks.space {
            ColorSpace::Grey => "DeviceGray",
            ColorSpace::Rgb => "DeviceRGB",
            ColorSpace::Cmyk => "DeviceCMYK",
        };
        let id = file.reserve();
        file.stream(id, &self.samples)
            .pair(Name(b"Type"), Name(b"XObject"))
            .pair(Name(b"Subtype"), Name(b"Image"))
            .pair(Name(b"Width"), self.size.0 as i32)
            .pair(Name(b"Height"), self.size.1 as i32)
            .pair(Name(b"ColorSpace"), Name(space.as_bytes()))
            .pair(Name(b"BitsPerComponent"), 8);
        id
    }
}

fn is_flat_art(pixels: &RgbImage) -> bool {
    let rows = pixels.chunks(3 * pixels.width() as usize).step_by(TRIAL_STEP);
    let trial: Vec<_> = rows.flatten().copied().collect();
    Packed::flate(&trial).bytes.len() * FLAT_ART_RATIO <= trial.len()
}

/// `None` if it would pass the ink limit.
fn to_jpeg(pixels: &RgbImage, inks: Inks) -> Result<Option<Vec<u8>>> {
    let encode = |samples: &[u8], channels| -> Result<_> {
        let mut file = Vec::new();
        let mut encoder = Encoder::new(&mut file, JPEG_QUALITY);
        encoder.set_sampling_factor(SamplingFactor::R_4_4_4);
        encoder.encode(
            samples,
            pixels.width().try_into()?,
            pixels.height().try_into()?,
            channels,
        )?;
        Ok(file)
    };
    match inks.space {
        ColorSpace::Grey => encode(&inks.samples(pixels), ColorType::Luma).map(Some),
        ColorSpace::Rgb => encode(pixels, ColorType::Rgb).map(Some),
        ColorSpace::Cmyk => {
            for headroom in INK_HEADROOMS {
                let mut samples = Inks { limit: inks.limit - headroom, ..inks }.samples(pixels);
                // The encoder stores each ink's opposite, and a PDF wants the ink itself.
                samples.iter_mut().for_each(|sample| *sample = !*sample);
                let file = encode(&samples, ColorType::Cmyk)?;
                if f64::from(heaviest(&jpeg::cmyk_samples(&file)?) + ROUNDING) <= inks.limit * 255.0
                {
                    return Ok(Some(file));
                }
            }
            Ok(None)
        }
    }
}

fn heaviest(samples: &[u8]) -> u32 {
    let totals = samples.chunks_exact(4).map(|inks| inks.iter().map(|&ink| u32::from(ink)).sum());
    totals.max().unwrap_or(0)
}
