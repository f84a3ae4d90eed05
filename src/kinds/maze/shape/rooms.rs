//! Places the goal rooms.

use std::f64::consts::TAU;

use rand::RngExt;
use rand::seq::SliceRandom;

use super::sheet::{CutKind, Role, Sheet, Spot};
use crate::geometry::{Circle, Line, Point, Region, heading, square};
use crate::seed::Rng;

/// How far a room that leans on the outer wall stands off it: little enough that their ink joins.
const LEAN: f64 = 0.5;

/// A clockwise ring has the maze inside it, so this one runs the other way.
fn ring(centre: Point, radius: f64) -> Vec<Point> {
    (0..=72).map(|i| centre + heading(-TAU * f64::from(i % 72) / 72.0) * radius).collect()
}

fn closest(points: &[Point], to: Point) -> Option<usize> {
    (0..points.len())
        .min_by(|&a, &b| points[a].distance_squared(to).total_cmp(&points[b].distance_squared(to)))
}

fn tie_newest(sheet: &mut Sheet, wall: Spot) -> Option<()> {
    let curve = sheet.curves.len() - 1;
    let at = closest(&sheet.curves[curve].points, sheet.point(wall))?;
    sheet.add_cut([wall, Spot { curve, at }], CutKind::Tie);
    Some(())
}

struct Site {
    centre: Point,
    leans_on: Option<Spot>,
    /// From 0 to 1.
    liking: f64,
}

/// Spreads `count` rooms over the body, and off its `face`. `None` if they do not fit.
pub fn add(
    sheet: &mut Sheet,
    count: usize,
    radius: f64,
    face: &Region,
    rng: &mut Rng,
) -> Option<()> {
    let (gap, covered) = (sheet.measures.gap, face.offset(radius));
    let mut places = places(sheet, radius);
    places.retain(|place| !covered.contains(place.centre));
    // Beside an eye, a room would look like another.
    let cheeks = covered.offset(radius + gap);
    places
        .iter_mut()
        .filter(|place| cheeks.contains(place.centre))
        .for_each(|place| place.liking *= 0.3);
    let extent =
        crate::geometry::bounds_of(sheet.curves[0].points.iter().copied()).size().max_side();
    let ample = extent / (count as f64).sqrt() * 0.7;
    let spreads = (0..12).filter_map(|_| {
        places.shuffle(rng);
        spread(&places, count, 2.0 * radius + 1.02 * gap, ample, rng)
    });
    let (_, chosen) = spreads.max_by(|a, b| a.0.total_cmp(&b.0))?;

    for place in &chosen {
        sheet.add_ring(&ring(place.centre, radius), Role::Room);
        sheet.rooms.push(Circle::new(place.centre, radius));
        if let Some(wall) = place.leans_on {
            tie_newest(sheet, wall)?;
        }
    }
    Some(())
}

/// Places that leave a whole number of corridors between the room and the nearest edge.
fn places(sheet: &Sheet, radius: f64) -> Vec<Site> {
    let (gap, pitch) = (sheet.measures.gap, sheet.measures.pitch);
    let stride = (pitch.max(12.0) / 2.0 / sheet.measures.step()) as usize;
    let mut places = Vec::new();
    for (number, curve) in sheet.curves.iter().enumerate() {
        for at in (0..curve.points.len()).step_by(stride) {
            let clear = radius + curve.role.swell(sheet.measures);
            let inward = |distance: f64| curve.points[at] + curve.normal(at) * (clear + distance);
            let spot = Spot { curve: number, at };
            if number == 0 && can_lean(sheet, spot, inward(LEAN), radius) {
                places.push(Site { centre: inward(LEAN), leans_on: Some(spot), liking: 0.35 });
            }
            let depths = (1..=4)
                .map(|corridors| f64::from(corridors) * pitch * (12.0 / pitch).floor().max(1.0));
            let standing = depths.take_while(|&depth| {
                sheet.index.is_clear(inward(depth), radius + depth - (pitch - gap))
            });
            places.extend(standing.map(|depth| Site {
                centre: inward(depth),
                leans_on: None,
                liking: 1.0,
            }));
        }
    }
    places
}

/// The wall must curve away on both sides, and nothing else may come within a corridor.
fn can_lean(sheet: &Sheet, wall: Spot, centre: Point, radius: f64) -> bool {
    let reach = radius + sheet.measures.gap;
    let steps = (1.3 * (reach * reach - radius * radius).sqrt() / sheet.measures.step()) as usize;
    let harmless = |segment: Line, tag: Option<Spot>| {
        let distance = segment.p0.distance(centre);
        let along = tag
            .filter(|spot| spot.curve == wall.curve)
            .map(|spot| sheet.curves[wall.curve].steps_between(spot.at, wall.at));
        let curving_away = |along: usize| {
            along <= steps
                && distance
                    >= radius + sheet.measures.gap * 0.6 * (along as f64 / steps as f64).powi(2)
        };
        distance >= reach || along.is_some_and(curving_away)
    };
    !sheet.index.any_near(square(centre, 2.0 * reach), |segment, tag| !harmless(segment, tag))
}

/// Picks places one by one, each far from those before. Also gives how good the whole pick is.
fn spread(
    places: &[Site],
    count: usize,
    apart: f64,
    ample: f64,
    rng: &mut Rng,
) -> Option<(f64, Vec<Site>)> {
    let (mut chosen, mut total): (Vec<Site>, f64) = (Vec::new(), 0.0);
    for _ in 0..count {
        let rated = places.iter().filter_map(|place| {
            let nearest = chosen
                .iter()
                .map(|room| (room.centre - place.centre).length())
                .fold(f64::INFINITY, f64::min);

            (nearest >= apart)
                .then(|| (nearest.min(ample) * place.liking * rng.random_range(0.85..1.0), place))
        });
        let (merit, place) = rated.max_by(|a, b| a.0.total_cmp(&b.0))?;
        total += merit;
        chosen.push(Site { ..*place });
    }
    Some((total, chosen))
}
