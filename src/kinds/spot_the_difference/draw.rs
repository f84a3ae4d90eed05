//! Draws the two pictures, and the rings of the answer.

use kurbo::Ellipse;

use super::homes::Home;
use super::pair::{Look, Pair};
use super::recipe::SpotRecipe;
use crate::art::{SIDE, tone};
use crate::geometry::{Affine, Point, Rect, Shape, Size, Vec2, fit, rotation, scale_to_fit};
use crate::puzzle::{Palette, Style, View};
use crate::scene::{Color, Item};
use crate::scenery::{PENCIL, Vista};

/// In millimetres.
const CORNER: f64 = 4.0;
pub const BORDER: f64 = 0.8;
/// In line art: round things, and in the land behind them.
const LINES: (f64, f64) = (0.38, 0.3);
/// In line art, smaller litter would be a blot.
const LEAST_OUTLINED: f64 = 2.5;
const SHADOW: Color = Color([0x30, 0x38, 0x60]);
/// Of a thing's width: its shadow's two radii.
const SHADOW_SIZE: (f64, f64) = (0.46, 0.055);
/// Of a thing's height: how far above the bottom of its box it meets the ground.
const FOOT: f64 = 0.02;
/// The share of that colour in a shadow, and of white in the ripple under what floats.
const SHADOW_DEPTH: f64 = 0.13;
const RIPPLE_WHITE: f64 = 0.55;

/// The share of white in the land of a book in grey, so that things stand out from it.
const GREY_VEIL: f64 = 0.3;
/// The share of white in all that is alike in an answer.
const FADED: f64 = 0.55;
/// A ring's radii are these shares of its box, and this much more. Then its printed width.
const RING: (f64, f64) = (0.6, 1.6);
const RING_WIDTH: f64 = 0.6;
/// The white under a ring, in the ring's widths.
const RING_HALO: f64 = 2.1;

pub struct Artist<'a> {
    pub recipe: &'a SpotRecipe,
    pub vista: &'a Vista,
    pub palette: Palette,
    pub style: &'a Style,
}

pub fn figure(recipe: &SpotRecipe, pair: &Pair, view: View, style: &Style) -> [Item; 2] {
    let vista = recipe.vista(pair.vista, pair.size, style);
    let artist = Artist { recipe, vista: &vista, palette: pair.palette, style };
    let alike = |items: Vec<Item>| match view {
        View::Answer => {
            stored(tone::recolor(&items, &|color| color.mix(Color::WHITE, FADED)), pair.size)
        }
        View::Puzzle if artist.uses_stamps() => Item::moved(Affine::IDENTITY, items),
        View::Puzzle => stored(items, pair.size),
    };
    let drawn = |look: Option<Look>| look.map(|look| artist.thing(&look)).unwrap_or_default();
    let (mut pictures, mut run) = ([Vec::new(), Vec::new()], artist.land());
    for &looks in &pair.things {
        if looks[0] == looks[1] {
            run.extend(drawn(looks[0]));
            continue;
        }
        let behind = (!run.is_empty()).then(|| alike(std::mem::take(&mut run)));
        for (picture, look) in pictures.iter_mut().zip(looks) {
            picture.extend(behind.iter().cloned().chain(drawn(look)));
        }
    }
    let in_front = (!run.is_empty()).then(|| alike(run));
    pictures.iter_mut().for_each(|picture| picture.extend(in_front.clone()));
    let frame = pair.size.to_rounded_rect(CORNER);
    let picture = |items: Vec<Item>, origin: Vec2| {
        let mut items =
            vec![Item::clipped(frame, items), Item::stroke(frame, style.ink, style.line(BORDER))];
        if view == View::Answer {
            items.extend(rings(pair, style));
        }
        Item::moved(Affine::translate(origin), items)
    };
    let [first, second] = pictures;
    [picture(first, Vec2::ZERO), picture(second, pair.offset)]
}

/// Part of a picture as a stamp, which a file stores once for both. A stamp must lie within a square
/// of [`SIDE`], and hold no other.
fn stored(items: Vec<Item>, picture: Size) -> Item {
    let transform = Affine::scale(picture.max_side() / SIDE);
    Item::Stamp { transform, art: [Item::moved(transform.inverse(), items)].into() }
}

