//! One font file: its glyphs, their outlines and its measurements, all in ems.

use std::sync::{Arc, LazyLock, Mutex, OnceLock};

use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::string::StringId;
use skrifa::{FontRef, GlyphId, MetadataProvider};

use crate::files;
use crate::geometry::{Affine, BezPath};

pub type FontBytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

pub struct Font {
    /// The PostScript name.
    pub name: String,
    pub bytes: FontBytes,
    pub units_per_em: f64,
    pub cap_height: f64,
    pub(super) shaper: harfrust::Font,
    /// For each script so far. Making one takes longer than shaping a word.
    pub(super) plans: Mutex<Vec<Arc<harfrust::ShapePlan>>>,
    digest: OnceLock<String>,
}

#[derive(Clone, Copy)]
pub enum Bundled {
    Andika,
    AndikaBold,
    Baloo,
    Comfortaa,
    ComfortaaBold,
}

impl Bundled {
    pub fn font(self) -> Arc<Font> {
        static FILES: [&[u8]; 5] = [
            include_bytes!("../../fonts/Andika-Regular.ttf"),
            include_bytes!("../../fonts/Andika-Bold.ttf"),
            include_bytes!("../../fonts/Baloo2-ExtraBold.ttf"),
            include_bytes!("../../fonts/Comfortaa-Regular.ttf"),
            include_bytes!("../../fonts/Comfortaa-Bold.ttf"),
        ];
        static FONTS: LazyLock<[Arc<Font>; 5]> = LazyLock::new(|| {
            FILES.map(|file| Font::parse(Arc::new(file)).expect("bundled fonts are valid"))
        });
        FONTS[self as usize].clone()
    }
}

impl Font {
    /// `None` unless the bytes are a TrueType or OpenType font with outlines.
    pub fn parse(bytes: FontBytes) -> Option<Arc<Self>> {
        let face = FontRef::from_index((*bytes).as_ref(), 0).ok()?;
        face.outline_glyphs().format()?;
        let metrics = face.metrics(Size::unscaled(), LocationRef::default());
        let units_per_em = f64::from(metrics.units_per_em.max(1));
        let name = face.localized_strings(StringId::POSTSCRIPT_NAME).english_or_first()?;
        Some(Arc::new(Self {
            name: name.chars().filter(|c| c.is_ascii_alphanumeric() || *c == '-').collect(),
            cap_height: metrics
                .cap_height
                .filter(|h| *h > 0.0)
                .map_or(0.72, |h| f64::from(h) / units_per_em),
            shaper: harfrust::Font::new(bytes.clone(), 0)?,
            plans: Mutex::default(),
            digest: OnceLock::new(),
            units_per_em,
            bytes: bytes.clone(),
        }))
    }

    /// Of its file.
    pub fn digest(&self) -> &str {
        self.digest.get_or_init(|| files::digest((*self.bytes).as_ref()))
    }

    pub fn has_all(&self, text: &str) -> bool {
        let map = self.face().charmap();
        text.chars().all(|c| map.map(c).is_some_and(|glyph| glyph != GlyphId::NOTDEF))
    }

    /// The glyph's own advance, before kerning.
    pub fn advance(&self, glyph: u16) -> f64 {
        let metrics = self.face().glyph_metrics(Size::unscaled(), LocationRef::default());
        f64::from(metrics.advance_width(glyph.into()).unwrap_or(0.0)) / self.units_per_em
    }

    /// With the origin on the baseline and y pointing down.
    pub fn outline(&self, glyph: u16) -> BezPath {
        let mut pen = Pen(BezPath::new());
        let settings = DrawSettings::unhinted(Size::unscaled(), LocationRef::default());
        let drawn =
            self.face().outline_glyphs().get(glyph.into()).map(|g| g.draw(settings, &mut pen));
        match drawn {
            Some(Ok(_)) => Affine::FLIP_Y * Affine::scale(1.0 / self.units_per_em) * pen.0,
            _ => BezPath::new(),
        }
    }

    fn face(&self) -> FontRef<'_> {
        FontRef::from_index((*self.bytes).as_ref(), 0).expect("`parse` has read these bytes")
    }
}

struct Pen(BezPath);

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to((x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to((x, y));
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.0.quad_to((cx, cy), (x, y));
    }

    fn curve_to(&mut self, cx0: f32, cy0: f32, cx1: f32, cy1: f32, x: f32, y: f32) {
        self.0.curve_to((cx0, cy0), (cx1, cy1), (x, y));
    }

    fn close(&mut self) {
        self.0.close_path();
    }
}
