//! Gives each region a soft colour that is not its neighbours'.

use crate::scene::Color;
use crate::toolkit::grid::Grid;

/// The white in a tint, so that a pencil shows on it.
const PALENESS: f64 = 0.2;
/// A template with fewer tints gets shades of its first, by the white in each.
const SHADES: [f64; 4] = [1.0, 0.1, 0.7, 0.4];

/// For each region. `tints` are the template's.
pub fn of(regions: &Grid<u16>, tints: &[Color]) -> Vec<Color> {
    let palette: Vec<_> = match tints.len() < SHADES.len() {
        true => SHADES.iter().map(|&white| tints[0].mix(Color::WHITE, white)).collect(),
        false => tints.iter().map(|tint| tint.mix(Color::WHITE, PALENESS)).collect(),
    };
    let mut chosen = Vec::new();
    for region in 0..=regions.cells.iter().copied().max().unwrap_or(0) {
        let own = regions.positions().filter(|&at| regions[at] == region);
        let near = own.flat_map(|at| regions.beside(at)).map(|at| usize::from(regions[at]));
        let near: Vec<Color> = near.filter_map(|other| chosen.get(other).copied()).collect();
        let uses = |among: &[Color], color: Color| among.iter().filter(|&&c| c == color).count();
        let rarest =
            palette.iter().min_by_key(|&&color| (uses(&near, color), uses(&chosen, color)));
        chosen.push(*rarest.unwrap_or(&Color::WHITE));
    }
    chosen
}
