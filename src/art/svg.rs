//! Reads an SVG. Flat colours stay vector; anything richer is rendered at print resolution.

use std::path::{Component, Path};
use std::sync::Mutex;

use image::{Rgba, RgbaImage};
use resvg::tiny_skia::{self as skia, PathSegment, Transform};
use usvg::{Group, Node, Paint};

use super::{Picture, silhouette, trace};
use crate::diagnostic::Problem;
use crate::files;
use crate::geometry::{Affine, BezPath, Point, Rect, Region, Shape};
use crate::scene::{Color, Item};
use crate::text::Bundled;

/// Files are read at this width, so that fixed tolerances suit an icon and a poster alike.
const CANVAS: f32 = 400.0;
/// Beyond this many shapes, rendering is quicker than merging their outlines.
const MOST_FILLS: usize = 2000;
const MOST_LINKED_MEGABYTES: u64 = 50;

pub fn as_text(bytes: &[u8]) -> Option<String> {
    let opening = bytes.iter().find(|byte| {
        !matches!(byte, 0 | 0xef | 0xbb | 0xbf | 0xfe | 0xff) && !byte.is_ascii_whitespace()
    });
    (opening == Some(&b'<')).then(|| files::decode_text(bytes))?
}

/// `None` if it draws nothing. Linked images must lie in `folder`; the library has none.
pub fn read(text: &str, file: &str, folder: Option<&Path>) -> Result<Option<Picture>, Problem> {
    let tree = parse(text, file, folder)?;
    let scale = CANVAS / tree.size().width().max(tree.size().height());
    let canvas = canvas(&tree).scale_from_origin(scale.into());
    let mut flat = Flat { canvas, fills: Vec::new(), filled: false };
    if flat.add_group(tree.root(), Transform::from_scale(scale, scale), 1.0).is_none() {
        return Ok(drawn_part(&tree)
            .and_then(|part| render(&tree, part, trace::PRINT_PIXELS))
            .and_then(|pixels| trace::cut_out(pixels.into())));
    }
    if folder.is_none() {
        return Ok(Picture::from_fills(flat.fills));
    }
    flat.drop_background();
    let picture = Picture::from_fills(flat.fills);
    Ok(picture.filter(|picture| {
        let drawn =
            picture.silhouette.get_or_init(|| silhouette::of_drawing(&picture.art, !flat.filled));
        !drawn.is_empty()
    }))
}

/// The whole canvas, with `pixels` along its longer side.
pub fn render_whole(
    text: &str,
    file: &str,
    folder: &Path,
    pixels: u32,
) -> Result<RgbaImage, Problem> {
    let tree = parse(text, file, Some(folder))?;
    render(&tree, canvas(&tree), pixels).ok_or_else(|| {
        Problem::new(format!("`{file}` is too narrow to draw")).hint("give it a width and a height")
    })
}

fn parse(text: &str, file: &str, folder: Option<&Path>) -> Result<usvg::Tree, Problem> {
    let refused = Mutex::new(None);
    let mut resolvers = usvg::Resolvers { font: &BundledFonts, ..Default::default() };
    resolvers.image_href.resolve_string = Box::new(|href, options, resolvers| {
        let linked = folder.and_then(|folder| linked_bitmap(folder, href));
        let from_data = usvg::ImageHrefResolver::default_data_resolver();
        let image =
            linked.and_then(|bytes| from_data("text/plain", bytes.into(), options, resolvers));
        if let (None, Ok(mut refused)) = (&image, refused.lock()) {
            *refused = Some(href.to_owned());
        }
        image
    });
    let tree = usvg::Tree::from_str(text.trim_start(), &usvg::Options::default(), &resolvers)
        .map_err(|error| {
            Problem::new(format!("`{file}` is not a valid SVG: {error}"))
                .hint("open it in a drawing program and save it as plain SVG")
        })?;
    drop(resolvers);
    match refused.into_inner().ok().flatten() {
        Some(href) => Err(Problem::new(format!(
            "`{file}` links to `{href}`, which is not a bitmap in its own folder"
        ))
        .hint("embed the image in the SVG, or put it beside the SVG")),
        None => Ok(tree),
    }
}

