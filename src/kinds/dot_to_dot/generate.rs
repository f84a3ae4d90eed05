//! From a picture to its figure.

use kurbo::PathSeg;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::ages::Measures;
use super::figure::{Figure, Label, Ready, Ruler, distance_from};
use super::fit::Steps;
use super::options::FEWEST_DOTS;
use super::outline::Outline;
use super::recipe::DotsRecipe;
use super::{labels, ready};
use crate::diagnostic::Problem;
use crate::geometry::{Line, Point, Rect, Region, Size, fit, polyline};
use crate::puzzle::Setback;
use crate::seed::Rng;

/// The paper round the picture, in ems, for the labels.
const MARGIN: f64 = 2.1;
/// The least outline that the age's dots have each, in least gaps. A shorter one gets fewer.
const ROOMY: f64 = 1.17;
/// The share of those dots that is given up with every second attempt, and the most in all.
const GIVEN_UP: (f64, f64) = (0.04, 0.3);
/// When over this many are left, they stop at a round number: a multiple of this.
const ROUNDED: (usize, usize) = (30, 5);
/// How many times dots are moved from places that proved bad.
const REFITS: usize = 6;
/// The way round begins at one of this many of the sharpest corners.
const CORNERS: usize = 4;
/// With more dots than this, it hardly matters where any one stands.
const FEW_DOTS: usize = 50;
/// In widths of the pen.
const SPECK: f64 = 3.0;
/// From a dot to a line that is not its own, in least gaps.
const FROM_OTHER_LINES: f64 = 0.5;

pub fn generate(
    recipe: &DotsRecipe,
    room: Size,
    has_secret: bool,
    attempt: u32,
    rng: &mut Rng,
) -> Result<Figure, Setback> {
    let sketch = recipe.picture.sketch();
    let (mut figure, outline) = laid_out(recipe, recipe.dots, room, has_secret)?;
    let mut count = recipe.dots;
    if !recipe.is_exact {
        let holds = outline.free_length() / (ROOMY * Measures::of(count, room).gap);
        let given_up = (GIVEN_UP.0 * f64::from(attempt / 2)).min(GIVEN_UP.1);
        let holds = if count > FEW_DOTS { holds.min(count as f64) } else { holds };
        count = count.min((holds * (1.0 - given_up)) as usize).max(FEWEST_DOTS as usize);
        if count < recipe.dots && count > ROUNDED.0 {
            count -= count % ROUNDED.1;
        }
    }
    let (measures, mut outline) = (Measures::of(count, room), outline);
    if count != recipe.dots {
        (figure, outline) = laid_out(recipe, count, room, has_secret)?;
    }

    let mut ruler = Ruler::new(&recipe.face);
    let texts: Vec<_> = (0..count).map(|dot| recipe.counting.label(dot)).collect();
    let sizes: Vec<_> = texts.iter().map(|text| ruler.extent(text, measures.em).size()).collect();
    let loose = std::mem::take(&mut figure.ready.limbs);
    let mut steps = Steps::new(&outline, count, measures.gap, rng);
    for _ in 0..REFITS {
        let Some(mut places) = fitted(&outline, &steps, count, rng) else { break };
        let first = first_dot(&outline, &places, rng);
        places.rotate_left(first);
        figure.dots = places.iter().map(|&place| outline.places[place].at).collect();
        figure.ready.limbs = [ready::limbs(&outline, &places), loose.clone()].concat();
        figure.ready.lines = ready::inner_lines(sketch, &figure, outline.stray);
        let tangled = tangled(&figure, &measures);
        let placed = if tangled.is_empty() {
            labels::place(&figure, &sizes, &measures, rng)
        } else {
            Err(tangled)
        };
        match placed {
            Ok(areas) => {
                let label = |(text, area)| Label { text, area };
                figure.labels = texts.into_iter().zip(areas).map(label).collect();
                figure.ready.lines = ready::clear_of_marks(&figure, &measures);
                return Ok(figure);
            }
            Err(stuck) => stuck.into_iter().for_each(|dot| steps.ban(places[dot])),
        }
    }
    let crowded =
        Problem::new(format!("this outline has no room for {count} dots and their labels"));
    Err(Setback::Unlucky(crowded.hint("use fewer `dots`, a plumper `shape` or a larger page")))
}

