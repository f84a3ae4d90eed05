//! The operators that set text, and the size and place of what they show.

use std::rc::Rc;

use lopdf::Object;

use super::{Interpreter, State, axes};
use crate::geometry::{Affine, MM_PER_POINT, Rect};
use crate::print::preflight::fonts::Font;

/// How far a glyph is taken to reach below and above its baseline, in ems.
const DESCENT: f64 = 0.2;
const ASCENT: f64 = 0.72;

impl Interpreter<'_> {
    pub(super) fn text_operator(
        &mut self,
        operator: &str,
        operands: &[Object],
        values: &[f64],
        state: &mut State,
        text: &mut [Affine; 2],
    ) {
        let next_line =
            |text: &[Affine; 2], x: f64, y: f64| [text[1] * Affine::translate((x, y)); 2];
        match (operator, values) {
            ("BT", _) => *text = [Affine::IDENTITY; 2],
            ("Tm", &[a, b, c, d, e, f]) => *text = [Affine::new([a, b, c, d, e, f]); 2],
            ("Td", &[x, y]) => *text = next_line(text, x, y),
            ("TD", &[x, y]) => (*text, state.leading) = (next_line(text, x, y), -y),
            ("T*" | "'" | "\"", _) => *text = next_line(text, 0.0, -state.leading),
            ("TL", &[leading]) => state.leading = leading,
            ("Tc", &[spacing]) => state.spacing[0] = spacing,
            ("Tw", &[spacing]) => state.spacing[1] = spacing,
            ("Tz", &[percent]) => state.stretch = percent / 100.0,
            _ => {}
        }
        match (operator, operands.last()) {
            ("TJ", Some(Object::Array(pieces))) => self.show(pieces, state, &mut text[0]),
            ("Tj" | "'" | "\"", Some(piece)) => {
                self.show(std::slice::from_ref(piece), state, &mut text[0])
            }
            _ => {}
        }
    }

    fn show(&mut self, pieces: &[Object], state: &State, matrix: &mut Affine) {
        let Some(font) = &state.font else { return self.skip("text whose font cannot be found") };
        let (size, to_page) = (state.font_size, state.transform * *matrix);
        let (mut pen, mut inked): (f64, Option<Rect>) = (0.0, None);
        for piece in pieces {
            pen -= f64::from(piece.as_float().unwrap_or(0.0)) / 1000.0 * size * state.stretch;
            for (width, is_space) in font.glyphs(piece.as_str().unwrap_or_default()) {
                let glyph = Rect::new(
                    pen,
                    -DESCENT * size,
                    pen + width * size * state.stretch,
                    ASCENT * size,
                )
                .abs();
                inked = if is_space {
                    inked
                } else {
                    Some(inked.map_or(glyph, |all| all.union(glyph)))
                };
                pen += (width * size
                    + state.spacing[0]
                    + if is_space { state.spacing[1] } else { 0.0 })
                    * state.stretch;
            }
        }
        *matrix *= Affine::translate((pen, 0.0));
        let Some(inked) = inked else { return };
        self.paint(state, 0);
        self.marks.missing_fonts.extend((!font.embedded).then(|| font.name.clone()));
        if font.measurable {
            self.marks.type_sizes.push(size.abs() * axes(to_page).height);
            self.marks
                .text
                .push(to_page.transform_rect_bbox(inked).scale_from_origin(MM_PER_POINT));
        } else {
            self.skip("the size and place of text whose font does not list its letters' widths");
        }
    }

    pub(super) fn font(&mut self, font: &Object) -> Option<Rc<Font>> {
        let font = font.as_dict().ok()?;
        Some(
            self.fonts
                .entry(font)
                .or_insert_with(|| Rc::new(Font::read(self.document, font)))
                .clone(),
        )
    }
}
