//! Draws a secret's tokens and marked squares over a figure.

use std::f64::consts::{FRAC_PI_2, TAU};

use super::Carried;
use crate::geometry::{
    Affine, BezPath, Circle, FLATNESS, Point, Rect, Shape, Vec2, heading, polyline,
};
use crate::puzzle::{Style, View};
use crate::scene::{Color, Item};

/// Both are lighter than a wall, in grey too.
const GOLD: Color = Color([0xff, 0xee, 0x9e]);
const RIM: Color = Color([0xe9, 0xa8, 0x23]);
const LINE_ART_RIM: Color = Color([0xa8; 3]);
/// Of a token's radius: the width of its rim, and how far its letter's ink may reach.
const RIM_WIDTH: f64 = 0.11;
const LETTER_REACH: f64 = 0.91;
/// A token's em, at most, in radii.
const LARGEST_LETTER: f64 = 1.55;
/// Of a marked square's side: its frame's distance from the edge, that frame's width, and its
/// symbol's radius.
const FRAME: (f64, f64) = (0.07, 0.07);
const BADGE: f64 = 0.17;
/// In millimetres.
const LARGEST_BADGE: f64 = 4.2;

/// Pairs a marked square with its box. A letter or a digit would be taken for part of the puzzle.
#[derive(Clone, Copy)]
pub enum Symbol {
    Star,
    Heart,
    Triangle,
    Disc,
    Diamond,
    Plus,
}

impl Symbol {
    pub const ALL: [Self; 6] =
        [Self::Star, Self::Heart, Self::Triangle, Self::Disc, Self::Diamond, Self::Plus];

    /// In the top right corner of a square, on a patch of its own.
    pub fn badge(self, square: Rect, style: &Style) -> [Item; 2] {
        let radius = (BADGE * square.width()).min(LARGEST_BADGE);
        let centre = Point::new(square.x1 - 0.85 * radius, square.y0 + 0.85 * radius);
        let outline = Affine::translate(centre.to_vec2()) * Affine::scale(radius) * self.outline();
        let color = if style.line_art { style.ink } else { self.color() };
        [
            Item::stroke(outline.clone(), Color::WHITE, style.line(0.45 * radius)),
            Item::fill(outline, color),
        ]
    }

    fn color(self) -> Color {
        Color(match self {
            Self::Star => [0xd9, 0x6b, 0x00],
            Self::Heart => [0xe0, 0x2f, 0x55],
            Self::Triangle => [0x16, 0x8f, 0x4f],
            Self::Disc => [0x1f, 0x6f, 0xd6],
            Self::Diamond => [0x8a, 0x3f, 0xc9],
            Self::Plus => [0x0b, 0x86, 0x90],
        })
    }

    /// About a circle of radius 1.
    pub fn outline(self) -> BezPath {
        let closed = |mut corners: Vec<Point>| {
            corners.push(corners[0]);
            polyline::to_path([corners])
        };
        let spokes = |count: usize, reaches: &[f64]| {
            let way = |i: usize| heading(TAU * i as f64 / count as f64 - FRAC_PI_2);
            closed((0..count).map(|i| (way(i) * reaches[i % reaches.len()]).to_point()).collect())
        };
        match self {
            Self::Star => spokes(10, &[1.15, 0.52]),
            Self::Triangle => Affine::translate((0.0, 0.2)) * spokes(3, &[1.1]),
            Self::Diamond => spokes(4, &[1.1, 0.8]),
            Self::Disc => Circle::new(Point::ZERO, 0.82).to_path(FLATNESS / 10.0),
            Self::Plus => {
                let mut arm = [(-0.33, -0.95), (0.33, -0.95), (0.33, -0.33)].map(Vec2::from);
                let turned = |_| {
                    arm = arm.map(Vec2::turn_90);
                    arm.map(Vec2::to_point)
                };
                closed((0..4).flat_map(turned).collect())
            }
            Self::Heart => {
                let mut path = BezPath::new();
                path.move_to((0.0, 0.9));
                path.curve_to((-1.7, -0.25), (-0.6, -1.35), (0.0, -0.45));
                path.curve_to((0.6, -1.35), (1.7, -0.25), (0.0, 0.9));
                path.close_path();
                path
            }
        }
    }
}

