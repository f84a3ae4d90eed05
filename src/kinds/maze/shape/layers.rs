//! Fills each part with walls that follow its outline, then runs spines down what is still wide.

use std::cmp::Reverse;
use std::sync::OnceLock;

use super::sheet::{Curve, Role, Sheet};
use crate::geometry::{Point, Region, Vec2, bounds_of, polyline};
use crate::kinds::maze::measures::Measures;

/// The tightest bend of a layer, in pitches.
const BEND: f64 = 0.6;
/// How often spines are sought. Each round fills what the last left wide.
const SPINE_ROUNDS: usize = 3;
/// Of a disc's radius, the part that is searched first.
const GLANCE: f64 = 0.15;

/// What the layers fill. It keeps them, for the next maze whose rooms leave them alone.
pub struct Floor {
    region: Region,
    layers: OnceLock<Vec<Vec<Point>>>,
}

/// Places in a row along a wall's side, each with the way that it faces.
type Side = Vec<(Point, Vec2)>;

impl Floor {
    pub fn new(region: Region) -> Self {
        Self { region, layers: OnceLock::new() }
    }
}

pub fn add(sheet: &mut Sheet, floor: &Floor) {
    let (pitch, body) = (sheet.measures.pitch, &floor.region);
    let lay = |sheet: &mut Sheet, layers: &[Vec<Point>]| {
        layers.iter().for_each(|ring| sheet.lay(ring, pitch, Role::Layer));
    };
    // Wide corridors flow round the rooms. Narrow ones would ripple on until they drowned the
    // outline's flow, so there each room gets one ring, and the layers stop at it.
    let rippled: f64 = sheet
        .rooms
        .iter()
        .map(|room| std::f64::consts::PI * (room.radius + 2.0 * pitch).powi(2))
        .sum();
    if rippled < 0.24 * body.area() {
        for room in sheet.rooms.clone() {
            let ripple = Region::disc(room.center, room.radius + pitch).within(body);
            ripple.rings().iter().for_each(|ring| sheet.lay(ring, 2.5 * pitch, Role::Layer));
        }
        lay(sheet, floor.layers.get_or_init(|| layers(body, pitch)));
    } else {
        let rooms = sheet.rooms.iter().map(|room| Region::disc(room.center, room.radius));
        let round_rooms = layers(&body.minus(&Region::union_of(rooms)), pitch);
        lay(sheet, &round_rooms);
    }
    // Walls are only ever added, so a place that once had no room for a spine never will.
    let (mut wide, mut seen) = (Vec::new(), 0);
    for _ in 0..SPINE_ROUNDS {
        wide.extend(sheet.curves[seen..].iter().flat_map(|curve| sides(curve, sheet.measures)));
        seen = sheet.curves.len();
        wide = add_spines(sheet, &wide);
        if sheet.curves.len() == seen {
            break;
        }
    }
}

fn layers(floor: &Region, pitch: f64) -> Vec<Vec<Point>> {
    // A layer is its core grown by the bend's radius. Cores have sharp corners and so few points,
    // which makes shrinking one core to the next several times quicker than shrinking the layer.
    let first = softened(&floor.offset(-(1.0 + BEND) * pitch), pitch);
    let cores =
        std::iter::successors(Some(first), |core| Some(softened(&core.offset(-pitch), pitch)));
    let mut rings = Vec::new();
    for core in cores.take_while(|core| !core.is_empty()) {
        let layer = core.offset(BEND * pitch);
        // A loop much smaller than this has no stretch long enough for a door.
        let roomy = layer.rings().iter().filter(|ring| polyline::length(ring) > 6.0 * pitch);
        rings.extend(roomy.cloned());
    }
    rings
}

/// Irons out the scallops that each dent in the outline would hand down from layer to layer.
fn softened(core: &Region, pitch: f64) -> Region {
    let soften = |ring: &Vec<Point>| {
        let even = polyline::resample(ring, pitch / 4.0);
        let mut points = even.clone();
        polyline::smooth(&mut points, 7);
        let count = even.len() - 1;
        for (i, point) in points.iter_mut().enumerate().filter(|_| count > 2) {
            // Outward it may move only within the slack that the corridor has.
            let inward =
                (even[(i + 1) % count] - even[(i + count - 1) % count]).normalize().turn_90();
            *point += inward * ((even[i] - *point).dot(inward) - 0.025 * pitch).max(0.0);
        }
        polyline::simplify(&points, 0.004 * pitch)
    };
    Region::enclosed_by(&core.rings().iter().map(soften).collect::<Vec<_>>(), false)
}

