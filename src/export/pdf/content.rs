//! Turns a scene's items into drawing operators.

use kurbo::{PathEl, QuadBez};

use super::assets::{Assets, stamp_name};
use super::fonts::declared_width;
use super::operators::{Operators, rounded};
use crate::geometry::{Affine, BezPath, MM_PER_POINT, Point};
use crate::model::print::{Inks, Paint};
use crate::print::hairline;
use crate::scene::{Color, Item};
use crate::text::GlyphRun;

struct Writer<'a> {
    content: Operators,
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
    let content = Operators::default();
    let mut writer = Writer { content, assets, inks, to_paper: Affine::IDENTITY };
    // Round ends and joins.
    writer.content.op("1 J 1 j");
    writer.within(transform, |writer| writer.items(items));
    writer.content.0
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
                    self.path(path).op("S");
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
                        writer.path(clip).op("W* n");
                    }
                    writer.items(items);
                }),
            }
        }
    }

    fn pen(&mut self, color: Color, width: f64) {
        let width = width.max(self.inks.thinnest.0 / scale(self.to_paper));
        self.color(STROKE, self.inks.paint(color));
        self.content.exact([(width * 1000.0).ceil() / 1000.0]).op("w");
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
        let round = |p: Point| Point::new(rounded(p.x), rounded(p.y));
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
        self.content.op("q");
        if transform != Affine::IDENTITY {
            self.content.exact(transform.as_coeffs()).op("cm");
        }
        draw(self);
        self.content.op("Q");
        self.to_paper = outer;
    }

    fn object(&mut self, name: &str, transform: Affine) {
        self.within(transform, |writer| writer.content.name(name).op("Do"));
    }

    fn color(&mut self, [grey, rgb, cmyk]: ColorOperators, paint: Paint) {
        let (operator, shares) = match &paint {
            Paint::Grey(light) => (grey, std::slice::from_ref(light)),
            Paint::Rgb(lights) => (rgb, &lights[..]),
            Paint::Cmyk(inks) => (cmyk, &inks[..]),
        };
        let levels = shares.iter().map(|share| (share * 1000.0).round() / 1000.0);
        self.content.exact(levels).op(operator);
    }

    fn path(&mut self, path: &BezPath) -> &mut Operators {
        let (content, mut pen) = (&mut self.content, Point::ZERO);
        for element in path {
            match element {
                PathEl::MoveTo(point) => content.point(point).op("m"),
                PathEl::LineTo(point) => content.point(point).op("l"),
                PathEl::CurveTo(a, b, end) => content.point(a).point(b).point(end).op("c"),
                PathEl::QuadTo(control, end) => {
                    let cubic = QuadBez::new(pen, control, end).raise();
                    content.point(cubic.p1).point(cubic.p2).point(end).op("c");
                }
                PathEl::ClosePath => content.op("h"),
            }
            pen = element.end_point().unwrap_or(pen);
        }
        content
    }

    fn text(&mut self, run: &GlyphRun) {
        let Some((name, subset)) = self.assets.font(&run.font) else { return };
        let content = &mut self.content;
        content.op("BT");
        content.name(&name).hundredths(run.size / MM_PER_POINT).op("Tf");
        // An accent that sits higher or lower than its letter needs a position of its own.
        for level in run.glyphs.chunk_by(|a, b| a.offset.y == b.offset.y) {
            let start = run.origin + level[0].offset * run.size;
            content.exact([MM_PER_POINT, 0.0, 0.0, -MM_PER_POINT]).point(start).op("Tm");
            let kerned = level.iter().enumerate().map(|(i, glyph)| {
                let kerning = level.get(i + 1).map_or(0.0, |next| {
                    let advance = (next.offset.x - glyph.offset.x) * 1000.0;
                    f64::from(declared_width(&run.font, glyph.id)) - advance
                });
                (subset.get(glyph.id).unwrap_or(0), kerning.round())
            });
            content.glyphs(kerned).op("TJ");
        }
        content.op("ET");
    }
}

/// Points for each unit, in the direction where they are shortest.
fn scale(to_paper: Affine) -> f64 {
    let radii = kurbo::Ellipse::from_affine(to_paper).radii();
    radii.x.min(radii.y)
}
