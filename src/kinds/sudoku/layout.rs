//! Places the grid, the legend of its symbols and the pieces to cut out.

use serde::{Deserialize, Serialize};

use crate::geometry::{Point, Rect, Size, scale_to_fit};
use crate::toolkit::digits::draw::{outline, placed};
use crate::toolkit::lattice::Lattice;
use crate::units::Mm;

// In pitches.
/// A piece is a little smaller than its square, so that a rough cut still fits.
const PIECE: Size = Size::new(0.86, 0.86);
const ENTRY: Size = Size::new(1.0, 0.56);
const BEFORE_LEGEND: f64 = 0.14;
const BEFORE_PIECES: f64 = 0.3;
/// Round the pieces, for the scissors.
const CUTTING_ROOM: f64 = 0.15;

/// How many of each there are.
#[derive(Clone, Copy)]
pub struct Parts {
    pub side: usize,
    pub legend: usize,
    pub pieces: usize,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Layout {
    pub lattice: Lattice,
    pub extent: Rect,
    pub legend: Vec<Rect>,
    pub pieces: Vec<Rect>,
}

/// The same in the grid's own coordinates.
pub struct Arrangement {
    pub extent: Rect,
    legend: Vec<Rect>,
    pieces: Vec<Rect>,
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Below,
    Right,
}

impl Parts {
    /// The best looking first.
    fn arrangements(self) -> impl Iterator<Item = Arrangement> {
        let sides = [Side::Below, Side::Right];
        let ways = sides.into_iter().flat_map(move |pieces| sides.map(|legend| (legend, pieces)));
        ways.map(move |(legend, pieces)| self.arranged(legend, pieces))
    }

    pub fn upright(self) -> Arrangement {
        self.arranged(Side::Below, Side::Below)
    }

    fn arranged(self, legend: Side, pieces: Side) -> Arrangement {
        let mut extent = outline(self.side, self.side);
        let legend = append(&mut extent, legend, BEFORE_LEGEND, ENTRY, self.legend, self.side);
        // A strip below may overhang the grid by a piece at either end.
        let most = if pieces == Side::Below { self.side + 2 } else { self.side };
        let pieces = append(&mut extent, pieces, BEFORE_PIECES, PIECE, self.pieces, most);
        extent = pieces.iter().fold(extent, |all, piece| all.union(piece.inset(CUTTING_ROOM)));
        Arrangement { extent, legend, pieces }
    }

    /// In whichever way gives the largest squares.
    pub fn fit(self, room: Size, largest: Mm) -> Layout {
        /// What a later arrangement must gain to be chosen.
        const WORTHWHILE: f64 = 1.06;
        let pitch = |way: &Arrangement| scale_to_fit(way.extent.size(), room).min(largest.mm());
        let better = |best, way| if pitch(&way) > WORTHWHILE * pitch(&best) { way } else { best };
        let Arrangement { extent, legend, pieces } =
            self.arrangements().fold(self.upright(), better);
        let (lattice, _) = Lattice::fit(self.side, self.side, extent, room, largest);
        let place = |areas: Vec<Rect>| areas.iter().map(|&area| placed(&lattice, area)).collect();
        Layout {
            lattice,
            extent: placed(&lattice, extent),
            legend: place(legend),
            pieces: place(pieces),
        }
    }
}

/// Sets `count` tiles in even strips of up to `most` on one side of `extent`, and grows it.
fn append(
    extent: &mut Rect,
    side: Side,
    gap: f64,
    tile: Size,
    count: usize,
    most: usize,
) -> Vec<Rect> {
    let length = count.div_ceil(count.div_ceil(most).max(1));
    let (before, middle) = (*extent, extent.center());
    let place = |i: usize| {
        let (along, out) = ((i % length) as f64 - length as f64 / 2.0, (i / length) as f64);
        let corner = match side {
            Side::Below => (middle.x + along * tile.width, before.y1 + gap + out * tile.height),
            Side::Right => (before.x1 + gap + out * tile.width, middle.y + along * tile.height),
        };
        Rect::from_origin_size(Point::from(corner), tile)
    };
    let tiles: Vec<_> = (0..count).map(place).collect();
    *extent = tiles.iter().fold(before, |all, &tile| all.union(tile));
    tiles
}
