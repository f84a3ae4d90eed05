//! Mazes from photographs: read, solved, straightened, traced, and solved again as printed.
//!
//! `solver` works in pixels and knows nothing of pages. `page` turns its reading into millimetres.

mod overlay;
mod page;
mod raster;
mod settings;
mod solver;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::sync::Arc;

use image::RgbImage;

pub use self::page::PhotoMaze;
pub use self::settings::Settings;
pub use self::solver::Reading;
use super::{Facts, Placement, Recipe, Setback, Style, View};
use crate::age::Age;
use crate::art::bitmap;
use crate::diagnostic::Problem;
use crate::files;
use crate::geometry::{Size, polyline};
use crate::scene::Item;
use crate::seed::Seed;

/// The largest photo file that is read.
pub const MOST_MEGABYTES: u64 = 200;

/// Upright, on white.
pub fn load(path: &Path) -> Result<RgbImage, Problem> {
    let bytes = files::read(path, MOST_MEGABYTES)?;
    Ok(bitmap::on_white(bitmap::decode(&bytes, &path.display().to_string())?))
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

    fn trace(&self, frame: Size) -> Result<PhotoMaze, Problem> {
        let photo = bitmap::on_white(bitmap::decode(&self.file_bytes, &self.file_name)?);
        let backdrop = self.answer_on_photo.then_some(&photo);
        Reading::of(&photo, &self.settings)
            .and_then(|reading| PhotoMaze::trace(&reading, frame, backdrop))
            .map_err(|problem| self.named(problem))
    }

    fn identity(&self) -> String {
        format!("{} {:?}", files::digest(&self.file_bytes), self.settings)
    }

    fn named(&self, problem: Problem) -> Problem {
        problem.within(&self.file_name)
    }

    fn too_narrow(&self, maze: &PhotoMaze) -> Option<Problem> {
        let (width, wanted) = (maze.corridor_width, self.age.clear_width());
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

    fn generate(&self, frame: Size, _: Seed, attempt: u32) -> Result<PhotoMaze, Setback> {
        let maze = self.trace(frame).map_err(Setback::Hopeless)?;
        // Nothing here is random, so a maze that failed once would fail every time.
        if attempt > 0 {
            self.verify(&maze).map_err(Setback::Hopeless)?;
        }
        Ok(maze)
    }

    fn varies(&self) -> bool {
        false
    }

    fn fingerprint(&self) -> impl serde::Serialize {
        (self.identity(), self.answer_on_photo)
    }

    fn verify(&self, maze: &PhotoMaze) -> Result<(), Problem> {
        maze.verify().map_err(|flaw| self.named(flaw))
    }

    fn draw(&self, maze: &PhotoMaze, view: View, style: &Style) -> Vec<Item> {
        maze.draw(view, style)
    }

    fn facts(&self, maze: &PhotoMaze) -> Facts {
        // A route that would cover a third of the maze at the age's own width is a hard one.
        let area = maze.walls.bounds();
        let covered = polyline::length(&maze.route) * self.age.clear_width() / area.area();
        Facts {
            area,
            extent: maze.extent(),
            effort: (3.0 * covered).min(1.0),
            numbers: Vec::new(),
            identity: self.identity(),
            warnings: self.too_narrow(maze).into_iter().collect(),
        }
    }

    fn report(&self, maze: &PhotoMaze, placement: Placement) -> serde_json::Value {
        serde_json::json!({
            "route": placement.points(&maze.route),
            "corridor_width": Placement::length(maze.corridor_width),
        })
    }
}
