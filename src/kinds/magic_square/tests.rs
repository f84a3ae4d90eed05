use std::collections::BTreeSet;

use serde_json::json;

use super::generate::{Solver, generate};
use super::recipe::identity;
use super::verify::{Page, verify};
use super::{KIND, SIDES, ages};
use crate::age::Age;
use crate::kinds::testing::{made, refusal, verdict};
use crate::seed::Seed;
use crate::toolkit::digits::Filling;
use crate::toolkit::digits::testing::{self, grid};
use crate::toolkit::grade::{Grade, Rules};

/// Each passes its verifier, and the two graders agree on puzzles near it.
fn sweep(ages: &[u32], count: usize) {
    let rng = &mut Seed::new("magic").rng();
    let sorts = SIDES.flat_map(|side| Grade::ALL.map(|grade| (side, grade)));
    let sorts = sorts.filter(|&(side, grade)| grade <= ages::hardest(side));
    let sorts = sorts.flat_map(|sort| ages.iter().map(move |&age| (Age(age), sort)));
    for (age, (side, grade)) in sorts.flat_map(|sort| vec![sort; count]) {
        let (totals, blanks) = (ages::totals(age, side), ages::blanks(age, side, grade));
        let made = generate(side, totals, blanks, grade, rng);
        let (filling, total) = made.unwrap_or_else(|_| panic!("{side} {grade} at {age:?}"));
        verify(&filling, total, grade).unwrap();
        for shown in [(); 3].map(|()| testing::nearly(&filling, rng)) {
            let near = Filling::new(filling.solution.clone(), &shown);
            let page = || Page::new(&near.givens, total.into(), near.missing());
            let found = page().grade();
            assert_eq!(found, Solver::new(&near.solution).grade(&shown), "{:?}", near.givens);
            assert!(found.is_none() || page().answers().unwrap().len() == 1, "{:?}", near.givens);
        }
    }
}

#[test]
fn every_size_has_its_grades() {
    sweep(&[5, 12], 2);
}

#[test]
#[ignore = "makes 6,400 puzzles"]
fn magic_square_sweep() {
    sweep(&[5, 6, 7, 8, 9, 10, 11, 12], 100);
}

#[test]
fn a_broken_or_misgraded_square_is_rejected() {
    let rng = &mut Seed::new("broken").rng();
    let (sound, total) = generate(4, 34..=34, 8..=9, Grade::Medium, rng).unwrap();
    let fault =
        |filling: &Filling, total, grade| verify(filling, total, grade).unwrap_err().message;
    for (filling, word) in testing::broken(&sound) {
        assert!(fault(&filling, total, Grade::Medium).contains(word), "{word}");
    }
    assert_eq!(fault(&sound, total + 1, Grade::Medium), "the puzzle has no answer");
    assert_eq!(fault(&sound, total, Grade::Easy), "the puzzle is medium, not easy");
}

#[test]
fn totals_vary_within_the_age_or_are_the_one_asked_for() {
    let total = |page, seed| made(&KIND, 7, page, seed).unwrap().data()["total"].as_u64().unwrap();
    let totals = BTreeSet::from_iter((0..12).map(|seed| total("", seed)));
    assert!(totals.len() >= 4 && totals.last() <= Some(&36), "{totals:?}");
    assert_eq!(total("size = 4\ntotal = 100", 0), 100);
    assert!(refusal(&KIND, "total = 20").contains("choose 18 or 21"));
    assert!(refusal(&KIND, "grade = 'hard'").contains("3x3 magic square cannot be hard"));
    assert!(refusal(&KIND, "size = 6").contains("cannot be 6x6"));
}

#[test]
fn turning_mirroring_and_relabelling_keep_the_identity() {
    let of =
        |givens, solution| identity(&Filling { givens: grid(givens), solution: grid(solution) });
    let (givens, solution) = (grid("27. .5. ..8"), grid("276 951 438"));
    let usual = of("27. .5. ..8", "276 951 438");
    for (givens, solution) in givens.views().into_iter().zip(solution.views()) {
        assert_eq!(identity(&Filling { givens, solution: solution.map(|n| 40 - 3 * n) }), usual);
    }
    assert_ne!(of("276 .5. ...", "276 951 438"), usual);
}

#[test]
fn a_users_square_is_solved_or_its_fault_is_named() {
    let judge = |givens: &str, total: u32, numbers: &str| {
        let (givens, numbers) = (grid(givens), grid(numbers).cells);
        verdict(&KIND, &json!({ "givens": givens.to_rows(), "total": total, "numbers": numbers }))
    };
    assert_eq!(judge("27. ... ...", 15, "123456789"), "[[2,7,6],[9,5,1],[4,3,8]]");
    assert_eq!(judge("2.. ... ...", 15, "123456789"), "2: this puzzle has more than one answer");
    assert_eq!(judge("1.. ... ...", 15, "123456789"), "0: this puzzle has no answer");
    assert!(judge("27. ... ...", 16, "123456789").ends_with("not to 3 rows of 16"));
    assert!(judge("22. ... ...", 15, "123456789").ends_with("no 2 left for row 1, column 2"));
    assert_eq!(judge("27. ... ...", 15, "12345678"), "`numbers` has 8 for 9 squares");
    assert_eq!(judge("27. ... ...", 15, "123456788"), "`numbers` has 8 twice");
    assert_eq!(judge(".. ..", 5, "1234"), "`givens` is 2 by 2");
}
