//! The solver and the page, tried on simulated photographs of mazes whose routes are known.

mod camera;
mod drawing;
mod printing;
mod solving;
mod sweep;
mod troubles;
mod typesetting;
mod worksheet;

use self::camera::Camera;
use self::drawing::Drawing;
use crate::geometry::{Point, closest_on, polyline};
use crate::seed::Seed;

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/books/photos/kitchen-table.jpg");

fn sample_drawing() -> (Drawing, Camera) {
    let seed = Seed::new("kitchen table");
    (Drawing::new(11, seed), Camera { size: (1200, 1000), quality: 70, ..Camera::steady(seed) })
}

#[test]
#[ignore = "rewrites the sample photo"]
fn rewrite_the_sample_photo() {
    let (drawing, camera) = sample_drawing();
    let file = camera.shoot(&drawing.scene());
    assert!(file.len() < 120_000, "{} bytes", file.len());
    crate::files::write_all(&[(SAMPLE.into(), file)]).unwrap();
}

/// The furthest that either line strays from the other.
fn disagreement(a: &[Point], b: &[Point]) -> f64 {
    let strays = |from: &[Point], to: &[Point]| {
        let gap = |point: Point| {
            let gaps = polyline::segments(to).map(|line| closest_on(line, point).distance(point));
            gaps.fold(f64::INFINITY, f64::min)
        };
        polyline::resample(from, 1.0).into_iter().map(gap).fold(0.0, f64::max)
    };
    strays(a, b).max(strays(b, a))
}

/// Prints the time from a 12-megapixel file's bytes to its route.
#[test]
#[ignore = "a benchmark: run it alone, with --release and --nocapture"]
fn benchmark_twelve_megapixels() {
    let seed = Seed::new("benchmark");
    let camera = Camera { size: (4000, 3000), blur: 1.5, quality: 90, ..Camera::steady(seed) };
    let file = camera.shoot(&Drawing::new(20, seed).scene());
    let mut seconds = [0.0; 9].map(|_| {
        let began = std::time::Instant::now();
        solving::solve(&file, &super::Settings::default()).unwrap();
        began.elapsed().as_secs_f64()
    });
    seconds.sort_by(f64::total_cmp);
    let (megabytes, threads) = (file.len() as f64 / 1e6, rayon::current_num_threads());
    println!("{megabytes:.1} MB, {threads} threads: median of 9 runs {:.3} s", seconds[4]);
}
