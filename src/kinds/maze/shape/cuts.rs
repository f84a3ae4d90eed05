//! Divides the corridors into cells, with walls drawn straight across to the first line they meet.
//!
//! A cut is made only where a pencil fits on both sides of it, so no cell is ever pinched.

use rand::RngExt;

use super::sheet::{CutKind, Role, Sheet, Spot};
use crate::geometry::{Line, Rect, Vec2, closest_on};
use crate::seed::Rng;

/// The longest cut, in pitches.
const REACH: f64 = 2.4;
/// The cosine of the most that a cut may lean where it lands, and the end of a border.
const SQUARE_ENOUGH: [f64; 2] = [0.8, 0.55];
/// In millimetres.
const HAIR: f64 = 0.3;

/// Where a cut meets a curve, and on which side: 1 with the normal, -1 against, 0 at an end.
#[derive(Clone, Copy)]
struct Junction {
    at: usize,
    side: f64,
}

struct Cutter<'s, 'g> {
    sheet: &'s mut Sheet<'g>,
    junctions: Vec<Vec<Junction>>,
}

pub fn add(sheet: &mut Sheet, rng: &mut Rng) {
    let mut junctions = vec![Vec::new(); sheet.curves.len()];
    for end in sheet.cuts.iter().flat_map(|cut| cut.ends) {
        junctions[end.curve].push(Junction { at: end.at, side: 1.0 });
    }
    let mut cutter = Cutter { sheet, junctions };
    let mut order: Vec<_> = (0..cutter.sheet.curves.len()).collect();
    // Rooms and islands go first: they are small, and would otherwise find no place left.
    order.sort_by_key(|&curve| (cutter.sheet.curves[curve].role.is_inner(), curve == 0));
    order.iter().for_each(|&curve| cutter.finish_ends(curve));
    for side in [1.0, -1.0] {
        for &curve in &order {
            if side > 0.0 || cutter.sheet.curves[curve].role.is_inner() {
                cutter.walk(curve, side, rng);
            }
        }
    }
}

impl Cutter<'_, '_> {
    fn finish_ends(&mut self, number: usize) {
        let curve = &self.sheet.curves[number];
        if curve.closed {
            return;
        }
        let last = curve.points.len() - 1;
        for (at, outward) in [(0, -curve.tangent(0)), (last, curve.tangent(last))] {
            self.try_cut(Spot { curve: number, at }, outward, 0.0);
        }
    }

    fn walk(&mut self, number: usize, side: f64, rng: &mut Rng) {
        let measures = self.sheet.measures;
        let (count, closed) =
            (self.sheet.curves[number].points.len(), self.sheet.curves[number].closed);
        let steps = |length: f64| (length / measures.step()).ceil() as usize;
        let swell = self.sheet.curves[number].role.swell(measures);
        let door = steps(1.08 * (measures.door() + 2.0 * swell));
        let [carried_spacing, fresh_spacing] =
            [0.7, 0.95].map(|share| steps(measures.wall_spacing * share).max(door));

        // Carrying on the cuts of the layer before leaves long edges for doors, and no jogs.
        let mut carried: Vec<_> =
            self.junctions[number].iter().filter(|j| j.side != side).map(|j| j.at).collect();
        carried.sort_unstable();
        carried.extend([0, count - 1].into_iter().filter(|_| !closed));
        let first = if closed { rng.random_range(0..count) } else { 0 };
        let fresh = (0..count).map(|i| ((first + i) % count, false));
        let mut crowding = None;
        for (at, is_carried) in carried.into_iter().map(|at| (at, true)).chain(fresh) {
            let curve = &self.sheet.curves[number];
            let spacing = if is_carried { carried_spacing } else { fresh_spacing };
            let crowds = |junction: &Junction| {
                let apart = curve.steps_between(junction.at, at);
                if junction.side == side {
                    apart < spacing
                } else {
                    !is_carried && apart > 0 && apart < door / 2
                }
            };
            // The likeliest to crowd it is the one that crowded the last place, and then the newest.
            crowding = crowding
                .filter(crowds)
                .or_else(|| self.junctions[number].iter().copied().rfind(crowds));
            if crowding.is_none() {
                self.try_cut(Spot { curve: number, at }, curve.normal(at) * side, side);
            }
        }
    }

