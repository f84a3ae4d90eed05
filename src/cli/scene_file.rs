//! A file for scenes, whose name chooses its format.

use std::path::{Path, PathBuf};

use super::say;
use crate::diagnostic::Problem;
use crate::export::{pdf, png, svg};
use crate::files;
use crate::geometry::MM_PER_INCH;
use crate::model::print::{Print, Profile};
use crate::scene::Scene;

const PNG_PIXELS_PER_INCH: f64 = 200.0;

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Svg,
    Png,
    Pdf,
}

pub struct SceneFile {
    path: PathBuf,
    format: Format,
}

impl SceneFile {
    pub fn new(path: &Path) -> Result<Self, Problem> {
        let format = match files::ending(path).as_str() {
            "svg" => Format::Svg,
            "png" => Format::Png,
            "pdf" => Format::Pdf,
            _ => {
                Err(Problem::new(format!("cannot tell what kind of file `{}` is", path.display()))
                    .hint("end its name in .svg, .png or .pdf"))?
            }
        };
        Ok(Self { path: path.into(), format })
    }

    pub fn has_pages(&self) -> bool {
        self.format == Format::Pdf
    }

    /// `scenes` is exactly one, unless the format has pages.
    pub fn write(self, scenes: &[Scene], title: &str) -> Result<(), Problem> {
        let bytes = match self.format {
            Format::Svg => svg::write(&scenes[0]).into_bytes(),
            Format::Png => png::encode(&png::render(&scenes[0], PNG_PIXELS_PER_INCH / MM_PER_INCH)),
            Format::Pdf => {
                pdf::write(scenes, &pdf::About::titled(title), &Print::new(Profile::home()))?
            }
        };
        files::write_all(&[(self.path.clone(), bytes)])?;
        say(&format!("Wrote {}", self.path.display()));
        Ok(())
    }
}
