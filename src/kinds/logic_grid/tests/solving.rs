use rand::RngExt;
use serde_json::{Value, json};

use super::super::clue::{Clue, Dimensions, Relation::*, Solution, place_of};
use super::super::rules::Solver;
use super::super::{solve, typed};
use crate::seed::Seed;
use crate::toolkit::grade::{Grade, Rules};

const THREE: Dimensions = Dimensions { people: 3, categories: 3 };

/// By trying all 36 ways.
fn every_answer(clues: &[Clue]) -> Vec<Solution> {
    let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let way =
        |i: usize| (0..3).map(|row| vec![row, orders[i / 6][row], orders[i % 6][row]]).collect();
    let is_true =
        |way: &Solution| clues.iter().all(|one| one.holds(|i| place_of(way, one.items[i])));
    (0..36).map(way).filter(is_true).collect()
}

#[test]
fn the_solver_agrees_with_trying_every_way_on_every_type_of_clue() {
    let types = [
        (Same, 2),
        (NotSame, 2),
        (At, 1),
        (NotAt, 1),
        (Before, 2),
        (BeforeBy, 2),
        (Apart, 2),
        (Either, 3),
        (Neither, 3),
        (AllDifferent, 3),
        (Pairs, 4),
    ];
    let (mut rng, mut verdicts) = (Seed::new("solving").rng(), [0; 3]);
    for _ in 0..3000 {
        let clue = |_| {
            let (relation, count) = types[rng.random_range(0..types.len())];
            let items =
                (0..count).map(|_| (rng.random_range(0..3), rng.random_range(0..3))).collect();
            Clue { relation, items, n: Some(rng.random_range(-1..=2)) }
        };
        let clues: Vec<_> = (0..3).map(clue).collect();
        let (found, all) =
            (solve::answers(THREE, &Vec::from_iter(&clues)).unwrap(), every_answer(&clues));
        assert_eq!(found.len(), all.len().min(2), "{clues:?}");
        assert!(found.iter().all(|answer| all.contains(answer)), "{clues:?}");
        // The rules never claim what the clues do not force.
        assert!(
            all.len() == 1 || !Solver(THREE, &clues).finish(&[true; 3], Grade::Hard),
            "{clues:?}"
        );
        verdicts[found.len()] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 10), "{verdicts:?}");
}

#[test]
fn each_grade_finishes_what_the_one_below_cannot() {
    let grade = |people, clues: &[Clue]| {
        Solver(Dimensions { people, categories: 2 }, clues).grade(&vec![true; clues.len()])
    };
    let clue = |relation, a, b| Clue::new(relation, &[(1, a), (1, b)]);
    let not_at = |item, place| Clue::new(NotSame, &[(1, item), (0, place)]);
    assert_eq!(grade(3, &[not_at(0, 1), not_at(0, 2), not_at(1, 2)]), Some(Grade::Easy));
    assert_eq!(grade(3, &[clue(Before, 0, 1), clue(Before, 1, 2)]), Some(Grade::Medium));
    // Both stand next to the second, so that one is not at an end.
    let combined = [clue(Apart, 0, 1).by(1), clue(Apart, 2, 1).by(1), not_at(0, 2)];
    assert_eq!(grade(3, &combined), Some(Grade::Hard));
    assert_eq!(grade(3, &combined[..2]), None);
}

fn judged(items: &[usize], clues: Value) -> Result<(usize, Option<String>), String> {
    let category = |&count: &usize| json!({ "items": Vec::from_iter(0..count) });
    let file = json!({ "categories": Vec::from_iter(items.iter().map(category)), "clues": clues });
    let solved = typed::solve(&file.to_string()).map_err(|problem| problem.message)?;
    Ok((solved.solutions, solved.only.ok().map(|only| only.1)))
}

#[test]
fn a_users_puzzle_has_no_answer_one_or_more() {
    let at = |n: i32| json!({ "type": "at", "items": [[1, 0]], "n": n });
    assert_eq!(judged(&[2, 2], json!([at(1)])), Ok((1, Some("0, 1\n1, 0\n".into()))));
    assert_eq!(judged(&[2, 2], json!([at(1), at(0)])), Ok((0, None)));
    assert_eq!(judged(&[2, 2], json!([at(i32::MAX)])), Ok((0, None)));
    assert_eq!(judged(&[8; 8], json!([])), Ok((2, None)));
    let nine: Vec<_> = (0..9).map(|i| [i % 8, i / 2]).collect();
    assert_eq!(judged(&[8; 8], json!([{ "type": "all_different", "items": nine }])), Ok((0, None)));
}

#[test]
fn a_malformed_or_oversized_puzzle_is_named() {
    let same = json!({ "type": "same", "items": [[0, 0], [1, 0]] });
    for (items, clues, fault) in [
        (&[][..], json!([]), "`categories` has 0"),
        (&[9, 9], json!([]), "with 9 items"),
        (&[3, 2], json!([]), "category 1 has 2 items"),
        (&[3, 3], json!(vec![&same; 501]), "501 clues"),
        (&[3, 3], json!([{ "type": "near", "items": [] }]), "unknown variant `near`"),
        (&[3, 3], json!([same, { "type": "pairs", "items": [[0, 0]] }]), "clue 2 has 1 in `items`"),
        (&[3, 3], json!([{ "type": "at", "items": [[1, 0]] }]), "clue 1 has no `n`"),
        (&[3, 3], json!([{ "type": "same", "items": [[0, 0], [2, 0]] }]), "names [2, 0]"),
    ] {
        let message = judged(items, clues).unwrap_err();
        assert!(message.contains(fault), "{message}");
    }
}