fn linked_bitmap(folder: &Path, href: &str) -> Option<Vec<u8>> {
    let descends = Path::new(href)
        .components()
        .all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    let path = descends.then(|| folder.join(href).canonicalize().ok())??;
    let bytes = path
        .starts_with(folder.canonicalize().ok()?)
        .then(|| files::read(&path, MOST_LINKED_MEGABYTES).ok())??;
    image::guess_format(&bytes).is_ok().then_some(bytes)
}

/// Text in an SVG is set in the bundled fonts, so that it looks the same on every machine.
struct BundledFonts;

const FONTS: [Bundled; 3] = [Bundled::Andika, Bundled::AndikaBold, Bundled::Comfortaa];

impl usvg::FontResolver for BundledFonts {
    fn select_font(&self, font: &usvg::Font) -> Option<usvg::FontKey> {
        Some(usvg::FontKey(u64::from(font.weight() >= 600)))
    }

    fn select_fallback(
        &self,
        _: char,
        _: &usvg::Font,
        _: &[usvg::FontKey],
    ) -> Option<usvg::FontKey> {
        Some(usvg::FontKey(2))
    }

    fn load(&self, key: usvg::FontKey) -> Option<usvg::FontData> {
        Some(usvg::FontData { data: FONTS.get(key.0 as usize)?.font().bytes.clone(), index: 0 })
    }
}

/// The drawing as opaque fills. Its methods give `None` at anything that fills cannot show.
struct Flat {
    canvas: Rect,
    fills: Vec<Item>,
    /// Whether anything was filled, rather than only stroked.
    filled: bool,
}

impl Flat {
    fn add_group(&mut self, group: &Group, outer: Transform, opacity: f32) -> Option<()> {
        let blends = group.opacity().get() < 1.0 && group.children().len() > 1;
        let special = group.mask().is_some()
            || !group.filters().is_empty()
            || group.blend_mode() != usvg::BlendMode::Normal;
        if blends || special || !clips_nothing(group) {
            return None;
        }
        let (transform, opacity) =
            (outer.pre_concat(group.transform()), opacity * group.opacity().get());
        group.children().iter().try_for_each(|node| match node {
            Node::Group(group) => self.add_group(group, transform, opacity),
            Node::Text(text) => self.add_group(text.flattened(), transform, opacity),
            Node::Path(path) if path.is_visible() => self.add_path(path, transform, opacity),
            Node::Path(_) => Some(()),
            Node::Image(_) => None,
        })
    }

    fn add_path(&mut self, path: &usvg::Path, transform: Transform, opacity: f32) -> Option<()> {
        let fill = path.fill().map(|fill| {
            (
                to_bez(path.data(), transform),
                fill.paint(),
                fill.opacity(),
                fill.rule() == usvg::FillRule::EvenOdd,
            )
        });
        let stroke = path.stroke().and_then(|stroke| {
            let (pen, detail) = (
                stroke.to_tiny_skia(),
                skia::PathStroker::compute_resolution_scale(&transform) * 4.0,
            );
            let dashed = pen.dash.as_ref().and_then(|dash| path.data().dash(dash, detail));
            let outline = dashed.as_ref().unwrap_or(path.data()).stroke(&pen, detail)?;
            Some((to_bez(&outline, transform), stroke.paint(), stroke.opacity(), false))
        });
        self.filled |= fill.is_some();
        let order = if path.paint_order() == usvg::PaintOrder::FillAndStroke {
            [fill, stroke]
        } else {
            [stroke, fill]
        };
        for (path, paint, own_opacity, even_odd) in order.into_iter().flatten() {
            let Paint::Color(color) = paint else { return None };
            let bounds = path.bounding_box();
            if !self.canvas.inflate(CANVAS.into(), CANVAS.into()).contains_rect(bounds)
                && bounds.overlaps(self.canvas)
            {
                return None;
            }
            if bounds.overlaps(self.canvas) {
                let color = Color([color.red, color.green, color.blue]);
                self.add_fill(path, color, f64::from(opacity * own_opacity.get()), even_odd);
            }
        }
        (self.fills.len() <= MOST_FILLS).then_some(())
    }

