//! Reads a photo and solves the maze in it, or says why it will not.
//!
//! `survey` finds the maze, and `close_up` measures its ink. Each `attempt` turns the ink into
//! walls and finds a route. `judge` chooses among them, and `check` holds the choice to what
//! `witness` sees in the photo itself. If that fails, `doors` clears the clutter and tries again.

mod attempt;
mod branches;
mod check;
mod close_up;
mod clutter;
mod corridors;
mod doors;
mod doubt;
mod ends;
mod ink;
mod judge;
mod marks;
mod outline;
mod refusal;
mod strokes;
mod survey;
mod tidy;
mod witness;

use image::RgbImage;

use self::attempt::{Attempt, Known, Solver};
use self::close_up::CloseUp;
pub use self::corridors::Corridors;
pub use self::doubt::Doubt;
#[cfg(test)]
pub use self::doubt::Reason;
use self::ink::Walls;
use self::marks::Hues;
use self::refusal::Refusal;
use self::survey::Survey;
pub use self::witness::{Bar, Witness};
use super::Settings;
use crate::diagnostic::Problem;
use crate::geometry::{Affine, Point, Rect};
use crate::pixels::{Grid, Mask};

/// The narrowest gap that is a way through, as a share of a corridor's width. The second serves
/// only where the first leaves no route.
const NARROWEST: [f64; 2] = [0.4, 0.18];
const WIDEST_PINHOLE: f64 = 0.8;
/// The radius, in half-widths, of the disc that tells the outside from the inside.
pub const ROLLER: f64 = 4.0;

/// What the solver made of a maze, in the pixels of its close-up.
pub struct Reading {
    pub ink: Grid<u8>,
    pub threshold: u8,
    pub walls: Mask,
    pub inside: Mask,
    /// Half the width of a typical corridor.
    pub half_width: f64,
    /// A gap under this share of a corridor's width is a slip of the pen, unless the route needs it.
    pub pinhole: f64,
    pub to_photo: Affine,
    pub route: Result<Vec<Point>, Problem>,
    /// Its place is in pixels of the photo.
    pub doubt: Option<Doubt>,
    /// The places that a refusal in `route` is about.
    pub refused_at: Vec<Point>,
    /// Looks at the photo's own pixels, for whoever doubts `walls`.
    pub witness: Witness,
    given: [Option<Point>; 2],
}

impl Reading {
    /// Fails only if there is no maze to look at; any other refusal is in `route`.
    pub fn of(photo: &RgbImage, settings: &Settings) -> Result<Self, Problem> {
        let whole = Rect::new(0.0, 0.0, photo.width().into(), photo.height().into());
        let area = settings.checked_area(whole)?;
        let shade = settings.invert.map(|light| if light { Walls::Light } else { Walls::Dark });
        let grey = ink::grey(photo, area);
        let is_sure = settings.start.is_some() && settings.finish.is_some();
        let close_up = Survey::of(&grey, shade)
            .and_then(|survey| CloseUp::of(&grey, &survey))
            .filter(|close_up| is_sure || close_up.outline.is_intricate())
            .ok_or_else(|| Refusal::NoMaze.explain(Affine::IDENTITY))?;
        let to_photo = Affine::translate(area.origin().to_vec2()) * close_up.to_picture;
        drop(grey);
        Ok(Self::solve(close_up, Hues { photo, to_photo }, settings))
    }

    fn solve(mut close_up: CloseUp, hues: Hues, settings: &Settings) -> Self {
        let to_photo = hues.to_photo;
        let given = [settings.start, settings.finish].map(|end| Some(to_photo.inverse() * end?));
        let marks = close_up.ink.highest(2).map(|ink| ink > CloseUp::WALL / 2);
        given.iter().flatten().for_each(|&end| hues.erase_mark_at(end, &mut close_up));
        let witness = Witness::new(hues.photo, &close_up, to_photo);
        let (half_width, tidy) = (close_up.outline.half_width, settings.tidy.unwrap_or(1.0));
        let known = Known { hues, witness, marks, given, tidy };
        let mut solver = Solver::new(&known, close_up.outline, close_up.ink);

        let chosen = settings.sensitivity.map(judge::threshold_for);
        let (Attempt { threshold, walls, inside, route, .. }, ink, doubt) = solver.verdict(chosen);
        let doubt = doubt.map(|doubt| Doubt { at: to_photo * doubt.at, ..doubt });
        let refused_at = route.as_ref().err().map(Refusal::places).unwrap_or_default();
        let route = route.map_err(|refusal| {
            let problem = refusal.explain(to_photo);
            if chosen.is_some() && solver.verdict(None).0.route.is_ok() {
                problem.hint("leave `sensitivity` out: the maze is solved without it")
            } else {
                problem
            }
        });
        let pinhole = (NARROWEST[0] * tidy).min(WIDEST_PINHOLE);
        Self {
            ink,
            threshold,
            walls,
            inside,
            half_width,
            pinhole,
            to_photo,
            route,
            doubt,
            refused_at,
            witness: known.witness,
            given,
        }
    }

    /// The setting that gives the threshold which was used.
    pub fn sensitivity(&self) -> f64 {
        judge::sensitivity_for(self.threshold).clamp(0.0, 1.0)
    }

    /// A typical one's, in pixels of the photo.
    pub fn corridor_width(&self) -> f64 {
        2.0 * self.half_width * self.to_photo.determinant().sqrt()
    }

    /// In pixels of the photo, and led out to any end that was given in sight of an opening.
    pub fn route_on_photo(&self) -> Result<Vec<Point>, Problem> {
        let mut route = self.route.clone()?;
        for given in self.given {
            let is_in_sight = |&end: &Point| corridors::is_in_sight(&self.walls, end, route[0]);
            let lead = given.filter(|&end| !self.inside.at(end)).filter(is_in_sight);
            route.splice(..0, lead);
            route.reverse();
        }
        Ok(route.into_iter().map(|point| self.to_photo * point).collect())
    }
}
