//! `kind = "photo-maze"`.

use std::sync::Arc;

use super::{Context, Draft, Kind, maze};
use crate::files;
use crate::geometry::{Point, Rect};
use crate::puzzle::photo_maze::{MOST_MEGABYTES, PhotoMazeRecipe, Settings};
use crate::spec::reader::{Field, Table};
use crate::spec::schema::parts::{Keys, flag, number, numbers, text};

pub const KIND: Kind = Kind {
    name: "photo-maze",
    about: "A maze on paper, traced from a photo of it.",
    keys,
    required: &["photo"],
    read,
    nouns: &["name", "age"],
    numbers: &[],
    example: |setting| Ok(Arc::new(maze::example("camera", false, setting)?)),
    example_words: ["photo_example_title", "photo_example"],
};

fn keys() -> Keys {
    vec![
        ("photo", text("A JPEG, PNG, WebP, GIF, BMP, TIFF or HEIC file.")),
        ("start", numbers("Where the route starts: [x, y] in pixels of the upright photo.", 2)),
        ("finish", numbers("Where the route finishes.", 2)),
        ("sensitivity", number("Higher takes fainter marks for walls.", Settings::SENSITIVITY)),
        ("tidy", number("Higher drops larger specks and shuts wider gaps.", Settings::TIDY)),
        ("invert", flag("Whether the walls are lighter than the ground.")),
        ("crop", numbers("Where to look for the maze: [x, y, width, height].", 4)),
        ("answer_on_photo", flag("Whether the answer key shows the photo itself.")),
    ]
}

pub fn settings(table: &Table) -> Settings {
    let point = |key| table.get(key)?.numbers("[412, 96]").map(|[x, y]| Point::new(x, y));
    let crop = table.get("crop").and_then(|field| field.numbers("[100, 80, 1200, 900]"));
    Settings {
        start: point("start"),
        finish: point("finish"),
        sensitivity: table.get("sensitivity").and_then(|field| field.number(Settings::SENSITIVITY)),
        tidy: table.get("tidy").and_then(|field| field.number(Settings::TIDY)),
        invert: table.get("invert").and_then(Field::flag),
        crop: crop.map(|[x, y, width, height]| Rect::new(x, y, x + width, y + height)),
    }
}

fn read(table: &Table, context: &Context) -> Option<Draft> {
    let settings = settings(table);
    let answer_on_photo = table.get("answer_on_photo").and_then(Field::flag).unwrap_or(false);
    let photo = table.require("photo", "`photo = \"photos/maze.jpg\"`")?;
    let (name, bytes) = (photo.text()?, photo.check(files::read(&photo.path()?, MOST_MEGABYTES))?);

    let mut recipe = PhotoMazeRecipe::new(bytes.into(), name.to_owned(), context.age);
    (recipe.settings, recipe.answer_on_photo) = (settings, answer_on_photo);
    Some(Draft::new(Arc::new(recipe), "photo_title", "photo_story", context))
}
