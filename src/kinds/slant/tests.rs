use rand::RngExt;

use super::rules::Solver;
use super::{Clues, LARGEST_SIDE, SMALLEST_SIDE, generate, grading, verify};
use crate::seed::Seed;
use crate::toolkit::counts;
use crate::toolkit::grade::{Grade, Rules};
use crate::toolkit::grid::Grid;

fn sweep(seeds: usize) {
    let (rng, sides) = (&mut Seed::new("sweep").rng(), SMALLEST_SIDE..=LARGEST_SIDE);
    for size in sides.clone().flat_map(|rows| sides.clone().map(move |cols| (rows, cols))) {
        for (grade, seed) in Grade::ALL.into_iter().cycle().zip(0..3 * seeds) {
            let share = [0.0, 0.6][seed % 2];
            let (clues, lines) = generate::puzzle(size, grade, share, rng).unwrap();
            verify::verify(&clues, &lines, grade).unwrap();
        }
    }
}

/// The number of answers, or the complaint.
fn judged(clues: &str) -> Result<usize, String> {
    let solved = verify::solve(&format!("{{\"clues\": {}}}", clues.replace('_', "null")));
    solved.map(|solved| solved.solutions).map_err(|problem| problem.message)
}

#[test]
fn every_size_has_every_grade() {
    sweep(1);
}

#[test]
#[ignore = "takes a while"]
fn every_size_has_every_grade_with_many_seeds() {
    sweep(200);
}

#[test]
fn the_generator_and_the_verifier_agree_on_the_grade_of_any_clues() {
    let (rng, mut seen) = (&mut Seed::new("grades").rng(), [0; 4]);
    for _ in 0..1500 {
        let (rows, cols) = (rng.random_range(3..=7), rng.random_range(3..=7));
        let mut solver = Solver::new(&generate::lines(rows, cols, rng));
        let shown: Vec<_> = (0..(rows + 1) * (cols + 1)).map(|_| rng.random_bool(0.65)).collect();
        let cells = (0..shown.len()).map(|i| shown[i].then(|| solver.count(i))).collect();
        let clues = Clues { rows: rows + 1, cols: cols + 1, cells };
        let grade = solver.grade(&shown);
        assert_eq!(grading::grade(&clues, &verify::tally(&clues)), grade, "{clues:?}");
        seen[grade.map_or(3, |grade| grade as usize)] += 1;
    }
    assert!(seen.iter().all(|&count| count > 20), "{seen:?}");
}

#[test]
fn a_broken_puzzle_is_rejected() {
    let rng = &mut Seed::new("broken").rng();
    let (clues, lines) = generate::puzzle((6, 6), Grade::Medium, 0.0, rng).unwrap();
    for at in clues.positions().filter(|&at| clues[at].is_some()) {
        for wrong in [None, clues[at].map(|clue| (clue + 1) % 5)] {
            let mut broken = clues.clone();
            broken[at] = wrong;
            assert!(verify::verify(&broken, &lines, Grade::Medium).is_err(), "{at:?}");
        }
    }
    let mut wrong = lines.clone();
    wrong[(2, 3)] ^= true;
    assert!(verify::verify(&clues, &wrong, Grade::Medium).is_err());
    let passes = Grade::ALL.map(|grade| verify::verify(&clues, &lines, grade).is_ok());
    assert_eq!(passes, [false, true, false]);
}

#[test]
fn a_loop_is_no_answer() {
    assert_eq!(judged("[[_, _, _], [_, 0, _], [_, _, _]]"), Ok(0));
    assert_eq!(judged("[[0, _, 0], [_, _, _], [0, _, _]]"), Ok(1));
    assert_eq!(judged("[[0, _, 0], [_, _, _], [_, _, _]]"), Ok(2));
    // These numbers give the lines of a longer loop, which runs round the middle square.
    assert_eq!(judged("[[_, 2, _, _], [2, _, _, _], [_, _, _, 2], [_, _, 2, _]]"), Ok(0));
}

#[test]
fn a_malformed_puzzle_is_named() {
    assert_eq!(judged("[[1, 5], [_, _]]").unwrap_err(), "row 1 of `clues` has 5 in column 2");
    assert_eq!(judged("[[1, 1]]").unwrap_err(), "these `clues` have no square between them");
    assert_eq!(judged(&format!("{:?}", [[1; 32]; 2])).unwrap_err(), "`clues` is 2 by 32");
    assert_eq!(judged("[[4, _], [_, _]]"), Ok(0));
}

#[test]
fn a_puzzle_is_the_same_when_turned_or_mirrored() {
    let rng = &mut Seed::new("turns").rng();
    let [one, other] = [(); 2].map(|()| generate::puzzle((4, 5), Grade::Easy, 0.0, rng).unwrap().0);
    let identity = |clues: &Grid<_>| counts::identity("slant", clues);
    assert!(one.views().iter().all(|view| identity(view) == identity(&one)));
    assert_ne!(identity(&one), identity(&other));
}
