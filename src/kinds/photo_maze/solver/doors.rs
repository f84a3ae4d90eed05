//! Reads a maze as it stands, and then, if that fails, with its doors cleared of what hides them.

use super::attempt::{Attempt, Solver};
use super::doubt::Doubt;
use super::outline::Outline;
use super::refusal::Refusal;
use super::{ROLLER, clutter, marks};
use crate::geometry::Point;
use crate::pixels::{Grid, Mask, Touch};

/// In half-widths. A gap with more room than this is where a picture hid the border, not a door.
const WIDEST_DOOR: f64 = 1.5;
/// In half-widths: a cell with its walls, and the fringe that is cut with them.
const LARGEST_DOT: f64 = 6.0;

impl Solver<'_> {
    /// With the ink that it was read from. Any refusal is that of the maze as it stands.
    pub fn verdict(&mut self, chosen: Option<u8>) -> (Attempt, Grid<u8>, Option<Doubt>) {
        let plain = self.read(chosen);
        let cleared = plain.route.is_err().then(|| self.cleared(&plain, chosen)).flatten();
        let was_cleared = cleared.is_some();
        let (attempt, ink) = cleared.unwrap_or_else(|| (plain, self.ink.clone()));
        let doubt = self.doubt(&attempt, was_cleared);
        (attempt, ink, doubt)
    }

    fn cleared(&mut self, plain: &Attempt, chosen: Option<u8>) -> Option<(Attempt, Grid<u8>)> {
        let cut = clutter::beyond_the_maze(&self.outline, &self.ink);
        let Some(cut) = cut.and_then(|cut| self.sparing_dots(cut)) else {
            return self.by_marks(plain, chosen);
        };
        let mut bare = self.without(&cut);
        let attempt = bare.read(chosen);
        if attempt.route.is_ok() {
            bare.through_true_doors(attempt)
        } else {
            bare.by_marks(&attempt, chosen)
        }
    }

    /// A coloured dot that fills a corner cell looks like a picture on the border, but the pen
    /// goes round it. `None` if nothing else is cut.
    fn sparing_dots(&self, mut cut: Mask) -> Option<Mask> {
        let Self { ink, outline, insides, .. } = self;
        let mut small = cut.pieces(Touch::Corners);
        small.retain(|piece| piece.extent() < LARGEST_DOT * outline.half_width);
        if !small.is_empty() {
            let foreign = self.known.hues.foreign(ink, outline, &insides.full);
            let pen = outline.walls.without(&foreign);
            let penned = pen.enclosure(ROLLER * outline.half_width).and(&foreign);
            for piece in small {
                let colored = piece.share_in(&foreign);
                cut.paint(&piece, colored == 0.0 || piece.share_in(&penned) < 0.9 * colored);
            }
        }
        (cut.count() > 0).then_some(cut)
    }

    fn without(&self, cut: &Mask) -> Self {
        let [walls, sure_walls] =
            [&self.outline.walls, &self.outline.sure_walls].map(|walls| walls.without(cut));
        let ink = self.ink.zip(cut, |ink, cut| if cut { 0 } else { ink });
        Self::new(self.known, Outline { walls, sure_walls, ..self.outline }, ink)
    }

    fn through_true_doors(self, attempt: Attempt) -> Option<(Attempt, Grid<u8>)> {
        let Ok(&[start, .., finish]) = attempt.route.as_deref() else { return None };
        let is_true = |(end, given): (Point, Option<Point>)| {
            given.is_some()
                || f64::from(attempt.clearance.at(end)) < WIDEST_DOOR * self.outline.half_width
        };
        [start, finish]
            .into_iter()
            .zip(self.known.given)
            .all(is_true)
            .then_some((attempt, self.ink))
    }

    /// A route with the marks that plug the doors rubbed out, or one to a goal that is marked.
    fn by_marks(&mut self, failed: &Attempt, chosen: Option<u8>) -> Option<(Attempt, Grid<u8>)> {
        if matches!(failed.route, Err(Refusal::SeveralOpenings(_))) {
            return None;
        }
        let (outline, inside) = (&self.outline, &self.insides.full);
        let foreign = self.known.hues.foreign(&self.ink, outline, inside);
        let unplugged =
            marks::plugs(&self.ink, &foreign, outline, self.known.given).and_then(|plugs| {
                let unplugged = self.without(&plugs);
                let attempt = unplugged.read(chosen);
                unplugged.through_true_doors(attempt)
            });
        if !matches!(failed.route, Err(Refusal::OneOpening(_))) {
            return unplugged;
        }
        self.goal = marks::goal(&self.ink, &foreign, outline, inside);
        let to_goal = self.goal.map(|_| self.read(chosen)).filter(|attempt| attempt.route.is_ok());
        self.goal = None;
        // With both, there is no telling which is meant.
        to_goal.map(|attempt| (attempt, self.ink.clone())).xor(unplugged)
    }
}
