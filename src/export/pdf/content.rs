//! Turns a scene's items into drawing operators.

use kurbo::{PathEl, QuadBez};
use printpdf::{
    Cmyk, Codepoint, CurTransMat, Greyscale, Line, LineCapStyle, LineJoinStyle, LinePoint, Op,
    PaintMode, PdfFontHandle, Polygon, PolygonRing, Pt, Rgb, TextItem, TextMatrix, WindingOrder,
    XObjectId, XObjectTransform,
};

use super::assets::{Assets, declared_width};
use crate::geometry::{Affine, BezPath, MM_PER_POINT, Point};
use crate::print::{Inks, Paint};
use crate::scene::Item;
use crate::text::GlyphRun;

struct Writer<'a> {
    ops: Vec<Op>,
    assets: &'a Assets,
    inks: Inks,
    /// From the current units to points on paper.
    to_paper: Affine,
}

pub fn operations(items: &[Item], transform: Affine, assets: &Assets, inks: Inks) -> Vec<Op> {
    let round = vec![
        Op::SetLineCapStyle { cap: LineCapStyle::Round },
        Op::SetLineJoinStyle { join: LineJoinStyle::Round },
    ];
    let mut writer = Writer { ops: round, assets, inks, to_paper: Affine::IDENTITY };
    writer.within(transform, |writer| writer.items(items));
    writer.ops
}

impl Writer<'_> {
    fn items(&mut self, items: &[Item]) {
        for item in items {
            match item {
                Item::Fill { path, color, even_odd } => {
                    self.ops.push(Op::SetFillColor { col: to_color(self.inks.paint(*color)) });
                    self.polygon(path, PaintMode::Fill, *even_odd);
                }
                Item::Stroke { path, color, width } => {
                    let width = width.max(self.inks.thinnest / self.scale());
                    self.ops.push(Op::SetOutlineColor { col: to_color(self.inks.paint(*color)) });
                    self.ops.push(Op::SetOutlineThickness {
                        pt: Pt(((width * 1000.0).ceil() / 1000.0) as f32),
                    });
                    self.ops.extend(subpaths(path).map(|line| Op::DrawLine { line }));
                }
                Item::Text { run, color } => {
                    self.ops.push(Op::SetFillColor {
                        col: to_color(self.inks.text(*color, run.size * self.scale())),
                    });
                    self.text(run);
                }
                Item::Image { pixels, area } => {
                    let unit_square =
                        Affine::new([area.width(), 0.0, 0.0, -area.height(), area.x0, area.y1]);
                    self.object(self.assets.image_name(pixels), unit_square);
                }
                Item::Stamp { transform, art } => {
                    self.object(self.assets.stamp_name(art), *transform)
                }
                Item::Group { clip: Some(clip), .. } if clip.is_empty() => {}
                Item::Group { transform, clip, items } => self.within(*transform, |writer| {
                    clip.iter().for_each(|clip| writer.polygon(clip, PaintMode::Clip, true));
                    writer.items(items);
                }),
            }
        }
    }

    fn within(&mut self, transform: Affine, draw: impl FnOnce(&mut Self)) {
        let outer = self.to_paper;
        self.to_paper *= transform;
        self.ops.push(Op::SaveGraphicsState);
        if transform != Affine::IDENTITY {
            self.ops.push(Op::SetTransformationMatrix {
                matrix: CurTransMat::Raw(transform.as_coeffs().map(|n| n as f32)),
            });
        }
        draw(self);
        self.ops.push(Op::RestoreGraphicsState);
        self.to_paper = outer;
    }

    /// Points for each of the current units, in the direction where they are shortest.
    fn scale(&self) -> f64 {
        let radii = kurbo::Ellipse::from_affine(self.to_paper).radii();
        radii.x.min(radii.y)
    }

    fn object(&mut self, name: String, transform: Affine) {
        self.within(transform, |writer| {
            writer.ops.push(Op::UseXobject {
                id: XObjectId(name),
                transform: XObjectTransform::default(),
            })
        });
    }

    fn polygon(&mut self, path: &BezPath, mode: PaintMode, even_odd: bool) {
        let rings = subpaths(path).map(|line| PolygonRing { points: line.points }).collect();
        let winding_order = if even_odd { WindingOrder::EvenOdd } else { WindingOrder::NonZero };
        self.ops.push(Op::DrawPolygon { polygon: Polygon { rings, mode, winding_order } });
    }

    fn text(&mut self, run: &GlyphRun) {
        let Some((id, subset)) = self.assets.font(&run.font) else { return };
        self.ops.push(Op::StartTextSection);
        self.ops.push(Op::SetFont {
            font: PdfFontHandle::External(id),
            size: Pt(rounded(run.size / MM_PER_POINT)),
        });
        // An accent that sits higher or lower than its letter needs a position of its own.
        for level in run.glyphs.chunk_by(|a, b| a.offset.y == b.offset.y) {
            let (start, unit) = (run.origin + level[0].offset * run.size, MM_PER_POINT as f32);
            self.ops.push(Op::SetTextMatrix {
                matrix: TextMatrix::Raw([
                    unit,
                    0.0,
                    0.0,
                    -unit,
                    rounded(start.x),
                    rounded(start.y),
                ]),
            });
            let glyphs = level.iter().enumerate().map(|(i, glyph)| {
                let kerning = level.get(i + 1).map(|next| {
                    f64::from(declared_width(&run.font, glyph.id))
                        - (next.offset.x - glyph.offset.x) * 1000.0
                });
                Codepoint {
                    gid: subset.get(glyph.id).unwrap_or(0),
                    offset: kerning.unwrap_or(0.0).round() as f32,
                    cid: None,
                }
            });
            self.ops.push(Op::ShowText { items: vec![TextItem::GlyphIds(glyphs.collect())] });
        }
        self.ops.push(Op::EndTextSection);
    }
}

