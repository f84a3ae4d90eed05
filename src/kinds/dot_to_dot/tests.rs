use std::collections::BTreeSet;
use std::path::Path;

use serde_json::Value;

use super::KIND;
use super::counting::Counting;
use super::figure::{Figure, distance_from};
use super::recipe::DotsRecipe;
use super::{ages, secret, subjects, verify};
use crate::age::Age;
use crate::art::{Picture, library};
use crate::geometry::{Circle, Point, Region, Size, Vec2, polyline};
use crate::kinds::testing;
use crate::puzzle::{Device, Medium, Share, Style, make};
use crate::seed::Seed;
use crate::units::Mm;

const LETTER: Medium = Medium::bare(Size::new(175.0, 190.0));
const A5: Medium = Medium::bare(Size::new(115.0, 130.0));

fn recipe(name: &str, dots: usize) -> DotsRecipe {
    DotsRecipe {
        picture: library::find(name).unwrap(),
        is_named: false,
        dots,
        is_exact: false,
        counting: Counting::Step(1),
        age: Age(7),
        face: Style::default().digits,
        miniature: Mm(0.0),
    }
}

fn made(recipe: &DotsRecipe) -> Figure {
    make(recipe, &LETTER, Seed::new("dots")).unwrap()
}

/// Each page's title and puzzle, or else the errors.
fn built(age: u32, book: &str, pages: &str) -> Result<Vec<(String, Value)>, String> {
    let made = testing::bare_book(&KIND, age, book, pages)?;
    let typeset = made.typesetter().typeset();
    let title = |page: usize| typeset.pages[page - 1].bookmark.clone().unwrap();
    Ok(typeset.placed.iter().map(|one| (title(one.page), one.puzzle.data())).collect())
}

