//! Sets a page in its scene. All that the page prints gets a white patch, and props keep off those.

use super::Frames;
use super::canvas::Canvas;
use super::ornaments;
use crate::geometry::{Affine, BezPath, FLATNESS, Insets, Rect, Shape, Size, Vec2};
use crate::model::{Book, Page, Scenes, Setting};
use crate::puzzle::{Footing, Verified, View};
use crate::scene::{self, Color, Item};
use crate::scenery::{PENCIL, Room, Scenery};
use crate::seed::Seed;

/// The white round a figure, and beside a trail's road, in millimetres from the middle of its walls.
const HALO: f64 = 2.6;
const VERGE: f64 = 1.7;
/// Round a card, and the radius that this leaves room for at a square corner.
const CARD_RIM: (f64, f64) = (2.0, 6.0);
/// Of line art.
const OUTLINE: f64 = 0.42;
/// Between a patch and the nearest prop.
const ELBOW_ROOM: f64 = 1.0;
/// The rest are millimetres on a Letter page.
const PANEL_CORNER: f64 = 7.0;
const PLATE_CORNER: f64 = 4.5;
const LABEL_PADDING: (f64, f64) = (3.0, 1.6);
/// From each end of a title to the tip of its ribbon.
const RIBBON_REACH: f64 = 17.0;
/// The share of white in a ribbon that bears dark lettering.
const PALE_RIBBON: f64 = 0.74;
/// What a card gives up at each side and below, so that its scene shows.
const FRAME: (f64, f64) = (11.0, 17.0);
/// It does so only if it stays this many times as large as the least that can be read.
const COMFORT: f64 = 2.0;
/// The scene that shows beside, above and below the sheet of a page without a puzzle.
const MOUNT: Insets = Insets::new(12.0, 20.0, 12.0, 30.0);
/// A smaller page cannot spare that.
const LEAST_MOUNTED: f64 = 0.65;

/// The part of `body` that is left for a page's puzzle.
pub fn framed(book: &Book, page: &Page, body: Rect, frames: &Frames) -> Rect {
    let (side, below) = (FRAME.0 * frames.unit, FRAME.1 * frames.unit);
    let within = body - Insets::new(side, 0.0, side, below);
    let needed = page.space.puzzle.max(Size::new(COMFORT, COMFORT) * page.space.miniature.mm());
    let can_spare = within.width() >= needed.width && within.height() >= needed.height;
    let has_scene = book.template.scenes != Scenes::None && page.background.is_none();
    if page.spares_room && page.sharing.of == 1 && has_scene && can_spare { within } else { body }
}

/// A scene that is yet to be drawn, since the page is still being set.
pub struct Stage {
    scenery: Scenery,
    pub room: Room,
    patches: Vec<Item>,
}

impl Stage {
    /// What goes under the page's own items.
    pub fn finish(self) -> Vec<Item> {
        [self.scenery.draw(&self.room), self.patches].concat()
    }

    pub fn accent(&self) -> Color {
        self.scenery.accent()
    }

    /// Makes sure of ground from this level down.
    pub fn ground_from(&mut self, y: f64) {
        self.scenery.ground_from = Some(y);
    }

    /// White under `outline`, and for `margin` round it.
    pub fn clear(&mut self, outline: BezPath, margin: f64) {
        self.room.take_shape(&outline, margin + ELBOW_ROOM);
        self.patches
            .extend((margin > 0.0).then(|| Item::stroke(&outline, Color::WHITE, 2.0 * margin)));
        self.patches.push(Item::fill(outline, Color::WHITE));
    }
}

