use std::sync::Arc;

use super::*;
use crate::art::{lettering, library};
use crate::text::{Bundled, Typeface};

/// What a Letter page leaves for its puzzle.
pub const FRAME: Size = Size::new(190.0, 200.0);

/// A shape is a library name, a file's path, or lettering after `=`.
pub fn recipe(shape: &str, age: u32, goals: usize) -> MazeRecipe {
    let picture = |name| library::find(name).unwrap();
    let shape = match shape.strip_prefix('=') {
        Some(text) => Arc::new(
            lettering::picture(
                text,
                &Typeface::new(Bundled::Baloo.font(), [Bundled::AndikaBold.font()]),
                FRAME,
            )
            .unwrap(),
        ),
        None if shape.contains('/') => Picture::load(shape.as_ref()).unwrap(),
        None => picture(shape),
    };
    let goals = (goals > 0).then(|| Goals {
        picture: picture("star"),
        count: goals,
        size: None,
        on_route: None,
    });
    MazeRecipe {
        shape,
        age: Age(age),
        dials: Dials::default(),
        turn: None,
        goals,
        start: picture("bee"),
        finish: picture("tulip"),
    }
}