fn labels(book: &str, page: &str) -> String {
    let puzzle = built(5, book, page).unwrap().remove(0).1;
    let labels = puzzle["labels"].as_array().unwrap().iter();
    labels.map(|label| label["text"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

#[test]
fn ten_dots_take_the_ten_corners_of_a_star() {
    let figure = made(&recipe("star", 10));
    let steps: Vec<_> = polyline::segments(&figure.line()).map(|step| step.p1 - step.p0).collect();
    let turns: Vec<_> = (0..10).map(|i| steps[i].cross(steps[(i + 1) % 10]) > 0.0).collect();
    assert!(turns.windows(2).all(|pair| pair[0] != pair[1]), "{turns:?}");
    assert!(figure.ready.limbs.is_empty());
}

#[test]
fn eyes_are_printed_and_so_are_legs_until_there_are_dots_enough() {
    assert_eq!(made(&recipe("octopus", 20)).ready.blots.len(), 2);
    let ready = |dots| made(&DotsRecipe { is_named: true, ..recipe("ant", dots) }).ready_share();
    assert!(ready(20) > 0.25 && ready(100) < 0.05);
}

#[test]
fn a_pen_drawing_keeps_its_eye_and_leaves_its_outline_to_the_child() {
    let svg = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">
        <path d="M5 50 40 20 70 45 95 25V75L70 55 40 80Z" fill="none" stroke="#000" stroke-width="1.5"/>
        <circle cx="28" cy="46" r="3"/></svg>"##;
    let picture = Picture::decode(svg.as_bytes(), Path::new("fish.svg")).unwrap();
    let figure = made(&DotsRecipe { picture, ..recipe("fish", 20) });
    let line = figure.line();
    assert!(!figure.ready.blots.is_empty());
    for point in figure.ready.strokes().flatten() {
        assert!(polyline::segments(&line).all(|step| distance_from(step, *point) > 5.0));
    }
}

#[test]
fn each_fault_is_rejected() {
    fn move_label(figure: &mut Figure, label: usize, to: Point) {
        let area = &mut figure.labels[label].area;
        *area = *area + (to - area.center());
    }
    let fish = recipe("fish", 20);
    let sound = made(&fish);
    type Spoil = fn(&mut Figure);
    let faults: [(&str, Spoil); 9] = [
        ("differ in number", |it| drop(it.labels.pop())),
        ("no label 5", |it| it.labels[4].text = "4".into()),
        ("lead astray", |it| it.dots.swap(4, 9)),
        ("another dot", |it| move_label(it, 4, it.dots[4].midpoint(it.dots[5]))),
        ("touches a dot", |it| move_label(it, 4, it.dots[4])),
        ("larger than its place", |it| it.labels[4].area.y1 -= 0.1),
        ("printed detail", |it| it.ready.lines.push(vec![Point::ZERO, it.labels[4].area.center()])),
        ("lost in a detail", |it| it.ready.blots.push(Region::disc(it.dots[4], 0.5))),
        ("ready-drawn", |it| {
            it.ready.limbs.extend(vec![vec![Point::ZERO, Point::new(0.0, 200.0)]; 4]);
        }),
    ];
    for (expected, spoil) in faults {
        let mut figure = sound.clone();
        spoil(&mut figure);
        let message = verify::verify(&fish, &figure).unwrap_err().message;
        assert!(message.contains(expected), "{expected}: {message}");
    }
    let other = verify::verify(&recipe("swan", 20), &sound).unwrap_err();
    assert!(other.message.contains("would not look like"), "{other}");
}

#[test]
fn labels_that_touch_or_lie_on_the_line_and_a_line_that_crosses_itself_are_rejected() {
    let star = recipe("star", 10);
    let sound = made(&star);
    // Dots, and the way to each one's label.
    let verdict = |marks: [((f64, f64), (f64, f64)); 4]| {
        let mut figure = Figure { dots: marks.map(|mark| mark.0.into()).into(), ..sound.clone() };
        figure.labels.truncate(4);
        for (label, (dot, way)) in figure.labels.iter_mut().zip(marks) {
            label.area = label.area + (Point::from(dot) + Vec2::from(way) - label.area.center());
        }
        verify::verify(&star, &figure).unwrap_err().message
    };
    let (up, down) = ((0.0, -8.0), (0.0, 8.0));
    let [a, b, c, d] = [(50.0, 50.0), (120.0, 50.0), (120.0, 120.0), (50.0, 120.0)];
    assert!(verdict([(a, up), (b, up), (c, down), (d, down)]).contains("would not look like"));
    assert!(verdict([(a, up), (b, up), (d, down), (c, down)]).contains("crosses itself"));
    assert!(verdict([(a, up), (b, down), (c, down), (d, down)]).contains("line to come"));
    let close = [(a, (6.0, -8.0)), ((69.0, 50.0), (-6.0, -7.0)), (c, down), (d, down)];
    assert!(verdict(close).contains("two labels touch"), "{}", verdict(close));
}

#[test]
fn it_counts_in_steps_and_by_the_alphabet_of_its_language() {
    assert_eq!(labels("", "count_by = \"tens\""), "10 20 30 40 50 60 70 80 90 100");
    assert!(labels("", "count_by = \"twos\"\ndots = 12").ends_with("20 22 24"));
    let spanish = labels("language = \"es\"", "count_by = \"letters\"");
    assert!(spanish.contains("N Ñ O") && spanish.ends_with('Z'), "{spanish}");
}

#[test]
fn pages_take_different_pictures_and_no_title_names_one() {
    let pages = built(
        5,
        "theme = \"farm\"",
        "repeat = 4\n[[page]]\nkind = \"dot-to-dot\"\nshape = \"duck\"",
    )
    .unwrap();
    let shapes: Vec<_> = pages.iter().map(|page| page.1["shape"].as_str().unwrap()).collect();
    assert_eq!(BTreeSet::from_iter(&shapes[..4]).len(), 4);
    assert!(pages.iter().zip(shapes).all(|(page, shape)| !page.0.to_lowercase().contains(shape)));
    assert_eq!(built(5, "", "initial = \"{name}\"").unwrap()[0].1["shape"], "Z");
}

#[test]
fn what_cannot_be_made_is_explained() {
    for (page, expected) in [
        ("count_by = \"letters\"\ndots = 27", "labels for only 26 dots"),
        ("shape = \"cat\"\ninitial = \"A\"", "not both"),
        ("initial = \"?!\"", "no letter or digit"),
    ] {
        let errors = built(7, "", page).unwrap_err();
        assert!(errors.contains(expected), "{errors}");
    }
    let crowded = DotsRecipe { is_exact: true, ..recipe("red-heart", 200) };
    let problem = make(&crowded, &A5, Seed::new("")).err().unwrap();
    assert!(problem.message.contains("no room for 200 dots"), "{problem}");
}

#[test]
fn the_secret_is_inside_the_line_from_top_to_bottom() {
    let figure = made(&recipe("whale", 30));
    let (letters, decoys) = (vec!['Y', 'E', 'S'], vec!['X']);
    let share = Share { letters, decoys, rules: Default::default(), device: Device::Own };
    let mut hiding = secret::hide(&figure, &share, &mut Seed::new("").rng()).unwrap();
    let read = |hiding: &_| {
        secret::read(&figure, hiding)
            .map(|all| all.iter().map(|one| one.letter).collect::<String>())
    };
    hiding.tokens.reverse();
    assert_eq!(read(&hiding).unwrap(), "YES");
    assert!(hiding.tokens.len() >= 5);
    hiding.tokens.push((Circle::new(figure.dots[3].midpoint(figure.dots[4]), 2.0), 'X'));
    assert!(read(&hiding).is_err());
}

#[test]
fn every_listed_picture_is_in_the_library() {
    for band in [10, 20, 50].map(subjects::band) {
        assert!(band.pictures.iter().all(|name| library::id_of(name).is_some()));
        assert!(band.any_theme.iter().all(|name| band.pictures.contains(name)));
    }
}

/// Of the listed pictures in turn, at every age, on both pages, with no stand-in.
fn failures(count: usize) -> Vec<String> {
    let failure = |i: usize| {
        let dots = ages::dots(Age(3 + i as u32 % 10));
        let names = &subjects::band(dots).pictures;
        let (name, medium) =
            (&names[i * 37 / 10 % names.len()], if i % 20 < 10 { LETTER } else { A5 });
        let problem = make(&recipe(name, dots), &medium, Seed::new("sweep").derive(i)).err()?;
        Some(format!("{name} with {dots} in {}: {problem}", medium.frame))
    };
    (0..count).filter_map(failure).collect()
}

#[test]
fn listed_pictures_make_sound_puzzles() {
    assert_eq!(failures(16), [""; 0]);
}

#[test]
#[ignore = "a sweep of about a minute"]
fn a_thousand_dot_to_dots_are_sound() {
    assert_eq!(failures(1000), [""; 0]);
}
