use std::collections::BTreeSet;

use serde_json::json;

use super::generate::{self, generate};
use super::verify::{self, verify};
use super::{KIND, tints};
use crate::kinds::testing::{refusal, verdict};
use crate::scene::Color;
use crate::seed::Seed;
use crate::toolkit::digits::bits::{Board, Solver};
use crate::toolkit::digits::groups::Groups;
use crate::toolkit::digits::testing::{self, grid};
use crate::toolkit::digits::{Filling, pencil};
use crate::toolkit::grade::{Grade, Rules};

/// Each passes its verifier and has varied regions, and the two graders agree on puzzles near it.
fn sweep(sizes: &[(usize, usize)], count: usize) {
    let rng = &mut Seed::new("suguru").rng();
    let sorts = sizes.iter().flat_map(|&size| Grade::ALL.map(|grade| (size, grade)));
    for (size, grade) in sorts.flat_map(|sort| vec![sort; count]) {
        let (filling, regions) = generate(size, grade, size.0 * size.1 / 4, rng).unwrap();
        verify(&filling, &regions, grade).unwrap();
        let groups = Groups::new(&[&regions], true);
        let sizes = BTreeSet::from_iter(groups.members.iter().map(Vec::len));
        assert!(sizes.len() >= 3 && sizes.last() <= Some(&5), "{regions:?}");
        let board = Board::new(&groups);
        let mut solver = Solver::new(&board, &filling.solution.cells, generate::one_step_ahead);
        for shown in [(); 3].map(|()| testing::nearly(&filling, rng)) {
            let givens = Filling::new(filling.solution.clone(), &shown).givens;
            let found = pencil::grade(&groups, &givens, verify::one_step_ahead);
            assert_eq!(found, solver.grade(&shown), "{givens:?} {regions:?}");
            assert!(found.is_none() || groups.answers(&givens).unwrap().len() == 1, "{givens:?}");
        }
    }
}

#[test]
fn small_and_large_grids_have_every_grade() {
    sweep(&[(4, 4), (5, 7), (8, 8)], 2);
}

#[test]
#[ignore = "makes 7,500 puzzles"]
fn suguru_sweep() {
    sweep(&Vec::from_iter((4..=8).flat_map(|rows| (4..=8).map(move |cols| (rows, cols)))), 100);
}

#[test]
fn a_broken_or_misgraded_suguru_is_rejected() {
    let rng = &mut Seed::new("broken").rng();
    let (sound, regions) = generate((6, 6), Grade::Medium, 10, rng).unwrap();
    let fault = |filling: &Filling, grade| verify(filling, &regions, grade).unwrap_err().message;
    for (filling, word) in testing::broken(&sound) {
        assert!(fault(&filling, Grade::Medium).contains(word), "{word}");
    }
    assert_eq!(fault(&sound, Grade::Hard), "the puzzle is medium, not hard");
    let mut torn = regions.clone();
    torn[(5, 5)] = regions[(0, 0)];
    assert!(verify(&sound, &torn, Grade::Medium).unwrap_err().message.contains("cut off"));
}

#[test]
fn neighbours_get_different_tints_even_from_a_template_with_one() {
    let regions = grid("0011 0221 3324 3444");
    let tints = tints::of(&regions, &[Color([200, 220, 240])]);
    for (at, next) in regions.positions().flat_map(|at| regions.beside(at).map(move |n| (at, n))) {
        let [here, there] = [at, next].map(|at| usize::from(regions[at]));
        assert_eq!(tints[here] == tints[there], here == there);
    }
}

#[test]
fn a_users_suguru_is_solved_or_its_fault_is_named() {
    let judge = |givens: &str, regions: &str| {
        let regions = grid(regions).map(|&region| -7 * i64::from(region));
        verdict(&KIND, &json!({ "givens": grid(givens).to_rows(), "regions": regions.to_rows() }))
    };
    assert_eq!(judge(".2. 34.", "112 112"), "0: this puzzle has no answer");
    assert_eq!(judge("23. ...", "112 111"), "2: this puzzle has more than one answer");
    assert_eq!(judge("23. .45", "112 111"), "[[2,3,1],[1,4,5]]");
    assert!(judge("..2 ...", "112 111").ends_with("row 1, column 3 has a 2, and takes 1 to 1"));
    assert!(judge("... ...", "121 222").ends_with("is cut off from the rest of its region"));
    assert!(judge("..... .....", "11111 11111").ends_with("has 10 squares"));
    assert_eq!(judge("..", "1 1"), "`regions` is 2 by 1, and `givens` is 1 by 2");
    assert!(refusal(&KIND, "size = '4x9'").contains("cannot be 4x9"));
}
