//! The `[colors]` of a template or a theme.

use crate::diagnostic::Problem;
use crate::model::Colors;
use crate::options::{Field, Table};
use crate::scene::Color;

/// Lumas, from 0 for black to 1 for white.
const LIGHTEST_INK: f64 = 0.4;
const LIGHTEST_ROUTE: f64 = 0.6;
const DARKEST_TINT: f64 = 0.7;

pub fn read_colors(table: &Table) -> Vec<(&'static str, Vec<Color>)> {
    let keys = [
        "ink",
        "route",
        "detour",
        "start",
        "finish",
        "star",
        "cover",
        "cover_ground",
        "cover_name",
        "cover_title",
        "tints",
    ];
    let read = |key: &'static str| {
        let field = table.get(key)?;
        Some((key, if key == "tints" { field.list(color)? } else { vec![color(field)?] }))
    };
    keys.into_iter().filter_map(read).collect()
}

pub fn set_color(colors: &mut Colors, key: &str, values: &[Color]) {
    let slot = match key {
        "ink" => &mut colors.ink,
        "route" => &mut colors.route,
        "detour" => &mut colors.detour,
        "start" => &mut colors.start,
        "finish" => &mut colors.finish,
        "star" => &mut colors.star,
        "cover" => &mut colors.cover,
        "cover_ground" => &mut colors.cover_ground,
        "cover_name" => &mut colors.cover_name,
        "cover_title" => &mut colors.cover_title,
        _ => return colors.tints = values.to_vec(),
    };
    *slot = values[0];
}

/// Walls and answers must be dark and tints pale, or a verified puzzle could print unreadably.
fn color(field: Field) -> Option<Color> {
    let typed = field.text()?.trim();
    // The # of a hexadecimal colour may be left out.
    let css = [typed, &format!("#{typed}")].map(|css| css.parse::<svgtypes::Color>().ok());
    let Some(css) = css.into_iter().flatten().find(|css| css.alpha == u8::MAX) else {
        return field.mistyped("a solid colour", "\"#1b2f4b\"");
    };
    let color = Color([css.red, css.green, css.blue]);
    match field.key {
        "ink" if color.luma() > LIGHTEST_INK => field.fail(
            Problem::new("this colour is too light for walls and text").hint("choose a darker one"),
        ),
        "route" | "detour" if color.luma() > LIGHTEST_ROUTE => field.fail(
            Problem::new("an answer in this colour would not show").hint("choose a darker one"),
        ),
        "tints" if color.luma() < DARKEST_TINT => field.fail(
            Problem::new("this tint is too dark to lie behind text").hint("choose a paler one"),
        ),
        _ => Some(color),
    }
}
