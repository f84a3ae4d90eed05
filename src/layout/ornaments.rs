//! Small drawings that pages share.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use rand::RngExt;

use crate::geometry::{BezPath, Circle, Line, Point, Rect, heading, polyline};
use crate::scene::{Color, Item};
use crate::seed::Seed;

/// Thick enough for every printer.
pub const HAIRLINE: f64 = 0.35;

/// A gentle wave along the middle of `strip`, as tall as the strip.
pub fn wave(strip: Rect, wavelength: f64, phase: f64) -> Vec<Point> {
    let steps = (strip.width() / wavelength * 32.0).ceil() as usize;
    let point = |i: usize| {
        let x = strip.x0 + strip.width() * i as f64 / steps as f64;
        Point::new(
            x,
            strip.center().y + strip.height() / 2.0 * heading(TAU * x / wavelength + phase).y,
        )
    };
    (0..=steps).map(point).collect()
}

/// The area between a wave and the level `y`.
pub fn band(wave: &[Point], y: f64) -> BezPath {
    let corners = [Point::new(wave[wave.len() - 1].x, y), Point::new(wave[0].x, y), wave[0]];
    polyline::to_path([[wave, &corners].concat()])
}

/// A star with soft points.
pub fn star(centre: Point, radius: f64, fill: Color, edge: Color) -> [Item; 2] {
    let corner = |i: u8| {
        centre
            + heading(f64::from(i % 10) * PI / 5.0 - FRAC_PI_2)
                * radius
                * if i.is_multiple_of(2) { 0.92 } else { 0.47 }
    };
    let outline = polyline::to_path([(0..=10).map(corner).collect::<Vec<_>>()]);
    [Item::fill(outline.clone(), fill), Item::stroke(outline, edge, (0.14 * radius).max(HAIRLINE))]
}

/// A line to write on.
pub fn rule(left: f64, right: f64, y: f64, color: Color) -> Item {
    Item::stroke(Line::new((left, y), (right, y)), color, HAIRLINE)
}

/// Dots and stars strewn over `area`, apart from each other and off whatever `is_taken` claims.
pub fn confetti(
    area: Rect,
    unit: f64,
    color: Color,
    hollow: bool,
    is_taken: impl Fn(Circle) -> bool,
) -> Vec<Item> {
    let mut rng = Seed::new("confetti").rng();
    let mut dots: Vec<Circle> = Vec::new();
    for _ in 0..(area.area() / (unit * unit) / 110.0) as usize {
        let centre = Point::new(
            area.x0 + rng.random::<f64>() * area.width(),
            area.y0 + rng.random::<f64>() * area.height(),
        );
        let dot = Circle::new(centre, rng.random_range(1.6..4.6) * unit);
        if !is_taken(dot) && dots.iter().all(|other| (other.center - centre).length() > 21.0 * unit)
        {
            dots.push(dot);
        }
    }
    let fill = if hollow { Color::WHITE } else { color };
    let draw = |(i, dot): (usize, Circle)| match i % 3 {
        0 => star(dot.center, dot.radius.max(3.2 * unit), fill, color),
        _ => [Item::fill(dot, fill), Item::stroke(dot, color, HAIRLINE)],
    };
    dots.into_iter().enumerate().flat_map(draw).collect()
}

/// The horizontal slice of `area` between two shares of its height.
pub fn slice(area: Rect, from: f64, to: f64) -> Rect {
    Rect::new(area.x0, area.y0 + from * area.height(), area.x1, area.y0 + to * area.height())
}

/// The vertical slice of `area` between two shares of its width.
pub fn column(area: Rect, from: f64, to: f64) -> Rect {
    Rect::new(area.x0 + from * area.width(), area.y0, area.x0 + to * area.width(), area.y1)
}
