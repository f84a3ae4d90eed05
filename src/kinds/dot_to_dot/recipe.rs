//! All that shapes one dot-to-dot.

use std::sync::Arc;

use serde::Serialize;
use serde_json::{Value, json};

use super::counting::Counting;
use super::figure::Figure;
use super::{ages, draw, generate, secret, verify};
use crate::age::Age;
use crate::art::{Origin, Picture};
use crate::diagnostic::Problem;
use crate::geometry::Size;
use crate::model::{Space, Values};
use crate::puzzle::{
    Carrier, Device, Facts, Found, Hiding, Medium, Placement, Recipe, Setback, Share, Style, View,
};
use crate::scene::Item;
use crate::seed::{Rng, Seed};
use crate::text::Typeface;
use crate::units::Mm;

const LEAST_ROOM: Size = Size::new(70.0, 70.0);
/// With more dots than this, a picture needs all of the page.
const MOST_IN_A_FRAME: usize = 80;
/// The effort of the age's own number of dots, and what counting in steps or letters adds.
const EFFORT: (f64, f64) = (0.35, 0.25);

#[derive(Clone)]
pub struct DotsRecipe {
    pub picture: Arc<Picture>,
    /// Whether the spec chose the picture.
    pub is_named: bool,
    pub dots: usize,
    /// If not, a short outline gets fewer dots.
    pub is_exact: bool,
    pub counting: Counting,
    pub age: Age,
    /// The labels'.
    pub face: Typeface,
    /// An example must be large enough for its labels to be printed, and an answer need not.
    pub miniature: Mm,
}

impl Recipe for DotsRecipe {
    type Puzzle = Figure;

    fn space(&self) -> Space {
        Space { puzzle: LEAST_ROOM, miniature: self.miniature }
    }

    fn generate(&self, medium: &Medium, seed: Seed, attempt: u32) -> Result<Figure, Setback> {
        let room = medium.room_beside(&[]).map_err(Setback::Hopeless)?;
        generate::generate(self, room, medium.secret.is_some(), attempt, &mut seed.rng())
    }

    fn fingerprint(&self) -> impl Serialize {
        let picture = (self.picture.bounds, self.picture.silhouette(), self.picture.sketch());
        (picture, self.is_named, self.dots, self.is_exact, &self.counting, self.face.fingerprint())
    }

    fn verify(&self, figure: &Figure, _: &Medium) -> Result<(), Problem> {
        verify::verify(self, figure)
    }

    fn draw(&self, figure: &Figure, view: View, style: &Style) -> Vec<Item> {
        draw::draw(figure, &self.picture, view, style)
    }

    fn facts(&self, figure: &Figure) -> Facts {
        let count = figure.dots.len();
        let counting = if matches!(self.counting, Counting::Step(1)) { 0.0 } else { EFFORT.1 };
        let is_given_away = figure.ready_share() > verify::MOST_READY[0];
        let given_away = is_given_away.then(|| {
            Problem::new(format!(
                "over half of this outline is too fine for {count} dots, and is printed"
            ))
            .hint("for more of a surprise, use more `dots` or a plumper `shape`")
        });
        Facts {
            area: figure.area,
            extent: figure.area,
            effort: (EFFORT.0 * count as f64 / ages::dots(self.age) as f64 + counting).min(1.0),
            values: (Values::default().with("count", count))
                .with("first", self.counting.label(0))
                .with("last", self.counting.label(count - 1)),
            // A surprise is one only once, unless the spec asks for that picture.
            identity: match self.is_named {
                true => format!("{:.0?} {}", figure.dots, self.counting.label(0)),
                false => format!("dots of {}", self.picture.name),
            },
            warnings: given_away.into_iter().collect(),
        }
    }

    fn spares_room(&self) -> bool {
        self.dots <= MOST_IN_A_FRAME
    }

    fn sought(&self) -> Vec<String> {
        Vec::from_iter(
            (self.picture.origin != Origin::Lettering).then(|| self.picture.name.clone()),
        )
    }

    fn report(&self, figure: &Figure, at: Placement) -> impl Serialize {
        self.fields(figure, at)
    }

    fn data(&self, figure: &Figure) -> impl Serialize {
        let mut fields = self.fields(figure, Placement::NONE);
        fields["area"] = json!(Placement::NONE.area(figure.area));
        fields["solution"] = json!(Placement::NONE.points(&figure.line()));
        fields
    }

    fn carrier(&self, _: Size) -> Carrier {
        Carrier { most: ages::letters(self.age), devices: vec![Device::Own] }
    }

    fn hide(&self, figure: &Figure, share: &Share, rng: &mut Rng) -> Result<Hiding, Problem> {
        secret::hide(figure, share, rng)
    }

    fn read_back(&self, figure: &Figure, hiding: &Hiding) -> Result<Vec<Found>, Problem> {
        secret::read(figure, hiding)
    }

    #[cfg(test)]
    fn sabotage(&self, figure: &mut Figure) {
        (figure.labels[1].area, figure.labels[3].area) =
            (figure.labels[3].area, figure.labels[1].area);
    }
}

impl DotsRecipe {
    fn fields(&self, figure: &Figure, at: Placement) -> Value {
        let labels = figure.labels.iter();
        let labels = labels.map(|label| json!({ "text": label.text, "area": at.area(label.area) }));
        json!({
            "shape": self.picture.name,
            "dots": at.points(&figure.dots),
            "labels": labels.collect::<Vec<_>>(),
            "likeness": Placement::length(verify::likeness(self, figure)),
            "ready_drawn": Placement::length(figure.ready_share()),
        })
    }
}
