//! Where the staircase, its headings, the table for the answer and a secret's tags lie.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::clue::Dimensions;
use super::grid::Categories;
use super::recipe::GridRecipe;
use crate::geometry::{Circle, Point, Rect, Size, Vec2, square};
use crate::units::{Mm, Pitches};

/// By which the squares shrink until everything fits.
const STEP: Mm = Mm(0.2);
const GAP: Pitches = Pitches(0.11);
const RIM: Pitches = Pitches(0.3);
const WIDEST_RIM: Mm = Mm(4.5);
/// The em of the headings, and its limits. An example's are larger, since it is printed small.
const LABEL: Pitches = Pitches(0.38);
const LABELS: [Mm; 2] = [Mm(2.75), Mm(6.5)];
const EXAMPLE_LABEL: Mm = Mm(8.2);
/// In ems: beside a word, and the line of one that stands under its picture.
pub const PADDING: f64 = 0.35;
const LINE: f64 = 1.45;
/// Words stand level over their columns if they can be this large, or else run up them.
const LEAST_LEVEL: Mm = Mm(3.2);
/// The room for a race's flag and arrow, over its places.
const TRACK: Pitches = Pitches(0.8);
/// A column of the table in which to write a word, and its limits.
const WRITING: Pitches = Pitches(2.0);
const WRITINGS: [Mm; 2] = [Mm(15.0), Mm(28.0)];
const BEFORE_TABLE: Pitches = Pitches(0.45);
/// A tag's height, and its limits. Then its length, and from one to the next, in heights.
const TAG: Pitches = Pitches(1.0);
const TAGS: [Mm; 2] = [Mm(7.5), Mm(16.0)];
const TAG_LENGTH: (f64, f64) = (2.2, 2.5);

#[derive(Clone, Serialize, Deserialize)]
pub struct Plan {
    pub pitch: f64,
    /// From one block's corner to the next.
    pub stride: f64,
    /// The em of the headings at the side.
    pub label: f64,
    /// The em of the words along the top, if they stand level.
    pub level: Option<f64>,
    /// Round the staircase.
    pub squares: Rect,
    /// The top left corner of the headings.
    pub corner: Point,
    pub table: Option<Rect>,
    pub tags: Vec<Tag>,
    pub extent: Rect,
}

/// A thing with its secret letter.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Tag(pub Rect);

/// What a plan depends on. Widths are in ems, and those of words are 0 where none is printed.
pub struct Measures {
    size: Dimensions,
    names: f64,
    side_words: f64,
    top_words: f64,
    has_faces: bool,
    has_race: bool,
    has_tags: bool,
    is_example: bool,
}

impl Tag {
    pub fn picture(self) -> Rect {
        let height = self.0.height();
        square(self.0.center() - Vec2::new(0.5 * height, 0.0), height)
    }

    pub fn token(self) -> Circle {
        let height = self.0.height();
        Circle::new((self.0.x1 - height / 2.0, self.0.center().y), 0.42 * height)
    }
}

impl Plan {
    pub fn gap(&self) -> f64 {
        GAP.0 * self.pitch
    }

    pub fn block(&self, row: usize, col: usize) -> Rect {
        let origin = self.squares.origin() + Vec2::new(col as f64, row as f64) * self.stride;
        Rect::from_origin_size(origin, Size::new(1.0, 1.0) * (self.stride - self.gap()))
    }
}

impl Measures {
    pub fn of(recipe: &GridRecipe, categories: &Categories, has_tags: bool) -> Self {
        let is_example = recipe.worked.is_some();
        let widest = |category: usize| {
            let entries = categories.0[category].entries.iter();
            entries.map(|entry| recipe.face.shape(&entry.label).width).fold(0.0, f64::max)
        };
        let (names, count) = (categories.names(), categories.0.len());
        let words: Vec<_> = (names + 1..count).filter(|_| !is_example).map(widest).collect();
        Self {
            size: categories.dimensions(),
            names: widest(names),
            // The first category along the top is not down the side too.
            side_words: words.iter().skip(1 - names).copied().fold(0.0, f64::max),
            top_words: words.iter().copied().fold(0.0, f64::max),
            has_faces: recipe.people.iter().any(|person| person.face.is_some()),
            has_race: names > 0,
            has_tags,
            is_example,
        }
    }

    /// With the largest of these squares that `room` allows.
    pub fn fit(&self, room: Size, squares: RangeInclusive<f64>) -> Option<Plan> {
        let steps = ((squares.end() - squares.start()) / STEP.mm()).round() as u32;
        let mut plans = (0..=steps).map(|i| self.plan(squares.end() - f64::from(i) * STEP.mm()));
        plans.find(|plan| plan.extent.x1 <= room.width && plan.extent.y1 <= room.height)
    }

    fn plan(&self, pitch: f64) -> Plan {
        let within = |length: Pitches, [least, most]: [Mm; 2]| {
            (length.0 * pitch).clamp(least.mm(), most.mm())
        };
        let (gap, rim) = (GAP.0 * pitch, (RIM.0 * pitch).min(WIDEST_RIM.mm()));
        let label = if self.is_example { EXAMPLE_LABEL.mm() } else { within(LABEL, LABELS) };
        let padded = |ems: f64| (ems + 2.0 * PADDING) * label;
        let name = padded(self.names) + if self.has_faces { pitch } else { 0.0 };
        let side =
            name.max(if self.size.categories > 2 { pitch + padded(self.side_words) } else { 0.0 });

        let level = (pitch / (self.top_words + 2.0 * PADDING)).min(label);
        let level = (level >= LEAST_LEVEL.mm()).then_some(level);
        let words = match level {
            _ if self.top_words == 0.0 => 0.0,
            Some(size) => LINE * size,
            None => padded(self.top_words),
        };
        let top = pitch + words.max(if self.has_race { TRACK.0 * pitch } else { 0.0 });

        let (people, blocks) = (self.size.people as f64, (self.size.categories - 1) as f64);
        let stride = people * pitch + gap;
        let corner = Point::new(rim, rim);
        let length = blocks * stride - gap;
        let squares = Rect::from_origin_size(corner + (side + gap, top + gap), (length, length));
        let table = (self.size.categories > 2 && !self.is_example).then(|| {
            let (inset, writing) = (BEFORE_TABLE.0 * pitch - gap, within(WRITING, WRITINGS));
            let first = if self.has_race { (LINE - PADDING) * pitch } else { writing };
            let width = first + (blocks - 1.0) * writing + name.max(writing);
            let (x, y) = (squares.x0 + stride + inset, squares.y1 + gap - stride + inset);
            Rect::new(x, y, squares.x1.max(x + width), squares.y1)
        });

        let mut end =
            Point::new(table.map_or(squares.x1, |table| table.x1) + rim, squares.y1 + rim);
        let mut tags = Vec::new();
        if self.has_tags {
            let height = within(TAG, TAGS).min((end.x - 2.0 * rim) / (people * TAG_LENGTH.1));
            let tag = |i: usize| {
                let along = (i as f64 - (people - 1.0) / 2.0) * TAG_LENGTH.1 * height;
                let centre = (end.x / 2.0 + along, end.y + height / 2.0);
                Tag(Rect::from_center_size(centre, (TAG_LENGTH.0 * height, height)))
            };
            tags = (0..self.size.people).map(tag).collect();
            end.y += height + rim;
        }
        let extent = Rect::from_points(Point::ZERO, end);
        Plan { pitch, stride, label, level, squares, corner, table, tags, extent }
    }
}
