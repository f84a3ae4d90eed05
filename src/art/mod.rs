//! Pictures: the library, users' SVGs and bitmaps, lettering, and their silhouettes.
//!
//! Whatever it came from, a [`Picture`] is opaque art plus the region that the art covers.

mod anatomy;
mod backdrop;
pub mod bitmap;
mod clear;
mod drawing;
mod drawn;
pub mod inline;
pub mod lettering;
pub mod library;
mod patches;
pub mod search;
mod silhouette;
mod sketch;
mod subject;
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

use self::subject::{Doubt, Refusal};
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
    reading: Reading,
    /// Only mazes need it, and most pictures are small decorations.
    silhouette: OnceLock<Region>,
    anatomy: OnceLock<Anatomy>,
    sketch: OnceLock<Sketch>,
}

/// How a user's file was told from its ground.
#[derive(Clone, Default)]
struct Reading {
    file: String,
    /// The whole file, in the picture's coordinates, if it has a ground.
    original: Option<Item>,
    doubts: Vec<Doubt>,
    /// Why it has no outline, and is kept whole.
    refusal: Option<Refusal>,
    by_hand: Option<ByHand>,
}

/// What else is known of a drawing on paper.
#[derive(Clone)]
struct ByHand {
    /// Its lines and colours as plain fills, without the grain of its crayon.
    flat: Arc<[Item]>,
    trunk: Region,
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
        let mut picture = picture.ok_or_else(|| Refusal::Blank.problem(&file))?;
        let doubt = picture.reading.doubts.iter().min().map(|doubt| doubt.problem(&file));
        let warnings = warnings.into_iter().chain(picture.warnings).chain(doubt);
        picture.warnings = warnings.map(|warning| warning.within(&file)).collect();
        picture.reading.file = file;
        Ok(Arc::new(Self { name, ..picture }))
    }

    /// A photo with no one subject can be a hero or a goal, whole, but has no shape to give.
    pub fn ensure_shape(&self) -> Result<(), Problem> {
        self.reading.refusal.map_or(Ok(()), |refusal| Err(refusal.problem(&self.reading.file)))
    }

    /// The file that it was cut from, in its own coordinates.
    pub fn original(&self) -> &[Item] {
        self.reading.original.as_ref().map_or(&self.art, std::slice::from_ref)
    }

    pub fn silhouette(&self) -> &Region {
        self.silhouette.get_or_init(|| silhouette::of_fills(&self.art))
    }

    /// The silhouette without a drawing's stick limbs, which are best left as they were drawn.
    pub fn trunk(&self) -> &Region {
        self.reading.by_hand.as_ref().map_or_else(|| self.silhouette(), |drawing| &drawing.trunk)
    }

    pub fn is_by_hand(&self) -> bool {
        self.reading.by_hand.is_some()
    }

    /// How far the art reaches from the middle of its bounds.
    pub fn radius(&self) -> f64 {
        let centre = self.bounds.center();
        self.silhouette().points().map(|point| point.distance(centre)).fold(1.0, f64::max)
    }

    pub fn anatomy(&self) -> &Anatomy {
        remembered(&self.anatomy, || match self.origin {
            Origin::Lettering => Anatomy::default(),
            _ => Anatomy::of(&patches::of(self)),
        })
    }

    pub fn sketch(&self) -> &Sketch {
        remembered(&self.sketch, || match &self.reading.by_hand {
            Some(ByHand { flat, .. }) => Sketch::of(&Self { art: flat.clone(), ..self.clone() }),
            None => Sketch::of(self),
        })
    }

    /// Scales a list of fills to the standard size. `None` if they cover nothing.
    fn from_fills(fills: Vec<Item>) -> Option<Self> {
        Self::from_fills_of(fills, None)
    }

    /// The same for fills that were picked from an `original`.
    fn from_fills_of(mut fills: Vec<Item>, original: Option<Item>) -> Option<Self> {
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
        let mut picture = Self::new(fills, standard.transform_rect_bbox(bounds));
        picture.reading.original = original.map(|item| Item::moved(standard, vec![item]));
        Some(picture)
    }

    fn new(art: Vec<Item>, bounds: Rect) -> Self {
        Self {
            name: String::new(),
            origin: Origin::File,
            art: art.into(),
            bounds,
            warnings: Vec::new(),
            reading: Reading::default(),
            silhouette: OnceLock::new(),
            anatomy: OnceLock::new(),
            sketch: OnceLock::new(),
        }
    }
}

fn standardise(bounds: Rect) -> Affine {
    Affine::scale(SIDE / bounds.size().max_side()) * Affine::translate(-bounds.origin().to_vec2())
}

/// Never waits for another thread's result. A thread takes up other pages in the middle of parallel
/// work, so it could be waiting for itself.
fn remembered<T>(cell: &OnceLock<T>, work: impl FnOnce() -> T) -> &T {
    cell.get().unwrap_or_else(|| {
        let value = work();
        cell.get_or_init(|| value)
    })
}
