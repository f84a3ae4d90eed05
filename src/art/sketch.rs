//! A picture as a pen would draw it: one outline, the lines within it, and its eyes in solid ink.

use serde::Serialize;

use super::anatomy::{FLAT, apart};
use super::{Picture, SIDE, patches};
use crate::geometry::{Affine, Point, Region, SegmentIndex, polyline};
use crate::pixels::Grid;
use crate::scene::{Color, Item};

/// Lengths are in the picture's own units. Pieces that lie within twice this of each other are one.
const WELD: f64 = 1.2;
/// Where the largest piece has less than this share of the area, wider gaps are bridged in turn.
const MAIN_PIECE: f64 = 0.7;
const WIDER_WELDS: [f64; 3] = [3.0, 7.0, 14.0];
/// How far a line may stray from the art's edge.
const STRAY: f64 = 0.06;
/// Between the places where an edge is looked at, and how far to either side.
const STEP: f64 = 0.8;
const ASIDE: f64 = 1.2;
/// A drawing with more fills is read from its pixels.
const MOST_FILLS: usize = 300;
/// Colours nearer than the first are the same. Those nearer than the second are only shading.
const SAME: f64 = 0.035;
const SHADING: f64 = 0.075;
/// A blot is darker than this, and covers at most the first area, or the second if it is round.
const DARK: f64 = 0.42;
const LARGEST_BLOT: [f64; 2] = [SIDE * SIDE / 70.0, SIDE * SIDE / 38.0];
/// Of the square round it, what a round blot fills.
const ROUND: f64 = 0.48;
/// A shape thinner than this is a stroke of the pen: if it is light, and if it is dark.
const STROKE: [f64; 2] = [2.6, 4.5];
/// The least contrast of a blot with what is round it.
const BOLD: f64 = 0.13;
/// The most of the outline that a blot may cover, as a nose does.
const MOST_ON_OUTLINE: f64 = 0.17 * SIDE;
/// Lines stop this far from the outline. One that is on average within the second only echoes it.
const RIM: (f64, f64) = (1.8, 5.0);
/// So does a line that is this long, and on average within this.
const LONG_ECHO: (f64, f64) = (0.72 * SIDE, 10.0);
/// An edge this near to one that is drawn is the same edge.
const DOUBLE: f64 = 1.0;
const SHORTEST_LINE: f64 = 7.0;
const SMALLEST_PIECE: f64 = 6.0;
/// In steps: a break this short is a corner or a crossing, where the colours are muddled.
const LONGEST_BREAK: usize = 4;

#[derive(Clone, Default, Serialize)]
pub struct Sketch {
    /// Round the largest piece, closed and clockwise. Empty if the picture covers nothing.
    pub outline: Vec<Point>,
    /// Round each other piece.
    pub loose: Vec<Vec<Point>>,
    /// Eyes, noses, smiles and whiskers.
    pub blots: Vec<Region>,
    /// Sets of lines that part the same two colours, the boldest first.
    pub lines: Vec<Vec<Vec<Point>>>,
}

/// An area of one colour, which later ones may cover.
struct Area {
    region: Region,
    color: Color,
}

struct Paint {
    colors: Grid<Color>,
    to_pixels: Affine,
    /// Whether the areas were found in these pixels, so that all of their edges show.
    is_traced: bool,
}

