//! Shares a puzzle's space between its figure and its panels.

mod bank;
mod cards;
mod secret;

use self::cards::{Card, Pens};
pub use self::secret::letter_box;
use super::Frames;
use super::paragraph::Type;
use crate::age::Age;
use crate::art::Picture;
use crate::geometry::{Point, Rect, Size, Vec2, square};
use crate::model::Template;
use crate::puzzle::{Panel, PanelMeasure, Style, Verified};
use crate::scene::Item;
use crate::text::Typeface;
use crate::units::Pt;

/// Of the age's size for instructions.
const TYPE_SCALE: f64 = 0.8;
const LEAST_TYPE: Pt = Pt(9.0);
/// In a frame this much wider than tall, panels stand beside the figure and not under it.
const WIDE: f64 = 1.35;
/// Of such a frame's width.
const SIDE_SHARE: f64 = 0.42;

pub struct PanelSetter {
    pens: Pens,
    frames: Frames,
    /// Of the footer's place for ticks or a hint. `None` on a page without a footer.
    footer: Option<Size>,
}

/// A puzzle on its page.
pub struct Arranged {
    /// Where the figure's frame lies.
    pub origin: Vec2,
    /// Round the figure and its cards.
    pub taken: Rect,
    pub cards: Vec<Item>,
    /// The panel that went into the footer, if any did.
    pub in_footer: Vec<Item>,
}

/// Panels sorted into their places, with the cards stacked from the origin down.
struct Sorted<'a> {
    in_footer: Option<&'a Panel>,
    cards: Vec<Card<'a>>,
    stack: Size,
    beside: bool,
    /// For the figure.
    room: Size,
}

impl PanelSetter {
    pub fn new(template: &Template, frames: &Frames, age: Age) -> Self {
        let pens = Pens {
            text: template.text_face.clone(),
            bold: template.number_face.clone(),
            heading: template.title_face.clone(),
            size: (TYPE_SCALE * frames.text_size(age)).max(LEAST_TYPE.mm()),
            unit: frames.unit,
        };
        Self { pens, frames: *frames, footer: Some(frames.footer_middle(1).size()) }
    }

    pub fn without_footer(self) -> Self {
        Self { footer: None, ..self }
    }

    /// The figure and its cards are centred in `body` as one.
    pub fn set(&self, puzzle: &Verified, body: Rect, footer: Rect, style: &Style) -> Arranged {
        let Sorted { in_footer, cards, stack, beside, room } =
            self.sort(&puzzle.panels, body.size());
        let figure = puzzle.facts.extent;
        let (centre, corner) = if cards.is_empty() {
            (body.center(), body.center())
        } else if beside {
            let x = body.x0 + room.width / 2.0;
            let corner = Point::new(body.x1 - stack.width, body.center().y - stack.height / 2.0);
            (Point::new(x, body.center().y), corner)
        } else {
            // Spare height goes above, between and below.
            let air = (room.height - figure.height()) / 3.0;
            let y = body.y0 + air + figure.height() / 2.0;
            (Point::new(body.center().x, y), Point::new(body.x0, body.y1 - air - stack.height))
        };
        let origin = centre - figure.center();
        let cards =
            cards.iter().flat_map(|card| self.pens.draw(card, corner.to_vec2(), style)).collect();
        let in_footer = match in_footer {
            Some(Panel::Ticks { picture, count }) => {
                ticks(picture.as_deref(), *count, footer, style)
            }
            Some(Panel::Hint(hint)) => self.small().inked(style).set(hint, footer),
            _ => Vec::new(),
        };
        Arranged {
            origin,
            taken: (figure + origin).union(Rect::from_origin_size(corner, stack)),
            cards,
            in_footer,
        }
    }

    fn sort<'a>(&self, panels: &'a [Panel], frame: Size) -> Sorted<'a> {
        let in_footer = panels.iter().find(|panel| self.fits_footer(panel));
        let beside = frame.width > WIDE * frame.height;
        let width = if beside { SIDE_SHARE * frame.width } else { frame.width };
        let (mut cards, mut bottom, gap) = (Vec::new(), 0.0, self.pens.gap());
        for panel in
            panels.iter().filter(|&panel| !in_footer.is_some_and(|p| std::ptr::eq(p, panel)))
        {
            let top = if cards.is_empty() { 0.0 } else { bottom + gap };
            cards.extend(self.pens.cards(panel, top, width, !beside));
            bottom = cards.iter().map(|card| card.area.y1).fold(0.0, f64::max);
        }
        let (stack, room) = match (cards.is_empty(), beside) {
            (true, _) => (Size::ZERO, frame),
            (_, true) => (Size::new(width, bottom), frame - Size::new(width + 1.5 * gap, 0.0)),
            (_, false) => (Size::new(width, bottom), frame - Size::new(0.0, bottom + 1.5 * gap)),
        };
        Sorted { in_footer, cards, stack, beside, room }
    }

    fn fits_footer(&self, panel: &Panel) -> bool {
        self.footer.is_some_and(|footer| match panel {
            Panel::Ticks { .. } => true,
            Panel::Hint(hint) => {
                Type { size: Type::LEAST_PLANNED, ..self.small() }.fits(hint, footer)
            }
            _ => false,
        })
    }

    fn small(&self) -> Type<'_> {
        Type::measuring(&self.pens.text, self.frames.small_size())
    }
}

impl PanelMeasure for PanelSetter {
    fn room_beside(&self, panels: &[Panel], frame: Size) -> Option<Size> {
        let Sorted { stack, room, .. } = self.sort(panels, frame);
        (stack.height <= frame.height && room.min_side() > 0.0).then_some(room)
    }

    fn fingerprint(&self) -> String {
        let Pens { text, bold, heading, size, .. } = &self.pens;
        let faces = [text, bold, heading].map(Typeface::fingerprint);
        format!("{faces:?} {size} {} {:?}", self.frames.unit, self.footer)
    }
}

/// A box for each, after its picture if there is one, centred in `row`.
fn ticks(picture: Option<&Picture>, count: usize, row: Rect, style: &Style) -> Vec<Item> {
    // The widest pitch in heights of the row, then a box's shift, side and corner in pitches.
    let (widest, shift, side, corner) =
        if picture.is_some() { (2.05, 0.2, 0.33, 0.07) } else { (0.95, 0.0, 0.76, 0.16) };
    let pitch = (row.width() / count as f64).min(widest * row.height());
    let tick = |i: usize| {
        let along = (i as f64 - (count - 1) as f64 / 2.0) * pitch;
        let centre = Point::new(row.center().x + along, row.center().y);
        let tick_box =
            square(centre + (shift * pitch, 0.0), side * pitch).to_rounded_rect(corner * pitch);
        let beside = square(centre - (0.22 * pitch, 0.0), 0.4 * pitch);
        let picture = picture.map(|picture| style.picture(picture, beside));
        picture.into_iter().chain([Item::stroke(tick_box, style.ink, 0.45)])
    };
    (0..count).flat_map(tick).collect()
}
