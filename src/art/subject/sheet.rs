//! Finds the sheet of paper in a photo, and tells a four-sided outline from any other.

use super::photo::{Photo, brightness, is_papery, is_shade_of};
use crate::geometry::{Line, Point, Region, bounds_of, polyline};
use crate::pixels::{Piece, Touch};

/// Of the photo. A sheet that covers more has no table round it to speak of.
const AREA: (f64, f64) = (0.08, 0.985);
/// Over its width. Anything longer is a stripe.
const LONGEST: f64 = 2.5;
/// The least of its outline that a sheet fills, with hands and crayons lying over its edge.
const WHOLE: f64 = 0.85;
/// How far a curled edge strays from straight, as a share of the sheet's length.
const CURL: f64 = 0.02;
/// The least of a sheet's visible edge that its four longest sides make.
const STRAIGHT: f64 = 0.88;
/// Of a sheet's length: its blurred edge and that edge's shadow, which are left out.
const EDGE: f64 = 0.014;
/// The least of a four-sided outline that lies within its four corners.
pub const FOUR_SIDED: f64 = 0.94;
/// The least of it that a diagonal cuts off. A triangle or a kite has less.
const HALF: f64 = 0.36;

pub struct Sheet {
    /// Convex and closed, in the file's pixels.
    pub outline: Vec<Point>,
    pub is_white: bool,
}

/// The sheet with all its shadows, and then its largest calm area alone, for when the table is
/// the colour of a shadow.
pub fn find(photo: &Photo, areas: &[Piece]) -> [Option<Sheet>; 2] {
    let centre = photo.field.bounds().center();
    let merit = |area: &&Piece| {
        let off_centre = area.bounds().center().distance(centre) / photo.side();
        let light = f64::from(brightness(photo.mean_colour(area)));
        (area.area() as f64 * light.powi(3) * (1.0 - off_centre).powi(2)) as u64
    };
    let Some(calm) = areas.iter().max_by_key(merit) else { return [None, None] };
    let colour = photo.mean_colour(calm);
    let alike =
        photo.wherever(|other| is_shade_of(other, colour)).opened(CURL * photo.side() / 2.0);
    let own = alike.of_pieces([calm]);
    let shared = |piece: &Piece| piece.pixels().filter(|&pixel| own[pixel]).count();
    let with_shadows = alike.pieces(Touch::Sides).into_iter().max_by_key(shared);
    [with_shadows.as_ref(), Some(calm)].map(|piece| {
        let hull = piece.filter(|piece| is_sheet(piece, photo))?.hull();
        Some(Sheet { outline: within_edge(&hull, photo)?, is_white: is_papery(colour) })
    })
}

/// `hull` less its edge, in the file's pixels.
pub fn within_edge(hull: &[Point], photo: &Photo) -> Option<Vec<Point>> {
    let edge = EDGE * bounds_of(hull.iter().copied()).size().max_side();
    let inner = Region::enclosed_by(&[hull.to_vec()], false).offset(-edge).hull();
    inner.transformed(photo.to_file).rings().first().cloned()
}

fn is_sheet(piece: &Piece, photo: &Photo) -> bool {
    let (hull, frame) = (piece.hull(), photo.field.bounds());
    let area = area_of(&hull);
    let (size, is_central) = (piece.bounds().size(), piece.bounds().contains(frame.center()));
    if !(AREA.0..AREA.1).contains(&(area / frame.area()))
        || !is_central
        || size.max_side() > LONGEST * size.min_side()
    {
        return false;
    }
    let inner = frame.inset(-EDGE * photo.side());
    let outline = polyline::simplify(&hull, CURL * piece.extent());
    let (seen, cropped): (Vec<Line>, Vec<Line>) =
        polyline::segments(&outline).partition(|side| inner.contains(side.midpoint()));
    let filled = photo.field.of_pieces([piece]).enclosure(1.0).count() as f64;
    filled >= WHOLE * area
        && if cropped.is_empty() { four_sidedness(&hull) >= STRAIGHT } else { is_straight(seen) }
}

/// Whether it is a sheet less one corner.
pub fn is_bitten(piece: &Piece) -> bool {
    let hull = piece.hull();
    let outline = polyline::simplify(&hull, CURL * piece.extent());
    is_straight(polyline::segments(&outline)) && piece.area() as f64 >= WHOLE * area_of(&hull)
}

fn is_straight(sides: impl IntoIterator<Item = Line>) -> bool {
    let mut sides: Vec<_> = sides.into_iter().map(Line::length).collect();
    sides.sort_by(|a, b| b.total_cmp(a));
    // The ring's first point may lie in the middle of a side, which then counts twice.
    sides.iter().take(5).sum::<f64>() >= STRAIGHT * sides.iter().sum::<f64>()
}

/// How much of a closed, convex outline lies within its four chief corners. 0 if it has but three.
pub fn four_sidedness(hull: &[Point]) -> f64 {
    let mut corners = hull[1..].to_vec();
    let least_corner = |corners: &[Point]| {
        let round = |i: usize| [0, 1, 2, 0].map(|step| corners[(i + step) % corners.len()]);
        let cut_off = (0..corners.len()).map(|i| (area_of(&round(i)), (i + 1) % corners.len()));
        cut_off.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default()
    };
    while corners.len() > 4 {
        corners.remove(least_corner(&corners).1);
    }
    let [a, b, c, d] = corners[..] else { return 0.0 };
    let within = area_of(&[a, b, c, d, a]);
    if least_corner(&corners).0 < HALF * within { 0.0 } else { within / area_of(hull) }
}

pub fn area_of(ring: &[Point]) -> f64 {
    Region::enclosed_by(&[ring.to_vec()], false).area()
}
