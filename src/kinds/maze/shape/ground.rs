//! What a shaped maze draws under its walls: the picture, paled where there are corridors.

use serde::{Deserialize, Serialize};

use crate::art::{Origin, Picture, tone};
use crate::geometry::{Affine, Circle, Rect, Region};
use crate::kinds::maze::figure::{Gate, Maze};
use crate::puzzle::Style;
use crate::scene::{Color, Item};

/// Paper between the way through a door and the edge of any art.
const DOORSTEP_MARGIN: f64 = 0.5;
/// In millimetres. Anything larger is no eye or spot, but a piece of the picture.
const LARGEST_ISLAND: f64 = 25.0;
/// How far loose art runs on under the outer wall, so that no paper shows between them.
const TUCK: f64 = 0.8;
/// The darkest grey that is still no wall.
const DEEPEST: f64 = 0.56;

#[derive(Clone, Serialize, Deserialize)]
pub struct Ground {
    /// Where the picture goes.
    pub placement: Affine,
    /// What the outer wall encloses.
    pub body: Region,
    /// What of that has no corridors.
    pub kept: Region,
    /// Eyes and the like that a cramped maze had to run corridors over.
    pub(super) crossed: Region,
    /// The picture's parts that lie outside the outer wall.
    pub(super) loose: Region,
}

impl Ground {
    pub fn footprint(&self) -> Region {
        Region::union_of([self.body.clone(), self.loose.clone()])
    }

    pub fn bounds(&self) -> Rect {
        crate::geometry::bounds_of(self.body.points().chain(self.loose.points()))
    }

    /// How much the maze's outline and its picture have in common, from 0 to 1.
    pub fn likeness(&self, picture: &Picture) -> f64 {
        let shape = picture.silhouette().transformed(self.placement);
        let shared = shape.within(&self.body).area();
        shared / (shape.area() + self.body.area() - shared)
    }

    /// A circle round each eye or spot, whose centre lies in it.
    pub fn islands(&self) -> Vec<Circle> {
        let round = |island: &Region| {
            let centre = island.bounds().center();
            let radius = island.points().map(|point| point.distance(centre)).fold(0.0, f64::max);
            (radius <= LARGEST_ISLAND && island.contains(centre))
                .then(|| Circle::new(centre, radius))
        };
        self.kept.parts().iter().filter_map(round).collect()
    }

    pub fn draw(&self, picture: &Picture, maze: &Maze, style: &Style) -> Vec<Item> {
        let placed = |items| Item::moved(self.placement, items);
        let pen = |width| style.line(width) / self.placement.determinant().sqrt();
        let (rim, under, original) = if style.line_art {
            let faint = tone::outlined(&picture.art, Color::WHITE.mix(style.ink, 0.25), pen(0.35));
            (Color::WHITE, faint, tone::outlined(&picture.art, style.ink, pen(0.5)))
        } else {
            let pale = if picture.is_by_hand() {
                tone::faded(&picture.art)
            } else {
                tone::paled(&picture.art, style.tint)
            };
            let is_lettering = picture.origin == Origin::Lettering;
            let whiteness = if is_lettering { 1.0 } else { 0.7 };
            let rim = tone::with_luma(tone::average(&pale), 0.9).mix(Color::WHITE, whiteness);
            let original = if is_lettering { pale.clone() } else { picture.art.to_vec() };
            (rim, pale, original)
        };
        let mut items = vec![Item::fill(self.body.to_path(), rim), placed(under)];
        if !self.crossed.is_empty() {
            let deepest = |color: Color| tone::no_darker_than(color, DEEPEST);
            items.push(Item::clipped(
                self.crossed.to_path(),
                vec![placed(tone::recolor(&original, &deepest))],
            ));
        }
        let outside = self.outside(maze);
        let shown = Region::union_of([self.kept.clone(), outside.clone()]);
        if !shown.is_empty() {
            items.push(Item::clipped(shown.to_path(), vec![placed(original)]));
        }
        // A drawing has an edge of its own.
        if !outside.is_empty() && !picture.is_by_hand() {
            let edge = picture.silhouette().transformed(self.placement).to_path();
            let color = if style.line_art { style.ink } else { style.ink.mix(Color::WHITE, 0.2) };
            let edge = Item::stroke(edge, color, style.line(0.5));
            items.push(Item::clipped(outside.to_path(), vec![edge]));
        }
        items
    }

    /// Where loose art shows. It breaks off before a door, which it would bar.
    fn outside(&self, maze: &Maze) -> Region {
        if self.loose.is_empty() {
            return Region::default();
        }
        let reach = maze.clear_width / 2.0 + DOORSTEP_MARGIN;
        let doorstep = |gate: &Gate| Region::around(&[gate.middle(), gate.marker.near], reach);
        let doorsteps = Region::union_of(maze.gates.iter().map(doorstep));
        self.loose.offset(TUCK).minus(&self.body).minus(&doorsteps)
    }
}
