//! Draws a word search: its letters in a studded frame, and in the answer a ring round each word.

use kurbo::RoundedRect;

use super::direction::Run;
use super::puzzle::{Entry, WordSearch};
use super::recipe::WordSearchRecipe;
use crate::art::tone;
use crate::geometry::{Affine, BezPath, Circle, FLATNESS, Line, Point, Rect, Shape, Vec2};
use crate::puzzle::{Style, View};
use crate::scene::{Color, Item};
use crate::toolkit::lattice::{Lattice, Position};
use crate::units::Pitches;

/// From the squares to the frame's outer edge, and the part of that which is the frame.
pub const RIM: Pitches = Pitches(0.5);
const FRAME: Pitches = Pitches(0.34);
const CORNER: Pitches = Pitches(0.62);
const STUD: Pitches = Pitches(0.07);
const FRAME_LUMA: f64 = 0.7;
const LETTER: Pitches = Pitches(0.64);
/// The radius of the pale disc under each letter, which keeps the eye on a row or a diagonal.
const DISC: Pitches = Pitches(0.45);
const DISC_WHITENESS: f64 = 0.5;
/// Half a ring's width. Those on neighbouring diagonals all but touch.
const RING: Pitches = Pitches(0.38);
/// Of one that holds another.
const OUTER_RING: Pitches = Pitches(0.49);
const RING_LINE: Pitches = Pitches(0.055);
/// Dark enough to show in grey. Words take them in turn.
const RING_COLORS: [Color; 6] = [
    Color([0xe0, 0x2f, 0x55]),
    Color([0x1f, 0x6f, 0xd6]),
    Color([0x16, 0x8f, 0x4f]),
    Color([0xd9, 0x6b, 0x00]),
    Color([0x8a, 0x3f, 0xc9]),
    Color([0x0b, 0x86, 0x90]),
];
const RING_WHITENESS: f64 = 0.8;
/// In an answer, of the letters that are in no word.
const FILLER_WHITENESS: f64 = 0.45;
/// The strip under an example's frame that lists its words, and their size.
const CAPTION: Pitches = Pitches(0.9);
const CAPTION_TYPE: Pitches = Pitches(0.5);

/// In the grid's own coordinates.
pub fn extent(recipe: &WordSearchRecipe, (rows, cols): (usize, usize)) -> Rect {
    let framed = Lattice::bounds(rows, cols).inset(RIM.0);
    Rect { y1: framed.y1 + if recipe.is_example { CAPTION.0 } else { 0.0 }, ..framed }
}

pub fn draw(
    recipe: &WordSearchRecipe,
    puzzle: &WordSearch,
    view: View,
    style: &Style,
) -> Vec<Item> {
    let WordSearch { letters, lattice, coins, .. } = puzzle;
    let mut items = frame(lattice, style);
    match view {
        View::Answer => items.extend(rings(puzzle, style)),
        // Coins must be the only discs on their page.
        View::Puzzle if style.line_art || !coins.is_empty() => {}
        View::Puzzle => {
            let disc = |at| Circle::new(lattice.centre(at), DISC.of(lattice.pitch));
            let discs: BezPath =
                letters.positions().flat_map(|at| disc(at).path_elements(FLATNESS)).collect();
            items.push(Item::fill(discs, style.tint.mix(Color::WHITE, DISC_WHITENESS)));
        }
    }
    if recipe.is_example {
        items.extend(caption(recipe, puzzle, view, style));
    }
    // A coin brings its own letter. An answer has only the true ones, and a small sample none.
    let has_coin = |at: &Position| match view {
        View::Puzzle => coins.contains(at) && style.zoom >= 1.0,
        View::Answer => coins.contains(at) && !puzzle.is_in_word(*at),
    };
    let size = LETTER.of(lattice.pitch).max(style.safe_type());
    for at in letters.positions().filter(|at| !has_coin(at)) {
        let is_filler = view == View::Answer && !style.line_art && !puzzle.is_in_word(at);
        let color =
            if is_filler { style.ink.mix(Color::WHITE, FILLER_WHITENESS) } else { style.ink };
        items.extend(style.centred(&letters[at].to_string(), lattice.centre(at), size, color));
    }
    items
}

/// The frame's outer edge.
pub fn outline(Lattice { area, pitch }: &Lattice) -> RoundedRect {
    area.inset(RIM.of(*pitch)).to_rounded_rect(CORNER.of(*pitch))
}

