use std::collections::BTreeSet;

use serde_json::json;

use super::boxes::Boxes;
use super::generate::{self, generate};
use super::verify::{self, verify};
use super::{KIND, pictures};
use crate::art::library;
use crate::geometry::Rect;
use crate::kinds::testing::{MEDIUM, made, refusal, verdict};
use crate::puzzle::{Medium, Palette};
use crate::seed::Seed;
use crate::toolkit::digits::bits::{Board, Solver};
use crate::toolkit::digits::testing::{self, grid};
use crate::toolkit::digits::{Filling, pencil, text};
use crate::toolkit::grade::{Grade, Rules};

fn every_sort() -> impl Iterator<Item = (Boxes, Grade)> {
    let graded = [Boxes::SIX, Boxes::NINE].into_iter().flat_map(|b| Grade::ALL.map(|g| (b, g)));
    graded.chain([(Boxes::FOUR, Grade::Easy)])
}

/// Each passes its verifier, and the two graders agree on puzzles near it.
fn sweep(count: usize) {
    let rng = &mut Seed::new("sudoku").rng();
    for (boxes, grade) in every_sort().flat_map(|sort| vec![sort; count]) {
        let filling = generate(boxes, grade, boxes.squares() / 3, rng).unwrap();
        verify(&filling, boxes, grade).unwrap();
        let groups = boxes.groups();
        let board = Board::new(&groups);
        let mut solver = Solver::new(&board, &filling.solution.cells, generate::pairs_and_triples);
        for shown in [(); 4].map(|()| testing::nearly(&filling, rng)) {
            let givens = Filling::new(filling.solution.clone(), &shown).givens;
            let found = pencil::grade(&groups, &givens, verify::pairs_and_triples);
            assert_eq!(found, solver.grade(&shown), "{givens:?}");
            assert!(found.is_none() || groups.answers(&givens).unwrap().len() == 1, "{givens:?}");
        }
    }
}

#[test]
fn every_size_has_its_grades() {
    sweep(1);
}

#[test]
#[ignore = "makes 700 puzzles"]
fn sudoku_sweep() {
    sweep(100);
}

#[test]
fn a_broken_lopsided_or_misgraded_sudoku_is_rejected() {
    let sound = generate(Boxes::NINE, Grade::Medium, 30, &mut Seed::new("broken").rng()).unwrap();
    let fault = |filling: &Filling, grade| verify(filling, Boxes::NINE, grade).unwrap_err().message;
    for (filling, word) in testing::broken(&sound) {
        assert!(fault(&filling, Grade::Medium).contains(word), "{word}");
    }
    assert_eq!(fault(&sound, Grade::Easy), "the puzzle is medium, not easy");
    assert_eq!(fault(&sound, Grade::Hard), "the puzzle is medium, not hard");
    let lopsided = Filling::new(sound.solution, &Vec::from_iter((0..81).map(|square| square > 0)));
    assert!(fault(&lopsided, Grade::Easy).contains("symmetric"));
}

#[test]
fn turning_mirroring_and_relabelling_keep_the_identity() {
    let rng = &mut Seed::new("identity").rng();
    let [one, other] = [(); 2].map(|()| generate(Boxes::SIX, Grade::Easy, 18, rng).unwrap());
    let regions = Boxes::SIX.regions();
    let views = one.givens.views().into_iter().zip(regions.views());
    let identities = views.map(|(givens, regions)| {
        Filling { givens: givens.map(|&digit| 3 * digit % 7), ..one.clone() }.identity(&regions)
    });
    assert_eq!(BTreeSet::from_iter(identities), [one.identity(&regions)].into());
    assert_ne!(one.identity(&regions), other.identity(&regions));
}

