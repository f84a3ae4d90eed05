//! Tells an SVG's subject from its backdrop: the sky, hills and frame that run along its edges,
//! and the suns and clouds that lie apart on those.

use resvg::tiny_skia::Transform;

use super::layers::Layer;
use super::{canvas, drawn_part};
use crate::art::subject::{Doubt, Refusal};
use crate::geometry::Rect;
use crate::pixels::{Mask, Piece, Touch};

/// Each is rendered to see what it covers, and a picture with more is seldom one on a backdrop.
const MOST_LAYERS: usize = 3000;
/// The edge is this many pixels deep, which takes in a backdrop that lies within a frame.
const EDGE: usize = 3;
/// Of the edge: what one layer of a backdrop runs along, and what they all do.
const ALONG: (f64, f64) = (0.07, 0.8);
/// Of the frame: what a backdrop covers if it has round corners or fades away, and what it
/// covers if it cannot be a thing itself.
const COVERS: (f64, f64) = (0.9, 0.985);
/// Of its box, what a screen or a keyboard fills, and a disc does not.
const OBLONG: f64 = 0.82;
/// In pixels. Pieces this near each other are one thing.
const NEAR: f64 = 1.5;
/// Of all that lies on the backdrop, the share of a subject that is clear, and of one in doubt.
const MAIN: (f64, f64) = (0.62, 0.4);
/// Of the frame, the least that a subject covers. A handle on a door covers less.
const SMALLEST: f64 = 0.04;
/// The least of the canvas that a backdrop fills, beyond doubt that it is not the subject.
const FILLS_CANVAS: f64 = 0.8;

#[derive(Default)]
pub struct Setting<'a> {
    /// `None` if there is no backdrop.
    pub subject: Option<Vec<Layer<'a>>>,
    pub doubt: Option<Doubt>,
    pub refusal: Option<Refusal>,
}

struct Painted<'a> {
    layer: Layer<'a>,
    piece: Piece,
    /// The share of the edge that it runs along.
    along_edge: f64,
}

impl<'a> Setting<'a> {
    pub fn of(tree: &'a usvg::Tree) -> Self {
        Self::with_backdrop(tree).unwrap_or_default()
    }

    fn with_backdrop(tree: &'a usvg::Tree) -> Option<Self> {
        let frame = drawn_part(tree)?;
        let layers = Layer::all_in(tree.root(), Transform::identity(), frame);
        let blank =
            layers.first().filter(|_| layers.len() <= MOST_LAYERS)?.mask(frame)?.like(false);
        if blank.width.min(blank.height) <= 4 * EDGE {
            return None;
        }
        let edge = blank.unpadded(EDGE).padded(EDGE, true);
        let line = edge.and(&edge.inverted().grown(1.0)).as_piece();
        let painted = |layer: Layer<'a>| {
            let mask = layer.mask(frame)?;
            Some(Painted { layer, piece: mask.as_piece(), along_edge: line.share_in(&mask) })
        };
        let mut all = layers.into_iter().map(painted).collect::<Option<Vec<_>>>()?;
        all.retain(|one| one.piece.area() > 0);
        // Hills and stripes take corners from the first layer. A subject that is cropped close does not.
        let Rect { x0, y0, x1, y1 } = blank.bounds().inset(-(EDGE as f64 + 0.5));
        let corners = [(x0, y0), (x1, y0), (x0, y1), (x1, y1)].map(|it| blank.pixel_at(it.into()));
        let has_corner = |one: &Painted| one.piece.pixels().any(|pixel| corners.contains(&pixel));
        let is_scene =
            all.iter().any(|one| (ALONG.0..ALONG.1).contains(&one.along_edge) && has_corner(one));
        let is_backdrop =
            |one: &Painted| one.along_edge >= if is_scene { ALONG.0 } else { ALONG.1 };
        let covered = |some: &[&Painted]| blank.of_pieces(some.iter().map(|one| &one.piece));
        let (backdrop, rest): (Vec<_>, Vec<_>) = all.iter().partition(|one| is_backdrop(one));
        let (behind, pixels) = (covered(&backdrop), blank.cells.len() as f64);
        let is_photo = backdrop.iter().any(|one| matches!(one.layer.node, usvg::Node::Image(_)));
        if line.share_in(&behind) < ALONG.1 || (behind.count() as f64) < COVERS.0 * pixels {
            return None;
        }
        let fills_canvas = frame.area() >= FILLS_CANVAS * canvas(tree).area();
        let is_alone = backdrop.len() == 1 && fills_canvas && !is_photo;
        let kept = |some: Vec<&Painted<'a>>, doubt: Option<Doubt>| {
            let subject = Some(some.into_iter().map(|one| one.layer).collect());
            Some(Self { subject, doubt, refusal: None })
        };
        let things = covered(&rest).grown(NEAR).pieces(Touch::Corners);
        let main = things.iter().max_by_key(|thing| thing.area())?;
        let share = main.area() as f64 / things.iter().map(Piece::area).sum::<usize>() as f64;
        let is_oblong = |piece: &Piece| piece.area() as f64 > OBLONG * piece.bounds().area();
        let is_small = (main.area() as f64) < SMALLEST * pixels;
        let may_be_thing = !fills_canvas || (behind.count() as f64) < COVERS.1 * pixels;
        if may_be_thing && (is_oblong(main) || is_small || share < MAIN.1) && !is_photo {
            // A piano with its keys, or a phone with its screen.
            return None;
        } else if is_alone && share < MAIN.0 {
            // Several things on one plain ground are one picture, as they are on a clear one.
            return kept(rest, None);
        } else if !is_alone && (is_small || share < MAIN.1) {
            return (!is_photo)
                .then_some(Self { refusal: Some(Refusal::Several), ..Self::default() });
        }
        let main = blank.of_pieces([main]);
        let subject = if is_alone { rest } else { without_scenery(rest, &main, is_scene) };
        let is_cut = line.share_in(&covered(&subject)) > ALONG.0;
        let doubts = [
            (is_cut, Doubt::Cropped),
            (share < MAIN.0, Doubt::Others),
            (!fills_canvas, Doubt::Panel),
        ];
        kept(subject, doubts.into_iter().find_map(|(holds, doubt)| holds.then_some(doubt)))
    }
}

/// The layers in `main`, less the clouds that only pass behind it: those that are painted before
/// the rest, in a loose thing's colour or, in a scene, before one.
fn without_scenery<'a, 'b>(
    layers: Vec<&'b Painted<'a>>,
    main: &Mask,
    is_scene: bool,
) -> Vec<&'b Painted<'a>> {
    let is_loose = |one: &Painted| one.piece.share_in(main) < 0.5;
    let area =
        |some: &[&Painted]| main.of_pieces(some.iter().map(|one| &one.piece)).and(main).count();
    let whole = area(&layers);
    let is_late = |&first: &usize| 3 * area(&layers[first..]) < 2 * whole;
    let after_loose = (1..layers.len()).filter(|&first| is_scene && is_loose(layers[first - 1]));
    let mut first = after_loose.take_while(|first| !is_late(first)).last().unwrap_or(0);
    let is_scenery =
        |colour| layers.iter().any(|one| is_loose(one) && one.layer.colour() == Some(colour));
    while layers[first].layer.colour().is_some_and(is_scenery) && !is_late(&(first + 1)) {
        first += 1;
    }
    layers[first..].iter().copied().filter(|one| !is_loose(one)).collect()
}