impl Sketch {
    pub(super) fn of(picture: &Picture) -> Self {
        let pieces = pieces(picture.silhouette());
        let mut rings = pieces.iter().filter(|piece| piece.area() > SMALLEST_PIECE);
        let Some(body) = rings.next() else { return Self::default() };
        let outline = body.rings()[0].clone();
        let loose: Vec<_> = rings.map(|piece| piece.rings()[0].clone()).collect();
        let index = || SegmentIndex::new(picture.bounds, 2.0 * RIM.1);
        let (mut rim, mut drawn) = (index(), index());
        loose.iter().chain([&outline]).for_each(|ring| rim.insert_line(ring, ()));

        let (areas, is_traced) = areas(picture);
        let to_pixels = patches::from_pixels(picture).inverse();
        let paint = Paint { colors: patches::painted(picture), to_pixels, is_traced };
        let blots = blots(&areas, &paint, body, &rim);
        blots.iter().flat_map(Region::rings).for_each(|ring| drawn.insert_line(ring, ()));

        let mut sets: Vec<(f64, Color, Vec<Vec<Point>>)> = Vec::new();
        for Area { region, color } in areas.iter().rev() {
            for ring in region.rings() {
                for (contrast, line) in edges(ring, *color, &paint, &rim, &drawn) {
                    drawn.insert_line(&line, ());
                    let is_like = |set: &&mut (f64, Color, _)| {
                        set.1 == *color && (set.0 - contrast).abs() < SAME
                    };
                    match sets.iter_mut().find(is_like) {
                        Some(set) => set.2.push(line),
                        None => sets.push((contrast, *color, vec![line])),
                    }
                }
            }
        }
        sets.sort_by(|a, b| b.0.total_cmp(&a.0));
        Self { outline, loose, blots, lines: sets.into_iter().map(|set| set.2).collect() }
    }
}

/// Without holes, largest first.
fn pieces(silhouette: &Region) -> Vec<Region> {
    let welded = |gap: f64| {
        silhouette.rough_offset(gap, STRAY).rough_offset(-gap, STRAY).without_holes().parts()
    };
    let is_whole = |pieces: &Vec<Region>| {
        let all: f64 = pieces.iter().map(Region::area).sum();
        pieces.first().is_some_and(|main| main.area() >= MAIN_PIECE * all)
    };
    [WELD].into_iter().chain(WIDER_WELDS).map(welded).find(is_whole).unwrap_or_else(|| welded(WELD))
}

/// From back to front, and whether they were traced from pixels.
fn areas(picture: &Picture) -> (Vec<Area>, bool) {
    let filled = |item: &Item| match item {
        Item::Fill { path, color, even_odd } if picture.art.len() <= MOST_FILLS => {
            let region = Region::enclosed_by(&polyline::flatten(path, STRAY), *even_odd);
            Some(Area { region, color: *color })
        }
        _ => None,
    };
    if let Some(fills) = picture.art.iter().map(filled).collect() {
        return (fills, false);
    }
    let flat = patches::of(picture).into_iter().filter(|patch| patch.evenness >= FLAT / 2.0);
    (flat.map(|patch| Area { region: patch.region, color: patch.color }).collect(), true)
}

impl Paint {
    /// At each point of a closed ring: how far `color` is from the colour across the edge. It is
    /// `None` where the edge is covered.
    fn contrasts(&self, ring: &[Point], color: Color) -> Vec<Option<f64>> {
        let count = ring.len() - 1;
        let at = |point: Point| self.colors.at(self.to_pixels * point);
        let contrast = |i: usize| {
            let outward = (ring[(i + count - 1) % count] - ring[i + 1]).normalize().turn_90();
            let [inside, on, outside] = [-ASIDE, 0.0, ASIDE].map(|by| at(ring[i] + outward * by));
            if self.is_traced {
                return Some(apart(color, outside).max(apart(color, on)));
            }
            // A hair is too thin to be found as far in.
            let shows = |seen: Color| apart(seen, color) < SAME;
            let is_hair = || apart(at(ring[i] - outward * ASIDE / 2.0), color) < SHADING;
            (shows(inside) || is_hair()).then(|| apart(color, outside))
        };
        (0..count).map(contrast).collect()
    }
}

