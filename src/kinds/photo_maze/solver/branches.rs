//! How a route lies among the other corridors. A maze's answer has the maze on both sides of it,
//! and dead ends that lead off to all the rest.

use super::corridors::Corridors;
use super::refusal::Refusal;
use crate::geometry::{Point, Vec2, polyline, rotation};
use crate::pixels::{Piece, Touch};

/// In half-widths: the room that only open space has, and the most that a corridor usually has.
const OPEN_SPACE: f64 = 2.2;
const CORRIDOR: f64 = 1.1;
/// In half-widths: the least distance between two forks.
const FORKS_APART: f64 = 2.5;
/// In square half-widths. Anything smaller beside a route is only a corner that it cut.
const LEAST_BRANCH: f64 = 3.0;
/// The share of a route that may have no more than one line between it and the picture's edge.
const MOST_ON_EDGE: f64 = 0.75;
/// The share of all corridors that an answer leads to.
pub const LEAST_REACHED: f64 = 0.45;

pub struct Branches {
    /// The share of all corridors.
    pub reached: f64,
    /// Where a branch that has left the route meets it again.
    pub rejoins: Vec<Point>,
}

impl Corridors<'_> {
    /// Refuses a route that goes round the maze: within a frame, or under a title.
    pub fn among_walls(&self, route: Vec<Point>) -> Result<Vec<Point>, Refusal> {
        let steps = polyline::resample(&route, self.half_width);
        let is_outside = self.share_wider(&steps, OPEN_SPACE) > 1.0 / 3.0
            || self.is_roomy(&route)
                && (self.share_on_edge(&steps) > MOST_ON_EDGE
                    || self.branches(&route).reached < LEAST_REACHED);
        if is_outside { Err(Refusal::RoundTheOutside(steps[steps.len() / 2])) } else { Ok(route) }
    }

    /// Most of it is wider than the maze's corridors are.
    pub fn is_roomy(&self, route: &[Point]) -> bool {
        self.share_wider(&polyline::resample(route, self.half_width), CORRIDOR) > 0.5
    }

    pub fn branches(&self, route: &[Point]) -> Branches {
        let (half_width, mut trodden) = (self.half_width, self.open.like(false));
        for step in polyline::resample(route, half_width / 2.0) {
            trodden.dab(step, f64::from(self.clearance.at(step)) + 0.5);
        }
        let verge = trodden.grown(1.5);
        let mut branches = self.open.without(&trodden).pieces(Touch::Sides);
        branches.retain(|branch| {
            branch.area() as f64 > LEAST_BRANCH * half_width * half_width
                && branch.share_in(&verge) > 0.0
        });
        let reached = branches.iter().map(Piece::area).sum::<usize>();
        let forks = self.open.of_pieces(&branches).and(&verge).pieces(Touch::Corners);
        let rejoins =
            branches.iter().flat_map(|branch| self.forks_into(branch, &forks).split_off(1));
        Branches {
            reached: (reached + self.open.and(&trodden).count()) as f64 / self.open.count() as f64,
            rejoins: rejoins.collect(),
        }
    }

    /// One place for each. Blur can break a fork into several pieces.
    fn forks_into(&self, branch: &Piece, forks: &[Piece]) -> Vec<Point> {
        let (own, mut places) = (self.open.of_pieces([branch]), Vec::<Point>::new());
        for fork in forks.iter().filter(|fork| fork.share_in(&own) > 0.0) {
            let at = fork.bounds().center();
            if places.iter().all(|other| other.distance(at) > FORKS_APART * self.half_width) {
                places.push(at);
            }
        }
        places
    }

    fn share_wider(&self, steps: &[Point], half_widths: f64) -> f64 {
        let is_wider =
            |&&step: &&Point| f64::from(self.clearance.at(step)) > half_widths * self.half_width;
        steps.iter().filter(is_wider).count() as f64 / steps.len() as f64
    }

    fn share_on_edge(&self, steps: &[Point]) -> f64 {
        let turns = [60.0, 90.0, 120.0, -60.0, -90.0, -120.0].map(rotation);
        let is_on_edge = |step: &&[Point]| {
            let way = (step[1] - step[0]).normalize().to_point();
            turns.iter().any(|&turn| self.lines_crossed(step[0], (turn * way).to_vec2()) <= 1)
        };
        steps.windows(2).filter(is_on_edge).count() as f64 / (steps.len() - 1) as f64
    }

    /// On the way to the picture's edge.
    fn lines_crossed(&self, from: Point, way: Vec2) -> usize {
        let steps = (0..).map(|step| from + way * (0.7 * f64::from(step)));
        let steps = steps.take_while(|&step| self.open.bounds().contains(step));
        let on_wall: Vec<_> = steps.map(|step| self.clearance.at(step) == 0.0).collect();
        on_wall.windows(2).filter(|pair| !pair[0] && pair[1]).count()
    }
}
