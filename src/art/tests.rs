use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};

use super::*;
use crate::geometry::Point;
use crate::scene::Color;

fn load(name: &str, bytes: &[u8]) -> Result<Arc<Picture>, Problem> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), bytes).unwrap();
    Picture::load(&folder.path().join(name))
}

fn svg(body: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{body}</svg>"#)
}

/// The share of its box that the silhouette covers, in percent, and how many holes it has.
fn measure(picture: &Picture) -> (f64, usize) {
    let shape = picture.silhouette();
    (100.0 * shape.area() / shape.bounds().area(), shape.rings().len() - shape.parts().len())
}

const DISC: (f64, usize) = (78.5, 0);
const RING: (f64, usize) = (66.0, 1);

fn assert_like(picture: &Picture, (cover, holes): (f64, usize), label: &str) {
    let measured = measure(picture);
    assert!((measured.0 - cover).abs() < 2.0 && measured.1 == holes, "{label}: {measured:?}");
}

#[test]
fn svgs_as_drawing_programs_save_them() {
    let circles =
        "M10 50a40 40 0 1 0 80 0a40 40 0 1 0-80 0M34 50a16 16 0 1 0 32 0a16 16 0 1 0-32 0";
    let gradient = r#"<linearGradient id="g"><stop stop-color="red"/><stop offset="1" stop-color="blue"/></linearGradient>"#;
    let cases = [
        (
            "strokes only",
            svg(r#"<circle cx="50" cy="50" r="40" fill="none" stroke="black" stroke-width="12"/>"#),
            DISC,
        ),
        ("mirrored", svg(r#"<g transform="matrix(-2 0 0 2 50 50)"><circle r="20"/></g>"#), DISC),
        (
            "css",
            svg(
                r#"<style>.a{fill:none}</style><rect class="a" width="90" height="90"/><circle cx="50" cy="50" r="30"/>"#,
            ),
            DISC,
        ),
        ("even-odd", svg(&format!(r#"<path fill-rule="evenodd" d="{circles}"/>"#)), RING),
        ("non-zero", svg(&format!(r#"<path d="{circles}"/>"#)), DISC),
        (
            "painted hole",
            svg(r#"<circle cx="50" cy="50" r="40"/><circle cx="50" cy="50" r="16" fill="white"/>"#),
            RING,
        ),
        (
            "clip",
            svg(
                r#"<clipPath id="c"><circle cx="50" cy="50" r="40"/></clipPath><rect width="99" height="99" clip-path="url(#c)"/>"#,
            ),
            DISC,
        ),
        (
            "gradient",
            svg(&format!(r#"{gradient}<circle cx="50" cy="50" r="40" fill="url(#g)"/>"#)),
            DISC,
        ),
        (
            "background",
            svg(
                r#"<rect width="100%" height="100%" fill="white"/><circle cx="50" cy="50" r="40" fill="gold"/>"#,
            ),
            DISC,
        ),
        (
            "no viewBox",
            r#"<svg xmlns="http://www.w3.org/2000/svg"><circle cx="500" cy="500" r="400"/></svg>"#
                .into(),
            DISC,
        ),
        (
            "byte order mark",
            format!("\u{feff}\r\n{}", svg(r#"<circle cx="50" cy="50" r="40"/>"#)),
            DISC,
        ),
    ];
    for (label, text, expected) in cases {
        assert_like(&load("shape.svg", text.as_bytes()).unwrap(), expected, label);
    }
}

#[test]
fn translucent_paint_is_blended_with_what_lies_beneath() {
    let text = svg(
        r#"<rect width="60" height="60" fill="red"/><rect x="30" width="60" height="60" fill="blue" opacity="0.5"/>"#,
    );
    let picture = load("veil.svg", text.as_bytes()).unwrap();
    let pixels = crate::export::png::render(
        &crate::scene::Scene::new(picture.bounds.size(), picture.art.to_vec()),
        1.0,
    );
    let colours = [30, 100, 170].map(|x| Color(pixels.get_pixel(x, 60).0));
    assert_eq!(colours, [Color([255, 0, 0]), Color([128, 0, 128]), Color([128, 128, 255])]);
}

#[test]
fn unusable_svgs_say_why() {
    let cases = [
        (svg(""), "shows no shape"),
        ("<svg><circle".into(), "not a valid SVG"),
        (
            svg(r#"<image href="../elsewhere.png" width="9" height="9"/>"#),
            "not a bitmap in its own folder",
        ),
    ];
    for (text, expected) in cases {
        let message = load("bad.svg", text.as_bytes()).err().unwrap().message;
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn bitmaps_on_any_plain_ground() {
    let (clear, white, black, green) = ([0; 4], [255; 4], [0, 0, 0, 255], [40, 170, 120, 255]);
    let cases = [
        ("transparent", clear, [250, 250, 250, 255], 0.0, ImageFormat::Png, DISC),
        ("transparent ring", clear, green, 64.0, ImageFormat::WebP, RING),
        ("black ring", white, black, 64.0, ImageFormat::Jpeg, RING),
        ("coloured ground", green, [240, 200, 40, 255], 0.0, ImageFormat::Jpeg, DISC),
        ("outline drawing", white, [70, 70, 70, 255], 156.0, ImageFormat::Png, DISC),
    ];
    for (label, ground, ink, inner, format, expected) in cases {
        let is_ink = |x, y| {
            (inner..160.0)
                .contains(&Point::new(f64::from(x), f64::from(y)).distance((250.0, 200.0).into()))
        };
        let image = DynamicImage::from(RgbaImage::from_fn(500, 400, |x, y| {
            Rgba(if is_ink(x, y) { ink } else { ground })
        }));
        let image = if format == ImageFormat::Jpeg { image.into_rgb8().into() } else { image };
        let mut file = std::io::Cursor::new(Vec::new());
        image.write_to(&mut file, format).unwrap();
        assert_like(&load("picture.dat", file.get_ref()).unwrap(), expected, label);
    }
}
