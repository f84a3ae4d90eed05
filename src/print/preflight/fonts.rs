//! What preflight needs of a PDF's font: whether it is embedded, and how wide its strings are.

use std::collections::BTreeMap;

use lopdf::{Dictionary, Document, Object};

use super::objects::{dictionary, entry, name, number, numbers, resolved};

pub struct Font {
    pub name: String,
    pub embedded: bool,
    /// False where the widths below are a guess.
    pub measurable: bool,
    code_bytes: usize,
    /// In thousandths of an em.
    widths: BTreeMap<u32, f64>,
    usual_width: f64,
}

impl Font {
    pub fn read(document: &Document, font: &Dictionary) -> Self {
        let descendant = entry(document, font, "DescendantFonts")
            .and_then(|list| resolved(document, list.as_array().ok()?.first()?)?.as_dict().ok());
        let descriptor = dictionary(document, descendant.unwrap_or(font), "FontDescriptor");
        let has_program = descriptor.is_some_and(|d| {
            ["FontFile", "FontFile2", "FontFile3"].iter().any(|key| d.has(key.as_bytes()))
        });
        let drawn_in_place = name(document, font, "Subtype") == Some(b"Type3");
        let widths: BTreeMap<_, _> = match descendant {
            Some(descendant) => composite_widths(document, descendant).unwrap_or_default(),
            None => {
                let listed = entry(document, font, "Widths")
                    .and_then(|list| numbers(document, list))
                    .unwrap_or_default();
                (number(document, font, "FirstChar").unwrap_or(0.0) as u16..=u16::MAX)
                    .map(u32::from)
                    .zip(listed)
                    .collect()
            }
        };
        let identity = name(document, font, "Encoding") == Some(b"Identity-H");
        Self {
            name: String::from_utf8_lossy(name(document, font, "BaseFont").unwrap_or(b"unnamed"))
                .into(),
            embedded: has_program || drawn_in_place,
            measurable: !drawn_in_place
                && if descendant.is_some() { identity } else { !widths.is_empty() },
            code_bytes: if descendant.is_some() { 2 } else { 1 },
            usual_width: descendant
                .map_or(500.0, |descendant| number(document, descendant, "DW").unwrap_or(1000.0)),
            widths,
        }
    }

    /// Each glyph's width in ems, and whether word spacing applies to it.
    pub fn glyphs<'a>(&'a self, text: &'a [u8]) -> impl Iterator<Item = (f64, bool)> + 'a {
        text.chunks(self.code_bytes).map(|bytes| {
            let code = bytes.iter().fold(0, |code, &byte| code << 8 | u32::from(byte));
            (self.widths.get(&code).unwrap_or(&self.usual_width) / 1000.0, bytes == b" ")
        })
    }
}

/// `W` mixes `first [width width ...]` with `first last width`.
fn composite_widths(document: &Document, font: &Dictionary) -> Option<BTreeMap<u32, f64>> {
    let mut items = entry(document, font, "W")?
        .as_array()
        .ok()?
        .iter()
        .filter_map(|item| resolved(document, item));
    let code = |item: &Object| u16::try_from(item.as_i64().ok()?).ok().map(u32::from);
    let mut widths = BTreeMap::new();
    while let (Some(first), Some(second)) = (items.next(), items.next()) {
        match numbers(document, second) {
            Some(listed) => widths.extend((code(first)?..).zip(listed)),
            None => {
                let width = f64::from(items.next()?.as_float().ok()?);
                widths.extend((code(first)?..=code(second)?).map(|code| (code, width)));
            }
        }
    }
    Some(widths)
}
