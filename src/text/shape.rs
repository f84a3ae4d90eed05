//! Shapes one left-to-right line.

use std::sync::{Arc, PoisonError};

use harfrust::{Buffer, Direction, Feature, Script, ShapeOptions, ShapePlan, ShaperFont, Tag};

use super::Font;
use crate::geometry::{Affine, BezPath, Point, Vec2};

/// Fonts in order of preference. Never empty.
#[derive(Clone)]
pub struct Typeface(Vec<Arc<Font>>);

#[derive(Clone)]
pub struct Glyph {
    pub id: u16,
    /// From the start of the line, in ems.
    pub offset: Vec2,
    /// What a reader gets by copying it.
    pub text: String,
}

/// Glyphs of one font, placed on a page.
#[derive(Clone)]
pub struct GlyphRun {
    pub font: Arc<Font>,
    pub glyphs: Vec<Glyph>,
    /// The start of the baseline.
    pub origin: Point,
    /// The em, in millimetres.
    pub size: f64,
}

pub struct ShapedLine {
    runs: Vec<(Arc<Font>, Vec<Glyph>)>,
    /// In ems.
    pub width: f64,
}

impl Typeface {
    pub fn new(first: Arc<Font>, fallbacks: impl IntoIterator<Item = Arc<Font>>) -> Self {
        Self([first].into_iter().chain(fallbacks).collect())
    }

    pub fn cap_height(&self) -> f64 {
        self.0[0].cap_height
    }

    /// Tells apart faces that could measure differently.
    pub fn fingerprint(&self) -> Vec<&str> {
        self.0.iter().map(|font| font.digest()).collect()
    }

    /// The first character that no font has.
    pub fn lacks(&self, text: &str) -> Option<char> {
        text.chars()
            .find(|c| !c.is_whitespace() && self.font_for(c.encode_utf8(&mut [0; 4])).is_none())
    }

    pub fn shape(&self, text: &str) -> ShapedLine {
        let mut line = ShapedLine { runs: Vec::new(), width: 0.0 };
        for (font, text) in self.split_by_font(text) {
            line.append(&self.0[font], &text);
        }
        line
    }

    /// Sets `text` with the middle of its capitals at `centre`.
    pub fn centred(&self, text: &str, centre: Point, size: f64) -> Vec<GlyphRun> {
        let line = self.shape(text);
        line.place(centre + Vec2::new(-line.width, self.cap_height()) * size / 2.0, size)
    }

    fn font_for(&self, text: &str) -> Option<usize> {
        self.0.iter().position(|font| font.has_all(text))
    }

    /// A word stays in one font where any has all of it: mixed letters look like a ransom note.
    fn split_by_font(&self, text: &str) -> Vec<(usize, String)> {
        let mut pieces: Vec<(usize, String)> = Vec::new();
        for word in text.split_inclusive(' ') {
            let whole = self.font_for(word);
            for letter in word.chars() {
                let own = whole.or_else(|| self.font_for(letter.encode_utf8(&mut [0; 4])));
                let font = own.unwrap_or(0);
                match pieces.last_mut() {
                    Some((last, piece)) if *last == font => piece.push(letter),
                    _ => pieces.push((font, letter.into())),
                }
            }
        }
        pieces
    }
}

impl ShapedLine {
    pub fn place(&self, origin: Point, size: f64) -> Vec<GlyphRun> {
        let runs = self.runs.iter().cloned();
        runs.map(|(font, glyphs)| GlyphRun { font, glyphs, origin, size }).collect()
    }

    fn append(&mut self, font: &Arc<Font>, text: &str) {
        let mut buffer = Buffer::new();
        buffer.push_str(text);
        buffer.set_direction(Direction::LeftToRight);
        buffer.guess_segment_properties();
        // New readers need to see each letter of "fi".
        let features = [Feature::new(Tag::new(b"liga"), 0, ..)];
        let plan = plan(font, buffer.script(), &features);
        let options = ShapeOptions::new().features(&features).plan(Some(&plan));
        let shaped = harfrust::shape(&ShaperFont::new(&font.shaper), &mut buffer, options);
        if shaped.is_err() {
            // Glyph 0 is "missing", which the export refuses by name.
            let missing = Glyph { id: 0, offset: Vec2::ZERO, text: text.to_owned() };
            return self.runs.push((font.clone(), vec![missing]));
        }

        let infos = buffer.glyph_infos();
        let ems = |units: i32| f64::from(units) / font.units_per_em;
        let mut glyphs = Vec::with_capacity(infos.len());
        for (i, (info, position)) in infos.iter().zip(buffer.glyph_positions()).enumerate() {
            let next_cluster = infos[i..].iter().find(|later| later.cluster > info.cluster);
            let cluster = &text
                [info.cluster as usize..next_cluster.map_or(text.len(), |c| c.cluster as usize)];
            let is_kin = |other: &&harfrust::GlyphInfo| other.cluster == info.cluster;
            let rank = infos[..i].iter().rev().take_while(is_kin).count();
            // A glyph has one meaning in a PDF, so a letter and its accent each keep their own.
            let share = if infos.get(i + 1).filter(is_kin).is_some() { 1 } else { usize::MAX };
            glyphs.push(Glyph {
                id: info.glyph_id as u16,
                offset: Vec2::new(self.width + ems(position.x_offset), -ems(position.y_offset)),
                text: cluster.chars().skip(rank).take(share).collect(),
            });
            self.width += ems(position.x_advance);
        }
        self.runs.push((font.clone(), glyphs));
    }
}

/// `features` are always the same.
fn plan(font: &Font, script: Option<Script>, features: &[Feature]) -> Arc<ShapePlan> {
    let mut plans = font.plans.lock().unwrap_or_else(PoisonError::into_inner);
    plans.iter().find(|plan| plan.script() == script).cloned().unwrap_or_else(|| {
        let plan = ShapePlan::new(&font.shaper, Direction::LeftToRight, script, None, features);
        plans.push_mut(Arc::new(plan)).clone()
    })
}

impl GlyphRun {
    pub fn outlines(&self) -> impl Iterator<Item = BezPath> + '_ {
        self.glyphs.iter().map(|glyph| {
            let at = self.origin + glyph.offset * self.size;
            Affine::translate(at.to_vec2()) * Affine::scale(self.size) * self.font.outline(glyph.id)
        })
    }
}
