//! A photographed maze as it is printed: vector walls, two marks and a route, in millimetres.

mod backdrop;
mod bend;
mod centre_lines;
mod clutter;
mod doors;
mod draft;
mod fit;
mod flattening;
mod freehand;
mod likeness;
mod marks;
mod perspective;
mod redraw;
mod ruling;
mod runs;
mod skeleton;
mod straighten;
mod trace;
mod verify;

use serde::{Deserialize, Serialize};

use self::backdrop::Backdrop;
use self::flattening::Flattening;
use self::marks::Mark;
#[cfg(test)]
pub use self::perspective::Perspective;
use crate::geometry::{Affine, Point, Rect, Region, SegmentIndex, polyline};
use crate::puzzle::{Style, View};
use crate::scene::Item;

/// No wall matters from further away than this.
const FAR: f64 = 25.0;

#[derive(Clone, Serialize, Deserialize)]
pub struct PhotoMaze {
    pub(super) walls: Region,
    /// From the start's mark to the finish's, touching neither.
    pub(super) route: Vec<Point>,
    /// Of a typical corridor.
    pub(super) corridor_width: f64,
    pub(super) marks: [Mark; 2],
    pub(super) doubt: Option<super::solver::Doubt>,
    source: Source,
    backdrop: Option<Backdrop>,
}

/// Where in the photo each point of the page came from.
#[derive(Clone, Serialize, Deserialize)]
struct Source {
    from_page: Affine,
    flattening: Flattening,
    to_photo: Affine,
}

impl Source {
    fn in_photo(&self, on_page: Point) -> Point {
        self.to_photo * self.flattening.undo(self.from_page * on_page)
    }
}

impl PhotoMaze {
    /// Whether the start and the finish are marked within the maze, by a dot and by a star.
    pub(super) fn ends_within(&self) -> [bool; 2] {
        self.marks.map(|mark| !matches!(mark, Mark::Arrow { .. }))
    }

    pub(super) fn extent(&self) -> Rect {
        self.marks.iter().fold(self.walls.bounds(), |extent, mark| extent.union(mark.bounds()))
    }

    pub(super) fn draw(&self, view: View, style: &Style) -> Vec<Item> {
        let photo =
            self.backdrop.as_ref().filter(|_| view == View::Answer).and_then(Backdrop::draw);
        let mut items = photo.map_or_else(|| self.draw_walls(style), |photo| vec![photo]);
        if view == View::Answer {
            let width = (0.3 * self.corridor_width).min(3.0).max(0.5 / style.zoom);
            items.push(Item::stroke(
                polyline::to_path([&self.route]),
                style.route,
                style.line(width),
            ));
        }
        items.extend(self.marks[0].draw(style, style.start));
        items.extend(self.marks[1].draw(style, style.finish));
        items
    }

    fn draw_walls(&self, style: &Style) -> Vec<Item> {
        let (path, thickness) = (self.walls.to_path(), self.walls.thickness());
        let shortfall = style.line(thickness) - thickness;
        let edge =
            (shortfall > 0.0).then(|| Item::stroke(path.clone(), style.ink, style.line(shortfall)));
        edge.into_iter().chain([Item::fill(path, style.ink)]).collect()
    }
}

fn edges_of(walls: &Region) -> SegmentIndex<()> {
    let mut edges = SegmentIndex::new(walls.bounds(), 4.0);
    walls.rings().iter().for_each(|ring| edges.insert_line(ring, ()));
    edges
}
