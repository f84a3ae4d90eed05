//! A panel as cards. Each is measured into marks, and those same marks are drawn.

use super::{bank, secret, ticks};
use crate::art::Picture;
use crate::geometry::{Affine, Circle, Point, Rect, Size, Vec2, square};
use crate::layout::frames::LEADING;
use crate::layout::ornaments::{self, HAIRLINE};
use crate::layout::paragraph::Type;
use crate::puzzle::{Clue, ClueList, Panel, Prompt, Style};
use crate::scene::{Color, Item};
use crate::text::Typeface;
use crate::units::Mm;

// In ems of the cards' text.
const PADDING: f64 = 0.6;
const HEADING: f64 = 1.12;
const HEADING_STRIP: f64 = 1.75;
const BADGE: f64 = 1.3;
const AFTER_BADGE: f64 = 0.4;
const BETWEEN_CLUES: f64 = 0.3;
/// A sentence's type, on a page that is at least this share of Letter.
const SENTENCE: (f64, f64) = (1.2, 0.9);

/// On a Letter page, and on any: a picture must be large enough to name.
const TILE: Mm = Mm(21.0);
const LEAST_TILE: Mm = Mm(17.5);
/// Of a tile's side.
const TILE_MARGIN: f64 = 0.04;
/// The side of a rebus's pictures, on a Letter page and on any.
const REBUS: Mm = Mm(16.0);
const LEAST_REBUS: Mm = Mm(10.0);
/// Of that side: its sign, and the room that the sign has.
const SIGN: (f64, f64) = (0.5, 0.8);
/// Yes and no have the same colours in every template.
const YES: Color = Color([0x16, 0x8f, 0x4f]);
const NO: Color = Color([0xdd, 0x2e, 0x44]);

pub struct Pens {
    pub text: Typeface,
    pub bold: Typeface,
    pub heading: Typeface,
    /// The em of the cards' text.
    pub size: f64,
    pub unit: f64,
}

pub struct Card<'a> {
    pub area: Rect,
    heading: Option<&'a str>,
    marks: Vec<(Mark<'a>, Rect)>,
}

