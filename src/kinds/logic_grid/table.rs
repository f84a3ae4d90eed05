//! The answer as a table with a row for each friend: empty beside the grid, and full in the key.

use super::clue;
use super::compose::has_race;
use super::draw::Painter;
use super::grid::Topic;
use super::plan::PADDING;
use super::recipe::GridRecipe;
use crate::geometry::{Point, Rect, square};
use crate::puzzle::{TYPE_MARGIN, View};
use crate::scene::Item;
use crate::units::{Mm, Pt};

/// In rows: the height of the headings, and the em of a word.
const HEADINGS: f64 = 0.7;
const WORD: f64 = 0.42;
/// In ems.
const PLACES: f64 = 2.5;
const LINE: f64 = 1.3;
/// In the key: the largest type, the least column for a thing, and what the rest takes.
const LARGEST_TYPE: Pt = Pt(13.0);
const LEAST_COLUMN: Mm = Mm(16.0);
const MARGINS: Mm = Mm(14.0);

/// Of a square in which the key's table can be read.
pub fn least_side(recipe: &GridRecipe) -> Mm {
    let things = recipe.categories.end() - 1 - usize::from(has_race(recipe.grade));
    let names = recipe.people.iter().map(|person| recipe.face.shape(&person.name).width);
    let names = (names.fold(0.0, f64::max) + 2.0 * PADDING) * Pt::SMALLEST_TYPE.mm();
    Mm(MARGINS.mm() + names + LEAST_COLUMN.mm() * things.max(1) as f64)
}

impl Painter<'_> {
    /// To fill in. Only its first column is printed.
    pub fn table(&self, area: Rect, view: View) -> Vec<Item> {
        let row = area.height() / (self.grid.solution.len() as f64 + HEADINGS);
        let size = self.grid.plan.label;
        let (edges, top) = (self.edges(area, row, size), area.y0 + HEADINGS * row);
        let shown = if view == View::Answer { usize::MAX } else { 1 };
        let mut items = self.rows(area, top, &edges, shown, size);
        for (category, ends) in self.grid.categories.0.iter().zip(edges.windows(2)) {
            let cell = Rect::new(ends[0], area.y0, ends[1], top);
            let size = size.min(cell.height() / LINE).max(TYPE_MARGIN * Pt::SMALLEST_TYPE.mm());
            match category.topic {
                Topic::Place => {
                    items.extend(self.named("chequered-flag", cell.inset(-0.15 * cell.height())))
                }
                _ => items.extend(self.fitted(&category.name, cell, size)),
            }
        }
        items
    }

    pub fn key(&self, area: Rect) -> Vec<Item> {
        let row = area.height() / self.grid.solution.len() as f64;
        let columns = self.grid.categories.0.len() as f64;
        let roomy = (WORD * row).min(area.width() / columns / (2.0 * PLACES));
        let size = roomy.min(LARGEST_TYPE.mm() / self.style.zoom).max(self.style.safe_type());
        self.rows(area, area.y0, &self.edges(area, row, size), usize::MAX, size)
    }

    /// Of the columns, from the left. Places take little, and names all that they need.
    fn edges(&self, area: Rect, row: f64, size: f64) -> Vec<f64> {
        let (categories, people) = (&self.grid.categories, &self.recipe.people);
        let places = categories.names() as f64 * (PLACES * size).max(row.min(area.width() / 6.0));
        let things = (categories.0.len() - 1 - categories.names()) as f64;
        let widest = people.iter().map(|one| self.style.digits.shape(&one.name).width);
        let face = if people.iter().any(|one| one.face.is_some()) { row } else { 0.0 };
        let (rest, name) =
            (area.width() - places, (widest.fold(0.0, f64::max) + 2.0 * PADDING) * size);
        let even = rest / (things + 1.0);
        let names = (name + face).min(1.3 * even).max(name).max(even).min(rest);
        let mut edges = vec![area.x0];
        for category in &categories.0 {
            let width = match category.topic {
                Topic::Place => places,
                Topic::Name => names,
                _ => (rest - names) / things,
            };
            edges.push(edges[edges.len() - 1] + width);
        }
        edges
    }

    /// From `top` down, with the first `shown` columns filled in.
    fn rows(&self, area: Rect, top: f64, edges: &[f64], shown: usize, size: f64) -> Vec<Item> {
        let solution = &self.grid.solution;
        let row = (area.y1 - top) / solution.len() as f64;
        let tinted = [Rect { y1: top, ..area }, Rect { x1: edges[1], ..area }];
        let tinted = tinted.into_iter().filter(|part| part.area() > 0.0 && !self.style.line_art);
        let xs = edges[1..edges.len() - 1].iter().map(|x| x - area.x0).collect();
        let ys = (0..solution.len()).map(|i| top - area.y0 + i as f64 * row).filter(|&y| y > 0.0);
        let ground = tinted.map(|part| Item::fill(part, self.pale())).collect();
        let mut items = self.ruled(area, ground, xs, ys.collect());
        for (place, answers) in solution.iter().enumerate() {
            let y = top + place as f64 * row;
            for (category, &item) in answers.iter().enumerate().take(shown) {
                let cell = Rect::new(edges[category], y, edges[category + 1], y + row);
                items.extend(self.cell((category, item), cell, size));
            }
        }
        items
    }

    /// The word goes beside the picture, or else under it. Where neither fits, one of them does.
    fn cell(&self, item: clue::Item, cell: Rect, size: f64) -> Vec<Item> {
        let (category, label) = (&self.grid.categories.0[item.0], self.label(item));
        let is_bare = category.topic == Topic::Name && self.recipe.people[item.1].face.is_none();
        if is_bare || category.topic == Topic::Place {
            return self.fitted(label, cell, size);
        }
        // A whole column is set in one way.
        let widths = category.entries.iter().map(|one| self.style.digits.shape(&one.label).width);
        let (widest, side) = (widths.fold(0.0, f64::max) + PADDING, cell.height());
        let beside = size.min((cell.width() - side) / widest);
        let under = size.min(cell.width() / widest).min(side / (2.0 * PLACES) * LINE);
        let under = under.max(self.style.safe_type());
        if beside >= self.style.safe_type().max(0.8 * under) {
            let half = self.style.digits.shape(label).width * beside / 2.0;
            let word = self.text(label, Point::new(cell.x0 + side + half, cell.center().y), beside);
            [self.emblem(item, Rect { x1: cell.x0 + side, ..cell }), word].concat()
        } else if widest * under <= cell.width() && side >= 2.5 * LINE * under {
            let foot = Rect { y0: cell.y1 - LINE * under, ..cell };
            let word = self.text(label, foot.center() - (0.0, 0.15 * under), under);
            [self.emblem(item, Rect { y1: foot.y0, ..cell }), word].concat()
        } else if category.topic == Topic::Name {
            self.fitted(label, cell, size)
        } else {
            self.emblem(item, square(cell.center(), cell.size().min_side()))
        }
    }

    /// Shrunk to the cell's width.
    fn fitted(&self, text: &str, cell: Rect, size: f64) -> Vec<Item> {
        let size = size.min(cell.width() / (self.style.digits.shape(text).width + PADDING));
        self.text(text, cell.center(), size)
    }
}