/// The width of the land's lines, if it is line art.
pub fn land_line(style: &Style) -> Option<f64> {
    style.line_art.then(|| style.line(LINES.1))
}

fn rings(pair: &Pair, style: &Style) -> Vec<Item> {
    let width = (RING_WIDTH / style.zoom).max(1.0);
    let ring = |area: Rect| {
        let size =
            (area.size() * RING.0 + (RING.1 + width / 2.0, RING.1 + width / 2.0).into()) * 2.0;
        Ellipse::from_rect(
            Rect::from_center_size(area.center(), size).intersect(pair.size.to_rect()),
        )
    };
    // In grey, the route's own colour is that of half the scene.
    let color = if pair.palette == Palette::Color { style.route } else { style.ink };
    let in_pen = |(color, width)| {
        pair.differences.iter().map(move |one| Item::stroke(ring(one.area), color, width))
    };
    [(Color::WHITE, RING_HALO * width), (color, width)].into_iter().flat_map(in_pen).collect()
}

impl Artist<'_> {
    /// In colour, most art is as the rest of the book has it, and is stored once for all.
    fn uses_stamps(&self) -> bool {
        self.palette != Palette::Grey && !self.style.line_art
    }

    pub fn land(&self) -> Vec<Item> {
        match self.palette {
            Palette::Grey => tone::recolor(&self.vista.items, &|color| self.veiled(color)),
            _ => self.vista.items.clone(),
        }
    }

    fn veiled(&self, color: Color) -> Color {
        color.mix(Color::WHITE, if self.palette == Palette::Grey { GREY_VEIL } else { 0.0 })
    }

    /// With its shadow.
    pub fn thing(&self, look: &Look) -> Vec<Item> {
        let (sprite, area) = (&self.recipe.sprites[look.sprite], look.area);
        let (transform, edited) =
            (self.placement(look), look.edit.map(|edit| edit.apply(&sprite.art)));
        if self.style.line_art {
            let (ink, line) =
                if sprite.is_litter() { (PENCIL, LINES.1) } else { (self.style.ink, LINES.0) };
            let line = self.style.line(line) / scale_to_fit(sprite.bounds.size(), area.size());
            let is_drawn = area.size().max_side() >= LEAST_OUTLINED;
            let outlined = || Item::moved(transform, sprite.outlined(edited, ink, line));
            return Vec::from_iter(is_drawn.then(outlined));
        }
        let foot = Point::new(area.center().x, area.y1 - FOOT * area.height());
        let ground = self.veiled(self.vista.color_at(foot));
        let is_lost = sprite.home.is_ground() && sprite.is_pale() && sprite.is_lost_on(ground);
        let has_edge = (self.palette == Palette::Grey || is_lost) && !sprite.is_litter();
        let art = if edited.is_none() && !has_edge && self.uses_stamps() {
            Item::Stamp { transform, art: sprite.art.clone() }
        } else {
            let art = edited.unwrap_or_else(|| sprite.art.to_vec());
            let edge = if has_edge { sprite.edge(&art) } else { Vec::new() };
            Item::moved(transform, edge.into_iter().chain(art).collect())
        };
        let shade = match sprite.home {
            Home::Afloat => Some(ground.mix(Color::WHITE, RIPPLE_WHITE)),
            home => home.is_ground().then(|| ground.mix(SHADOW, SHADOW_DEPTH)),
        };
        let shadow =
            Ellipse::new(foot, (SHADOW_SIZE.0 * area.width(), SHADOW_SIZE.1 * area.width()), 0.0);
        let shadow = shade.map(|color| Item::fill(shadow.to_path(0.05), color));
        shadow.into_iter().chain([art]).collect()
    }

    /// A box that holds all that [`Self::thing`] draws.
    pub fn reach(&self, look: &Look) -> Rect {
        let tilted =
            self.placement(look).transform_rect_bbox(self.recipe.sprites[look.sprite].bounds);
        tilted.inset(1.0 + SHADOW_SIZE.1 * look.area.width())
    }

    fn placement(&self, look: &Look) -> Affine {
        let (centre, across) =
            (look.area.center().to_vec2(), if look.is_mirrored { -1.0 } else { 1.0 });
        Affine::translate(centre)
            * Affine::scale_non_uniform(across, 1.0)
            * rotation(look.tilt)
            * fit(self.recipe.sprites[look.sprite].bounds, look.area - centre)
    }
}
