//! The things that stand in scenes. Each is a named group on one of the sheets in `props/`.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};

use usvg::{Node, Paint};

use crate::art::{SIDE, to_bez, tone};
use crate::geometry::{Affine, Rect, Size};
use crate::scene::{self, Color, Item};

/// A sheet is read when a scene first needs it.
static SHEETS: [(&str, OnceLock<Vec<Prop>>); 6] = [
    (include_str!("props/sky.svg"), OnceLock::new()),
    (include_str!("props/plants.svg"), OnceLock::new()),
    (include_str!("props/water.svg"), OnceLock::new()),
    (include_str!("props/country.svg"), OnceLock::new()),
    (include_str!("props/town.svg"), OnceLock::new()),
    (include_str!("props/indoors.svg"), OnceLock::new()),
];

/// In line art, a stroke of more than this many lines' width is a shape to colour.
const WIDEST_LINE: f64 = 3.0;

/// A colour, and the bits of its share.
type Haze = (Color, u64);

pub struct Prop {
    pub name: String,
    /// At its usual scale, in millimetres.
    pub size: Size,
    /// From the origin, with a longer side of [`SIDE`].
    pub art: Arc<[Item]>,
    /// Each is made once, so that a PDF stores it once.
    hazes: Mutex<BTreeMap<Haze, Arc<[Item]>>>,
}

/// The props with any of these names. `flower` also finds `flower.2`, `flower.3` and so on.
pub fn named(names: &str) -> Vec<&'static Prop> {
    /// For each name, its sheet, which is found without reading any.
    static HOMES: LazyLock<BTreeMap<&str, usize>> = LazyLock::new(|| {
        let names = |(i, (text, _)): (usize, &(&'static str, _))| {
            text.split("<g id=\"").skip(1).filter_map(move |on| Some((on.split_once('"')?.0, i)))
        };
        SHEETS.iter().enumerate().flat_map(names).collect()
    });
    let variants = |name: &str| {
        let sheet = HOMES.get(name).map(|&i| &SHEETS[i]).into_iter();
        let props = sheet.flat_map(|(text, props)| props.get_or_init(|| read(text)));
        props.filter(|prop| prop.name == name).collect::<Vec<_>>()
    };
    names.split(' ').flat_map(variants).collect()
}

impl Prop {
    /// From its art to `area`, which has its proportions.
    pub fn placement(&self, area: Rect, mirrored: bool) -> Affine {
        let scale = area.size().max_side() / SIDE;
        let (x, across) = if mirrored { (area.x1, -scale) } else { (area.x0, scale) };
        Affine::new([across, 0.0, 0.0, scale, x, area.y0])
    }

    /// Its art with `share` of `haze` stirred in.
    pub fn hazy(&self, haze: Color, share: f64) -> Arc<[Item]> {
        if share == 0.0 {
            return self.art.clone();
        }
        let mut hazes = self.hazes.lock().unwrap_or_else(PoisonError::into_inner);
        let recolored = || tone::recolor(&self.art, &|own| own.mix(haze, share)).into();
        hazes.entry((haze, share.to_bits())).or_insert_with(recolored).clone()
    }
}

/// A prop's art as white shapes with edges of `ink`. Shapes of one colour in a row share one
/// edge, since all their edges are drawn before any of their insides.
pub fn outlined(art: &[Item], ink: Color, line: f64) -> Vec<Item> {
    let color = |item: &Item| match item {
        Item::Fill { color, .. } | Item::Stroke { color, .. } => Some(*color),
        _ => None,
    };
    let edge_and_inside = |item: &Item| match item {
        Item::Fill { path, .. } => {
            [Some(Item::stroke(path, ink, 2.0 * line)), Some(Item::fill(path, Color::WHITE))]
        }
        Item::Stroke { path, width, .. } if *width > WIDEST_LINE * line => [
            Some(Item::stroke(path, ink, width + 2.0 * line)),
            Some(Item::stroke(path, Color::WHITE, *width)),
        ],
        Item::Stroke { path, .. } => [None, Some(Item::stroke(path, ink, line))],
        _ => [None, None],
    };
    let shape = |alike: &[Item]| {
        let (edges, insides): (Vec<_>, Vec<_>) =
            alike.iter().map(|item| edge_and_inside(item).into()).unzip();
        edges.into_iter().chain(insides).flatten()
    };
    art.chunk_by(|a, b| color(a) == color(b)).flat_map(shape).collect()
}

fn read(sheet: &str) -> Vec<Prop> {
    let tree = usvg::Tree::from_str(sheet, &usvg::Options::default(), &usvg::Resolvers::default());
    let prop = |node: &Node| {
        let mut items = Vec::new();
        collect(node, &mut items);
        let bounds = scene::bounds(&items).unwrap_or_default();
        let scale = SIDE / bounds.size().max_side();
        let standard = Affine::scale(scale) * Affine::translate(-bounds.origin().to_vec2());
        for item in &mut items {
            match item {
                Item::Fill { path, .. } => path.apply_affine(standard),
                Item::Stroke { path, width, .. } => {
                    path.apply_affine(standard);
                    *width *= scale;
                }
                _ => {}
            }
        }
        let name = node.id().split('.').next().unwrap_or_default().into();
        Prop { name, size: bounds.size(), art: items.into(), hazes: Mutex::default() }
    };
    tree.expect("the built-in props are valid").root().children().iter().map(prop).collect()
}

fn collect(node: &Node, items: &mut Vec<Item>) {
    let solid = |paint: &Paint| match paint {
        Paint::Color(color) => Some(Color([color.red, color.green, color.blue])),
        _ => None,
    };
    match node {
        Node::Group(group) => group.children().iter().for_each(|child| collect(child, items)),
        Node::Path(shape) => {
            let transform = shape.abs_transform();
            let (path, scale) = (to_bez(shape.data(), transform), transform.get_scale().0);
            items.extend(
                shape.fill().and_then(|fill| Some(Item::fill(&path, solid(fill.paint())?))),
            );
            items.extend(shape.stroke().and_then(|pen| {
                Some(Item::stroke(&path, solid(pen.paint())?, (pen.width().get() * scale).into()))
            }));
        }
        _ => {}
    }
}
