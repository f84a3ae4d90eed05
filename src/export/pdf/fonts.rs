//! Embeds the glyphs that a PDF uses, with what each stands for, so that its text can be searched.

use std::collections::BTreeMap;
use std::sync::Arc;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo};
use pdf_writer::{Name, Rect, Ref, Str};
use printpdf::cmap::ToUnicodeCMap;
use printpdf::font::extract_cid_keyed_cff;
use rayon::prelude::*;
use sha2::{Digest, Sha256};
use subsetter::GlyphRemapper;

use super::file::{File, Packed};
use crate::diagnostic::Problem;
use crate::text::Font;

const IDENTITY: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

pub struct UsedFont {
    pub font: Arc<Font>,
    pub glyphs: GlyphRemapper,
    /// The characters of each glyph of the subset.
    pub meanings: BTreeMap<u32, Vec<u32>>,
}

struct Subset {
    name: String,
    program: Packed,
    plain_length: usize,
    is_cff: bool,
}

pub fn name(number: usize) -> String {
    format!("Font{number}")
}

/// A glyph's advance as the PDF declares it, in thousandths of an em.
pub fn declared_width(font: &Font, glyph: u16) -> u16 {
    (font.advance(glyph) * 1000.0).round() as u16
}

/// Gives each one's name and place.
pub fn embed(fonts: &[UsedFont], file: &mut File) -> Result<Vec<(String, Ref)>, Problem> {
    let subsets: Vec<_> = fonts.par_iter().map(UsedFont::subset).collect();
    let pairs = fonts.iter().zip(subsets).enumerate();
    pairs.map(|(i, (used, subset))| Ok((name(i), used.write(&name(i), &subset?, file)))).collect()
}

impl UsedFont {
    fn subset(&self) -> Result<Subset, Problem> {
        let Self { font, glyphs, .. } = self;
        let bytes = subsetter::subset((*font.bytes).as_ref(), 0, glyphs).map_err(|error| {
            Problem::new(format!("the font {} cannot be embedded: {error}", font.name))
                .hint("use a static TrueType or OpenType font")
        })?;
        let letter = |byte: &u8| char::from(b'A' + byte % 26);
        let tag: String = Sha256::digest(&bytes).iter().take(6).map(letter).collect();
        // PDF 1.3 takes PostScript outlines only without their OpenType wrapper.
        let cff = extract_cid_keyed_cff(&bytes, 0);
        let program = cff.as_ref().unwrap_or(&bytes);
        Ok(Subset {
            name: format!("{tag}+{}", font.name),
            program: Packed::flate(program),
            plain_length: program.len(),
            is_cff: cff.is_some(),
        })
    }

    fn write(&self, key: &str, subset: &Subset, file: &mut File) -> Ref {
        let [whole, glyphs, descriptor, program, meanings] = [(); 5].map(|()| file.reserve());
        let name = Name(subset.name.as_bytes());
        file.pdf
            .type0_font(whole)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(glyphs)
            .to_unicode(meanings);
        let map = ToUnicodeCMap { mappings: self.meanings.clone() }.to_cmap_string(key);
        file.stream(meanings, &Packed::flate(map.as_bytes()));

        let mut font = file.pdf.cid_font(glyphs);
        font.base_font(name).system_info(IDENTITY).font_descriptor(descriptor);
        let widths = self.glyphs.remapped_gids().map(|glyph| declared_width(&self.font, glyph));
        font.widths().consecutive(0, widths.map(f32::from));
        if subset.is_cff {
            font.subtype(CidFontType::Type0);
        } else {
            font.subtype(CidFontType::Type2).cid_to_gid_map_predefined(Name(b"Identity"));
        }
        drop(font);

        // Readers need these only to stand in for a font that is missing.
        let mut about = file.pdf.font_descriptor(descriptor);
        about
            .name(name)
            .flags(FontFlags::NON_SYMBOLIC)
            .bbox(Rect::new(-500.0, -500.0, 2e3, 1300.0));
        about.italic_angle(0.0).ascent(800.0).descent(-200.0).cap_height(800.0).stem_v(80.0);
        if subset.is_cff {
            about.font_file3(program);
            drop(about);
            file.stream(program, &subset.program).pair(Name(b"Subtype"), Name(b"CIDFontType0C"));
        } else {
            about.font_file2(program);
            drop(about);
            file.stream(program, &subset.program)
                .pair(Name(b"Length1"), subset.plain_length as i32);
        }
        whole
    }
}
