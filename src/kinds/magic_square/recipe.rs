//! What a page asks of a magic square, and the puzzle that it gets.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{ages, draw, generate, verify};
use crate::age::Age;
use crate::diagnostic::Problem;
use crate::geometry::Size;
use crate::model::{Space, Values};
use crate::puzzle::{
    Carrier, Device, Facts, Found, Hiding, Medium, Placement, Recipe, Setback, Share, Style, View,
};
use crate::scene::Item;
use crate::seed::{Rng, Seed};
use crate::toolkit::digits::{self, BLANK, Filling, text};
use crate::toolkit::grade::Grade;
use crate::toolkit::grid::Grid;
use crate::toolkit::lattice::Lattice;

/// Its numbers have two digits, so its squares may be larger than a sudoku's.
const ROOMIER: f64 = 1.15;

#[derive(Serialize)]
pub struct MagicRecipe {
    pub age: Age,
    pub side: usize,
    pub grade: Grade,
    pub totals: RangeInclusive<u16>,
    pub blanks: RangeInclusive<usize>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct MagicSquare {
    pub filling: Filling,
    pub total: u16,
    pub lattice: Lattice,
}

impl MagicRecipe {
    fn fields(&self, MagicSquare { filling, total, .. }: &MagicSquare) -> Value {
        let mut numbers = filling.solution.cells.clone();
        numbers.sort_unstable();
        json!({
            "rows": self.side,
            "cols": self.side,
            "grade": self.grade,
            "total": total,
            "numbers": numbers,
            "givens": filling.givens.to_rows(),
        })
    }
}

/// The same however it is turned or mirrored, and its numbers are shifted, scaled or reversed.
pub fn identity(Filling { givens, solution }: &Filling) -> String {
    let numbers = || solution.cells.iter().copied();
    let (least, most) = (numbers().min().unwrap_or(0), numbers().max().unwrap_or(0));
    let divides_all = |step: &u16| numbers().all(|number| (number - least) % step == 0);
    let step = (1..=most - least).rfind(divides_all).unwrap_or(1);
    let counted_from = |end: u16| {
        let square = |at| (givens[at] == BLANK, solution[at].abs_diff(end) / step);
        Grid::from_fn(givens.rows, givens.cols, square).views()
    };
    format!("magic square {:?}", [least, most].into_iter().flat_map(counted_from).min())
}

impl Recipe for MagicRecipe {
    type Puzzle = MagicSquare;

    fn space(&self) -> Space {
        let (extent, legible) = (draw::extent(self.side), draw::legible_pitch(*self.totals.end()));
        let space = digits::draw::space(extent, self.age, legible);
        Space { puzzle: space.puzzle.max(extent.size() * legible.mm()), ..space }
    }

    fn generate(&self, medium: &Medium, seed: Seed, _: u32) -> Result<MagicSquare, Setback> {
        let Self { age, side, grade, .. } = *self;
        let (totals, blanks) = (self.totals.clone(), self.blanks.clone());
        let (filling, total) = generate::generate(side, totals, blanks, grade, &mut seed.rng())?;
        let (room, largest) = (digits::draw::room(medium)?, digits::ages::largest_pitch(age));
        let (lattice, _) = Lattice::fit(side, side, draw::extent(side), room, largest * ROOMIER);
        Ok(MagicSquare { filling, total, lattice })
    }

    fn shares_page(&self) -> bool {
        true
    }

    fn fingerprint(&self) -> impl Serialize {
        self
    }

    fn verify(&self, magic: &MagicSquare, _: &Medium) -> Result<(), Problem> {
        verify::verify(&magic.filling, magic.total, self.grade)
    }

    fn draw(&self, magic: &MagicSquare, view: View, style: &Style) -> Vec<Item> {
        draw::draw(magic, view, style)
    }

    fn facts(&self, MagicSquare { filling, total, lattice }: &MagicSquare) -> Facts {
        let (side, grade) = (ages::side(self.age), ages::grade(self.age));
        let (fewest, most) = ages::blanks(self.age, side, grade).into_inner();
        // Doubled, since the usual count may lie between two.
        let blanks = 2 * filling.blanks().count();
        Facts {
            area: lattice.area,
            extent: digits::draw::placed(lattice, draw::extent(self.side)),
            effort: digits::ages::effort((blanks, self.grade), (fewest + most, grade)),
            values: Values::default().with("total", total),
            identity: identity(filling),
            warnings: digits::ages::cramped(lattice, self.age),
        }
    }

    fn report(&self, magic: &MagicSquare, _: Placement) -> impl Serialize {
        self.fields(magic)
    }

    fn data(&self, magic: &MagicSquare) -> impl Serialize {
        magic.filling.with_solution(self.fields(magic))
    }

    fn text(&self, MagicSquare { filling, total, .. }: &MagicSquare) -> Option<String> {
        let table = text::puzzle(filling, &filling.givens.map(|_| 0), self.grade);
        let missing: Vec<_> = filling.missing().iter().map(u16::to_string).collect();
        Some(format!("{table}# total {total}, with {}\n", missing.join(" ")))
    }

    fn carrier(&self, _: Size) -> Carrier {
        let longest = self.totals.end().to_string().len();
        let most = digits::ages::letters(self.age, *self.blanks.start());
        Carrier { most, devices: vec![Device::Code { longest }] }
    }

    fn hide(&self, magic: &MagicSquare, share: &Share, rng: &mut Rng) -> Result<Hiding, Problem> {
        magic.filling.hide(&magic.lattice, share, rng)
    }

    fn read_back(&self, magic: &MagicSquare, hiding: &Hiding) -> Result<Vec<Found>, Problem> {
        magic.filling.read_back(&magic.lattice, hiding)
    }

    #[cfg(test)]
    fn sabotage(&self, magic: &mut MagicSquare) {
        magic.filling.sabotage();
    }
}
