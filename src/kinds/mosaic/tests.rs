use std::collections::BTreeSet;

use rand::RngExt;
use serde_json::Value;

use super::KIND;
use super::bits::Bits;
use super::drawings::{LETTERS, PICTURES};
use super::rules::Solver;
use super::subjects::Subject;
use super::{LARGEST_SIDE, SMALLEST_SIDE, generate, reduce, verify};
use crate::art::library;
use crate::kinds::testing;
use crate::seed::Seed;
use crate::toolkit::grade::{Grade, Rules, thin};
use crate::toolkit::grid::Grid;

/// The puzzles as JSON, or else the errors.
fn built(age: u32, book: &str, page: &str) -> Result<Vec<Value>, String> {
    Ok(testing::puzzles(&testing::bare_book(&KIND, age, book, page)?))
}

fn pictures(age: u32, book: &str, page: &str) -> Vec<String> {
    let puzzles = built(age, book, page).unwrap();
    puzzles.iter().map(|puzzle| puzzle["picture"].as_str().unwrap().into()).collect()
}

#[test]
fn the_generator_and_the_verifier_agree_on_the_grade_of_any_clues() {
    let (rng, mut seen) = (&mut Seed::new("grades").rng(), [0; 4]);
    for thinned_for in Grade::ALL.into_iter().cycle().take(300) {
        let (rows, cols) = (rng.random_range(5..=8), rng.random_range(5..=8));
        let shading = Grid::from_fn(rows, cols, |_| rng.random_bool(0.2));
        let shaded: Bits = shading.positions().filter(|&at| shading[at]).collect();
        let mut solver = Solver::new((rows, cols), shaded);
        let mut shown = shading.map(|_| rng.random_bool(0.9));
        // Clues left to chance are hardly ever hard.
        if solver.finish(&shown.cells, thinned_for) {
            let order = Vec::from_iter(0..rows * cols);
            thin(&mut solver, &mut shown.cells, order.chunks(1), thinned_for, 0);
        }
        let count = |at| shading.block(at).filter(|&other| shading[other]).count() as u8;
        let clues = Grid::from_fn(rows, cols, |at| shown[at].then(|| count(at)));
        let grade = solver.grade(&shown.cells);
        assert_eq!(verify::grade(&verify::tally(&clues)), grade, "{clues:?}");
        seen[grade.map_or(3, |grade| grade as usize)] += 1;
    }
    assert!(seen.iter().all(|&count| count > 10), "{seen:?}");
}

#[test]
fn a_broken_puzzle_is_rejected() {
    let drawings = PICTURES.iter().find(|entry| entry.names[0] == "cat").unwrap().drawings.clone();
    let cat = Subject { name: "cat".into(), drawings, ..Subject::default() };
    let rng = &mut Seed::new("broken").rng();
    let (clues, shading) = generate::puzzle(&cat, (10, 10), Grade::Medium, 0.0, rng).unwrap();
    for at in clues.positions().filter(|&at| clues[at].is_some()) {
        for wrong in [None, clues[at].map(|clue| (clue + 1) % 10)] {
            let mut broken = clues.clone();
            broken[at] = wrong;
            assert!(verify::verify(&broken, &shading, Grade::Medium).is_err(), "{at:?}");
        }
    }
    let mut wrong = shading.clone();
    wrong[(4, 7)] ^= true;
    assert!(verify::verify(&clues, &wrong, Grade::Medium).is_err());
    let passes = Grade::ALL.map(|grade| verify::verify(&clues, &shading, grade).is_ok());
    assert_eq!(passes, [false, true, false]);
}

#[test]
fn every_drawing_fits_a_grid_and_has_names_that_the_library_knows() {
    let names = PICTURES.iter().flat_map(|entry| &entry.names);
    let lost: Vec<_> = names.filter(|name| library::id_of(name).is_none()).collect();
    assert!(lost.is_empty(), "{lost:?}");
    assert_eq!(LETTERS.iter().map(|entry| entry.names[0]).collect::<String>().len(), 26);
    for entry in PICTURES.iter().chain(&*LETTERS) {
        let fits = entry.drawings.iter().all(|one| one.rows.max(one.cols) <= LARGEST_SIDE);
        assert!(fits && !entry.drawings.is_empty(), "{}", entry.names[0]);
    }
}

#[test]
fn a_book_shows_its_cast_its_initial_and_its_theme_and_no_picture_twice() {
    let book = "theme = \"ocean\"\n[[cast]]\nname = \"Biscuit\"\npicture = \"puppy\"";
    let shown = pictures(12, book, "repeat = 12");
    assert_eq!(shown[..2], ["dog", "Z"]);
    let of_the_sea = "octopus spouting-whale shark turtle crab fish seahorse star jellyfish submarine \
                      boat penguin palm ship anchor";
    assert!(
        shown[2..].iter().all(|name| of_the_sea.split(' ').any(|own| own == name)),
        "{shown:?}"
    );
    assert_eq!(BTreeSet::from_iter(&shown).len(), 12, "{shown:?}");
    let smallest = pictures(5, "", "repeat = 15");
    assert_eq!(BTreeSet::from_iter(&smallest).len(), 15, "{smallest:?}");
}

#[test]
fn a_reduced_picture_keeps_its_eyes() {
    let best = reduce::picture(&library::find("ghost").unwrap(), (15, 15))[0];
    let grid = Grid::from_fn(best.rows, best.cols, |at| best.shaded.has(at));
    let is_between = |(row, col): (usize, usize)| {
        (0..col).any(|left| grid[(row, left)]) && (col..grid.cols).any(|right| grid[(row, right)])
    };
    let upper = grid.positions().filter(|at| at.0 < grid.rows / 2);
    assert!(upper.filter(|&at| !grid[at] && is_between(at)).count() >= 2, "{grid:?}");
}

#[test]
fn what_cannot_be_made_is_named() {
    let fault = |page: &str| built(9, "", page).unwrap_err();
    assert!(fault("size = 16").contains("cannot be 16x16"));
    assert!(fault("shape = \"cat\"\ninitial = true").contains("not both"));
    assert!(fault("size = 5\ninitial = true").contains("no easy mosaic of 5x5 can show"));
    let judged = |json: &str| verify::solve(json).map(|it| it.solutions).map_err(|it| it.message);
    let counts = ["[[4, 4], [4, 3]]", "[[4, null], [null, null]]", "[[1, 1]]"]
        .map(|clues| judged(&format!("{{\"clues\": {clues}}}")));
    assert_eq!(counts, [Ok(0), Ok(1), Ok(2)]);
    assert_eq!(judged("{\"clues\": [[-1]]}").unwrap_err(), "row 1 of `clues` has -1 in column 1");
}

#[test]
#[ignore = "takes a while"]
fn every_size_and_grade_fills_a_book() {
    let sides = SMALLEST_SIDE..=LARGEST_SIDE;
    for (rows, cols) in sides.clone().flat_map(|rows| sides.clone().map(move |cols| (rows, cols))) {
        for grade in Grade::ALL {
            let page = format!("size = \"{rows}x{cols}\"\ngrade = \"{grade}\"\nrepeat = 20");
            built(12, "", &page).unwrap_or_else(|errors| panic!("{page}\n{errors}"));
        }
    }
}
