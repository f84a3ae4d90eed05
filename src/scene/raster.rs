//! Paints a scene into pixels.

use image::RgbImage;
use kurbo::PathEl;
use resvg::tiny_skia::{self as skia, FillRule, Mask, Pixmap, Transform};

use crate::geometry::{Affine, BezPath, Rect};
use crate::scene::{Color, Item, Scene};

/// On white paper, at `pixels_per_mm`.
pub fn render(scene: &Scene, pixels_per_mm: f64) -> RgbImage {
    let [width, height] = [scene.size.width, scene.size.height]
        .map(|mm| (mm * pixels_per_mm).round().max(1.0) as u32);
    let mut canvas = Pixmap::new(width, height).expect("pages have a bounded, positive size");
    canvas.fill(skia::Color::WHITE);
    paint(&mut canvas, &scene.items, Affine::scale(pixels_per_mm), None);
    let rgb: Vec<_> = canvas.data().as_chunks().0.iter().map(|&[r, g, b, _]| [r, g, b]).collect();
    RgbImage::from_raw(width, height, rgb.into_flattened()).expect("three bytes a pixel")
}

fn paint(canvas: &mut Pixmap, items: &[Item], outer: Affine, mask: Option<&Mask>) {
    let at = to_transform(outer);
    let fill = |canvas: &mut Pixmap, path: &BezPath, color: Color, rule: FillRule| {
        if let Some(path) = to_path(path) {
            canvas.fill_path(&path, &to_paint(color), rule, at, mask);
        }
    };
    // Smoothing reaches a pixel beyond a shape.
    let visible = Rect::new(0.0, 0.0, canvas.width().into(), canvas.height().into()).inset(1.0);
    let misses = |path: &BezPath, reach: f64| {
        !outer.transform_rect_bbox(path.control_box().inset(reach)).overlaps(visible)
    };
    for item in items {
        match item {
            Item::Fill { path, .. } if misses(path, 0.0) => {}
            Item::Stroke { path, width, .. } if misses(path, *width) => {}
            Item::Fill { path, color, even_odd } => {
                fill(
                    canvas,
                    path,
                    *color,
                    if *even_odd { FillRule::EvenOdd } else { FillRule::Winding },
                );
            }
            Item::Text { run, color } => {
                run.outlines().for_each(|glyph| fill(canvas, &glyph, *color, FillRule::Winding))
            }
            Item::Stroke { path, color, width } => {
                let Some(path) = to_path(path) else { continue };
                let pen = skia::Stroke {
                    width: *width as f32,
                    line_cap: skia::LineCap::Round,
                    line_join: skia::LineJoin::Round,
                    ..Default::default()
                };
                canvas.stroke_path(&path, &to_paint(*color), &pen, at, mask);
            }
            Item::Image { pixels, area } => {
                let rgba: Vec<u8> = pixels.pixels().flat_map(|p| [p[0], p[1], p[2], 255]).collect();
                let Some(source) =
                    skia::PixmapRef::from_bytes(&rgba, pixels.width(), pixels.height())
                else {
                    continue;
                };
                let stretch = Affine::scale_non_uniform(
                    area.width() / f64::from(pixels.width()),
                    area.height() / f64::from(pixels.height()),
                );
                let place =
                    to_transform(outer * Affine::translate(area.origin().to_vec2()) * stretch);
                let smooth = skia::PixmapPaint {
                    quality: skia::FilterQuality::Bilinear,
                    ..Default::default()
                };
                canvas.draw_pixmap(0, 0, source, &smooth, place, mask);
            }
            Item::Stamp { transform, art } => paint(canvas, art, outer * *transform, mask),
            Item::Group { transform, clip: None, items } => {
                paint(canvas, items, outer * *transform, mask)
            }
            Item::Group { transform, clip: Some(clip), items } => {
                let inner = outer * *transform;
                if let Some(mask) = narrow(canvas, mask, clip, inner) {
                    paint(canvas, items, inner, Some(&mask));
                }
            }
        }
    }
}

/// `None` where the clip is empty, and so hides everything.
fn narrow(canvas: &Pixmap, mask: Option<&Mask>, clip: &BezPath, transform: Affine) -> Option<Mask> {
    let mut mask = mask.cloned().or_else(|| {
        let mut open = Mask::new(canvas.width(), canvas.height())?;
        open.invert();
        Some(open)
    })?;
    mask.intersect_path(&to_path(clip)?, FillRule::EvenOdd, true, to_transform(transform));
    Some(mask)
}

fn to_paint(Color([r, g, b]): Color) -> skia::Paint<'static> {
    let mut paint = skia::Paint::default();
    paint.set_color_rgba8(r, g, b, 255);
    paint
}

fn to_transform(affine: Affine) -> Transform {
    let [a, b, c, d, e, f] = affine.as_coeffs().map(|n| n as f32);
    Transform::from_row(a, b, c, d, e, f)
}

fn to_path(path: &BezPath) -> Option<skia::Path> {
    let mut built = skia::PathBuilder::new();
    for element in path {
        match element {
            PathEl::MoveTo(p) => built.move_to(p.x as f32, p.y as f32),
            PathEl::LineTo(p) => built.line_to(p.x as f32, p.y as f32),
            PathEl::QuadTo(c, p) => built.quad_to(c.x as f32, c.y as f32, p.x as f32, p.y as f32),
            PathEl::CurveTo(c, d, p) => built
                .cubic_to(c.x as f32, c.y as f32, d.x as f32, d.y as f32, p.x as f32, p.y as f32),
            PathEl::ClosePath => built.close(),
        }
    }
    built.finish()
}
