//! Writes scenes as a vector PDF, a few pages at a time, so that a long book's are never all in memory.

mod about;
mod assets;
mod content;
mod encode;
mod file;
mod fonts;
mod operators;
mod resample;

use std::sync::Arc;

use pdf_writer::{Name, Ref};
use rayon::prelude::*;

pub use self::about::About;
use self::assets::{Assets, has_bitmap};
use self::file::{File, Packed, Sheet};
use self::resample::Images;
use crate::diagnostic::Problem;
use crate::geometry::{Affine, MM_PER_POINT};
use crate::model::print::{Inks, Print};
use crate::scene::{Item, Scene};
use crate::units::Pt;

pub struct Writer<'a> {
    print: &'a Print,
    file: File,
    assets: Assets,
    sheets: Vec<Sheet>,
    /// Pages with bitmaps, and their contents' places. A bitmap's versions depend on all its uses.
    waiting: Vec<(Scene, Ref)>,
    /// The stamps so far, by their numbers.
    forms: Vec<Ref>,
}

pub fn write(pages: &[Scene], about: &About, print: &Print) -> Result<Vec<u8>, Problem> {
    let mut writer = Writer::new(print);
    writer.add(pages)?;
    writer.finish(about)
}

impl<'a> Writer<'a> {
    pub fn new(print: &'a Print) -> Self {
        let (sheets, waiting, forms) = Default::default();
        Self { print, file: File::new(), assets: Assets::default(), sheets, waiting, forms }
    }

    pub fn add(&mut self, pages: &[Scene]) -> Result<(), Problem> {
        let (mut ready, mut stamps) = (Vec::new(), Vec::new());
        for page in pages {
            self.assets.add(&page.items, &mut stamps)?;
            let content = self.file.reserve();
            self.sheets.push(Sheet::of(page, self.file.reserve(), content));
            if has_bitmap(&page.items) {
                self.waiting.push((page.clone(), content));
            } else {
                ready.push((page, content));
            }
        }
        self.write_stamps(&stamps);
        self.write_pages(&ready);
        Ok(())
    }

    pub fn finish(mut self, about: &About) -> Result<Vec<u8>, Problem> {
        let waiting = std::mem::take(&mut self.waiting);
        self.assets.images = Images::of(waiting.iter().map(|(page, _)| page));
        self.write_pages(&Vec::from_iter(waiting.iter().map(|(page, id)| (page, *id))));

        let (versions, inks) = (self.assets.images.versions(), self.print.inks());
        let bitmaps: Vec<_> = versions
            .par_iter()
            .map(|version| encode::bitmap(&version.pixels(), inks))
            .collect::<Result<_, _>>()
            .map_err(|error| Problem::new(format!("cannot assemble the PDF: {error:#}")))?;
        let mut objects = Vec::new();
        for (version, bitmap) in versions.iter().zip(&bitmaps) {
            objects.push((version.name.clone(), bitmap.write(&mut self.file, inks)));
        }
        objects.extend((0..).map(assets::stamp_name).zip(self.forms));
        let fonts = fonts::embed(&self.assets.fonts, &mut self.file)?;

        let id = self.file.reserve();
        let mut resources = self.file.pdf.indirect(id).dict();
        for (key, named) in [(&b"Font"[..], fonts), (b"XObject", objects)] {
            let pairs = named.iter().map(|(name, id)| (Name(name.as_bytes()), *id));
            resources.insert(Name(key)).dict().pairs(pairs);
        }
        drop(resources);
        Ok(self.file.finish(&self.sheets, id, about, self.print))
    }

    fn write_pages(&mut self, pages: &[(&Scene, Ref)]) {
        let scale = 1.0 / MM_PER_POINT;
        let pack = |(page, _): &(&Scene, Ref)| {
            let upright = Affine::new([scale, 0.0, 0.0, -scale, 0.0, page.size.height * scale]);
            Packed::flate(&content::operations(
                &page.items,
                upright,
                &self.assets,
                self.print.inks(),
            ))
        };
        let contents: Vec<_> = pages.par_iter().with_max_len(1).map(pack).collect();
        for ((_, id), content) in pages.iter().zip(&contents) {
            self.file.stream(*id, content);
        }
    }

    fn write_stamps(&mut self, stamps: &[Arc<[Item]>]) {
        // A stamp has no size on paper yet, so none of its lines is too thin.
        let inks = Inks { thinnest: Pt(0.0), ..self.print.inks() };
        let pack = |art: &Arc<[Item]>| {
            Packed::flate(&content::operations(art, Affine::IDENTITY, &self.assets, inks))
        };
        let contents: Vec<_> = stamps.par_iter().map(pack).collect();
        let first = self.forms.len();
        self.forms.extend(stamps.iter().map(|_| self.file.reserve()));
        for ((art, content), &id) in stamps.iter().zip(&contents).zip(&self.forms[first..]) {
            let inner = self.assets.stamps_in(art).into_iter();
            let inner = inner.map(|number| (assets::stamp_name(number), self.forms[number]));
            self.file.form(id, content, &Vec::from_iter(inner));
        }
    }
}