pub enum Mark<'a> {
    Number(usize),
    Text(&'a str),
    Sentence(&'a str),
    Bank(bank::Part<'a>),
    Picture(&'a Picture),
    /// A picture without a tile.
    Bare(&'a Picture),
    Sign(bool),
    Ticks(Option<&'a Picture>, usize),
    Secret(secret::Part<'a>),
}

/// Marks that stay together, from their own top left.
pub type Piece<'a> = Vec<(Mark<'a>, Rect)>;

impl Pens {
    /// Between cards.
    pub fn gap(&self) -> f64 {
        3.5 * self.unit
    }

    /// From `top` down, and from 0 to `width`. Lists stand `abreast`, or one under another.
    pub fn cards<'a>(
        &self,
        panel: &'a Panel,
        top: f64,
        width: f64,
        abreast: bool,
    ) -> Vec<Card<'a>> {
        let (strip, inner) = (Rect::new(0.0, top, width, top), self.inner(width));
        match panel {
            Panel::Clues(lists) => self.lists(lists, strip, abreast),
            Panel::WordBank { heading, words } => {
                vec![self.card(Some(heading), self.bank(words, inner), strip, 0.5)]
            }
            Panel::Hint(hint) => {
                let area = Size::new(inner, self.text().height(hint, inner)).to_rect();
                vec![self.card(None, vec![vec![(Mark::Text(hint), area)]], strip, 0.0)]
            }
            Panel::Ticks { picture, count } => {
                let area = Size::new(inner, 10.0 * self.unit).to_rect();
                let ticks = Mark::Ticks(picture.as_deref(), *count);
                vec![self.card(None, vec![vec![(ticks, area)]], strip, 0.0)]
            }
            Panel::Secret { rule, boxes, has_symbols, code } => {
                let mut rows = vec![self.secret(rule, *boxes, *has_symbols, inner)];
                rows.extend(self.code(code, inner));
                vec![self.card(None, rows, strip, 0.0)]
            }
        }
    }

    fn lists<'a>(&self, lists: &'a [ClueList], strip: Rect, abreast: bool) -> Vec<Card<'a>> {
        let columns = if abreast { lists.len() as f64 } else { 1.0 };
        let width = (strip.width() - (columns - 1.0) * self.gap()) / columns;
        let (mut cards, mut corner) = (Vec::new(), strip.origin());
        for ClueList { heading, clues } in lists {
            let pieces = clues.iter().map(|clue| self.clue(clue, self.inner(width))).collect();
            let heading = Some(heading).filter(|heading| !heading.is_empty());
            let card =
                self.card(heading, pieces, Rect::from_origin_size(corner, (width, 0.0)), 0.0);
            corner = if abreast {
                Point::new(card.area.x1 + self.gap(), corner.y)
            } else {
                Point::new(corner.x, card.area.y1 + self.gap())
            };
            cards.push(card);
        }
        if abreast {
            let bottom = cards.iter().map(|card| card.area.y1).fold(0.0, f64::max);
            cards.iter_mut().for_each(|card| card.area.y1 = bottom);
        }
        cards
    }

    fn clue<'a>(&self, clue: &'a Clue, width: f64) -> Piece<'a> {
        let (badge, indent) = (BADGE * self.size, (BADGE + AFTER_BADGE) * self.size);
        let number = (Mark::Number(clue.number), Size::new(badge, badge).to_rect());
        match &clue.prompt {
            Prompt::Text(text) => {
                let height = self.text().height(text, width - indent);
                vec![number, (Mark::Text(text), Rect::new(indent, 0.0, width, height))]
            }
            Prompt::Sentence(text) => {
                let height = self.sentence().height(text, width - indent);
                let drop = Vec2::new(0.0, (LEADING * self.sentence().size - badge).max(0.0) / 2.0);
                let words = (Mark::Sentence(text), Rect::new(indent, 0.0, width, height));
                vec![(number.0, number.1 + drop), words]
            }
            Prompt::Picture(picture) => {
                // Tiles fill the row, less a hair for rounding.
                let side = width
                    / (width / (TILE * self.unit).mm().max(LEAST_TILE.mm())).floor().max(1.0)
                    - 1e-6;
                vec![(Mark::Picture(picture), Size::new(side, side).to_rect()), number]
            }
            Prompt::Rebus { pictures: [one, other], holds, text } => {
                let side = (REBUS * self.unit).mm().max(LEAST_REBUS.mm());
                let words = indent + (2.0 + SIGN.1) * side + PADDING * self.size;
                let height = self.text().height(text, width - words).max(side);
                let at = |x: f64, side: f64| square(Point::new(x, height / 2.0), side);
                vec![
                    (number.0, at(badge / 2.0, badge)),
                    (Mark::Bare(one), at(indent + side / 2.0, side)),
                    (Mark::Sign(*holds), at(indent + (1.0 + SIGN.1 / 2.0) * side, SIGN.0 * side)),
                    (Mark::Bare(other), at(indent + (1.5 + SIGN.1) * side, side)),
                    (Mark::Text(text), Rect::new(words, 0.0, width, height)),
                ]
            }
        }
    }

    /// The pieces flow in rows. `align` is 0 for flush left and 0.5 for centred.
    fn card<'a>(
        &self,
        heading: Option<&'a String>,
        pieces: Vec<Piece<'a>>,
        strip: Rect,
        align: f64,
    ) -> Card<'a> {
        let (padding, inner) = (PADDING * self.size, self.inner(strip.width()));
        let size_of = |piece: &Piece| {
            piece.iter().fold(Size::ZERO, |size, (_, area)| size.max(Size::new(area.x1, area.y1)))
        };
        let mut rows: Vec<(f64, Vec<Piece>)> = Vec::new();
        for piece in pieces {
            let wide = size_of(&piece).width;
            match rows.last_mut() {
                Some((filled, row)) if *filled + wide <= inner => {
                    *filled += wide;
                    row.push(piece);
                }
                _ => rows.push((wide, vec![piece])),
            }
        }
        let between = BETWEEN_CLUES * self.size;
        let mut y =
            strip.y0 + heading.map_or(0.0, |_| HEADING_STRIP * self.size) + padding - between;
        let mut marks = Vec::new();
        for (filled, row) in rows {
            let mut corner = Vec2::new(strip.x0 + padding + align * (inner - filled), y + between);
            for piece in row {
                let size = size_of(&piece);
                marks.extend(piece.into_iter().map(|(mark, area)| (mark, area + corner)));
                y = y.max(corner.y + size.height);
                corner.x += size.width;
            }
        }
        Card {
            area: Rect { y1: y + padding, ..strip },
            heading: heading.map(String::as_str),
            marks,
        }
    }

    pub fn draw(&self, card: &Card, shift: Vec2, style: &Style) -> Vec<Item> {
        let outline = card.area.to_rounded_rect(3.0 * self.unit);
        let strip = Rect { y1: card.area.y0 + HEADING_STRIP * self.size, ..card.area };
        let mut items = vec![Item::fill(outline, Color::WHITE)];
        if let Some(heading) = card.heading {
            items.push(if style.line_art {
                ornaments::rule(strip.x0, strip.x1, strip.y1, style.ink)
            } else {
                Item::clipped(outline, vec![Item::fill(strip, style.tint)])
            });
            let display = Type::new(&self.heading, HEADING * self.size, style.ink);
            items.extend(display.set(heading, strip.inflate(-PADDING * self.size, 0.0)));
        }
        items.push(Item::stroke(outline, edge(style), if style.line_art { HAIRLINE } else { 0.5 }));
        items.extend(card.marks.iter().flat_map(|(mark, area)| self.mark(mark, *area, style)));
        vec![Item::moved(Affine::translate(shift), items)]
    }

    fn mark(&self, mark: &Mark, area: Rect, style: &Style) -> Vec<Item> {
        match *mark {
            Mark::Number(number) => {
                let disc = Circle::new(area.center(), area.width() / 2.0);
                let size = (0.8 * self.size).max(style.safe_type());
                let ground =
                    Item::fill(disc, if style.line_art { Color::WHITE } else { style.tint });
                let digits = style.centred(&number.to_string(), disc.center, size, style.ink);
                [ground].into_iter().chain(digits).collect()
            }
            Mark::Text(text) => self.text().inked(style).set(text, area),
            Mark::Sentence(text) => self.sentence().inked(style).set(text, area),
            Mark::Bank(ref part) => self.bank_part(part, area, style),
            Mark::Picture(picture) => {
                let tile = area.inset(-TILE_MARGIN * area.width());
                let edge =
                    Item::stroke(tile.to_rounded_rect(2.0 * self.unit), edge(style), HAIRLINE);
                vec![
                    edge,
                    style.picture(
                        picture,
                        (tile + Vec2::splat(0.03 * tile.width())).inset(-0.12 * tile.width()),
                    ),
                ]
            }
            Mark::Bare(picture) => vec![style.picture(picture, area)],
            Mark::Sign(holds) => {
                let color = if holds { YES } else { NO };
                vec![style.sign(holds, area, if style.line_art { style.ink } else { color })]
            }
            Mark::Ticks(picture, count) => ticks(picture, count, area, style),
            Mark::Secret(ref part) => self.secret_part(part, area, style),
        }
    }

    fn inner(&self, width: f64) -> f64 {
        width - 2.0 * PADDING * self.size
    }

    fn sentence(&self) -> Type<'_> {
        let scale = if self.unit >= SENTENCE.1 { SENTENCE.0 } else { 1.0 };
        Type { size: scale * self.size, ..self.text() }
    }

    fn text(&self) -> Type<'_> {
        Type::measuring(&self.text, self.size).aligned(0.0)
    }
}

fn edge(style: &Style) -> Color {
    if style.line_art { style.ink } else { style.tint.mix(style.ink, 0.18) }
}
