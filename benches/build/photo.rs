//! Photos of a maze and of a drawing, at a phone's size.

use anyhow::Result;
use image::imageops::FilterType;
use image::{Rgb, RgbImage};

use crate::timing::{Bench, peak_memory};

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/books/photos/kitchen-table.jpg");
const PIXELS: f64 = 12e6;

pub fn run(bench: &Bench) -> Result<()> {
    let jobs = [
        ("maze", maze()?, "solve photo.jpg --json"),
        ("drawing", drawing(), "trace photo.jpg --out traced.png"),
    ];
    for (what, photo, command) in jobs {
        photo.save(bench.path("photo.jpg"))?;
        let seconds = bench.time([bench.bookc(command)])?[0];
        let memory = peak_memory(bench.bookc(command))?;
        println!("a 12-megapixel photo of a {what}: {seconds:.2} s, {memory}");
    }
    Ok(())
}

fn maze() -> Result<RgbImage> {
    let sample = image::open(SAMPLE)?;
    let scale = (PIXELS / f64::from(sample.width() * sample.height())).sqrt();
    let [width, height] = [sample.width(), sample.height()].map(|side| f64::from(side) * scale);
    Ok(sample.resize_exact(width as u32, height as u32, FilterType::Triangle).into_rgb8())
}

/// A snowman in pen, on a sheet that lies on a table, in a light that fades to one side.
fn drawing() -> RgbImage {
    const BALLS: [(f64, f64); 2] = [(950.0, 380.0), (1900.0, 640.0)];
    RgbImage::from_fn(4000, 3000, |x, y| {
        let is_sheet = (700..3300).contains(&x) && (200..2800).contains(&y);
        let (x, y) = (f64::from(x), f64::from(y));
        let is_pen = BALLS.iter().any(|(at, size)| ((x - 2e3).hypot(y - at) - size).abs() < 9.0);
        let paper = if is_sheet { [245.0, 240.0, 230.0] } else { [120.0, 80.0, 50.0] };
        let color = if is_pen { [30.0, 40.0, 110.0] } else { paper };
        Rgb(color.map(|level| (level * (1.0 - x / 16e3)) as u8))
    })
}
