//! Draws a number path: rounded squares on a tray, to fill in or with the answer's snake.
//!
//! The first number sits in a disc and the last in a rosette, so that they differ in grey too.

use std::f64::consts::TAU;

use super::grid::{BLANK, Square};
use super::{NumberPath, NumberPathRecipe};
use crate::geometry::{
    BezPath, Circle, FLATNESS, MM_PER_POINT, Point, Rect, Region, Shape, Size, heading, square,
};
use crate::puzzle::{Style, View};
use crate::scene::{Color, Item};

/// From one square's middle to the next, at most, in millimetres.
const LARGEST_PITCH: f64 = 47.0;
const SMALLEST_TYPE: f64 = 7.0 * MM_PER_POINT;

// Shares of the pitch.
const SIDE: f64 = 0.91;
const CORNER: f64 = 0.17;
const TRAY_RIM: f64 = 0.1;

/// The largest grid that fits `frame` together with its tray, centred there.
pub fn grid_area(rows: usize, cols: usize, frame: Size) -> Rect {
    let (rows, cols) = (rows as f64, cols as f64);
    let fitting = |room: f64, count: f64| room / (count + 2.0 * TRAY_RIM);
    let pitch = fitting(frame.width, cols).min(fitting(frame.height, rows)).min(LARGEST_PITCH);
    Rect::from_center_size(frame.to_rect().center(), (cols * pitch, rows * pitch))
}

impl NumberPath {
    pub(super) fn pitch(&self) -> f64 {
        self.area.width() / self.givens.cols as f64
    }

    pub(super) fn extent(&self) -> Rect {
        self.area.inset(TRAY_RIM * self.pitch())
    }

    fn centre(&self, square: Square) -> Point {
        let (row, col) = self.givens.position(square);
        self.area.origin() + Point::new(col as f64 + 0.5, row as f64 + 0.5).to_vec2() * self.pitch()
    }
}

pub fn draw(
    recipe: &NumberPathRecipe,
    puzzle: &NumberPath,
    view: View,
    style: &Style,
) -> Vec<Item> {
    let mut pen = Pen { recipe, puzzle, view, style, pitch: puzzle.pitch(), items: Vec::new() };
    pen.tray();
    pen.squares();
    if view == View::Answer {
        pen.snake();
    }
    pen.badges();
    pen.numbers();
    pen.items
}

struct Pen<'a> {
    recipe: &'a NumberPathRecipe,
    puzzle: &'a NumberPath,
    view: View,
    style: &'a Style,
    pitch: f64,
    items: Vec<Item>,
}

