//! Where the squares of a grid lie in a frame, and the tray that they stand on.

use serde::{Deserialize, Serialize};

use crate::diagnostic::Problem;
use crate::geometry::{
    Affine, BezPath, FLATNESS, Point, Rect, Region, Shape, Size, Vec2, fit, scale_to_fit, square,
};
use crate::units::{Mm, Pitches};

/// A row and a column, from 0.
pub type Position = (usize, usize);

/// The radius of a tray's inner corners.
pub const TRAY_CORNER: Pitches = Pitches(0.17);
/// How far [`Lattice::cover`] reaches beyond each square, so that rounding leaves no seam.
pub const OVERLAP: Pitches = Pitches(0.01);

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Lattice {
    /// Exactly the squares.
    pub area: Rect,
    /// From one square's middle to the next.
    pub pitch: Mm,
}

/// Rows and columns, from "6" or "5x8".
pub fn read_size(typed: &str) -> Result<(usize, usize), Problem> {
    let (rows, cols) = typed.split_once(['x', 'X', '×']).unwrap_or((typed, typed));
    rows.trim().parse().ok().zip(cols.trim().parse().ok()).ok_or_else(|| {
        Problem::new(format!("`{typed}` is not a size"))
            .hint("write one number, such as 6, or rows by columns, such as 5x8")
    })
}

impl Lattice {
    /// The grid in its own coordinates, where a square is 1 wide.
    pub fn bounds(rows: usize, cols: usize) -> Rect {
        Rect::new(0.0, 0.0, cols as f64, rows as f64)
    }

    /// The largest at which `extent`, in the grid's own coordinates, fits `frame`, centred there.
    /// It comes with the transform from those coordinates to the frame's.
    pub fn fit(rows: usize, cols: usize, extent: Rect, frame: Size, largest: Mm) -> (Self, Affine) {
        let pitch = scale_to_fit(extent.size(), frame).min(largest.mm());
        let to_frame =
            fit(extent, Rect::from_center_size(frame.to_rect().center(), extent.size() * pitch));
        let area = to_frame.transform_rect_bbox(Self::bounds(rows, cols));
        (Self { area, pitch: Mm(pitch) }, to_frame)
    }

    pub fn centre(&self, (row, col): Position) -> Point {
        self.area.origin() + Vec2::new(col as f64 + 0.5, row as f64 + 0.5) * self.pitch.mm()
    }

    pub fn square(&self, at: Position) -> Rect {
        square(self.centre(at), self.pitch.mm())
    }

    /// The ground under these squares.
    pub fn cover(&self, squares: impl Iterator<Item = Position>) -> Region {
        let side = (1.0 + 2.0 * OVERLAP.0) * self.pitch.mm();
        let plot = |at| square(self.centre(at), side).to_path(FLATNESS);
        Region::of_path(&squares.flat_map(plot).collect(), false)
    }

    /// `ground` with a rim. Shrinking and growing rounds the corners, outer and inner.
    pub fn tray(&self, ground: &Region, rim: Pitches) -> BezPath {
        let (corner, pitch) = (TRAY_CORNER.0, self.pitch.mm());
        let core = ground.offset(-(corner + OVERLAP.0) * pitch);
        core.offset((2.0 * corner + rim.0) * pitch).offset(-corner * pitch).to_path()
    }
}
