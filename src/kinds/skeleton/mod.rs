//! The least that makes a kind: a sum to finish. Copy this folder to start another.
//!
//! It is registered in tests alone, where it is held to all that the real kinds are.

use rand::RngExt;
use serde::{Deserialize, Serialize};

use crate::diagnostic::{Diagnostic, Problem};
use crate::geometry::{Rect, Size};
use crate::model::{Space, Values};
use crate::options::{Options as _, form, options};
use crate::puzzle::{
    Carrier, Content, Context, Device, Example, Facts, Found, Hiding, Kind, Medium, Placement,
    Recipe, Setback, Share, Style, View, words,
};
use crate::scene::Item;
use crate::seed::{Rng, Seed};
use crate::toolkit::marked::{self, Blank};
use crate::units::Mm;

pub const KIND: Kind = Kind {
    name: "skeleton",
    about: "A sum to finish.",
    keys: Options::keys,
    read: |table, context| context.read(table, content),
    words: words!(),
    later_words: &[],
    page_blanks: &[],
    puzzle_blanks: &["most"],
    example: |_| Ok(Example::new(SumRecipe { most: 3 }, "sum_example_title", "sum_example")),
    solve: None,
};

const FIGURE: Size = Size::new(80.0, 24.0);
const BLANK: Rect = Rect::new(57.0, 1.0, 79.0, 23.0);
const DIGITS: Mm = Mm(12.0);

options! {
    struct Options {
        /// The largest number that is added.
        most: Option<u32> = form::count(2..=99).optional("The age's"),
    }
}

fn content(options: Options, context: &Context) -> Result<Content, Diagnostic> {
    let most = options.most.unwrap_or(context.age.pick([3, 4, 5, 9, 20, 50, 99, 99, 99, 99]));
    Ok(Content::new(SumRecipe { most }, "sum_title", "sum_story", context))
}

struct SumRecipe {
    most: u32,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Sum {
    terms: [u32; 2],
    solution: u32,
}

impl Sum {
    fn blanks(&self) -> Vec<Blank> {
        vec![Blank { area: BLANK, answer: self.solution.to_string() }]
    }
}

impl Recipe for SumRecipe {
    type Puzzle = Sum;

    fn space(&self) -> Space {
        Space { puzzle: FIGURE, miniature: Mm(25.0) }
    }

    fn generate(&self, _: &Medium, seed: Seed, _attempt: u32) -> Result<Sum, Setback> {
        let mut rng = seed.rng();
        let terms = [(); 2].map(|()| rng.random_range(1..=self.most));
        Ok(Sum { terms, solution: terms[0] + terms[1] })
    }

    fn shares_page(&self) -> bool {
        true
    }

    fn fingerprint(&self) -> impl Serialize {
        self.most
    }

    fn verify(&self, sum: &Sum, _: &Medium) -> Result<(), Problem> {
        if sum.solution.checked_sub(sum.terms[0]) != Some(sum.terms[1]) {
            return Err(Problem::new("the answer is wrong"));
        }
        Ok(())
    }

    fn draw(&self, sum: &Sum, view: View, style: &Style) -> Vec<Item> {
        let [a, b] = sum.terms;
        let mut items =
            style.centred(&format!("{a} + {b} ="), (26.0, 12.0).into(), DIGITS.mm(), style.ink);
        items.push(Item::stroke(BLANK.to_rounded_rect(3.0), style.ink, style.line(0.5)));
        if view == View::Answer {
            items.extend(style.centred(
                &sum.solution.to_string(),
                BLANK.center(),
                DIGITS.mm(),
                style.route,
            ));
        }
        items
    }

    fn facts(&self, sum: &Sum) -> Facts {
        Facts {
            area: FIGURE.to_rect(),
            extent: FIGURE.to_rect(),
            effort: f64::from(sum.solution) / f64::from(2 * self.most),
            values: Values::default().with("most", self.most),
            identity: format!("{:?}", sum.terms),
            warnings: Vec::new(),
        }
    }

    fn report(&self, sum: &Sum, _: Placement) -> impl Serialize {
        *sum
    }

    fn data(&self, sum: &Sum) -> impl Serialize {
        *sum
    }

    fn carrier(&self, _: Size) -> Carrier {
        Carrier { most: 1, devices: vec![Device::Code { longest: 3 }] }
    }

    fn hide(&self, sum: &Sum, share: &Share, rng: &mut Rng) -> Result<Hiding, Problem> {
        let totals = (2..=2 * self.most).map(|total| total.to_string());
        marked::hide(sum.blanks(), totals.collect(), share, rng)
    }

    fn read_back(&self, sum: &Sum, hiding: &Hiding) -> Result<Vec<Found>, Problem> {
        marked::read(&sum.blanks(), hiding)
    }

    #[cfg(test)]
    fn sabotage(&self, sum: &mut Sum) {
        sum.solution += 1;
    }
}
