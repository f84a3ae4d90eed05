use std::io::Write;

use base64::prelude::*;
use flate2::write::GzEncoder;
use image::{ImageEncoder, RgbImage};

use super::*;

const DISC: &str = r#"<circle cx="50" cy="50" r="40" fill="red"/>"#;

fn svg(body: &str) -> Vec<u8> {
    let opening = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">"#;
    format!("{opening}{body}</svg>").into()
}

/// What is said of `body` beside a plain disc.
fn warnings(body: &str) -> Vec<String> {
    let bitmap = render_whole(&svg(&format!("{DISC}{body}")), "a.svg", Path::new("."), 20).unwrap();
    bitmap.warnings.into_iter().map(|warning| warning.message).collect()
}

fn picture(file: &[u8]) -> Result<std::sync::Arc<Picture>, Problem> {
    Picture::decode(file, Path::new("a.svg"))
}

fn embedded(mime: &str, file: &[u8]) -> String {
    let data = BASE64_STANDARD.encode(file);
    format!(r#"<image width="100" height="100" href="data:{mime};base64,{data}"/>"#)
}

#[test]
fn what_is_not_drawn_is_named() {
    let cases = [
        (
            r#"<style>:root{--c:red}</style><g style="fill:var(--c)"/>"#,
            "`fill: var(--c)` uses a CSS variable",
        ),
        (
            r#"<style>.a{stroke:oklch(60% .2 30)}</style><g class="a"/>"#,
            "`stroke: oklch(60% .2 30)` is not a colour",
        ),
        (r#"<g fill="red" style="fill:color(display-p3 1 0 0)"/>"#, "is not a colour"),
        (r#"<g style="transform:rotate(45deg)"/>"#, "`transform: rotate(45deg)` cannot be read"),
        (r#"<rect width="2rem" height="9"/>"#, "`width=\"2rem\"` cannot be read"),
        (r#"<path d="M0 0L9 9L oops"/>"#, "has a mistake"),
        (r#"<g vector-effect="non-scaling-stroke"/>"#, "is not supported"),
        (r#"<g style="clip-path:circle(40%)"/>"#, "is not supported"),
        (r#"<circle style="r:9px"/>"#, "`r: 9px` is not supported"),
        (r#"<g style="aspect-ratio:1/2;fill:blue"/>"#, "`fill: blue` is ignored"),
        ("<style>circle:nth-child(1){fill:blue}</style>", "`circle:nth-child(1)` is a style rule"),
        ("<style>@media print{circle{fill:blue}}</style>", "`@media print` is a style rule"),
        (r##"<use href="other.svg#cat"/>"##, "not in the file"),
        (r##"<g fill="url(#gone)"/>"##, "not in the file"),
        (
            r##"<defs><g id="a" fill="bleu"/></defs><use href="#a"/>"##,
            "`fill=\"bleu\"` is not a colour",
        ),
        (r##"<meshgradient id="m"/><g fill="url(#m)"/>"##, "`<meshgradient>` cannot be drawn"),
        ("<foreignObject/>", "`<foreignObject>` cannot be drawn"),
        ("<flowRoot><flowPara>Hi</flowPara></flowRoot>", "`<flowRoot>` cannot be drawn"),
        ("<g><animateTransform/></g>", "does not run"),
        (r#"<text y="20" font-family="Chalkduster">Hi</text>"#, "`Chalkduster` is not available"),
        (r#"<text y="20">Hi 猫</text>"#, "`猫` is in none of the built-in fonts"),
        (&embedded("image/png", b"\x89PNG\r\n\x1a\nhurt"), "is damaged or not a picture"),
        (&embedded("image/svg+xml", &svg("<foreignObject/>")), "`<foreignObject>`"),
        (r#"<g fill="a"/><g fill="a"/><g fill="b"/>"#, "(and 1 more like it)"),
    ];
    for (body, expected) in cases {
        let said = warnings(body);
        assert!(said.len() == 1 && said[0].contains(expected), "{body}: {said:?}");
    }
}

#[test]
fn what_nobody_would_see_is_passed_over() {
    let cases = [
        r#"<style>/* a{} */ .unused{fill:var(--c)} a:hover{fill:red} :root{margin:0}</style>"#,
        "<style>@media (prefers-color-scheme:dark){circle{fill:white}}</style>",
        r#"<defs><g fill="bleu"/></defs><g display="none"><foreignObject/></g>"#,
        r#"<g fill="bleu" style="fill:blue;vector-effect:none;-inkscape-stroke:none"/>"#,
        r#"<switch><foreignObject requiredExtensions="x"/><g/></switch><flowRoot/>"#,
        r##"<g fill="url(#gone) blue"/><a href="https://example.org"/>"##,
        r#"<text x="1 9" y="20" rotate="9" font-family="sans-serif">Zoë</text>"#,
    ];
    for body in cases {
        assert_eq!(warnings(body), [""; 0], "{body}");
    }
}

#[test]
fn what_cutting_out_changes_is_named() {
    let faint = r#"<clipPath id="c"><circle r="130"/></clipPath><rect width="99" height="9" opacity=".3" clip-path="url(#c)"/>"#;
    let cases =
        [(r#"<rect x="80" width="60" height="9"/>"#, "beyond the canvas"), (faint, "too faint")];
    for (body, expected) in cases {
        let picture = picture(&svg(&format!("{DISC}{body}"))).unwrap();
        let message = &picture.warnings[0].message;
        assert!(message.starts_with("in `a.svg`") && message.contains(expected), "{message}");
    }
    let blank =
        picture(&svg(r#"<path d="M0 0L9 9" fill="none" stroke="var(--c)"/>"#)).err().unwrap();
    assert!(blank.message.contains("shows no shape: `stroke=\"var(--c)\"`"), "{blank}");
}

#[test]
fn a_translucent_group_is_not_flattened_shape_by_shape() {
    let file =
        svg(r#"<circle cx="50" cy="50" r="30" stroke="red" stroke-width="9" opacity=".8"/>"#);
    assert!(Flat::of(&parse(&file, Images::default()).unwrap().0, None).is_none());
}

#[test]
fn an_embedded_bitmap_keeps_its_profile() {
    let mut file = Vec::new();
    let mut encoder = image::codecs::png::PngEncoder::new(&mut file);
    encoder.set_icc_profile(moxcms::ColorProfile::new_display_p3().encode().unwrap()).unwrap();
    RgbImage::from_pixel(9, 9, [200, 80, 60].into()).write_with_encoder(encoder).unwrap();
    let drawn =
        render_whole(&svg(&embedded("image/png", &file)), "a.svg", Path::new("."), 9).unwrap();
    assert!((214..=218).contains(&drawn.pixels.into_rgb8()[(4, 4)][0]));
}

#[test]
fn svgz_is_read_within_the_limit() {
    let packed = |file: &[u8]| {
        let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::fast());
        encoder.write_all(file).unwrap();
        encoder.finish().unwrap()
    };
    let file = packed(&svg(DISC));
    let disc = picture(&file).unwrap();
    assert!(matches!(&disc.art[..], [Item::Fill { color, .. }] if color.0 == [255, 0, 0]));
    let refusals = [
        (&file[..file.len() / 2], "not a valid SVG"),
        (&packed(&vec![b' '; 30_000_001]), "more than 30 MB"),
        (&packed(b"dear diary"), "not a picture"),
    ];
    for (file, expected) in refusals {
        assert!(picture(file).err().unwrap().message.contains(expected), "{expected}");
    }
}
