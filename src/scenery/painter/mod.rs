//! Paints a setting's parts in order, with all that the seed varies.

mod placing;

use rand::RngExt;

use super::design::{Band, Design, Part};
use super::land::{self, Skyline};
use super::{Fixture, Framing, Room, Scenery, Vista};
use crate::geometry::{Point, Rect, polyline};
use crate::scene::{Color, Item};
use crate::seed::Rng;

/// Of line art. It is lighter than any wall, so that no child takes a hill for one.
pub const PENCIL: Color = Color([0x8a; 3]);
/// The level of the horizon in a light scene, and the grey of its darkest ground.
const LIGHT_HORIZON: f64 = 0.87;
const LIGHT_GROUND: f64 = 0.88;
/// The grey of the darkest ground between a trail's roads.
const ROAD_GROUND: f64 = 0.66;
/// Of distant things, when the horizon is moved up to the heading.
const FAR_SCALE: f64 = 0.55;

struct Painter<'a> {
    scene: &'a Scenery,
    design: &'static Design,
    rng: Rng,
    mood: usize,
    /// Whether the last wing stood on the right.
    last_wing: Option<bool>,
    /// Less the props that stand before the last band.
    room: Room,
    bands: Vec<(Skyline, Color)>,
    items: Vec<Item>,
    /// Where the last band begins among the items.
    last_band: usize,
    /// For a vista.
    framing: Option<&'a Framing>,
    fixtures: Vec<Fixture>,
}

pub fn paint(scene: &Scenery, room: &Room) -> Vec<Item> {
    let panel = scene.area.to_rounded_rect(scene.corner);
    let border = scene.line.filter(|_| scene.corner > 0.0);
    let border = border.map(|line| Item::stroke(panel, PENCIL, line));
    [Item::clipped(panel, painted(scene, room, None).items)].into_iter().chain(border).collect()
}

pub fn vista(scene: &Scenery, framing: &Framing) -> Vista {
    let Painter { items, fixtures, bands, .. } =
        painted(scene, &Room::new(scene.area), Some(framing));
    Vista { items, fixtures, bands }
}

fn painted<'a>(scene: &'a Scenery, room: &Room, framing: Option<&'a Framing>) -> Painter<'a> {
    let design = Design::of(scene.setting);
    let mut painter = Painter {
        scene,
        design,
        last_wing: None,
        rng: scene.seed.rng(),
        mood: scene.mood(),
        room: room.clone(),
        bands: Vec::new(),
        items: Vec::new(),
        last_band: 0,
        framing,
        fixtures: Vec::new(),
    };
    for part in &design.parts {
        match part {
            Part::Band(band) if painter.is_bare() && band.at < design.horizon => {}
            Part::Band(band) => {
                painter.band(band);
                painter.room = room.clone();
            }
            Part::Row(row) if painter.is_bare() && !row.hangs => {}
            Part::Row(row) if painter.crosses_trail() && !row.hangs => {}
            Part::Row(row) => painter.row(row),
            Part::Wing(_) if painter.is_bare() => {}
            Part::Wing(wing) => painter.wing(wing),
            Part::Strew(_) if framing.is_some() => {}
            Part::Strew(strew) => painter.strew(strew),
        }
    }
    painter
}

impl Painter<'_> {
    /// Whether large fills are left out. Line art has none to begin with.
    fn is_bare(&self) -> bool {
        self.scene.light && self.scene.line.is_none()
    }

    /// Whether the last band's edge runs under a trail, where a line or a fence might seem to bar it.
    fn crosses_trail(&self) -> bool {
        let is_near = |(skyline, _): &(Skyline, Color)| skyline.level > self.y(self.design.horizon);
        self.scene.ground_from.is_some() && self.bands.last().is_some_and(is_near)
    }

    /// Where a level of the design lies, once the horizon has moved.
    fn y(&self, level: f64) -> f64 {
        let (area, usual) = (self.scene.area, self.design.horizon);
        if let Some(framing) = self.framing {
            return area.y0 + framing.level(level) * area.height();
        }
        let horizon = match self.scene.ground_from {
            _ if self.is_bare() => LIGHT_HORIZON,
            Some(y) => (y - area.y0) / area.height(),
            None => usual,
        };
        let share = if level < usual {
            level / usual * horizon
        } else {
            horizon + (level - usual) / (1.0 - usual) * (1.0 - horizon)
        };
        area.y0 + share * area.height()
    }

    /// What a millimetre of the design becomes at this depth.
    fn unit(&self, is_far: bool) -> f64 {
        let is_squeezed = self.is_bare() || is_far && self.scene.ground_from.is_some();
        self.scene.unit * if is_squeezed { FAR_SCALE } else { 1.0 }
    }

    fn between(&mut self, [least, most]: [f64; 2]) -> f64 {
        self.rng.random_range(least..=most)
    }

    fn band(&mut self, band: &Band) {
        let (scene, is_ground) = (self.scene, band.at >= self.design.horizon);
        let least = match scene.ground_from {
            _ if scene.light => LIGHT_GROUND,
            Some(_) if is_ground => ROAD_GROUND,
            _ => 0.0,
        };
        let under_trail = band.under_trail.as_ref().filter(|_| scene.ground_from.is_some());
        let (own, mood) = (under_trail.unwrap_or(&band.color).pick(self.mood), self.mood);
        let paler = |color: Color| {
            color.mix(Color::WHITE, 1.0 - ((1.0 - least) / (1.0 - own.luma())).min(1.0))
        };
        let [height, length] = band.swell;
        let swell = [height * self.unit(band.at <= self.design.horizon), length * scene.unit];
        let skyline = Skyline::new(band.band, self.y(band.at), swell, &mut self.rng);
        // Past the clip, so that no line shows along the scene's own sides.
        let area = scene.area.inset(2.0);
        let edge = skyline.across(area);
        let corners = [Point::new(area.x1, area.y1), Point::new(area.x0, area.y1), edge[0]];
        let (shape, edge) =
            (polyline::to_path([[&edge[..], &corners].concat()]), polyline::to_path([edge]));
        self.bands.push((skyline, paler(own)));
        self.last_band = self.items.len();
        if let Some(line) = scene.line {
            if band.at > 0.0 && !band.shading && !self.crosses_trail() {
                self.items
                    .extend([Item::fill(shape, Color::WHITE), Item::stroke(edge, PENCIL, line)]);
            }
            return;
        }
        self.items.push(Item::fill(&shape, paler(own)));
        if let Some((pattern, shade)) = &band.pattern {
            let covered = Rect { y0: skyline.level - swell[0], ..area };
            let shaded = land::pattern(*pattern, covered, scene.unit, &mut self.rng);
            self.items
                .push(Item::clipped(shape, vec![Item::fill(shaded, paler(shade.pick(mood)))]));
        }
        let lip =
            band.lip.as_ref().filter(|_| under_trail.is_none()).map(|lip| paler(lip.pick(mood)));
        self.items.extend(lip.map(|color| Item::stroke(edge, color, 1.8 * scene.unit)));
    }
}
