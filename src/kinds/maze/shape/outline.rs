//! Fits a silhouette to the frame as one smooth body, wide enough everywhere for a corridor.

use std::sync::Arc;

use crate::art::{Origin, Picture, lettering};
use crate::geometry::{
    Affine, Point, Rect, Region, bounds_of, fit, polyline, rotation, scale_to_fit,
};
use crate::kinds::maze::measures::Measures;

/// Sticker borders to try, in pitches.
const BORDERS: [f64; 10] = [0.0, 0.12, 0.25, 0.4, 0.6, 0.8, 1.0, 1.3, 1.7, 2.1];

/// A cartoon can be drawn this much taller or wider before anyone notices.
const MOST_STRETCH: f64 = 1.12;

/// Any smaller pieces stay as art.
const MOST_PARTS: usize = 80;

pub struct Outline {
    /// From the picture's coordinates to the frame's.
    pub placement: Affine,
    /// What the outer walls enclose.
    pub body: Region,
    /// The parts of the picture left outside.
    pub loose: Region,
    /// The number of its sticker border, from the thinnest.
    pub border: usize,
}

pub struct Fitting<'a> {
    pub picture: &'a Arc<Picture>,
    pub measures: &'a Measures,
    /// Degrees clockwise.
    pub turn: f64,
    /// The area that the maze needs.
    pub least_area: f64,
}

