//! Mazes from photographs: read, solved, straightened, traced, and solved again as printed.
//!
//! `solver` works in pixels and knows nothing of pages. `page` turns its reading into millimetres.

mod options;
mod overlay;
mod page;
mod recipe;
mod settings;
mod solver;
#[cfg(test)]
mod tests;

use std::path::Path;

use image::RgbImage;

pub use self::options::Options;
pub use self::page::PhotoMaze;
pub use self::recipe::PhotoMazeRecipe;
pub use self::settings::Settings;
pub use self::solver::Reading;
use super::maze;
use crate::art::bitmap;
use crate::diagnostic::Problem;
use crate::files;
use crate::options::Options as _;
use crate::puzzle::{Example, Kind, words};

pub const KIND: Kind = Kind {
    name: "photo-maze",
    about: "A maze on paper, traced from a photo of it.",
    keys: Options::keys,
    read: |table, context| context.read(table, options::content),
    words: words!(),
    later_words: &[],
    page_blanks: &[],
    puzzle_blanks: &["dot", "star"],
    example: |setting| {
        let recipe = maze::example("camera", false, setting)?;
        Ok(Example::new(recipe, "photo_example_title", "photo_example"))
    },
    solve: None,
};

/// The largest photo file that is read.
pub const MOST_MEGABYTES: u64 = 200;

/// Upright, on white.
pub fn load(path: &Path) -> Result<RgbImage, Problem> {
    let bytes = files::read(path, MOST_MEGABYTES)?;
    Ok(bitmap::on_white(bitmap::decode(&bytes, &path.display().to_string())?))
}
