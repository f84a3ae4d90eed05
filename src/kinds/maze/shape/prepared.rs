//! All of a shaped maze that no seed changes, so that attempts and children can share it.

use std::sync::{Arc, OnceLock};

use super::islands::Floorplan;
use super::layers::{self, Floor};
use super::memo::Memo;
use super::outline::{Fitting, Outline};
use super::parts;
use super::sheet::{Curve, Sheet};
use super::tactics::Tactics;
use crate::geometry::{Line, Point, Rect, Region};

/// Of the area that a maze needs, the share that must be left when the face is kept clear.
const LEAST_FLOOR: f64 = 0.7;

static OUTLINES: Memo<Option<Arc<Outline>>> = Memo::new();
static PREPARED: Memo<Option<Arc<Prepared>>> = Memo::new();

pub struct Prepared {
    pub outline: Arc<Outline>,
    pub plan: Floorplan,
    /// Round each part of the picture.
    pub borders: Vec<Vec<Point>>,
    /// The outer walls that run round kept art.
    pub rim: Vec<Vec<Point>>,
    /// Eyes and the like that the floor runs over.
    pub crossed: Region,
    parted: OnceLock<Floor>,
    roomless: OnceLock<Layers>,
}

/// What borders and layers add to a sheet.
struct Layers {
    curves: Vec<Curve>,
    refused: Vec<Line>,
}

impl Fitting<'_> {
    /// With the thinnest border that works, from the one numbered `border` on.
    pub fn shared_outline(&self, frame: Rect, border: usize) -> Option<Arc<Outline>> {
        let Self { picture, measures, turn, least_area } = self;
        let settings = (measures, turn, least_area, frame, border);
        OUTLINES.recall(picture, settings, || self.outline(frame, border).map(Arc::new))
    }

    pub fn prepared(&self, frame: Rect, border: usize, tactics: Tactics) -> Option<Arc<Prepared>> {
        let Self { picture, measures, turn, least_area } = *self;
        PREPARED.recall(picture, (measures, turn, least_area, frame, border, tactics), || {
            let (outline, anatomy) = (self.shared_outline(frame, border)?, picture.anatomy());
            let least_floor = LEAST_FLOOR * least_area.min(outline.body.area());
            let plan = Floorplan::of(&outline, picture, tactics, least_floor, measures);
            let placed = anatomy.parts.iter().map(|part| part.transformed(outline.placement));
            Some(Arc::new(Prepared {
                borders: parts::borders(placed, &plan.floor, tactics.least_part, measures),
                rim: plan.rim(&outline.body, measures),
                crossed: anatomy
                    .dots
                    .transformed(outline.placement)
                    .within(&plan.floor)
                    .opened(0.5),
                outline,
                plan,
                parted: OnceLock::new(),
                roomless: OnceLock::new(),
            }))
        })
    }
}

impl Prepared {
    /// Adds the borders and the layers to a sheet that has only its edges, and will have no rooms.
    pub fn fill(&self, sheet: &mut Sheet) {
        if let Some(Layers { curves, refused }) = self.roomless.get() {
            sheet.index.reserve(curves.iter().map(|curve| 2 * curve.points.len()).sum());
            curves.iter().for_each(|curve| sheet.add(curve.clone()));
            return sheet.refused.clone_from(refused);
        }
        let edges = sheet.curves.len();
        parts::add(sheet, &self.borders);
        layers::add(sheet, &Floor::new(parts::slit(&self.plan.floor, sheet)));
        self.roomless.get_or_init(|| Layers {
            curves: sheet.curves[edges..].to_vec(),
            refused: sheet.refused.clone(),
        });
    }

    /// The floor between the borders. `sheet` has them and the edges, and nothing that a seed placed.
    pub fn parted(&self, sheet: &Sheet) -> &Floor {
        self.parted.get_or_init(|| Floor::new(parts::slit(&self.plan.floor, sheet)))
    }
}