#[test]
fn the_age_gives_way_to_what_is_asked_and_what_cannot_be_is_refused() {
    let sort = |age, page| {
        let data = made(&KIND, age, page, 0).unwrap().data();
        format!("{} {} {}", data["rows"], data["grade"], data["symbols"]).replace('"', "")
    };
    assert_eq!(sort(3, ""), "4 easy pictures");
    assert_eq!(sort(3, "grade = 'medium'"), "6 medium numbers");
    assert_eq!(sort(12, "size = 4"), "4 easy numbers");
    assert_eq!(sort(11, "symbols = 'shapes'"), "6 medium shapes");
    for (page, said) in [
        ("size = 4\ngrade = 'hard'", "a 4x4 sudoku cannot be hard"),
        ("size = '6x9'", "cannot be 6x9"),
        ("size = 9\nsymbols = 'shapes'", "only have numbers"),
        ("symbols = 'pictures'\ngrade = 'hard'", "with pieces cannot be hard"),
        ("pictures = ['cat', 'dog']", "cannot have 2 pictures"),
        ("pictures = ['red heart', 'star', 'fish', 'blue heart']", "look alike"),
    ] {
        assert!(refusal(&KIND, page).contains(said), "{page}");
    }
}

#[test]
fn pictures_that_differ_only_in_colour_are_passed_over() {
    let pool = ["red heart", "purple heart", "star"].map(|name| library::find(name).unwrap());
    for palette in [Palette::Color, Palette::LineArt] {
        let medium = Medium { palette, ..MEDIUM };
        assert_eq!(pictures::choose(&pool, 2, &medium).unwrap(), [0, 2]);
        assert!(pictures::ensure_distinct(&[&pool[0], &pool[1]], &medium).is_err());
    }
}

#[test]
fn pieces_and_legend_stay_off_the_grid_in_a_tall_frame_or_a_wide_one() {
    let parts = super::layout::Parts { side: 4, legend: 4, pieces: 6 };
    for frame in [(100.0, 180.0), (180.0, 80.0)] {
        let layout = parts.fit(frame.into(), crate::units::Mm(40.0));
        let all = [&layout.legend[..], &layout.pieces, &[layout.lattice.area]].concat();
        let all: Vec<Rect> = all.iter().map(|area| area.inset(-0.01)).collect();
        for (i, area) in all.iter().enumerate() {
            assert!(
                layout.extent.contains_rect(*area) && all[..i].iter().all(|a| !a.overlaps(*area))
            );
        }
        assert!(layout.lattice.pitch.mm() > 17.0, "{frame:?}");
    }
}

#[test]
fn a_users_sudoku_is_solved_or_its_fault_is_named() {
    let judge = |rows: &str| verdict(&KIND, &json!({ "givens": grid(rows).to_rows() }));
    assert_eq!(judge("1... ..2. .3.. ...4"), "[[1,2,4,3],[3,4,2,1],[4,3,1,2],[2,1,3,4]]");
    assert_eq!(judge("1... .... .... ...."), "2: this puzzle has more than one answer");
    assert_eq!(judge("12.. ..3. ...4 ...."), "0: this puzzle has no answer");
    assert!(
        judge("1... .1.. .... ....").ends_with("column 1 and row 2, column 2 cannot both be 1")
    );
    assert!(judge("5... .... .... ....").ends_with("has a 5, and takes 1 to 4"));
    assert_eq!(judge("... ..."), "`givens` is 2 by 3");
    let empty = |side, boxes| json!({ "givens": vec![vec![0; side]; side], "box": boxes });
    assert!(verdict(&KIND, &empty(4, [usize::MAX, 2])).contains("do not suit"));
    assert_eq!(verdict(&KIND, &empty(25, [5, 5])), "`givens` is 25 by 25");
}

#[test]
fn its_text_shows_the_boxes() {
    let (rule, top) = ("+-------+-------+\n", "| 1   . | .   . |\n| .   . | 2   . |\n");
    let table = text::table(&grid("1... ..2. 1... ..2."), &Boxes::FOUR.regions());
    assert_eq!(table, [rule, top, rule, top, rule].concat());
}
