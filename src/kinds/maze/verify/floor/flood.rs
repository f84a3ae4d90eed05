//! Spreads over a floor from one point, strip by strip, and finds the ways back.

use super::{Floor, Joint};
use crate::geometry::Point;

/// All that can be reached from one point.
pub struct Flood<'a> {
    floor: &'a Floor,
    source: Point,
    /// For each strip that it reached. The source's leads from its run to itself.
    came_by: Vec<Option<Joint>>,
    /// Ways round an obstacle.
    pub loops: usize,
}

impl Floor {
    /// `None` if the pencil does not fit at `source`.
    pub fn flood(&self, source: Point) -> Option<Flood<'_>> {
        let first = self.run_at(source)?;
        let mut came_by = vec![None; self.joints.count()];
        came_by[self.strip_of(first)] = Some([first as u32; 2]);
        let (mut queue, mut reached, mut contacts) = (vec![self.strip_of(first)], 0, 0);
        while let Some(&strip) = queue.get(reached) {
            reached += 1;
            for &joint in &self.joints[strip] {
                contacts += 1;
                let next = self.strip_of(joint[1] as usize);
                if came_by[next].is_none() {
                    came_by[next] = Some(joint);
                    queue.push(next);
                }
            }
        }
        Some(Flood { floor: self, source, came_by, loops: contacts / 2 + 1 - reached })
    }

    fn strip_of(&self, run: usize) -> usize {
        self.runs[run].strip as usize
    }

    /// The runs from one to another of the same strip.
    fn along_strip(&self, from: usize, to: usize) -> Vec<usize> {
        let up = |&run: &usize| (run > from.min(to)).then(|| self.runs[run].above as usize);
        let mut runs: Vec<_> = std::iter::successors(Some(from.max(to)), up).collect();
        if from < to {
            runs.reverse();
        }
        runs
    }

    /// The one that leads from one run to the other, in that direction.
    fn tunnel(&self, from: usize, to: usize) -> Option<[Point; 2]> {
        let mut either_way = self.tunnels.iter().flat_map(|&[a, b]| [[a, b], [b, a]]);
        either_way.find(|mouths| mouths.map(|mouth| self.run_at(mouth)) == [Some(from), Some(to)])
    }
}

impl Flood<'_> {
    pub fn reaches(&self, point: Point) -> bool {
        self.floor.run_at(point).is_some_and(|run| self.came_by[self.floor.strip_of(run)].is_some())
    }

    /// A point in each free stretch that the flood did not reach.
    pub fn missed(&self) -> Vec<Point> {
        let mut missed = Vec::new();
        for (row, runs) in self.floor.rows.iter().enumerate() {
            let runs = self.floor.runs[runs.clone()].iter();
            let dry = runs.filter(|run| self.came_by[run.strip as usize].is_none());
            missed.extend(dry.map(|run| self.floor.point(row, run.left.midpoint(run.right))));
        }
        missed
    }

    /// A way from `point` back to the source.
    pub fn way_from(&self, point: Point) -> Option<Vec<Point>> {
        let floor = self.floor;
        let mut run = floor.run_at(point)?;
        let (mut way, mut x) = (vec![point], (point.x - floor.origin.x) as f32);
        let shared = |a: usize, b: usize| {
            let (a, b) = (floor.runs[a], floor.runs[b]);
            a.left.max(b.left)..a.right.min(b.right)
        };
        loop {
            let [next, last] = self.came_by[floor.strip_of(run)]?.map(|run| run as usize);
            let mut row = floor.row_of(run);
            for step in floor.along_strip(run, last).windows(2) {
                let shared = shared(step[0], step[1]);
                x = x.clamp(shared.start, shared.end);
                way.push(floor.point(row, x));
                row = if last < run { row - 1 } else { row + 1 };
            }
            if next == last {
                way.push(self.source);
                return Some(way);
            }
            let shared = shared(last, next);
            if row.abs_diff(floor.row_of(next)) == 1 && !shared.is_empty() {
                x = x.clamp(shared.start, shared.end);
                way.push(floor.point(row, x));
            } else {
                let [near, far] = floor.tunnel(last, next)?;
                x = (far.x - floor.origin.x) as f32;
                way.extend([near, far]);
            }
            run = next;
        }
    }
}
