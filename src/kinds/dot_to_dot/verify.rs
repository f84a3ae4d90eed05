//! Joins the dots as a child would, from the labels alone, and judges what comes of it.

use super::ages::Measures;
use super::figure::{Figure, Ruler, distance_from, distance_to, enters};
use super::recipe::DotsRecipe;
use crate::diagnostic::Problem;
use crate::geometry::{Line, Point, polyline};

/// Every other dot is more than this many times as far as a label's own, by middle and by edge.
const OWNERSHIP: f64 = 1.35;
/// In ems: the most from a dot's edge to its label, and the least between labels, across and down.
const FURTHEST: f64 = 0.7;
const BETWEEN: (f64, f64) = (0.4, 0.15);
/// The least paper between a label and a line, in millimetres.
const PAPER: f64 = 0.1;
/// Of all that the joined outline or the picture covers, the least that both do.
const LIKENESS: f64 = 0.84;
/// The most of the outline that is printed: of a picture that the theme chose, and of the spec's.
pub const MOST_READY: [f64; 2] = [0.5, 0.8];

pub fn verify(recipe: &DotsRecipe, figure: &Figure) -> Result<(), Problem> {
    let (count, measures) = (figure.dots.len(), figure.measures());
    let fewest = if recipe.is_exact { recipe.dots } else { 3 };
    need((fewest..=recipe.dots).contains(&count), "there are too many dots, or too few")?;
    need(figure.labels.len() == count, "dots and labels differ in number")?;
    need(joined_by_labels(recipe, figure, &measures)? == figure.dots, "the labels lead astray")?;
    labels_are_clear(recipe, figure, &measures)?;
    line_is_simple(figure, &measures)?;

    let unfit = |fault: &str| {
        Problem::new(format!("with {count} dots, {fault}"))
            .hint("use more `dots`, or a plumper `shape` that is all in one piece")
    };
    if likeness(recipe, figure) < LIKENESS {
        return Err(unfit("the line would not look like this picture"));
    }
    if figure.ready_share() > MOST_READY[usize::from(recipe.is_named)] {
        return Err(unfit("most of this picture would have to be printed ready-drawn"));
    }
    Ok(())
}

fn need(holds: bool, otherwise: &str) -> Result<(), Problem> {
    if holds { Ok(()) } else { Err(Problem::new(otherwise)) }
}

/// Seeks each label in turn, and takes the dot that is plainly nearest to it.
fn joined_by_labels(
    recipe: &DotsRecipe,
    figure: &Figure,
    measures: &Measures,
) -> Result<Vec<Point>, Problem> {
    let find = |turn: usize| {
        let text = recipe.counting.label(turn);
        let label = figure.labels.iter().find(|label| label.text == text);
        let area = label.ok_or_else(|| Problem::new(format!("there is no label {text}")))?.area;
        let far = |dot: Point| [area.center().distance_squared(dot).sqrt(), distance_to(area, dot)];
        let all: Vec<_> = figure.dots.iter().map(|&dot| far(dot)).collect();
        let own = (0..all.len()).min_by(|&a, &b| all[a][0].total_cmp(&all[b][0])).unwrap_or(0);
        let is_further =
            |other: usize| [0, 1].iter().all(|&by| all[other][by] > OWNERSHIP * all[own][by]);
        need(
            (0..all.len()).all(|other| other == own || is_further(other)),
            "a label could belong to another dot",
        )?;
        need(
            all[own][1] < measures.reach(own) + FURTHEST * measures.em,
            "a label is far from its dot",
        )?;
        need((0..all.len()).all(|dot| all[dot][1] > measures.reach(dot)), "a label touches a dot")?;
        Ok(figure.dots[own])
    };
    (0..figure.dots.len()).map(find).collect()
}

fn labels_are_clear(
    recipe: &DotsRecipe,
    figure: &Figure,
    measures: &Measures,
) -> Result<(), Problem> {
    const ROUNDING: f64 = 0.001;
    let mut ruler = Ruler::new(&recipe.face);
    let line: Vec<_> = polyline::segments(&figure.line()).collect();
    let details: Vec<_> =
        figure.ready.strokes().flat_map(|line| polyline::segments(line)).collect();
    for (i, label) in figure.labels.iter().enumerate() {
        let spare = label.area.size() - ruler.extent(&label.text, measures.em).size();
        need(spare.min_side() > -ROUNDING, "a label is larger than its place")?;
        need(figure.area.contains_rect(label.area), "a label is off the figure")?;
        let apart = label.area.inflate(BETWEEN.0 * measures.em, BETWEEN.1 * measures.em);
        need(
            figure.labels[..i].iter().all(|other| !apart.overlaps(other.area)),
            "two labels touch",
        )?;
        let is_near = |stroke: &Line| {
            let reach = measures.pen / 2.0 + PAPER;
            // The corners of the wider box are further off than `reach`.
            enters(*stroke, label.area.inflate(reach, 0.0))
                || enters(*stroke, label.area.inflate(0.0, reach))
        };
        need(!line.iter().any(is_near), "a label lies on the line to come")?;
        let is_blotted = figure.ready.blots.iter().any(|blot| blot.contains(label.area.center()));
        need(!is_blotted && !details.iter().any(is_near), "a label touches a printed detail")?;
    }
    Ok(())
}

fn line_is_simple(figure: &Figure, measures: &Measures) -> Result<(), Problem> {
    let steps: Vec<_> = polyline::segments(&figure.line()).collect();
    let parts = |a: Line, b: Line| {
        (a.p1 - a.p0).cross(b.p0 - a.p0) * (a.p1 - a.p0).cross(b.p1 - a.p0) < 0.0
    };
    for (i, &step) in steps.iter().enumerate() {
        let dot = step.p0;
        need(figure.area.contains(dot), "a dot is off the figure")?;
        need(
            !figure.ready.blots.iter().any(|blot| blot.contains(dot)),
            "a dot is lost in a detail",
        )?;
        for (_, &other) in steps.iter().enumerate().filter(|&(j, _)| j != i) {
            need(
                dot.distance_squared(other.p0).sqrt() > 0.9 * measures.gap,
                "two dots are too close",
            )?;
            if other.p1 != dot {
                let is_clear = distance_from(other, dot) > measures.reach(i) + measures.pen / 2.0;
                need(is_clear, "the line runs through a dot out of its turn")?;
                need(!(parts(step, other) && parts(other, step)), "the line crosses itself")?;
            }
        }
    }
    Ok(())
}

/// From 0 to 1.
pub fn likeness(recipe: &DotsRecipe, figure: &Figure) -> f64 {
    /// In the picture's own units.
    const TOLERANCE: f64 = 0.1;
    const CRACK: f64 = 1.2;
    // Holes and cracks are printed, and need not be joined.
    let whole =
        recipe.picture.silhouette().rough_offset(CRACK, TOLERANCE).rough_offset(-CRACK, TOLERANCE);
    let picture = whole.without_holes().transformed(figure.placing);
    let joined = figure.ready.joined(&figure.dots).without_holes();
    let both = joined.within(&picture).area();
    both / (joined.area() + picture.area() - both)
}
