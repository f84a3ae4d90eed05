//! Draws the library's pictures as a child might, on a sheet of paper.

use rand::RngExt;

use crate::art::Picture;
use crate::geometry::{Affine, Point, Rect, Region, Size, Vec2, fit, heading, polyline, rotation};
use crate::scene::{Color, Item, Scene};
use crate::seed::Rng;

/// In millimetres.
pub const SHEET: Size = Size::new(280.0, 210.0);
const PENS: [[u8; 3]; 5] =
    [[30, 30, 35], [40, 50, 150], [215, 70, 110], [40, 130, 70], [235, 130, 40]];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Medium {
    Pen,
    FaintPencil,
    /// A thick outline with gaps, scribbled in.
    Crayon,
    /// Solid colour, with no outline.
    Paint,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Paper {
    Blank,
    Ruled,
    Squared,
}

#[derive(Clone, Copy, Debug)]
pub struct Hand {
    pub medium: Medium,
    pub paper: Paper,
    pub stick_limbs: bool,
}

/// The ink on a white sheet, and the figure's true shape.
pub fn draw(picture: &Picture, hand: Hand, rng: &mut Rng) -> (Scene, Region) {
    let side = rng.random_range(95.0..if hand.stick_limbs { 115.0 } else { 165.0 });
    let centre = SHEET.to_rect().center() + Vec2::new(rng.random_range(-30.0..30.0), 0.0);
    let place = fit(picture.bounds, Rect::from_center_size(centre, (side, side)));
    let sketch = picture.sketch();
    let body = Region::enclosed_by(std::slice::from_ref(&sketch.outline), false).transformed(place);
    let pen = Color(PENS[rng.random_range(0..PENS.len())]);
    let (color, width, widest_gap) = match hand.medium {
        Medium::FaintPencil => {
            (Color([rng.random_range(175..205); 3]), rng.random_range(0.5..0.8), 2.0)
        }
        Medium::Crayon => (pen.mix(Color::WHITE, 0.2), rng.random_range(1.4..2.8), 6.0),
        _ => (pen, rng.random_range(0.5..1.4), 3.0),
    };
    let art = Item::moved(place, picture.art.to_vec());
    let mut items = match hand.medium {
        Medium::Paint => {
            vec![Item::fill(body.to_path(), pen), Item::clipped(body.to_path(), vec![art])]
        }
        Medium::Crayon => vec![Item::clipped(scribble(&body, rng).to_path(), vec![art])],
        _ => Vec::new(),
    };
    let mut lines = Vec::new();
    if hand.medium != Medium::Paint {
        let inner = sketch
            .lines
            .iter()
            .flatten()
            .take(5)
            .map(|line| line.iter().map(|&p| place * p).collect());
        for line in body.rings().iter().cloned().chain(inner) {
            lines.extend(by_hand(&line, widest_gap, rng));
        }
        items.extend(sketch.blots.iter().map(|blot| Item::fill(place * blot.to_path(), color)));
    }
    let limbs = if hand.stick_limbs { limbs(&body, rng) } else { Vec::new() };
    items.push(Item::stroke(polyline::to_path(lines.iter().chain(&limbs)), color, width));
    let limbs = limbs.iter().map(|limb| Region::around(limb, width / 2.0));
    (Scene::new(SHEET, items), Region::union_of(limbs.chain([body.offset(width / 2.0)])))
}

/// What is printed on the sheet before it is drawn on.
pub fn ruling(paper: Paper, rng: &mut Rng) -> Scene {
    let (pitch, blue) = (rng.random_range(7.0..10.0), Color([150, 175, 215]));
    let blue = blue.mix(Color::WHITE, rng.random_range(0.0..0.5));
    let at = |count: u32| (2..count).map(|i| f64::from(i) * pitch);
    let across = at(30).map(|y| [Point::new(0.0, y), Point::new(SHEET.width, y)]);
    let down = |x| [Point::new(x, 0.0), Point::new(x, SHEET.height)];
    let rows = Item::stroke(polyline::to_path(across), blue, 0.35);
    let items = match paper {
        Paper::Blank => Vec::new(),
        Paper::Ruled => {
            vec![rows, Item::stroke(polyline::to_path([down(28.0)]), Color([225, 120, 130]), 0.45)]
        }
        Paper::Squared => vec![rows, Item::stroke(polyline::to_path(at(40).map(down)), blue, 0.35)],
    };
    Scene::new(SHEET, items)
}

/// Shaky, and lifted from the paper now and then.
fn by_hand(line: &[Point], widest_gap: f64, rng: &mut Rng) -> Vec<Vec<Point>> {
    let phase = rng.random_range(0.0..9.0);
    let shake = |(i, point): (usize, Point)| point + heading(phase + i as f64 / 9.0) * 0.4;
    let points: Vec<_> = polyline::resample(line, 0.5).into_iter().enumerate().map(shake).collect();
    let (mut strokes, mut from) = (Vec::new(), 0);
    while from + 1 < points.len() {
        let to = (from + rng.random_range(80..400)).min(points.len());
        strokes.push(points[from..to].to_vec());
        from = to + (2.0 * rng.random_range(0.0..widest_gap)) as usize;
    }
    strokes
}

fn scribble(body: &Region, rng: &mut Rng) -> Region {
    let turn = Affine::translate(body.bounds().center().to_vec2())
        * rotation(rng.random_range(0.0..180.0));
    let stroke = |i| {
        let ends = [-130.0, 130.0]
            .map(|x| Point::new(x, f64::from(i) * 2.4 + rng.random_range(-0.9..0.9)));
        Region::around(&ends.map(|end| turn * end), 0.9)
    };
    Region::union_of((-50..50).map(stroke)).within(body)
}

/// Two arms and two legs, each with a bend.
fn limbs(body: &Region, rng: &mut Rng) -> Vec<Vec<Point>> {
    let limb = |degrees: f64| {
        let way = heading(degrees.to_radians());
        let root =
            body.points().max_by(|a, b| a.to_vec2().dot(way).total_cmp(&b.to_vec2().dot(way)));
        let root = root.expect("a body has an outline");
        let knee = root + way * rng.random_range(14.0..26.0);
        vec![
            root,
            knee,
            knee + heading((degrees + rng.random_range(-70.0..70.0)).to_radians()) * 8.0,
        ]
    };
    [-20.0, 60.0, 120.0, 200.0].map(limb).into()
}
