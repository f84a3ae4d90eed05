//! The solver follows the known route, or refuses and says why.

use image::{GrayImage, Luma};

use super::{Camera, Drawing, disagreement};
use crate::art::bitmap;
use crate::diagnostic::Problem;
use crate::export::png;
use crate::geometry::{Circle, Point, Rect, Vec2, polyline};
use crate::kinds::photo_maze::{Reading, Settings};
use crate::scene::{Color, Item, Scene};
use crate::seed::Seed;

pub fn solve(file: &[u8], settings: &Settings) -> Result<Vec<Point>, Problem> {
    Reading::of(&bitmap::on_white(bitmap::decode(file, "photo")?), settings)?.route_on_photo()
}

/// A drawing with things added to its sheet, and a camera.
struct Shot {
    drawing: Drawing,
    extras: Vec<Item>,
    camera: Camera,
    settings: Settings,
}

impl Shot {
    fn new(name: &str) -> Self {
        let (seed, settings) = (Seed::new(name), Settings::default());
        Self {
            drawing: Drawing::new(9, seed),
            extras: vec![],
            camera: Camera::steady(seed),
            settings,
        }
    }

    fn sheet(&self) -> Scene {
        let mut sheet = self.drawing.scene();
        // Under the walls, and over the paper.
        sheet.items.splice(1..1, self.extras.clone());
        sheet
    }

    fn in_photo(&self, point: Point) -> Option<Point> {
        Some(self.camera.view(&self.sheet()).apply(point))
    }

    fn add_line(&mut self, line: &[Point], strength: f64) {
        let color = self.drawing.paper.mix(self.drawing.ink, strength);
        self.extras.push(Item::stroke(polyline::to_path([line]), color, self.drawing.pen));
    }

    /// In millimetres on the sheet.
    fn route(&self) -> Result<Vec<Point>, Problem> {
        let route = solve(&self.camera.shoot(&self.sheet()), &self.settings)?;
        Ok(self.camera.view(&self.sheet()).inverse().apply_all(&route))
    }

    #[track_caller]
    fn assert_solved(&self) {
        let route = self.route().unwrap_or_else(|problem| panic!("{problem:?} {:?}", self.camera));
        let strays = disagreement(&route, &self.drawing.route) / self.drawing.pitch;
        assert!(strays < 0.5, "strays by {strays} cells with {:?}", self.camera);
    }

    #[track_caller]
    fn assert_refused(&self, reason: &str) {
        let problem = self.route().expect_err("a refusal");
        assert!(problem.message.contains(reason) && problem.hint.is_some(), "{problem:?}");
    }
}

#[test]
fn shaky_photos_of_any_pen_are_solved() {
    let pens = [
        ([20, 20, 20], [250, 250, 250], 0.1),
        ([165, 165, 170], [245, 245, 240], 0.06),
        ([240, 200, 20], [250, 250, 250], 0.2),
        ([235, 235, 225], [35, 70, 50], 0.12),
    ];
    for (index, (ink, paper, weight)) in pens.into_iter().cycle().take(12).enumerate() {
        let seed = Seed::new("shaky").derive(index);
        let plain = Drawing::new(6 + index, seed);
        let drawing =
            Drawing { ink: Color(ink), paper: Color(paper), pen: weight * plain.pitch, ..plain };
        Shot { drawing, camera: Camera::shaky(seed), ..Shot::new("") }.assert_solved();
    }
}

#[test]
fn a_frame_and_arrows_in_the_gaps_are_not_walls() {
    let mut shot = Shot::new("frame");
    shot.extras.push(Item::stroke(Rect::new(8.0, 8.0, 196.0, 196.0), shot.drawing.ink, 1.5));
    for end in [shot.drawing.route[0], *shot.drawing.route.last().unwrap()] {
        let half = Vec2::new(0.0, 6.0);
        shot.extras.extend(crate::puzzle::Style::default().arrow(
            end - half,
            end + half,
            Color::BLACK,
        ));
    }
    shot.assert_solved();
}

