//! Decides what in a photo is ground: paper and its shadows, a gradient, or a backdrop's shapes.
//!
//! All of these run out of the picture, and a subject does not.

use super::areas;
use super::photo::{Photo, Planes, difference, hue_difference, is_papery, is_shade_of};
use crate::pixels::{Mask, Piece, Touch, quantile};

/// In levels: how far compression moves a plain ground, and what stands out from one.
const EXACT: u8 = 3;
const VISIBLE: u8 = 9;
/// A plain ground is exact in this share of what is within the levels of it, as no vignette is.
const FLAT: (f64, u8) = (0.8, 20);
/// It has the first share of the rim, or the second and every corner.
const PLAIN_RIM: [f64; 2] = [0.9, 0.3];
/// The least of an area's edge that is the picture's edge, if it is ground.
const RUNS_OUT: f64 = 0.035;
/// In levels: the colours of two areas of one backdrop.
const ALIKE: u8 = 7;
/// In pixels: half of the widest band that parts two areas of ground.
const SEAM: usize = 9;
/// The share of the ground that is shades of one colour, if it is one surface.
const ONE_SURFACE: f64 = 0.8;
/// In eighths of a level: how uneven three quarters of a drawn backdrop are at most.
const SMOOTH: u8 = 5;
/// A change of hue that no light gives to a patch in the middle of a sheet.
const TINT: f32 = 0.022;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// One exact colour, as in clip art or a scan.
    Plain,
    /// One material, in any light.
    Surface,
    /// One drawn gradient.
    Gradient,
    /// Drawn shapes.
    Backdrop,
    /// The world, out of focus.
    Scenery,
}

pub struct Ground {
    pub kind: Kind,
    /// Where there is nothing else, unless it is a line.
    pub bare: Mask,
    /// How it looks, and would look under the subject.
    pub colours: Planes<f32>,
    pub typical: [u8; 3],
    /// How many pixels are told from it only by their hue, and by no edge.
    pub fading: usize,
}

impl Ground {
    pub fn plain(photo: &Photo) -> Option<Self> {
        let typical = median(photo, &photo.rim);
        let within = |levels| photo.wherever(|colour| difference(colour, typical) <= levels);
        let (exact, frame) = (within(EXACT), photo.field.bounds());
        let corners = [(0.0, 0.0), (frame.x1, 0.0), (0.0, frame.y1), (frame.x1, frame.y1)];
        let has_corners = corners.iter().all(|&corner| exact.at(corner.into()));
        let is_plain = photo.share_of_rim(&exact) >= PLAIN_RIM[usize::from(has_corners)]
            && exact.count() as f64 >= FLAT.0 * within(FLAT.1).count() as f64;
        is_plain.then(|| Self {
            kind: Kind::Plain,
            bare: within(VISIBLE),
            colours: typical.map(|level| exact.like(f32::from(level))),
            typical,
            fading: 0,
        })
    }

    pub fn of(photo: &Photo, areas: &[Piece]) -> Self {
        let open = running_out(photo, areas);
        let typical = median(photo, &open);
        let surface = photo.wherever(|colour| is_shade_of(colour, typical)).and(&open);
        let is_surface = surface.count() as f64 >= ONE_SURFACE * open.count() as f64;
        let whole = open.count();
        let (kind, open) = if is_surface && is_papery(typical) {
            (Kind::Surface, open.without(&tinted(photo, typical)))
        } else if !is_smooth(photo, &open) {
            (if is_surface { Kind::Surface } else { Kind::Scenery }, open)
        } else if open.pieces(Touch::Sides).len() == 1 {
            (Kind::Gradient, open)
        } else {
            (Kind::Backdrop, with_pockets(photo, areas, open))
        };
        let bare = with_seams(photo, &open);
        let colours = photo.unlined.each_ref().map(|it| it.map(f32::from).extended_from(&bare));
        Self { kind, bare, colours, typical, fading: whole.saturating_sub(open.count()) }
    }

    pub fn is_paper(&self) -> bool {
        matches!(self.kind, Kind::Plain | Kind::Surface) && is_papery(self.typical)
    }
}

