//! Pictures: the library, users' SVGs and bitmaps, lettering, and their silhouettes.
//!
//! Whatever it came from, a [`Picture`] is opaque art plus the region that the art covers.

mod anatomy;
mod backdrop;
pub mod bitmap;
mod drawn;
pub mod inline;
pub mod lettering;
pub mod library;
mod patches;
pub mod search;
mod silhouette;
mod sketch;
mod svg;
#[cfg(test)]
mod tests;
pub mod tone;
mod trace;

use std::path::Path;
use std::sync::{Arc, OnceLock};

pub use anatomy::Anatomy;
pub use backdrop::Backdrop;
pub use sketch::Sketch;
pub use svg::to_bez;
pub use trace::{PRINT_PIXELS, cut_out};

use crate::diagnostic::Problem;
use crate::files;
use crate::geometry::{Affine, Rect, Region, Shape};
use crate::scene::Item;

/// The longer side of every picture in its own coordinates: about a page's width in millimetres.
pub const SIDE: f64 = 200.0;

const MOST_MEGABYTES: u64 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Library,
    File,
    Lettering,
}

#[derive(Clone)]
pub struct Picture {
    /// What a sentence calls it, such as "tropical fish".
    pub name: String,
    pub origin: Origin,
    /// Fills, or one clipped image.
    pub art: Arc<[Item]>,
    pub bounds: Rect,
    /// What in its file could not be drawn as the file asks.
    pub warnings: Vec<Problem>,
    /// Only mazes need it, and most pictures are small decorations.
    silhouette: OnceLock<Region>,
    anatomy: OnceLock<Anatomy>,
    sketch: OnceLock<Sketch>,
}

impl Picture {
    /// A library picture is the same by any of its names.
    pub fn looks_like(&self, other: &Self) -> bool {
        let id = |one: &Self| library::id_of(&one.name).filter(|_| one.origin == Origin::Library);
        Arc::ptr_eq(&self.art, &other.art) || id(self).is_some_and(|own| id(other) == Some(own))
    }

    /// Reads an SVG or a bitmap, whichever the file's content is.
    pub fn load(path: &Path) -> Result<Arc<Self>, Problem> {
        Self::decode(&files::read(path, MOST_MEGABYTES)?, path)
    }

    /// The same for a file at `path` that holds `bytes`.
    pub fn decode(bytes: &[u8], path: &Path) -> Result<Arc<Self>, Problem> {
        let file = path.display().to_string();
        let name = path.file_stem().unwrap_or_default().to_string_lossy().replace(['-', '_'], " ");
        let (picture, warnings) = match bitmap::read(bytes, &file)? {
            Some(bitmap) => (trace::cut_out(bitmap.pixels), bitmap.warnings),
            None => (svg::read(bytes, &file, Some(files::folder_of(path)))?, Vec::new()),
        };
        let blank = || {
            Problem::new(format!("`{file}` shows no shape"))
                .hint("use a picture of one thing on a plain or transparent ground")
        };
        let mut picture = picture.ok_or_else(blank)?;
        let warnings = warnings.into_iter().chain(picture.warnings);
        picture.warnings = warnings.map(|warning| warning.within(&file)).collect();
        Ok(Arc::new(Self { name, ..picture }))
    }

    pub fn silhouette(&self) -> &Region {
        self.silhouette.get_or_init(|| silhouette::of_fills(&self.art))
    }

    /// How far the art reaches from the middle of its bounds.
    pub fn radius(&self) -> f64 {
        let centre = self.bounds.center();
        self.silhouette().points().map(|point| point.distance(centre)).fold(1.0, f64::max)
    }

    pub fn anatomy(&self) -> &Anatomy {
        self.anatomy.get_or_init(|| match self.origin {
            Origin::Lettering => Anatomy::default(),
            _ => Anatomy::of(&patches::of(self)),
        })
    }

    pub fn sketch(&self) -> &Sketch {
        self.sketch.get_or_init(|| Sketch::of(self))
    }

    /// Scales a list of fills to the standard size. `None` if they cover nothing.
    fn from_fills(mut fills: Vec<Item>) -> Option<Self> {
        let boxes = fills.iter().filter_map(|item| match item {
            Item::Fill { path, .. } => Some(path.bounding_box()),
            _ => None,
        });
        let bounds = boxes.reduce(|a, b| a.union(b)).filter(|b| b.is_finite() && b.area() > 0.0)?;
        let standard = standardise(bounds);
        for item in &mut fills {
            if let Item::Fill { path, .. } = item {
                path.apply_affine(standard);
            }
        }
        let bounds = standard.transform_rect_bbox(bounds);
        Some(Self {
            name: String::new(),
            origin: Origin::File,
            art: fills.into(),
            bounds,
            warnings: Vec::new(),
            silhouette: OnceLock::new(),
            anatomy: OnceLock::new(),
            sketch: OnceLock::new(),
        })
    }
}

fn standardise(bounds: Rect) -> Affine {
    Affine::scale(SIDE / bounds.size().max_side()) * Affine::translate(-bounds.origin().to_vec2())
}
