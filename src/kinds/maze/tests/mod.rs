mod parts;
mod styles;

use std::sync::Arc;

use rand::RngExt;

use super::figure::{Gate, Ground, Maze, Wall};
use super::graph::Algorithm;
use super::measures::{Difficulty, Overrides};
use super::recipe::Goals;
use super::*;
use crate::age::Age;
use crate::art::{Picture, lettering, library};
use crate::geometry::{Point, Rect, Size, square};
use crate::puzzle::{self, Medium};
use crate::scene::{Color, Item};
use crate::seed::Seed;
use crate::text::{Bundled, Typeface};
use crate::toolkit::corridors::clear_width;
use crate::units::Mm;

/// What a Letter page leaves for its puzzle.
pub const FRAME: Size = Size::new(190.0, 200.0);
pub const MEDIUM: Medium = Medium::bare(FRAME);

/// A shape is a library name, a file's path, or lettering after `=`.
pub fn recipe(shape: &str, age: u32, goals: usize) -> MazeRecipe {
    let picture = |name| library::find(name).unwrap();
    let shape = match shape.strip_prefix('=') {
        Some(text) => Arc::new(
            lettering::picture(
                text,
                &Typeface::new(Bundled::Baloo.font(), [Bundled::AndikaBold.font()]),
                FRAME,
            )
            .unwrap(),
        ),
        None if shape.contains('/') => Picture::load(shape.as_ref()).unwrap(),
        None => picture(shape),
    };
    let goals = (goals > 0).then(|| Goals {
        picture: picture("star"),
        count: goals,
        size: None,
        on_route: None,
        ticks: false,
    });
    MazeRecipe { goals, ..MazeRecipe::new(shape, Age(age), [picture("bee"), picture("tulip")]) }
}

fn made(recipe: &MazeRecipe, seed: &str) -> Maze {
    puzzle::make(recipe, &MEDIUM, Seed::new(seed)).unwrap()
}

fn thin(line: Vec<Point>) -> Wall {
    Wall { line, width: 1.05 }
}

fn flaw(maze: &Maze) -> String {
    verify::verify(maze, &[]).unwrap_err().message
}

/// A wall from one side of the route toward the other that stops `short` of the far wall.
fn wall_across(maze: &Maze, line: &[Point], short: f64) -> Vec<Point> {
    let walls = maze.walls.index(10.0);
    let crossing = |pair: &[Point]| {
        let across = (pair[1] - pair[0]).normalize().turn_90();
        let [left, right] = [across, -across].map(|way| walls.cast(pair[0], way, 0.6 * maze.pitch));
        Some(vec![pair[0] + across * left?.distance, pair[0] - across * (right?.distance - short)])
    };
    line[line.len() / 4..].windows(2).find_map(crossing).unwrap()
}

#[test]
fn random_recipes_give_mazes_that_suit_their_age() {
    let mut rng = Seed::new("property").rng();
    let shapes = ["turtle", "owl", "donut", "rocket", "red-apple", "teddy", "=Sam", "sun", "crab"];
    for case in 0..30 {
        let (shape, age) = (shapes[case % shapes.len()], rng.random_range(3..=12));
        let goals = rng.random_range(0..=if age < 6 { 1 } else { 3 });
        let maze = made(&recipe(shape, age, goals), &case.to_string());
        let label = format!("{shape} at {age}");
        assert!(maze.clear_width >= clear_width(Age(age)).mm(), "{label}");
        // A line of letters is low, and holds decisions in proportion.
        let least = if shape.starts_with('=') { 1 } else { ages::least_decisions(Age(age)) };
        assert!(maze.measured.decisions >= least, "{label}");
        assert!(maze.targets.decisions.contains(&maze.measured.decisions), "{label}");
        assert_eq!(maze.rooms.len(), goals, "{label}");
        assert!(maze.rooms.iter().all(|room| room.on_route == (age <= 5)), "{label}");
        assert!(FRAME.to_rect().inset(1.0).contains_rect(maze.extent()), "{label}");
        let apart = maze.gates[0].middle().distance(maze.gates[1].middle());
        assert!(apart > 0.55 * maze.walls.bounds().size().max_side(), "{label}");
    }
}

#[test]
fn each_algorithm_carves_its_own_maze_with_goals_either_way() {
    let mut routes = Vec::new();
    for &algorithm in <Algorithm as clap::ValueEnum>::value_variants() {
        for on_route in [false, true] {
            let mut recipe = recipe("red-apple", 8, 2);
            recipe.overrides.algorithm = Some(algorithm);
            recipe.goals.as_mut().unwrap().on_route = Some(on_route);
            let maze = made(&recipe, "same");
            assert_eq!(maze.route.detours.len(), if on_route { 0 } else { 2 });
            assert!(!routes.contains(&maze.route.direct), "{algorithm:?}");
            routes.push(maze.route.direct);
        }
    }
}

#[test]
fn the_overrides_move_the_maze() {
    let with =
        |overrides| made(&MazeRecipe { overrides, ..recipe("red-apple", 8, 0) }, "overrides");
    let nudged = |difficulty| with(Overrides { difficulty, ..Overrides::default() });
    let (easier, harder) = (nudged(Difficulty::Easier), nudged(Difficulty::Harder));
    assert!(
        easier.measured.decisions < harder.measured.decisions
            && easier.clear_width > harder.clear_width
    );
    assert_eq!(
        with(Overrides { layer_spacing: Some(Mm(12.0)), ..Overrides::default() }).pitch.round(),
        12.0
    );
}

