//! Finds the one subject of an opaque bitmap: a drawing on paper, or clip art on a backdrop.
//!
//! `photo` paints the lines out, and `areas` splits what is left at its edges. From those, `sheet`
//! finds the paper, and `ground` all that is not the subject. `marks` finds what stands out from
//! that, less the paper's `rules`; `gaps` fills it in; `figure` chooses from it; and `evidence`
//! judges the choice.

mod areas;
mod course;
mod doubt;
mod evidence;
mod figure;
mod gaps;
mod ground;
mod marks;
mod photo;
mod rules;
mod sheet;
mod straight;
#[cfg(test)]
mod tests;

use image::RgbImage;

pub use self::doubt::{Doubt, Refusal};
use self::figure::Figure;
use self::ground::{Ground, Kind};
use self::photo::{Photo, brightness, is_papery};
pub use self::photo::{Planes, difference};
use self::rules::Ruling;
use self::sheet::{FOUR_SIDED, Sheet};
use super::bitmap;
use crate::geometry::{Point, bounds_of};
use crate::pixels::{Mask, Piece, Touch};

/// A sheet may lie on a mat, which lies on a table.
const MOST_NESTED: usize = 2;
/// A figure shorter than this share of the photo is read again, with this much of its length
/// round it.
const SMALL: (f64, f64) = (0.45, 0.3);
/// A photographed outline this near to four-sided may be a sheet with something lying over it.
const NEARLY_FOUR_SIDED: f64 = 0.86;
/// The least of a panel that its subject covers. Less is a handle on a door.
const ON_PANEL: f64 = 0.06;
/// The least of a photo that a sheet covers, if its edge is not plain to see.
const LEAST_SHEET: f64 = 0.2;

pub struct Subject {
    pub photo: Photo,
    pub ground: Ground,
    pub figure: Figure,
}

pub fn find(image: &RgbImage) -> Result<Subject, Refusal> {
    let photo = Photo::of(image, bitmap::frame(image), None);
    let plain = Ground::plain(&photo);
    if plain.as_ref().is_some_and(Ground::is_paper) {
        return Subject::of(image, photo, None, MOST_NESTED);
    }
    let [sheet, calm_part] = sheet::find(&photo, &areas::of(&photo));
    let on = |sheet: Option<Sheet>| {
        sheet.map(|Sheet { outline, is_white }| {
            let found = Subject::within(image, &outline, MOST_NESTED - 1)?;
            match (is_white, found.figure.doubts.contains(&Doubt::Cropped)) {
                (true, _) => Ok(found),
                (false, false) => Ok(found.doubting(Doubt::Panel)),
                // It was the sky, with something that stands up into it.
                (false, true) => Err(Refusal::Busy),
            }
        })
    };
    // The first reading with no doubt is taken, or else the first with the fewest.
    let mut readings = Vec::from_iter(on(sheet));
    let is_sure = |readings: &[Result<Subject, Refusal>]| {
        readings.iter().flatten().any(|found| found.figure.doubts.is_empty())
    };
    if !is_sure(&readings) {
        readings.push(Subject::of(image, photo, None, MOST_NESTED));
    }
    if readings.iter().all(Result::is_err) {
        readings.extend(
            on(calm_part).filter(|it| it.as_ref().is_ok_and(|it| it.figure.doubts.is_empty())),
        );
    }
    let doubts =
        |it: &Result<Subject, _>| it.as_ref().map_or(usize::MAX, |it| it.figure.doubts.len());
    readings.into_iter().min_by_key(doubts).unwrap_or(Err(Refusal::Blank))
}

impl Subject {
    /// Whether it was made by hand on paper, as far as can be told.
    pub fn is_drawing(&self) -> bool {
        let is_outline =
            2 * self.figure.shape.and(&self.ground.bare).count() > self.figure.shape.count();
        self.ground.is_paper() && (self.ground.kind != Kind::Plain || is_outline)
    }

    fn is_on_plain_ground(&self) -> bool {
        self.ground.kind == Kind::Plain
    }

    fn within(image: &RgbImage, outline: &[Point], nested: usize) -> Result<Self, Refusal> {
        let photo = Photo::of(image, bounds_of(outline.iter().copied()), Some(outline));
        Self::of(image, photo, Some(outline), nested)
    }

    fn of(
        image: &RgbImage,
        photo: Photo,
        field: Option<&[Point]>,
        nested: usize,
    ) -> Result<Self, Refusal> {
        let found = Self::read(photo)?;
        let found = if nested > 0 { found.or_ruled_sheet(image) } else { found };
        let Some((hull, four_sidedness)) = panel(&found.figure.shape) else {
            let inner = if nested > 0 { found.on_lit_sheet(image) } else { None };
            return Ok(inner.unwrap_or_else(|| found.closer(image, field)));
        };
        let inner = sheet::within_edge(&hull, &found.photo)
            .filter(|_| four_sidedness >= FOUR_SIDED && nested > 0)
            .and_then(|outline| Self::within(image, &outline, nested - 1).ok());
        let is_solid = 2 * found.figure.ink.count() > found.figure.shape.count();
        Ok(match inner {
            Some(inner) if is_solid && inner.ground.is_paper() => inner,
            Some(inner) if inner.area() > ON_PANEL * found.area() => inner.doubting(Doubt::Panel),
            _ if found.is_on_plain_ground() && four_sidedness < FOUR_SIDED => found,
            _ => found.doubting(Doubt::Sheet),
        })
    }

