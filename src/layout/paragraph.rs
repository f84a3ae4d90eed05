//! Sets text in a box: wrapped into even lines, and shrunk until it fits.

use std::sync::Arc;

use unicode_linebreak::{BreakOpportunity, linebreaks};
use unicode_segmentation::UnicodeSegmentation;

use super::frames::LEADING;
use crate::art::Picture;
use crate::art::inline::{self, Piece};
use crate::geometry::{Point, Rect, Size, Vec2, square};
use crate::puzzle::Style;
use crate::scene::{Color, Item};
use crate::text::{ShapedLine, Typeface};
use crate::units::Pt;

/// A little over the smallest that printers take, since a PDF rounds its sizes.
pub const SMALLEST: f64 = Pt(7.05).mm();

/// Of an emoji, in ems.
const PICTURE_SIDE: f64 = 0.92;
const PICTURE_ADVANCE: f64 = 1.05;

#[derive(Clone, Copy)]
pub struct Type<'a> {
    pub face: &'a Typeface,
    /// The em, in millimetres, if there is room.
    pub size: f64,
    pub color: Color,
    /// 0 is flush left, 0.5 centred and 1 flush right.
    pub align: f64,
    /// How its emoji are drawn.
    pub line_art: bool,
}

enum Shaped {
    Text(ShapedLine),
    Picture(Arc<Picture>),
}

impl Shaped {
    /// In ems.
    fn width(&self) -> f64 {
        match self {
            Self::Text(line) => line.width,
            Self::Picture(_) => PICTURE_ADVANCE,
        }
    }
}

/// What lies between two places where a line may break. Widths are ems.
struct Word<'a> {
    text: &'a str,
    width: f64,
    /// Without the space that follows it.
    inked: f64,
    ends_line: bool,
}

impl<'a> Type<'a> {
    /// Room is planned for type of this size, which leaves some for blanks that are yet to be filled.
    pub const LEAST_PLANNED: f64 = Pt(8.0).mm();

    pub fn measuring(face: &'a Typeface, size: f64) -> Self {
        Self::new(face, size, Color::BLACK)
    }

    pub fn new(face: &'a Typeface, size: f64, color: Color) -> Self {
        Self { face, size, color, align: 0.5, line_art: false }
    }

    pub fn aligned(self, align: f64) -> Self {
        Self { align, ..self }
    }

    pub fn inked(self, style: &Style) -> Self {
        Self { color: style.ink, line_art: style.line_art, ..self }
    }

    pub fn colored(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// The lines are centred between the top and the bottom of `area`.
    pub fn set(self, text: &str, area: Rect) -> Vec<Item> {
        let (lines, size) = self.fit(text, area);
        let top = area.center().y - lines.len() as f64 * LEADING * size / 2.0;
        let mut items = Vec::new();
        for (i, line) in lines.iter().enumerate() {
            let pieces = self.pieces(line);
            let width: f64 = pieces.iter().map(Shaped::width).sum();
            let baseline =
                top + ((i as f64 + 0.5) * LEADING + self.face.cap_height() / 2.0 - 0.04) * size;
            let mut pen =
                Point::new(area.x0 + (area.width() - width * size) * self.align, baseline);
            for piece in pieces {
                items.extend(self.draw(&piece, pen, size));
                pen.x += piece.width() * size;
            }
        }
        items
    }

    /// Shrunk to the width of `area`, and never wrapped.
    pub fn set_on_one_line(self, text: &str, area: Rect) -> Vec<Item> {
        let size = self.size.min(0.999 * area.width() / self.ems(text)).max(SMALLEST);
        let height = area.height().min(LEADING * size);
        Self { size, ..self }
            .set(text, Rect::from_center_size(area.center(), (area.width(), height)))
    }

    pub fn width(self, line: &str) -> f64 {
        self.ems(line) * self.size
    }

    fn ems(self, line: &str) -> f64 {
        self.pieces(line).iter().map(Shaped::width).sum()
    }

    fn pieces(self, line: &str) -> Vec<Shaped> {
        let shaped = |piece| match piece {
            Piece::Text(text) => Shaped::Text(self.face.shape(text)),
            Piece::Picture(picture) => Shaped::Picture(picture),
        };
        inline::pieces(line, self.face).into_iter().map(shaped).collect()
    }

    fn draw(self, piece: &Shaped, pen: Point, size: f64) -> Vec<Item> {
        match piece {
            Shaped::Text(line) => {
                let runs = line.place(pen, size).into_iter();
                runs.map(|run| Item::Text { run, color: self.color }).collect()
            }
            Shaped::Picture(picture) => {
                let middle = pen + Vec2::new(PICTURE_ADVANCE, -self.face.cap_height()) * size / 2.0;
                let style = Style { ink: self.color, line_art: self.line_art, ..Style::default() };
                vec![style.picture(picture, square(middle, PICTURE_SIDE * size))]
            }
        }
    }

    /// Of the whole of `text` at this size, wrapped to `width`.
    pub fn height(self, text: &str, width: f64) -> f64 {
        self.lines(text, width).len() as f64 * LEADING * self.size
    }

    pub fn lines(self, text: &str, width: f64) -> Vec<String> {
        let measure = width / self.size;
        wrap(&self.breakable(text, self.words(text, breaks(text)), measure), measure)
    }

    /// Whether `set` needs neither to shrink nor to cut it.
    pub fn fits(self, text: &str, area: Size) -> bool {
        self.height(text, area.width) <= area.height + 1e-6
    }

    /// `words`, or single letters if one of them is wider than `measure`.
    fn breakable<'t>(self, text: &'t str, words: Vec<Word<'t>>, measure: f64) -> Vec<Word<'t>> {
        if words.iter().all(|word| word.inked <= measure) {
            return words;
        }
        self.letters(text)
    }

    fn letters(self, text: &str) -> Vec<Word<'_>> {
        let anywhere = text.grapheme_indices(true).map(|(at, letter)| match letter {
            "\n" => (at + 1, BreakOpportunity::Mandatory),
            _ => (at + letter.len(), BreakOpportunity::Allowed),
        });
        self.words(text, anywhere)
    }

