//! A prop or a picture that may appear in a scene, and its art for each palette.

use std::sync::{Arc, OnceLock};

use serde::Serialize;

use super::homes::{Bulk, Home};
use crate::art::{Origin, Picture, SIDE, tone};
use crate::geometry::{BezPath, Rect, Size};
use crate::scene::{Color, Item};
use crate::scenery::props::{self, Prop};

/// A prop's side is this times its own side to this power, so that a flower is seen beside a barn.
const PROP_SIZE: (f64, f64) = (2.15, 0.72);
/// Of its own size.
const LITTER_SIZE: f64 = 0.62;
/// What shows of the edge round a sprite of its usual size, in millimetres.
const EDGE: f64 = 0.3;
/// Of the edge: round a pale sprite, and round any other.
const EDGE_COLORS: (Color, Color) = (Color([0x78, 0x82, 0x9c]), Color([0x4a, 0x50, 0x66]));
const PALE: f64 = 0.8;
/// Of 255 levels. A sprite is lost on ground whose every channel is this near its own.
const CAMOUFLAGE: u8 = 48;
/// The line for which a picture's outlines are simplified, in its own units.
const FINEST_LINE: f64 = SIDE / 90.0;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
pub enum Role {
    /// One of the cast, or a picture that the page asks for. It is in both pictures.
    Guest,
    Theme,
    Prop,
    /// Of the set's litter with this index.
    Litter(usize),
}

pub struct Sprite {
    pub name: String,
    pub role: Role,
    pub home: Home,
    /// The side of a square as large as its box, in millimetres on a Letter page.
    pub side: f64,
    pub art: Arc<[Item]>,
    pub bounds: Rect,
    /// Whether it may lose a part or its colour. No person does, no guest, and no picture of a user's.
    pub is_editable: bool,
    average: Color,

    outlines: OnceLock<Vec<Item>>,
}

impl Sprite {
    pub fn of_picture(picture: &Picture, role: Role, home: Home, side: f64) -> Self {
        let is_editable =
            picture.origin == Origin::Library && role != Role::Guest && !is_person(picture, home);
        Self {
            is_editable,
            ..Self::new(&picture.name, &picture.art, picture.bounds, role, home, side)
        }
    }

    pub fn of_prop(prop: &Prop, role: Role, home: Home) -> Self {
        let own = prop.size.area().sqrt();
        let side = match role {
            Role::Litter(_) => LITTER_SIZE * own,
            _ => PROP_SIZE.0 * libm::pow(own, PROP_SIZE.1),
        };
        let bounds = (prop.size * (SIDE / prop.size.max_side())).to_rect();
        Self::new(&prop.name, &prop.art, bounds, role, home, side)
    }

    fn new(name: &str, art: &Arc<[Item]>, bounds: Rect, role: Role, home: Home, side: f64) -> Self {
        Self {
            name: name.into(),
            role,
            home,
            side,
            art: art.clone(),
            bounds,
            is_editable: true,
            average: tone::average(art),

            outlines: OnceLock::new(),
        }
    }

    pub fn is_litter(&self) -> bool {
        matches!(self.role, Role::Litter(_))
    }

    fn is_flat(&self) -> bool {
        self.art.iter().all(|item| matches!(item, Item::Fill { .. } | Item::Stroke { .. }))
    }

    /// False for a bitmap, a map, and anything with writing or numbers on it.
    pub fn can_turn(&self) -> bool {
        const ONE_WAY: [&str; 8] =
            ["earth", "globe", "note", "clock", "race", "teacher", "school", "planet"];
        self.is_flat()
            && !self.is_cut()
            && !self.name.split(' ').any(|word| ONE_WAY.contains(&word))
    }

    /// Whether its neck is cut off straight on the right, as well as below.
    pub fn is_cut(&self) -> bool {
        ["unicorn", "horse face", "zebra"].contains(&self.name.as_str())
    }

    pub fn is_pale(&self) -> bool {
        self.average.luma() > PALE
    }

    pub fn is_lost_on(&self, ground: Color) -> bool {
        self.average.0.iter().zip(ground.0).all(|(own, ground)| own.abs_diff(ground) < CAMOUFLAGE)
    }

    pub fn bulk(&self) -> Bulk {
        Bulk::nearest(self.side)
    }

    /// At its usual scale.
    pub fn size(&self) -> Size {
        self.bounds.size() * (self.side / self.bounds.area().sqrt())
    }

    /// A dark edge to go under its art, or an edited copy, which parts it from ground of one grey.
    pub fn edge(&self, art: &[Item]) -> Vec<Item> {
        let width = 2.0 * EDGE * SIDE / self.size().max_side();
        let color = if self.is_pale() { EDGE_COLORS.0 } else { EDGE_COLORS.1 };
        let (mut shapes, mut lines) = (BezPath::new(), Vec::new());
        for item in art {
            match item {
                Item::Fill { path, .. } | Item::Group { clip: Some(path), .. } => {
                    shapes.extend(path)
                }
                Item::Stroke { path, width: own, .. } => {
                    lines.push(Item::stroke(path, color, own + width))
                }
                _ => {}
            }
        }
        lines.extend((!shapes.is_empty()).then(|| Item::stroke(shapes, color, width)));
        lines
    }

    /// Its art, or an `edited` copy, as line art. `line` is in its own units.
    pub fn outlined(&self, edited: Option<Vec<Item>>, ink: Color, line: f64) -> Vec<Item> {
        if matches!(self.role, Role::Prop | Role::Litter(_)) {
            return props::outlined(edited.as_deref().unwrap_or(&self.art), ink, line);
        }
        let outline = |art: &[Item]| tone::outlined(art, Color::BLACK, FINEST_LINE);
        let outlines = match edited {
            Some(art) => outline(&art),
            None => self.outlines.get_or_init(|| outline(&self.art)).clone(),
        };
        let with_pen = |item| match item {
            Item::Stroke { path, .. } => Item::Stroke { path, color: ink, width: line },
            Item::Fill { path, color: Color::BLACK, even_odd } => {
                Item::Fill { path, color: ink, even_odd }
            }
            other => other,
        };
        outlines.into_iter().map(with_pen).collect()
    }

    pub fn fingerprint(&self) -> impl Serialize {
        let (mut paths, mut pixels) = (Vec::new(), Vec::new());
        // The library's art and the props are known by their names.
        for item in self.art.iter().filter(|_| !self.is_editable) {
            item.walk(Default::default(), &mut |item, _| match item {
                Item::Fill { path, color, .. } => paths.push((path, color)),
                Item::Image { pixels: image, .. } => pixels.push(image.as_raw()),
                _ => {}
            });
        }
        (&self.name, self.role, self.home, self.side, self.average, paths, pixels)
    }
}

fn is_person(picture: &Picture, home: Home) -> bool {
    const PEOPLE: [&str; 7] =
        ["person", "woman", "man", "ballerina", "mermaid", "merman", "racing"];
    home == Home::Front || picture.name.split(' ').any(|word| PEOPLE.contains(&word))
}
