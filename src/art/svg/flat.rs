//! Turns an SVG of flat colours into opaque fills, strokes and translucent shapes included.

use resvg::tiny_skia::{self as skia, PathSegment, Transform};
use usvg::{Group, Node, Paint};

use super::layers::Layer;
use super::{canvas, to_rect};
use crate::geometry::{BezPath, Point, Rect, Region, Shape};
use crate::scene::{Color, Item};

/// Files are read at this width, so that fixed tolerances suit an icon and a poster alike.
const CANVAS: f32 = 400.0;
/// Beyond this many shapes, rendering is quicker than merging their outlines.
const MOST_FILLS: usize = 2000;
const MOST_FLAT_POINTS: usize = 30_000;
/// An edge that is less far outside the canvas is hardly seen to be cropped.
const OVERFLOW: f64 = CANVAS as f64 / 20.0;

/// The drawing as opaque fills. Its methods give `None` at anything that fills cannot show.
pub struct Flat {
    canvas: Rect,
    /// From the tree's size to the fills'.
    pub scale: f64,
    pub fills: Vec<Item>,
    /// Whether anything was filled, rather than only stroked.
    pub filled: bool,
    points: usize,
}

impl Flat {
    /// Of all the tree, or of only some `layers`.
    pub fn of(tree: &usvg::Tree, layers: Option<&[Layer]>) -> Option<Self> {
        let scale = CANVAS / tree.size().width().max(tree.size().height());
        let canvas = canvas(tree).scale_from_origin(scale.into());
        let mut flat =
            Self { canvas, scale: scale.into(), fills: Vec::new(), filled: false, points: 0 };
        let view = Transform::from_scale(scale, scale);
        match layers {
            None => flat.add_group(tree.root(), view, 1.0)?,
            Some(layers) => layers.iter().try_for_each(|layer| {
                flat.add_node(layer.node, view.pre_concat(layer.transform), 1.0)
            })?,
        }
        Some(flat)
    }

    fn add_group(&mut self, group: &Group, outer: Transform, opacity: f32) -> Option<()> {
        let blends = group.opacity().get() < 1.0 && paints(group) > 1;
        let special = group.mask().is_some()
            || !group.filters().is_empty()
            || group.blend_mode() != usvg::BlendMode::Normal;
        if blends || special || !clips_nothing(group) {
            return None;
        }
        let (transform, opacity) =
            (outer.pre_concat(group.transform()), opacity * group.opacity().get());
        group.children().iter().try_for_each(|node| self.add_node(node, transform, opacity))
    }

    fn add_node(&mut self, node: &Node, transform: Transform, opacity: f32) -> Option<()> {
        match node {
            Node::Group(group) => self.add_group(group, transform, opacity),
            Node::Text(text) => self.add_group(text.flattened(), transform, opacity),
            Node::Path(path) if path.is_visible() => self.add_path(path, transform, opacity),
            Node::Path(_) => Some(()),
            Node::Image(_) => None,
        }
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
            self.points += path.elements().len();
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
        (self.fills.len() <= MOST_FILLS && self.points <= MOST_FLAT_POINTS).then_some(())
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

    pub fn overflows(&self) -> bool {
        let room = self.canvas.inflate(OVERFLOW, OVERFLOW);
        self.fills.iter().any(|item| {
            matches!(item, Item::Fill { path, .. } if !room.contains_rect(path.bounding_box()))
        })
    }
}

/// How many fills and strokes there are. Those of a translucent group hide one another.
fn paints(group: &Group) -> usize {
    let count = |node: &Node| match node {
        Node::Group(group) => paints(group),
        Node::Path(path) => {
            usize::from(path.fill().is_some()) + usize::from(path.stroke().is_some())
        }
        _ => 1,
    };
    group.children().iter().map(count).sum()
}

/// Figma wraps every export in a clip as large as its frame.
fn clips_nothing(group: &Group) -> bool {
    let content = group.stroke_bounding_box().map(to_rect);
    let holds = |window: Rect| {
        content.is_none_or(|it| window.inset(window.width() / 200.0).contains_rect(it))
    };
    group.clip_path().is_none() || window(group).is_some_and(holds)
}

/// The group's clip, if it is a plain rectangle.
pub fn window(group: &Group) -> Option<Rect> {
    let clip = group.clip_path()?;
    let ([Node::Path(edge)], None) = (clip.root().children(), clip.clip_path()) else {
        return None;
    };
    let edge = to_bez(edge.data(), clip.transform());
    Some(edge.bounding_box()).filter(|window| edge.area().abs() > 0.999 * window.area())
}

pub fn to_bez(path: &skia::Path, transform: Transform) -> BezPath {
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