#[test]
fn graph_paper_is_not_walls() {
    let mut shot = Shot::new("squared");
    for at in (1..34).map(|line| f64::from(line) * 6.0) {
        for line in [[(at, 0.0), (at, 204.0)], [(0.0, at), (204.0, at)]] {
            let path = polyline::to_path([line.map(Point::from)]);
            shot.extras.push(Item::stroke(path, Color([170, 200, 225]), 0.35));
        }
    }
    shot.assert_solved();
}

#[test]
fn a_faint_wall_is_not_a_short_cut() {
    let mut shot = Shot::new("faint");
    let is_inner = |stroke: &Vec<Point>| polyline::length(stroke) < 100.0;
    let inner = shot.drawing.strokes.extract_if(.., |stroke| is_inner(stroke));
    let (faint, firm): (Vec<_>, Vec<_>) = inner.enumerate().partition(|(index, _)| index % 3 == 0);
    shot.drawing.strokes.extend(firm.into_iter().map(|(_, stroke)| stroke));
    faint.iter().for_each(|(_, stroke)| shot.add_line(stroke, 0.33));
    shot.assert_solved();
}

#[test]
fn a_solid_block_is_not_paper() {
    let mut shot = Shot::new("block");
    let route = shot.drawing.route.clone();
    let centre = Point::new(102.0, 102.0);
    let on_route = route.iter().min_by(|a, b| a.distance(centre).total_cmp(&b.distance(centre)));
    shot.extras.push(Item::fill(crate::geometry::square(*on_route.unwrap(), 50.0), Color([15; 3])));
    shot.assert_refused("not connected");
}

#[test]
fn pinholes_are_not_doors() {
    let mut shot = Shot::new("pinholes");
    shot.drawing = shot.drawing.with_skips();
    shot.assert_solved();
}

#[test]
fn a_blocked_maze_is_refused() {
    let mut shot = Shot::new("blocked");
    let route = shot.drawing.route.clone();
    shot.drawing.strokes.push(shot.drawing.bar(route.len() / 2));
    shot.assert_refused("not connected");
    shot.settings.start = shot.in_photo(route[1]);
    shot.settings.finish = shot.in_photo(route[route.len() - 2]);
    shot.assert_refused("not connected");
}

#[test]
fn a_half_drawn_wall_is_doubted_at_any_sensitivity() {
    let mut shot = Shot::new("doubt");
    shot.add_line(&shot.drawing.bar(shot.drawing.route.len() / 2), 0.52);
    for sensitivity in [None, Some(0.2)] {
        shot.settings.sensitivity = sensitivity;
        let problem = shot.route().expect_err("a refusal").to_string();
        assert!(
            problem.contains("crosses a line") && !problem.contains("sensitivity"),
            "{problem}"
        );
    }
}

#[test]
fn a_closed_maze_needs_its_ends_which_may_be_on_dots() {
    let mut shot = Shot::new("closed");
    let last = shot.drawing.route.len() - 1;
    for (door, inner) in [(0, 1), (last, last - 1)] {
        let (door, inner) = (shot.drawing.route[door], shot.drawing.route[inner]);
        let half = Vec2::new(0.6 * shot.drawing.pitch, 0.0);
        shot.drawing.strokes.push(vec![door - half, door + half]);
        shot.extras
            .push(Item::fill(Circle::new(inner, 0.45 * shot.drawing.pitch), Color([220, 30, 30])));
    }
    shot.assert_refused("no openings");
    shot.drawing.route = shot.drawing.route[1..last].to_vec();
    shot.settings.start = shot.in_photo(shot.drawing.route[0]);
    shot.settings.finish = shot.in_photo(shot.drawing.route[last - 2]);
    shot.assert_solved();
}

