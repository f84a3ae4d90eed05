//! The sample photo of a maze, at a phone's size.

use anyhow::Result;
use image::imageops::FilterType;

use crate::timing::{Bench, peak_memory};

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/books/photos/kitchen-table.jpg");
const PIXELS: f64 = 12e6;

pub fn run(bench: &Bench) -> Result<()> {
    let sample = image::open(SAMPLE)?;
    let scale = (PIXELS / f64::from(sample.width() * sample.height())).sqrt();
    let [width, height] = [sample.width(), sample.height()].map(|side| f64::from(side) * scale);
    let large = sample.resize_exact(width as u32, height as u32, FilterType::Triangle);
    large.save(bench.path("photo.jpg"))?;
    let solve = || bench.bookc("solve photo.jpg --json");
    let seconds = bench.time([solve()])?[0];
    println!("a 12-megapixel photo: {seconds:.2} s, {}", peak_memory(solve())?);
    Ok(())
}
