//! Draws a crossword: white squares on a board, their numbers, and any pictures that stand by them.

use super::grid::{Direction, Entry, Grid};
use super::recipe::{Crossword, CrosswordRecipe};
use crate::art::tone;
use crate::geometry::{BezPath, FLATNESS, Point, Rect, Shape, Vec2, polyline, square};
use crate::puzzle::{Prompt, Style, View};
use crate::scene::{Color, Item};
use crate::toolkit::lattice::{Lattice, Position};
use crate::units::{Mm, Pitches};

pub const RIM: Pitches = Pitches(0.25);
const BOARD_CORNER: Pitches = Pitches(0.4);
const LIGHTEST_BOARD: f64 = 0.9;
const LINE: Pitches = Pitches(0.034);
const WIDEST_LINE: Mm = Mm(0.6);
const HATCHING: Mm = Mm(0.25);
const LETTER: Pitches = Pitches(0.62);
/// Below its square's middle, away from the number.
const LETTER_DROP: Pitches = Pitches(0.04);
const NUMBER: Pitches = Pitches(0.26);
const LARGEST_NUMBER: Mm = Mm(4.0);
/// From its square's corner, in ems.
const NUMBER_MARGIN: f64 = 0.24;
/// Beyond this a number would crowd its letter, so an answer does without.
const LARGEST_NUMBER_IN_ANSWER: Pitches = Pitches(0.3);
const PICTURE: Pitches = Pitches(0.78);
/// From a picture's place, away from its word, to leave room for the arrow.
const PICTURE_SHIFT: Pitches = Pitches(0.06);
const ARROW_EDGE: Pitches = Pitches(0.04);
/// A decoration needs this many empty squares each way.
const LEAST_CORNER: usize = 3;
const DECORATION_MARGIN: Pitches = Pitches(0.45);
const MOST_DECORATIONS: usize = 3;

/// In the grid's own coordinates.
pub fn extent(recipe: &CrosswordRecipe, grid: &Grid) -> Rect {
    let pictured = grid.entries.iter().filter(|entry| recipe.stands_in_grid(entry));
    let places = pictured.map(|entry| {
        let (row, col) = entry.start;
        square(Point::new(col as f64 + 0.5, row as f64 + 0.5) - along(entry), 1.0)
    });
    places.fold(Lattice::bounds(grid.rows, grid.cols), |all, place| all.union(place)).inset(RIM.0)
}

pub fn draw(recipe: &CrosswordRecipe, puzzle: &Crossword, view: View, style: &Style) -> Vec<Item> {
    let Crossword { grid, lattice, .. } = puzzle;
    let mut items = squares(puzzle, style);
    for entry in grid.entries.iter().filter(|entry| recipe.stands_in_grid(entry)) {
        items.extend(picture(recipe, entry, lattice, style));
    }
    if view == View::Puzzle && grid.entries.iter().all(|entry| !entry.is_pictured) {
        items.extend(decorations(recipe, puzzle, style));
    }
    items.extend(numbers(grid, lattice, view, style));
    let size = LETTER.of(lattice.pitch).max(style.safe_type());
    for (at, letter) in &grid.letters {
        let is_printed = grid.printed.contains(at);
        if is_printed || view == View::Answer {
            let color = if is_printed { style.ink } else { style.route };
            let centre = lattice.centre(*at) + (0.0, LETTER_DROP.of(lattice.pitch));
            items.extend(style.centred(&letter.to_string(), centre, size, color));
        }
    }
    items
}

fn squares(puzzle: &Crossword, style: &Style) -> Vec<Item> {
    let Crossword { grid, lattice, extent, .. } = puzzle;
    let board = extent.to_rounded_rect(BOARD_CORNER.of(lattice.pitch));
    // White squares must stand out from it in grey too.
    let tint = tone::no_lighter_than(style.tint, LIGHTEST_BOARD);
    let mut items =
        vec![if style.line_art { hatching(grid, lattice, style) } else { Item::fill(board, tint) }];
    let all: BezPath =
        grid.letters.keys().flat_map(|&at| lattice.square(at).to_path(FLATNESS)).collect();
    let line = style.line(LINE.of(lattice.pitch).min(WIDEST_LINE.mm()));
    items.extend([Item::fill(all.clone(), Color::WHITE), Item::stroke(all, style.ink, line)]);
    items
}

