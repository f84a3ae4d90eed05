//! What a page asks of a Suguru, and the puzzle that it gets.

use rand::RngExt;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{ages, generate, regions, tints, verify};
use crate::age::Age;
use crate::diagnostic::Problem;
use crate::geometry::{Rect, Size};
use crate::model::{Space, Values};
use crate::puzzle::{
    Carrier, Device, Facts, Found, Hiding, Medium, Placement, Recipe, Setback, Share, Style, View,
};
use crate::scene::{Color, Item};
use crate::seed::{Rng, Seed};
use crate::toolkit::digits::{self, Filling, draw, text};
use crate::toolkit::grade::Grade;
use crate::toolkit::grid::Grid;
use crate::toolkit::lattice::Lattice;

/// The count of givens strays by one for this many squares, so that a book has a ramp.
const SQUARES_TO_STRAY: usize = 16;

pub struct SuguruRecipe {
    pub age: Age,
    /// Rows and columns.
    pub size: (usize, usize),
    pub grade: Grade,
    /// About how many squares are printed.
    pub givens: usize,
    pub tints: Vec<Color>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Suguru {
    pub filling: Filling,
    pub regions: Grid<u16>,
    lattice: Lattice,
}

impl SuguruRecipe {
    fn outline(&self) -> Rect {
        draw::outline(self.size.0, self.size.1)
    }

    fn fields(&self, Suguru { filling, regions, .. }: &Suguru) -> Value {
        json!({
            "rows": regions.rows,
            "cols": regions.cols,
            "grade": self.grade,
            "regions": regions.to_rows(),
            "givens": filling.givens.to_rows(),
        })
    }
}

impl Recipe for SuguruRecipe {
    type Puzzle = Suguru;

    fn space(&self) -> Space {
        draw::space(self.outline(), self.age, draw::LEGIBLE_PITCH)
    }

    fn generate(&self, medium: &Medium, seed: Seed, _attempt: u32) -> Result<Suguru, Setback> {
        let (rng, (rows, cols)) = (&mut seed.rng(), self.size);
        let stray = rows * cols / SQUARES_TO_STRAY;
        let givens = rng.random_range(self.givens - stray..=self.givens + stray);
        let (filling, regions) = generate::generate(self.size, self.grade, givens, rng)?;
        let largest = digits::ages::largest_pitch(self.age);
        let (lattice, _) = Lattice::fit(rows, cols, self.outline(), draw::room(medium)?, largest);
        Ok(Suguru { filling, regions, lattice })
    }

    fn shares_page(&self) -> bool {
        true
    }

    fn fingerprint(&self) -> impl Serialize {
        (self.age, self.size, self.grade, self.givens)
    }

    fn verify(&self, suguru: &Suguru, _: &Medium) -> Result<(), Problem> {
        verify::verify(&suguru.filling, &suguru.regions, self.grade)
    }

    fn draw(&self, suguru: &Suguru, view: View, style: &Style) -> Vec<Item> {
        let Suguru { filling, regions, lattice } = suguru;
        let tints = tints::of(regions, &self.tints);
        let mut items = draw::board(lattice, regions, |at| tints[usize::from(regions[at])], style);
        items.extend(draw::numbers(lattice, filling, view, style));
        items
    }

    fn facts(&self, Suguru { filling, regions, lattice }: &Suguru) -> Facts {
        let squares = ages::side(self.age).pow(2);
        let usual = (squares - ages::givens(self.age, squares), ages::grade(self.age));
        Facts {
            area: lattice.area,
            extent: draw::placed(lattice, self.outline()),
            effort: digits::ages::effort((filling.blanks().count(), self.grade), usual),
            values: Values::default(),
            identity: format!("suguru {}", filling.identity(regions)),
            warnings: digits::ages::cramped(lattice, self.age),
        }
    }

    fn report(&self, suguru: &Suguru, _: Placement) -> impl Serialize {
        self.fields(suguru)
    }

    fn data(&self, suguru: &Suguru) -> impl Serialize {
        suguru.filling.with_solution(self.fields(suguru))
    }

    fn text(&self, suguru: &Suguru) -> Option<String> {
        Some(text::puzzle(&suguru.filling, &suguru.regions, self.grade))
    }

    fn carrier(&self, _: Size) -> Carrier {
        let most = digits::ages::letters(self.age, regions::LARGEST);
        Carrier { most, devices: vec![Device::Code { longest: 1 }] }
    }

    fn hide(&self, suguru: &Suguru, share: &Share, rng: &mut Rng) -> Result<Hiding, Problem> {
        suguru.filling.hide(&suguru.lattice, share, rng)
    }

    fn read_back(&self, suguru: &Suguru, hiding: &Hiding) -> Result<Vec<Found>, Problem> {
        suguru.filling.read_back(&suguru.lattice, hiding)
    }

    #[cfg(test)]
    fn sabotage(&self, suguru: &mut Suguru) {
        suguru.filling.sabotage();
    }
}
