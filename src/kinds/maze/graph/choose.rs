//! Carves several candidates, and improves the one that best suits the age.

use petgraph::graph::{EdgeIndex, NodeIndex};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::carve::Carving;
use super::improve::Improver;
use super::links::Links;
use super::merit::Aims;
use super::tree::Tree;
use super::{Algorithm, End, Graph, Measured, QuickRng, Targets};
use crate::seed::Rng;

/// Cells to carve in all, in a round of candidates. Small mazes get more tries.
const CELLS_A_ROUND: usize = 4000;
const CANDIDATES_A_ROUND: (usize, usize) = (6, 150);
/// Swaps tried on a round's best: so many for its looks, and up to so many to bring it near its aims.
const SWAPS: (usize, usize) = (100, 600);
const MOST_ROUNDS: usize = 8;
/// After this many more, anything in the band will do.
const CHOOSY_ROUNDS: usize = 1;
/// With less than this share of the least decisions by then, a roomier outline is the quicker cure.
const WITHIN_REACH: f64 = 0.9;
/// Each carving is rated for up to this many exits.
const EXITS_TRIED: usize = 10;
/// The chance that a corridor carries on. Less gives more forks, at some cost in flow, so the
/// lower end falls with each round.
const PERSISTENCE: (f64, f64) = (0.88, 0.97);
const PERSISTENCE_A_ROUND: f64 = 0.04;
/// An effort within this ratio of the aim ends the search.
const NEAR_EFFORT: f64 = 1.12;

pub struct Choice {
    pub passages: Vec<EdgeIndex>,
    /// Places in [`Chooser::ends`].
    pub ends: [usize; 2],
    pub measured: Measured,
    pub(super) merit: f64,
}

pub struct Chooser<'a> {
    pub graph: &'a Graph,
    pub ends: &'a [End],
    /// Whether these two may be the entrance and the exit.
    pub may_pair: &'a dyn Fn(usize, usize) -> bool,
    pub algorithm: Algorithm,
    pub targets: &'a Targets,
    pub goals_on_route: bool,
    /// Whether to carry on though the band seems out of reach.
    pub persists: bool,
}

/// What every candidate of one maze has in common.
struct Shared<'a> {
    links: Links<'a>,
    aims: Aims<'a>,
    /// The rooms that the route must pass through.
    stops: Vec<NodeIndex>,
    corridors: Vec<NodeIndex>,
    entrances: Vec<usize>,
}

