//! Set operations on rings that plainly cross or keep apart, as nearly all do.
//!
//! The rings are cut where they cross, and the stretches that part inside from outside are joined
//! up again. The work goes with the crossings, where a sweep like clipper2's stops at every corner.

use super::Point;
use super::crossings::{Pass, Rings, TOUCHING};

/// How often the rings of each of two sets wind round a place.
pub type Winding = [i32; 2];

/// A ring from one pass to its next.
#[derive(Clone, Copy)]
struct Stretch {
    ring: usize,
    passes: [usize; 2],
    /// Whether the inside lies on the ring's outer side, so that the stretch must be turned round.
    is_reversed: bool,
}

/// The closed rings round all that `is_inside`. `None` if any touch, or share a stretch.
pub fn untangle(
    sets: [Vec<Vec<Point>>; 2],
    is_inside: fn(Winding) -> bool,
) -> Option<Vec<Vec<Point>>> {
    let (mut rings, mut set_of) = (Rings::default(), Vec::new());
    for (set, members) in sets.into_iter().enumerate() {
        for corners in members {
            set_of.extend(rings.add(corners).then_some(set));
        }
    }
    let passes = rings.passes()?;
    let (mut found, mut leaving) = (Vec::new(), vec![None; passes.len() / 2]);
    let mut first = 0;
    for (ring, sides) in rings.sides.iter().enumerate() {
        let (mut outer, set) = (outer_winding(&rings, ring, &set_of)?, set_of[ring]);
        let is_reversed = |outer: Winding| {
            let mut inner = outer;
            inner[set] += 1;
            (is_inside(inner) != is_inside(outer)).then(|| is_inside(outer))
        };
        let end = first + passes[first..].partition_point(|pass| pass.side < sides.end);
        if first == end
            && let Some(is_reversed) = is_reversed(outer)
        {
            let mut whole = rings.points[sides.start..=sides.end].to_vec();
            if is_reversed {
                whole.reverse();
            }
            found.push(whole);
        }
        for at in first..end {
            outer[set_of[passes[at].other_ring]] += passes[at].inward;
            let Some(is_reversed) = is_reversed(outer) else { continue };
            let ends = [at, if at + 1 < end { at + 1 } else { first }];
            let start = passes[ends[usize::from(is_reversed)]].crossing;
            if leaving[start].replace(Stretch { ring, passes: ends, is_reversed }).is_some() {
                return None;
            }
        }
        first = end;
    }
    for start in 0..leaving.len() {
        if leaving[start].is_some() {
            found.push(follow(start, &mut leaving, &rings, &passes)?);
        }
    }
    Some(found)
}

/// On the outer side of the ring's first side. It starts where none of it lies further left.
fn outer_winding(rings: &Rings, ring: usize, set_of: &[usize]) -> Option<Winding> {
    let (points, sides) = (&rings.points, &rings.sides[ring]);
    let start = points[sides.start];
    let turn = (start - points[sides.end - 1]).cross(points[sides.start + 1] - start);
    let mut winding = [0; 2];
    winding[set_of[ring]] -= i32::from(turn < 0.0);
    rings.left_of(ring).for_each(|(other, inward)| winding[set_of[other]] += inward);
    (turn.abs() > TOUCHING).then_some(winding)
}

/// Uses up stretches from the crossing `start` until they lead back to it.
fn follow(
    start: usize,
    leaving: &mut [Option<Stretch>],
    rings: &Rings,
    passes: &[Pass],
) -> Option<Vec<Point>> {
    let (mut line, mut crossing, points) = (Vec::new(), start, &rings.points);
    loop {
        let Stretch { ring, passes: ends, is_reversed } = leaving[crossing].take()?;
        let [from, to] = ends.map(|end| &passes[end]);
        let (near, far) = if is_reversed { (to, from) } else { (from, to) };
        line.push(points[near.side].lerp(points[near.side + 1], near.share));
        let before = line.len();
        if ends[0] < ends[1] {
            line.extend_from_slice(&points[from.side + 1..to.side + 1]);
        } else {
            line.extend_from_slice(&points[from.side + 1..rings.sides[ring].end]);
            line.extend_from_slice(&points[rings.sides[ring].start..=to.side]);
        }
        if is_reversed {
            line[before..].reverse();
        }
        crossing = far.crossing;
        if crossing == start {
            line.push(line[0]);
            return Some(line);
        }
    }
}