fn frame(lattice @ Lattice { area, pitch }: &Lattice, style: &Style) -> Vec<Item> {
    let (outer, width) = (outline(lattice).rect(), FRAME.of(*pitch));
    let edge = |inset: f64| outer.inset(-inset).to_rounded_rect(CORNER.of(*pitch) - inset);
    // One stud faces each gap between two letters.
    let (middle, step) = (outer.inset(-width / 2.0), pitch.mm());
    let gaps = |from: f64, length: f64| {
        (1..(length / step).round() as usize).map(move |i| from + i as f64 * step)
    };
    let above = gaps(area.x0, area.width()).flat_map(|x| [(x, middle.y0), (x, middle.y1)]);
    let beside = gaps(area.y0, area.height()).flat_map(|y| [(middle.x0, y), (middle.x1, y)]);
    let stud = |at| Circle::new(at, STUD.of(*pitch)).path_elements(FLATNESS);
    let studs: BezPath = above.chain(beside).flat_map(stud).collect();
    if style.line_art {
        let line = style.line(0.45);
        let outlines = [line / 2.0, width].map(|inset| Item::stroke(edge(inset), style.ink, line));
        return [Item::fill(studs, style.ink)].into_iter().chain(outlines).collect();
    }
    vec![
        Item::fill(edge(0.0), tone::with_luma(style.tint, FRAME_LUMA)),
        Item::fill(edge(width), Color::WHITE),
        Item::fill(studs, Color::WHITE),
    ]
}

/// Every fill lies under every outline, so that each ring is whole where words cross.
fn rings(WordSearch { entries, lattice, .. }: &WordSearch, style: &Style) -> Vec<Item> {
    let (mut fills, mut outlines) = (Vec::new(), Vec::new());
    for (i, entry) in entries.iter().enumerate() {
        let holds = |(j, other): (usize, &Entry)| {
            entry.run.covers(other.run) && (entry.run.length, i) > (other.run.length, j)
        };
        let radius = if entries.iter().enumerate().any(holds) { OUTER_RING } else { RING };
        let (ring, color) = (capsule(entry.run, radius, lattice), ring_color(i, style));
        if !style.line_art {
            fills.push(Item::fill(&ring, color.mix(Color::WHITE, RING_WHITENESS)));
        }
        outlines.push(Item::stroke(ring, color, style.line(RING_LINE.of(lattice.pitch))));
    }
    [fills, outlines].concat()
}

fn ring_color(word: usize, style: &Style) -> Color {
    if style.line_art { style.ink } else { RING_COLORS[word % RING_COLORS.len()] }
}

fn capsule(run: Run, radius: Pitches, lattice: &Lattice) -> BezPath {
    let (from, to) = (lattice.centre(run.start), lattice.centre(run.end()));
    let (Vec2 { x, y }, radius) = (run.direction.heading(), radius.of(lattice.pitch));
    let level = Rect::new(0.0, 0.0, from.distance(to), 0.0).inflate(radius, radius);
    Affine::new([x, y, -y, x, from.x, from.y]) * level.to_rounded_rect(radius).to_path(FLATNESS)
}

/// An example's words, which its answer strikes out.
fn caption(recipe: &WordSearchRecipe, puzzle: &WordSearch, view: View, style: &Style) -> Vec<Item> {
    let WordSearch { entries, lattice, extent, .. } = puzzle;
    let words: Vec<_> = entries.iter().map(|entry| &recipe.pool[entry.word].written).collect();
    let ems: Vec<_> = words.iter().map(|word| style.digits.shape(word).width).collect();
    let (inked, gaps) = (ems.iter().sum::<f64>(), (words.len() + 1) as f64);
    let size = CAPTION_TYPE.of(lattice.pitch).min(extent.width() / (inked + gaps / 2.0));
    let size = size.max(style.safe_type());
    let gap = (extent.width() - inked * size) / gaps;
    let mut left = Point::new(extent.x0 + gap, extent.y1 - 0.45 * CAPTION.of(lattice.pitch));
    let mut items = Vec::new();
    for (i, (word, ems)) in words.iter().zip(ems).enumerate() {
        let right = left + (ems * size, 0.0);
        items.extend(style.centred(word, left.midpoint(right), size, style.ink));
        if view == View::Answer {
            let line = style.line(RING_LINE.of(lattice.pitch));
            items.push(Item::stroke(Line::new(left, right), ring_color(i, style), line));
        }
        left = right + (gap, 0.0);
    }
    items
}
