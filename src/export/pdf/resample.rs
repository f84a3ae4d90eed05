//! Chooses the versions of each bitmap that a PDF holds: no finer than it prints, and no more of it
//! than shows.

use std::collections::BTreeMap;
use std::sync::Arc;

use image::imageops::FilterType;
use image::{DynamicImage, GenericImageView, RgbImage};

use crate::geometry::{Affine, MM_PER_INCH, Rect, Shape, Size, Vec2};
use crate::scene::{Item, Scene};

/// What printers ask for, in pixels an inch.
const PPI: f64 = 300.0;
/// One version serves every use that it gives up to twice that.
const MOST_SURPLUS: f64 = 2.0;
/// A smaller reduction would soften the picture and save little.
const LEAST_SURPLUS: f64 = 1.1;

/// Each is numbered in the order of its first use, so the names never vary.
#[derive(Default)]
pub struct Images {
    sources: Vec<Source>,
    /// From the address of a bitmap's pixels to its number.
    numbers: BTreeMap<usize, usize>,
}

struct Source {
    pixels: Arc<RgbImage>,
    /// The pixels that show on any page.
    shown: Option<Rect>,
    /// The scale that each use needs, where 1 is the bitmap's own size.
    needs: Vec<f64>,
    /// From the finest to the coarsest.
    versions: Vec<Version>,
}

/// A bitmap, or a part of it, at one scale.
pub struct Version {
    pub name: String,
    source: Arc<RgbImage>,
    /// In the source's pixels.
    part: Rect,
    scale: f64,
}

impl Images {
    pub fn of<'a>(pages: impl Iterator<Item = &'a Scene>) -> Self {
        let mut images = Self::default();
        for page in pages {
            images.add(&page.items, Affine::IDENTITY, page.size.to_rect());
        }
        for (number, source) in images.sources.iter_mut().enumerate() {
            source.choose_versions(number);
        }
        images
    }

    pub fn versions(&self) -> Vec<&Version> {
        self.sources.iter().flat_map(|source| &source.versions).collect()
    }

    /// The name of the version to draw, and the part of `area` that it covers. `None` if the
    /// bitmap shows nowhere.
    pub fn find(
        &self,
        pixels: &Arc<RgbImage>,
        area: Rect,
        to_paper: Affine,
    ) -> Option<(&str, Rect)> {
        let versions = &self.sources[self.numbers[&Arc::as_ptr(pixels).addr()]].versions;
        let to_area = pixels_to(area, pixels);
        // The same transform, reached by other arithmetic, may differ in its last digits.
        let need = needed_scale(to_paper * to_area) * (1.0 - 1e-9);
        let version = versions.iter().rfind(|version| version.scale >= need).or(versions.first())?;
        Some((&version.name, to_area.transform_rect_bbox(version.part)))
    }

    /// `window` is the part of the paper that clips leave open, or somewhat more.
    fn add(&mut self, items: &[Item], to_paper: Affine, window: Rect) {
        for item in items {
            match item {
                Item::Group { transform, clip, items } => {
                    let to_paper = to_paper * *transform;
                    let clip =
                        clip.as_ref().map(|clip| to_paper.transform_rect_bbox(clip.bounding_box()));
                    self.add(items, to_paper, window.intersect(clip.unwrap_or(window)));
                }
                Item::Stamp { transform, art } => self.add(art, to_paper * *transform, window),
                Item::Image { pixels, area } => {
                    let to_paper = to_paper * pixels_to(*area, pixels);
                    let shown = to_paper.inverse().transform_rect_bbox(window).expand();
                    let (shown, source) = (shown.intersect(whole(pixels)), self.source(pixels));
                    if shown.area() > 0.0 {
                        source.shown = Some(shown.union(source.shown.unwrap_or(shown)));
                        source.needs.push(needed_scale(to_paper));
                    }
                }
                _ => {}
            }
        }
    }

    fn source(&mut self, pixels: &Arc<RgbImage>) -> &mut Source {
        let sources = &mut self.sources;
        let number = *self.numbers.entry(Arc::as_ptr(pixels).addr()).or_insert_with(|| {
            sources.iter().position(|known| known.pixels == *pixels).unwrap_or_else(|| {
                let pixels = pixels.clone();
                sources.push(Source {
                    pixels,
                    shown: None,
                    needs: Vec::new(),
                    versions: Vec::new(),
                });
                sources.len() - 1
            })
        });
        &mut sources[number]
    }
}

impl Source {
    fn choose_versions(&mut self, number: usize) {
        let Some(shown) = self.shown else { return };
        self.needs.sort_by(|a, b| b.total_cmp(a));
        for &need in &self.needs {
            if self.versions.last().is_some_and(|last| last.scale <= need * MOST_SURPLUS) {
                continue;
            }
            self.versions.push(Version {
                name: format!("Picture{number}-{}", self.versions.len()),
                source: self.pixels.clone(),
                // Preflight gives the size of a bitmap that is too coarse, so that stays its own.
                part: if need > 1.0 { whole(&self.pixels) } else { shown },
                scale: if need * LEAST_SURPLUS > 1.0 { 1.0 } else { need },
            });
        }
    }
}

impl Version {
    pub fn pixels(&self) -> RgbImage {
        let Rect { x0, y0, .. } = self.part;
        let Size { width, height } = self.part.size();
        let part = self.source.view(x0 as u32, y0 as u32, width as u32, height as u32).to_image();
        if self.scale == 1.0 {
            return part;
        }
        let Size { width, height } = (self.part.size() * self.scale).ceil();
        // A sharper filter overshoots, and could darken art that was paled to lie under walls.
        DynamicImage::from(part)
            .resize_exact(width as u32, height as u32, FilterType::Triangle)
            .into_rgb8()
    }
}

fn whole(pixels: &RgbImage) -> Rect {
    Rect::new(0.0, 0.0, pixels.width().into(), pixels.height().into())
}

fn pixels_to(area: Rect, pixels: &RgbImage) -> Affine {
    let size = whole(pixels).size();
    Affine::translate(area.origin().to_vec2())
        * Affine::scale_non_uniform(area.width() / size.width, area.height() / size.height)
}

/// `to_paper` takes a bitmap's pixels to millimetres.
fn needed_scale(to_paper: Affine) -> f64 {
    let [a, b, c, d, ..] = to_paper.as_coeffs();
    Vec2::new(a, b).length().max(Vec2::new(c, d).length()) / MM_PER_INCH * PPI
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_use_gets_from_300_to_600_ppi_out_of_few_versions() {
        let pixels = Arc::new(RgbImage::new(1200, 1200));
        let areas = [2.0, 1.5, 0.5, 0.3]
            .map(|inches| Size::new(inches, inches) * MM_PER_INCH)
            .map(Size::to_rect);
        let items = areas.map(|area| Item::Image { pixels: pixels.clone(), area });
        let images = Images::of([Scene::new(Size::new(99.0, 99.0), items.into())].iter());
        let width = |area| {
            let (name, part) = images.find(&pixels, area, Affine::IDENTITY).unwrap();
            assert!((part.width() - area.width()).abs() < 1e-9);
            let version = images.versions().into_iter().find(|version| version.name == name);
            version.unwrap().pixels().width() / 10 * 10
        };
        assert_eq!(areas.map(width), [600, 600, 150, 150]);
    }
}
