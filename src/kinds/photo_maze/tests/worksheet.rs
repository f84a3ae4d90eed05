//! Seeded worksheets: a maze with a known route, among everything that a real one has round it.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Drawing;
use crate::age::Age;
use crate::art::{library, tone};
use crate::geometry::{self, Point, Rect, Size, Vec2, bounds_of, polyline};
use crate::kinds::maze::MazeRecipe;
use crate::puzzle::{self, Medium, Style};
use crate::scene::{Color, Item, Scene};
use crate::seed::{Rng, Seed};
use crate::text::{Bundled, Typeface};

const SHEET: Rect = Rect::new(0.0, 0.0, 260.0, 260.0);
const MAZE: Rect = Rect::new(50.0, 50.0, 210.0, 210.0);
const SHAPES: [&str; 6] = ["turtle", "owl", "red-apple", "red-heart", "teddy", "rocket"];
const ART: [&str; 10] =
    ["bee", "tulip", "owl", "rocket", "crab", "sun", "teddy", "star", "turtle", "red-apple"];
const PENS: [[u8; 3]; 5] = [[15; 3], [15; 3], [40, 52, 128], [120, 120, 125], [150, 40, 120]];
const RED: Color = Color([220, 40, 40]);

/// In millimetres on the sheet.
pub struct Worksheet {
    pub drawing: Drawing,
    /// What was done to it, for a failure's message.
    pub traits: Vec<&'static str>,
    /// The share of the pen's darkness and of its width, for each stroke.
    weights: Vec<(f64, f64)>,
    under: Vec<Item>,
    over: Vec<Item>,
    rng: Rng,
}

impl Worksheet {
    /// Nothing but the maze.
    pub fn plain(mut drawing: Drawing, seed: Seed) -> Self {
        let place = geometry::fit(bounds_of(drawing.strokes.concat()), MAZE);
        let points = drawing.strokes.iter_mut().flatten().chain(&mut drawing.route);
        points.for_each(|point| *point = place * *point);
        drawing.pitch *= place.determinant().sqrt();
        let weights = vec![(1.0, 1.0); drawing.strokes.len()];
        let rng = seed.derive("worksheet").rng();
        Self { drawing, traits: vec![], weights, under: vec![], over: vec![], rng }
    }

    pub fn random(seed: Seed) -> Self {
        let mut rng = seed.derive("choices").rng();
        let shaped = if rng.random_bool(0.3) { shaped_maze(&mut rng, seed) } else { None };
        let drawing = shaped.unwrap_or_else(|| Drawing::new(rng.random_range(6..16), seed));
        let pen = (drawing.pitch * rng.random_range(0.06..0.2)).max(0.8);
        let ink = Color(*PENS.choose(&mut rng).unwrap());
        let mut sheet = Self::plain(Drawing { pen, ink, ..drawing }, seed);
        match rng.random_range(0..10) {
            0 | 1 => sheet.weaken_walls(rng.random_range(0.15..0.5), 1.0),
            2 => sheet.weaken_walls(1.0, (0.25 / pen).max(rng.random_range(0.15..0.4))),
            3 => sheet.rule(),
            _ => {}
        }
        match rng.random_range(0..20) {
            0 => sheet.block(sheet.drawing.route.len() / 2),
            1 => sheet.block(0),
            _ => {}
        }
        for door in 0..2 {
            match rng.random_range(0..5) {
                0 => sheet.add_arrow(door, rng.random_range(-0.5..0.5)),
                1 => sheet.add_word(door, rng.random_range(0.0..0.6)),
                2 | 3 => sheet.add_picture(door, rng.random_range(-0.1..0.6)),
                _ => {}
            }
        }
        for add in [Self::add_title, Self::add_frame, Self::add_clip_art] {
            if rng.random_bool(0.45) {
                add(&mut sheet);
            }
        }
        sheet
    }

    pub fn scene(&self) -> Scene {
        let Drawing { strokes, pen, ink, paper, .. } = &self.drawing;
        let mut walls: Vec<_> = strokes.iter().zip(&self.weights).collect();
        // Faint ink does not cover dark.
        walls.sort_by(|a, b| a.1.0.total_cmp(&b.1.0));
        let walls = walls.into_iter().map(|(stroke, &(darkness, width))| {
            Item::stroke(polyline::to_path([stroke]), paper.mix(*ink, darkness), pen * width)
        });
        let mut items = vec![Item::fill(SHEET, *paper)];
        items.extend(self.under.iter().cloned().chain(walls).chain(self.over.iter().cloned()));
        Scene::new(SHEET.size(), items)
    }

    pub fn has_route(&self) -> bool {
        !self.traits.contains(&"blocked")
    }

    /// A quarter of the shorter walls.
    pub fn weaken_walls(&mut self, darkness: f64, width: f64) {
        self.traits.push(if darkness < 1.0 { "faint" } else { "thin" });
        for (stroke, weight) in self.drawing.strokes.iter().zip(&mut self.weights) {
            if polyline::length(stroke) < 70.0 && self.rng.random_bool(0.25) {
                *weight = (darkness, width);
            }
        }
    }

    /// Walls off the route at one of its points. The first is a door.
    pub fn block(&mut self, step: usize) {
        self.traits.push("blocked");
        let Drawing { strokes, route, pitch, .. } = &mut self.drawing;
        let across = (route[step + 1] - route[step]).turn_90().normalize() * (0.8 * *pitch);
        let at = route[step].lerp(route[step + 1], if step == 0 { 0.0 } else { 0.5 });
        strokes.push(vec![at - across, at + across]);
        self.weights.push((1.0, 1.0));
    }

