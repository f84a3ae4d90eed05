//! Draws heavy walls between the picture's parts, so that corridors flow inside each.

use super::sheet::{Role, Sheet};
use crate::geometry::{FLATNESS, Point, Region, polyline};
use crate::kinds::maze::measures::Measures;

/// A border's tightest bend, in gaps. A corridor fits inside it.
const BEND: f64 = 0.58;
/// In pitches. A shorter border reads as a stray mark.
const SHORTEST: f64 = 2.2;
/// The smaller parts of a busy picture stay as colour under the corridors.
const MOST: usize = 14;

/// A ring round each of `parts` that has `least_cells` on the floor.
pub fn borders(
    parts: impl Iterator<Item = Region>,
    floor: &Region,
    least_cells: f64,
    measures: &Measures,
) -> Vec<Vec<Point>> {
    let (least, bend) = (least_cells * measures.pitch.powi(2), BEND * measures.gap);
    let mut parts: Vec<_> = parts.filter(|part| part.area() > least).take(MOST).collect();
    // The largest is what the others lie on, so their shapes come first.
    let first = parts.len().min(1);
    parts.rotate_left(first);
    let rounded = parts.iter().map(|part| part.offset(bend / 2.0).offset(-1.5 * bend).offset(bend));
    let pieces = rounded.flat_map(|part| part.within(floor).parts());
    pieces.filter(|piece| piece.area() > least).map(|piece| piece.rings()[0].clone()).collect()
}

pub fn add(sheet: &mut Sheet, borders: &[Vec<Point>]) {
    borders.iter().for_each(|ring| sheet.lay(ring, SHORTEST * sheet.measures.pitch, Role::Border));
}

/// The floor, with a slit along each of the sheet's borders.
pub fn slit(floor: &Region, sheet: &Sheet) -> Region {
    let slits = sheet.curves.iter().filter(|curve| curve.role == Role::Border).map(|border| {
        Region::around(&polyline::simplify(&border.line(), FLATNESS), sheet.measures.overhang())
    });
    floor.minus(&Region::union_of(slits))
}
