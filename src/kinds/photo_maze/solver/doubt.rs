//! Why a route that passed its check may still be wrong, and where to look.

use serde::{Deserialize, Serialize};

use super::NARROWEST;
use super::attempt::{Attempt, Solver};
use super::branches::LEAST_REACHED;
use super::corridors::{Corridors, is_in_sight};
use crate::diagnostic::Problem;
use crate::geometry::{Line, Point, Vec2, closest_on, polyline};

/// In half-widths: more room than the middle of a crossroads has, and how far it may last.
const OPEN: (f64, usize) = (1.5, 5);
/// In half-widths: ink this wide across a route has room to hide a wall.
const WIDEST_MARK: f64 = 1.5;
/// In half-widths: how far from a given end a route may stop.
const FURTHEST_END: f64 = 3.0;
/// In pixels: marks are measured this much too large, and so are the walls among them.
const WALLS_FRINGE: f32 = 3.0;
/// In half-widths: how deep in a bay a door may be found, and the room that it may have.
const DEEPEST_DOOR: f64 = 2.0;
const WIDEST_PLAIN_DOOR: f64 = 1.3;
/// In half-widths. An end further in than this is a goal, and no door.
const DOORWAY: f64 = 1.5;
/// A maze with more ways round than this was meant to have them.
const MOST_SLIPS: usize = 2;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Doubt {
    pub reason: Reason,
    pub at: Point,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reason {
    /// A picture or a mark may have hidden a door or a wall, or made one.
    Clutter,
    /// A first route crossed a faint line, so the last may cross a fainter.
    FaintWalls,
    /// As wide as the margin within a frame, or cut off from most of the maze.
    Outside,
    /// A stretch of border that was missed leaves a bay, or a wide gap.
    OddDoor,
    FarEnd,
    /// A wall that is missed makes a loop. With none, no missed wall can have changed the route.
    SecondWay,
}

impl Solver<'_> {
    /// `was_cleared` if pictures or marks had to be rubbed out first.
    pub fn doubt(&self, attempt: &Attempt, was_cleared: bool) -> Option<Doubt> {
        let route = attempt.route.as_deref().ok()?;
        let (half_width, given) = (self.outline.half_width, self.known.given);
        let corridors =
            Corridors::new(&attempt.inside, &attempt.clearance, half_width, NARROWEST[0]);
        let (branches, steps) = (corridors.branches(route), polyline::resample(route, half_width));
        let ends = [route[0], route[route.len() - 1]];
        let room = |point: Point| f64::from(attempt.clearance.at(point)) / half_width;

        let is_astray = corridors.is_roomy(route) || branches.reached < LEAST_REACHED;
        let open = steps.split(|&step| room(step) <= OPEN.0).find(|run| run.len() > OPEN.1);
        let outside = open.or(is_astray.then_some(&steps)).map(|run| run[run.len() / 2]);

        let clutter = (self.hidden_place(route, attempt))
            .or_else(|| was_cleared.then(|| self.nearer_a_mark(attempt, ends)));

        let mut found = (0..2).filter(|&end| given[end].is_none()).map(|end| ends[end]);
        let hull = attempt.walls.as_piece().hull();
        let odd_door = found.find(|&end| {
            (room(end) > WIDEST_PLAIN_DOOR || depth(&hull, end) > DEEPEST_DOOR * half_width)
                && !attempt.inside.shrunk_by(DOORWAY * half_width).at(end)
        });
        let far_end = (0..2).find_map(|end| {
            given[end].filter(|&given| {
                given.distance(ends[end]) > FURTHEST_END * half_width
                    && !is_in_sight(&attempt.walls, given, ends[end])
            })
        });
        let second_way = branches.rejoins.first().filter(|_| branches.rejoins.len() <= MOST_SLIPS);
        let places = [
            (Reason::Outside, outside),
            (Reason::FarEnd, far_end),
            (Reason::Clutter, clutter),
            (Reason::FaintWalls, attempt.faint_wall),
            (Reason::OddDoor, odd_door),
            (Reason::SecondWay, second_way.copied()),
        ];
        places.into_iter().find_map(|(reason, at)| Some(Doubt { reason, at: at? }))
    }

    /// Where the route runs over ink that was set aside, and that is wide enough to be a wall.
    fn hidden_place(&self, route: &[Point], attempt: &Attempt) -> Option<Point> {
        let (marks, most) = (&self.known.marks, WIDEST_MARK * self.outline.half_width);
        let hides_a_wall = |step: &Line| {
            let across = (step.p1 - step.p0).normalize().turn_90();
            let reach = |way: Vec2| {
                (1..most as u32 + 2).take_while(|&n| marks.at(step.p0 + way * f64::from(n))).count()
            };
            attempt.clearance.at(step.p0) > WALLS_FRINGE
                && marks.at(step.p0)
                && (reach(across) + reach(-across)) as f64 > most
        };
        let steps = polyline::resample(route, 1.0);
        polyline::segments(&steps).find(hides_a_wall).map(|step| step.p0)
    }

    /// The end that is nearer to ink which was not taken for a wall.
    fn nearer_a_mark(&self, attempt: &Attempt, [start, finish]: [Point; 2]) -> Point {
        let away = self.known.marks.without(&attempt.walls.grown(2.0)).distances();
        if away.at(start) <= away.at(finish) { start } else { finish }
    }
}

/// How far within its `hull` a point lies.
fn depth(hull: &[Point], point: Point) -> f64 {
    let gaps = polyline::segments(hull).map(|side| closest_on(side, point).distance(point));
    gaps.fold(f64::INFINITY, f64::min)
}

impl Doubt {
    pub fn warning(self) -> Problem {
        let near = format!("near {:.0},{:.0}", self.at.x, self.at.y);
        let (message, cure) = match self.reason {
            Reason::Clutter => (
                format!("a picture or a mark {near} may hide a wall or a door"),
                "set `start` and `finish`, or `crop` it away",
            ),
            Reason::FaintWalls => (
                format!("some of the maze's walls are very faint, such as one {near}"),
                "go over the faint walls with a pen",
            ),
            Reason::Outside => (
                format!("the route may lie outside the maze {near}"),
                "set `crop` to leave out any frame",
            ),
            Reason::OddDoor => (
                format!("the opening {near} may be only a faint stretch of the border"),
                "set `start` and `finish`",
            ),
            Reason::FarEnd => (
                format!("the route stops short of the end that was given {near}"),
                "move that end into a corridor, or go over the walls there with a pen",
            ),
            Reason::SecondWay => (
                format!("the maze has a second way {near}, so a wall may have been missed"),
                "go over that wall with a pen",
            ),
        };
        Problem::new(message).hint(format!("look at the route there; if it is wrong, {cure}"))
    }
}
