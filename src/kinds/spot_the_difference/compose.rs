//! Stands sprites in a scene: the large first, nearer ones larger, and each where it belongs.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::ages;
use super::homes::{Bulk, Home};
use super::pair::{Look, gap};
use super::set::{Set, Zone};
use super::sprite::{Role, Sprite};
use crate::age::Age;
use crate::geometry::{Point, Rect, Size, Vec2};
use crate::scenery::{Fixture, Vista};
use crate::seed::Rng;

/// A picture on a Letter page, for which sizes and counts are given.
const USUAL: Size = Size::new(185.0, 95.0);
/// Things shrink more slowly than their picture does, by this power.
const SHRINKING: f64 = 0.8;
/// Places that are tried for a thing, which shrinks to this share from the first to the last.
const TRIES: (u32, f64) = (60, 0.8);
/// A guest must be in the picture, so it is tried at each of these.
const GUEST_SCALES: [f64; 3] = [1.0, 0.8, 0.6];
/// The loneliest of this many free places is taken. More would look like a grid.
const CHOICES: usize = 3;
/// The scale at the back of the ground and at its front, and how far chance varies it.
const DEPTH: (f64, f64) = (0.8, 1.1);
const CHANCE: f64 = 0.1;
/// Of the smaller box of two that stand at different depths, in the fullest scene.
const MOST_HIDDEN: f64 = 0.16;
/// Between the feet of two such, in heights of the picture.
const LEAST_DEPTH: f64 = 0.05;
/// In millimetres: between things, and from the picture's edge.
const ELBOW_ROOM: f64 = 1.2;
const MARGIN: f64 = 2.0;
/// Of a zone's things, how many may be large, and how many more than small.
const SHARES: [(Bulk, f64); 3] = [(Bulk::Large, 0.2), (Bulk::Medium, 0.58), (Bulk::Small, 1.0)];
/// The share of someone at the front that the picture's edge cuts off.
const SUNK: f64 = 0.07;
/// The most that a thing takes of the height above its zone's foot, so that a low sky has its sun.
const HEADROOM: f64 = 0.8;
/// Of the width of a curtain's or a bush's box, at each side: it is mostly empty near the ground.
const FRINGE: f64 = 0.3;
const MOST_TILT: f64 = 12.0;
/// How far down its list chance may move one of the theme's things, and what a prop's place counts for.
const SHUFFLE: f64 = 4.0;
const PROP_RANK: f64 = 3.2;

pub struct Composer<'a> {
    sprites: &'a [Sprite],
    set: &'a Set,
    vista: &'a Vista,
    size: Size,
    scale: f64,
    /// What a zone's `most` is multiplied by.
    plenty: f64,
    looks: Vec<Look>,
}

/// What a millimetre on a Letter page becomes in a picture of this size.
pub fn unit(size: Size) -> f64 {
    let unit = (size.area() / USUAL.area()).sqrt();
    libm::pow(unit, SHRINKING).max(unit)
}

impl<'a> Composer<'a> {
    pub fn new(
        sprites: &'a [Sprite],
        set: &'a Set,
        vista: &'a Vista,
        size: Size,
        age: Age,
    ) -> Self {
        let (scale, plenty) = (unit(size) * ages::zoom(age), ages::plenty(age));
        Self { sprites, set, vista, size, scale, plenty, looks: Vec::new() }
    }

    /// From back to front. `None` if a guest finds no place.
    pub fn compose(mut self, rng: &mut Rng) -> Option<Vec<Look>> {
        for (guest, sprite) in
            self.sprites.iter().enumerate().filter(|(_, s)| s.role == Role::Guest)
        {
            let zone = &self.set.zones[&sprite.home];
            GUEST_SCALES.into_iter().find(|&scale| self.place(guest, zone, scale, rng))?;
        }
        let mut decks: Vec<_> = self
            .set
            .zones
            .iter()
            .rev()
            .map(|(&home, zone)| (home, zone, self.deck(home, zone, rng)))
            .collect();
        // Buildings and the sun need room that nothing else can give up later.
        decks.sort_by_key(|(home, ..)| {
            (*home != Home::Front, !matches!(home, Home::Far | Home::Sky))
        });
        for (bulk, share) in SHARES {
            for (home, zone, deck) in &mut decks {
                let share = if matches!(home, Home::Far | Home::Sky | Home::Front | Home::Road) {
                    1.0
                } else {
                    share
                };
                let most = (f64::from(zone.most) * self.plenty * share).ceil() as usize;
                deck.retain(|&sprite| {
                    let is_due = self.count(*home) < most
                        && (share == 1.0 || self.sprites[sprite].bulk() == bulk);
                    !(is_due && self.place(sprite, zone, 1.0, rng))
                });
            }
        }
        for (index, zone) in self.set.litter.iter().enumerate() {
            let names: Vec<_> = zone.props.split(' ').collect();
            for name in names.iter().cycle().take((f64::from(zone.most) * self.plenty) as usize) {
                if let Some(&sprite) =
                    self.variants(name, |s| s.role == Role::Litter(index)).choose(rng)
                {
                    self.place(sprite, zone, 1.0, rng);
                }
            }
        }
        let layer = |look: &Look| (self.sprites[look.sprite].home != Home::Sky, look.area.y1);
        self.looks
            .sort_by(|a, b| layer(a).0.cmp(&layer(b).0).then(layer(a).1.total_cmp(&layer(b).1)));
        Some(self.looks)
    }

    fn count(&self, home: Home) -> usize {
        self.looks.iter().filter(|look| self.sprites[look.sprite].home == home).count()
    }