    fn read(photo: Photo) -> Result<Self, Refusal> {
        let ground =
            Ground::plain(&photo).unwrap_or_else(|| Ground::of(&photo, &areas::of(&photo)));
        Ok(Self { figure: Figure::of(&photo, &ground)?, photo, ground })
    }

    /// On a table as white as the paper, the ruling itself is all that shows of the sheet.
    fn or_ruled_sheet(self, image: &RgbImage) -> Self {
        let shape = &self.figure.shape;
        let hull = shape.as_piece().hull();
        let is_large = sheet::area_of(&hull) > LEAST_SHEET * shape.bounds().area();
        if self.figure.ruling != Ruling::Partial || !is_large || !self.ground.is_paper() {
            return self;
        }
        let largest = shape.pieces(Touch::Corners).into_iter().max_by_key(Piece::area);
        let is_most = |it: &Vec<Point>| 2.0 * sheet::area_of(it) > sheet::area_of(&hull);
        let hull = largest.map(|piece| piece.hull()).filter(is_most).unwrap_or(hull);
        let (outline, is_square) = (
            sheet::within_edge(&hull, &self.photo),
            sheet::four_sidedness(&hull) > NEARLY_FOUR_SIDED,
        );
        match outline.and_then(|outline| Self::within(image, &outline, 0).ok()) {
            Some(inner)
                if inner.figure.ruling == Ruling::Erased
                    && (is_square || inner.figure.doubts.is_empty()) =>
            {
                inner
            }
            _ => self.doubting(Doubt::Ruled),
        }
    }

    /// On a pale table, a shadow takes a bite out of the sheet, and the lit part is the figure.
    fn on_lit_sheet(&self, image: &RgbImage) -> Option<Self> {
        let main = self.figure.shape.pieces(Touch::Corners).into_iter().max_by_key(Piece::area)?;
        let (hull, table) = (main.hull(), brightness(self.ground.typical));
        let lit = self.photo.wherever(|colour| is_papery(colour) && brightness(colour) > table);
        let is_sheet = !self.is_on_plain_ground()
            && sheet::area_of(&hull) > LEAST_SHEET * lit.bounds().area()
            && sheet::is_bitten(&main)
            && main.share_in(&lit) > 0.5;
        let outline = sheet::within_edge(&hull, &self.photo).filter(|_| is_sheet)?;
        let inner = Self::within(image, &outline, 0).ok()?;
        // A white house is much the same shape.
        inner.ground.is_paper().then(|| inner.doubting(Doubt::Panel))
    }

    /// Reads a small figure again, if the file has finer pixels to give.
    fn closer(self, image: &RgbImage, field: Option<&[Point]>) -> Self {
        let bounds = self.figure.shape.as_piece().bounds();
        let size = bounds.size().max_side();
        if size > SMALL.0 * self.photo.side() || self.photo.pitch() < 1.5 {
            return self;
        }
        let area = self.photo.to_file.transform_rect_bbox(bounds.inset(SMALL.1 * size));
        match Self::read(Photo::of(image, area, field)) {
            Ok(near) if self.figure.doubts.contains(&Doubt::Others) => near.doubting(Doubt::Others),
            Ok(near) if near.figure.doubts.len() <= self.figure.doubts.len() => near,
            _ => self,
        }
    }

    /// In the file's pixels.
    fn area(&self) -> f64 {
        self.figure.shape.count() as f64 * self.photo.pitch().powi(2)
    }

    fn doubting(mut self, doubt: Doubt) -> Self {
        if !self.figure.doubts.contains(&doubt) {
            self.figure.doubts.push(doubt);
        }
        self
    }
}

pub fn is_panel(shape: &Mask) -> bool {
    panel(shape).is_some_and(|(_, four_sidedness)| four_sidedness >= FOUR_SIDED)
}

/// The hull of the largest piece and how four-sided that is, if it nearly is.
fn panel(shape: &Mask) -> Option<(Vec<Point>, f64)> {
    let main = shape.pieces(Touch::Corners).into_iter().max_by_key(Piece::area)?;
    let hull = main.hull();
    let fullness = main.area() as f64 / sheet::area_of(&hull);
    let four_sidedness = sheet::four_sidedness(&hull) * fullness.min(1.0);
    (four_sidedness >= NEARLY_FOUR_SIDED).then_some((hull, four_sidedness))
}
