//! Random worksheets, as screenshots and as photos: no route that is shown may be wrong.

use rand::RngExt;
use rayon::prelude::*;

use super::solving::solve;
use super::worksheet::Worksheet;
use super::{Camera, disagreement};
use crate::export::png;
use crate::geometry::{Affine, Point, SegmentIndex, bounds_of, polyline};
use crate::kinds::photo_maze::Settings;
use crate::kinds::photo_maze::page::Perspective;
use crate::seed::Seed;

#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    Right,
    Refused(String),
    Wrong(&'static str),
}

/// A picture of a worksheet.
pub struct Trial {
    sheet: Worksheet,
    file: Vec<u8>,
    view: Perspective,
}

impl Trial {
    pub fn screenshot(sheet: Worksheet, pixels_per_mm: f64) -> Self {
        let file = png::encode(&png::render(&sheet.scene(), pixels_per_mm));
        Self { sheet, file, view: Affine::scale(pixels_per_mm).into() }
    }

    pub fn photo(sheet: Worksheet, camera: Camera) -> Self {
        let scene = sheet.scene();
        Self { sheet, file: camera.shoot(&scene), view: camera.view(&scene) }
    }

    fn random(case: usize) -> Self {
        let seed = Seed::new("worksheets").derive(case);
        let (sheet, mut rng) = (Worksheet::random(seed), seed.derive("medium").rng());
        if rng.random_bool(0.4) {
            Self::screenshot(sheet, rng.random_range(2.0..4.0))
        } else {
            Self::photo(sheet, Camera { size: (1100, 950), ..Camera::shaky(seed) })
        }
    }

    pub fn with_ends(&self) -> Settings {
        let route = &self.sheet.drawing.route;
        let [start, finish] = [route.first(), route.last()].map(|end| Some(self.view.apply(*end?)));
        Settings { start, finish, ..Settings::default() }
    }

    pub fn outcome(&self, settings: &Settings) -> Outcome {
        let route = match solve(&self.file, settings) {
            Ok(route) => self.view.inverse().apply_all(&route),
            Err(problem) => return Outcome::Refused(problem.to_string()),
        };
        let drawing = &self.sheet.drawing;
        let mut walls = SegmentIndex::new(bounds_of(drawing.strokes.concat()), drawing.pitch);
        drawing.strokes.iter().for_each(|stroke| walls.insert_line(stroke, ()));
        let is_on_wall = |&step: &Point| walls.nearest(step, 0.1).is_some();
        // Two cells let a route begin beside the picture at a door.
        if polyline::resample(&route, 0.1).iter().any(is_on_wall) {
            Outcome::Wrong("it crosses a wall")
        } else if disagreement(&route, &drawing.route) > 2.0 * drawing.pitch {
            Outcome::Wrong("it has other ends, or goes round the outside")
        } else {
            Outcome::Right
        }
    }
}

/// Fails on any wrong route. Gives the share refused of the mazes that have a route: with the ends
/// found, and with them given.
fn sweep(cases: usize) -> [f64; 2] {
    let try_case = |case: usize| {
        let trial = Trial::random(case);
        let outcomes = [Settings::default(), trial.with_ends()].map(|ends| trial.outcome(&ends));
        if outcomes != [Outcome::Right, Outcome::Right] {
            println!("{case} {:?}: {outcomes:?}", trial.sheet.traits);
        }
        if let Some(folder) = std::env::var_os("BOOKC_KEEP") {
            let folder = std::path::Path::new(&folder);
            std::fs::write(folder.join(format!("{case}.picture")), &trial.file).unwrap();
        }
        (trial.sheet.has_route(), outcomes)
    };
    let all: Vec<_> = (0..cases).into_par_iter().map(try_case).collect();
    let solvable = all.iter().filter(|(has_route, _)| *has_route).count();
    let refused = [0, 1].map(|mode| {
        let refused = all.iter().filter(|(has_route, outcomes)| {
            *has_route && matches!(outcomes[mode], Outcome::Refused(_))
        });
        refused.count() as f64 / solvable as f64
    });
    let outcomes = all.iter().flat_map(|(_, outcomes)| outcomes);
    let wrong = outcomes.filter(|outcome| matches!(outcome, Outcome::Wrong(_))).count();
    println!("{solvable} of {cases} have a route. Refused: {refused:.3?}. Wrong: {wrong}");
    assert_eq!(wrong, 0);
    refused
}

#[test]
fn a_few_random_worksheets_get_no_wrong_route() {
    assert!(sweep(6).iter().all(|&refused| refused < 0.5));
}

/// `BOOKC_CASES` sets how many, and `BOOKC_KEEP` names a folder for the pictures.
#[test]
#[ignore = "takes minutes"]
fn a_thousand_random_worksheets_get_no_wrong_route() {
    let cases = std::env::var("BOOKC_CASES").map_or(1000, |cases| cases.parse().unwrap());
    assert!(sweep(cases).iter().all(|&refused| refused < 0.25));
}
