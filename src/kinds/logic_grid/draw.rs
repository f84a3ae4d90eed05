//! Draws a logic grid: the staircase and its headings on a board.

use kurbo::RoundedRect;

use super::clue::{self, place_of};
use super::grid::{LogicGrid, Topic};
use super::listing::picture_of;
use super::plan::PADDING;
use super::recipe::GridRecipe;
use super::secret;
use crate::art::{library, tone};
use crate::geometry::{Affine, Point, Rect, Vec2, polyline, rotation, square};
use crate::puzzle::{Style, View};
use crate::scene::{Color, Item};
use crate::units::Mm;

const LIGHTEST_BOARD: f64 = 0.88;
/// The share of white in the headings' ground, and in the lines within a block.
const HEADING_WHITE: f64 = 0.68;
const LINE_WHITE: f64 = 0.45;
/// Of the square that holds each: a picture, a check, a cross, and the radius of a corner.
const PICTURE: f64 = 0.8;
const CHECK: f64 = 0.62;
const CROSS: f64 = 0.42;
const CORNER: f64 = 0.16;
/// Of a square: on each side of a heading's tab.
const TAB_GAP: f64 = 0.03;
/// Of the empty corner between the headings.
const MAGNIFIER: f64 = 0.62;
/// Of the board's rim.
const BOARD_CORNER: f64 = 1.6;
const OUTLINE: Mm = Mm(0.5);
/// Round a name that gives a secret letter.
const RING: Mm = Mm(0.8);
const RULING: Mm = Mm(0.28);

pub struct Painter<'a> {
    pub recipe: &'a GridRecipe,
    pub grid: &'a LogicGrid,
    pub style: &'a Style,
}

