//! Makes a photographed drawing fit to print, and reads its parts from its own lines and colours.

mod crayons;
mod face;
mod paint;

use image::RgbImage;

use self::crayons::Crayons;
use super::subject::{Planes, Subject};
use super::{Anatomy, SIDE, patches, standardise, trace};
use crate::geometry::{Affine, Region};
use crate::pixels::{Grid, Mask, Piece, Touch};
use crate::scene::{Color, Item};

/// Lengths are in the picture's units. Paper round the figure, to work in.
const MARGIN: f64 = 8.0;
/// Half of the width at which the finest line is printed.
const BOLD: f64 = 0.75;
/// Lines that come within twice this of each other part what lies on either side.
const ALMOST_MEET: f64 = 2.6;
/// A smaller space between lines is no part.
const SMALLEST_PART: f64 = SIDE * SIDE / 1200.0;
const MOST_PARTS: usize = 24;
/// A loose piece that is smaller is dirt.
const SPECK: f64 = SIDE * SIDE / 3000.0;
/// Half of the widest stick limb, and the least of a figure that is left without them. A figure
/// that is all sticks keeps them.
const LIMB: (f64, f64) = (3.0, 0.7);

pub struct Drawing {
    pub shape: Region,
    /// Without its stick limbs.
    pub trunk: Region,
    /// From the file's pixels.
    pub to_picture: Affine,
    pub art: Item,
    /// Its colouring and its lines as fills.
    pub flat: Vec<Item>,
    pub anatomy: Anatomy,
}

/// The figure's pixels, and a little paper round them.
struct Paper {
    /// As they would look on white in an even light, from 0 to 1.
    colours: Planes<f32>,
    /// The bare paper's levels in the photo.
    light: Planes<f32>,
    ink: Mask,
    shape: Mask,
    to_file: Affine,
    to_picture: Affine,
    /// How many pixels make one of the picture's units.
    unit: f64,
}

impl Drawing {
    pub fn of(image: &RgbImage, subject: &Subject) -> Option<Self> {
        let paper = Paper::of(subject);
        let crayons = Crayons::of(&paper);
        let lines = paper.emboldened(&crayons.lines);
        let pieces = paper.region(&paper.shape.or(&lines)).without_holes().parts();
        let shape = Region::union_of(pieces.into_iter().filter(|piece| piece.area() > SPECK));
        if shape.is_empty() {
            return None;
        }
        let parts = parts(&paper, &crayons);
        // Among bare lines, a little colouring is an eye or a mouth, which a pen would ink in.
        let (areas, inked) = if crayons.is_coloured_in {
            (&crayons.areas[..], &lines)
        } else {
            (&[][..], &lines.or(&paper.ink))
        };
        let colouring = areas.iter().map(|(colour, area)| (*colour, area));
        let fills = colouring
            .chain([(Color::BLACK, inked)])
            .map(|(colour, area)| Item::fill(paper.region(area).to_path(), colour));
        Some(Self {
            to_picture: paper.to_picture * paper.to_file.inverse(),
            art: paint::art(image, &paper, &crayons, &lines, &parts),
            trunk: trunk(&shape),
            flat: [Item::fill(shape.to_path(), Color::WHITE)].into_iter().chain(fills).collect(),
            anatomy: Anatomy {
                parts: parts.iter().map(|part| paper.piece(part).without_holes()).collect(),
                ..face::of(&paper, &crayons)
            },
            shape,
        })
    }
}

impl Paper {
    fn of(Subject { photo, ground, figure }: &Subject) -> Self {
        let bounds = figure.shape.as_piece().bounds();
        let unit = bounds.size().max_side() / SIDE;
        let margin = (MARGIN * unit).ceil() + 2.0;
        let crop = |mask: &Mask| mask.cropped(bounds).padded(margin as usize, false);
        let from_photo = Affine::translate(bounds.inset(margin).origin().to_vec2());
        let shape = crop(&figure.shape);
        let sampled = |plane: &Grid<f32>| {
            let level = |pixel| plane.at(from_photo * shape.centre_of(pixel));
            Grid {
                cells: (0..shape.cells.len()).map(level).collect(),
                width: shape.width,
                height: shape.height,
            }
        };
        let light =
            ground.colours.each_ref().map(|plane| sampled(plane).averaged(2).map(|it| it.max(1.0)));
        let colours = [0, 1, 2].map(|i| {
            sampled(&photo.planes[i].map(f32::from))
                .zip(&light[i], |own, light| (own / light).min(1.0))
        });
        let (to_file, to_picture) = (photo.to_file * from_photo, standardise(bounds) * from_photo);
        Self { colours, light, ink: crop(&figure.ink), shape, to_file, to_picture, unit }
    }

    /// In the picture's units.
    fn region(&self, mask: &Mask) -> Region {
        let area = mask.as_piece().bounds();
        if area.is_zero_area() {
            return Region::default();
        }
        let outline =
            trace::outline(&mask.cropped(area).levels(), self.to_file.determinant().sqrt());
        outline.transformed(self.to_picture * Affine::translate(area.origin().to_vec2()))
    }

    fn piece(&self, piece: &Piece) -> Region {
        self.region(&self.shape.of_pieces([piece]))
    }

    /// `lines`, with the thin ones thickened.
    fn emboldened(&self, lines: &Mask) -> Mask {
        let half = (BOLD * self.unit).max(1.5);
        let thin = lines.without(&lines.opened(half - 0.5).grown(1.0));
        lines.or(&thin.grown((half - 1.0).max(1.0)))
    }
}

fn trunk(shape: &Region) -> Region {
    let trunk = shape.opened(LIMB.0);
    if trunk.area() >= LIMB.1 * shape.area() { trunk } else { shape.clone() }
}

/// What the lines enclose, split where the colouring changes, largest first.
fn parts(paper: &Paper, crayons: &Crayons) -> Vec<Piece> {
    let walls = crayons.lines.or(&paper.shape.inverted());
    let mut blank = walls.grown(ALMOST_MEET * paper.unit).inverted();
    let mut cores = Vec::new();
    for (_, area) in &crayons.areas {
        cores.extend(blank.and(area).pieces(Touch::Sides));
        blank = blank.without(&area.grown(ALMOST_MEET * paper.unit));
    }
    cores.extend(blank.pieces(Touch::Sides));
    cores.retain(|core| core.area() as f64 > SMALLEST_PART * paper.unit.powi(2));
    cores.sort_by_key(|core| std::cmp::Reverse(core.area()));
    cores.truncate(MOST_PARTS);

    let mut owners = paper.shape.like(None);
    cores.iter().enumerate().for_each(|(number, core)| owners.paint(core, Some(number)));
    // A stick limb is no part of the body that it leaves.
    let near =
        paper.shape.of_pieces(&cores).grown(2.0 * ALMOST_MEET * paper.unit).and(&paper.shape);
    let owners = patches::spread(owners);
    let part = |number| owners.zip(&near, |owner, is_near| is_near && owner == number).as_piece();
    (0..cores.len()).map(part).collect()
}