/// Without a board, the gaps that squares enclose would pass for squares themselves.
fn hatching(grid: &Grid, lattice: &Lattice, style: &Style) -> Item {
    let enclosed = lattice.cover(grid.letters.keys().copied()).without_holes();
    let places = (0..grid.rows).flat_map(|row| (0..grid.cols).map(move |col| (row, col)));
    let gaps = places
        .filter(|at| !grid.letters.contains_key(at) && enclosed.contains(lattice.centre(*at)));
    let lines = gaps.flat_map(|at| {
        let area = lattice.square(at);
        let point = move |x: f64, y: f64| area.origin() + Vec2::new(x, y) * area.width() / 3.0;
        (1..6).map(f64::from).map(move |n| {
            [point(n.min(3.0), (n - 3.0).max(0.0)), point((n - 3.0).max(0.0), n.min(3.0))]
        })
    });
    Item::stroke(polyline::to_path(lines), style.ink, style.line(HATCHING.mm()))
}

/// With an arrow into its word.
fn picture(recipe: &CrosswordRecipe, entry: &Entry, lattice: &Lattice, style: &Style) -> Vec<Item> {
    let Prompt::Picture(picture) = recipe.pool[entry.word].prompt(true) else { return Vec::new() };
    let (pitch, way) = (lattice.pitch, along(entry) * lattice.pitch.mm());
    let threshold = lattice.centre(entry.start) - way * 0.5;
    let centre = threshold - way * (0.5 + PICTURE_SHIFT.0);
    let corners = [(-0.11, 0.13), (0.13, 0.0), (-0.11, -0.13), (-0.11, 0.13)];
    let arrow = polyline::to_path([corners.map(|(x, y)| threshold + way * x + way.turn_90() * y)]);
    vec![
        style.picture(&picture, square(centre, PICTURE.of(pitch))),
        Item::fill(arrow.clone(), style.finish),
        Item::stroke(arrow, style.finish, style.line(ARROW_EDGE.of(pitch))),
    ]
}

fn numbers(grid: &Grid, lattice: &Lattice, view: View, style: &Style) -> Vec<Item> {
    let size = NUMBER.of(lattice.pitch).min(LARGEST_NUMBER.mm()).max(style.safe_type());
    if view == View::Answer && size > LARGEST_NUMBER_IN_ANSWER.of(lattice.pitch) {
        return Vec::new();
    }
    let mut starts: Vec<_> = grid.entries.iter().map(|entry| (entry.number, entry.start)).collect();
    starts.dedup();
    let number = |(number, at): (usize, Position)| {
        let (digits, margin) = (number.to_string(), NUMBER_MARGIN * size);
        let half =
            Vec2::new(style.digits.shape(&digits).width, style.digits.cap_height()) * size / 2.0;
        style.centred(
            &digits,
            lattice.square(at).origin() + Vec2::splat(margin) + half,
            size,
            style.ink,
        )
    };
    starts.into_iter().flat_map(number).collect()
}

/// The theme's pictures in the largest empty corners.
fn decorations(recipe: &CrosswordRecipe, puzzle: &Crossword, style: &Style) -> Vec<Item> {
    let Crossword { grid, lattice, .. } = puzzle;
    let mut taken: Vec<_> = grid.letters.keys().map(|&at| lattice.square(at).inset(-0.1)).collect();
    let is_answer = |name: &Vec<char>| {
        grid.entries.iter().any(|entry| recipe.pool[entry.word].letters == *name)
    };
    let unasked = recipe.decorations.iter().filter(|one| !one.names.iter().any(is_answer));
    let mut pictures: Vec<_> = unasked.map(|one| &one.picture).collect();
    let turn = grid.letters.len().checked_rem(pictures.len()).unwrap_or(0);
    pictures.rotate_left(turn);
    let mut items = Vec::new();
    for picture in pictures.into_iter().take(MOST_DECORATIONS) {
        let mut blocks = (LEAST_CORNER..=LEAST_CORNER + 1).rev().flat_map(|side| {
            let (rows, cols) =
                ((grid.rows + 1).saturating_sub(side), (grid.cols + 1).saturating_sub(side));
            (0..rows * cols).map(move |i| {
                let (row, col) = (i / cols, i % cols);
                lattice.square((row, col)).union(lattice.square((row + side - 1, col + side - 1)))
            })
        });
        let Some(block) = blocks.find(|block| !taken.iter().any(|t| t.overlaps(*block))) else {
            break;
        };
        items.push(style.picture(picture, block.inset(-DECORATION_MARGIN.of(lattice.pitch))));
        taken.push(block.inset(lattice.pitch.mm()));
    }
    items
}

/// One square in the entry's direction.
fn along(entry: &Entry) -> Vec2 {
    match entry.direction {
        Direction::Across => Vec2::new(1.0, 0.0),
        Direction::Down => Vec2::new(0.0, 1.0),
    }
}
