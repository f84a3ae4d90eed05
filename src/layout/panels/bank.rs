//! The words of a word bank, as pieces of a card.

use super::cards::{Mark, Pens, Piece};
use crate::art::Picture;
use crate::geometry::{Circle, Point, Rect, Size, Vec2, bounds_of, polyline, square};
use crate::layout::frames::LEADING;
use crate::layout::ornaments::HAIRLINE;
use crate::layout::paragraph::Type;
use crate::puzzle::{Bank, Style, ToFind};
use crate::scene::Item;
use crate::units::Mm;

// In ems of the cards' text.
const WORD: f64 = 1.15;
const BETWEEN_WORDS: f64 = 1.3;
// In ems of a checklist's words.
const TICK_BOX: f64 = 0.8;
const AFTER_MARK: f64 = 0.35;
const BETWEEN_COLUMNS: f64 = 0.8;
/// A picture in front of its word, and one above it.
const SMALL_PICTURE: f64 = 1.65;
const LARGE_PICTURE: f64 = 2.7;

/// Of a row's height.
const BETWEEN_ROWS: f64 = 0.12;
/// On a Letter page. The grid needs the room more than the youngest need larger type.
const LARGEST_WORD: Mm = Mm(5.6);
/// Across the disc of arrows, on a Letter page.
const COMPASS: Mm = Mm(19.0);
/// In its radii: an arrow's tail and tip from the middle, its head's length, and its line's width.
const ARROW: (f64, f64) = (0.2, 0.82);
const ARROW_HEAD: f64 = 0.24;
const ARROW_LINE: f64 = 0.075;
/// Those are divided by no less than this, however few the arrows.
const ARROW_LEAST_REACH: f64 = 0.8;

#[derive(Clone, Copy)]
pub enum Part<'a> {
    Word(&'a str),
    Listed(&'a str),
    TickBox,
    Picture(&'a Picture),
    Compass(&'a [Vec2]),
}

/// One word of a checklist with its box and its picture, from their own top left.
struct Cell<'a> {
    parts: Vec<(Part<'a>, Rect)>,
    size: Size,
}

impl Pens {
    pub fn bank<'a>(&self, bank: &'a Bank, width: f64) -> Vec<Piece<'a>> {
        let word = |word: &'a String| {
            let wide = (self.word().width(word) + BETWEEN_WORDS * self.size).min(width);
            let size = Size::new(wide, self.word().height(word, wide));
            vec![(Mark::Bank(Part::Word(word)), size.to_rect())]
        };
        match bank {
            Bank::Words(words) => words.iter().map(word).collect(),
            Bank::Checklist { words, arrows } => vec![self.checklist(words, arrows, width)],
        }
    }

    /// The arrows, then the words in as few rows as fit. It is read column by column.
    fn checklist<'a>(&self, words: &'a [ToFind], arrows: &'a [Vec2], width: f64) -> Piece<'a> {
        let (em, compass) = (self.listed().size, (COMPASS * self.unit).mm());
        let (gap, room) = (BETWEEN_COLUMNS * em, width - compass);
        let widths: Vec<_> = words.iter().map(|one| self.listed().width(&one.word)).collect();
        let cells = |is_stacked| -> Vec<_> {
            let cell = |(word, &wide)| self.cell(word, wide, room - gap, is_stacked);
            words.iter().zip(&widths).map(cell).collect()
        };
        let spare = |cells: &[Cell], rows| {
            room - columns(cells, rows).map(|column| widest(column) + gap).sum::<f64>()
        };
        let is_pictured = words.iter().all(|word| word.picture.is_some());
        let stacked = is_pictured.then(|| cells(true)).filter(|cells| spare(cells, 1) >= 0.0);
        let cells = stacked.unwrap_or_else(|| cells(false));
        let rows =
            (1..cells.len()).find(|&rows| spare(&cells, rows) >= 0.0).unwrap_or(cells.len().max(1));

        let pitch =
            cells.iter().map(|cell| cell.size.height).fold(0.0, f64::max) * (1.0 + BETWEEN_ROWS);
        let height = (rows as f64 * pitch).max(compass);
        let air = spare(&cells, rows).max(0.0) / (cells.len().div_ceil(rows) + 1) as f64;
        let (mut left, top) = (compass + gap + air, (height - rows as f64 * pitch) / 2.0);
        let mut parts = vec![(Part::Compass(arrows), Rect::new(0.0, 0.0, compass, height))];
        for column in columns(&cells, rows) {
            for (row, cell) in column.iter().enumerate() {
                let y = top + row as f64 * pitch + (pitch - cell.size.height) / 2.0;
                parts.extend(
                    cell.parts.iter().map(|&(part, area)| (part, area + Vec2::new(left, y))),
                );
            }
            left += widest(column) + gap + air;
        }
        parts.into_iter().map(|(part, area)| (Mark::Bank(part), area)).collect()
    }

    /// `wide` is the word's own width. One that makes the cell wider than `most` is wrapped.
    fn cell<'a>(&self, one: &'a ToFind, wide: f64, most: f64, is_stacked: bool) -> Cell<'a> {
        let (em, picture) = (self.listed().size, one.picture.as_deref());
        let (tick_box, after) = (TICK_BOX * em, AFTER_MARK * em);
        let side =
            picture.map_or(0.0, |_| em * if is_stacked { LARGE_PICTURE } else { SMALL_PICTURE });
        let (above, before) = match picture {
            Some(_) if is_stacked => (side + after / 2.0, 0.0),
            Some(_) => (0.0, side + after),
            None => (0.0, 0.0),
        };
        let indent = tick_box + after + before;
        // A hair more, so that rounding does not shrink the word.
        let (wide, high) = match (most - indent).max(em) {
            room if wide < room => (wide + 1e-6, LEADING * em),
            room => (room, self.listed().height(&one.word, room)),
        };
        let size = Size::new(indent + wide, above + high.max(before - after));
        let level = (above + size.height) / 2.0;
        let centre = match is_stacked {
            true => Point::new(size.width / 2.0, side / 2.0),
            false => Point::new(tick_box + after + side / 2.0, level),
        };
        let mut parts = vec![
            (Part::TickBox, square(Point::new(tick_box / 2.0, level), tick_box)),
            (Part::Listed(&one.word), Rect::new(indent, above, size.width, size.height)),
        ];
        parts.extend(picture.map(|picture| (Part::Picture(picture), square(centre, side))));
        Cell { parts, size }
    }

    pub fn bank_part(&self, part: &Part, area: Rect, style: &Style) -> Vec<Item> {
        match part {
            Part::Word(word) => self.word().inked(style).set(word, area),
            Part::Listed(word) => self.listed().inked(style).set(word, area),
            Part::TickBox => {
                let outline = area.to_rounded_rect(0.22 * area.width());
                vec![Item::stroke(outline, style.ink, HAIRLINE)]
            }
            Part::Picture(picture) => vec![style.picture(picture, area)],
            Part::Compass(arrows) => compass(arrows, area, style),
        }
    }

    fn word(&self) -> Type<'_> {
        Type::measuring(&self.bold, WORD * self.size)
    }

    fn listed(&self) -> Type<'_> {
        let largest = (LARGEST_WORD * self.unit).mm().max(super::LEAST_TYPE.mm());
        Type::measuring(&self.bold, (WORD * self.size).min(largest)).aligned(0.0)
    }
}

