//! One page's Slant, as the rest of the compiler sees it.

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Clues, Lines, ages, draw, generate, verify};
use crate::age::Age;
use crate::diagnostic::Problem;
use crate::geometry::{Circle, Insets, Rect, Size};
use crate::model::{Space, Values};
use crate::puzzle::{
    Carrier, Device, Facts, Found, Hiding, Medium, Panel, Placement, Recipe, Setback, Share, Style,
    View,
};
use crate::scene::Item;
use crate::seed::{Rng, Seed};
use crate::toolkit::counts;
use crate::toolkit::grade::Grade;
use crate::toolkit::lattice::Lattice;
use crate::toolkit::letter_spots::{self, Spot};
use crate::toolkit::squares::Squares;
use crate::units::Mm;

/// In the key, a line must still show between two numbers of the smallest type.
const LEAST_ANSWER_SQUARE: Mm = Mm(5.4);

#[derive(Serialize)]
pub struct SlantRecipe {
    pub squares: Squares,
    grade: Grade,
    age: Age,
    pub tip: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Slant {
    pub clues: Clues,
    pub lines: Lines,
    pub lattice: Lattice,
    pub extent: Rect,
}

impl SlantRecipe {
    pub fn new((rows, cols): (usize, usize), grade: Grade, age: Age) -> Self {
        let (least, largest) = (ages::least_square(age), ages::largest_square(age));
        let margins = Insets::uniform(draw::RIM.0);
        Self { squares: Squares { rows, cols, margins, least, largest }, grade, age, tip: None }
    }

    fn hints(&self) -> Vec<Panel> {
        self.tip.iter().cloned().map(Panel::Hint).collect()
    }
}

impl Slant {
    /// A secret's letters stand on corners without a number, and count at the tip of a single line.
    fn spots(&self) -> Vec<Spot> {
        let spot = |at| {
            let round = verify::round(&self.clues, at).into_iter().flatten();
            let touching = round.clone().filter(|&(square, lean)| self.lines.cells[square] == lean);
            // One square would decide a letter on the grid's own corner.
            (self.clues[at].is_none() && round.clone().count() > 1).then(|| Spot {
                circle: Circle::new(draw::corner(self, at), draw::DISC.of(self.lattice.pitch)),
                counts: touching.count() == 1,
                is_obvious: false,
            })
        };
        self.clues.positions().filter_map(spot).collect()
    }
}

impl Recipe for SlantRecipe {
    type Puzzle = Slant;

    fn space(&self) -> Space {
        Space {
            puzzle: self.squares.size_at(self.squares.least),
            miniature: Mm(self.squares.size_at(LEAST_ANSWER_SQUARE).max_side()),
        }
    }

    fn generate(&self, medium: &Medium, seed: Seed, _attempt: u32) -> Result<Slant, Setback> {
        let Self { squares, grade, age, .. } = *self;
        let (lattice, extent) = squares.lay(medium, &self.hints()).map_err(Setback::Hopeless)?;
        let share = ages::clue_share(age, grade);
        let made = generate::puzzle((squares.rows, squares.cols), grade, share, &mut seed.rng());
        let unlucky = || Setback::Unlucky(Problem::new(format!("no grid came out {grade}")));
        let (clues, lines) = made.ok_or_else(unlucky)?;
        Ok(Slant { clues, lines, lattice, extent })
    }

    fn shares_page(&self) -> bool {
        true
    }

    fn fingerprint(&self) -> impl Serialize {
        self
    }

    fn verify(&self, puzzle: &Slant, _: &Medium) -> Result<(), Problem> {
        verify::verify(&puzzle.clues, &puzzle.lines, self.grade)
    }

    fn draw(&self, puzzle: &Slant, view: View, style: &Style) -> Vec<Item> {
        draw::draw(puzzle, view, style)
    }

    fn panels(&self, _: &Slant) -> Vec<Panel> {
        self.hints()
    }

    fn facts(&self, puzzle: &Slant) -> Facts {
        let usual = (ages::side(self.age), ages::grade(self.age));
        Facts {
            area: puzzle.lattice.area,
            extent: puzzle.extent,
            effort: self.squares.effort(&puzzle.clues, self.grade, usual),
            values: Values::default(),
            identity: counts::identity("slant", &puzzle.clues),
            warnings: Vec::new(),
        }
    }

    fn report(&self, _: &Slant, _: Placement) -> impl Serialize {
        json!({ "rows": self.squares.rows, "cols": self.squares.cols, "grade": self.grade })
    }

    fn data(&self, puzzle: &Slant) -> impl Serialize {
        let (clues, solution) = (puzzle.clues.to_rows(), verify::written(&puzzle.lines));
        json!({ "grade": self.grade, "clues": clues, "solution": solution })
    }

    fn text(&self, puzzle: &Slant) -> Option<String> {
        Some(counts::as_text(&puzzle.clues))
    }

    fn carrier(&self, _: Size) -> Carrier {
        let most = self.squares.rows.min(self.squares.cols) / 2;
        Carrier { most, devices: vec![Device::Own] }
    }

    fn hide(&self, puzzle: &Slant, share: &Share, rng: &mut Rng) -> Result<Hiding, Problem> {
        Ok(Hiding { has_dark_tokens: true, ..letter_spots::hide(&puzzle.spots(), share, rng)? })
    }

    fn read_back(&self, puzzle: &Slant, hiding: &Hiding) -> Result<Vec<Found>, Problem> {
        letter_spots::read(&puzzle.spots(), hiding)
    }

    #[cfg(test)]
    fn sabotage(&self, puzzle: &mut Slant) {
        puzzle.lines.cells[0] ^= true;
    }
}
