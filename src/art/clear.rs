//! Reads the opacity of a bitmap whose maker has already cut it out.

use image::DynamicImage;
use image::imageops::FilterType;

use super::bitmap::edge_pixels;
use super::subject;
use crate::diagnostic::Problem;
use crate::geometry::Region;
use crate::pixels::Grid;

const PIXELS: u32 = 640;
/// In those pixels: how far a picture's blurred edge may lie outside its outline.
const SOFT_EDGE: f64 = 3.0;
const SAMPLE_STEP: usize = 37;
/// Opacities, of 1.
const FAINTEST_SEEN: f32 = 0.16;
const VEIL: std::ops::Range<f32> = 0.03..0.9;
const MOST_LOST_PERCENT: usize = 3;

pub struct Opacity {
    /// From 0 for ground to 1 for subject.
    pub coverage: Grid<f32>,
    /// How many of the file's pixels one of these spans.
    pub pitch: f64,
}

impl Opacity {
    /// `None` if hardly any of it is clear.
    pub fn of(image: &DynamicImage) -> Option<Self> {
        if !image.color().has_alpha() {
            return None;
        }
        let pitch = f64::from(image.width().max(image.height())) / f64::from(PIXELS);
        let small = if pitch > 2.0 {
            image.thumbnail(PIXELS, PIXELS)
        } else {
            image.resize(PIXELS, PIXELS, FilterType::Triangle)
        };
        let small = small.into_rgba8();
        let opacity = |(x, y)| f32::from(small.get_pixel(x, y)[3]) / 255.0;
        let cells = small.enumerate_pixels().map(|(x, y, _)| opacity((x, y))).collect();
        let mut coverage =
            Grid { width: small.width() as usize, height: small.height() as usize, cells };
        // A veil that reaches the edges is a backdrop, and only what is opaque stands on it.
        let edge = || edge_pixels(small.width(), small.height()).map(opacity);
        let is_veiled = 2 * edge().filter(|it| VEIL.contains(it)).count() > edge().count();
        if is_veiled && coverage.cells.iter().any(|&it| it > VEIL.end) {
            coverage = coverage.map(|it| (it - VEIL.end).max(0.0) / (1.0 - VEIL.end));
        }
        let clear = coverage.map(|it| it < 0.5).count();
        (clear * 100 > coverage.cells.len()).then_some(Self { coverage, pitch })
    }

    pub fn is_panel(&self) -> bool {
        subject::is_panel(&self.coverage.map(|it| it > 0.5))
    }

    /// A warning if much that can be seen lies outside `shape`, which is in these pixels.
    pub fn left_out(&self, shape: &Region) -> Option<Problem> {
        let (kept, visible) =
            (shape.offset(SOFT_EDGE), self.coverage.map(|it| it >= FAINTEST_SEEN));
        let seen = || visible.pixels().step_by(SAMPLE_STEP);
        let lost = seen().filter(|&pixel| !kept.contains(visible.centre_of(pixel))).count();
        let percent = 100 * lost / seen().count().max(1);
        (percent >= MOST_LOST_PERCENT).then(|| {
            Problem::new(format!(
                "{percent}% of the picture is too faint or too fine to cut out, and is left off"
            ))
            .hint("make those parts opaque and bolder, or remove them")
        })
    }
}
