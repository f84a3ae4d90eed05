//! What a page asks of a sudoku, and the puzzle that it gets.

use std::sync::Arc;

use rand::RngExt;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::boxes::Boxes;
use super::layout::{Layout, Parts};
use super::options::Symbols;
use super::{ages, draw, generate, pictures, secret, verify};
use crate::age::Age;
use crate::art::Picture;
use crate::diagnostic::Problem;
use crate::geometry::Size;
use crate::model::{Space, Values};
use crate::puzzle::{
    Carrier, Device, Facts, Found, Hiding, Medium, Placement, Recipe, Setback, Share, Style, View,
};
use crate::scene::Item;
use crate::seed::{Rng, Seed};
use crate::toolkit::digits::{self, Filling, text};
use crate::toolkit::grade::Grade;
use crate::units::Mm;

/// More are a chore to cut out.
const MOST_PIECES: usize = 8;
/// The count of givens strays by one for this many squares, so that a book has a ramp.
const SQUARES_TO_STRAY: usize = 18;
/// The least square in which an answer's picture is plain.
const LEGIBLE_PICTURE: Mm = Mm(7.5);

pub struct SudokuRecipe {
    pub age: Age,
    pub boxes: Boxes,
    pub grade: Grade,
    pub symbols: Symbols,
    /// About how many squares are printed.
    pub givens: usize,
    /// To choose from, the best first.
    pub pictures: Vec<Arc<Picture>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Sudoku {
    pub filling: Filling,
    /// For each digit, a place among the recipe's pictures.
    pub pictures: Vec<usize>,
    /// Whether its legend shows a secret's letters.
    pub has_letters: bool,
    pub layout: Layout,
}

impl SudokuRecipe {
    pub fn new(age: Age, boxes: Boxes, grade: Grade, symbols: Symbols) -> Self {
        let least = if symbols == Symbols::Pictures { boxes.squares() - MOST_PIECES } else { 0 };
        let givens = ages::givens(age, boxes).max(least);
        Self { age, boxes, grade, symbols, givens, pictures: Vec::new() }
    }

    fn parts(&self, blanks: usize, has_letters: bool) -> Parts {
        let side = self.boxes.side();
        let legend = if has_letters || self.symbols == Symbols::Shapes { side } else { 0 };
        Parts { side, legend, pieces: if self.symbols == Symbols::Pictures { blanks } else { 0 } }
    }

    fn chosen(&self, sudoku: &Sudoku) -> Vec<&Picture> {
        sudoku.pictures.iter().map(|&place| &*self.pictures[place]).collect()
    }

    fn fields(&self, sudoku: &Sudoku) -> Value {
        let Self { boxes, grade, symbols, .. } = self;
        let mut fields = json!({
            "rows": boxes.side(),
            "cols": boxes.side(),
            "box": boxes,
            "grade": grade,
            "symbols": symbols,
            "pictures": *symbols != Symbols::Numbers,
            "givens": sudoku.filling.givens.to_rows(),
        });
        if *symbols == Symbols::Pictures {
            fields["legend"] = self.chosen(sudoku).iter().map(|one| &*one.name).collect();
        }
        fields
    }
}

impl Recipe for SudokuRecipe {
    type Puzzle = Sudoku;

    fn space(&self) -> Space {
        let extent = self.parts(self.boxes.squares() - self.givens, false).upright().extent;
        let has_numbers = self.symbols == Symbols::Numbers;
        let legible = if has_numbers { digits::draw::LEGIBLE_PITCH } else { LEGIBLE_PICTURE };
        digits::draw::space(extent, self.age, legible)
    }

