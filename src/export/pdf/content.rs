//! Turns a scene's items into drawing operators.

use kurbo::{PathEl, QuadBez};
use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Name, Str};

use super::assets::{Assets, stamp_name};
use super::fonts::declared_width;
use crate::geometry::{Affine, BezPath, MM_PER_POINT, Point};
use crate::model::print::{Inks, Paint};
use crate::print::hairline;
use crate::scene::{Color, Item};
use crate::text::GlyphRun;

struct Writer<'a> {
    content: Content,
    assets: &'a Assets,
    inks: Inks,
    /// From the current units to points on paper.
    to_paper: Affine,
}

/// The operators that set a grey, an RGB and a CMYK colour.
type ColorOperators = [&'static str; 3];
const FILL: ColorOperators = ["g", "rg", "k"];
const STROKE: ColorOperators = ["G", "RG", "K"];

pub fn operations(items: &[Item], transform: Affine, assets: &Assets, inks: Inks) -> Vec<u8> {
    let mut writer = Writer { content: Content::new(), assets, inks, to_paper: Affine::IDENTITY };
    writer.content.set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
    writer.within(transform, |writer| writer.items(items));
    writer.content.finish().into_vec()
}

impl Writer<'_> {
    fn items(&mut self, items: &[Item]) {
        for item in items {
            match item {
                Item::Fill { path, .. } | Item::Stroke { path, .. } if path.is_empty() => {}
                Item::Fill { path, color, even_odd } => {
                    self.color(FILL, self.inks.paint(*color));
                    if self.is_hairline(path, self.to_paper) {
                        // An outline brings it up to the thinnest line that the press holds.
                        self.pen(*color, 0.0);
                        self.path(path).op(if *even_odd { "B*" } else { "B" });
                    } else {
                        self.path(path).op(if *even_odd { "f*" } else { "f" });
                    }
                }
                Item::Stroke { path, color, width } => {
                    self.pen(*color, *width);
                    self.path(path).stroke();
                }
                Item::Text { run, color } => {
                    self.color(FILL, self.inks.text(*color, run.size * scale(self.to_paper)));
                    self.text(run);
                }
                Item::Image { pixels, area } => {
                    let to_millimetres = Affine::scale(MM_PER_POINT) * self.to_paper;
                    if let Some((name, part)) =
                        self.assets.images.find(pixels, *area, to_millimetres)
                    {
                        let unit_square =
                            Affine::new([part.width(), 0.0, 0.0, -part.height(), part.x0, part.y1]);
                        self.object(name, unit_square);
                    }
                }
                Item::Stamp { transform, art } => match self.assets.stamp(art) {
                    // The stored copy serves every size, so it cannot be thickened for this one.
                    Some(number) if !self.has_hairline(item) => {
                        self.object(&stamp_name(number), *transform)
                    }
                    _ => self.within(*transform, |writer| writer.items(art)),
                },
                Item::Group { clip: Some(clip), .. } if clip.is_empty() => {}
                Item::Group { transform, clip, items } => self.within(*transform, |writer| {
                    if let Some(clip) = clip {
                        writer.path(clip).clip_even_odd().end_path();
                    }
                    writer.items(items);
                }),
            }
        }
    }

    fn pen(&mut self, color: Color, width: f64) {
        let width = width.max(self.inks.thinnest.0 / scale(self.to_paper));
        self.color(STROKE, self.inks.paint(color));
        self.content.set_line_width(((width * 1000.0).ceil() / 1000.0) as f32);
    }

    fn has_hairline(&self, item: &Item) -> bool {
        if self.inks.thinnest.0 == 0.0 {
            return false;
        }
        let mut found = false;
        item.walk(self.to_paper, &mut |item, to_paper| {
            found |= match item {
                Item::Fill { path, .. } => self.is_hairline(path, to_paper),
                Item::Stroke { width, .. } => width * scale(to_paper) < self.inks.thinnest.0,
                _ => false,
            };
        });
        found
    }

    /// Judged as it is written, so that preflight comes to the same answer.
    fn is_hairline(&self, path: &BezPath, to_paper: Affine) -> bool {
        let round = |p: Point| Point::new(rounded(p.x).into(), rounded(p.y).into());
        let written = path.iter().map(|element| match element {
            PathEl::MoveTo(point) => PathEl::MoveTo(round(point)),
            PathEl::LineTo(point) => PathEl::LineTo(round(point)),
            other => other,
        });
        self.inks.thinnest.0 > 0.0
            && hairline::bars(written, to_paper)
                .iter()
                .any(|bar| bar.thickness < self.inks.thinnest.0)
    }

    fn within(&mut self, transform: Affine, draw: impl FnOnce(&mut Self)) {
        let outer = self.to_paper;
        self.to_paper *= transform;
        self.content.save_state();
        if transform != Affine::IDENTITY {
            self.content.transform(transform.as_coeffs().map(|n| n as f32));
        }
        draw(self);
        self.content.restore_state();
        self.to_paper = outer;
    }

    fn object(&mut self, name: &str, transform: Affine) {
        self.within(transform, |writer| {
            writer.content.x_object(Name(name.as_bytes()));
        });
    }

    fn color(&mut self, [grey, rgb, cmyk]: ColorOperators, paint: Paint) {
        let (operator, shares) = match &paint {
            Paint::Grey(light) => (grey, std::slice::from_ref(light)),
            Paint::Rgb(lights) => (rgb, &lights[..]),
            Paint::Cmyk(inks) => (cmyk, &inks[..]),
        };
        let levels = shares.iter().map(|share| ((share * 1000.0).round() / 1000.0) as f32);
        self.content.op(operator).operands(levels);
    }

    fn path(&mut self, path: &BezPath) -> &mut Content {
        let mut pen = Point::ZERO;
        for element in path {
            let mut add = |operator, points: &[Point]| {
                self.content
                    .op(operator)
                    .operands(points.iter().flat_map(|p| [p.x, p.y].map(rounded)));
            };
            match element {
                PathEl::MoveTo(point) => add("m", &[point]),
                PathEl::LineTo(point) => add("l", &[point]),
                PathEl::CurveTo(a, b, end) => add("c", &[a, b, end]),
                PathEl::QuadTo(control, end) => {
                    let cubic = QuadBez::new(pen, control, end).raise();
                    add("c", &[cubic.p1, cubic.p2, end]);
                }
                PathEl::ClosePath => add("h", &[]),
            }
            pen = element.end_point().unwrap_or(pen);
        }
        &mut self.content
    }

    fn text(&mut self, run: &GlyphRun) {
        let Some((name, subset)) = self.assets.font(&run.font) else { return };
        self.content.begin_text().set_font(Name(name.as_bytes()), rounded(run.size / MM_PER_POINT));
        // An accent that sits higher or lower than its letter needs a position of its own.
        for level in run.glyphs.chunk_by(|a, b| a.offset.y == b.offset.y) {
            let (start, unit) = (run.origin + level[0].offset * run.size, MM_PER_POINT as f32);
            self.content.set_text_matrix([
                unit,
                0.0,
                0.0,
                -unit,
                rounded(start.x),
                rounded(start.y),
            ]);
            let mut shown = self.content.show_positioned();
            let mut pieces = shown.items();
            for (i, glyph) in level.iter().enumerate() {
                pieces.show(Str(&subset.get(glyph.id).unwrap_or(0).to_be_bytes()));
                let kerning = level.get(i + 1).map(|next| {
                    let advance = (next.offset.x - glyph.offset.x) * 1000.0;
                    (f64::from(declared_width(&run.font, glyph.id)) - advance).round() as f32
                });
                if let Some(kerning) = kerning.filter(|&kerning| kerning != 0.0) {
                    pieces.adjust(kerning);
                }
            }
        }
        self.content.end_text();
    }
}

/// Points for each unit, in the direction where they are shortest.
fn scale(to_paper: Affine) -> f64 {
    let radii = kurbo::Ellipse::from_affine(to_paper).radii();
    radii.x.min(radii.y)
}

/// A hundredth of a millimetre is finer than any press, and short numbers keep the file small.
fn rounded(value: f64) -> f32 {
    ((value * 100.0).round() / 100.0) as f32
}