impl Chooser<'_> {
    /// The best candidate, which is outside the band only if none is inside.
    pub fn choose(&self, rng: &mut Rng) -> Option<Choice> {
        let (graph, rng) = (self.graph, &mut QuickRng::from_rng(rng));
        let (rooms, corridors) = graph.node_indices().partition(|&cell| graph[cell].is_room);
        let (stops, detours) =
            if self.goals_on_route { (rooms, Vec::new()) } else { (Vec::new(), rooms) };
        let entrances = (0..self.ends.len()).filter(|&end| self.exits_from(end).next().is_some());
        let shared = Shared {
            links: Links::of(graph),
            aims: Aims::new(graph, self.targets, detours, rng),
            stops,
            corridors,
            entrances: entrances.collect(),
        };
        let mut best: Option<Choice> = None;
        for round in 0..MOST_ROUNDS {
            let found = self.best_of(round, &shared, rng);
            let found = found.map(|choice| self.improved(choice, &shared.aims, rng));
            best = [best, found].into_iter().flatten().max_by(|a, b| a.merit.total_cmp(&b.merit));
            if best.as_ref().is_some_and(|best| {
                self.will_do(best.measured, round, &shared.aims)
                    || self.is_hopeless(best.measured, round)
            }) {
                break;
            }
        }
        best
    }

    fn best_of(&self, round: usize, shared: &Shared, rng: &mut QuickRng) -> Option<Choice> {
        let (fewest, most) = CANDIDATES_A_ROUND;
        let mut best: Option<Choice> = None;
        for number in 0..(CELLS_A_ROUND / self.graph.node_count()).clamp(fewest, most) {
            // The algorithm alone gives short routes, so some are led round the maze for it, and
            // most once it has fallen short.
            let led = if round == 0 { number % 3 == 2 } else { number % 4 > 0 };
            let to_beat = best.as_ref().map_or(f64::NEG_INFINITY, |best| best.merit);
            best = self.candidate(led, round, shared, to_beat, rng).or(best);
        }
        best
    }

    fn improved(&self, choice: Choice, aims: &Aims, rng: &mut QuickRng) -> Choice {
        let ends = choice.ends.map(|end| self.ends[end]);
        let mut improver = Improver::new(self.graph, aims, ends, choice);
        for swap in 0..SWAPS.1 {
            if swap >= SWAPS.0 && self.will_do(improver.choice.measured, 0, aims) {
                break;
            }
            improver.try_swap(rng);
        }
        improver.choice
    }

    fn will_do(&self, measured: Measured, round: usize, aims: &Aims) -> bool {
        let is_near = measured.decisions.abs_diff(aims.decisions) <= 1 + aims.decisions / 8
            && (1.0 / NEAR_EFFORT..NEAR_EFFORT).contains(&(measured.effort() / aims.effort));
        self.targets.decisions.contains(&measured.decisions) && (is_near || round >= CHOOSY_ROUNDS)
    }

    fn is_hopeless(&self, best: Measured, round: usize) -> bool {
        let least = f64::from(*self.targets.decisions.start());
        !self.persists
            && round >= CHOOSY_ROUNDS
            && f64::from(best.decisions + 1) < WITHIN_REACH * least
    }

    fn exits_from(&self, entrance: usize) -> impl Iterator<Item = usize> + '_ {
        (0..self.ends.len()).filter(move |&exit| (self.may_pair)(entrance, exit))
    }

    /// `None` unless its merit is above `to_beat`.
    fn candidate(
        &self,
        led: bool,
        round: usize,
        shared: &Shared,
        mut to_beat: f64,
        rng: &mut QuickRng,
    ) -> Option<Choice> {
        let Shared { links, aims, corridors, .. } = shared;
        let entrance = *shared.entrances.choose(rng)?;
        let first = self.ends[entrance];
        let mut exits: Vec<_> = self.exits_from(entrance).collect();
        exits.shuffle(rng);
        let last = self.ends[*exits.first()?].cell;
        let mut stops = shared.stops.clone();
        if led {
            let count = rng.random_range(1..=1 + aims.decisions as usize / 4);
            let waypoints = corridors.sample(rng, count);
            stops.extend(waypoints.filter(|&&cell| cell != first.cell && cell != last));
        }
        exits.truncate(if stops.is_empty() { EXITS_TRIED } else { 1 });
        let carving = match stops[..] {
            [] => Carving::from(links, *corridors.choose(rng)?),
            _ => self.way_through(links, first.cell, &stops, last, rng)?,
        };
        let persistence =
            rng.random_range(PERSISTENCE.0 - PERSISTENCE_A_ROUND * round as f64..PERSISTENCE.1);
        let passages = carving.finish(self.algorithm, persistence, rng)?;

        let (tree, flow) =
            (Tree::new(self.graph, &passages, first.cell), aims.rate_flow(&passages));
        let (mut best, mut way) = (None, Vec::new());
        for exit in exits {
            way.clear();
            way.extend(tree.way_back(self.ends[exit].cell));
            let looks = flow + aims.rate_travel([first, self.ends[exit]]);
            if let Some((merit, measured)) = aims.rate(&tree, &way, to_beat - looks) {
                (to_beat, best) = (merit + looks, Some((exit, measured)));
            }
        }
        let (exit, measured) = best?;
        Some(Choice { passages, ends: [entrance, exit], measured, merit: to_beat })
    }

    fn way_through<'l>(
        &self,
        links: &'l Links,
        entrance: NodeIndex,
        stops: &[NodeIndex],
        exit: NodeIndex,
        rng: &mut QuickRng,
    ) -> Option<Carving<'l>> {
        let mut carving = Carving::from(links, entrance);
        let mut ahead = [stops, &[exit]].concat();
        let mut here = entrance;
        while !ahead.is_empty() {
            let remoteness =
                |cell: NodeIndex| (self.graph[cell].middle - self.graph[here].middle).length();
            let next = (0..ahead.len() - 1)
                .map(|i| (remoteness(ahead[i]) * rng.random_range(1.0..2.0), i))
                .min_by(|a, b| a.0.total_cmp(&b.0));
            let next = ahead.remove(next.map_or(0, |(_, i)| i));
            let optional = next != exit && !self.graph[next].is_room;
            match carving.lead(here, next, &ahead, rng) {
                Some(()) => here = next,
                None if optional => {}
                None => return None,
            }
        }
        Some(carving)
    }
}
