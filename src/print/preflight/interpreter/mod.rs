//! Runs a page's drawing operators and records what they put on paper, at its final size.

mod pictures;
mod text;

use std::collections::BTreeMap;
use std::rc::Rc;

use kurbo::PathEl;
use lopdf::content::Operation;
use lopdf::{Dictionary, Document, Object, ObjectId, Stream};

use super::drawing::{Drawing, Forms};
use super::fonts::Font;
use super::marks::Marks;
use super::objects::{dictionary, entry, name, number, numbers, resolved};
use super::{MOST_STREAM_BYTES, paths};
use crate::geometry::{Affine, Size, Vec2};
use crate::model::print::{ColorSpace, Paint};
use crate::print::hairline;

/// Limits that keep a hostile file from taking all the time.
const MOST_OPERATIONS: usize = 5_000_000;
const DEEPEST_FORM: usize = 24;

#[derive(Clone)]
struct State {
    transform: Affine,
    line_width: f64,
    /// For filling, then for stroking. `None` is a colour that cannot be judged.
    paints: [Option<Paint>; 2],
    spaces: [Option<ColorSpace>; 2],
    font: Option<Rc<Font>>,
    font_size: f64,
    leading: f64,
    /// After each glyph, and after each space.
    spacing: [f64; 2],
    stretch: f64,
}

struct Interpreter<'a> {
    document: &'a Document,
    forms: &'a Forms,
    marks: Marks,
    fonts: BTreeMap<*const Dictionary, Rc<Font>>,
    operations: usize,
}

pub fn run_page(
    document: &Document,
    forms: &Forms,
    page: ObjectId,
    resources: Option<&Dictionary>,
    to_paper: Affine,
) -> Marks {
    let mut interpreter = Interpreter {
        document,
        forms,
        marks: Marks { blank: true, ..Marks::default() },
        fonts: BTreeMap::new(),
        operations: 0,
    };
    let state = State {
        transform: to_paper,
        line_width: 1.0,
        paints: [Some(Paint::Grey(0.0)); 2],
        spaces: [Some(ColorSpace::Grey); 2],
        font: None,
        font_size: 0.0,
        leading: 0.0,
        spacing: [0.0; 2],
        stretch: 1.0,
    };
    let content = document.get_page_content_with_limit(page, MOST_STREAM_BYTES).ok();
    interpreter.run(&Drawing::read(content), resources.unwrap_or(&Dictionary::new()), state, 0);
    interpreter.marks
}

pub fn is_transparency_group(document: &Document, owner: &Dictionary) -> bool {
    dictionary(document, owner, "Group")
        .is_some_and(|group| name(document, group, "S") == Some(b"Transparency"))
}

