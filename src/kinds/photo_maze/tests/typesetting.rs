//! The page looks ruled and not traced, says what it shows, and is true to the photo.

use super::{Camera, Drawing};
use crate::age::Age;
use crate::art::library;
use crate::geometry::{Point, Rect, Region, Size, Vec2, heading, polyline, square};
use crate::kinds::photo_maze::{KIND, PhotoMaze, PhotoMazeRecipe, Reading, Settings};
use crate::model::{Phrase, Words};
use crate::puzzle::{self, Medium, Recipe, Style};
use crate::scene::{Color, Item, Scene};
use crate::seed::Seed;

const FRAME: Size = Size::new(190.0, 190.0);

fn recipe_for(sheet: &Scene, camera: Camera) -> PhotoMazeRecipe {
    PhotoMazeRecipe::new(camera.shoot(sheet).into(), "photo.jpg".into(), Age(7))
}

fn make(recipe: &PhotoMazeRecipe) -> PhotoMaze {
    puzzle::make(recipe, &Medium::bare(FRAME), Seed::new("")).unwrap()
}

/// Every wall is one pen wide, on a square grid of `cells` by `cells`, and joined to the border.
fn assert_ruled(maze: &PhotoMaze, cells: u32) {
    let pen = maze.walls.thickness();
    let grid = maze.walls.bounds().inset(-pen / 2.0);
    assert!((grid.width() / grid.height() - 1.0).abs() < 0.005, "{grid:?}");
    let line = |i: u32| {
        let at = grid.origin() + grid.size().to_vec2() * (f64::from(i) / f64::from(cells));
        let ends = [[(at.x, grid.y0), (at.x, grid.y1)], [(grid.x0, at.y), (grid.x1, at.y)]];
        ends.map(|ends| Region::around(&ends.map(Point::from), pen / 2.0 + 0.1))
    };
    let astray = maze.walls.minus(&Region::union_of((0..=cells).flat_map(line)));
    assert!(astray.area() < 0.5, "ink off the grid in {:?}", astray.bounds());
    assert_eq!(maze.walls.parts().len(), 2, "only the route should part the walls");
}

#[test]
fn a_wobbly_drawing_seen_from_an_angle_is_printed_on_a_square_grid() {
    for index in 0..3 {
        let seed = Seed::new("ruled").derive(index);
        assert_ruled(&make(&recipe_for(&Drawing::new(8, seed).scene(), Camera::shaky(seed))), 8);
    }
}

#[test]
fn pictures_specks_and_strokes_that_run_off_are_left_out() {
    let seed = Seed::new("litter");
    let mut drawing = Drawing::new(10, seed);
    drawing.strokes.push(vec![Point::new(182.0, 22.0), Point::new(198.0, 8.0)]);
    let speck = drawing.route[5] + Vec2::new(3.0, 3.0);
    let (mut sheet, style) = (drawing.scene(), Style { line_art: true, ..Style::default() });
    sheet
        .items
        .push(style.picture(&library::find("owl").unwrap(), Rect::new(80.0, 3.0, 100.0, 23.0)));
    sheet.items.extend(style.centred("Start", Point::new(32.0, 14.0), 9.0, Color::BLACK));
    sheet.items.push(Item::fill(square(speck, 1.5), Color::BLACK));
    assert_ruled(&make(&recipe_for(&sheet, Camera::steady(seed))), 10);
}

#[test]
fn a_solid_picture_on_the_border_neither_bends_nor_breaks_it() {
    let seed = Seed::new("blots");
    let mut sheet = Drawing::new(10, seed).scene();
    for centre in [(62.0, 12.0), (192.0, 100.0), (140.0, 192.0)] {
        sheet.items.push(Item::fill(square(Point::from(centre), 20.0), Color::BLACK));
    }
    assert_ruled(&make(&recipe_for(&sheet, Camera::steady(seed))), 10);
}

#[test]
fn round_walls_are_printed_round() {
    let (seed, centre) = (Seed::new("rings"), Point::new(102.0, 102.0));
    let at = |ring: u32, degrees: u32| {
        centre + heading(f64::from(degrees).to_radians()) * (16.0 * f64::from(ring))
    };
    let arc = |ring: u32| (0..=360 - 60 / ring).map(|turn| at(ring, 130 * ring + turn)).collect();
    let spoke = |ring: u32| vec![at(ring, 130 * ring + 60), at(ring + 1, 130 * ring + 60)];
    let strokes = (1..=5).map(arc).chain((1..5).map(spoke)).collect();
    let sheet = Drawing { strokes, ..Drawing::new(10, seed) }.scene();
    let camera = Camera::steady(seed);
    let mut recipe = recipe_for(&sheet, camera);
    let ends = [at(5, 284), centre].map(|end| Some(camera.view(&sheet).apply(end)));
    [recipe.settings.start, recipe.settings.finish] = ends;

    let maze = make(&recipe);
    let area = maze.walls.bounds();
    let rim = Region::disc(area.center(), area.width() / 2.0);
    let outermost = maze.walls.minus(&Region::disc(area.center(), area.width() / 2.0 - 4.0));
    assert!(maze.walls.minus(&rim.offset(0.8)).is_empty(), "{area:?}");
    assert!(outermost.area() > 0.9 * rim.perimeter() * maze.walls.thickness());
    assert_eq!(maze.ends_within(), [false, true]);
}