fn median(photo: &Photo, within: &Mask) -> [u8; 3] {
    photo.unlined.each_ref().map(|plane| quantile(within.pixels().map(|pixel| plane[pixel]), 0.5))
}

/// The areas that leave the picture by two sides, or whose colour does, and the shadows and hills
/// on them. What else leaves by one side only may be a subject that is cropped.
fn running_out(photo: &Photo, areas: &[Piece]) -> Mask {
    const LEFT_AND_RIGHT: [usize; 2] = [0, 3];
    let frame = photo.field.bounds();
    let edges = photo.field.of_pieces(areas).padded(1, false).rim().unpadded(1);
    let leaving = |area| {
        let mut sides = [0.0; 4];
        for pixel in Piece::pixels(area).filter(|&pixel| photo.rim[pixel]) {
            let off = photo.rim.centre_of(pixel) - frame.center();
            let (x, y) = (off.x / frame.x1, off.y / frame.y1);
            sides[usize::from(x > y) + 2 * usize::from(x > -y)] += 1.0;
        }
        let edge = area.share_in(&edges) * area.area() as f64;
        (sides.iter().sum::<f64>() >= RUNS_OUT * edge)
            .then(|| (area, photo.mean_colour(area), sides.map(|length| length > 0.0)))
    };
    let leaving: Vec<_> = areas.iter().filter_map(leaving).collect();
    let is_ground = |colour: [u8; 3]| {
        let alike = leaving.iter().filter(|other| difference(other.1, colour) <= ALIKE);
        let is_used = |&side: &usize| alike.clone().any(|other| other.2[side]);
        let main = leaving[0].1;
        let is_shadow_or_hill = if is_papery(main) {
            is_shade_of(colour, main)
        } else {
            LEFT_AND_RIGHT.iter().any(is_used)
        };
        (0..4).filter(is_used).count() >= 2 || is_shadow_or_hill
    };
    photo.field.of_pieces(leaving.iter().filter(|area| is_ground(area.1)).map(|area| area.0))
}

/// Crayon that fades into the paper has no edge, but it has a hue.
fn tinted(photo: &Photo, paper: [u8; 3]) -> Mask {
    let is_tinted = |colour| hue_difference(colour, paper) > TINT;
    let mut patches = photo.wherever(is_tinted).pieces(Touch::Corners);
    let bold = photo.wherever(|colour| hue_difference(colour, paper) > 1.5 * TINT);
    patches.retain(|patch| patch.share_in(&photo.rim) == 0.0 && patch.share_in(&bold) > 0.3);
    photo.field.of_pieces(&patches)
}

fn is_smooth(photo: &Photo, open: &Mask) -> bool {
    const FAR: usize = 10;
    let (bends, near_edge) = (areas::bends(photo, 3, FAR), open.inverted().grown(FAR as f64));
    let deep = open.without(&near_edge);
    2 * deep.count() > open.count() && quantile(deep.pixels().map(|p| bends[p]), 0.75) <= SMOOTH
}

/// Adds the backdrop's colours where they are shut in, as the sky is between legs and a hill.
fn with_pockets(photo: &Photo, areas: &[Piece], mut open: Mask) -> Mask {
    let mut seen: Vec<_> = open.pixels().step_by(97).map(|pixel| photo.colour(pixel)).collect();
    seen.sort_unstable();
    seen.dedup();
    for area in areas {
        let colour = photo.mean_colour(area);
        if seen.iter().any(|&other| difference(colour, other) <= EXACT) {
            open.paint(area, true);
        }
    }
    open
}

/// Adds the narrow bands whose colours lie between those of the ground on either side.
fn with_seams(photo: &Photo, open: &Mask) -> Mask {
    let mut seams = photo.field.without(open);
    for plane in &photo.unlined {
        let only = |other| plane.zip(open, |level, is_open| if is_open { level } else { other });
        let (low, high) = (only(u8::MAX).lowest(SEAM), only(0).highest(SEAM));
        for (pixel, is_seam) in seams.cells.iter_mut().enumerate() {
            *is_seam &= plane[pixel].saturating_add(VISIBLE) >= low[pixel]
                && plane[pixel] <= high[pixel].saturating_add(VISIBLE);
        }
    }
    open.or(&seams)
}