    fn try_cut(&mut self, from: Spot, direction: Vec2, side: f64) -> Option<()> {
        let measures = self.sheet.measures;
        // Starting a hair out misses the curve itself, whose points may have slid since indexing.
        let (start, role) = (self.sheet.point(from), self.sheet.curves[from.curve].role);
        let lead = role.swell(measures) + HAIR;
        let hit =
            self.sheet.index.cast(start + direction * lead, direction, REACH * measures.pitch)?;
        let (met, along) = (hit.tag?, (hit.segment.p1 - hit.segment.p0).normalize());
        let facing = -direction.dot(along.turn_90());
        let kind = if side == 0.0 { CutKind::Extension } else { CutKind::Cross };
        let own = self.sheet.role_of(from, kind);
        let square_enough = SQUARE_ENOUGH[usize::from(own == Role::Border)];
        if facing.abs() < square_enough || hit.distance + HAIR < 0.99 * measures.gap {
            return None;
        }

        let target = &self.sheet.curves[met.curve];
        let sunk = target.role.swell(measures) / facing.abs();
        let landing = start + direction * (lead + hit.distance + sunk);
        let ends = [0, target.points.len() - 1].into_iter().filter(|_| !target.closed);
        let existing = self.junctions[met.curve].iter().map(|junction| junction.at).chain(ends);
        let distance = |at: &usize| (target.points[*at] - landing).length();
        let snapped = existing
            .filter(|at| distance(at) < (0.25 * measures.pitch).max(1.1 * measures.step()))
            .min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let nearer = [met.at, target.step(met.at, 1)?]
            .into_iter()
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        let (to, end) = snapped.map_or((nearer, landing), |at| (at, target.points[at]));

        let is_barred = |spot: Spot| self.crowds_door(spot) || self.sheet.is_in_doorway(spot);
        if is_barred(from) || is_barred(Spot { curve: met.curve, at: to }) {
            return None;
        }
        let open = Line::new(start + direction * role.swell(measures), end - direction * sunk);
        let swell = own.swell(measures);
        if !self.leaves_room(open, swell) || self.brushes_past(open, [from.curve, met.curve], swell)
        {
            self.sheet.refused.push(Line::new(start, end));
            return None;
        }
        self.sheet.curves[met.curve].points[to] = end;
        self.junctions[from.curve].push(Junction { at: from.at, side });
        self.junctions[met.curve].push(Junction { at: to, side: facing.signum() });
        self.sheet.add_cut([from, Spot { curve: met.curve, at: to }], kind);
        Some(())
    }

    /// A room or a part must keep a door's width of wall between its junctions, or it may have none.
    fn crowds_door(&self, spot: Spot) -> bool {
        let curve = &self.sheet.curves[spot.curve];
        let is_near = |junction: &Junction| {
            junction.at != spot.at
                && (curve.points[junction.at] - curve.points[spot.at]).length()
                    < 1.12 * self.sheet.measures.door()
                        + 2.0 * curve.role.swell(self.sheet.measures)
        };
        (curve.role == Role::Room || curve.role == Role::Border && curve.closed)
            && self.junctions[spot.curve].iter().any(is_near)
    }

    /// Whether a wall other than the two that the cut `joins` comes within a corridor of its side.
    fn brushes_past(&self, cut: Line, joins: [usize; 2], swell: f64) -> bool {
        let reach = 2.0 * self.sheet.measures.pencil() + swell;
        let area = Rect::from_points(cut.p0, cut.p1).inset(reach);
        self.sheet.index.any_near(area, |wall, spot| {
            spot.is_some_and(|spot| !joins.contains(&spot.curve))
                && [wall.p0, wall.p1]
                    .iter()
                    .any(|&end| closest_on(cut, end).distance_squared(end) < reach * reach)
        })
    }

    /// Whether a pencil can pass the cut when it is open, and lie against it when it is shut.
    fn leaves_room(&self, cut: Line, swell: f64) -> bool {
        let gap = self.sheet.measures.gap;
        let (length, along) = ((cut.p1 - cut.p0).length(), (cut.p1 - cut.p0).normalize());
        let fits_beside = |distance: f64, side: f64| {
            let centre = cut.p0 + along * distance + along.turn_90() * (side * (0.5 * gap + swell));
            self.sheet.fits_pencil_sliding(centre, along)
        };
        let slack = (length - 1.5 * gap).max(0.0) / 2.0;
        let places: &[f64] = if slack > 0.0 { &[0.0, -1.0, 1.0] } else { &[0.0] };
        self.sheet.fits_pencil(cut.midpoint())
            && places.iter().all(|place| {
                [1.0, -1.0].iter().all(|&side| fits_beside(length / 2.0 + place * slack, side))
            })
    }
}
