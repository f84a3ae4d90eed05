//! What a PDF stores once and its pages refer to: subset fonts, stamps and pictures.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Weak};

use subsetter::GlyphRemapper;

use super::fonts::{self, UsedFont};
use super::resample::Images;
use crate::diagnostic::Problem;
use crate::scene::Item;
use crate::text::{Font, GlyphRun};

/// Each is numbered in the order of its first use, so the names never vary.
#[derive(Default)]
pub struct Assets {
    pub fonts: Vec<UsedFont>,
    pub images: Images,
    /// From the address of a stamp's art to its number. The pointer keeps other art from taking
    /// that address.
    stamps: BTreeMap<usize, (usize, Weak<[Item]>)>,
}

impl Assets {
    /// `new_stamps` gains those that are met for the first time.
    pub fn add(
        &mut self,
        items: &[Item],
        new_stamps: &mut Vec<Arc<[Item]>>,
    ) -> Result<(), Problem> {
        for item in items {
            match item {
                Item::Group { items, .. } => self.add(items, new_stamps)?,
                Item::Text { run, .. } => self.add_glyphs(run)?,
                Item::Stamp { art, .. } if self.stamp(art).is_none() => {
                    if !has_bitmap(art) {
                        let entry = (self.stamps.len(), Arc::downgrade(art));
                        self.stamps.insert(Arc::as_ptr(art).addr(), entry);
                        new_stamps.push(art.clone());
                    }
                    self.add(art, new_stamps)?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Its number. `None` for art with a bitmap, whose version depends on its size.
    pub fn stamp(&self, art: &Arc<[Item]>) -> Option<usize> {
        self.stamps.get(&Arc::as_ptr(art).addr()).map(|(number, _)| *number)
    }

    /// The numbers of those that `items` draw directly.
    pub fn stamps_in(&self, items: &[Item]) -> BTreeSet<usize> {
        let of_item = |item: &Item| match item {
            Item::Group { items, .. } => self.stamps_in(items),
            Item::Stamp { art, .. } => BTreeSet::from_iter(self.stamp(art)),
            _ => BTreeSet::new(),
        };
        items.iter().flat_map(of_item).collect()
    }

    /// The font's name in the file, and its glyphs' numbers in the subset.
    pub fn font(&self, font: &Arc<Font>) -> Option<(String, &GlyphRemapper)> {
        let number = self.font_number(font)?;
        Some((fonts::name(number), &self.fonts[number].glyphs))
    }

    fn font_number(&self, font: &Arc<Font>) -> Option<usize> {
        self.fonts.iter().position(|used| Arc::ptr_eq(&used.font, font))
    }

    fn add_glyphs(&mut self, run: &GlyphRun) -> Result<(), Problem> {
        let number = self.font_number(&run.font).unwrap_or_else(|| {
            let (font, glyphs) = (run.font.clone(), GlyphRemapper::new());
            self.fonts.push(UsedFont { font, glyphs, meanings: BTreeMap::new() });
            self.fonts.len() - 1
        });
        let UsedFont { font, glyphs, meanings } = &mut self.fonts[number];
        for glyph in &run.glyphs {
            if glyph.id == 0 {
                let message = format!("the font {} cannot set `{}`", font.name, glyph.text);
                let hint = "add a font that can: `[book] fonts = [\"my-font.ttf\"]`";
                return Err(Problem::new(message).hint(hint));
            }
            let characters = || glyph.text.chars().map(u32::from).collect();
            meanings.entry(glyphs.remap(glyph.id).into()).or_insert_with(characters);
        }
        Ok(())
    }
}

pub fn stamp_name(number: usize) -> String {
    format!("Art{number}")
}

pub fn has_bitmap(items: &[Item]) -> bool {
    items.iter().any(|item| match item {
        Item::Group { items, .. } => has_bitmap(items),
        Item::Stamp { art, .. } => has_bitmap(art),
        item => matches!(item, Item::Image { .. }),
    })
}
