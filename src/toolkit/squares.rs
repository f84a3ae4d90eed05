//! A grid whose size the spec may choose, with squares that suit a child's hand.

use std::ops::RangeInclusive;

use serde::Serialize;

use super::counts::Counts;
use super::grade::Grade;
use super::lattice::{Lattice, read_size};
use crate::diagnostic::Problem;
use crate::geometry::{Insets, Rect, Size};
use crate::options::form::{self, Form};
use crate::puzzle::{Medium, Panel};
use crate::units::Mm;

/// Of a page's usual frame, what several lines of rules and a secret's panel may leave.
const HEIGHT_LEFT: f64 = 0.7;
/// What adds to a puzzle's effort: a grade above the age's, twice the age's squares, and a clue in
/// no place rather than in every place.
const EFFORT_OF_GRADE: f64 = 0.25;
const EFFORT_OF_SIZE: f64 = 0.4;
const EFFORT_OF_GAPS: f64 = 0.9;

#[derive(Clone, Copy, Serialize)]
pub struct Squares {
    pub rows: usize,
    pub cols: usize,
    /// What the figure has round the grid, in squares.
    pub margins: Insets,
    pub least: Mm,
    pub largest: Mm,
}

impl Squares {
    pub fn count(&self) -> usize {
        self.rows * self.cols
    }

    /// The whole figure's size, with squares of this `side`.
    pub fn size_at(&self, side: Mm) -> Size {
        self.extent().size() * side.mm()
    }

    /// Whether it leaves enough of a page's usual `frame` for all that may share it.
    fn suits(&self, frame: Size) -> bool {
        let needed = self.size_at(self.least);
        needed.width <= frame.width && needed.height <= HEIGHT_LEFT * frame.height
    }

    /// Where the squares lie, and the figure's extent.
    pub fn lay(&self, medium: &Medium, panels: &[Panel]) -> Result<(Lattice, Rect), Problem> {
        let Self { rows, cols, least, largest, .. } = *self;
        let room = medium.room_beside(panels)?;
        let (lattice, to_frame) = Lattice::fit(rows, cols, self.extent(), room, largest);
        if lattice.pitch < least {
            let (got, least) = (lattice.pitch.mm(), least.mm());
            let message = format!(
                "a grid of {rows}x{cols} has squares of {got:.1} mm here, and this age needs {least}"
            );
            return Err(Problem::new(message).hint("use a smaller `size` or a larger page"));
        }
        Ok((lattice, to_frame.transform_rect_bbox(self.extent())))
    }

    /// From 0 to 1, for an age whose `usual` puzzle has this side and this grade.
    pub fn effort(&self, clues: &Counts, grade: Grade, usual: (usize, Grade)) -> f64 {
        let gaps = clues.cells.iter().filter(|clue| clue.is_none()).count();
        let effort = EFFORT_OF_GAPS * gaps as f64 / clues.cells.len() as f64
            + EFFORT_OF_GRADE * (f64::from(grade as u8) - f64::from(usual.1 as u8))
            + EFFORT_OF_SIZE * (self.count() as f64 / usual.0.pow(2) as f64 - 1.0);
        effort.clamp(0.0, 1.0)
    }

    fn extent(&self) -> Rect {
        Lattice::bounds(self.rows, self.cols) + self.margins
    }
}

/// The largest of these `sides` whose `squares` suit a page's usual `frame`, or else the smallest.
pub fn usual_size(
    sides: RangeInclusive<usize>,
    frame: Size,
    squares: impl Fn((usize, usize)) -> Squares,
) -> (usize, usize) {
    let side =
        sides.clone().rfind(|&side| squares((side, side)).suits(frame)).unwrap_or(*sides.start());
    (side, side)
}

/// Rows and columns, each within `sides`.
pub fn size(sides: RangeInclusive<usize>) -> Form<(usize, usize)> {
    form::label().and_then(move |typed| {
        let (rows, cols) = read_size(&typed)?;
        if sides.contains(&rows) && sides.contains(&cols) {
            return Ok((rows, cols));
        }
        Err(Problem::new(format!("this puzzle cannot be {rows}x{cols}")).hint(format!(
            "give from {} to {} rows and columns",
            sides.start(),
            sides.end()
        )))
    })
}