#[test]
fn a_maze_is_the_same_whatever_was_made_from_its_picture_before() {
    let bytes = |recipe: &MazeRecipe, frame: Size| {
        let maze = puzzle::make(recipe, &Medium::bare(frame), Seed::new("shared")).unwrap();
        postcard::to_allocvec(&maze).unwrap()
    };
    let smaller = FRAME - Size::new(0.0, 15.0);
    for (age, goals, frame) in [(7, 0, FRAME), (7, 2, FRAME), (9, 2, FRAME), (9, 2, smaller)] {
        let shared = recipe("turtle", age, goals);
        puzzle::make(&shared, &Medium::bare(frame), Seed::new("another child")).unwrap();
        // A copy of a picture shares nothing with it.
        let picture = Arc::new(Picture::clone(shared.shape().unwrap()));
        let style = super::recipe::MazeStyle::Shape(shape::ShapeStyle { picture, turn: None });
        assert!(bytes(&shared, frame) == bytes(&MazeRecipe { style, ..shared.clone() }, frame));
    }
}

#[test]
fn effort_comes_out_near_the_age_s_range() {
    for (shape, age) in [("tulip", 10), ("snail", 8), ("rabbit-face", 11), ("pear", 7)] {
        let maze = made(&recipe(shape, age, 0), "effort");
        let (low, high) = maze.targets.effort.clone().into_inner();
        assert!((0.88 * low..1.12 * high).contains(&maze.measured.effort()), "{shape}");
    }
}

#[test]
fn a_hole_stays_a_hole() {
    let maze = made(&recipe("donut", 9, 0), "hole");
    let Ground::Shape(ground) = maze.ground else { panic!() };
    assert_eq!(ground.body.rings().len(), 2);
}

#[test]
fn a_shape_that_fills_the_page_finds_its_doors_at_once() {
    for shape in ["pig-face", "hamburger", "hamster", "clipboard"] {
        for seed in ["a", "b", "c"] {
            assert!(made(&recipe(shape, 4, 0), seed).attempt < 8, "{shape} {seed}");
        }
    }
}

#[test]
fn a_shape_that_cannot_hold_a_maze_says_what_to_try() {
    let problem = puzzle::make(&recipe("paperclip", 3, 12), &MEDIUM, Seed::new("")).err().unwrap();
    assert!(problem.message.contains("12 goal rooms do not fit"), "{}", problem.message);
    assert!(problem.hint.unwrap().contains("fewer"));
}

#[test]
fn sabotaged_mazes_are_rejected() {
    let sound = made(&recipe("red-apple", 7, 1), "sabotage");
    let sabotaged = |change: &dyn Fn(&mut Maze)| {
        let mut maze = sound.clone();
        change(&mut maze);
        flaw(&maze)
    };
    let add = |wall: Vec<Point>| sabotaged(&|maze| maze.walls.0.push(thin(wall.clone())));
    let (direct, detour) = (&sound.route.direct, &sound.route.detours[0].1);

    assert_eq!(
        sabotaged(&|maze| {
            let widest = maze.walls.widest();
            maze.walls.0.retain(|wall| wall.width < widest)
        }),
        "the outer wall has a leak"
    );
    assert_eq!(
        add(wall_across(&sound, direct, 0.0)),
        "there is no way from the entrance to the exit"
    );
    assert_eq!(add(wall_across(&sound, direct, 6.5)), "the way to the exit is too narrow");
    assert_eq!(add(wall_across(&sound, detour, 0.0)), "a goal cannot be reached");
    let midway = direct[direct.len() / 2];
    assert_eq!(add(vec![midway, midway + (0.1, 0.1)]), "there is more than one route");
    assert_eq!(
        sabotaged(&|maze| maze.rooms[0].on_route = true),
        "a goal is not where it should be, on or off the route"
    );
    assert_eq!(sabotaged(&|maze| maze.route.detours.clear()), "the answer misses a goal");
    let short_cut = |maze: &mut Maze| {
        maze.route = route::Route {
            direct: maze.gates.each_ref().map(Gate::middle).to_vec(),
            detours: Vec::new(),
        }
    };
    assert_eq!(sabotaged(&short_cut), "the answer touches a wall");
    assert_eq!(sabotaged(&|maze| maze.gates[0].marker.picture = midway), "a picture covers a wall");

    let mut pinched = sound.clone();
    pinched.walls.0.push(thin(wall_across(&sound, detour, 6.5)));
    (pinched.rooms, pinched.route.detours) = (Vec::new(), Vec::new());
    assert_eq!(flaw(&pinched), "a gap is narrower than the clear width");
}

#[test]
fn dark_art_counts_as_a_wall_and_pale_art_does_not() {
    let maze = made(&recipe("red-apple", 5, 0), "art");
    let (door, midway) = (&maze.gates[1], maze.route.direct[maze.route.direct.len() / 2]);
    let beside_door =
        door.middle().lerp(door.marker.near, 0.2) + (door.ends[0] - door.middle()) * 0.6;
    let verdict = |at: Point, grey: u8, clip: Rect| {
        let dot = Item::fill(crate::geometry::Circle::new(at, 0.5), Color([grey; 3]));
        verify::verify(&maze, &[Item::clipped(clip, vec![dot])])
            .err()
            .map(|problem| problem.message)
    };
    let page = FRAME.to_rect();
    assert_eq!(verdict(midway, 120, page).unwrap(), "dark art lies in a corridor");
    assert_eq!(verdict(beside_door, 120, page).unwrap(), "dark art narrows a door");
    assert_eq!(
        (verdict(midway, 135, page), verdict(midway, 0, square(Point::ZERO, 1.0))),
        (None, None)
    );
    let blot = Item::clipped(square(midway, 1.0), vec![Item::fill(page, Color::BLACK)]);
    assert_eq!(verify::verify(&maze, &[blot]).unwrap_err().message, "dark art lies in a corridor");
}
