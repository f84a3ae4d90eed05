//! Writes a scene as SVG. Text becomes outlines, so the file needs no fonts.

use base64::Engine;
use kurbo::PathEl;

use crate::art::bitmap;
use crate::geometry::{Affine, BezPath, Point};
use crate::scene::{Color, Item, Scene};

pub fn write(scene: &Scene) -> String {
    let (width, height) = (rounded(scene.size.width), rounded(scene.size.height));
    let body = elements(&scene.items, &mut 0);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}mm\" height=\"{height}mm\" \
         viewBox=\"0 0 {width} {height}\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n{body}</svg>\n"
    )
}

fn elements(items: &[Item], clips: &mut u32) -> String {
    items.iter().map(|item| element(item, clips) + "\n").collect()
}

fn element(item: &Item, clips: &mut u32) -> String {
    match item {
        Item::Fill { path, color, even_odd } => {
            let rule = if *even_odd { r#" fill-rule="evenodd""# } else { "" };
            format!(r#"<path d="{}" fill="{}"{rule}/>"#, data(path), hex(*color))
        }
        Item::Stroke { path, color, width } => {
            format!(
                r#"<path d="{}" fill="none" stroke="{}" stroke-width="{}"/>"#,
                data(path),
                hex(*color),
                rounded(*width)
            )
        }
        Item::Text { run, color } => {
            element(&Item::fill(run.outlines().flatten().collect::<BezPath>(), *color), clips)
        }
        Item::Image { pixels, area } => {
            let [x, y, width, height] =
                [area.x0, area.y0, area.width(), area.height()].map(rounded);
            let jpeg = base64::engine::general_purpose::STANDARD.encode(bitmap::to_jpeg(pixels));
            format!(
                r#"<image x="{x}" y="{y}" width="{width}" height="{height}" preserveAspectRatio="none" href="data:image/jpeg;base64,{jpeg}"/>"#
            )
        }
        Item::Stamp { transform, art } => group(*transform, &elements(art, clips)),
        Item::Group { transform, clip: None, items } => group(*transform, &elements(items, clips)),
        Item::Group { transform, clip: Some(clip), items } => {
            *clips += 1;
            let id = format!("clip{clips}");
            let clip = format!(
                r#"<clipPath id="{id}"><path d="{}" clip-rule="evenodd"/></clipPath>"#,
                data(clip)
            );
            group(
                *transform,
                &format!(r#"{clip}<g clip-path="url(#{id})">{}</g>"#, elements(items, clips)),
            )
        }
    }
}

fn group(transform: Affine, body: &str) -> String {
    let [a, b, c, d, e, f] = transform.as_coeffs().map(|n| n as f32);
    format!(r#"<g transform="matrix({a} {b} {c} {d} {e} {f})">{body}</g>"#)
}

fn data(path: &BezPath) -> String {
    let xy = |p: Point| format!("{} {}", rounded(p.x), rounded(p.y));
    let command = |element: PathEl| match element {
        PathEl::MoveTo(p) => format!("M{}", xy(p)),
        PathEl::LineTo(p) => format!("L{}", xy(p)),
        PathEl::QuadTo(c, p) => format!("Q{} {}", xy(c), xy(p)),
        PathEl::CurveTo(c, d, p) => format!("C{} {} {}", xy(c), xy(d), xy(p)),
        PathEl::ClosePath => "Z".to_owned(),
    };
    path.iter().map(command).collect()
}

fn hex(Color([r, g, b]): Color) -> String {
    format!("#{r:02x}{g:02x}{b:02x}")
}

fn rounded(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0
}