    fn variants(&self, name: &str, suits: impl Fn(&Sprite) -> bool) -> Vec<usize> {
        (0..self.sprites.len())
            .filter(|&i| self.sprites[i].name == name && suits(&self.sprites[i]))
            .collect()
    }

    /// The theme's things, the most typical soonest, with the zone's props among them.
    fn deck(&self, home: Home, zone: &Zone, rng: &mut Rng) -> Vec<usize> {
        let own = (0..self.sprites.len())
            .filter(|&i| (self.sprites[i].role, self.sprites[i].home) == (Role::Theme, home));
        let mut ranked: Vec<_> = own
            .zip(1..)
            .map(|(sprite, rank)| (f64::from(rank) * rng.random_range(1.0..SHUFFLE), sprite))
            .collect();
        let mut names: Vec<_> = zone.props.split_whitespace().collect();
        if let [_, rest @ ..] = &mut names[..] {
            rest.shuffle(rng);
        }
        for (name, rank) in names.into_iter().zip(0..) {
            let mut variants = self.variants(name, |s| (s.role, s.home) == (Role::Prop, home));
            variants.shuffle(rng);
            let fresh = variants
                .into_iter()
                .min_by_key(|&v| ranked.iter().filter(|dealt| dealt.1 == v).count());
            ranked.extend(fresh.map(|sprite| (f64::from(rank) * PROP_RANK, sprite)));
        }
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        ranked.into_iter().map(|(_, sprite)| sprite).collect()
    }

    fn place(&mut self, index: usize, zone: &Zone, scale: f64, rng: &mut Rng) -> bool {
        let sprite = &self.sprites[index];
        let scale = scale * self.scale * rng.random_range(1.0 - CHANCE..1.0 + CHANCE);
        let tried = (0..TRIES.0).map(|tried| {
            let shrunk = 1.0 - (1.0 - TRIES.1) * f64::from(tried) / f64::from(TRIES.0);
            let area = self.somewhere(sprite, zone, scale * shrunk, rng);
            // The picture's corner hides the cut, but a guest must appear even if that is taken.
            let is_cornered =
                sprite.is_cut() && (sprite.role != Role::Guest || (tried as usize) < CHOICES);
            if is_cornered { area + Vec2::new(self.size.width - area.x1, 0.0) } else { area }
        });
        let loneliness = |area: &Rect| {
            let gaps = self.looks.iter().map(|look| gap(look.area, *area));
            gaps.fold(self.size.width, f64::min)
        };
        let free = tried.filter(|&area| self.is_free(sprite, area)).take(CHOICES);
        let Some(area) = free.max_by(|a, b| loneliness(a).total_cmp(&loneliness(b))) else {
            return false;
        };
        // Most pictures face left, so those on the left turn to face the middle.
        let faces_in = area.center().x < self.size.width * rng.random_range(0.25..0.75);
        let tilt =
            if sprite.home.is_aloft() { rng.random_range(-MOST_TILT..MOST_TILT) } else { 0.0 };
        let may_mirror = sprite.role != Role::Guest && sprite.can_turn();
        self.looks.push(Look {
            sprite: index,
            area,
            is_mirrored: faces_in && may_mirror,
            tilt,
            edit: None,
        });
        true
    }

    fn somewhere(&self, sprite: &Sprite, zone: &Zone, scale: f64, rng: &mut Rng) -> Rect {
        let depth = rng.random::<f64>();
        let has_depth =
            sprite.home.is_ground() && sprite.home != Home::Far || sprite.home == Home::Afloat;
        let size = sprite.size()
            * scale
            * if has_depth { DEPTH.0 + (DEPTH.1 - DEPTH.0) * depth } else { 1.0 };
        let size = size * (HEADROOM * zone.feet[1] * self.size.height / size.height).min(1.0);
        let sunk = if sprite.home == Home::Front { SUNK * size.height } else { 0.0 };
        let y = self.size.height * (zone.feet[0] + (zone.feet[1] - zone.feet[0]) * depth) + sunk;
        let x = MARGIN + rng.random::<f64>() * (self.size.width - 2.0 * MARGIN - size.width);
        Rect::from_origin_size(Point::new(x, y - size.height), size)
    }

    fn is_free(&self, sprite: &Sprite, area: Rect) -> bool {
        let bars = |fixture: &Fixture| {
            let is_before =
                area.y1 > fixture.area.y1 || fixture.is_distant && sprite.home.is_aloft();
            let has_fringe = !fixture.is_distant && sprite.home.is_ground();
            let fringe = if has_fringe { FRINGE * fixture.area.width() } else { 0.0 };
            gap(fixture.area.inflate(-fringe, 0.0), area) < 0.0 && (fixture.hangs || !is_before)
        };
        let crowds = |look: &Look| {
            let stands = |home: Home| home.is_ground() || home == Home::Front;
            let may_overlap = stands(sprite.home)
                && stands(self.sprites[look.sprite].home)
                && (area.y1 - look.area.y1).abs() > LEAST_DEPTH * self.size.height;
            if may_overlap {
                area.intersect(look.area).area()
                    > MOST_HIDDEN * self.plenty * area.area().min(look.area.area())
            } else {
                gap(area, look.area) < ELBOW_ROOM
            }
        };
        let is_lost = sprite.home.is_aloft()
            && sprite.role != Role::Guest
            && sprite.is_lost_on(self.vista.color_at(area.center()));
        !is_lost
            && area.x0 >= MARGIN
            && area.y0 >= MARGIN
            && !self.looks.iter().any(crowds)
            && !self.vista.fixtures.iter().any(bars)
    }
}
