//! Lays a solved reading out in a frame: redrawn with one pen, and as large as fits.

use image::RgbImage;

use super::backdrop::Backdrop;
use super::doors::End;
use super::draft::Draft;
use super::marks::Mark;
use super::{FAR, PhotoMaze, Source, edges_of};
use crate::diagnostic::Problem;
use crate::geometry::{self, Affine, Line, Point, Region, SegmentIndex, Size, bounds_of, polyline};
use crate::kinds::photo_maze::solver::Reading;

/// Below this many millimetres not even an adult's pencil fits.
const NARROWEST_CORRIDOR: f64 = 1.2;
/// The walls' weight, as a share of the pitch and at most in millimetres.
const PEN: (f64, f64) = (0.15, 2.0);

impl PhotoMaze {
    /// `boldness`, from 0 to 1, is how far a wall may be moved to make it straight.
    pub(in super::super) fn trace(
        reading: &Reading,
        frame: Size,
        boldness: f64,
    ) -> Result<Self, Problem> {
        let route = reading.route.as_ref().map_err(Problem::clone)?;
        // Checked early as well, since tracing such a maze takes long. A turn may yet shrink its box.
        let area = reading.inside.count() as f64;
        check_width(2.0 * reading.half_width * (frame.area() / area).sqrt())?;
        let Some(draft) = Draft::of(reading, route, boldness) else {
            return Err(Problem::new("no walls are left to print").hint("set `crop` to the maze"));
        };

        // The marks have a size of their own, so the room that they need is found by trying.
        let frame = frame.to_rect().inset(-0.2);
        let fill_frame = geometry::fit(bounds_of(draft.walls.iter().flatten().copied()), frame);
        let walls = inked(&draft, fill_frame);
        let lay_out = |shrink: Affine| {
            Self::marked(walls.transformed(shrink), &draft, shrink * fill_frame, reading.to_photo)
        };
        let mut shrink = Affine::IDENTITY;
        let mut maze = lay_out(shrink);
        for round in 0..8 {
            let room = frame.inset(-0.3 * f64::from(round));
            shrink = geometry::fit(maze.extent(), room) * shrink;
            maze = lay_out(shrink);
            if round > 0 && frame.contains_rect(maze.extent()) {
                break;
            }
        }
        check_width(maze.corridor_width)?;
        Ok(maze)
    }

    /// For an answer that is drawn on the photo itself.
    pub(in super::super) fn with_backdrop(self, photo: &RgbImage) -> Self {
        Self { backdrop: Backdrop::new(photo, self.extent(), &self.source), ..self }
    }

    fn marked(walls: Region, draft: &Draft, to_page: Affine, to_photo: Affine) -> Self {
        let [start, finish] = draft.ends.map(|end| End { at: to_page * end.at, ..end });
        let mut route = polyline::resample(&placed(&draft.route, to_page), 0.25);
        let edges = edges_of(&walls);
        let clearance = |point| edges.clearance(point, FAR);
        let corridor_width = corridor_width(&route, &edges);
        let marks = [
            Mark::at_start(start, corridor_width, &clearance),
            Mark::at_finish(finish, corridor_width, &clearance),
        ];
        for mark in marks {
            route.drain(..route.iter().take_while(|&&point| mark.crowds(point, 0.5)).count());
            route.reverse();
        }
        let flattening = draft.flattening.clone();
        Self {
            doubt: None,
            walls,
            route: polyline::simplify(&route, 0.02),
            corridor_width,
            marks,
            source: Source { from_page: to_page.inverse(), flattening, to_photo },
            backdrop: None,
        }
    }
}

fn placed(line: &[Point], to_page: Affine) -> Vec<Point> {
    line.iter().map(|&point| to_page * point).collect()
}

fn inked(draft: &Draft, to_page: Affine) -> Region {
    let pen = (PEN.0 * draft.pitch * to_page.determinant().sqrt()).min(PEN.1);
    let stroke = |line: &Vec<Point>| {
        Region::around(&polyline::simplify(&placed(line, to_page), 0.02), pen / 2.0)
    };
    Region::union_of(draft.walls.iter().map(stroke))
}

fn check_width(corridor: f64) -> Result<(), Problem> {
    if corridor < NARROWEST_CORRIDOR {
        let message = format!("the corridors would print only {corridor:.1} mm wide");
        return Err(Problem::new(message).hint("use a larger page, or a simpler maze"));
    }
    Ok(())
}

/// Measured across the route. Bends and side turnings measure wide, so it is less than the median.
fn corridor_width(route: &[Point], edges: &SegmentIndex<()>) -> f64 {
    let width = |step: Line| {
        let across = (step.p1 - step.p0).turn_90().normalize();
        [across, -across]
            .map(|way| edges.cast(step.p0, way, FAR).map_or(FAR, |hit| hit.distance))
            .iter()
            .sum()
    };
    let mut widths: Vec<f64> = polyline::segments(route).step_by(8).map(width).collect();
    widths.sort_by(f64::total_cmp);
    widths.get(widths.len() / 4).copied().unwrap_or_default()
}
