//! Decides what area a drawing stands for: its ink, or what its lines enclose.

use super::SIDE;
use crate::geometry::Region;
use crate::scene::{Color, Item};

/// Closes the hairlines between shapes that were drawn edge to edge.
const SEAM: f64 = SIDE / 1000.0;

pub fn of_fills(art: &[Item]) -> Region {
    solid(&Region::union_of(fills(art).map(|(region, _)| region)).closed(SEAM))
}

/// For a user's file, where white over a single colour is how people draw a hole.
pub fn of_drawing(art: &[Item], only_strokes: bool) -> Region {
    let is_white = |color: Color| color.luma() > 0.97;
    let mut inks: Vec<_> =
        fills(art).map(|(_, color)| color).filter(|&color| !is_white(color)).collect();
    inks.dedup();
    if only_strokes {
        enclosed(&of_fills(art))
    } else if inks.len() == 1 && art.len() <= 200 {
        let paint = |so_far: Region, (region, color)| {
            if is_white(color) { so_far.minus(&region) } else { Region::union_of([so_far, region]) }
        };
        solid(&fills(art).fold(Region::default(), paint).closed(SEAM))
    } else {
        of_fills(art)
    }
}

/// A line drawing stands for what it encloses. Anything bolder keeps its holes.
pub fn solid(ink: &Region) -> Region {
    if ink.thickness() > 0.1 * SIDE {
        return ink.clone();
    }
    let filled = enclosed(ink);
    if filled.area() > 1.6 * ink.area() { filled } else { ink.clone() }
}

/// A hand rarely closes its outline exactly, so small gaps are bridged.
fn enclosed(lines: &Region) -> Region {
    let gap = 0.02 * SIDE;
    let inside = lines.offset(gap).without_holes().offset(-gap);
    Region::union_of([inside, lines.clone()]).without_holes()
}

fn fills(art: &[Item]) -> impl Iterator<Item = (Region, Color)> + '_ {
    art.iter().filter_map(|item| match item {
        Item::Fill { path, color, even_odd } => Some((Region::of_path(path, *even_odd), *color)),
        _ => None,
    })
}