    fn generate(&self, medium: &Medium, seed: Seed, _attempt: u32) -> Result<Sudoku, Setback> {
        let rng = &mut seed.rng();
        let (stray, pictures) = match self.symbols {
            Symbols::Pictures => (0, pictures::choose(&self.pictures, self.boxes.side(), medium)),
            _ => (self.boxes.squares() / SQUARES_TO_STRAY, Ok(Vec::new())),
        };
        let pictures = pictures.map_err(Setback::Hopeless)?;
        let givens = rng.random_range(self.givens - stray..=self.givens + stray);
        let filling = generate::generate(self.boxes, self.grade, givens, rng)?;
        let has_letters = medium.secret.is_some() && self.symbols != Symbols::Numbers;
        let (room, largest) = (digits::draw::room(medium)?, digits::ages::largest_pitch(self.age));
        let layout = self.parts(filling.blanks().count(), has_letters).fit(room, largest);
        Ok(Sudoku { filling, pictures, has_letters, layout })
    }

    fn shares_page(&self) -> bool {
        true
    }

    fn fingerprint(&self) -> impl Serialize {
        let Self { age, boxes, grade, symbols, givens, pictures } = self;
        let seen =
            |one: &Arc<Picture>| (one.name.clone(), pictures::glance(one, &Style::default()));
        (age, boxes, grade, symbols, givens, pictures.iter().map(seen).collect::<Vec<_>>())
    }

    fn verify(&self, sudoku: &Sudoku, medium: &Medium) -> Result<(), Problem> {
        verify::verify(&sudoku.filling, self.boxes, self.grade)?;
        if self.symbols == Symbols::Pictures {
            pictures::ensure_distinct(&self.chosen(sudoku), medium)?;
            if sudoku.layout.pieces.len() != sudoku.filling.blanks().count() {
                return Err(Problem::new("the sudoku does not have a piece for each blank"));
            }
        }
        Ok(())
    }

    fn draw(&self, sudoku: &Sudoku, view: View, style: &Style) -> Vec<Item> {
        draw::draw(self, sudoku, view, style)
    }

    fn facts(&self, Sudoku { filling, layout, .. }: &Sudoku) -> Facts {
        let usual = ages::boxes(self.age);
        let usual = (usual.squares() - ages::givens(self.age, usual), ages::grade(self.age));
        Facts {
            area: layout.lattice.area,
            extent: layout.extent,
            effort: digits::ages::effort((filling.blanks().count(), self.grade), usual),
            values: Values::default().with("last", self.boxes.side()),
            identity: format!("sudoku {}", filling.identity(&self.boxes.regions())),
            warnings: digits::ages::cramped(&layout.lattice, self.age),
        }
    }

    fn sought(&self) -> Vec<String> {
        self.pictures.iter().map(|picture| picture.name.clone()).collect()
    }

    fn report(&self, sudoku: &Sudoku, _: Placement) -> impl Serialize {
        self.fields(sudoku)
    }

    fn data(&self, sudoku: &Sudoku) -> impl Serialize {
        sudoku.filling.with_solution(self.fields(sudoku))
    }

    fn text(&self, sudoku: &Sudoku) -> Option<String> {
        Some(text::puzzle(&sudoku.filling, &self.boxes.regions(), self.grade))
    }

    fn carrier(&self, _: Size) -> Carrier {
        if self.symbols != Symbols::Numbers {
            return Carrier { most: 1, devices: vec![Device::Own] };
        }
        let most = digits::ages::letters(self.age, self.boxes.side());
        Carrier { most, devices: vec![Device::Code { longest: 1 }] }
    }

    fn hide(&self, sudoku: &Sudoku, share: &Share, rng: &mut Rng) -> Result<Hiding, Problem> {
        match sudoku.has_letters {
            true => secret::hide(sudoku, share, rng),
            false => sudoku.filling.hide(&sudoku.layout.lattice, share, rng),
        }
    }

    fn read_back(&self, sudoku: &Sudoku, hiding: &Hiding) -> Result<Vec<Found>, Problem> {
        match sudoku.has_letters {
            true => secret::read_back(sudoku, hiding),
            false => sudoku.filling.read_back(&sudoku.layout.lattice, hiding),
        }
    }

    #[cfg(test)]
    fn sabotage(&self, sudoku: &mut Sudoku) {
        sudoku.filling.sabotage();
    }
}