    /// A translucent fill becomes one opaque fill over the paper and one over each fill beneath.
    fn add_fill(&mut self, path: BezPath, color: Color, opacity: f64, even_odd: bool) {
        if opacity >= 1.0 {
            self.fills.push(Item::Fill { path, color, even_odd });
        } else if opacity > 0.0 {
            let veil = Region::of_path(&path, even_odd);
            let overlap = |item: &Item| {
                let Item::Fill { path, color: beneath, even_odd } = item else { return None };
                let shared = path
                    .bounding_box()
                    .overlaps(veil.bounds())
                    .then(|| veil.within(&Region::of_path(path, *even_odd)))?;
                (!shared.is_empty())
                    .then(|| Item::fill(shared.to_path(), beneath.mix(color, opacity)))
            };
            let overlaps: Vec<_> = self.fills.iter().filter_map(overlap).collect();
            self.fills.push(Item::Fill { path, color: Color::WHITE.mix(color, opacity), even_odd });
            self.fills.extend(overlaps);
        }
    }

    fn drop_background(&mut self) {
        while let [Item::Fill { path, even_odd, .. }, _, ..] = &self.fills[..] {
            let covered = Region::of_path(path, *even_odd)
                .within(&Region::of_path(&self.canvas.to_path(0.1), false));
            if covered.area() < 0.97 * self.canvas.area() {
                break;
            }
            self.fills.remove(0);
        }
    }
}

/// Figma wraps every export in a clip as large as its frame.
fn clips_nothing(group: &Group) -> bool {
    let Some(clip) = group.clip_path() else { return true };
    let ([Node::Path(edge)], None) = (clip.root().children(), clip.clip_path()) else {
        return false;
    };
    let edge = to_bez(edge.data(), clip.transform());
    let (window, content) = (edge.bounding_box(), group.stroke_bounding_box().map(to_rect));
    let slack = window.width() / 200.0;
    edge.area().abs() > 0.999 * window.area()
        && content.is_none_or(|content| window.inflate(slack, slack).contains_rect(content))
}

fn canvas(tree: &usvg::Tree) -> Rect {
    Rect::new(0.0, 0.0, tree.size().width().into(), tree.size().height().into())
}

fn drawn_part(tree: &usvg::Tree) -> Option<Rect> {
    Some(to_rect(tree.root().abs_layer_bounding_box()?.to_rect()).intersect(canvas(tree)))
}

/// `pixels` is the length of the longer side.
fn render(tree: &usvg::Tree, drawn: Rect, pixels: u32) -> Option<RgbaImage> {
    let scale = f64::from(pixels) / drawn.size().max_side();
    let size = (drawn.size() * scale).floor();
    let mut pixmap = skia::Pixmap::new(size.width as u32, size.height as u32)?;
    let [a, b, c, d, e, f] = (Affine::scale(scale) * Affine::translate(-drawn.origin().to_vec2()))
        .as_coeffs()
        .map(|n| n as f32);
    resvg::render(tree, Transform::from_row(a, b, c, d, e, f), &mut pixmap.as_mut());
    let width = pixmap.width();
    Some(RgbaImage::from_fn(width, pixmap.height(), |x, y| {
        let pixel = pixmap.pixels()[(y * width + x) as usize].demultiply();
        Rgba([pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()])
    }))
}

fn to_rect(rect: skia::Rect) -> Rect {
    Rect::new(rect.left().into(), rect.top().into(), rect.right().into(), rect.bottom().into())
}

fn to_bez(path: &skia::Path, transform: Transform) -> BezPath {
    let at = |mut point: skia::Point| {
        transform.map_point(&mut point);
        Point::new(point.x.into(), point.y.into())
    };
    let mut bez = BezPath::new();
    for segment in path.segments() {
        match segment {
            PathSegment::MoveTo(p) => bez.move_to(at(p)),
            PathSegment::LineTo(p) => bez.line_to(at(p)),
            PathSegment::QuadTo(c, p) => bez.quad_to(at(c), at(p)),
            PathSegment::CubicTo(c, d, p) => bez.curve_to(at(c), at(d), at(p)),
            PathSegment::Close => bez.close_path(),
        }
    }
    bez
}