/// The figure without its dots.
fn laid_out(
    recipe: &DotsRecipe,
    dots: usize,
    room: Size,
    has_secret: bool,
) -> Result<(Figure, Outline), Setback> {
    let (sketch, measures) = (recipe.picture.sketch(), Measures::of(dots, room));
    // A secret's decoys stand outside the picture, however well that fills its box.
    let margin = MARGIN * measures.em + if has_secret { measures.token } else { 0.0 };
    let inner = room.to_rect().inset(-margin);
    if sketch.outline.is_empty() || room.min_side() < 3.0 * margin {
        let problem = Problem::new("there is too little of this picture to put dots on");
        return Err(Setback::Hopeless(problem.hint("use a bolder `shape`, or a larger page")));
    }
    let placing = fit(recipe.picture.bounds, inner);
    let placed = |ring: &Vec<Point>| Vec::from_iter(ring.iter().map(|&point| placing * point));
    let mut blots: Vec<_> = sketch.blots.iter().map(|blot| blot.transformed(placing)).collect();
    // A speck would be taken for a dot, and is too small to be drawn hollow.
    blots.retain(|blot| blot.bounds().size().max_side() > SPECK * measures.pen);
    let outline = Outline::new(&placed(&sketch.outline), &blots, dots, &measures);
    let area: Rect = placing.transform_rect_bbox(recipe.picture.bounds).inset(margin);
    let ready =
        Ready { limbs: sketch.loose.iter().map(placed).collect(), lines: Vec::new(), blots };
    Ok((Figure { room, area, placing, dots: Vec::new(), labels: Vec::new(), ready }, outline))
}

/// The search must be told one dot, and where dots are few, a poor choice shows. So it runs again
/// from the far side of its own answer, which it copies to the near side if the picture is symmetrical.
fn fitted(outline: &Outline, steps: &Steps, count: usize, rng: &mut Rng) -> Option<Vec<usize>> {
    let places = steps.cheapest(corner(outline, steps, rng)?, count)?;
    if count > FEW_DOTS {
        return Some(places);
    }
    let mut steps = steps.clone();
    let middle = outline.middle();
    let aside = |place: usize| outline.places[place].at.x - middle;
    let (start, mut far) = (places[0], places[count / 2]);
    for (&place, twin) in places.iter().zip(outline.mirrored(&places).unwrap_or_default()) {
        if aside(place) * aside(start) < 0.0 {
            [place, twin]
                .into_iter()
                .for_each(|one| steps.favour(one, outline.length / count as f64));
            far = if aside(far) * aside(start) < 0.0 { far } else { place };
        }
    }
    steps.cheapest(far, count)
}

/// A place that deserves a dot, whatever the others do.
fn corner(outline: &Outline, steps: &Steps, rng: &mut Rng) -> Option<usize> {
    let count = outline.places.len();
    // The tip of a whisker is sharp too, but has no free place near it.
    let is_open = |place: usize| {
        let free = |by: &usize| outline.places[(place + by) % count].is_free;
        (1..count / 30).flat_map(|by| [by, count - by]).filter(free).count() > count / 25
    };
    let mut places: Vec<_> = (0..count).filter(|&place| steps.leads_on(place)).collect();
    let merit =
        |place: usize| outline.places[place].sharpness + if is_open(place) { 2.0 } else { 0.0 };
    places.sort_by_cached_key(|&place| std::cmp::Reverse(merit(place).to_bits()));
    places[..CORNERS.min(places.len())].choose(rng).copied()
}

/// One with room for its star, in the upper part of the picture, where a child looks first.
fn first_dot(outline: &Outline, places: &[usize], rng: &mut Rng) -> usize {
    let at = |dot: usize| outline.places[places[dot % places.len()]].at;
    let mut dots: Vec<_> = (0..places.len()).collect();
    dots.sort_by(|&a, &b| at(a).y.total_cmp(&at(b).y));
    dots.truncate(places.len().div_ceil(2));
    let room = |dot: usize| {
        at(dot).distance(at(dot + 1)).min(at(dot).distance(at(dot + places.len() - 1)))
    };
    let scored = dots.into_iter().map(|dot| (room(dot) * rng.random_range(1.0..1.5), dot));
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |best| best.1)
}

/// The dots that lie on or near a blot, or a part of the line that is not their own, and those from
/// which the line crosses itself.
fn tangled(figure: &Figure, measures: &Measures) -> Vec<usize> {
    let line = figure.line();
    let is_crossed = |dot: usize| {
        let own = Line::new(line[dot], line[dot + 1]);
        let is_apart =
            |step: &Line| ![step.p0, step.p1].iter().any(|end| [own.p0, own.p1].contains(end));
        polyline::segments(&line)
            .filter(is_apart)
            .any(|step| !PathSeg::Line(step).intersect_line(own).is_empty())
    };
    let is_tangled = |dot: &usize| {
        let at = figure.dots[*dot];
        let mut others = polyline::segments(&line).filter(|step| step.p0 != at && step.p1 != at);
        let least = (FROM_OTHER_LINES * measures.gap).max(measures.reach(*dot) + measures.pen);
        let is_blotted = |blot: &Region| {
            blot.bounds().inset(measures.star).contains(at)
                && blot.points().any(|edge| edge.distance(at) < measures.reach(*dot))
        };
        others.any(|step| distance_from(step, at) < least)
            || figure.ready.blots.iter().any(is_blotted)
            || is_crossed(*dot)
    };
    (0..figure.dots.len()).filter(is_tangled).collect()
}
