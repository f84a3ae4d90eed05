//! Traces a model's picture, and keeps it only if the saved file makes a good maze for the age.

use std::path::Path;
use std::sync::Arc;

use image::{DynamicImage, RgbImage};

use super::Flaw;
use crate::age::Age;
use crate::art::{PRINT_PIXELS, Picture, bitmap, cut_out};
use crate::export::{png, svg};
use crate::geometry::{Affine, Region, Size};
use crate::kinds::maze::MazeRecipe;
use crate::puzzle::{self, Medium, Recipe};
use crate::scene::{Color, Item, Scene};
use crate::seed::Seed;

/// What a Letter page leaves for a puzzle, in millimetres.
const FRAME: Size = Size::new(185.0, 195.0);
/// Round the saved silhouette, so that its ground can be told from it.
const MARGIN: f64 = 6.0;
const LEAST_PLAIN_EDGE: f64 = 0.96;
const LEAST_MAIN_PIECE: f64 = 0.8;
/// Below this, the maze is more its sticker border than its subject.
const LEAST_LIKENESS: f64 = 0.55;

pub struct MazeShape {
    pub age: Age,
    /// SVG, or else PNG.
    pub vector: bool,
}

pub fn prompt(subject: &str) -> String {
    format!(
        "A solid black silhouette of {subject}, on a plain white background. One single connected \
         shape, chunky and rounded like a cookie cutter, with a big body and short, thick limbs. \
         Friendly, for a young child. All of it is in view, centred, with a white margin. No \
         outlines, shading, shadow, ground, frame or text."
    )
}

impl MazeShape {
    pub(super) fn file(&self, image: &DynamicImage) -> Result<Vec<u8>, Flaw> {
        let flaw = |reason: &str, advice| Flaw { reason: reason.into(), advice };
        if plain_share_of_edge(&bitmap::on_white(image.clone())) < LEAST_PLAIN_EDGE {
            let advice = "Leave a wide, empty, pure white margin on all four sides.";
            return Err(flaw("it runs off the edge, or its ground is not plain", advice));
        }
        let blank = || flaw("it shows no shape", "The shape must be large and pure black.");
        let traced = cut_out(image.clone()).ok_or_else(blank)?;
        let silhouette = traced.silhouette();
        if traced.ensure_shape().is_err()
            || silhouette.largest_part().area() < LEAST_MAIN_PIECE * silhouette.area()
        {
            return Err(flaw(
                "it is in several pieces",
                "Draw it only once, with every part joined to the rest.",
            ));
        }
        let file = self.encode(silhouette);
        let name = Path::new(if self.vector { "picture.svg" } else { "picture.png" });
        let saved = Picture::decode(&file, name).map_err(|_| blank())?;
        if !self.makes_good_mazes(saved) {
            let advice =
                "Make it much plumper: a fat, round, compact toy version with no thin parts.";
            return Err(flaw(&format!("it is too thin for a maze for age {}", self.age.0), advice));
        }
        Ok(file)
    }

    /// A model's thousand pixels would print jagged, and their traced outline does not.
    fn encode(&self, silhouette: &Region) -> Vec<u8> {
        let canvas = silhouette.bounds().inset(MARGIN);
        let path = Affine::translate(-canvas.origin().to_vec2()) * silhouette.to_path();
        let scene = Scene::new(canvas.size(), vec![Item::fill(path, Color::BLACK)]);
        if self.vector {
            return svg::write(&scene).into_bytes();
        }
        png::encode(&png::render(
            &scene,
            f64::from(PRINT_PIXELS) / silhouette.bounds().size().max_side(),
        ))
    }

    /// A book will use a seed of its own, so one lucky maze is not enough.
    fn makes_good_mazes(&self, shape: Arc<Picture>) -> bool {
        let recipe = MazeRecipe::new(shape.clone(), self.age, [shape.clone(), shape]);
        let medium = Medium::bare(FRAME);
        (0..3).all(|trial| {
            puzzle::make(&recipe, &medium, Seed::new("draw").derive(trial)).is_ok_and(|maze| {
                recipe.facts(&maze).warnings.is_empty() && recipe.likeness(&maze) >= LEAST_LIKENESS
            })
        })
    }
}

/// How much of the picture's rim is its commonest shade.
fn plain_share_of_edge(image: &RgbImage) -> f64 {
    let rim = bitmap::edge_pixels(image.width(), image.height());
    let mut shades: Vec<_> = rim.map(|(x, y)| Color(image.get_pixel(x, y).0).luma()).collect();
    shades.sort_by(f64::total_cmp);
    let typical = shades[shades.len() / 2];
    shades.iter().filter(|shade| (*shade - typical).abs() < 0.15).count() as f64
        / shades.len() as f64
}
