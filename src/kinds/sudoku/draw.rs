//! Draws a sudoku: boxes tinted like a chessboard, its symbols, and any legend and pieces.

use super::options::Symbols;
use super::recipe::{Sudoku, SudokuRecipe};
use super::secret;
use crate::art::library;
use crate::geometry::{
    Affine, BezPath, Circle, FLATNESS, Point, Rect, Shape, polyline, rotation, square,
};
use crate::puzzle::{Style, View};
use crate::scene::{Color, Item};
use crate::toolkit::digits::{BLANK, draw};
use crate::units::Pitches;

const SYMBOL: Pitches = Pitches(0.72);
const LEGEND_SYMBOL: Pitches = Pitches(0.4);
const SCISSORS: Pitches = Pitches(0.28);
const DASHES: [Pitches; 2] = [Pitches(0.058), Pitches(0.0495)];
/// Round what an answer adds: the frame's distance from the square's edge, and its width.
const ADDED: (Pitches, Pitches) = (Pitches(0.075), Pitches(0.03));
/// The share of white in the ground behind shapes and pictures, and in the lines to cut along.
const SYMBOL_GROUND_WHITE: f64 = 0.5;
const CUT_WHITE: f64 = 0.3;
/// A shape's outline, of its radius. One that has no inside is this many times as thick.
const SHAPE_EDGE: f64 = 0.11;
const OPEN_SHAPE: f64 = 2.8;

/// Each has a colour of another lightness, so that they differ in grey too.
const SHAPE_COLORS: [Color; 6] = [
    Color([0xf2, 0x55, 0x5f]),
    Color([0x8a, 0x3f, 0xc9]),
    Color([0x4c, 0xc2, 0x7a]),
    Color([0xff, 0xd5, 0x4a]),
    Color([0x1f, 0x6f, 0xd6]),
    Color([0xff, 0xa0, 0x45]),
];

pub fn draw(recipe: &SudokuRecipe, sudoku: &Sudoku, view: View, style: &Style) -> Vec<Item> {
    let (boxes, lattice) = (recipe.boxes, &sudoku.layout.lattice);
    let has_numbers = recipe.symbols == Symbols::Numbers;
    let pale = style
        .tint
        .mix(Color::WHITE, if has_numbers { draw::GROUND_WHITE } else { SYMBOL_GROUND_WHITE });
    let tint = |(row, col): (usize, usize)| {
        if (row / boxes.0 + col / boxes.1) % 2 == 0 { pale } else { Color::WHITE }
    };
    let mut items = draw::board(lattice, &boxes.regions(), tint, style);
    if has_numbers {
        items.extend(draw::numbers(lattice, &sudoku.filling, view, style));
    } else {
        let pen = Pen { recipe, sudoku, view, style };
        items.extend([pen.squares(), pen.legend(), pen.pieces()].concat());
    }
    items
}

struct Pen<'a> {
    recipe: &'a SudokuRecipe,
    sudoku: &'a Sudoku,
    view: View,
    style: &'a Style,
}

