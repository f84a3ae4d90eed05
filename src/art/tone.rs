//! Recolours art: paled to lie under walls, or as outlines to colour in.

use std::sync::Arc;

use image::RgbImage;

use super::SIDE;
use crate::geometry::{Affine, Region, Shape, polyline};
use crate::scene::{Color, Item};

/// Paled art is never darker than this grey, so that no eye takes it for a wall.
pub const DARKEST_PALE: f64 = 0.68;
/// Art is colourful if more than this share of it has more than this chroma.
const TRACE: f64 = 0.004;
const GREY: f64 = 0.12;
const SLATE: Color = Color([0x30, 0x58, 0xb0]);
const TOFFEE: Color = Color([0xc8, 0x8a, 0x3c]);

pub fn recolor(items: &[Item], change: &impl Fn(Color) -> Color) -> Vec<Item> {
    let recolored = |item: &Item| match item.clone() {
        Item::Fill { path, color, even_odd } => Item::Fill { path, color: change(color), even_odd },
        Item::Stroke { path, color, width } => Item::Stroke { path, color: change(color), width },
        Item::Text { run, color } => Item::Text { run, color: change(color) },
        Item::Image { pixels, area } => {
            Item::Image { pixels: Arc::new(recolor_pixels(&pixels, change)), area }
        }
        Item::Group { transform, clip, items } => {
            Item::Group { transform, clip, items: recolor(&items, change) }
        }
        Item::Stamp { transform, art } => Item::moved(transform, recolor(&art, change)),
    };
    items.iter().map(recolored).collect()
}

/// Works out each of 64 levels a channel once, and not each of millions of pixels. Every change
/// here narrows the range, so the steps do not show.
fn recolor_pixels(pixels: &RgbImage, change: &impl Fn(Color) -> Color) -> RgbImage {
    let (mut pixels, mut known) = (pixels.clone(), vec![None; 1 << 18]);
    for pixel in pixels.pixels_mut() {
        let levels = pixel.0.map(|channel| channel >> 2);
        let slot = levels.iter().fold(0, |slot, &level| slot << 6 | usize::from(level));
        pixel.0 = known[slot]
            .get_or_insert_with(|| change(Color(levels.map(|level| level << 2 | level >> 4))))
            .0;
    }
    pixels
}

/// Art in one shade of grey takes `tint`, since paled black is a dreary grey.
pub fn paled(items: &[Item], tint: Color) -> Vec<Item> {
    let colourful = has_coloured_pixels(items)
        || colours(items).iter().any(|&(color, share)| chroma(color) > GREY && share > TRACE);
    let mut shades = items.iter().filter_map(|item| match item {
        Item::Fill { color, .. } if color.luma() < 0.97 => Some(color),
        _ => None,
    });
    let keeps_own =
        colourful || shades.next().is_some_and(|first| shades.any(|other| other != first));
    let deep = with_luma(tint, 0.8);
    recolor(items, &|color| {
        if keeps_own { pale(color) } else { deep.mix(Color::WHITE, color.luma() * 0.9) }
    })
}

/// Only as pale as it must be, since a child's lines are thin and their colours light already.
pub fn faded(items: &[Item]) -> Vec<Item> {
    recolor(items, &|color| {
        let luma = color.luma();
        shifted(color, luma.max(DARKEST_PALE + 0.02 + 0.15 * luma), 1.0)
    })
}

/// A pen's thin lines are lost in any average.
fn has_coloured_pixels(items: &[Item]) -> bool {
    const SAMPLE_STEP: usize = 101;
    let mut found = false;
    for item in items {
        item.walk(Affine::IDENTITY, &mut |item, _| {
            if let Item::Image { pixels, .. } = item {
                let samples = pixels.as_chunks::<3>().0.iter().step_by(SAMPLE_STEP);
                let coloured = samples.clone().filter(|&&pixel| chroma(Color(pixel)) > GREY);
                found |= coloured.count() as f64 > TRACE * samples.len() as f64;
            }
        });
    }
    found
}

/// The average of the colours, by the area that each covers.
pub fn average(items: &[Item]) -> Color {
    let stir = |(mixed, weight): (Color, f64), (color, share): (Color, f64)| {
        (mixed.mix(color, share / (weight + share)), weight + share)
    };
    colours(items).into_iter().filter(|(_, share)| *share > 0.0).fold((Color::WHITE, 0.0), stir).0
}