/// Those that may face a space wider than a corridor.
fn sides(curve: &Curve, measures: &Measures) -> Vec<Side> {
    let is_two_sided = curve.role == Role::Border || curve.role == Role::Layer && !curve.closed;
    let sides: &[f64] = if is_two_sided { &[1.0, -1.0] } else { &[1.0] };
    let place = |at: usize, side: f64| {
        let normal = curve.normal(at) * side;
        (curve.points[at] + normal * curve.role.swell(measures), normal)
    };
    let along = (0..curve.points.len()).step_by(2);
    sides.iter().map(|&side| along.clone().map(|at| place(at, side)).collect()).collect()
}

/// Wherever two corridors would fit side by side, adds the wall between them. Gives the stretches
/// of `sides` that faced such a space.
fn add_spines(sheet: &mut Sheet, sides: &[Side]) -> Vec<Side> {
    let (mut spines, mut wide): (Vec<Vec<Point>>, _) = (Vec::new(), Vec::new());
    for side in sides {
        let middles: Vec<_> =
            side.iter().map(|&place| (place, middle(sheet, place.0, place.1))).collect();
        let stretches = middles.chunk_by(|a, b| a.1.is_some() && b.1.is_some());
        for stretch in stretches.filter(|stretch| stretch.len() > 1) {
            wide.push(stretch.iter().map(|(place, _)| *place).collect());
            let middles: Vec<_> = stretch.iter().filter_map(|(_, middle)| *middle).collect();
            let runs = middles.chunk_by(|a, b| a.distance(*b) < sheet.measures.gap);
            spines.extend(runs.filter(|run| run.len() > 1).map(<[_]>::to_vec));
        }
    }
    // The furthest-reaching first. The bits of a length sort as it does.
    spines.sort_by_cached_key(|spine| {
        Reverse(bounds_of(spine.iter().copied()).size().to_vec2().length().to_bits())
    });
    let refused = sheet.refused.len();
    for spine in spines {
        for stretch in split_at_hairpins(&polyline::resample(&spine, sheet.measures.pitch / 6.0)) {
            let mut stretch = stretch.to_vec();
            polyline::smooth(&mut stretch, 16);
            sheet.lay(&stretch, 0.3 * sheet.measures.pitch, Role::Layer);
        }
    }
    // Each spine is found from both sides, and the second sighting pinches nothing.
    sheet.refused.truncate(refused);
    wide
}

/// The centre of the widest empty disc that touches the wall here, if a spine could pass it.
fn middle(sheet: &Sheet, wall: Point, normal: Vec2) -> Option<Point> {
    let fits = |radius: f64| sheet.index.is_clear(wall + normal * radius, radius * 0.99);
    let (mut low, mut high) = (1.015 * sheet.measures.gap, 2.0 * sheet.measures.pitch);
    // Most places face the next wall, which a small search soon finds.
    if !sheet.index.is_clear(wall + normal * low, GLANCE * low) || !fits(low) {
        return None;
    }
    for _ in 0..5 {
        let halfway = (low + high) / 2.0;
        (low, high) = if fits(halfway) { (halfway, high) } else { (low, halfway) };
    }
    // Space for several corridors gets its first one at the usual width.
    Some(wall + normal * if low > 1.9 * sheet.measures.pitch { sheet.measures.pitch } else { low })
}

/// Seen from a wall that rounds its end, a spine runs out and then back along itself.
fn split_at_hairpins(line: &[Point]) -> Vec<&[Point]> {
    let turns_back = |i: &usize| {
        (line[*i] - line[i - 2]).normalize().dot((line[i + 2] - line[*i]).normalize()) < 0.45
    };
    let mut stretches = Vec::new();
    let mut from = 0;
    for at in (2..line.len().saturating_sub(2)).filter(turns_back).chain([line.len() - 1]) {
        stretches.extend((at > from).then(|| &line[from..=at]));
        from = at;
    }
    stretches
}
