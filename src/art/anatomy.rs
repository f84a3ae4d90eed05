//! Sorts a picture's patches into parts that corridors can fill, and details to keep as they are.
//!
//! Nothing is taken for an eye or redrawn as one. A crown's jewels may be kept like a face, and
//! then they are still jewels.

use serde::Serialize;

use super::SIDE;
use super::patches::Patch;
use crate::geometry::Region;
use crate::scene::Color;

/// A detail's most area, as a share of all the patches: if it is dark, and if not.
const LARGEST: [f64; 2] = [0.12, 0.035];
/// Its longest side, and its least.
const EXTENT: (f64, f64) = (0.015 * SIDE, 0.62 * SIDE);
/// A dot this short and this round is a detail even at the picture's edge, as an eye on a stalk is.
const DOT: (f64, f64) = (0.15 * SIDE, 0.55);
/// The most of a larger detail's edge that meets the paper. An ear or a wheel has more.
const MOST_BARE: f64 = 0.22;
/// A dark detail is darker than the first, and than what is round it by the second.
const DARK: (f64, f64) = (0.48, 0.1);
/// How much lighter than its ground a light dot is, to count as much as a dark one.
const GLEAM: f64 = 0.55;
const SURROUND: f64 = 0.012 * SIDE;
/// How far any other detail's colour is from what is round it, where black to white is 1.
const VIVID: f64 = 0.17;
/// Of the area of a circle as long. A whisker or a smile has less.
const ROUND: f64 = 0.38;
/// More alike than this are spots, seeds or stripes.
const MOST_FEATURES: usize = 5;
/// Light details whose areas are within this ratio go together, whatever their colours.
const CONFETTI: f64 = 1.4;
/// A thinner detail would be all wall, so only a dark one is kept.
const THINNEST: f64 = 0.015 * SIDE;
/// How near to the dark features a smile, a beak or a pink nose lies: as far as they span,
/// within these limits.
const FACE_REACH: (f64, f64) = (0.11 * SIDE, 0.3 * SIDE);
/// An iris or a white holds this much of its pupil's edge, and is at most this many times its area
/// and this share of all the patches.
const SOCKET: (f64, f64, f64) = (0.3, 9.0, 0.11);
pub const WHITE: f64 = 0.85;
/// A part has this share of even pixels. Less is a photo's texture, whose edges mean nothing.
pub const FLAT: f64 = 0.6;

#[derive(Clone, Default, Serialize)]
pub struct Anatomy {
    /// Largest first, without holes.
    pub parts: Vec<Region>,
    /// The few details that matter most: in a creature, its eyes, nose and mouth.
    pub face: Region,
    /// Of those, the bold round ones.
    pub dots: Region,
    /// Sets of like details, boldest first. Each is kept whole or not at all.
    pub patterns: Vec<Region>,
}

/// Details of one colour and build.
struct Set {
    members: Vec<usize>,
    color: Color,
    /// Dark, or a dot that gleams in the dark.
    is_bold: bool,
    is_round: bool,
}

impl Anatomy {
    pub(super) fn of(patches: &[Patch]) -> Self {
        let whole: f64 = patches.iter().map(|patch| patch.region.area()).sum();
        let region = |members: &[usize]| {
            Region::union_of(members.iter().map(|&member| with_surround(patches, member)))
        };
        let (bold, mut rest): (Vec<_>, Vec<_>) = (sets(patches, whole).into_iter())
            .partition(|set| set.is_bold && set.is_round && set.members.len() <= MOST_FEATURES);
        let mut features: Vec<_> = bold.into_iter().flat_map(|set| set.members).collect();
        // Among many spots, those with a white beside them still belong to a face.
        let spots =
            rest.iter().filter(|set| set.is_bold && set.is_round).flat_map(|set| &set.members);
        let has_white = |&&spot: &&usize| {
            socket(patches, spot, whole).is_some_and(|white| patches[white].color.luma() > WHITE)
        };
        let pupils: Vec<_> = spots.filter(has_white).collect();
        if pupils.len() <= MOST_FEATURES {
            features.extend(pupils);
        }
        let dots = region(&features);
        for _iris_then_white in 0..2 {
            let sockets = features.iter().filter_map(|&pupil| socket(patches, pupil, whole));
            features.extend(sockets.collect::<Vec<_>>());
        }
        rest.iter_mut().for_each(|set| set.members.retain(|member| !features.contains(member)));

        let reach = dots.bounds().size().max_side().clamp(FACE_REACH.0, FACE_REACH.1);
        let near = region(&features).rough_offset(reach, reach / 50.0);
        for set in &mut rest {
            let is_near = |member: &usize| near.contains(patches[*member].region.bounds().center());
            let (close, far): (Vec<_>, Vec<_>) = set.members.iter().copied().partition(is_near);
            // One of many stripes is still a stripe, however near it lies.
            if close.len() <= MOST_FEATURES && far.len() <= usize::from(close.len() == 1) {
                features.extend(close);
                set.members = far;
            }
        }
        rest.retain(|set| !set.members.is_empty());
        rest.sort_by_key(|set| (!set.is_bold, !set.is_round));

        let flat = patches.iter().enumerate().filter(|(_, patch)| patch.evenness >= FLAT);
        let parts = flat.filter(|(number, _)| !features.contains(number));
        let mut parts: Vec<_> = parts.map(|(_, patch)| patch.region.without_holes()).collect();
        parts.sort_by(|a, b| b.area().total_cmp(&a.area()));
        Self {
            parts,
            face: region(&features),
            dots,
            patterns: rest.iter().map(|set| region(&set.members)).collect(),
        }
    }
}

