//! Solves the maze with one choice of which pixels are ink.

use super::corridors::Corridors;
use super::marks::Hues;
use super::outline::Outline;
use super::refusal::Refusal;
use super::tidy::Tidier;
use super::witness::Witness;
use super::{NARROWEST, ROLLER, WIDEST_PINHOLE};
use crate::geometry::{Point, polyline};
use crate::pixels::{Grid, Mask};

/// All that stays the same from one attempt to the next.
pub struct Solver<'a> {
    pub known: &'a Known<'a>,
    pub ink: Grid<u8>,
    pub outline: Outline,
    pub insides: Insides,
    /// Where a maze with one door ends.
    pub goal: Option<Point>,
}

/// What is known of a maze however it is read.
pub struct Known<'a> {
    pub hues: Hues<'a>,
    pub witness: Witness,
    /// The firm ink, before any mark was rubbed out.
    pub marks: Mask,
    pub given: [Option<Point>; 2],
    pub tidy: f64,
}

/// The maze as read at one threshold.
#[derive(Clone)]
pub struct Attempt {
    pub threshold: u8,
    /// What was taken for ink.
    pub marked: Mask,
    pub walls: Mask,
    pub clearance: Grid<f32>,
    pub inside: Mask,
    pub route: Result<Vec<Point>, Refusal>,
    /// The route needs a gap that is usually shut.
    pub is_tight: bool,
    /// Where an earlier route crossed one.
    pub faint_wall: Option<Point>,
}

pub struct Insides {
    pub full: Mask,
    /// For finding openings: without the porches that stray strokes make. There is none if that
    /// would leave out part of the maze.
    snug: Option<Mask>,
    /// Less a strip along the edge, where arrows lie.
    core: Mask,
    /// With the surroundings. Ink beyond is no wall even if it is joined to one, as a frame may be.
    near: Mask,
}

impl Insides {
    fn of(outline: &Outline, wants_snug: bool) -> Self {
        let (full, snug) = rayon::join(
            || outline.walls.enclosure(ROLLER * outline.half_width),
            || wants_snug.then(|| outline.sure_walls.enclosure(ROLLER / 2.0 * outline.half_width)),
        );
        let walls = outline.walls.as_piece();
        let snug =
            snug.filter(|snug| snug.count() > full.count() * 2 / 3 && walls.share_in(snug) > 0.93);
        let (core, near) = rayon::join(
            || full.shrunk_by(outline.half_width / 2.0),
            || full.grown(ROLLER * outline.half_width),
        );
        Self { full, snug, core, near }
    }
}

impl<'a> Solver<'a> {
    pub fn new(known: &'a Known, outline: Outline, ink: Grid<u8>) -> Self {
        let insides = Insides::of(&outline, known.given.contains(&None));
        Self { known, ink, outline, insides, goal: None }
    }

    pub fn at_threshold(&self, threshold: u8) -> Attempt {
        self.attempt(threshold, self.ink.map(|ink| ink > threshold))
    }

    pub fn attempt(&self, threshold: u8, marked: Mask) -> Attempt {
        let Insides { full, snug, core, near } = &self.insides;
        let ends = self.known.given.into_iter().chain([self.goal]).flatten().collect();
        let walls = Tidier { outline: &self.outline, core, ends, strength: self.known.tidy }
            .walls(&marked)
            .and(near);
        let clearance = walls.clearances();
        let within = |inside| self.route_within(inside, &clearance);
        let (inside, (route, is_tight)) = match snug.as_ref().map(|snug| (snug, within(snug))) {
            Some(solved @ (_, (Ok(_), _))) => solved,
            _ => (full, within(full)),
        };
        Attempt {
            threshold,
            marked,
            walls,
            inside: inside.clone(),
            clearance,
            route,
            is_tight,
            faint_wall: None,
        }
    }

    /// And whether the narrowest gaps were tried.
    fn route_within(
        &self,
        inside: &Mask,
        clearance: &Grid<f32>,
    ) -> (Result<Vec<Point>, Refusal>, bool) {
        let through = |narrowest: f64| {
            let narrowest = (narrowest * self.known.tidy).min(WIDEST_PINHOLE);
            let corridors = Corridors::new(inside, clearance, self.outline.half_width, narrowest);
            let [start, finish] = corridors.ends(self.known.given, self.goal)?;
            let route = corridors.route(start, finish).ok_or(Refusal::NotConnected)?;
            if self.known.given != [None; 2] {
                return corridors.among_walls(route);
            }
            // In at one side of a blot and out at the other is no answer.
            let is_trivial = polyline::length(&route) < 0.4 * (inside.count() as f64).sqrt();
            if is_trivial {
                Err(Refusal::TooShort(route[0]))
            } else {
                corridors.among_walls(corridors.without_margins(route))
            }
        };
        match through(NARROWEST[0]) {
            settled @ (Ok(_) | Err(Refusal::SeveralOpenings(_))) => (settled, false),
            Err(_) => (through(NARROWEST[1]), true),
        }
    }
}
