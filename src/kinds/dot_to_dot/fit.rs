//! Chooses the places for the dots: the cheapest way round the outline in just so many steps.
//!
//! A step costs more the further the outline strays from it, so corners get dots. It may also cut
//! across a limb, which is then printed ready-drawn, at a price for each millimetre.

use rand::RngExt;

use super::figure::distance_from;
use super::outline::Outline;
use super::ready::{LEAVES_LINE, is_limb};
use crate::geometry::Line;
use crate::seed::Rng;

/// Prices for a millimetre of outline, where 1 is that of straying as far as is allowed.
const LIMB: f64 = 0.9;
/// A line across a bay, as from foot to foot, is one that the picture does not have.
const BAY: f64 = 3.5;
/// For the child's own line where it crosses either.
const CUT: f64 = 2.5;
/// Spreads the dots along straight stretches.
const EVENNESS: f64 = 0.035;
/// The most that chance adds to a dot, and that a corner takes off, for a millimetre of usual step.
const CHANCE: f64 = 0.02;
const CORNER: f64 = 0.08;
/// What a favoured place takes off, in the same way.
const FAVOUR: f64 = 0.5;
/// The longest step, in usual steps, and the most of the outline that one may pass by.
const LONGEST: f64 = 3.2;
const MOST_PASSED: f64 = 0.36;

/// For each place, the places that one step leads to: how far on each is, and at what cost.
#[derive(Clone)]
pub struct Steps(Vec<Vec<(usize, f32)>>);

impl Steps {
    pub fn new(outline: &Outline, dots: usize, gap: f64, rng: &mut Rng) -> Self {
        let (places, usual) = (&outline.places, outline.length / dots as f64);
        let furthest = (MOST_PASSED * places.len() as f64) as usize;
        let lengths = gap * gap..=(LONGEST * usual).powi(2);
        let free_ahead = |from: usize, ahead: usize| places[(from + ahead) % places.len()].is_free;
        let from = |from: usize| {
            let own = rng.random_range(0.0..CHANCE) + CORNER * (2.0 - places[from].sharpness);
            let step = |ahead: usize| {
                let to = &places[(from + ahead) % places.len()];
                let squared = places[from].at.distance_squared(to.at);
                (places[from].is_free && to.is_free && lengths.contains(&squared)).then(|| {
                    let cost = straying(outline, from, ahead) + EVENNESS * squared / usual;
                    (ahead, (cost + own * usual) as f32)
                })
            };
            let mut steps: Vec<_> = (1..=furthest).filter_map(step).collect();
            // A stretch with no free place is crossed in one step, however long that is.
            let across = (1..places.len() / 2).find(|&ahead| free_ahead(from, ahead));
            let is_long = |&ahead: &usize| {
                places[from].at.distance_squared(places[(from + ahead) % places.len()].at)
                    > *lengths.end()
                    || ahead > furthest
            };
            if let Some(ahead) = across.filter(|_| places[from].is_free).filter(is_long) {
                steps.push((ahead, straying(outline, from, ahead) as f32));
                steps.sort_by_key(|step| step.0);
            }
            steps
        };
        Self((0..places.len()).map(from).collect())
    }

    /// No dot will stand here.
    pub fn ban(&mut self, place: usize) {
        self.0[place].clear();
    }

    /// Dots will stand here unless that costs much more.
    pub fn favour(&mut self, place: usize, usual_step: f64) {
        self.0[place].iter_mut().for_each(|step| step.1 -= (FAVOUR * usual_step) as f32);
    }

    pub fn leads_on(&self, place: usize) -> bool {
        !self.0[place].is_empty()
    }

    /// The places of `dots` dots, from `start` on. `None` if they do not fit.
    pub fn cheapest(&self, start: usize, dots: usize) -> Option<Vec<usize>> {
        let count = self.0.len();
        // For each dot and each distance from the start, the best distance for the dot before.
        let mut before = vec![vec![0; count + 1]; dots];
        let mut costs = vec![f32::INFINITY; count + 1];
        costs[0] = 0.0;
        for before in &mut before {
            let mut next = vec![f32::INFINITY; count + 1];
            for from in (0..count).filter(|&from| costs[from].is_finite()) {
                for &(ahead, cost) in &self.0[(start + from) % count] {
                    let Some(best) = next.get_mut(from + ahead) else { break };
                    if costs[from] + cost < *best {
                        (*best, before[from + ahead]) = (costs[from] + cost, from);
                    }
                }
            }
            costs = next;
        }
        let mut reached = count;
        let back = before.iter().rev().map(|before| {
            reached = before[reached];
            (start + reached) % count
        });
        let mut places: Vec<_> = back.collect();
        places.reverse();
        costs[count].is_finite().then_some(places)
    }
}

/// A stretch of the outline that has left the step's line.
struct Detour {
    /// Counted from the step's start.
    first: usize,
    depth: f64,
    /// What it costs if it is not printed.
    error: f64,
    /// Positive inside the child's line.
    side: f64,
}

fn straying(outline: &Outline, from: usize, ahead: usize) -> f64 {
    let count = outline.places.len();
    let place =
        |by: usize| &outline.places[if from + by < count { from + by } else { from + by - count }];
    let (line, each) = (Line::new(place(0).at, place(ahead).at), outline.length / count as f64);
    let (mut cost, mut detour) = (0.0, None::<Detour>);
    for by in 1..=ahead {
        let (at, allowed) = (place(by).at, place(by).stray);
        let off = distance_from(line, at);
        let error = each * (off / allowed).powi(2);
        if off > LEAVES_LINE * outline.stray {
            let detour =
                detour.get_or_insert(Detour { first: by, depth: 0.0, error: 0.0, side: 0.0 });
            detour.depth = detour.depth.max(off);
            detour.error += error;
            detour.side += (line.p1 - line.p0).cross(at - line.p0);
            continue;
        }
        cost += error;
        if let Some(Detour { first, depth, error, side }) = detour.take() {
            let base = place(first - 1).at.distance_squared(at).sqrt();
            let price = if side > 0.0 { BAY } else { LIMB };
            let printed = price * (each * (by - first) as f64 + CUT * base);
            cost += if is_limb(depth, base, outline.stray) { printed } else { error };
        }
    }
    cost
}
