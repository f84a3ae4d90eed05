//! Takes an SVG apart into the pieces that can be painted, or left out, one by one.

use resvg::tiny_skia::{self as skia, Transform};
use usvg::{Group, Node};

use super::flat::window;
use super::{painted, to_rect};
use crate::geometry::Rect;
use crate::pixels::{Grid, Mask};

/// Along the longer side of a layer's mask.
const PIXELS: u32 = 128;
/// An opacity, of 255, that a gradient has nearly to its clear end.
const FAINTEST: u8 = 4;

#[derive(Clone, Copy)]
pub struct Layer<'a> {
    pub node: &'a Node,
    /// That of the groups round it.
    pub transform: Transform,
}

impl<'a> Layer<'a> {
    /// From back to front. A group stays whole if it does more than move its members, or than clip
    /// them to the `frame`.
    pub fn all_in(group: &'a Group, outer: Transform, frame: Rect) -> Vec<Self> {
        let transform = outer.pre_concat(group.transform());
        let is_open = |inner: &Group| {
            let placed = |it: Rect| {
                skia::Rect::from_ltrb(it.x0 as f32, it.y0 as f32, it.x1 as f32, it.y1 as f32)?
                    .transform(transform.pre_concat(inner.transform()))
            };
            let holds_frame = |it| to_rect(it).inset(frame.width() / 100.0).contains_rect(frame);
            let only_frames = window(inner).and_then(placed).is_some_and(holds_frame)
                && inner.mask().is_none()
                && inner.filters().is_empty()
                && inner.opacity().get() == 1.0;
            !inner.should_isolate() || only_frames
        };
        let layers = |node: &'a Node| match node {
            Node::Group(inner) if is_open(inner) => Self::all_in(inner, transform, frame),
            _ => vec![Self { node, transform }],
        };
        group.children().iter().flat_map(layers).collect()
    }

    pub fn render(&self, view: Transform, pixmap: &mut skia::Pixmap) {
        if let Some(bounds) = self.node.abs_layer_bounding_box() {
            // resvg moves a lone node to the corner, so it is moved back.
            let view = view.pre_concat(self.transform).pre_translate(bounds.x(), bounds.y());
            resvg::render_node(self.node, view, &mut pixmap.as_mut());
        }
    }

    /// What it covers of `frame`.
    pub fn mask(&self, frame: Rect) -> Option<Mask> {
        let pixmap = painted(frame, PIXELS, |view, pixmap| self.render(view, pixmap))?;
        let cells = pixmap.pixels().iter().map(|pixel| pixel.alpha() >= FAINTEST).collect();
        Some(Grid { width: pixmap.width() as usize, height: pixmap.height() as usize, cells })
    }

    /// Its colour, if it is one plain fill.
    pub fn colour(&self) -> Option<usvg::Color> {
        let Node::Path(path) = self.node else { return None };
        match path.fill()?.paint() {
            usvg::Paint::Color(colour) => Some(*colour),
            _ => None,
        }
    }
}