/// As few as hold the cells in this many rows. None is more than one shorter than another.
fn columns<'c, 'a>(mut cells: &'c [Cell<'a>], rows: usize) -> impl Iterator<Item = &'c [Cell<'a>]> {
    let count = cells.len().div_ceil(rows);
    (0..count).filter_map(move |i| cells.split_off(..cells.len().div_ceil(count - i)))
}

fn widest(column: &[Cell]) -> f64 {
    column.iter().map(|cell| cell.size.width).fold(0.0, f64::max)
}

/// Arrows from one point on a disc. A few that point to one side are centred, and drawn larger.
fn compass(arrows: &[Vec2], area: Rect, style: &Style) -> Vec<Item> {
    let disc = Circle::new(area.center(), area.width() / 2.0);
    let tips = || arrows.iter().map(|way| way.to_point()).chain([Point::ZERO]);
    let middle = bounds_of(tips()).center();
    let reach = tips().map(|tip| tip.distance(middle)).fold(ARROW_LEAST_REACH, f64::max);
    let scale = disc.radius / reach;
    let hub = disc.center - middle.to_vec2() * ARROW.1 * scale;
    let (mut shafts, mut heads) = (Vec::new(), Vec::new());
    for &way in arrows {
        let [tail, neck, tip] =
            [ARROW.0, ARROW.1 - ARROW_HEAD, ARROW.1].map(|along| hub + way * along * scale);
        let barb = way.turn_90() * 0.5 * ARROW_HEAD * scale;
        shafts.push([tail, neck]);
        heads.push([tip, neck + barb, neck - barb, tip]);
    }
    let (heads, line) = (polyline::to_path(heads), style.line(ARROW_LINE * scale));
    vec![
        match style.line_art {
            true => Item::stroke(disc, style.ink, HAIRLINE),
            false => Item::fill(disc, style.tint),
        },
        Item::stroke(polyline::to_path(shafts), style.ink, line),
        Item::fill(&heads, style.ink),
        Item::stroke(heads, style.ink, style.line(line / 2.0)),
    ]
}