    pub fn rule(&mut self) {
        self.traits.push("ruled");
        let color = self.drawing.paper.mix(Color([90, 140, 200]), self.rng.random_range(0.2..0.4));
        for y in (1..32).map(|line| f64::from(line) * 8.0) {
            let line = [Point::new(0.0, y), Point::new(SHEET.x1, y)];
            self.under.push(Item::stroke(polyline::to_path([line]), color, 0.3));
        }
    }

    /// A place `distance` outside door 0 or 1.
    fn before(&self, door: usize, distance: f64) -> Point {
        let route = &self.drawing.route;
        let [at, within] = if door == 0 { [0, 1] } else { [route.len() - 1, route.len() - 2] };
        route[at] + (route[at] - route[within]).normalize() * distance
    }

    /// Each `gap` is from the door, in corridors. Below 0, the thing reaches into it.
    pub fn add_arrow(&mut self, door: usize, gap: f64) {
        self.traits.push("arrow");
        let (pitch, length) = (self.drawing.pitch, self.rng.random_range(0.9..1.6));
        let mut ends = [gap + length, gap].map(|along| self.before(door, along * pitch));
        ends.rotate_left(door);
        let color = if self.rng.random_bool(0.5) { RED } else { self.drawing.ink };
        self.over.extend(Style::default().arrow(ends[0], ends[1], color));
    }

    pub fn add_word(&mut self, door: usize, gap: f64) {
        self.traits.push("word");
        let size = self.rng.random_range(7.0..12.0);
        let way = self.before(door, 1.0) - self.before(door, 0.0);
        let half = size * (1.4 * way.x.abs() + 0.4 * way.y.abs());
        let centre = self.before(door, gap * self.drawing.pitch + half);
        if self.is_clear(Rect::from_center_size(centre, (2.6 * size, 0.5 * size))) {
            self.write(["Start", "Finish"][door], centre, size);
        }
    }

    pub fn add_picture(&mut self, door: usize, gap: f64) {
        self.traits.push("picture");
        let side = self.rng.random_range(18.0..34.0);
        let centre = self.before(door, gap * self.drawing.pitch + side / 2.0);
        if self.is_clear(geometry::square(centre, 0.7 * side)) {
            self.draw(centre, side);
        }
    }

    /// Before a door in a bay, a thing would hide the walls opposite.
    fn is_clear(&self, area: Rect) -> bool {
        let mut steps = self.drawing.strokes.iter().flat_map(|line| polyline::resample(line, 1.0));
        !steps.any(|step| area.contains(step))
    }

    pub fn add_title(&mut self) {
        self.traits.push("title");
        let (size, y) = (self.rng.random_range(9.0..16.0), self.rng.random_range(18.0..38.0));
        self.write("Help Bo get home!", Point::new(150.0, y), size);
        self.write("Name ______________", Point::new(90.0, 240.0), 7.0);
    }

    /// Under the title and the pictures, which may touch it.
    pub fn add_frame(&mut self) {
        self.traits.push("frame");
        let (inset, width) = (self.rng.random_range(6.0..24.0), self.rng.random_range(0.6..3.0));
        self.under.push(Item::stroke(SHEET.inset(-inset), self.drawing.ink, width));
    }

    /// Down both sides, where some of it touches the maze.
    pub fn add_clip_art(&mut self) {
        self.traits.push("clip art");
        for _ in 0..self.rng.random_range(2..7) {
            let side = self.rng.random_range(18.0..40.0);
            let out = MAZE.width() / 2.0 + side / 2.0 + self.rng.random_range(-1.0..10.0);
            let x = if self.rng.random_bool(0.5) { out } else { -out };
            let centre = MAZE.center() + Vec2::new(x, self.rng.random_range(-90.0..90.0));
            if (0..2).all(|door| self.before(door, 0.0).distance(centre) > side + 10.0) {
                self.draw(centre, side);
            }
        }
    }

    fn write(&mut self, text: &str, centre: Point, size: f64) {
        let font = [Bundled::Andika, Bundled::Baloo].choose(&mut self.rng).unwrap().font();
        let color = if self.rng.random_bool(0.3) { RED } else { self.drawing.ink };
        let runs = Typeface::new(font, []).centred(text, centre, size);
        self.over.extend(runs.into_iter().map(|run| Item::Text { run, color }));
    }

    /// In colour, or as line art in the maze's own pen.
    fn draw(&mut self, centre: Point, side: f64) {
        let picture = library::find(ART.choose(&mut self.rng).unwrap()).unwrap();
        let place = geometry::fit(picture.bounds, geometry::square(centre, side));
        let width = self.rng.random_range(0.5..1.4) / place.determinant().sqrt();
        let art = if self.rng.random_bool(0.6) {
            picture.art.to_vec()
        } else {
            tone::outlined(&picture.art, self.drawing.ink, width)
        };
        self.over.push(Item::moved(place, art));
    }
}

/// One of bookc's own.
fn shaped_maze(rng: &mut Rng, seed: Seed) -> Option<Drawing> {
    let [shape, start, finish] =
        [SHAPES.choose(rng)?, "bee", "tulip"].map(|name| library::find(name).unwrap());
    let recipe = MazeRecipe::new(shape, Age(rng.random_range(5..9)), [start, finish]);
    let maze = puzzle::make(&recipe, &Medium::bare(Size::new(190.0, 200.0)), seed).ok()?;
    let strokes = maze.walls.strokes().map(|(line, _)| line.to_vec()).collect();
    let route = polyline::resample(&maze.route.direct, maze.pitch / 2.0);
    Some(Drawing { strokes, route, pitch: maze.pitch, ..Drawing::new(2, seed) })
}