fn subpaths(path: &BezPath) -> impl Iterator<Item = Line> + '_ {
    let lines =
        path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_))).map(|elements| {
            let (mut line, mut pen) = (
                Line { points: Vec::with_capacity(elements.len()), is_closed: false },
                Point::ZERO,
            );
            let curve = |a: Point, b: Point, end: Point| {
                [to_point(a, true), to_point(b, true), to_point(end, false)]
            };
            for &element in elements {
                match element {
                    PathEl::MoveTo(point) | PathEl::LineTo(point) => {
                        line.points.push(to_point(point, false))
                    }
                    PathEl::CurveTo(a, b, end) => line.points.extend(curve(a, b, end)),
                    PathEl::QuadTo(control, end) => {
                        let cubic = QuadBez::new(pen, control, end).raise();
                        line.points.extend(curve(cubic.p1, cubic.p2, end));
                    }
                    PathEl::ClosePath => line.is_closed = true,
                }
                pen = element.end_point().unwrap_or(pen);
            }
            line
        });
    lines.filter(|line| line.points.len() > 1)
}

fn to_point(point: Point, bezier: bool) -> LinePoint {
    LinePoint { p: printpdf::Point { x: Pt(rounded(point.x)), y: Pt(rounded(point.y)) }, bezier }
}

fn to_color(paint: Paint) -> printpdf::Color {
    let level = |share: f64| ((share * 1000.0).round() / 1000.0) as f32;
    match paint {
        Paint::Grey(light) => printpdf::Color::Greyscale(Greyscale::new(level(light), None)),
        Paint::Rgb([r, g, b]) => printpdf::Color::Rgb(Rgb::new(level(r), level(g), level(b), None)),
        Paint::Cmyk([c, m, y, k]) => {
            printpdf::Color::Cmyk(Cmyk::new(level(c), level(m), level(y), level(k), None))
        }
    }
}

/// A hundredth of a millimetre is finer than any press, and short numbers keep the file small.
fn rounded(value: f64) -> f32 {
    ((value * 100.0).round() / 100.0) as f32
}
