//! Solves a photo with whatever settings the browser tries.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use base64::prelude::*;
use image::RgbImage;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::art::bitmap;
use crate::diagnostic::Problem;
use crate::export::png;
use crate::files::Stamp;
use crate::geometry::{Point, polyline};
use crate::puzzle::photo_maze::{self, Reading, Settings};
use crate::spec::{Edit, PhotoPage};

const SCREEN_PIXELS: u32 = 2400;

/// The settings that the browser can change. `None` leaves one to the solver.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dials {
    start: Option<[u32; 2]>,
    finish: Option<[u32; 2]>,
    sensitivity: Option<f64>,
    tidy: Option<f64>,
    invert: Option<bool>,
}

/// Keeps the last photo decoded, since a slider asks for it many times a second.
#[derive(Default)]
pub struct Darkroom(Mutex<Option<(PathBuf, Stamp, Arc<RgbImage>)>>);

impl Dials {
    pub fn of(settings: &Settings) -> Self {
        let pixel = |end: Option<Point>| end.map(|end| [end.x, end.y].map(|n| n.round() as u32));
        let Settings { start, finish, sensitivity, tidy, invert, crop: _ } = *settings;
        Self { start: pixel(start), finish: pixel(finish), sensitivity, tidy, invert }
    }

    fn onto(self, settings: &Settings) -> Settings {
        let point = |end: Option<[u32; 2]>| end.map(|[x, y]| Point::new(x.into(), y.into()));
        let Self { start, finish, sensitivity, tidy, invert } = self;
        Settings {
            start: point(start),
            finish: point(finish),
            sensitivity,
            tidy,
            invert,
            ..*settings
        }
    }

    /// Writes the one called `wanted`, so that the rest stay as they are on disk.
    pub fn edit(self, wanted: &str, table: usize) -> Result<Edit, Problem> {
        self.onto(&Settings::default()).check_dials()?;
        let point = |end: [u32; 2]| end.map(i64::from).into_iter().collect::<toml_edit::Value>();
        let keys = [
            ("start", self.start.map(point)),
            ("finish", self.finish.map(point)),
            ("sensitivity", self.sensitivity.map(Into::into)),
            ("tidy", self.tidy.map(Into::into)),
            ("invert", self.invert.map(Into::into)),
        ];
        let found = keys.into_iter().find(|(key, _)| *key == wanted);
        found
            .map(|(key, value)| Edit::Set { table, key, value })
            .ok_or_else(|| Problem::new("there is no such setting"))
    }
}

impl Darkroom {
    /// Upright, no larger than a screen needs, and without its metadata.
    pub fn jpeg(&self, page: &PhotoPage) -> Result<Vec<u8>, Problem> {
        Ok(bitmap::to_jpeg(&bitmap::reduced(&*self.develop(&page.path)?, SCREEN_PIXELS)))
    }

    /// A refusal is part of the answer. Only a photo that cannot be read is an error.
    pub fn solve(&self, page: &PhotoPage, dials: Dials, with_view: bool) -> Result<Value, Problem> {
        let photo = self.develop(&page.path)?;
        let reading = Reading::of(&photo, &dials.onto(&page.settings));
        let route = reading.as_ref().map_err(Problem::clone).and_then(Reading::route_on_photo);
        let view = reading.as_ref().ok().filter(|_| with_view).map(|reading| {
            let picture = reading.walls_picture();
            json!({
                "picture": format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png::encode(&picture))),
                "size": picture.dimensions(),
                "transform": reading.to_photo.as_coeffs(),
            })
        });
        let points = |route: &Vec<Point>| {
            polyline::simplify(route, 0.2)
                .into_iter()
                .map(|p| [p.x as f32, p.y as f32])
                .collect::<Vec<_>>()
        };
        Ok(json!({
            "size": photo.dimensions(),
            "crop": page.settings.crop.map(|crop| [crop.x0, crop.y0, crop.width(), crop.height()]),
            "route": route.as_ref().ok().map(points),
            "refusal": route.err().map(|problem| problem.to_string()),
            "sensitivity": reading.as_ref().ok().map(Reading::sensitivity),
            "corridor": reading.as_ref().ok().map(Reading::corridor_width),
            "view": view,
        }))
    }

    fn develop(&self, path: &Path) -> Result<Arc<RgbImage>, Problem> {
        let (stamp, mut kept) =
            (Stamp::of(path), self.0.lock().unwrap_or_else(PoisonError::into_inner));
        if let Some((.., photo)) = kept.as_ref().filter(|kept| kept.0 == path && kept.1 == stamp) {
            return Ok(photo.clone());
        }
        let photo = Arc::new(photo_maze::load(path)?);
        *kept = Some((path.into(), stamp, photo.clone()));
        Ok(photo)
    }
}
