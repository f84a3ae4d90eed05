//! The solver and the page, tried on simulated photographs of mazes whose routes are known.

mod camera;
mod drawing;

use self::camera::Camera;
use self::drawing::Drawing;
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