#[test]
fn the_instruction_names_the_marks_that_the_page_shows() {
    let seed = Seed::new("marks");
    let (drawing, camera) = (Drawing::new(6, seed), Camera::steady(seed));
    let (sheet, last) = (drawing.scene(), drawing.route.len() - 1);
    let mut recipe = recipe_for(&sheet, camera);
    let names = [
        ("en", ["arrow", "dot", "star"]),
        ("es", ["flecha", "punto", "estrella"]),
        ("fr", ["flèche", "point", "étoile"]),
        ("de", ["Pfeil", "Punkt", "Stern"]),
    ];
    for [dot, star] in [[false, false], [false, true], [true, false], [true, true]] {
        let steps = [if dot { 4 } else { 0 }, if star { last - 4 } else { last }];
        [recipe.settings.start, recipe.settings.finish] =
            steps.map(|step| Some(camera.view(&sheet).apply(drawing.route[step])));
        let maze = make(&recipe);
        assert_eq!(maze.ends_within(), [dot, star]);
        let values = recipe.facts(&maze).values;
        for (code, names) in names {
            let file = KIND.words.iter().find(|file| file.contains(&format!("[words.{code}]")));
            let table: toml::Table = file.unwrap().parse().unwrap();
            let (own, words) =
                (&table["words"][code], Words { code: code.into(), ..Words::default() });
            for text in [&own["photo_story"], &own["photo_story_nameless"], &own["photo_task"][0]] {
                let said = words.fill(&Phrase::parse(text.as_str().unwrap()).unwrap(), &values);
                let says = |name| crate::model::whole_words(&said, name).next().is_some();
                assert_eq!(names.map(says), [!dot, dot, star], "{said}");
            }
        }
    }
}

#[test]
fn a_page_that_lacks_a_wall_of_the_photo_is_refused_with_the_place() {
    let seed = Seed::new("likeness");
    let (drawing, camera) = (Drawing::new(8, seed), Camera::steady(seed));
    let read = |drawing: &Drawing| {
        let photo = image::load_from_memory(&camera.shoot(&drawing.scene())).unwrap().into_rgb8();
        Reading::of(&photo, &Settings::default()).unwrap()
    };
    let assert_refused = |maze: &PhotoMaze, reading: &Reading, why: &str, wall: &[Point]| {
        let message = maze.hold_to_photo(reading).unwrap_err().message;
        let (said, place) = message.split_once(" near ").unwrap();
        let (x, y) = place.split_once(',').unwrap();
        let to_sheet = camera.view(&drawing.scene()).inverse();
        let place = to_sheet.apply(Point::new(x.parse().unwrap(), y.parse().unwrap()));
        assert!(said.contains(why), "{message}");
        assert!(
            polyline::resample(wall, 1.0).iter().any(|at| at.distance(place) < 3.0),
            "{message}"
        );
    };
    let page = |drawing: &Drawing| make(&recipe_for(&drawing.scene(), camera));

    let mut barred = drawing.clone();
    barred.strokes.push(drawing.bar(drawing.route.len() / 2));
    assert_refused(
        &page(&drawing),
        &read(&barred),
        "route would cross",
        &barred.strokes[drawing.strokes.len()],
    );

    // The middle of a long wall far from the route, so that the answer is still the shortest way.
    let middle = |stroke: &[Point]| stroke[stroke.len() / 2];
    let remoteness =
        |stroke: &[Point]| drawing.route.iter().map(|at| at.distance(middle(stroke)) as u32).min();
    let mut breached = drawing.clone();
    let long = (0..drawing.strokes.len()).filter(|&i| drawing.strokes[i].len() > 50);
    let wall =
        breached.strokes.remove(long.max_by_key(|&i| remoteness(&drawing.strokes[i])).unwrap());
    breached.strokes.extend([wall[..22].to_vec(), wall[39..].to_vec()]);
    let mut recipe = recipe_for(&breached.scene(), camera);
    let ends = [0, drawing.route.len() - 1].map(|step| drawing.route[step]);
    [recipe.settings.start, recipe.settings.finish] =
        ends.map(|end| Some(camera.view(&drawing.scene()).apply(end)));
    assert_refused(&make(&recipe), &read(&drawing), "leave out a wall", &wall[22..39]);
}