impl Pen<'_> {
    fn tray(&mut self) {
        if self.style.line_art {
            return;
        }
        // Squares overlap a little so that rounding leaves no seam between them.
        let plot = |at| square(self.puzzle.centre(at), 1.02 * self.pitch).to_path(FLATNESS);
        let plots: BezPath = self.puzzle.givens.squares().flat_map(plot).collect();
        let core = Region::of_path(&plots, false).offset(-(CORNER + 0.01) * self.pitch);
        let tray = core.offset((2.0 * CORNER + TRAY_RIM) * self.pitch).offset(-CORNER * self.pitch);
        self.items.push(Item::fill(tray.to_path(), self.style.tint));
    }

    fn squares(&mut self) {
        let Style { ink, tint, .. } = *self.style;
        for at in self.puzzle.givens.squares() {
            let given = self.puzzle.givens.values[at] > BLANK;
            let tile = self.tile(at, SIDE);
            let fill =
                if given && self.view == View::Puzzle { pale(tint, 0.45) } else { Color::WHITE };
            self.fill(tile.clone(), fill);
            let edge = if self.view == View::Answer { pale(ink, 0.65) } else { ink };
            self.items.push(Item::stroke(tile, edge, self.line()));
        }
    }

    fn snake(&mut self) {
        let path = self.puzzle.solution.printed().into_iter().flatten();
        let centres: Vec<_> = path.map(|at| self.puzzle.centre(at)).collect();
        let mut spine = BezPath::new();
        spine.move_to(centres[0]);
        for bend in centres.windows(3) {
            spine.line_to(bend[1].lerp(bend[0], 0.25));
            spine.quad_to(bend[1], bend[1].lerp(bend[2], 0.25));
        }
        spine.line_to(centres[centres.len() - 1]);
        let (route, width) = (self.style.route, 0.62 * self.pitch);
        let body = if self.style.line_art { Color::WHITE } else { pale(route, 0.76) };
        self.items.push(Item::stroke(spine.clone(), pale(route, 0.2), width + 2.0 * self.line()));
        self.items.push(Item::stroke(spine, body, width));
    }

    /// Marks the two ends and, in the answer, every other number that was given.
    fn badges(&mut self) {
        let givens = &self.puzzle.givens;
        let last = givens.length() as i32;
        // In the answer an end has to cover the snake, and need not stay inside a square's edge.
        let radius = if self.view == View::Answer { 0.46 } else { 0.4 } * self.pitch;
        for at in givens.squares() {
            let centre = self.puzzle.centre(at);
            let (badge, edge, paleness) = match givens.values[at] {
                BLANK => continue,
                1 => (Circle::new(centre, 0.96 * radius).to_path(FLATNESS), self.style.start, 0.6),
                value if value == last => (rosette(centre, radius), self.style.finish, 0.62),
                _ if self.view == View::Answer => (self.tile(at, 0.8), self.style.ink, 1.0),
                _ => continue,
            };
            let fill = if self.style.line_art { Color::WHITE } else { pale(edge, paleness) };
            self.items.push(Item::fill(badge.clone(), fill));
            self.items.push(Item::stroke(badge, edge, 1.2 * self.line()));
        }
    }

    fn numbers(&mut self) {
        let grid =
            if self.view == View::Answer { &self.puzzle.solution } else { &self.puzzle.givens };
        let (size, color) = (self.type_size(), self.style.ink);
        for at in grid.squares().filter(|&at| grid.values[at] > BLANK) {
            let label = self.recipe.label(grid.values[at]).to_string();
            let runs = self.style.digits.centred(&label, self.puzzle.centre(at), size);
            self.items.extend(runs.into_iter().map(|run| Item::Text { run, color }));
        }
    }

    /// One size for every number: roomy if that is legible, and otherwise as tight as it must be.
    fn type_size(&self) -> f64 {
        let ends = [1, self.puzzle.givens.length() as i32];
        let widths =
            ends.map(|end| self.style.digits.shape(&self.recipe.label(end).to_string()).width);
        let widest = widths[0].max(widths[1]);
        let roomy = (0.58 / widest).min(if self.view == View::Answer { 0.44 } else { 0.48 });
        let tight = (0.86 / widest).min(0.8);
        (SMALLEST_TYPE / self.style.zoom).clamp(roomy * self.pitch, tight * self.pitch)
    }

    fn tile(&self, at: Square, side: f64) -> BezPath {
        let outline = square(self.puzzle.centre(at), side * self.pitch);
        outline.to_rounded_rect(CORNER * self.pitch).to_path(FLATNESS)
    }

    fn fill(&mut self, shape: BezPath, color: Color) {
        if !self.style.line_art {
            self.items.push(Item::fill(shape, color));
        }
    }

    fn line(&self) -> f64 {
        self.style.line((0.022 * self.pitch).min(0.8))
    }
}

fn pale(color: Color, share: f64) -> Color {
    color.mix(Color::WHITE, share)
}

fn rosette(centre: Point, radius: f64) -> BezPath {
    const PETALS: u32 = 12;
    let at = |petals: f64, reach: f64| {
        centre + heading(TAU * petals / f64::from(PETALS)) * reach * radius
    };
    let mut outline = BezPath::new();
    outline.move_to(at(0.5, 0.88));
    for petal in (1..=PETALS).map(f64::from) {
        outline.curve_to(at(petal - 0.3, 1.06), at(petal + 0.3, 1.06), at(petal + 0.5, 0.88));
    }
    outline.close_path();
    outline
}
