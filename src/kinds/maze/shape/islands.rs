//! Keeps the picture's details clear of corridors, so that they show as they were drawn.
//!
//! A detail is an island where corridors can flow round it. Where they are too wide to get between
//! a face's features, the face is kept whole, and the maze goes round it or stops short of it.

use petgraph::unionfind::UnionFind;

use super::outline::Outline;
use super::sheet::{CutKind, Sheet, Spot};
use super::tactics::Tactics;
use crate::art::Picture;
use crate::geometry::{Point, Region, SegmentIndex, polyline, square};
use crate::kinds::maze::measures::Measures;

/// Walls nearer than twice this many millimetres would blot together, so they are made one.
const BLOT: f64 = 0.9;
/// How far a detail's wall stands out from it, in millimetres.
const SKIN: f64 = 0.3;
/// How far, in millimetres, a line may stray that only answers a question and is never drawn.
const ROUGH: f64 = 0.12;
/// The most floor, in square gaps, that may lie out of a pencil's reach beside a detail.
const NOOK: f64 = 2.2;
/// In gaps: the radius of a disc that marks a nook as a pocket, which a child would try to enter.
const POCKET: f64 = 0.38;
/// Features this near, as a share of the body's longer side, are of one face.
const ONE_FACE: f64 = 0.2;
/// Round a whole face's features, as a share of the body's longer side.
const CHEEK: f64 = 0.025;
/// The most of the body that a part may be, and still be kept whole as the head.
const HEAD: f64 = 0.42;
/// The most of the body that crowded features may span, and still be kept whole.
const SMALL_FACE: f64 = 0.13;
/// In square gaps: a head with less room than this is kept whole. The second is for a child's
/// drawing, whose head is much of the figure and has only small marks in it.
const SMALL_HEAD: [f64; 2] = [150.0, 60.0];
/// Of the square round it, what a face fills. An ear and an eye together fill less.
const PLUMP: f64 = 0.4;
/// Fewer details than this are no face.
const FEATURES: usize = 3;
/// Details are crowded when fewer than this share of them have a corridor between.
const APART: f64 = 0.7;
/// The least of the body that patterns leave to the maze, and the most of them that are tried.
const PATTERNS: (f64, usize) = (0.7, 3);
/// The most of the body that a pattern may cut off.
const WASTE: f64 = 0.02;

pub struct Floorplan {
    /// Where the corridors go. It is one piece.
    pub floor: Region,
    /// The rest of the body.
    pub kept: Region,
}

impl Floorplan {
    /// The floor has `least_area`, unless it is the whole body.
    pub fn of(
        outline: &Outline,
        picture: &Picture,
        tactics: Tactics,
        least_area: f64,
        measures: &Measures,
    ) -> Self {
        let (body, gap) = (outline.body.largest_part(), measures.gap);
        let (anatomy, small_head) =
            (picture.anatomy(), SMALL_HEAD[usize::from(picture.is_by_hand())]);
        let placed = |details: &Region| details.transformed(outline.placement).offset(SKIN);
        let least_area = least_area.max(tactics.least_floor * body.area());
        let parts: Vec<_> =
            anatomy.parts.iter().map(|part| part.transformed(outline.placement)).collect();
        let best_first: [&dyn Fn() -> Region; 3] = [
            &|| round_face(&body, &placed(&anatomy.face), &parts, small_head, gap),
            &|| round_details(&body, &placed(&anatomy.face), gap),
            &|| round_details(&body, &placed(&anatomy.dots), gap),
        ];
        let mut floor = (best_first.into_iter())
            .filter(|_| tactics.least_floor < 1.0 && !anatomy.face.is_empty())
            .map(|floor| floor())
            .find(|floor| floor.area() >= least_area)
            .unwrap_or_else(|| body.clone());
        let patterns = anatomy.patterns.iter().filter(|_| tactics.keeps_patterns);
        for pattern in patterns.take(PATTERNS.1) {
            let pattern = placed(pattern);
            if is_crowded(&pattern, gap) {
                continue;
            }
            let stranded = stranded(&floor, &pattern, gap);
            if stranded.area() >= WASTE * body.area() {
                continue;
            }
            let spared = without(&floor, &pattern, &stranded, gap);
            let wasted = floor.area() - spared.area() - pattern.area();
            if wasted < WASTE * body.area()
                && spared.area() > least_area.max(PATTERNS.0 * body.area())
            {
                floor = spared;
            }
        }
        let is_bare = floor.rings() == body.rings();
        let kept = if is_bare { Region::default() } else { body.minus(&floor).opened(SKIN) };
        Self { floor, kept }
    }

    /// The stretches of the body's outline that run round kept art, which no corridor's wall draws.
    pub fn rim(&self, body: &Region, measures: &Measures) -> Vec<Vec<Point>> {
        if self.kept.is_empty() {
            return Vec::new();
        }
        let mut walls = SegmentIndex::new(body.bounds(), measures.pitch);
        self.floor.rings().iter().for_each(|ring| walls.insert_line(ring, ()));
        let mut stretches = Vec::new();
        for ring in body.largest_part().offset(measures.overhang()).rings() {
            let points = polyline::resample(ring, BLOT);
            let is_apart = |point: &Point| walls.is_clear(*point, measures.overhang() + SKIN / 2.0);
            let steps: Vec<_> =
                points.windows(2).map(|step| (step, step.iter().any(is_apart))).collect();
            for run in steps.chunk_by(|a, b| a.1 == b.1).filter(|run| run[0].1) {
                let ends = run.iter().map(|(step, _)| step[1]);
                stretches.push([run[0].0[0]].into_iter().chain(ends).collect());
            }
        }
        stretches
    }
}

