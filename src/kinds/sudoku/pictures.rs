//! Chooses pictures for digits that a child tells apart, even in grey or as outlines.

use std::sync::Arc;

use crate::art::{Picture, library};
use crate::diagnostic::Problem;
use crate::geometry::Size;
use crate::puzzle::{BookContext, Medium, Palette, Style};
use crate::scene::{Color, Scene, raster};

/// How many of the theme's pictures a page chooses from, and how far the next page moves on.
const FROM_THEME: usize = 10;
const STRIDE: usize = 3;
/// Leaves most places to the theme.
const FROM_CAST: usize = 2;
/// Unlike each other, for a theme that has too few that are.
const SPARES: [&str; 8] =
    ["red apple", "star", "fish", "evergreen tree", "balloon", "crescent moon", "key", "umbrella"];
/// A thinner picture is lost in its square.
const LEAST_ASPECT: f64 = 0.55;
/// Pictures are compared at a glance: drawn this large, in millimetres, with so many pixels across.
const GLANCE: (f64, f64) = (20.0, 16.0);
/// The least mean difference between two glances, from 0 to 1. Outlines are mostly paper.
const LEAST_DIFFERENCE: f64 = 0.14;
const LEAST_OUTLINE_DIFFERENCE: f64 = 0.07;

/// In order of preference, for the page that has `earlier` sudokus before it.
pub fn pool(book: &BookContext, earlier: usize) -> Vec<Arc<Picture>> {
    let mut names: Vec<_> = book.theme.journeys.iter().flatten().collect();
    names.extend(book.theme.vocabulary.iter().take(FROM_THEME));
    let turn = (STRIDE * earlier).checked_rem(names.len()).unwrap_or(0);
    names.rotate_left(turn);
    let is_plump = |picture: &Arc<Picture>| {
        picture.bounds.size().min_side() >= LEAST_ASPECT * picture.bounds.size().max_side()
    };
    let themed = names.into_iter().filter_map(|name| book.theme.picture(name).ok());
    let cast = (0..FROM_CAST).filter_map(|i| book.cast.in_turn(FROM_CAST * earlier + i));
    let all = (cast.map(|member| member.picture.clone()))
        .chain(themed.filter(is_plump).take(FROM_THEME))
        .chain(SPARES.iter().filter_map(|name| library::find(name).ok()));
    let mut pool = Vec::<Arc<Picture>>::new();
    for picture in all {
        if !pool.iter().any(|other| other.looks_like(&picture)) {
            pool.push(picture);
        }
    }
    pool
}

/// The places in `pool` of the first `count` that are unlike each other.
pub fn choose(pool: &[Arc<Picture>], count: usize, medium: &Medium) -> Result<Vec<usize>, Problem> {
    let (mut chosen, mut twins) = (Vec::<(usize, Looks)>::new(), [0; 2]);
    for (i, picture) in pool.iter().enumerate() {
        let own = Looks::of(picture, medium);
        match chosen.iter().find(|(_, other)| own.are_like(other)) {
            Some((twin, _)) => twins = [*twin, i],
            None => chosen.push((i, own)),
        }
        if chosen.len() == count {
            return Ok(chosen.into_iter().map(|(i, _)| i).collect());
        }
    }
    Err(too_alike(&pool[twins[0]], &pool[twins[1]]))
}

pub fn ensure_distinct(pictures: &[&Picture], medium: &Medium) -> Result<(), Problem> {
    let looks: Vec<_> = pictures.iter().map(|picture| Looks::of(picture, medium)).collect();
    let mut pairs = (0..pictures.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
    match pairs.find(|&(a, b)| looks[a].are_like(&looks[b])) {
        Some((a, b)) => Err(too_alike(pictures[a], pictures[b])),
        None => Ok(()),
    }
}

/// Its greys, row by row.
pub fn glance(picture: &Picture, style: &Style) -> Vec<u8> {
    let size = Size::new(GLANCE.0, GLANCE.0);
    let scene = Scene::new(size, vec![style.picture(picture, size.to_rect())]);
    let pixels = raster::render(&scene, GLANCE.1 / GLANCE.0);
    pixels.pixels().map(|pixel| (255.0 * Color(pixel.0).luma()) as u8).collect()
}

/// Two pictures must differ in both, since a darker heart is still a heart.
struct Looks {
    outline: Vec<u8>,
    /// `None` in line art.
    shaded: Option<Vec<u8>>,
}

impl Looks {
    fn of(picture: &Picture, medium: &Medium) -> Self {
        let drawn = |line_art| glance(picture, &Style { line_art, ..medium.darkest_style() });
        Self {
            outline: drawn(true),
            shaded: (medium.palette != Palette::LineArt).then(|| drawn(false)),
        }
    }

    fn are_like(&self, other: &Self) -> bool {
        let shaded = self.shaded.as_ref().zip(other.shaded.as_ref());
        difference(&self.outline, &other.outline) < LEAST_OUTLINE_DIFFERENCE
            || shaded.is_some_and(|(own, other)| difference(own, other) < LEAST_DIFFERENCE)
    }
}

fn difference(a: &[u8], b: &[u8]) -> f64 {
    let total: f64 = a.iter().zip(b).map(|(a, b)| f64::from(a.abs_diff(*b))).sum();
    total / (255.0 * a.len() as f64)
}

fn too_alike(a: &Picture, b: &Picture) -> Problem {
    Problem::new(format!("the pictures `{}` and `{}` look alike without colour", a.name, b.name))
        .hint("give `pictures` that differ more in shape and in darkness")
}
