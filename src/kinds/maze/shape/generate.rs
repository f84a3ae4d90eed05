//! One attempt at a maze, from silhouette to answer.

use std::sync::Arc;

use super::cells::Cells;
use super::doors::{self, Surroundings};
use super::layers::Floor;
use super::outline::{self, Fitting};
use super::prepared::Prepared;
use super::sheet::{Role, Sheet};
use super::tactics::Tactics;
use super::{Ground, Shaped, cuts, islands, layers, parts, rooms, strokes};
use crate::diagnostic::Problem;
use crate::geometry::{FLATNESS, Rect, polyline};
use crate::kinds::maze::figure::{self, Maze, Room, Wall};
use crate::kinds::maze::graph::{Chooser, End};
use crate::kinds::maze::measures::Measures;
use crate::kinds::maze::route::Route;
use crate::puzzle::Setback;
use crate::seed::Rng;

const RECUTS: usize = 3;

/// The picture in its frame, with only its edges drawn.
struct Fitted<'a> {
    prepared: Arc<Prepared>,
    sheet: Sheet<'a>,
    surroundings: Surroundings<'a>,
}

/// Everything that is drawn before a door is opened.
pub struct Uncarved<'a> {
    pub prepared: Arc<Prepared>,
    pub sheet: Sheet<'a>,
    /// `None` if some cannot be reached.
    pub cells: Option<Cells>,
    surroundings: Surroundings<'a>,
    rooms: Vec<Room>,
}

/// Cuts can leave a small ring no stretch for a door, and other cuts are cheaper than a new outline.
fn cut_up<'a>(layered: &Sheet<'a>, rng: &mut Rng) -> (Sheet<'a>, Option<Cells>) {
    let mut tries = 1..RECUTS;
    loop {
        let mut sheet = layered.clone();
        cuts::add(&mut sheet, rng);
        let cells = Cells::of(&sheet, rng);
        if cells.is_some() || tries.next().is_none() {
            return (sheet, cells);
        }
    }
}