/// Each fill becomes white with an edge of `ink`, apart from small dark details.
pub fn outlined(items: &[Item], ink: Color, width: f64) -> Vec<Item> {
    let outline = |item: &Item| match item {
        Item::Fill { path, color, even_odd } => {
            let shape = Region::of_path(path, *even_odd);
            let detail = color.luma() < 0.33 && shape.area() < SIDE * SIDE / 70.0;
            let color = if detail { ink } else { Color::WHITE };
            // A page of line art may hold dozens of small pictures. They need few points, and the
            // same points twice compress to once.
            let rings = shape.rings().iter().map(|ring| polyline::simplify(ring, width / 10.0));
            let edge = polyline::to_path(rings);
            vec![Item::fill(&edge, color), Item::stroke(edge, ink, width)]
        }
        Item::Group { clip: Some(edge), .. } => {
            let faint = recolor(std::slice::from_ref(item), &|color| {
                Color::WHITE.mix(ink, (1.0 - color.luma()) * 0.4)
            });
            faint.into_iter().chain([Item::stroke(edge.clone(), ink, width)]).collect()
        }
        other => vec![other.clone()],
    };
    items.iter().flat_map(outline).collect()
}

/// The same hue at another lightness, as vivid as the gamut allows up to 3.5 times its chroma.
pub fn with_luma(color: Color, luma: f64) -> Color {
    shifted(color, luma, 3.5)
}

/// Darkened without growing more vivid, if it is lighter than `luma`.
pub fn no_lighter_than(color: Color, luma: f64) -> Color {
    shifted(color, color.luma().min(luma), 1.25)
}

/// Lightened with white, if it is darker than `luma`.
pub fn no_darker_than(color: Color, luma: f64) -> Color {
    color.mix(Color::WHITE, ((luma - color.luma()) / (1.0 - color.luma())).max(0.0))
}

fn pale(color: Color) -> Color {
    let (Color([r, g, b]), luma) = (color, color.luma());
    // Lightened as they are, dark greys look dirty and browns turn pink. So they lean blue, and to toffee.
    let neutral = (1.0 - chroma(color) * 5.0).max(0.0) * (1.0 - luma);
    let is_brown = r > g && g > b && chroma(color) < 0.56;
    let brown =
        if is_brown { (1.0 - neutral) * ((0.72 - luma) * 4.0).clamp(0.0, 1.0) } else { 0.0 };
    let leaning = color.mix(SLATE, neutral * 0.45).mix(TOFFEE, brown * 0.5);
    shifted(leaning, (DARKEST_PALE + 0.01 + 0.2 * luma).max(luma + 0.25 * (1.0 - luma)), 0.85)
}

fn shifted(color: Color, luma: f64, most_gain: f64) -> Color {
    let away = color.0.map(|channel| f64::from(channel) / 255.0 - color.luma());
    let headroom = |away: f64| if away > 0.0 { (1.0 - luma) / away } else { luma / away.abs() };
    let gain = away.map(headroom).into_iter().fold(most_gain, f64::min);
    Color(away.map(|away| ((luma + away * gain) * 255.0).round() as u8))
}

fn chroma(Color([r, g, b]): Color) -> f64 {
    f64::from(r.max(g).max(b) - r.min(g).min(b)) / 255.0
}

/// Each colour with the share of a picture's square that it covers, hidden parts included.
fn colours(items: &[Item]) -> Vec<(Color, f64)> {
    let mut found = Vec::new();
    for item in items {
        item.walk(Affine::IDENTITY, &mut |item, _| match item {
            Item::Fill { path, color, .. } => {
                found.push((*color, path.area().abs() / (SIDE * SIDE)))
            }
            Item::Image { pixels, .. } => {
                let swatches = image::imageops::thumbnail(&**pixels, 12, 12);
                found.extend(swatches.pixels().map(|pixel| (Color(pixel.0), 1.0 / 144.0)));
            }
            _ => {}
        });
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_paled_colour_is_dark_enough_to_be_a_wall() {
        let steps = || (0..=255).step_by(15);
        for color in
            steps().flat_map(|r| steps().flat_map(move |g| steps().map(move |b| Color([r, g, b]))))
        {
            assert!(pale(color).luma() >= DARKEST_PALE, "{color:?}");
        }
    }
}
