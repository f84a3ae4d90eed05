//! Reads a photo and solves the maze in it, or says why it will not.
//!
//! The maze is read at several thresholds, from one that takes the faintest mark for a wall to
//! one that needs a firm stroke. The first route found crosses the least ink. If it crosses any,
//! the next threshold has to find the same one.

mod corridors;
mod ends;
mod ink;
mod refusal;
mod strokes;
mod survey;
mod tidy;

use image::RgbImage;

pub use self::corridors::Corridors;
use self::ink::Walls;
use self::refusal::Refusal;
pub use self::survey::CloseUp;
use self::tidy::Tidier;
use super::Settings;
use super::raster::{Grid, Mask};
use crate::diagnostic::Problem;
use crate::geometry::{Affine, Point, Rect, SegmentIndex, bounds_of, polyline};

/// The thresholds, as ink on the scale of `CloseUp::WALL`.
const THRESHOLDS: [u8; 5] = [20, 30, 42, 55, 68];
/// The narrowest gap that is a way through, as a share of a corridor's width. The second serves
/// only where the first leaves no route.
const NARROWEST: [f64; 2] = [0.4, 0.18];
/// The radius, in half-widths, of the disc that tells the outside from the inside.
pub const ROLLER: f64 = 4.0;

/// What the solver made of a maze, in the pixels of its close-up.
pub struct Reading {
    pub ink: Grid<u8>,
    pub threshold: u8,
    pub walls: Mask,
    pub inside: Mask,
    /// Half the width of a typical corridor.
    pub half_width: f64,
    pub to_photo: Affine,
    pub route: Result<Vec<Point>, Problem>,
}

impl Reading {
    /// Fails only if there is no maze to look at; any other refusal is in `route`.
    pub fn of(photo: &RgbImage, settings: &Settings) -> Result<Self, Problem> {
        let whole = Rect::new(0.0, 0.0, photo.width().into(), photo.height().into());
        let area = settings.checked_area(whole)?;
        let shade = settings.invert.map(|light| if light { Walls::Light } else { Walls::Dark });
        let close_up = survey::close_up(&ink::grey(photo, area), shade)
            .ok_or_else(|| Refusal::NoMaze.explain(Affine::IDENTITY))?;
        let to_photo = Affine::translate(area.origin().to_vec2()) * close_up.to_picture;
        let CloseUp { ink, outline, .. } = close_up;

        let given = [settings.start, settings.finish].map(|end| Some(to_photo.inverse() * end?));
        let (half_width, tidy) = (outline.half_width, settings.tidy.unwrap_or(1.0));
        let inside = outline.walls.enclosure(ROLLER * half_width);
        let tidier = Tidier::new(&outline, &inside, given.into_iter().flatten().collect(), tidy);
        let attempt = |threshold: u8| {
            let walls = tidier.walls(ink.map(|ink| ink > threshold));
            let route = route_between(&walls, &inside, half_width, given, tidy);
            Attempt { threshold, walls, route }
        };
        let Attempt { threshold, walls, route } = match settings.sensitivity {
            Some(sensitivity) => attempt((90.0 - 82.0 * sensitivity) as u8),
            None => most_trusted(attempt, half_width),
        };
        let route = route.map_err(|refusal| refusal.explain(to_photo));
        Ok(Self { ink, threshold, walls, inside, half_width, to_photo, route })
    }

    /// In pixels of the photo.
    pub fn route_on_photo(&self) -> Result<Vec<Point>, Problem> {
        Ok(self.route.clone()?.into_iter().map(|point| self.to_photo * point).collect())
    }
}

/// The maze as read at one threshold.
struct Attempt {
    threshold: u8,
    walls: Mask,
    route: Result<Vec<Point>, Refusal>,
}

fn route_between(
    walls: &Mask,
    inside: &Mask,
    half_width: f64,
    given: [Option<Point>; 2],
    tidy: f64,
) -> Result<Vec<Point>, Refusal> {
    let clearance = walls.clearances();
    let through = |narrowest: f64| {
        let corridors = Corridors::new(inside, &clearance, half_width, (narrowest * tidy).min(0.8));
        let [start, finish] = corridors.ends(given)?;
        corridors.route(start, finish).ok_or(Refusal::NotConnected)
    };
    match through(NARROWEST[0]) {
        Err(several @ Refusal::SeveralOpenings(_)) => Err(several),
        Err(_) => through(NARROWEST[1]),
        route => route,
    }
}

fn most_trusted(attempt: impl Fn(u8) -> Attempt, half_width: f64) -> Attempt {
    let mut attempts = THRESHOLDS.into_iter().map(attempt);
    let mut failed = Vec::new();
    while let Some(mut first) = attempts.next() {
        let Ok(route) = &first.route else {
            failed.push(first);
            continue;
        };
        let Some(stricter) = failed.last() else { return first };
        let confirms =
            |next: Attempt| next.route.is_ok_and(|other| agree(route, &other, half_width));
        if !attempts.next().is_some_and(confirms) {
            let mut steps = polyline::resample(route, 0.5);
            let clearance = stricter.walls.clearances();
            steps.sort_by(|&a, &b| clearance.at(a).total_cmp(&clearance.at(b)));
            first.route = Err(Refusal::DoubtfulWall(steps[0]));
        }
        return first;
    }
    failed.swap_remove(THRESHOLDS.len() / 2)
}

/// Whether two routes are the same answer: they take the same corridors, or are two equally short
/// ways between the same ends.
pub fn agree(a: &[Point], b: &[Point], half_width: f64) -> bool {
    let reach = 4.0 * half_width;
    let mut index = SegmentIndex::new(bounds_of(a.iter().copied()), 2.0 * reach);
    index.insert_line(a, ());
    let is_near = |point: Point| index.nearest(point, reach).is_some();
    let (length, other) = (polyline::length(a), polyline::length(b));
    let same_ends = [(a.first(), b.first()), (a.last(), b.last())]
        .iter()
        .all(|ends| matches!(ends, (Some(a), Some(b)) if a.distance(**b) < reach));
    let gap = (length - other).abs();
    same_ends
        && (gap < 0.03 * length
            || gap < 0.1 * length + reach
                && polyline::resample(b, half_width).into_iter().all(is_near))
}