impl Interpreter<'_> {
    fn run(&mut self, drawing: &Drawing, resources: &Dictionary, mut state: State, depth: usize) {
        let is_affordable = depth <= DEEPEST_FORM && self.operations <= MOST_OPERATIONS;
        let (operations, count) = match drawing {
            Drawing::Read { operations, count } if is_affordable => (operations, count),
            Drawing::Damaged => {
                (self.marks.blank, self.marks.damaged) = (false, true);
                return;
            }
            _ => return self.skip("drawing that is too complex to read"),
        };
        self.operations += count;
        let (mut saved, mut path, mut values) = (Vec::new(), Vec::new(), Vec::new());
        // The text matrix, and where its line began.
        let mut text = [Affine::IDENTITY; 2];
        for Operation { operator, operands } in operations {
            let operator = operator.as_str();
            values.clear();
            values.extend(operands.iter().filter_map(|it| it.as_float().ok().map(f64::from)));
            let resource = |kind: &str| {
                entry(
                    self.document,
                    dictionary(self.document, resources, kind)?,
                    operands.first()?.as_name().ok()?,
                )
            };
            let pen = usize::from(operator.starts_with(char::is_uppercase));
            match (operator, &values[..]) {
                ("q", _) => saved.push(state.clone()),
                ("Q", _) => state = saved.pop().unwrap_or(state),
                ("cm", &[a, b, c, d, e, f]) => state.transform *= Affine::new([a, b, c, d, e, f]),
                ("w", &[width]) => state.line_width = width,
                ("gs", _) => resource("ExtGState")
                    .and_then(|s| s.as_dict().ok())
                    .into_iter()
                    .for_each(|s| self.settings(s, &mut state)),
                ("g" | "G" | "rg" | "RG" | "k" | "K", _) => state.paints[pen] = to_paint(&values),
                ("cs" | "CS", _) => {
                    state.spaces[pen] = resource("ColorSpace")
                        .or(operands.first())
                        .and_then(|space| self.space(space, 0))
                }
                ("sc" | "SC" | "scn" | "SCN", _) => {
                    state.paints[pen] = state.spaces[pen].and(to_paint(&values))
                }
                ("m" | "l" | "c" | "v" | "y" | "re", _) => {
                    paths::extend(&mut path, operator, &values)
                }
                ("f" | "F" | "f*" | "S" | "s" | "B" | "B*" | "b" | "b*" | "n", _) => {
                    self.end_path(operator, std::mem::take(&mut path), &state)
                }
                ("sh" | "BI", _) => self.skip("gradients and inline pictures"),
                ("Do", _) => resource("XObject")
                    .and_then(|o| o.as_stream().ok())
                    .into_iter()
                    .for_each(|o| self.object(o, resources, &state, depth)),
                ("Tf", &[size]) => {
                    (state.font, state.font_size) =
                        (resource("Font").and_then(|font| self.font(font)), size)
                }
                _ => self.text_operator(operator, operands, &values, &mut state, &mut text),
            }
        }
    }

    fn end_path(&mut self, operator: &str, path: Vec<PathEl>, state: &State) {
        match operator {
            "n" => {}
            "S" | "s" => self.paint(state, 1),
            "f" | "F" | "f*" => {
                self.paint(state, 0);
                if state.paints[0].is_none_or(|paint| paint.tint() > 0.0) {
                    self.marks.bars.extend(hairline::bars(path, state.transform));
                }
            }
            _ => (0..2).for_each(|pen| self.paint(state, pen)),
        }
    }

    fn paint(&mut self, state: &State, pen: usize) {
        if pen == 1 {
            self.marks.lines.push(state.line_width * axes(state.transform).min_side());
        }
        let Some(paint) = state.paints[pen] else { return self.skip("spot colours and patterns") };
        self.marks.blank &= paint.tint() == 0.0;
        if self.marks.paints.last() != Some(&paint) {
            self.marks.paints.push(paint);
            self.marks.spaces.extend(space_with(paint.coverage().len()));
        }
    }

    fn settings(&mut self, settings: &Dictionary, state: &mut State) {
        let document = self.document;
        state.line_width = number(document, settings, "LW").unwrap_or(state.line_width);
        let translucent = ["CA", "ca"]
            .iter()
            .any(|key| number(document, settings, key).is_some_and(|alpha| alpha < 1.0));
        let blended = name(document, settings, "BM")
            .is_some_and(|mode| mode != b"Normal" && mode != b"Compatible");
        self.marks.transparent |=
            translucent || blended || dictionary(document, settings, "SMask").is_some();
    }

    fn object(&mut self, object: &Stream, resources: &Dictionary, state: &State, depth: usize) {
        let (document, about) = (self.document, &object.dict);
        self.marks.transparent |=
            entry(document, about, "SMask").is_some_and(pictures::is_see_through);
        self.marks.declares_transparency |=
            is_transparency_group(document, about) || about.has(b"SMask");
        if name(document, about, "Subtype") == Some(b"Form") {
            let matrix = entry(document, about, "Matrix")
                .and_then(|matrix| numbers(document, matrix)?.try_into().ok());
            let state = State {
                transform: state.transform * matrix.map_or(Affine::IDENTITY, Affine::new),
                ..state.clone()
            };
            return self.run(
                &self.forms.read(object),
                dictionary(document, about, "Resources").unwrap_or(resources),
                state,
                depth + 1,
            );
        }
        self.picture(object, state);
    }

    fn space(&mut self, space: &Object, depth: usize) -> Option<ColorSpace> {
        let space = resolved(self.document, space).filter(|_| depth < 4)?;
        let parts = space.as_array().map_or(std::slice::from_ref(space), Vec::as_slice);
        let family = parts.first()?.as_name().ok()?;
        self.marks.managed_color |= matches!(family, b"ICCBased" | b"CalRGB" | b"CalGray" | b"Lab");
        match family {
            b"DeviceGray" | b"CalGray" => Some(ColorSpace::Grey),
            b"DeviceRGB" | b"CalRGB" => Some(ColorSpace::Rgb),
            b"DeviceCMYK" => Some(ColorSpace::Cmyk),
            b"Indexed" => self.space(parts.get(1)?, depth + 1),
            b"ICCBased" => space_with(number(
                self.document,
                &resolved(self.document, parts.get(1)?)?.as_stream().ok()?.dict,
                "N",
            )? as usize),
            _ => None,
        }
    }

    fn skip(&mut self, what: &'static str) {
        self.marks.blank = false;
        self.marks.unchecked.insert(what);
    }
}

fn to_paint(values: &[f64]) -> Option<Paint> {
    match *values {
        [light] => Some(Paint::Grey(light)),
        [r, g, b] => Some(Paint::Rgb([r, g, b])),
        [c, m, y, k] => Some(Paint::Cmyk([c, m, y, k])),
        _ => None,
    }
}

fn space_with(channels: usize) -> Option<ColorSpace> {
    [(1, ColorSpace::Grey), (3, ColorSpace::Rgb), (4, ColorSpace::Cmyk)]
        .into_iter()
        .find(|(count, _)| *count == channels)
        .map(|(_, space)| space)
}

/// How long a unit across and a unit up become.
fn axes(transform: Affine) -> Size {
    let [a, b, c, d, ..] = transform.as_coeffs();
    Size::new(Vec2::new(a, b).length(), Vec2::new(c, d).length())
}