/// What `details` cut off from the rest of the floor, or make too narrow to use.
fn stranded(floor: &Region, details: &Region, gap: f64) -> Region {
    let details = details.roughly(ROUGH);
    let whole = floor.roughly(ROUGH).minus(&details);
    let cores = whole.rough_offset(-0.51 * gap - ROUGH, ROUGH).parts();
    let reach = 0.51 * gap + 2.0 * ROUGH + SKIN;
    let reached = cores.first().map(|core| core.rough_offset(reach, ROUGH)).unwrap_or_default();
    let is_roomy = |piece: &Region| {
        let area = piece.area() / (gap * gap);
        area > NOOK || area > POCKET * POCKET && !piece.offset(-POCKET * gap).is_empty()
    };
    let touches = touching(&details);
    let is_stranded = |piece: &Region| {
        let holds = |core: &Region| core.points().take(1).any(|point| piece.contains(point));
        cores.iter().skip(1).any(holds) || touches(piece) && is_roomy(piece)
    };
    Region::union_of(whole.minus(&reached).parts().into_iter().filter(is_stranded))
}

/// The floor that is left round `details`.
fn without(floor: &Region, details: &Region, stranded: &Region, gap: f64) -> Region {
    if stranded.is_empty() {
        floor.minus(details).opened(BLOT).largest_part()
    } else {
        beside(floor, details, gap)
    }
}

fn round_face(body: &Region, face: &Region, parts: &[Region], small_head: f64, gap: f64) -> Region {
    let stranded = stranded(body, face, gap);
    let side = body.bounds().size().max_side();
    let (mut art, mut is_whole) = (Vec::new(), false);
    for group in face.rough_offset(ONE_FACE * side / 2.0, 4.0 * ROUGH).parts() {
        let features = face.within(&group);
        let mask = features.hull().offset(CHEEK * side);
        let is_head = |part: &&Region| {
            part.area() < HEAD * body.area() && part.contains(features.bounds().center())
        };
        let head = parts.iter().find(is_head).cloned();
        // A few walls across a small face look like scars, and not like a maze.
        let is_small = match &head {
            Some(head) => head.area() < small_head * gap * gap,
            None => mask.area() < SMALL_FACE * body.area() && is_crowded(&features, gap),
        };
        let is_face =
            head.is_some() || mask.area() > PLUMP * mask.bounds().size().max_side().powi(2);
        if is_face
            && (touching(&features)(&stranded) || is_small && features.parts().len() >= FEATURES)
        {
            art.push(Region::union_of([mask].into_iter().chain(head)).closed(CHEEK * side));
            is_whole = true;
        } else {
            art.push(features);
        }
    }
    if is_whole {
        beside(body, &Region::union_of(art), gap)
    } else {
        without(body, face, &stranded, gap)
    }
}

fn round_details(body: &Region, details: &Region, gap: f64) -> Region {
    without(body, details, &stranded(body, details, gap), gap)
}

fn is_crowded(details: &Region, gap: f64) -> bool {
    (details.rough_offset(gap / 2.0, ROUGH).parts().len() as f64)
        < APART * details.parts().len() as f64
}

/// The floor that a pencil can reach beside `art`, with its tips that are away from the art.
fn beside(body: &Region, art: &Region, gap: f64) -> Region {
    let whole = body.minus(art);
    let reached = whole.offset(-0.55 * gap).largest_part().offset(0.55 * gap + SKIN);
    let lost = whole.minus(&reached).parts().into_iter().filter(touching(art));
    whole.minus(&Region::union_of(lost)).opened(BLOT).largest_part()
}

/// Tells whether a piece of floor has a corner beside `art`.
fn touching(art: &Region) -> impl Fn(&Region) -> bool + use<> {
    let mut edges = SegmentIndex::new(art.bounds(), 8.0 * BLOT);
    art.rings().iter().for_each(|ring| edges.insert_line(ring, ()));
    move |piece| piece.points().any(|corner| !edges.is_clear(corner, 2.0 * BLOT))
}

/// Shuts each gap between the sheet's rings that is too narrow for a corridor, with a short wall.
pub fn tie(sheet: &mut Sheet) {
    let mut necks = Vec::new();
    for (number, curve) in sheet.curves.iter().enumerate().skip(1) {
        for (at, &point) in curve.points.iter().enumerate() {
            sheet.index.each_near(square(point, 2.0 * sheet.measures.gap), |_, spot| {
                let Some(other) = spot.filter(|spot| spot.curve < number) else { return };
                let width = sheet.point(other).distance(point);
                if width < sheet.measures.gap {
                    necks.push((width, [other, Spot { curve: number, at }]));
                }
            });
        }
    }
    necks.sort_by(|a, b| a.0.total_cmp(&b.0));
    // A second wall between rings that are already joined would only seal off a nook.
    let mut joined = UnionFind::new(sheet.curves.len());
    for (_, ends) in necks {
        if joined.union(ends[0].curve, ends[1].curve) {
            sheet.add_cut(ends, CutKind::Tie);
        }
    }
}
