//! One page's mosaic, as the rest of the compiler sees it.

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::subjects::Subject;
use super::{Clues, Shading, ages, draw, generate, verify};
use crate::age::Age;
use crate::diagnostic::Problem;
use crate::geometry::{Circle, Rect, Size};
use crate::model::{Space, Values};
use crate::puzzle::{
    Carrier, Device, Facts, Found, Hiding, Medium, Panel, Placement, Recipe, Setback, Share, Style,
    View,
};
use crate::scene::Item;
use crate::seed::{Rng, Seed};
use crate::toolkit::counts;
use crate::toolkit::grade::Grade;
use crate::toolkit::lattice::{Lattice, Position};
use crate::toolkit::letter_spots::{self, Spot};
use crate::toolkit::squares::Squares;
use crate::units::{Mm, Pitches};

/// In the key, a square holds a number of the smallest type, and the label a word of it.
const LEAST_ANSWER_SQUARE: Mm = Mm(3.3);
const LEAST_ANSWER: Mm = Mm(38.0);
/// The scene keeps clear of this many. The rest are seldom needed.
const LIKELY_SUBJECTS: usize = 2;
/// The radius of a secret's letter, which leaves a rim of its square to shade.
const TOKEN: Pitches = Pitches(0.38);

#[derive(Serialize)]
pub struct MosaicRecipe {
    pub squares: Squares,
    pub grade: Grade,
    pub age: Age,
    /// It shows the first that can have the grade.
    pub subjects: Vec<Subject>,
    /// Whether the spec chose the picture, which may then come more than once.
    pub is_named: bool,
    /// In the example, the clue whose block is pointed out.
    pub framed: Option<Position>,
    /// Printed where the child writes what the picture is.
    pub question: String,
    pub tip: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Mosaic {
    pub clues: Clues,
    pub shading: Shading,
    /// Its place among the recipe's.
    pub subject: usize,
    pub lattice: Lattice,
    pub extent: Rect,
}

pub fn squares((rows, cols): (usize, usize), age: Age) -> Squares {
    let (least, largest) = (ages::least_square(age), ages::largest_square(age));
    Squares { rows, cols, margins: draw::margins(rows, cols), least, largest }
}

impl MosaicRecipe {
    fn hints(&self) -> Vec<Panel> {
        self.tip.iter().cloned().map(Panel::Hint).collect()
    }
}

impl Mosaic {
    /// A secret's letters stand in squares without a number, and count if those are shaded.
    fn spots(&self) -> Vec<Spot> {
        let Self { clues, shading, lattice, .. } = self;
        let spot = |at| Spot {
            circle: Circle::new(lattice.centre(at), TOKEN.of(lattice.pitch)),
            counts: shading[at],
            // Away from the outline, the middle is likely shaded and the margin white.
            is_obvious: shading.beside(at).all(|other| shading[other] == shading[at]),
        };
        clues.positions().filter(|&at| clues[at].is_none()).map(spot).collect()
    }
}

impl Recipe for MosaicRecipe {
    type Puzzle = Mosaic;

    fn space(&self) -> Space {
        let answer = self.squares.size_at(LEAST_ANSWER_SQUARE).max_side();
        Space {
            puzzle: self.squares.size_at(self.squares.least),
            miniature: Mm(answer.max(LEAST_ANSWER.mm())),
        }
    }

    fn generate(&self, medium: &Medium, seed: Seed, _attempt: u32) -> Result<Mosaic, Setback> {
        let Self { squares: Squares { rows, cols, .. }, grade, age, .. } = *self;
        let (lattice, extent) =
            self.squares.lay(medium, &self.hints()).map_err(Setback::Hopeless)?;
        let (share, rng) = (ages::clue_share(age, grade), &mut seed.rng());
        let made = self.subjects.iter().enumerate().find_map(|(i, subject)| {
            Some((i, generate::puzzle(subject, (rows, cols), grade, share, rng)?))
        });
        let (subject, (mut clues, shading)) = made.ok_or_else(|| {
            let message = format!("this picture makes no {grade} mosaic of {rows}x{cols}");
            Setback::Unlucky(Problem::new(message).hint("try a larger `size` or an easier `grade`"))
        })?;
        if let Some(at) = self.framed {
            clues[at] = Some(shading.block(at).filter(|&other| shading[other]).count() as u8);
        }
        Ok(Mosaic { clues, shading, subject, lattice, extent })
    }

    fn shares_page(&self) -> bool {
        true
    }

    fn fingerprint(&self) -> impl Serialize {
        self
    }

    fn verify(&self, puzzle: &Mosaic, _: &Medium) -> Result<(), Problem> {
        verify::verify(&puzzle.clues, &puzzle.shading, self.grade)
    }

    fn draw(&self, puzzle: &Mosaic, view: View, style: &Style) -> Vec<Item> {
        draw::draw(self, puzzle, view, style)
    }

    fn panels(&self, _: &Mosaic) -> Vec<Panel> {
        self.hints()
    }

    fn facts(&self, puzzle: &Mosaic) -> Facts {
        let usual = (ages::side(self.age), ages::grade(self.age));
        Facts {
            area: puzzle.lattice.area,
            extent: puzzle.extent,
            effort: self.squares.effort(&puzzle.clues, self.grade, usual),
            values: Values::default(),
            identity: match self.is_named {
                true => counts::identity("mosaic", &puzzle.clues),
                false => format!("mosaic of {}", self.subjects[puzzle.subject].name),
            },
            warnings: Vec::from_iter(self.subjects[puzzle.subject].doubt.clone()),
        }
    }

    fn sought(&self) -> Vec<String> {
        self.subjects
            .iter()
            .take(LIKELY_SUBJECTS)
            .map(|subject| subject.name.replace('-', " "))
            .collect()
    }

    fn report(&self, puzzle: &Mosaic, _: Placement) -> impl Serialize {
        let Squares { rows, cols, .. } = self.squares;
        let picture = &self.subjects[puzzle.subject].name;
        json!({ "rows": rows, "cols": cols, "grade": self.grade, "picture": picture })
    }

    fn data(&self, puzzle: &Mosaic) -> impl Serialize {
        #[derive(Serialize)]
        struct Data<'a> {
            grade: Grade,
            picture: String,
            clues: Vec<&'a [Option<u8>]>,
            solution: Vec<Vec<u8>>,
        }
        Data {
            grade: self.grade,
            picture: self.subjects[puzzle.subject].name.clone(),
            clues: puzzle.clues.to_rows(),
            solution: verify::written(&puzzle.shading),
        }
    }

    fn text(&self, puzzle: &Mosaic) -> Option<String> {
        Some(counts::as_text(&puzzle.clues))
    }

    fn carrier(&self, _: Size) -> Carrier {
        let most = (self.squares.rows.min(self.squares.cols) + 1) / 3;
        Carrier { most, devices: vec![Device::Own] }
    }

    fn hide(&self, puzzle: &Mosaic, share: &Share, rng: &mut Rng) -> Result<Hiding, Problem> {
        letter_spots::hide(&puzzle.spots(), share, rng)
    }

    fn read_back(&self, puzzle: &Mosaic, hiding: &Hiding) -> Result<Vec<Found>, Problem> {
        letter_spots::read(&puzzle.spots(), hiding)
    }

    #[cfg(test)]
    fn sabotage(&self, puzzle: &mut Mosaic) {
        // Nothing is then said of the top left square.
        puzzle.clues.block((0, 0)).for_each(|at| puzzle.clues[at] = None);
    }
}