#[test]
fn a_third_opening_is_reported_and_given_ends_outside_settle_it() {
    let mut shot = Shot::new("three");
    let is_left_side = |stroke: &Vec<Point>| stroke.iter().all(|point| point.x < 27.0);
    let side = shot.drawing.strokes.iter().position(is_left_side).unwrap();
    let side = shot.drawing.strokes.remove(side);
    let cell = side.len() / 9;
    shot.drawing.strokes.extend([side[..5 * cell + 4].to_vec(), side[6 * cell + 4..].to_vec()]);
    shot.assert_refused("3 possible openings");
    let (last, out) = (shot.drawing.route.len() - 1, Vec2::new(0.0, 12.0));
    shot.drawing.route[0] -= out;
    shot.drawing.route[last] += out;
    shot.settings.start = shot.in_photo(shot.drawing.route[0]);
    shot.settings.finish = shot.in_photo(shot.drawing.route[last]);
    shot.assert_solved();
}

#[test]
fn one_opening_leads_to_the_middle_only_if_that_is_marked() {
    let (mut shot, centre) = (Shot::new("rings"), Point::new(102.0, 102.0));
    let ring = |(radius, door): (f64, f64)| {
        let gap = 7.0 / radius;
        let angle =
            |step| door + gap + f64::from(step) / 100.0 * (std::f64::consts::TAU - 2.0 * gap);
        (0..=100).map(|step| centre + crate::geometry::heading(angle(step)) * radius).collect()
    };
    shot.drawing.strokes =
        [(80.0, 0.0), (65.0, 2.5), (50.0, 5.0), (35.0, 1.0), (20.0, 4.0)].map(ring).into();
    shot.assert_refused("no goal that is marked");
    shot.extras.push(Item::fill(Circle::new(centre, 5.0), shot.drawing.ink));
    let route = shot.route().unwrap();
    assert!(route[0].distance(centre + Vec2::new(80.0, 0.0)) < 5.0, "{:?}", route[0]);
    assert!(route[route.len() - 1].distance(centre) < 5.0);
}

#[test]
fn a_crop_chooses_between_two_mazes() {
    let [left, right] = [12, 7].map(|cells| Drawing::new(cells, Seed::new("pair")));
    let mut sheet = left.scene();
    let shift = Vec2::new(sheet.size.width, 0.0);
    sheet.items.push(Item::moved(crate::geometry::Affine::translate(shift), right.scene().items));
    sheet.size.width *= 2.0;
    let crop = Some(Rect::new(408.0, 0.0, 816.0, 408.0));
    let file = png::encode(&png::render(&sheet, 2.0));
    let route = solve(&file, &Settings { crop, ..Settings::default() }).unwrap();
    let route: Vec<_> = route.iter().map(|p| p.midpoint(Point::ZERO) - shift).collect();
    assert!(disagreement(&route, &right.route) < right.pitch / 2.0);
}

#[test]
fn corridors_of_one_pixel_are_followed() {
    let rows = [
        "#.#######",
        "#.#.....#",
        "#.#.###.#",
        "#...#...#",
        "#####.###",
        "#.....#.#",
        "#.#####.#",
        "#.......#",
        "#######.#",
    ];
    let is_wall = |x: u32, y: u32| rows[y as usize].as_bytes()[x as usize] == b'#';
    let picture = GrayImage::from_fn(9, 9, |x, y| Luma([if is_wall(x, y) { 0 } else { 255 }]));
    let photo = bitmap::on_white(picture.into());
    let route = Reading::of(&photo, &Settings::default()).unwrap().route_on_photo().unwrap();
    assert!(polyline::resample(&route, 0.05).iter().all(|p| !is_wall(p.x as u32, p.y as u32)));
    assert!(route[0].y < 1.0 && route[route.len() - 1].y > 8.0, "{route:?}");
}

#[test]
fn pictures_without_a_maze_are_refused() {
    let mut blank = Shot::new("blank");
    blank.drawing.strokes.clear();
    assert!(blank.route().is_err());
    for (width, height) in [(1, 1), (1, 500), (3000, 2), (7, 7), (200, 200)] {
        let speckle = |x: u32, y: u32| {
            Luma([((x * 7919 + y * 104_729) % 251 * (x % 13 + y % 7) % 256) as u8])
        };
        let photo = bitmap::on_white(GrayImage::from_fn(width, height, speckle).into());
        let route = Reading::of(&photo, &Settings::default()).and_then(|reading| reading.route);
        assert!(route.is_err(), "{width} by {height}");
    }
}
