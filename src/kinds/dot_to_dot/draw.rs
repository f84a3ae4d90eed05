//! Draws the dots, their labels and the ready-drawn parts. The answer adds the line and the picture.

use super::figure::{Figure, Ruler};
use crate::art::{Picture, tone};
use crate::geometry::{Affine, BezPath, Circle, FLATNESS, Shape, polyline};
use crate::puzzle::{Style, Symbol, View};
use crate::scene::{Color, Item};

/// As printed, in millimetres: the least width of the answer's line, and the least radius of a dot.
const ANSWER_LINE: f64 = 0.55;
const LEAST_DOT: f64 = 0.4;
/// Of the outline's width.
const INNER_LINE: f64 = 0.8;
/// A blot that is fewer radii across is drawn hollow, so that nobody joins it.
const LIKE_A_DOT: f64 = 4.0;
/// One that is thinner than this share of the outline's width is drawn as a line, or it would not print.
const HAIR: f64 = 0.5;

pub fn draw(figure: &Figure, picture: &Picture, view: View, style: &Style) -> Vec<Item> {
    let (measures, ready, mut items) = (figure.measures(), &figure.ready, Vec::new());
    if view == View::Answer && !style.line_art {
        items.push(colored_in(figure, picture, style));
    }
    for (lines, width) in [(&ready.lines, INNER_LINE * measures.pen), (&ready.limbs, measures.pen)]
    {
        let stroke = Item::stroke(polyline::to_path(lines), style.ink, style.line(width));
        items.extend((!lines.is_empty()).then_some(stroke));
    }
    for blot in &ready.blots {
        let is_hair = blot.thickness() < HAIR * measures.pen;
        items.push(if is_hair || blot.bounds().size().max_side() < LIKE_A_DOT * measures.radius {
            Item::stroke(blot.to_path(), style.ink, style.line(INNER_LINE * measures.pen))
        } else {
            Item::fill(blot.to_path(), style.ink)
        });
    }
    if view == View::Answer {
        let width = style.line(measures.pen.max(ANSWER_LINE / style.zoom));
        items.push(Item::stroke(polyline::to_path([figure.line()]), style.route, width));
    }

    let radius = measures.radius.max(LEAST_DOT / style.zoom);
    let discs = figure.dots[1..].iter().flat_map(|&dot| Circle::new(dot, radius).to_path(FLATNESS));
    items.push(Item::fill(discs.collect::<BezPath>(), style.ink));
    let start = start_color(style);
    let size = measures.star * radius / measures.radius;
    let star = Symbol::Star.outline();
    let reach = star.bounding_box().y0.abs();
    let star = Affine::translate(figure.dots[0].to_vec2()) * Affine::scale(size / reach) * star;
    items.push(Item::fill(star, start));

    // In a small answer they could not be read, and the picture says all.
    if measures.em >= style.smallest_type() {
        let mut ruler = Ruler::new(&style.digits);
        for (dot, label) in figure.labels.iter().enumerate() {
            let off = ruler.extent(&label.text, measures.em).center().to_vec2();
            let color = if dot == 0 { start } else { style.ink };
            items.extend(style.centred(&label.text, label.area.center() - off, measures.em, color));
        }
    }
    items
}

/// The pale picture, cut to the joined outline or eked out to it.
fn colored_in(figure: &Figure, picture: &Picture, style: &Style) -> Item {
    let pale = tone::paled(&picture.art, style.tint);
    let ground = tone::average(&pale);
    let paper = Item::fill(
        picture.silhouette().without_holes().minus(picture.silhouette()).to_path(),
        Color::WHITE,
    );
    let art = Item::moved(figure.placing, [vec![paper], pale].concat());
    Item::clipped(
        figure.ready.joined(&figure.dots).to_path(),
        vec![Item::fill(figure.area, ground), art],
    )
}

/// As dark as a dot must be, in grey too.
fn start_color(style: &Style) -> Color {
    if style.line_art { style.ink } else { tone::no_lighter_than(style.start, 0.42) }
}
