//! What a page asks of a photo maze.

use std::sync::Arc;

use serde::Serialize;

use super::{PhotoMaze, Reading, Settings};
use crate::age::Age;
use crate::art::bitmap;
use crate::diagnostic::Problem;
use crate::files;
use crate::geometry::{Size, polyline};
use crate::model::Values;
use crate::puzzle::{Facts, Medium, Placement, Recipe, Setback, Style, View};
use crate::scene::Item;
use crate::seed::Seed;
use crate::toolkit::corridors::clear_width;

/// For each try, how far walls are moved to straighten them. The last keeps to the photo's.
const BOLDNESS: [f64; 3] = [1.0, 0.5, 0.1];

#[derive(Serialize)]
struct Report {
    route: Vec<[f64; 2]>,
    corridor_width: f64,
}

#[derive(Serialize)]
struct Data {
    /// The outlines of the ink.
    walls: Vec<Vec<[f64; 2]>>,
    solution: Vec<[f64; 2]>,
}

#[derive(Clone)]
pub struct PhotoMazeRecipe {
    file_bytes: Arc<[u8]>,
    file_name: String,
    age: Age,
    pub settings: Settings,
    /// The answer key shows the route on the straightened photo, and not on the traced walls.
    pub answer_on_photo: bool,
}

impl PhotoMazeRecipe {
    pub fn new(file_bytes: Arc<[u8]>, file_name: String, age: Age) -> Self {
        Self { file_bytes, file_name, age, settings: Settings::default(), answer_on_photo: false }
    }

    /// The straightest page that is sound in itself and true to the photo.
    fn trace(&self, frame: Size) -> Result<PhotoMaze, Problem> {
        let photo = bitmap::on_white(bitmap::decode(&self.file_bytes, &self.file_name)?);
        let trace = || {
            let reading = Reading::of(&photo, &self.settings)?;
            let page = |boldness: f64| {
                let mut maze = PhotoMaze::trace(&reading, frame, boldness)?;
                maze.doubt = reading.doubt;
                maze.verify().and_then(|()| maze.hold_to_photo(&reading)).map(|()| maze)
            };
            let [boldest, milder @ ..] = BOLDNESS;
            milder.into_iter().fold(page(boldest), |made, next| made.or_else(|_| page(next)))
        };
        let maze = trace().map_err(|problem| self.named(problem))?;
        Ok(if self.answer_on_photo { maze.with_backdrop(&photo) } else { maze })
    }

    fn identity(&self) -> String {
        format!("{} {:?}", files::digest(&self.file_bytes), self.settings)
    }

    fn named(&self, problem: Problem) -> Problem {
        problem.within(&self.file_name)
    }

    fn too_narrow(&self, maze: &PhotoMaze) -> Option<Problem> {
        let (width, wanted) = (maze.corridor_width, clear_width(self.age).mm());
        (width < wanted).then(|| {
            let message = format!(
                "the corridors print about {width:.1} mm wide, and a child of {} needs {wanted} mm",
                self.age.0
            );
            self.named(
                Problem::new(message).hint("use a larger page, or a maze with fewer corridors"),
            )
        })
    }
}

impl Recipe for PhotoMazeRecipe {
    type Puzzle = PhotoMaze;

    fn generate(&self, medium: &Medium, _: Seed, _: u32) -> Result<PhotoMaze, Setback> {
        // Nothing here is random, so a maze that failed once would fail every time.
        self.trace(medium.frame).map_err(Setback::Hopeless)
    }

    fn spares_room(&self) -> bool {
        false
    }

    fn varies(&self) -> bool {
        false
    }

    fn fingerprint(&self) -> impl Serialize {
        (self.identity(), self.answer_on_photo)
    }

    fn verify(&self, maze: &PhotoMaze, _: &Medium) -> Result<(), Problem> {
        maze.verify().map_err(|flaw| self.named(flaw))
    }

    fn draw(&self, maze: &PhotoMaze, view: View, style: &Style) -> Vec<Item> {
        maze.draw(view, style)
    }

    fn facts(&self, maze: &PhotoMaze) -> Facts {
        // A route that would cover a third of the maze at the age's own width is a hard one.
        let area = maze.walls.bounds();
        let covered = polyline::length(&maze.route) * clear_width(self.age).mm() / area.area();
        let damage = bitmap::hidden_damage(&self.file_bytes).map(|doubt| self.named(doubt));
        let doubt = maze.doubt.map(|doubt| self.named(doubt.warning()));
        // A count of 1 picks a phrase's first form. French would take 0 for a singular too.
        let [dot, star] = maze.ends_within().map(|is_shown| if is_shown { "1" } else { "" });
        Facts {
            area,
            extent: maze.extent(),
            effort: (3.0 * covered).min(1.0),
            values: Values::default().with("dot", dot).with("star", star),
            identity: self.identity(),
            warnings: self.too_narrow(maze).into_iter().chain(damage).chain(doubt).collect(),
        }
    }

    fn report(&self, maze: &PhotoMaze, placement: Placement) -> impl Serialize {
        Report {
            route: placement.points(&maze.route),
            corridor_width: Placement::length(maze.corridor_width),
        }
    }

    fn data(&self, maze: &PhotoMaze) -> impl Serialize {
        let walls = maze.walls.rings().iter().map(|ring| Placement::NONE.points(ring)).collect();
        Data { walls, solution: Placement::NONE.points(&maze.route) }
    }

    #[cfg(test)]
    fn sabotage(&self, maze: &mut PhotoMaze) {
        maze.route.drain(1..maze.route.len() - 1);
    }
}
