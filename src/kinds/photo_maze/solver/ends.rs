//! Finds where a route starts and finishes: at gaps in the border, at a goal that is marked, or
//! where the user says.

use std::cmp::Reverse;

use super::corridors::{Corridors, flood};
use super::refusal::Refusal;
use crate::geometry::{Point, polyline};
use crate::pixels::{Mask, Piece, Touch};

/// In half-widths: how far from an opening an end may be given.
const FURTHEST_WALK: f64 = 24.0;

impl Corridors<'_> {
    /// The pixels of the start and the finish. Of two openings, the start is nearer the top left.
    pub fn ends(
        &self,
        given: [Option<Point>; 2],
        goal: Option<Point>,
    ) -> Result<[usize; 2], Refusal> {
        let mut networks = self.open.pieces(Touch::Sides);
        networks.sort_by_key(|network| Reverse(network.area()));
        // The rest are dents in the border and sealed nooks.
        let least = self.open.count() / 8;
        networks.retain(|network| network.area() > least);
        let ends = match given {
            [Some(start), Some(finish)] => {
                [self.snap(start, &networks)?, self.snap(finish, &networks)?]
            }
            [Some(start), None] => {
                self.with_other_end(self.snap(start, &networks)?, goal, &networks)?
            }
            [None, Some(finish)] => {
                let [finish, start] =
                    self.with_other_end(self.snap(finish, &networks)?, goal, &networks)?;
                [start, finish]
            }
            [None, None] => self.unaided(goal, &networks)?,
        };
        if self.is_near(ends[0], ends[1], 2.0) { Err(Refusal::SameEnds) } else { Ok(ends) }
    }

    fn unaided(&self, goal: Option<Point>, networks: &[Piece]) -> Result<[usize; 2], Refusal> {
        let openings = networks.iter().map(|network| self.openings(network));
        let openings: Vec<_> = openings.filter(|openings| !openings.is_empty()).collect();
        match &openings[..] {
            [] if networks.is_empty() => Err(Refusal::NoMaze),
            [] => Err(Refusal::NoOpenings),
            [first, _, ..] if first.len() == 1 => Err(Refusal::NotConnected),
            [first, ..] => self.with_other_end(first[0], goal, networks),
        }
    }

    fn with_other_end(
        &self,
        end: usize,
        goal: Option<Point>,
        networks: &[Piece],
    ) -> Result<[usize; 2], Refusal> {
        let network = networks.iter().find(|network| network.pixels().any(|pixel| pixel == end));
        let network = network.ok_or(Refusal::NotConnected)?;
        let (openings, doorway) = (self.openings(network), self.doorway(end));
        let others: Vec<_> = openings.iter().filter(|pixel| !doorway.contains(pixel)).collect();
        let place = |&pixel: &usize| self.open.centre_of(pixel);
        match others[..] {
            [&other] => Ok([end, other]),
            [] if openings.is_empty() => Err(Refusal::NoOpenings),
            [] => Ok([end, self.snap(goal.ok_or(Refusal::OneOpening(place(&end)))?, networks)?]),
            _ => Err(Refusal::SeveralOpenings(openings.iter().map(place).collect())),
        }
    }

    /// The middle of each gap through which `network` meets the outside.
    fn openings(&self, network: &Piece) -> Vec<usize> {
        let mouths = self.mouths().and(&self.open.of_pieces([network]));
        let mouths = mouths.pieces(Touch::Corners);
        let mut middles: Vec<_> = mouths.iter().filter_map(|m| self.widest(m.pixels())).collect();
        middles.sort_by(|&a, &b| self.clearance[b].total_cmp(&self.clearance[a]));
        // An arrow or a blot can split one gap in two. Past a dozen, the count no longer matters.
        let mut kept = 0;
        while kept < middles.len().min(12) {
            let (middle, doorway) = (middles[kept], self.doorway(middles[kept]));
            middles.retain(|other| *other == middle || !doorway.contains(other));
            kept = middles.iter().position(|&other| other == middle).unwrap_or(kept) + 1;
        }
        let width = self.open.width;
        middles.sort_by_key(|pixel| 2 * (pixel / width) + pixel % width);
        middles
    }

    /// Open pixels that touch the outdoors. A gap is no opening if more walls shut it in.
    fn mouths(&self) -> Mask {
        let beyond =
            self.inside.zip(self.clearance, |inside, room| !inside && room > self.least_clearance);
        let outdoors = beyond.of_pieces(beyond.pieces(Touch::Sides).first());
        let mut mouths = self.inside.rim();
        for pixel in mouths.pixels().collect::<Vec<_>>() {
            mouths[pixel] = self.open[pixel] && outdoors.beside(pixel).any(|next| outdoors[next]);
        }
        mouths
    }

    /// The pixels a short walk from this one.
    fn doorway(&self, pixel: usize) -> Vec<usize> {
        let across = self.open.width.min(self.open.height) as f64;
        let steps = (7.0 * self.half_width).min(across / 3.0) as usize;
        flood(&self.open, [pixel], steps, |_, next| self.open[next])
    }

    /// Drops a long run through open space from either end of a route. That is the margin between
    /// the maze and some line beside it, and the opening is the narrow place that follows.
    pub fn without_margins(&self, route: Vec<Point>) -> Vec<Point> {
        let mut steps = polyline::resample(&route, 0.5);
        let (count, per_half_width) = (steps.len(), (2.0 * self.half_width) as usize);
        let room = |step: &Point| f64::from(self.clearance.at(*step));
        for _each_end in 0..2 {
            let (mut wide, mut margin) = (0, 0);
            for (index, step) in steps.iter().enumerate().take(count / 3) {
                wide += usize::from(room(step) > 2.0 * self.half_width);
                if room(step) > 2.0 * self.half_width && wide > index * 3 / 4 {
                    margin = index;
                }
            }
            if margin > 12 * per_half_width {
                let next = margin..(margin + 6 * per_half_width).min(steps.len());
                let gate = next.min_by(|&a, &b| room(&steps[a]).total_cmp(&room(&steps[b])));
                steps.drain(..gate.unwrap_or(margin));
            }
            steps.reverse();
        }
        if steps.len() == count {
            route
        } else {
            polyline::simplify(&steps, self.half_width / 100.0)
        }
    }

    /// Moves an end to open space. It may leave the wall that it is on, but never enters one.
    fn snap(&self, end: Point, networks: &[Piece]) -> Result<usize, Refusal> {
        let (pixel, main) = (self.open.pixel_at(end), self.open.of_pieces(networks));
        // Beyond the close-up, the nearest pixel stands in for an end, but not from any distance.
        let furthest = (FURTHEST_WALK * self.half_width).min(main.bounds().size().max_side() / 2.0);
        if self.open.centre_of(pixel).distance(end) > furthest {
            return Err(Refusal::StrayEnd(end));
        }
        let on_wall = |pixel: usize| self.clearance[pixel] == 0.0;
        let walk = |half_widths: f64, may_step: &dyn Fn(usize, usize) -> bool| {
            flood(&self.open, [pixel], (half_widths * self.half_width) as usize + 2, may_step)
        };
        // Only away from the walls, so not through a pinhole either.
        let uphill = walk(3.0, &|from, to| self.clearance[to] >= self.clearance[from]);
        let found = match uphill.iter().find(|&&pixel| main[pixel]) {
            None if self.inside[pixel] && uphill.iter().all(|&pixel| self.inside[pixel]) => {
                uphill.into_iter().find(|&pixel| self.open[pixel])
            }
            None => {
                let stays_out =
                    |from, to| !on_wall(to) || on_wall(from) && self.is_near(pixel, to, 3.0);
                walk(FURTHEST_WALK, &stays_out).into_iter().find(|&pixel| main[pixel])
            }
            Some(&found) => Some(found),
        };
        let found = found.ok_or(Refusal::StrayEnd(end))?;
        let steps = (self.half_width - f64::from(self.clearance[found])).max(0.0) as usize;
        let nearby = flood(&self.open, [found], steps, |_, next| self.open[next]);
        Ok(self.widest(nearby.into_iter()).unwrap_or(found))
    }

    fn is_near(&self, a: usize, b: usize, half_widths: f64) -> bool {
        self.open.centre_of(a).distance(self.open.centre_of(b)) < half_widths * self.half_width
    }

    fn widest(&self, pixels: impl Iterator<Item = usize>) -> Option<usize> {
        pixels.min_by(|&a, &b| self.clearance[b].total_cmp(&self.clearance[a]))
    }
}
