//! Tells an end in an opening from one within the maze, by how much open country it can see.

use crate::geometry::{Point, SegmentIndex, Vec2, bounds_of, heading, polyline};

/// Degrees between the directions that are looked in.
const STEP: usize = 5;
/// The degrees of open view from the middle of an opening, which at best is a half turn.
const IN_A_DOORWAY: usize = 150;
/// The same from a step inside it. A long corridor that ends in an opening shows less.
const NEAR_A_DOORWAY: usize = 50;

/// In pitches: how far a view must be clear. The maze's own outline may come back into it further off.
const VIEW: f64 = 3.0;

/// Where a route stops.
#[derive(Clone, Copy)]
pub struct End {
    pub at: Point,
    /// The way out, if the end is in an opening.
    pub outward: Option<Vec2>,
}

/// Cuts or lengthens `route` so that an end by an opening is exactly in it.
pub fn settle_ends(route: &mut Vec<Point>, walls: &[Vec<Point>], pitch: f64) -> [End; 2] {
    let area = bounds_of(walls.iter().flatten().copied());
    let mut index = SegmentIndex::new(area, 2.0 * pitch);
    walls.iter().for_each(|wall| index.insert_line(&polyline::simplify(wall, pitch / 20.0), ()));
    let ways = || (0..360).step_by(STEP).map(|degrees| heading(f64::from(degrees).to_radians()));
    let view = |from: Point| {
        let open: Vec<_> =
            ways().filter(|&way| index.cast(from, way, VIEW * pitch).is_none()).collect();
        (STEP * open.len(), open.into_iter().sum::<Vec2>())
    };
    // A large room has a wide view too.
    let sees_out = |from: Point| {
        ways()
            .filter(|&way| index.cast(from, way, area.width() + area.height()).is_none())
            .nth(4)
            .is_some()
    };
    let step = pitch / 20.0;
    *route = polyline::resample(route, step);
    [(); 2].map(|()| {
        let views = route[..route.len() / 3].iter().map(|&at| view(at).0);
        let outdoors = views.take_while(|&degrees| degrees >= NEAR_A_DOORWAY).enumerate();
        let doorway = outdoors.filter(|&(_, degrees)| degrees >= IN_A_DOORWAY).last();
        route.drain(
            ..doorway.map(|(index, _)| index).filter(|&at| sees_out(route[at])).unwrap_or(0),
        );

        let (from, (degrees, way)) = (route[0], view(route[0]));
        let steps = (0..=20).map(|count| from + way.normalize() * (f64::from(count) * step));
        let doorway = steps
            .take_while(|_| degrees >= NEAR_A_DOORWAY && way.length() > 0.5)
            .find(|&at| view(at).0 >= IN_A_DOORWAY)
            .filter(|&at| sees_out(at));
        route.splice(..0, doorway.filter(|&at| at != from));
        let end =
            End { at: route[0], outward: doorway.map(|at| squared_up(view(at).1.normalize())) };
        route.reverse();
        end
    })
}

/// An arrow that is nearly upright or level looks better exactly so.
fn squared_up(way: Vec2) -> Vec2 {
    if way.x.abs().max(way.y.abs()) > 0.87 { way.round() } else { way }
}