fn sets(patches: &[Patch], whole: f64) -> Vec<Set> {
    let mut sets: Vec<Set> = Vec::new();
    for found in (0..patches.len()).filter_map(|number| detail(patches, number, whole)) {
        let is_like = |set: &&mut Set| {
            let [ours, theirs] =
                [set.members[0], found.members[0]].map(|one| patches[one].region.area());
            let is_confetti = !set.is_bold && ours.max(theirs) < CONFETTI * ours.min(theirs);
            (set.is_bold, set.is_round) == (found.is_bold, found.is_round)
                && (is_confetti || apart(set.color, found.color) < VIVID / 4.0)
        };
        match sets.iter_mut().find(is_like) {
            Some(set) => set.members.extend(found.members),
            None => sets.push(found),
        }
    }
    sets
}

/// The patch as a set of one, if it is small and stands out from what is round it.
fn detail(patches: &[Patch], number: usize, whole: f64) -> Option<Set> {
    let Patch { region, color, neighbours, .. } = &patches[number];
    let covered = covered(&patches[number]);
    let round_it = |measure: &dyn Fn(Color) -> f64| {
        let each = neighbours.iter().map(|&(other, share)| share * measure(patches[other].color));
        each.sum::<f64>() / covered
    };
    let darker = round_it(&Color::luma) - color.luma();
    let vividness = round_it(&|other| apart(*color, other));
    let is_dark = color.luma() < DARK.0 && (darker > DARK.1 || darker > 0.0 && vividness > VIVID);
    let region = region.without_holes();
    let extent = extent(&region);
    let is_small = region.area() < whole * LARGEST[usize::from(!is_dark)]
        && (EXTENT.0..EXTENT.1).contains(&extent);
    let roundness = roundness(&region);
    let is_dot = roundness > DOT.1 && extent < DOT.0;
    let is_bold = is_dark || is_dot && -darker > GLEAM;
    let is_within = covered > 1.0 - MOST_BARE || is_dark && is_dot;
    let stands_out = is_bold || region.thickness() > THINNEST && vividness > VIVID;
    (is_small && is_within && stands_out).then(|| Set {
        members: vec![number],
        color: *color,
        is_bold,
        is_round: roundness > ROUND,
    })
}

/// A light dot needs a little of its dark ground, or it would vanish on the paled one.
fn with_surround(patches: &[Patch], number: usize) -> Region {
    let Patch { region, color, neighbours, .. } = &patches[number];
    let is_darker = |&(other, _): &(usize, f64)| color.luma() - patches[other].color.luma() > GLEAM;
    let gleams = matches!(neighbours[..], [only] if is_darker(&only));
    if gleams { region.without_holes().offset(SURROUND) } else { region.without_holes() }
}

fn socket(patches: &[Patch], pupil: usize, whole: f64) -> Option<usize> {
    let most = (SOCKET.1 * patches[pupil].region.without_holes().area()).min(SOCKET.2 * whole);
    let holds = |&&(other, share): &&(usize, f64)| {
        let region = patches[other].region.without_holes();
        let is_within = covered(&patches[other]) > 1.0 - MOST_BARE || extent(&region) < DOT.0;
        share > SOCKET.0 && region.area() < most && is_within && roundness(&region) > ROUND
    };
    patches[pupil].neighbours.iter().find(holds).map(|&(other, _)| other)
}

/// The share of its edge that other patches touch.
fn covered(patch: &Patch) -> f64 {
    patch.neighbours.iter().map(|(_, share)| share).sum()
}

fn extent(region: &Region) -> f64 {
    region.bounds().size().max_side()
}

fn roundness(region: &Region) -> f64 {
    region.area() / (std::f64::consts::FRAC_PI_4 * extent(region).powi(2))
}

/// How far two colours are from each other, where black to white is 1.
pub fn apart(a: Color, b: Color) -> f64 {
    let squares = (0..3).map(|channel| f64::from(a.0[channel].abs_diff(b.0[channel])).powi(2));
    (squares.sum::<f64>() / 3.0).sqrt() / 255.0
}