impl Shaped<'_> {
    pub fn generate(
        &self,
        frame: Rect,
        measures: &Measures,
        attempt: u32,
        rng: &mut Rng,
    ) -> Result<Maze, Setback> {
        self.carve(self.uncarved(frame, measures, attempt, rng)?, frame, attempt, rng)
    }

    pub(super) fn uncarved<'a>(
        &self,
        frame: Rect,
        measures: &'a Measures,
        attempt: u32,
        rng: &mut Rng,
    ) -> Result<Uncarved<'a>, Setback> {
        let tactics = self.tactics(attempt);
        let Fitted { prepared, mut sheet, surroundings } =
            self.fit(frame, measures, tactics, rng)?;
        let (count, radius) = (self.recipe.goal_count(), self.recipe.room_radius(measures, frame));
        if count == 0 {
            prepared.fill(&mut sheet);
            let (sheet, cells) = cut_up(&sheet, rng);
            return Ok(Uncarved { prepared, sheet, cells, surroundings, rooms: Vec::new() });
        }
        let face = self.picture.anatomy().face.transformed(prepared.outline.placement);
        let mut parted = sheet.clone();
        parts::add(&mut parted, &prepared.borders);
        // Among wide corridors, where the rooms fall decides how much maze is left between them.
        let tries = (measures.pitch / 2.8) as usize;
        let divided = (0..tries.max(1)).filter_map(|_| {
            let mut drawn = parted.clone();
            // Rooms keep off the borders if they can, and else break them.
            if rooms::add(&mut drawn, count, radius, &face, rng).is_some() {
                layers::add(&mut drawn, prepared.parted(&parted));
            } else {
                drawn = sheet.clone();
                rooms::add(&mut drawn, count, radius, &face, rng)?;
                parts::add(&mut drawn, &prepared.borders);
                let floor = Floor::new(parts::slit(&prepared.plan.floor, &drawn));
                layers::add(&mut drawn, &floor);
            }
            Some(cut_up(&drawn, rng))
        });
        let (sheet, cells) = divided
            .max_by_key(|(_, cells)| cells.as_ref().map(|cells| cells.graph.node_count()))
            .ok_or_else(|| {
                let message = format!(
                    "{count} goal rooms do not fit in `{}` with {} mm corridors",
                    self.picture.name, measures.clear
                );
                Setback::Unlucky(
                    Problem::new(message)
                        .hint("ask for fewer or smaller goals, or choose a plumper shape"),
                )
            })?;
        let rooms = sheet
            .rooms
            .iter()
            .map(|room| Room {
                centre: room.center,
                radius,
                on_route: self.recipe.goals_on_route(),
            })
            .collect();
        Ok(Uncarved { prepared, sheet, cells, surroundings, rooms })
    }

    fn carve(
        &self,
        uncarved: Uncarved,
        frame: Rect,
        attempt: u32,
        rng: &mut Rng,
    ) -> Result<Maze, Setback> {
        let Uncarved { prepared, sheet, cells, surroundings, rooms } = uncarved;
        let measures = sheet.measures;
        let cells = cells.ok_or_else(|| self.cramped("some of its cells cannot be reached"))?;
        let places = doors::places(&sheet, &cells, &surroundings);
        let ends: Vec<_> =
            places.iter().map(|place| End { cell: place.cell, at: place.gate.middle() }).collect();
        let least_apart = doors::least_apart(&sheet.curves[0]);
        let are_far = |entrance: usize, exit: usize| {
            let [a, b] = [places[entrance].gate, places[exit].gate];
            (a.ends[0] - b.ends[0]).length() >= least_apart
                && (a.marker.picture - b.marker.picture).length() > 3.0 * a.marker.radius
        };
        let chooser = Chooser {
            graph: &cells.graph,
            ends: &ends,
            may_pair: &are_far,
            algorithm: measures.algorithm,
            targets: &measures.targets,
            goals_on_route: self.recipe.goals_on_route(),
            persists: self.tactics(attempt).persists,
        };
        let choice = chooser
            .choose(rng)
            .ok_or_else(|| self.cramped("no route links an entrance, the goals and an exit"))?;
        let least =
            if self.tactics(attempt).settles { 1 } else { *measures.targets.decisions.start() };
        if choice.measured.decisions < least {
            return Err(self.cramped("it leaves too few forks to be a puzzle"));
        }
        let mut walls = strokes::build(&cells, &places, &choice, measures, frame);
        walls.0.extend(prepared.rim.iter().map(|line| Wall {
            line: polyline::simplify(line, FLATNESS),
            width: measures.outline,
        }));
        let gates = choice.ends.map(|end| places[end].gate);
        let route = Route::find(&walls, &gates, &rooms, measures)
            .ok_or_else(|| self.cramped("a corridor is too narrow"))?;
        Ok(Maze {
            walls,
            gates,
            rooms,
            bridges: Vec::new(),
            props: Vec::new(),
            scenery: Vec::new(),
            route,
            clear_width: measures.clear,
            pitch: measures.pitch,
            measured: choice.measured,
            targets: measures.targets.clone(),
            ground: figure::Ground::Shape(Ground {
                placement: prepared.outline.placement,
                body: prepared.outline.body.clone(),
                kept: prepared.plan.kept.clone(),
                crossed: prepared.crossed.clone(),
                loose: prepared.outline.loose.clone(),
            }),
            attempt,
        })
    }

    /// The largest outline that leaves space for both markers.
    fn fit<'a>(
        &self,
        frame: Rect,
        measures: &'a Measures,
        tactics: Tactics,
        rng: &mut Rng,
    ) -> Result<Fitted<'a>, Setback> {
        let cell = measures.pitch * measures.wall_spacing.min(2.0 * measures.pitch);
        let room = std::f64::consts::PI
            * (self.recipe.room_radius(measures, frame) + measures.pitch / 3.0).powi(2);
        // Each decision needs a deep branch, and a long route leaves less room for those.
        let decisions = f64::from(*measures.targets.decisions.start());
        let least_area = cell * (26.0 + decisions * (8.0 + 0.6 * decisions))
            + room * self.recipe.goal_count() as f64;
        let turn = self
            .turn
            .unwrap_or_else(|| outline::best_turn(self.picture, frame, tactics.needs_space));
        let fitting = Fitting {
            picture: self.picture,
            measures,
            turn,
            least_area: least_area.min(0.4 * frame.area()),
        };

        let thinnest = || fitting.shared_outline(frame, 0).map_or(0, |outline| outline.border);
        let mut border = if tactics.fatter > 0 { thinnest() + tactics.fatter } else { 0 };
        for shrink in (tactics.shrink..).take(8) {
            let inner = frame.inset(-frame.size().min_side() * 0.02 * f64::from(shrink));
            let Some(prepared) = fitting.prepared(inner, border, tactics) else { break };
            let Prepared { outline, plan, .. } = &*prepared;
            border = outline.border;
            let mut sheet = Sheet::new(frame, measures);
            plan.floor.rings().iter().for_each(|ring| sheet.add_ring(ring, Role::Edge));
            let surroundings = Surroundings::new(outline, &plan.kept, frame, measures);
            if let Some(doorways) =
                sheet.curves.first().and_then(|edge| surroundings.two_doorways(edge, rng))
            {
                sheet.doorways = doorways.into();
                islands::tie(&mut sheet);
                return Ok(Fitted { prepared, sheet, surroundings });
            }
        }
        Err(self.cramped("there is no space for an entrance and an exit far apart"))
    }

    fn tactics(&self, attempt: u32) -> Tactics {
        Tactics::of(
            attempt,
            self.recipe.overrides.layer_spacing.or(self.recipe.overrides.wall_spacing).is_some(),
        )
    }

    fn cramped(&self, reason: &str) -> Setback {
        self.recipe.cramped(&format!("`{}`", self.picture.name), reason)
    }
}