impl Carried {
    /// Marks go under the text that a figure ends with, so that they hide no clue's number.
    pub(in crate::puzzle) fn draw(&self, figure: &mut Vec<Item>, view: View, style: &Style) {
        let mark = |(square, symbol): (&Rect, Symbol)| {
            let side = square.width();
            let frame = square.inset(-FRAME.0 * side).to_rounded_rect(0.13 * side);
            let is_lit = view == View::Puzzle && !style.line_art;
            let light = is_lit.then(|| Item::fill(frame, GOLD.mix(Color::WHITE, 0.6)));
            let frame = Item::stroke(frame, rim(style), style.line(FRAME.1 * side));
            light.into_iter().chain([frame]).chain(symbol.badge(*square, style))
        };
        let text = figure.iter().rev().take_while(|item| matches!(item, Item::Text { .. }));
        let under = figure.len() - text.count();
        figure.splice(under..under, self.hiding.squares.iter().zip(Symbol::ALL).flat_map(mark));
        figure.extend(match view {
            // In a sample, as on the back cover, they would be too small to print.
            View::Puzzle if style.zoom < 1.0 => Vec::new(),
            View::Puzzle => self.tokens(style),
            View::Answer => self.found_tokens(style),
        });
    }

    fn tokens(&self, style: &Style) -> Vec<Item> {
        let (fill, ink) = match style.line_art {
            _ if self.hiding.has_dark_tokens => (style.ink, Color::WHITE),
            true => (Color::WHITE, style.ink),
            false => (GOLD, style.ink),
        };
        let size = self.em(style);
        let token = |&(Circle { center, radius }, letter): &(Circle, char)| {
            let width = style.line(RIM_WIDTH * radius);
            let disc = Circle::new(center, radius - width / 2.0);
            let letter = lettered(letter, center, size * radius, ink, style);
            [Item::fill(disc, fill), Item::stroke(disc, rim(style), width)]
                .into_iter()
                .chain(letter)
        };
        self.hiding.tokens.iter().flat_map(token).collect()
    }

    /// Without the decoys, and large enough to read however small the answer is.
    fn found_tokens(&self, style: &Style) -> Vec<Item> {
        let size = 0.9 * self.em(style);
        let least = 1.1 * style.smallest_type() / size;
        let token = |&(Circle { center, radius }, letter): &(Circle, char)| {
            let disc = Circle::new(center, radius.max(least));
            let letter = lettered(letter, center, size * disc.radius, Color::WHITE, style);
            [Item::fill(disc, style.ink)].into_iter().chain(letter)
        };
        let found = self.found.iter().filter_map(|one| self.hiding.tokens.get(one.token?));
        found.flat_map(token).collect()
    }

    /// In radii. One size for all, so that none stands out.
    fn em(&self, style: &Style) -> f64 {
        let fitting = |&(_, letter): &(Circle, char)| {
            let ink = ink(letter, style);
            let points = polyline::flatten(&ink, 0.005).into_iter().flatten();
            let middle = ink.bounding_box().center();
            LETTER_REACH / points.map(|point| point.distance(middle)).fold(0.0, f64::max)
        };
        self.hiding.tokens.iter().map(fitting).fold(LARGEST_LETTER, f64::min)
    }
}

fn rim(style: &Style) -> Color {
    if style.line_art { LINE_ART_RIM } else { RIM }
}

/// At an em of 1, centred as a capital on the origin.
fn ink(letter: char, style: &Style) -> BezPath {
    let runs = style.digits.centred(&letter.to_string(), Point::ZERO, 1.0);
    runs.iter().flat_map(|run| run.outlines()).flatten().collect()
}

/// With the middle of its ink at `centre`, tail or tilde included.
fn lettered(letter: char, centre: Point, size: f64, color: Color, style: &Style) -> Vec<Item> {
    let off = ink(letter, style).bounding_box().center().to_vec2();
    style.centred(&letter.to_string(), centre - off * size, size, color)
}