impl Pen<'_> {
    fn squares(&self) -> Vec<Item> {
        let (filling, lattice) = (&self.sudoku.filling, &self.sudoku.layout.lattice);
        let mut items = Vec::new();
        for at in filling.givens.positions() {
            if filling.givens[at] != BLANK {
                items.push(self.symbol(filling.givens[at], lattice.centre(at), SYMBOL));
            } else if self.view == View::Answer {
                let frame = lattice.square(at).inset(-self.mm(ADDED.0));
                let (frame, width) = (frame.to_rounded_rect(self.mm(ADDED.0)), self.mm(ADDED.1));
                items.push(Item::stroke(frame, self.style.route, self.style.line(width)));
                items.push(self.symbol(filling.solution[at], lattice.centre(at), SYMBOL));
            }
        }
        items
    }

    /// With a secret, each entry keeps room for its letter.
    fn legend(&self) -> Vec<Item> {
        let (style, mut items) = (self.style, Vec::new());
        for (entry, digit) in self.sudoku.layout.legend.iter().zip(1..) {
            let plate = entry.inset(-0.025 * entry.width()).to_rounded_rect(0.3 * entry.height());
            items.push(match style.line_art {
                true => Item::stroke(plate, style.ink, self.line()),
                false => Item::fill(plate, style.tint.mix(Color::WHITE, draw::GROUND_WHITE)),
            });
            let along = if self.sudoku.has_letters { secret::SYMBOL_AT } else { 0.5 };
            let centre = Point::new(entry.x0 + along * entry.width(), entry.center().y);
            items.push(self.symbol(digit, centre, LEGEND_SYMBOL));
        }
        items
    }

    /// In the answer they have gone to their squares.
    fn pieces(&self) -> Vec<Item> {
        let (pieces, style) = (&self.sudoku.layout.pieces, self.style);
        let Some(first) = pieces.first() else { return Vec::new() };
        let mut cuts = Vec::<[Point; 2]>::new();
        for &Rect { x0, y0, x1, y1 } in pieces {
            let [a, b, c, d] = [(x0, y0), (x1, y0), (x0, y1), (x1, y1)].map(Point::from);
            for cut in [[a, b], [a, c], [b, d], [c, d]] {
                // Neighbours share a cut.
                let middle = cut[0].midpoint(cut[1]);
                if cuts.iter().all(|[p, q]| p.midpoint(*q).distance(middle) > FLATNESS) {
                    cuts.push(cut);
                }
            }
        }
        let dashes = DASHES.map(|length| self.mm(length));
        let dashed: BezPath = kurbo::dash(polyline::to_path(cuts).iter(), 0.0, &dashes).collect();
        let mut items =
            vec![Item::stroke(dashed, style.ink.mix(Color::WHITE, CUT_WHITE), self.line())];
        if self.view == View::Puzzle {
            let missing = self.sudoku.filling.missing().into_iter().zip(pieces);
            items.extend(missing.map(|(digit, piece)| self.symbol(digit, piece.center(), SYMBOL)));
            items.extend(self.scissors(first.origin()));
        }
        items
    }

    fn scissors(&self, at: Point) -> Option<Item> {
        let area = square(Point::ZERO, self.mm(SCISSORS));
        let picture = self.style.picture(&*library::find("scissors").ok()?, area);
        let patch = Item::fill(Circle::new(Point::ZERO, area.width() / 2.0), Color::WHITE);
        Some(Item::moved(Affine::translate(at.to_vec2()) * rotation(-90.0), vec![patch, picture]))
    }

    fn symbol(&self, digit: u16, centre: Point, size: Pitches) -> Item {
        let (index, area) = (usize::from(digit) - 1, square(centre, self.mm(size)));
        match self.sudoku.pictures.get(index) {
            Some(&picture) => self.style.picture(&self.recipe.pictures[picture], area),
            None => shape(index, area, self.style),
        }
    }

    fn mm(&self, length: Pitches) -> f64 {
        length.of(self.sudoku.layout.lattice.pitch)
    }

    fn line(&self) -> f64 {
        draw::line(&self.sudoku.layout.lattice, self.style)
    }
}

/// A circle, a cross, a triangle, a square, a zigzag or a diamond: each is a few strokes of a crayon.
fn shape(index: usize, area: Rect, style: &Style) -> Item {
    let radius = area.width() / 2.0;
    let through = |lines: &[&[(f64, f64)]]| {
        let points = |line: &&[(f64, f64)]| -> Vec<_> {
            line.iter().map(|&(x, y)| area.center() + (x * radius, y * radius)).collect()
        };
        polyline::to_path(lines.iter().map(points))
    };
    let (path, is_closed) = match index {
        0 => (Circle::new(area.center(), 0.8 * radius).to_path(FLATNESS), true),
        1 => (through(&[&[(-0.64, -0.64), (0.64, 0.64)], &[(0.64, -0.64), (-0.64, 0.64)]]), false),
        2 => (through(&[&[(0.0, -0.78), (0.84, 0.7), (-0.84, 0.7), (0.0, -0.78)]]), true),
        3 => (square(area.center(), 1.44 * radius).to_path(FLATNESS), true),
        4 => (through(&[&[(-0.8, 0.5), (-0.4, -0.5), (0.0, 0.5), (0.4, -0.5), (0.8, 0.5)]]), false),
        _ => (through(&[&[(0.0, -0.9), (0.62, 0.0), (0.0, 0.9), (-0.62, 0.0), (0.0, -0.9)]]), true),
    };
    let (color, edge) = (SHAPE_COLORS[index], style.line(SHAPE_EDGE * radius));
    let items = match (style.line_art, is_closed) {
        (true, _) => vec![Item::stroke(path, style.ink, edge)],
        (false, true) => vec![Item::fill(&path, color), Item::stroke(path, style.ink, edge)],
        (false, false) => vec![Item::stroke(path, color, OPEN_SHAPE * edge)],
    };
    Item::moved(Affine::IDENTITY, items)
}
