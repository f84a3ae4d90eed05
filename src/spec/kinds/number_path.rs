//! `kind = "number-path"`.

use std::ops::RangeInclusive;
use std::sync::Arc;

use serde_json::json;

use super::{Context, Draft, Kind};
use crate::age::Age;
use crate::art::tone;
use crate::files;
use crate::puzzle::number_path::{Clues, Grade, Grid, NumberPathRecipe, read_grid, read_size};
use crate::spec::reader::{Field, Table};
use crate::spec::schema::parts::{self, Keys};

pub const KIND: Kind = Kind {
    name: "number-path",
    about: "A grid to fill by counting, each number beside the one before.",
    keys,
    required: &[],
    read,
    nouns: &["name", "age"],
    numbers: &[
        "first",
        "second",
        "third",
        "last",
        "step",
        "hint_number",
        "hint_row",
        "hint_column",
    ],
    example: |setting| Ok(Arc::new(NumberPathRecipe::for_age(Age(setting.age.0.clamp(4, 5))))),
    example_words: ["number_example_title", "number_example"],
};

/// The width of a digit at the smallest type that printers take, with some air, in millimetres.
const LEAST_DIGIT: f64 = 2.0;

const STEP: RangeInclusive<u32> = 1..=1000;
const FIRST: RangeInclusive<u32> = 0..=9999;

fn keys() -> Keys {
    use parts::{count, described, flag, label, numbers, one_of, picture, text};
    let holes = json!({ "type": "array", "items": numbers("[row, column], counted from 1.", 2) });
    vec![
        ("size", label("Such as 6, or rows by columns as in \"5x8\". From 2x3 to 15x15.")),
        ("clues", one_of("How many numbers are printed, from most to fewest.", Clues::ALL)),
        ("grade", one_of("The reasoning that it takes, from least to most.", Grade::ALL)),
        ("shape", picture("A picture to fill with squares.")),
        ("holes", described("Squares to leave out.", holes)),
        ("step", count("What each square adds, for skip counting.", STEP)),
        ("first", count("The first number. By default, the step.", FIRST)),
        ("hint", flag("Prints a first step at the foot of the page.")),
        ("grid", text("A puzzle of your own: its rows in triple quotes, or a file's name.")),
    ]
}

fn read(table: &Table, context: &Context) -> Option<Draft> {
    let mistakes = table.mistakes();
    let mut recipe = NumberPathRecipe::for_age(context.age);
    let size = table.get("size").and_then(|field| field.check(read_size(&field.text_or_number()?)));
    (recipe.rows, recipe.cols) = size.unwrap_or((recipe.rows, recipe.cols));
    recipe.clues = table.get("clues").and_then(|field| field.check(field.text()?.parse()));
    recipe.grade = table.get("grade").and_then(|field| field.check(field.text()?.parse()));
    recipe.step = table.get("step").and_then(|field| field.count(STEP)).map_or(1, i64::from);
    recipe.first =
        table.get("first").and_then(|field| field.count(FIRST)).map_or(recipe.step, i64::from);
    recipe.holes = table.get("holes").and_then(|field| field.list(hole)).unwrap_or_default();
    recipe.own_grid = table.get("grid").and_then(|field| own_grid(field, &recipe));
    let shape = table.get("shape").and_then(Field::picture);
    recipe.silhouette = shape.as_ref().map(|shape| shape.silhouette().clone());
    recipe.art =
        shape.map(|shape| tone::paled(&shape.art, context.setting.template.colors.tints[0]));
    let hint = table.get("hint").and_then(Field::flag).unwrap_or(false);
    // A combination can be judged only once its parts are right.
    (table.mistakes() == mistakes).then_some(())?;
    recipe.check().map_err(|problem| table.fail(problem)).ok()?;

    let (rows, cols) =
        recipe.own_grid.as_ref().map_or((recipe.rows, recipe.cols), |grid| (grid.rows, grid.cols));
    let across = rows.max(cols) as f64 * if recipe.silhouette.is_some() { 1.5 } else { 1.0 };
    let digits = recipe.label((rows * cols) as i32).to_string().len().max(2);
    let rule = if recipe.step == 1 { "number_story" } else { "number_story_skipping" };
    let mut draft = Draft::new(Arc::new(recipe), "number_title", rule, context);
    draft.story.push("number_rule");
    Some(Draft {
        hint: hint.then_some("number_hint"),
        least_answer: across * digits as f64 * LEAST_DIGIT,
        ..draft
    })
}

fn hole(field: Field) -> Option<(usize, usize)> {
    let [row, column] = field.numbers("[[2, 2], [3, 4]]")?;
    let counts = [row, column].iter().all(|&n| n >= 1.0 && n.fract() == 0.0);
    counts
        .then(|| (row as usize - 1, column as usize - 1))
        .or_else(|| field.mistyped("rows and columns counted from 1", "[[2, 2], [3, 4]]"))
}

/// The grid itself, over several lines, or the name of a file that holds it.
fn own_grid(field: Field, recipe: &NumberPathRecipe) -> Option<Grid> {
    let typed = field.text()?;
    let text = if typed.trim().contains('\n') {
        typed.to_owned()
    } else {
        field.check(files::read_text(&field.path()?, 1))?
    };
    field.check(read_grid(&text, recipe.first, recipe.step))
}
