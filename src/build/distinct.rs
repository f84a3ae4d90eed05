//! Sees that no puzzle comes twice in a book, or in its series.

use std::collections::{BTreeMap, BTreeSet};

use super::make::Task;
use crate::diagnostic::{Diagnostic, Problem};
use crate::model::Page;
use crate::puzzle::Verified;
use crate::seed::Seed;

/// How many more seeds a page gets when its puzzle has been seen.
const REDRAWS: u32 = 200;
/// A page whose seeds have given one puzzle this many times over has no other.
const MOST_SIGHTINGS: u32 = 12;
/// A swapped puzzle keeps its page's stars, so it is sought within half a star of the first.
const LIKE_EFFORT: f64 = 0.125;
/// After this many seeds, any effort will do.
const CHOOSY_REDRAWS: u32 = 6;

/// Puzzles by their identities.
pub type Seen = BTreeSet<String>;

/// Rerolls come last, and each keeps the effort of the puzzle that it replaces, so that asking
/// for another puzzle moves no page and changes no other.
pub fn make_distinct(
    puzzles: &mut [Verified],
    tasks: &mut [Task],
    pages: &mut [&mut Page],
    seen: &mut Seen,
) -> Result<(), Diagnostic> {
    for ((puzzle, task), page) in puzzles.iter_mut().zip(&mut *tasks).zip(&mut *pages) {
        if seen.contains(&puzzle.facts.identity) {
            replace(puzzle, task, page, seen)?;
        }
        seen.insert(puzzle.facts.identity.clone());
    }
    for ((puzzle, task), page) in puzzles.iter_mut().zip(tasks).zip(pages) {
        let (reroll, effort) = (task.request.reroll, puzzle.facts.effort);
        if reroll == 0 {
            continue;
        }
        let seed = task.request.seed.derive(format!("reroll {reroll}"));
        let other = unseen(task, seed, seen, Some(effort))
            .or_else(|| stand_in(task, page, seen, reroll as usize - 1));
        // Where the book already has every puzzle of this size, the page keeps its own.
        if let Some(other) = other {
            *puzzle = other;
            puzzle.facts.effort = effort;
            seen.insert(puzzle.facts.identity.clone());
        }
    }
    Ok(())
}

/// By another seed, or else by a stand-in. With neither, it stays and says so.
fn replace(
    puzzle: &mut Verified,
    task: &mut Task,
    page: &mut Page,
    seen: &Seen,
) -> Result<(), Diagnostic> {
    let request = task.request;
    let cure = "remove it, lower its `repeat`, or give it another size or file";
    if !task.recipe.is_random() {
        let problem =
            Problem::new("this page can only repeat a puzzle that is already in the book");
        return Err(problem.hint(cure).at(&request.place));
    }
    match unseen(task, request.seed, seen, None).or_else(|| stand_in(task, page, seen, 0)) {
        Some(other) => *puzzle = other,
        None => {
            let problem =
                Problem::new("a puzzle comes twice, since this page has no others to give");
            puzzle.facts.warnings.push(problem.hint(cure));
        }
    }
    Ok(())
}

/// The page becomes one of the stand-ins whose puzzles are not among `seen`, after passing over
/// so many, round and round.
fn stand_in(task: &mut Task, page: &mut Page, seen: &Seen, passed: usize) -> Option<Verified> {
    let (request, own) = (task.request, *task);
    let made = request.stand_ins.iter().filter_map(|(recipe, wording)| {
        let other = Task { recipe, ..own };
        Some((other.make(request.seed).ok()?, other, wording))
    });
    let unseen = made.filter(|(puzzle, ..)| !seen.contains(&puzzle.facts.identity));
    let mut unseen: Vec<_> = unseen.take(passed + 1).collect();
    let (puzzle, other, wording) = unseen.swap_remove(passed.checked_rem(unseen.len())?);
    (*task, page.wording) = (other, wording.clone());
    Some(puzzle)
}

/// A puzzle that is not among `seen`, and if it can be had, one of about this `effort`.
fn unseen(task: &Task, seed: Seed, seen: &Seen, effort: Option<f64>) -> Option<Verified> {
    let mut sightings = BTreeMap::new();
    for redraw in (0..REDRAWS).take_while(|_| task.recipe.is_random()) {
        let puzzle = task.make(seed.derive(format!("redraw {redraw}"))).ok()?;
        let is_unlike = |effort: f64| (puzzle.facts.effort - effort).abs() > LIKE_EFFORT;
        let is_choosy = redraw < CHOOSY_REDRAWS && effort.is_some_and(is_unlike);
        if !seen.contains(&puzzle.facts.identity) && !is_choosy {
            return Some(puzzle);
        }
        let times = *sightings.entry(puzzle.facts.identity).and_modify(|n| *n += 1).or_insert(1);
        if times == MOST_SIGHTINGS && sightings.len() == 1 {
            break;
        }
    }
    None
}
