//! Finds places for props: in rows, in the wings, and strewn where there is room.

use std::sync::Arc;

use kurbo::Ellipse;
use rand::RngExt;
use rand::seq::SliceRandom;

use super::{PENCIL, Painter};
use crate::art::SIDE;
use crate::geometry::{Point, Rect, Size};
use crate::model::print::LETTER;
use crate::scene::{Color, Item};
use crate::scenery::Fixture;
use crate::scenery::design::{Row, Strew, Wing};
use crate::scenery::props::{self, Prop};

/// Line art leaves out props that are too small to colour, in millimetres.
const LEAST_OUTLINED: f64 = 4.0;
/// Of the usual count of props: in a light scene, and on the ground and in the air round a trail.
const LIGHT_PLENTY: f64 = 0.5;
const TRAIL_PLENTY: (f64, f64) = (2.0, 0.3);
/// How far above the horizon a prop on the ground may reach over a wing, in millimetres.
const CLEAR_OF_GROUND: f64 = 20.0;
/// Places that are tried for a prop, which shrinks from one to the next.
const TRIES: u32 = 160;
/// The scene's side may cut off this share of what a strewn prop's width has over the least.
/// Narrower props keep a little away from it.
const MOST_CUT: f64 = 0.15;
const LEAST_CUT: f64 = 24.0;
/// Smaller props cast no shadow, in millimetres.
const LEAST_SHADOWED: f64 = 11.0;
/// How deep a row stands in its band, in millimetres.
const SUNK: f64 = 0.4;
const SHADOW: Color = Color([0x30, 0x38, 0x60]);

