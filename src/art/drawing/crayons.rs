//! Sorts a drawing's ink into lines, and areas that are coloured in.

use super::Paper;
use crate::art::subject::{Planes, difference};
use crate::pixels::{Grid, Mask};
use crate::scene::Color;

/// Lengths are in the picture's units. Strokes within twice this of each other are one scribble.
const STREAK: f64 = 1.6;
/// Half of the narrowest coloured area. Anything thinner is a line.
const AREA: f64 = 4.5;
/// On colouring, a line is darker than this share of what lies within this reach.
const DARKER: (f32, f64) = (0.6, 6.0);
/// A crayon's grain is averaged this far.
const GRAIN: f64 = 2.2;
/// In levels: colours nearer than this are one crayon, pressed harder or softer.
const ONE_CRAYON: u8 = 58;
/// A line's colour is averaged this far, since compression smears it.
const PEN: f64 = 2.0;
/// A faint line is deepened until it takes this much of the light that it takes most of.
const FAINTEST_LINE: f32 = 0.75;
/// Blur and compression drain a thin line's colour.
const VIVID: f32 = 1.3;
/// Of the figure. With less colouring, it is a drawing of lines.
const COLOURED_IN: f64 = 0.15;
const MOST_CRAYONS: usize = 8;
/// The least of the colouring that a crayon does. Less is where two of them meet.
const LEAST_SHARE: f64 = 0.02;

pub struct Crayons {
    /// With eyes, dots and other small marks.
    pub lines: Mask,
    pub areas: Vec<(Color, Mask)>,
    pub is_coloured_in: bool,
    /// Everywhere, how much of each channel's light the nearest line takes.
    pub pens: Planes<f32>,
}

impl Crayons {
    pub fn of(paper: &Paper) -> Self {
        let streak = STREAK * paper.unit;
        let scribbled = paper.ink.inverted().opened(streak).inverted();
        let coloured = scribbled.opened(AREA * paper.unit);

        let [red, green, blue] = &paper.colours;
        // By the strongest channel, so that no pure colour is dark beside another.
        let value =
            red.zip(green, f32::max).zip(blue, f32::max).map(|it| (it * 255.0) as u8).softened();
        let reach = (DARKER.1 * paper.unit) as usize;
        let around = value.lowest(1).highest(reach).lowest(reach);
        let dark = value.zip(&around, |own, around| f32::from(own) < DARKER.0 * f32::from(around));
        let lines = paper.ink.without(&coloured.grown(streak)).or(&dark.and(&paper.ink));

        let (wax, reach) = (coloured.without(&lines), (GRAIN * paper.unit) as usize);
        let even = paper.colours.each_ref().map(|it| it.extended_from(&wax).averaged(reach));
        let colour = |pixel: usize| even.each_ref().map(|plane| (plane[pixel] * 255.0) as u8);
        let palette = palette(wax.pixels().step_by(29).map(colour).collect());
        let mut nearest: Grid<Option<usize>> = wax.like(None);
        for pixel in coloured.pixels() {
            nearest[pixel] =
                (0..palette.len()).min_by_key(|&i| difference(palette[i], colour(pixel)));
        }
        let area = |(i, &colour): (usize, &[u8; 3])| {
            (Color(colour), nearest.map(|own| own == Some(i)).opened(streak))
        };
        let is_coloured_in = coloured.count() as f64 >= COLOURED_IN * paper.shape.count() as f64;
        Self {
            is_coloured_in,
            pens: pens(paper, &lines),
            lines,
            areas: palette.iter().enumerate().map(area).collect(),
        }
    }
}

fn pens(paper: &Paper, lines: &Mask) -> Planes<f32> {
    let reach = (PEN * paper.unit) as usize;
    let mut pens = paper
        .colours
        .each_ref()
        .map(|it| it.map(|level| 1.0 - level).extended_from(lines).averaged(reach));
    for pixel in 0..lines.cells.len() {
        let taken = pens.each_ref().map(|plane| plane[pixel]);
        let most = taken.into_iter().fold(f32::EPSILON, f32::max);
        for (plane, own) in pens.iter_mut().zip(taken) {
            plane[pixel] = (1.0 - (1.0 - own / most) * VIVID).max(0.0) * most.max(FAINTEST_LINE);
        }
    }
    pens
}

/// The commonest colour, then the commonest that is unlike it, and so on.
fn palette(mut samples: Vec<[u8; 3]>) -> Vec<[u8; 3]> {
    const TRIED: usize = 60;
    let (least, mut palette) = (LEAST_SHARE * samples.len() as f64, Vec::new());
    while palette.len() < MOST_CRAYONS {
        let near =
            |colour, levels| samples.iter().filter(|&&it| difference(it, colour) < levels).count();
        let tried = samples.iter().copied().step_by(samples.len() / TRIED + 1);
        let best = tried.max_by_key(|&colour| near(colour, ONE_CRAYON / 3));
        let Some(best) = best.filter(|&best| near(best, ONE_CRAYON) as f64 > least) else { break };
        samples.retain(|&other| difference(other, best) >= ONE_CRAYON);
        palette.push(best);
    }
    palette
}