impl Canvas<'_> {
    /// Does nothing in a book without scenes. `label` tells this page's scene from all others.
    pub fn open_scene(&mut self, setting: Setting, label: &str) {
        let (profile, unit) = (self.book.print.profile, self.frames.unit);
        // Without bleed, the printer would cut the scene off wherever its own margin fell.
        let (area, corner) = if self.edge == self.trim {
            (self.trim.inset(-profile.margin.mm()), PANEL_CORNER * unit)
        } else {
            (self.edge, 0.0)
        };
        let scenery = Scenery {
            setting,
            seed: Seed::new(label).derive(self.number),
            area,
            corner,
            unit,
            light: self.template.scenes == Scenes::Light,
            line: self.style.line_art.then(|| self.style.line(OUTLINE)),
            ground_from: None,
            sought: Vec::new(),
        };
        self.stage = (self.template.scenes != Scenes::None).then(|| Stage {
            scenery,
            room: Room::new(area),
            patches: Vec::new(),
        });
    }

    /// Like `border`, but in a book with scenes the sheet stands in the book's.
    pub fn mount(&mut self) -> Rect {
        self.mount_if(|_| true)
    }

    /// The sheet leaves less space than a border does, which must still be `enough`.
    pub fn mount_if(&mut self, enough: impl Fn(Rect) -> bool) -> Rect {
        let unit = self.frames.unit;
        let sheet = self.safe - MOUNT * unit;
        let inside = sheet.inset(-9.0 * unit);
        if unit >= LEAST_MOUNTED && enough(inside) {
            self.open_scene(self.book.setting, &self.book.title);
        }
        if self.stage.is_none() {
            return self.border();
        }
        self.plate(sheet);
        let line = sheet.inset(-3.0 * unit).to_rounded_rect(PLATE_CORNER * unit / 2.0);
        self.add([Item::stroke(line, self.accent(), 0.6)]);
        inside
    }

    /// Draws a figure whose frame lies at `origin`, and makes room for it in the scene.
    pub fn stand(&mut self, puzzle: &Verified, origin: Vec2, view: View) {
        let (shift, mut style) = (Affine::translate(origin), self.style.clone());
        if let Some(stage) = &mut self.stage {
            stage.scenery.sought.clone_from(&puzzle.sought);
            match puzzle.footing() {
                Footing::Card => {
                    let card = (puzzle.facts.extent + origin).inset(CARD_RIM.0);
                    stage.clear(card.to_rounded_rect(CARD_RIM.1).to_path(FLATNESS), 0.0);
                }
                Footing::Outline(outline) => stage.clear(shift * outline, HALO),
                Footing::Road { road, beside } => {
                    stage.clear(shift * road, VERGE);
                    beside.iter().for_each(|place| stage.room.take(place.bounding_box() + origin));
                    stage.ground_from(puzzle.facts.extent.y0 + origin.y);
                    style.boardless = true;
                }
            }
        }
        self.add([Item::moved(shift, puzzle.draw(view, &style))]);
    }

    /// Adds a puzzle's cards, which share one patch.
    pub fn lay_cards(&mut self, cards: Vec<Item>) {
        if let Some(stack) = scene::bounds(&cards) {
            self.plate(stack.inset(LABEL_PADDING.1 * self.frames.unit));
        }
        self.add(cards);
    }

    /// Adds words or other small things. In a scene they stand on one rounded label.
    pub fn on_label(&mut self, items: Vec<Item>) {
        if let Some(inked) = scene::bounds(&items) {
            let (across, down) = LABEL_PADDING;
            self.plate(inked.inflate(across * self.frames.unit, down * self.frames.unit));
        }
        self.add(items);
    }

    /// Keeps props off something that hides the scene by itself.
    pub fn reserve(&mut self, area: Rect) {
        if let Some(stage) = &mut self.stage {
            stage.room.take(area.inset(ELBOW_ROOM));
        }
    }

    pub fn plate(&mut self, area: Rect) {
        if self.is_on_art {
            let plate = area.to_rounded_rect(PLATE_CORNER * self.frames.unit);
            return self.add([Item::fill(plate, Color::WHITE)]);
        }
        self.reserve(area);
        if let Some(stage) = &mut self.stage {
            let plate = area.to_rounded_rect(PLATE_CORNER * self.frames.unit);
            stage.patches.push(Item::fill(plate, Color::WHITE));
            // It closes the shapes that it cuts, so they can be coloured.
            stage.patches.extend(stage.scenery.line.map(|line| Item::stroke(plate, PENCIL, line)));
        }
    }

    /// A title on a ribbon, with the story on a plate that hangs from it.
    pub fn banner(&mut self, title: &str, row: Rect, story: Vec<Item>) {
        let unit = self.frames.unit;
        if let Some(inked) = scene::bounds(&story) {
            self.plate(Rect { y0: row.center().y, ..inked.inflate(4.0 * unit, 2.4 * unit) });
        }
        self.ribbon(title, 1.0, row);
        self.add(story);
    }

    /// `text` at `times` the size of a title, on a ribbon as tall as `row`.
    pub fn ribbon(&mut self, text: &str, times: f64, row: Rect) {
        let (display, reach) = (self.display(times), RIBBON_REACH * self.frames.unit * times);
        let Some(stage) = &mut self.stage else { return };
        let (cloth, lettering) = match stage.scenery {
            Scenery { line: Some(_), .. } => (Color::WHITE, self.style.ink),
            Scenery { light: true, .. } => {
                (stage.accent().mix(Color::WHITE, PALE_RIBBON), self.style.ink)
            }
            _ => (stage.accent(), Color::WHITE),
        };
        let words = display.colored(lettering).set(text, row.inflate(-reach, 0.0));
        let Some(inked) = scene::bounds(&words) else { return };
        // White accents over capitals must not stray off the cloth.
        let whole =
            Rect::new(inked.x0 - reach, row.y0.min(inked.y0 - 0.5), inked.x1 + reach, row.y1);
        let ribbon =
            ornaments::ribbon(whole, reach, cloth, self.style.line_art.then_some(self.style.ink));
        stage.room.take(scene::bounds(&ribbon).unwrap_or(whole).inset(ELBOW_ROOM));
        stage.patches.extend(ribbon);
        self.add(words);
    }
}