impl Painter<'_> {
    /// The props with these names, shuffled, less those that look like something to find.
    fn deal(&mut self, names: &str) -> impl Iterator<Item = &'static Prop> + use<> {
        let mut props = props::named(names);
        if self.design.matching.iter().any(|name| name == names) {
            props = vec![props[self.mood % props.len()]];
        }
        let words = || self.scene.sought.iter().flat_map(|name| name.split(' '));
        // A starfish could pass for a star, but the t of a t rex is in too many names.
        props.retain(|prop| !words().any(|word| word.len() > 3 && prop.name.contains(word)));
        props.shuffle(&mut self.rng);
        props.into_iter().cycle()
    }

    pub fn row(&mut self, row: &Row) {
        let (area, unit) = (self.scene.area, self.unit(!row.hangs));
        let behind = self.bands.iter().rev().nth(1).map_or(Color::WHITE, |(_, color)| *color);
        let in_front =
            self.items.split_off(if row.hangs { self.items.len() } else { self.last_band });
        let mut x = area.x0 - self.between([0.0, 25.0 * unit]);
        for prop in self.deal(&row.row) {
            let mut size = prop.size * unit * self.between(row.scale);
            if let Some((framing, (skyline, _))) = self.framing.zip(self.bands.last())
                && !row.hangs
            {
                size = no_taller(size, framing.tallest * (skyline.level - area.y0));
            }
            let step = size.width * self.between(row.pitch);
            let middle = x + step / 2.0;
            if middle - size.width / 2.0 > area.x1 {
                break;
            }
            let y = match self.bands.last().filter(|_| !row.hangs) {
                Some((skyline, _)) => [-0.45, 0.0, 0.45]
                    .map(|side| skyline.y(middle + side * size.width))
                    .into_iter()
                    .fold(f64::MIN, f64::max),
                None => area.y0 + size.height - unit,
            };
            let foot = Point::new(middle, y + SUNK * unit);
            let art = &prop.hazy(behind, row.haze);
            let mirrored = self.rng.random();
            self.put(prop, art, standing(foot, size), mirrored);
            let area = standing(foot, size);
            self.fixtures.push(Fixture { area, hangs: row.hangs, is_distant: !row.hangs });
            x += step;
            if row.hangs {
                self.room.take(area);
            }
        }
        if !row.hangs {
            self.last_band = self.items.len();
        }
        self.items.extend(in_front);
    }

    /// The first takes the side where more of it shows, and the next the other.
    pub fn wing(&mut self, wing: &Wing) {
        let (area, unit) = (self.scene.area, self.unit(wing.at < 1.0 && wing.at > 0.0));
        for prop in self.deal(&wing.wing).take(if wing.pair { 2 } else { 1 }) {
            let mut size = prop.size * unit * self.between(wing.scale);
            if self.framing.is_some() && wing.at > 0.0 {
                size = no_taller(size, self.y(wing.at) - area.y0 - unit);
            }
            let inward = (0.5 - wing.cut) * size.width;
            let y = if wing.at == 0.0 { area.y0 + size.height - unit } else { self.y(wing.at) };
            let places =
                [area.x0 + inward, area.x1 - inward].map(|x| standing(Point::new(x, y), size));
            let [left, right] = places.map(|place| self.room.taken_within(place));
            let on_right = self.last_wing.map_or(right < left, |was_right| !was_right);
            let place = places[usize::from(on_right)];
            self.last_wing = Some(on_right);
            self.put(prop, &prop.art, place, on_right);
            self.fixtures.push(Fixture { area: place, hangs: wing.at == 0.0, is_distant: false });
            // Things on the ground may stand before it, but it would swallow those in the air.
            let horizon = self.y(self.design.horizon);
            if place.y0 < horizon - CLEAR_OF_GROUND * unit {
                self.room
                    .take(Rect { y1: place.y1.min(horizon - CLEAR_OF_GROUND * unit), ..place });
            }
        }
    }

    /// In proportion to the area that they have. There is only ever one sun, or one barn.
    fn count(&self, strew: &Strew, stands: bool) -> usize {
        let scene = self.scene;
        let pages = scene.area.area() / (LETTER.area() * scene.unit * scene.unit);
        let plenty = match scene.ground_from {
            _ if scene.light => LIGHT_PLENTY,
            Some(_) if stands => TRAIL_PLENTY.0,
            Some(_) => TRAIL_PLENTY.1,
            None => 1.0,
        };
        if strew.count == 1 { 1 } else { (f64::from(strew.count) * pages * plenty).ceil() as usize }
    }

    pub fn strew(&mut self, strew: &Strew) {
        let (scene, area) = (self.scene, self.scene.area);
        let stands = strew.within[0] >= self.design.horizon;
        let count = self.count(strew, stands);
        let (levels, [least, most]) = (strew.within.map(|level| self.y(level)), strew.scale);
        for prop in self.deal(&strew.strew).take(count) {
            let first = self.between([least.midpoint(most), most]);
            let place = (0..TRIES).find_map(|tried| {
                let scale = first + (least - first) * f64::from(tried) / f64::from(TRIES);
                let size = prop.size * scene.unit * scale;
                let cut = (size.width - LEAST_CUT * scene.unit) * MOST_CUT;
                let inward = size.width / 2.0 - cut;
                let x = area.x0 + inward + self.rng.random::<f64>() * (area.width() - 2.0 * inward);
                let place = standing(Point::new(x, self.between(levels)), size);
                let floats = stands && !self.is_ground(Point::new(x, place.y1));
                (place.y0 > area.y0 + scene.unit
                    && place.y1 < area.y1 - scene.unit
                    && !floats
                    && self.room.is_free(place))
                .then_some(place)
            });
            let Some(place) = place else { continue };
            self.room.take(place);
            if stands {
                self.shadow(place);
            }
            let mirrored = self.rng.random();
            self.put(prop, &prop.art, place, mirrored);
        }
    }

    fn is_ground(&self, point: Point) -> bool {
        let horizon = self.y(self.design.horizon);
        self.bands
            .iter()
            .any(|(skyline, _)| skyline.level >= horizon && skyline.y(point.x) <= point.y)
    }

    fn shadow(&mut self, place: Rect) {
        let (foot, unit) = (Point::new(place.center().x, place.y1 - 0.5), self.scene.unit);
        let ground = self.bands.iter().rfind(|(skyline, _)| skyline.y(foot.x) < foot.y);
        if let Some((_, color)) = ground
            && self.scene.line.is_none()
            && place.height() > LEAST_SHADOWED * unit
        {
            let shape = Ellipse::new(foot, (0.46 * place.width(), 1.5 * unit), 0.0);
            self.items.push(Item::fill(shape, color.mix(SHADOW, 0.12)));
        }
    }

    fn put(&mut self, prop: &Prop, art: &Arc<[Item]>, place: Rect, mirrored: bool) {
        let (transform, side) = (prop.placement(place, mirrored), place.size().max_side());
        match self.scene.line {
            None => self.items.push(Item::Stamp { transform, art: art.clone() }),
            Some(_) if side < LEAST_OUTLINED => {}
            Some(line) => self.items.push(Item::moved(
                transform,
                props::outlined(&prop.art, PENCIL, line * SIDE / side),
            )),
        }
    }
}

fn no_taller(size: Size, height: f64) -> Size {
    size * (height / size.height).min(1.0)
}

fn standing(foot: Point, size: Size) -> Rect {
    Rect::from_origin_size(foot - (size.width / 2.0, size.height), size)
}