    fn fit(self, text: &str, area: Rect) -> (Vec<String>, f64) {
        let words = self.words(text, breaks(text));
        let longest = words.iter().map(|word| word.inked).fold(0.0, f64::max);
        let most_lines = |size: f64| ((area.height() / (LEADING * size) + 1e-6) as usize).max(1);
        let mut size = self.size.min(area.height() / LEADING).max(SMALLEST);
        while size > SMALLEST
            && (longest * size > area.width()
                || wrap(&words, area.width() / size).len() > most_lines(size))
        {
            size = (size * 0.96).max(SMALLEST);
        }
        let measure = area.width() / size;
        let mut words = self.breakable(text, words, measure);
        // Broken words are better than lost ones.
        if wrap(&words, measure).len() > most_lines(size) {
            words = self.letters(text);
        }
        let count = wrap(&words, measure).len();
        // The narrowest measure that needs no extra line leaves no word alone on the last.
        let measures = (10..20).map(|twentieths| measure * f64::from(twentieths) / 20.0);
        let even = measures
            .filter(|_| self.align == 0.5)
            .find(|&narrower| wrap(&words, narrower).len() == count);
        let mut lines = wrap(&words, even.unwrap_or(measure));
        if lines.len() > most_lines(size) {
            lines.truncate(most_lines(size));
            // A cut is shown, never silent.
            lines.last_mut().into_iter().for_each(|last| {
                let kept = last.graphemes(true).count().saturating_sub(2);
                *last = last.graphemes(true).take(kept).chain(["…"]).collect()
            });
        }
        (lines, size)
    }

    fn words<'t>(
        self,
        text: &'t str,
        breaks: impl Iterator<Item = (usize, BreakOpportunity)>,
    ) -> Vec<Word<'t>> {
        let space = self.face.shape(" ").width;
        let mut from = 0;
        let word = |(to, opportunity)| {
            let text = text[std::mem::replace(&mut from, to)..to].trim_end_matches('\n');
            let inked = self.ems(text.trim_end());
            Word {
                text,
                inked,
                width: if text.ends_with(' ') { inked + space } else { inked },
                ends_line: opportunity == BreakOpportunity::Mandatory,
            }
        };
        breaks.map(word).collect()
    }
}

/// Unicode would let a line break at the space that French puts inside its quotation marks,
/// and before the short end of a word such as "écris-les".
fn breaks(text: &str) -> impl Iterator<Item = (usize, BreakOpportunity)> {
    linebreaks(text).filter(|&(at, _)| {
        let closes = text[..at].ends_with(' ')
            && text[at..].strip_prefix('»').is_some_and(|on| !on.starts_with(char::is_alphabetic));
        let is_short = text[at..].chars().take_while(|c| c.is_alphabetic()).count() <= 3;
        let splits_word = text[..at].ends_with('-') && at < text.len() && is_short;
        !text[..at].ends_with(" « ") && &text[..at] != "« " && !closes && !splits_word
    })
}

fn wrap(words: &[Word], measure: f64) -> Vec<String> {
    let (mut lines, mut filled): (Vec<String>, _) = (Vec::new(), f64::INFINITY);
    for word in words {
        match lines.last_mut() {
            Some(line) if filled + word.inked <= measure => line.push_str(word.text),
            _ => {
                lines.push(word.text.into());
                filled = 0.0;
            }
        }
        filled += if word.ends_line { f64::INFINITY } else { word.width };
    }
    lines.iter().map(|line| line.trim_end().into()).collect()
}
