//! Random worksheets, as screenshots and as photos: no route may be wrong without a warning.

use std::ops::Range;

use rand::RngExt;
use rayon::prelude::*;

use super::worksheet::Worksheet;
use super::{Camera, disagreement};
use crate::art::bitmap;
use crate::export::png;
use crate::geometry::{Affine, Point, SegmentIndex, bounds_of, polyline};
use crate::kinds::photo_maze::Settings;
use crate::kinds::photo_maze::page::Perspective;
use crate::kinds::photo_maze::solver::{Reading, Reason};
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

    pub fn random(case: usize) -> Self {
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
        self.judge(settings).0
    }

    /// And the reason for any warning.
    pub fn judge(&self, settings: &Settings) -> (Outcome, Option<Reason>) {
        let photo = bitmap::on_white(bitmap::decode(&self.file, "photo").unwrap());
        match Reading::of(&photo, settings).and_then(|it| Ok((it.route_on_photo()?, it.doubt))) {
            Ok((route, doubt)) => (self.compare(&route), doubt.map(|doubt| doubt.reason)),
            Err(problem) => (Outcome::Refused(problem.to_string()), None),
        }
    }

    fn compare(&self, route: &[Point]) -> Outcome {
        let route = self.view.inverse().apply_all(route);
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

/// Fails on any wrong route that has no warning. Gives the share refused of the mazes that have a
/// route: with the ends found, and with them given.
fn sweep(cases: Range<usize>) -> [f64; 2] {
    let try_case = |case: usize| {
        let trial = Trial::random(case);
        let outcomes = [Settings::default(), trial.with_ends()].map(|ends| trial.judge(&ends));
        if outcomes.iter().any(|(outcome, _)| *outcome != Outcome::Right) {
            println!("{case} {:?}: {outcomes:?}", trial.sheet.traits);
        }
        if let Some(folder) = std::env::var_os("BOOKC_KEEP") {
            let folder = std::path::Path::new(&folder);
            std::fs::write(folder.join(format!("{case}.picture")), &trial.file).unwrap();
        }
        (trial.sheet.has_route(), outcomes)
    };
    let all: Vec<_> = cases.into_par_iter().map(try_case).collect();
    let solvable = all.iter().filter(|(has_route, _)| *has_route).count();
    let refused = [0, 1].map(|mode| {
        let refused = all.iter().filter(|(has_route, outcomes)| {
            *has_route && matches!(outcomes[mode].0, Outcome::Refused(_))
        });
        refused.count() as f64 / solvable as f64
    });
    let count = |is_wrong: bool, is_warned: bool| {
        [0, 1].map(|mode| {
            let routes = all.iter().map(|(_, outcomes)| &outcomes[mode]);
            let routes = routes.filter(|(outcome, _)| !matches!(outcome, Outcome::Refused(_)));
            routes
                .filter(|(it, warned)| {
                    (*it != Outcome::Right, warned.is_some()) == (is_wrong, is_warned)
                })
                .count()
        })
    };
    println!("{solvable} of {} have a route. Refused: {refused:.3?}", all.len());
    println!("Right: {:?}, and with a warning {:?}", count(false, false), count(false, true));
    println!("Wrong: {:?}, and with a warning {:?}", count(true, false), count(true, true));
    assert_eq!(count(true, false), [0, 0]);
    refused
}

#[test]
fn a_few_random_worksheets_get_no_wrong_route() {
    assert!(sweep(0..6).iter().all(|&refused| refused < 0.5));
}

/// `BOOKC_FIRST` sets the first case, and `BOOKC_KEEP` names a folder for the pictures.
#[test]
#[ignore = "takes minutes"]
fn a_thousand_random_worksheets_get_no_wrong_route() {
    let first = std::env::var("BOOKC_FIRST").map_or(0, |first| first.parse().unwrap());
    assert!(sweep(first..first + 1000).iter().all(|&refused| refused < 0.25));
}