impl Fitting<'_> {
    /// The outline with the thinnest border that works, from `BORDERS[first]` on.
    pub fn outline(&self, frame: Rect, first: usize) -> Option<Outline> {
        (first.min(BORDERS.len() - 1)..BORDERS.len()).find_map(|i| self.with_border(frame, i))
    }

    /// Fine corridors would get too little from borders of a pitch or two.
    fn border_unit(&self, index: usize) -> f64 {
        self.measures.pitch.max(1.1 * index as f64)
    }

    fn with_border(&self, frame: Rect, index: usize) -> Option<Outline> {
        let (border, last_resort) =
            (BORDERS[index] * self.border_unit(index), index == BORDERS.len() - 1);
        let Measures { gap, pitch, .. } = *self.measures;
        let room = frame.inset(-border - self.measures.outline);
        let turned = self.picture.silhouette().transformed(rotation(self.turn));
        let shortfall =
            room.size().aspect_ratio_width() / turned.bounds().size().aspect_ratio_width();
        let stretch = Affine::scale_non_uniform(
            shortfall.sqrt().clamp(1.0 / MOST_STRETCH, MOST_STRETCH),
            1.0,
        );
        let onto_frame = (room.size().min_side() > pitch)
            .then(|| fit(stretch.transform_rect_bbox(turned.bounds()), room) * stretch)?;
        let art = turned.transformed(onto_frame);
        let trunk = self.picture.trunk().transformed(rotation(self.turn)).transformed(onto_frame);

        // A crack too fine to show as outside would only thicken the wall.
        let crack = (0.16 * pitch).max(1.3);
        let is_text = self.picture.origin == Origin::Lettering;
        let letters = is_text.then(|| lettering::accents_apart(&art).0);
        let sticker = letters
            .as_ref()
            .unwrap_or(&trunk)
            .offset(border + crack)
            .without_holes_under(0.3 * gap * gap)
            .offset(-crack);
        let half_corridor = 0.53 * gap;
        let core = self.joined(sticker.offset(-half_corridor));
        let corridors = core.offset(half_corridor + crack).without_holes_under(gap).offset(-crack);
        let is_unpinched = || corridors.offset(-0.5 * gap).rings().len() == corridors.rings().len();
        let holds =
            corridors.area() >= self.least_area && self.is_stout(&corridors) && is_unpinched();
        if core.is_empty() || !(holds || last_resort) {
            return None;
        }
        let body = self.with_tips(corridors, &sticker);
        let loose = art.minus(&body.offset(0.4)).opened(0.2);
        // A thin border is a small price for a whole tail or horn, and a thick one is not.
        let severed = if loose.is_empty() {
            0.0
        } else {
            trunk.largest_part().within(&loose).area() / art.area()
        };
        let covered = severed <= 0.004 + 0.5 * (border / pitch).powi(2);
        (covered || last_resort).then(|| Outline {
            placement: onto_frame * rotation(self.turn),
            body,
            loose,
            border: index,
        })
    }

    /// Most of the body must be two corridors wide, or there is nothing to choose between.
    fn is_stout(&self, body: &Region) -> bool {
        let least = if self.picture.origin == Origin::Lettering { 1.7 } else { 1.8 };
        body.thickness() >= least * self.measures.pitch
    }

    /// Ties the core's pieces together with the shortest lines, and drops those not worth it.
    fn joined(&self, core: Region) -> Region {
        let Measures { gap, pitch, .. } = *self.measures;
        let mut parts = core.parts();
        if parts.len() < 2 {
            return core;
        }
        parts.truncate(MOST_PARTS);
        let main_area = parts[0].area();
        let rim = |part: &Region| {
            part.rings()
                .iter()
                .flat_map(|ring| polyline::resample(ring, pitch / 3.0))
                .collect::<Vec<_>>()
        };
        let mut joined = vec![parts.remove(0)];
        let first_rim = rim(&joined[0]);
        let mut waiting: Vec<_> = parts
            .into_iter()
            .map(|part| (rim(&part), part))
            .map(|(rim, part)| (closest(&rim, &first_rim), rim, part))
            .collect();
        loop {
            let span = |(a, b): &(Point, Point)| a.distance(*b);
            let worth_it = |link: &(Point, Point), part: &Region| {
                self.picture.origin == Origin::Lettering
                    || span(link) < 1.45 * gap
                    || part.area() > main_area * 0.05 * span(link) / pitch
            };
            let candidates =
                waiting.iter().enumerate().filter(|(_, (link, _, part))| worth_it(link, part));
            let Some((next, _)) = candidates.min_by(|a, b| span(&a.1.0).total_cmp(&span(&b.1.0)))
            else {
                return Region::union_of(joined);
            };
            let ((from, to), new_rim, part) = waiting.swap_remove(next);
            joined.extend([part, Region::around(&[from, to], 0.05 * gap)]);
            for (link, rim, _) in &mut waiting {
                *link = std::cmp::min_by(*link, closest(rim, &new_rim), |a, b| {
                    span(a).total_cmp(&span(b))
                });
            }
        }
    }

    /// Gives back the points of ears, fins and stars that rounding to a corridor took off.
    fn with_tips(&self, corridors: Region, sticker: &Region) -> Region {
        let gap = self.measures.gap;
        let (scraps, reach) = (sticker.minus(&corridors.offset(0.1)), corridors.offset(0.85 * gap));
        let is_short = |scrap: &Region| scrap.points().all(|point| reach.contains(point));
        let tips = scraps.parts().into_iter().filter(is_short).map(|tip| tip.offset(0.2));
        let bluntness = (0.17 * gap).max(self.measures.outline);
        let body = Region::union_of(tips.chain([corridors.clone()])).opened(bluntness).closed(0.8);
        // A tip that touches another part would be a passage too narrow to use.
        if body.rings().len() == corridors.rings().len() { body } else { corridors }
    }
}

/// Upright, unless a tilt or a quarter turn makes the picture much larger.
pub fn best_turn(picture: &Picture, frame: Rect, needs_space: bool) -> f64 {
    let tilts: &[(f64, f64)] = match picture.origin {
        Origin::Lettering => &[(0.0, 1.0), (-90.0, 0.7)],
        _ => &[(0.0, 1.0), (-15.0, 0.9), (15.0, 0.895), (-40.0, 0.74), (40.0, 0.735), (-90.0, 0.6)],
    };
    let merit = |&(degrees, liking): &(f64, f64)| {
        let turn = rotation(degrees);
        let liking = if needs_space { liking.sqrt().sqrt() } else { liking };
        liking
            * scale_to_fit(
                bounds_of(picture.silhouette().points().map(|p| turn * p)).size(),
                frame.size(),
            )
    };
    tilts.iter().max_by(|a, b| merit(a).total_cmp(&merit(b))).map_or(0.0, |tilt| tilt.0)
}

fn closest(these: &[Point], those: &[Point]) -> (Point, Point) {
    let (mut least, mut pair) = (f64::INFINITY, Default::default());
    for &a in these {
        for &b in those {
            if a.distance_squared(b) < least {
                (least, pair) = (a.distance_squared(b), (a, b));
            }
        }
    }
    pair
}
