//! One kind of trouble at a time, on worksheets.

use super::sweep::{Outcome, Trial};
use super::worksheet::Worksheet;
use super::{Camera, Drawing};
use crate::kinds::photo_maze::Settings;
use crate::kinds::photo_maze::solver::Reason;
use crate::scene::Color;
use crate::seed::Seed;

fn sheet(name: &str, change: impl FnOnce(&mut Worksheet)) -> Worksheet {
    let seed = Seed::new(name);
    let mut sheet =
        Worksheet::plain(Drawing { ink: Color([15; 3]), ..Drawing::new(9, seed) }, seed);
    change(&mut sheet);
    sheet
}

#[track_caller]
fn assert_refused(outcome: Outcome, reason: &str) {
    assert!(matches!(&outcome, Outcome::Refused(why) if why.contains(reason)), "{outcome:?}");
}

#[test]
fn doors_are_found_among_words_pictures_and_a_frame() {
    for name in ["party", "picnic"] {
        let sheet = sheet(name, |sheet| {
            sheet.add_word(0, 0.3);
            sheet.add_picture(1, 0.1);
            sheet.add_title();
            sheet.add_frame();
            sheet.add_clip_art();
        });
        assert_eq!(Trial::screenshot(sheet, 2.5).outcome(&Settings::default()), Outcome::Right);
    }
}

#[test]
fn a_word_that_shuts_a_door_gives_no_wrong_route() {
    let trial = Trial::screenshot(sheet("party", |sheet| sheet.add_word(0, 0.0)), 2.5);
    assert!(!matches!(trial.outcome(&Settings::default()), Outcome::Wrong(_)));
    assert_eq!(trial.outcome(&trial.with_ends()), Outcome::Right);
}

#[test]
fn walls_below_every_threshold_are_not_short_cuts() {
    let faint = sheet("pale", |sheet| sheet.weaken_walls(0.14, 1.0));
    let trial = Trial::photo(faint, Camera::steady(Seed::new("pale")));
    assert_eq!(trial.outcome(&Settings::default()), Outcome::Right);
}

#[test]
fn no_sensitivity_leads_through_a_wall() {
    let blocked = sheet("shut", |sheet| {
        sheet.weaken_walls(0.3, 1.0);
        sheet.block(sheet.drawing.route.len() / 2);
    });
    let trial = Trial::screenshot(blocked, 2.0);
    for sensitivity in [None, Some(0.2), Some(0.6)] {
        let outcome = trial.outcome(&Settings { sensitivity, ..trial.with_ends() });
        assert_refused(outcome, "crosses a line near");
    }
}

#[test]
fn a_maze_with_one_door_gets_no_second_end() {
    let trial = Trial::screenshot(sheet("one door", |sheet| sheet.block(0)), 2.0);
    assert_refused(trial.outcome(&Settings::default()), "no goal that is marked");
}

/// In these, clip art joins the maze to its frame, so the margin is a corridor too.
#[test]
fn the_margin_within_a_frame_is_no_route() {
    for case in [257, 740, 909] {
        let trial = Trial::random(case);
        let outcome = trial.outcome(&trial.with_ends());
        assert!(!matches!(outcome, Outcome::Wrong(_)), "{case}: {outcome:?}");
    }
}

#[test]
fn pictures_that_hide_nothing_get_no_warning() {
    let trial = Trial::screenshot(sheet("party", Worksheet::add_clip_art), 2.5);
    assert_eq!(trial.judge(&Settings::default()), (Outcome::Right, None));
}

#[test]
fn an_arrow_over_a_shut_door_gets_a_warning() {
    let trial = Trial::random(997);
    assert_eq!(trial.judge(&trial.with_ends()).1, Some(Reason::Clutter));
}

#[test]
fn a_wall_that_cannot_be_seen_gets_a_warning_if_it_leaves_a_second_way() {
    let seed = Seed::new("second way");
    let mut drawing = Drawing { ink: Color([15; 3]), ..Drawing::new(9, seed) };
    let (route, pitch) = (&drawing.route, drawing.pitch);
    let pairs = (1..route.len() - 1).flat_map(|a| (a + 7..route.len() - 1).map(move |b| (a, b)));
    let (a, b) =
        pairs.into_iter().find(|&(a, b)| route[a].distance(route[b]) < 1.2 * pitch).unwrap();
    let gap = route[a].midpoint(route[b]);
    let parts = drawing
        .strokes
        .iter()
        .flat_map(|stroke| stroke.split(|at| at.distance(gap) < 0.45 * pitch));
    drawing.strokes = parts.filter(|part| part.len() > 1).map(<[_]>::to_vec).collect();
    let trial = Trial::screenshot(Worksheet::plain(drawing, seed), 2.5);
    assert_eq!(trial.judge(&Settings::default()).1, Some(Reason::SecondWay));
}

#[test]
fn a_letter_is_not_solved_for_ends_that_are_far_from_it() {
    let title = sheet("title", |sheet| {
        sheet.drawing.strokes.clear();
        let m = [(60, 30), (60, 10), (70, 25), (80, 10), (80, 30)];
        sheet.drawing.strokes.push(m.map(|(x, y)| (f64::from(x), f64::from(y)).into()).to_vec());
    });
    let trial = Trial::screenshot(title, 3.0);
    assert_refused(trial.outcome(&trial.with_ends()), "not in a corridor or by an opening");
}