fn blots(areas: &[Area], paint: &Paint, body: &Region, rim: &SegmentIndex<()>) -> Vec<Region> {
    let mut blots = Vec::new();
    for (number, Area { region, color }) in areas.iter().enumerate() {
        let is_dark = color.luma() < DARK;
        for part in region.parts() {
            let is_stroke = part.thickness() < STROKE[usize::from(is_dark)];
            let extent = part.bounds().size().max_side();
            let largest = LARGEST_BLOT[usize::from(part.area() > ROUND * extent * extent)];
            if !(is_stroke || is_dark && part.area() < largest) {
                continue;
            }
            let edge = polyline::resample(&part.rings()[0], STEP);
            let contrasts = paint.contrasts(&edge, *color);
            let bold = contrasts.iter().flatten().filter(|&&contrast| contrast > BOLD).count();
            let on_outline = edge.iter().filter(|&&point| !rim.is_clear(point, RIM.0)).count();
            // A light speck is a gleam, and a light stroke along the outline is a shine.
            let is_gleam = extent < SHORTEST_LINE || on_outline > bold / 2;
            if 2 * bold < contrasts.len() || !is_dark && is_gleam {
                continue;
            }
            let covers = |over: &&Area| over.region.bounds().overlaps(part.bounds());
            let later = areas[number + 1..].iter().filter(covers);
            let shown = later.fold(part.clone(), |shown, over| shown.minus(&over.region));
            if on_outline as f64 * STEP <= MOST_ON_OUTLINE {
                blots.push(shown);
            } else if is_stroke {
                // A pen drawing's outline is the child's to draw, but not the lines that run off it.
                let within = shown.within(&body.rough_offset(-1.5 * part.thickness(), STRAY));
                blots
                    .extend(within.parts().into_iter().filter(|line| line.area() > SMALLEST_PIECE));
            }
        }
    }
    blots.retain(|blot| !blot.is_empty());
    blots
}

/// The stretches of `ring` that show and are not drawn yet, each with its contrast.
fn edges(
    ring: &[Point],
    color: Color,
    paint: &Paint,
    rim: &SegmentIndex<()>,
    drawn: &SegmentIndex<()>,
) -> Vec<(f64, Vec<Point>)> {
    let ring = polyline::resample(ring, STEP);
    let count = ring.len() - 1;
    let mut contrasts = paint.contrasts(&ring, color);
    for (contrast, &point) in contrasts.iter_mut().zip(&ring) {
        let is_free = || rim.is_clear(point, RIM.0) && drawn.is_clear(point, DOUBLE);
        *contrast = contrast.filter(|&contrast| contrast > SHADING && is_free());
    }
    let shown: Vec<_> = (0..count).filter(|&i| contrasts[i].is_some()).collect();
    let mut runs: Vec<_> = shown
        .chunk_by(|a, b| b - a <= LONGEST_BREAK)
        .map(|run| (run[0], run[run.len() - 1]))
        .collect();
    if let (Some(&first), Some(&last)) = (runs.first(), runs.last())
        && first.0 + count - last.1 <= LONGEST_BREAK
    {
        runs.pop();
        match runs.first_mut() {
            Some(run) => *run = (last.0, first.1 + count),
            None => runs.push((0, count)),
        }
    }
    let line = |(from, to): (usize, usize)| {
        let mut along: Vec<_> = (from..=to).filter_map(|i| contrasts[i % count]).collect();
        along.sort_by(f64::total_cmp);
        // A step more at each end takes it up to the line that it meets.
        let more = usize::from(to - from < count);
        let steps = from + count - more..=to + count + more;
        let line: Vec<_> = steps.map(|i| ring[i % count]).collect();
        let length = polyline::length(&line);
        let echo = if length > LONG_ECHO.0 { LONG_ECHO.1 } else { RIM.1 };
        let apart: f64 = line.iter().map(|&point| rim.clearance(point, 2.0 * echo)).sum();

        (length >= SHORTEST_LINE && apart / line.len() as f64 > echo)
            .then(|| (along[along.len() / 2], line))
    };
    runs.into_iter().filter_map(line).collect()
}