impl Painter<'_> {
    pub fn figure(&self, view: View) -> Vec<Item> {
        let (plan, categories) = (&self.grid.plan, &self.grid.categories);
        let board = plan.extent.to_rounded_rect(BOARD_CORNER * plan.corner.x);
        let mut items =
            Vec::from_iter((!self.style.line_art).then(|| Item::fill(board, self.tint())));
        for (tag, item) in plan.tags.iter().zip(categories.items(secret::lettered(categories))) {
            items.extend(self.plate(tag.0.to_rounded_rect(tag.0.height() / 2.0)));
            items.extend(self.emblem(item, tag.picture()));
        }
        // A staircase of checks is no answer to read when it is small, so the key has the table alone.
        if view == View::Answer && self.style.zoom != 1.0 && self.recipe.worked.is_none() {
            let bottom = plan.squares.y1;
            let area = Rect { y1: bottom, ..plan.extent.inset(-plan.corner.x) };
            return [items, self.key(area)].concat();
        }
        let (across, down) = (categories.across(), categories.down());
        for (i, (&top, &side)) in across.iter().zip(&down).enumerate() {
            items.extend(self.top_heading(top, plan.block(0, i)));
            items.extend(self.side_heading(side, plan.block(i, 0)));
            for (col, &top) in across[..across.len() - i].iter().enumerate() {
                items.extend(self.block([side, top], plan.block(i, col), view));
            }
        }
        items.extend(plan.table.into_iter().flat_map(|area| self.table(area, view)));
        let corner = Rect::from_points(plan.corner, plan.squares.origin());
        let corner = square(corner.center(), MAGNIFIER * corner.size().min_side());
        items.extend(self.named("magnifying-glass-tilted-right", corner));
        items
    }

    fn block(&self, [side, top]: [usize; 2], area: Rect, view: View) -> Vec<Item> {
        let (pitch, solution) = (self.grid.plan.pitch, &self.grid.solution);
        let offsets = (1..solution.len()).map(|i| i as f64 * pitch);
        let mut items = self.ruled(area, Vec::new(), offsets.clone().collect(), offsets.collect());
        for one in self.grid.categories.items(side).filter(|_| view == View::Answer) {
            for other in self.grid.categories.items(top) {
                let holds = place_of(solution, one) == place_of(solution, other);
                let centre = Vec2::new(other.1 as f64 + 0.5, one.1 as f64 + 0.5) * pitch;
                let (share, color) =
                    if holds { (CHECK, self.style.route) } else { (CROSS, self.faint()) };
                items.push(self.style.sign(
                    holds,
                    square(area.origin() + centre, share * pitch),
                    color,
                ));
            }
        }
        items
    }

    /// A white box with `ground` in it, and lines at these distances from its left and its top.
    pub fn ruled(&self, area: Rect, ground: Vec<Item>, xs: Vec<f64>, ys: Vec<f64>) -> Vec<Item> {
        let outline = self.rounded(area);
        let mut items = vec![Item::fill(outline, Color::WHITE)];
        items.extend((!ground.is_empty()).then(|| Item::clipped(outline, ground)));
        items.push(self.rulings(area, xs, ys, self.faint()));
        items.push(Item::stroke(outline, self.style.ink, self.style.line(OUTLINE.mm())));
        items
    }

    fn rulings(&self, area: Rect, xs: Vec<f64>, ys: Vec<f64>, color: Color) -> Item {
        let upright = xs.iter().map(|x| [area.y0, area.y1].map(|y| Point::new(area.x0 + x, y)));
        let level = ys.iter().map(|y| [area.x0, area.x1].map(|x| Point::new(x, area.y0 + y)));
        Item::stroke(polyline::to_path(upright.chain(level)), color, self.style.line(RULING.mm()))
    }

    fn side_heading(&self, category: usize, block: Rect) -> Vec<Item> {
        let plan = &self.grid.plan;
        let band = Rect { x0: plan.corner.x, x1: block.x0 - plan.gap(), ..block };
        let mut items = Vec::new();
        for item in self.grid.categories.items(category) {
            let y = band.y0 + item.1 as f64 * plan.pitch;
            let row = Rect { y0: y, y1: y + plan.pitch, ..band };
            let tab = self.rounded(row.inflate(0.0, -TAB_GAP * plan.pitch));
            // In line art, their outlines would pass for rings.
            if !self.style.line_art {
                items.extend(self.plate(tab));
            }
            let emblem = self.emblem(item, Rect { x0: row.x1 - plan.pitch, ..row });
            let taken = if emblem.is_empty() { PADDING * plan.label } else { plan.pitch };
            let (label, is_name) = (self.label(item), category == self.grid.categories.names());
            let width = self.style.digits.shape(label).width * plan.label;
            let centre = Point::new(row.x1 - taken - width / 2.0, row.center().y);
            if is_name && self.grid.circled.contains(&item.1) {
                let ring = row.inflate(0.0, -RING.mm() / 2.0);
                let ring = ring.to_rounded_rect(2.0 * CORNER * plan.pitch);
                items.push(Item::stroke(ring, self.style.route, self.style.line(RING.mm())));
            }
            items.extend(emblem.into_iter().chain(self.text(label, centre, plan.label)));
        }
        items
    }

    fn top_heading(&self, category: usize, block: Rect) -> Vec<Item> {
        let plan = &self.grid.plan;
        let band = Rect { y0: plan.corner.y, y1: block.y0 - plan.gap(), ..block };
        let is_race = self.grid.categories.0[category].topic == Topic::Place;
        let mut items = if is_race { self.track(band) } else { Vec::new() };
        for item in self.grid.categories.items(category) {
            let x = band.x0 + item.1 as f64 * plan.pitch;
            let column = Rect { x0: x, x1: x + plan.pitch, ..band };
            let foot = Rect { y0: band.y1 - plan.pitch, ..column };
            if !is_race {
                items.extend(self.plate(self.rounded(column.inflate(-TAB_GAP * plan.pitch, 0.0))));
                let (label, middle) = (self.label(item), column.center().x);
                items.extend(match plan.level {
                    Some(size) => self.text(label, Point::new(middle, foot.y0 - 0.5 * size), size),
                    None => {
                        let width = self.style.digits.shape(label).width * plan.label;
                        let turn =
                            Affine::translate((middle, foot.y0 - PADDING * plan.label / 2.0));
                        let text = self.text(label, Point::new(width / 2.0, 0.0), plan.label);
                        vec![Item::moved(turn * rotation(-90.0), text)]
                    }
                });
            }
            items.extend(self.emblem(item, foot));
        }
        items
    }

    /// The row of a race: its flag is by the first place, and arrows show the way that all run.
    fn track(&self, band: Rect) -> Vec<Item> {
        let pitch = self.grid.plan.pitch;
        let above = Rect { y1: band.y1 - pitch, ..band };
        let side = (0.85 * above.height()).min(0.9 * pitch);
        let over = |place: usize| {
            Point::new(band.x0 + (place as f64 + 0.5) * pitch, above.y1 - 0.5 * side)
        };
        let mut items = self.plate(self.rounded(Rect { y0: above.y1 - 1.15 * side, ..band }));
        items.extend(self.named("chequered-flag", square(over(0), 0.9 * side)));
        for place in 1..self.grid.solution.len() {
            let reach = Vec2::new(0.3 * side, 0.0);
            items.extend(self.style.arrow(over(place) + reach, over(place) - reach, self.faint()));
        }
        items
    }

    /// An item's picture, or a place's number, in a square. A name without a face has none.
    pub fn emblem(&self, item: clue::Item, area: Rect) -> Vec<Item> {
        let (categories, side) = (&self.grid.categories, area.size().min_side());
        if categories.0[item.0].topic == Topic::Place {
            let label = &categories.entry(item).label;
            let size =
                (PICTURE * side / self.style.digits.shape(label).width).min(self.grid.plan.label);
            return self.text(label, area.center(), size.max(self.style.safe_type()).min(side));
        }
        let picture = picture_of(self.recipe, categories, item);
        picture
            .iter()
            .map(|one| self.style.picture(one, square(area.center(), PICTURE * side)))
            .collect()
    }

    /// An example's things go by their pictures alone.
    pub fn label(&self, item: clue::Item) -> &str {
        let entry = self.grid.categories.entry(item);
        if self.recipe.worked.is_some() && entry.picture.is_some() { "" } else { &entry.label }
    }

    /// Nothing, where it would be too small to print, as in a sample on the back cover.
    pub fn text(&self, text: &str, centre: Point, size: f64) -> Vec<Item> {
        let is_legible = size >= self.style.smallest_type();
        if is_legible { self.style.centred(text, centre, size, self.style.ink) } else { Vec::new() }
    }

    pub fn named(&self, picture: &str, area: Rect) -> Option<Item> {
        Some(self.style.picture(&*library::find(picture).ok()?, area))
    }

    fn plate(&self, outline: RoundedRect) -> Vec<Item> {
        vec![match self.style.line_art {
            true => Item::stroke(outline, self.style.ink, self.style.line(RULING.mm())),
            false => Item::fill(outline, self.pale()),
        }]
    }

    fn rounded(&self, area: Rect) -> RoundedRect {
        area.to_rounded_rect(CORNER * self.grid.plan.pitch)
    }

    /// White squares must stand out from it in grey too.
    fn tint(&self) -> Color {
        tone::no_lighter_than(self.style.tint, LIGHTEST_BOARD)
    }

    pub fn pale(&self) -> Color {
        self.tint().mix(Color::WHITE, HEADING_WHITE)
    }

    fn faint(&self) -> Color {
        if self.style.line_art {
            self.style.ink
        } else {
            self.style.ink.mix(Color::WHITE, LINE_WHITE)
        }
    }
}
