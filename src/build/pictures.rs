//! Covers and chosen pages as PNG files, for a shop's listing.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::str::FromStr;

use image::DynamicImage;
use rayon::prelude::*;
use serde::Serialize;

use crate::diagnostic::Problem;
use crate::export::png;
use crate::geometry::{Affine, MM_PER_INCH, Rect};
use crate::layout::Typeset;
use crate::model::Book;
use crate::scene::{Item, Scene};

#[derive(Clone, Default, Serialize)]
pub struct Pictures {
    pub shown: Vec<Shown>,
    /// Pixels an inch.
    pub dpi: u32,
}

#[derive(Clone, Serialize)]
pub enum Shown {
    Cover,
    Back,
    Pages(RangeInclusive<usize>),
}

impl FromStr for Shown {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        let (first, last) = typed.split_once('-').unwrap_or((typed, typed));
        let pages = first.trim().parse().ok().zip(last.trim().parse().ok());
        match (typed.trim().to_lowercase().as_str(), pages) {
            ("cover", _) => Ok(Self::Cover),
            ("back", _) => Ok(Self::Back),
            (_, Some((first, last))) if (1..=last).contains(&first) => {
                Ok(Self::Pages(first..=last))
            }
            _ => Err("write `cover`, `back`, a page's number, or a run such as 5-8"),
        }
    }
}

/// Part of a scene, and whether it prints in colour.
type Cutting<'a> = (&'a Scene, Rect, bool);

impl Pictures {
    /// Names and contents. Each is cut to the trim.
    pub fn files(
        &self,
        stem: &str,
        book: &Book,
        typeset: &Typeset,
    ) -> Result<Vec<(String, Vec<u8>)>, Problem> {
        let pages = &typeset.pages;
        let page = |number: usize| (&pages[number - 1], pages[number - 1].trim, book.print.color);
        let wrap = typeset.wrap.as_ref().zip(book.print.wrap(pages.len()));
        let outside = |is_front: bool| {
            let (scene, wrap) = wrap.as_ref()?;
            let side = if is_front { wrap.front } else { wrap.back };
            Some((*scene, side + scene.trim.origin().to_vec2(), true))
        };
        let lacks = |what: &str, cure: &str| {
            Problem::new(format!("this book has no {what} to picture")).hint(cure)
        };
        let mut wanted = BTreeMap::new();
        for shown in &self.shown {
            match shown {
                Shown::Cover => {
                    let cover = outside(true).or_else(|| book.has_cover().then(|| page(1)));
                    let cover =
                        cover.ok_or_else(|| lacks("cover", "leave `cover` out of `--png`"))?;
                    wanted.insert("cover".to_owned(), cover);
                }
                Shown::Back => {
                    let back =
                        outside(false).or_else(|| book.has_back_page().then(|| page(pages.len())));
                    let back =
                        back.ok_or_else(|| lacks("back cover", "give it a cover and a `blurb`"))?;
                    wanted.insert("back".into(), back);
                }
                Shown::Pages(run) if *run.end() > pages.len() => {
                    return Err(lacks(
                        &format!("page {}", run.end()),
                        &format!("its last is {}", pages.len()),
                    ));
                }
                Shown::Pages(run) => {
                    wanted.extend(run.clone().map(|n| (format!("page-{n}"), page(n))))
                }
            }
        }
        let file = |(name, cutting)| (format!("{stem}-{name}.png"), self.encode(cutting));
        Ok(wanted.into_par_iter().map(file).collect())
    }

    fn encode(&self, (scene, area, is_color): Cutting) -> Vec<u8> {
        let cut = Item::moved(Affine::translate(-area.origin().to_vec2()), scene.items.clone());
        let pixels =
            png::render(&Scene::new(area.size(), vec![cut]), f64::from(self.dpi) / MM_PER_INCH);
        png::encode(&if is_color {
            pixels
        } else {
            DynamicImage::from(pixels).grayscale().into_rgb8()
        })
    }
}
