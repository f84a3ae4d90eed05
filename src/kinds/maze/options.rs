//! The keys of `kind = "maze"`.

use std::sync::Arc;

use super::graph::Algorithm;
use super::grid::{FEWEST_SQUARES, MOST_SQUARES};
use super::measures::{Difficulty, Overrides};
use crate::art::Picture;
use crate::diagnostic::Problem;
use crate::options::form::{self, Form};
use crate::options::{Given, options, prose};
use crate::toolkit::lattice::read_size;
use crate::units::Mm;

const MOST_GOALS: u32 = 12;
const MOST_BRIDGES: u32 = 20;

options! {
    pub struct Options {
        /// A picture's outline, a winding road, or a classic grid.
        style: Option<StyleName> =
            form::choice().optional("What the other keys imply; up to age 5, mostly `trail`"),
        /// The maze's outline.
        shape: Option<Arc<Picture>> = form::shape().optional("The theme's next"),
        /// At most 40 letters in place of a shape, such as `"{name}"`.
        text: Option<Given<String>> = form::prose(prose::LONGEST_TITLE).optional(""),
        /// Places where one way passes under another, on a trail or a grid.
        bridges: Option<u32> = form::count(0..=MOST_BRIDGES).optional("2 on a trail from age 7"),
        /// A grid's rows by columns, as in `"20x30"`, up to 40 each. It overrides the age's clear width.
        size: Option<(usize, usize)> =
            form::label().and_then(|typed| size(&typed)).optional("What fills the page"),
        /// Makes a grid a circle, as many corridors across as `size` has rows.
        round: bool = form::switch(false),
        /// What a grid's route draws when it is coloured in.
        reveal: Option<Given<Arc<Picture>>> = form::shape().given().optional(""),
        /// The picture at the entrance.
        start: Option<Arc<Picture>> = form::picture().optional("The theme's").cosmetic(),
        /// The picture at the exit.
        finish: Option<Arc<Picture>> = form::picture().optional("The theme's").cosmetic(),
        /// Things to collect, each in a round room.
        goals: Option<GoalOptions> = goals().optional("On two in three of a theme's own shapes"),
        /// A box to tick for each goal.
        ticks: bool = form::switch(true).cosmetic(),
        /// A nudge within the age.
        difficulty: Difficulty = form::choice().or(Difficulty::Normal, "normal"),
        /// From one layer's wall to the next. This overrides the age's clear width.
        layer_spacing: Option<Mm> = form::millimetres(3.0..=40.0).optional("The age's"),
        /// Between the walls that cross a layer.
        wall_spacing: Option<Mm> = form::millimetres(3.0..=120.0).optional("The age's"),
        /// The thickness of the inner walls. None prints thinner than a printer can hold.
        wall: Option<Mm> = form::millimetres(0.3..=3.0).optional("The age's"),
        /// How the corridors are carved.
        algorithm: Option<Algorithm> = form::choice().optional("The age's"),
        /// Clockwise. 0 keeps the shape upright.
        turn: Option<f64> =
            form::number(-180.0..=180.0, "degrees").optional("Whatever fills the page"),
    }
}

options! {
    #[derive(Clone, Default)]
    pub struct GoalOptions {
        /// What the child collects.
        picture: Option<Arc<Picture>> = form::picture().optional("The theme's"),
        /// How many there are.
        count: Option<u32> = form::count(0..=MOST_GOALS).optional("The age's"),
        /// A room's diameter. It grows if a door would not fit.
        size: Option<Mm> = form::millimetres(8.0..=100.0).optional("20 on Letter"),
        /// `false` puts each goal down a side branch.
        on_route: Option<bool> = form::flag().optional("`true` up to age 5"),
    }
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum StyleName {
    Shape,
    Trail,
    Grid,
}

fn size(typed: &str) -> Result<(usize, usize), Problem> {
    let (rows, cols) = read_size(typed)?;
    if rows.min(cols) < FEWEST_SQUARES || rows.max(cols) > MOST_SQUARES {
        return Err(Problem::new(format!("a grid cannot be {rows}x{cols}"))
            .hint(format!("give it from {FEWEST_SQUARES} to {MOST_SQUARES} rows and columns")));
    }
    Ok((rows, cols))
}

fn goals() -> Form<GoalOptions> {
    let counted = |count| GoalOptions { count, ..GoalOptions::default() };
    form::either(vec![
        form::table(),
        form::flag().map(move |any| counted((!any).then_some(0))),
        form::picture().map(move |picture| GoalOptions { picture: Some(picture), ..counted(None) }),
        form::count(0..=MOST_GOALS).map(move |count| counted(Some(count))),
    ])
}

impl Options {
    pub fn overrides(&self) -> Overrides {
        let Self { layer_spacing, wall_spacing, wall, algorithm, difficulty, .. } = *self;
        Overrides { layer_spacing, wall_spacing, wall, algorithm, difficulty }
    }
}
