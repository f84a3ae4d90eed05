//! Solves the maze again from its printed walls alone, and holds the stored answer to that.

use super::{FAR, PhotoMaze, edges_of};
use crate::diagnostic::Problem;
use crate::geometry::{Affine, Point, polyline};
use crate::kinds::photo_maze::solver::{Corridors, ROLLER};
use crate::pixels::Mask;
use crate::scene::{Color, Item, Scene, raster};

/// The least paper between the route and any ink, in millimetres.
const LEAST_GAP: f64 = 0.2;
/// How far a mark may be from its end of the route.
const MARK_REACH: f64 = 8.0;

impl PhotoMaze {
    pub(in super::super) fn verify(&self) -> Result<(), Problem> {
        self.find_flaw().map_err(|flaw| {
            Problem::new(format!("the traced maze is unsound: {flaw}"))
                .hint("look at `bookc solve --debug`, then set `sensitivity`, `tidy` or `crop`")
        })
    }

    fn find_flaw(&self) -> Result<(), &'static str> {
        let need = |holds: bool, flaw| if holds { Ok(()) } else { Err(flaw) };
        let [start, .., finish] = self.route[..] else { return Err("it has no route") };
        need(!self.walls.is_empty(), "it has no walls")?;
        let steps = polyline::resample(&self.route, LEAST_GAP);
        let edges = edges_of(&self.walls);
        let is_clear = steps.iter().all(|&step| edges.nearest(step, LEAST_GAP).is_none());
        need(is_clear && !self.walls.contains(start), "the route touches a wall")?;

        let clearance = |point| edges.clearance(point, FAR);
        for (mark, end) in self.marks.into_iter().zip([start, finish]) {
            need(mark.crowds(end, MARK_REACH), "the route stops short of its mark")?;
            need(
                !steps.iter().any(|&step| mark.crowds(step, LEAST_GAP)),
                "a mark is on the route",
            )?;
            let is_clear = mark.discs().iter().all(|disc| clearance(disc.center) >= disc.radius);
            need(is_clear, "a mark is on a wall")?;
        }

        let mut gaps: Vec<_> = steps.iter().step_by(10).map(|&step| clearance(step)).collect();
        gaps.sort_by(f64::total_cmp);
        let (tightest, typical) = (gaps[0], gaps[gaps.len() / 2]);
        let zoom = (6.0 / typical).max(2.5 / tightest).clamp(1.5, 10.0);
        let (walls, to_pixels) = self.printed(zoom, 3.0);
        let (half_width, clearances) = (typical * zoom, walls.clearances());
        // A little more than the inside, since the route's ends lie on its very edge.
        let inside = walls.enclosure(ROLLER * half_width);
        let mut allowed = inside.clone();
        let ends = [start, finish].map(|end| to_pixels * end);
        for pixel in inside.grown(2.0 * half_width).pixels() {
            let point = walls.centre_of(pixel);
            allowed[pixel] |= walls.bounds().inset(-1.0).contains(point)
                && ends.iter().any(|end| end.distance(point) < 3.0 * half_width);
        }
        let stays_in = steps.iter().all(|&step| allowed.at(to_pixels * step));
        need(stays_in, "the route goes round the outside")?;

        // A gap half as wide as the route's tightest is one that a child would try.
        let corridors = Corridors::new(&allowed, &clearances, half_width, 0.5 * tightest / typical);
        let best = corridors.route(walls.pixel_at(ends[0]), walls.pixel_at(ends[1]));
        let best = polyline::length(&best.ok_or("its ends are not connected")?) / zoom;
        let slack = 0.08 * best + 2.0 * typical;
        need(polyline::length(&self.route) < best + slack, "there is a shorter way than the answer")
    }

    /// The walls as pixels with paper all round, and the way there from millimetres.
    pub(super) fn printed(&self, pixels_per_mm: f64, margin: f64) -> (Mask, Affine) {
        let area = self.extent().inflate(margin, margin);
        let shift = Affine::translate(Point::ZERO - area.origin());
        let walls = Item::moved(shift, vec![Item::fill(self.walls.to_path(), Color::BLACK)]);
        let picture = raster::render(&Scene::new(area.size(), vec![walls]), pixels_per_mm);
        let cells = picture.pixels().map(|pixel| pixel[0] < 192).collect();
        let mask =
            Mask { width: picture.width() as usize, height: picture.height() as usize, cells };
        (mask, Affine::scale(pixels_per_mm) * shift)
    }
}
