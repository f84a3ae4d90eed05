//! Makes and verifies all of a book's puzzles in parallel. The result never depends on timing.

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

use rayon::prelude::*;

use super::Workshop;
use crate::diagnostic::{Diagnostic, Errors, Problem};
use crate::geometry::Size;
use crate::layout::{Book, Commission, EXAMPLE_FRAME, Frames, Puzzles};
use crate::puzzle::Verified;
use crate::seed::Seed;

/// How many more seeds a page gets when its puzzle is already in the book.
const REDRAWS: u32 = 200;

pub fn puzzles(book: &Book, frames: &Frames, workshop: Workshop) -> Result<Puzzles, Errors> {
    let pages = book.pages.iter().map(|page| (&page.puzzle, frames.puzzle(page.puzzle.age)));
    let examples = book.examples.iter().map(|example| (&example.puzzle, EXAMPLE_FRAME));
    let jobs: Vec<_> = pages
        .chain(examples)
        .chain(book.cover.iter().map(|cover| (cover, frames.cover())))
        .collect();
    workshop.observer.expect(jobs.len());
    let made: Vec<_> = (jobs.par_iter().with_max_len(1))
        .map(|&(commission, frame)| {
            let began = Instant::now();
            let puzzle = one(commission, frame, commission.seed, workshop);
            workshop.observer.made(commission.kind, began.elapsed());
            puzzle
        })
        .collect();
    if made.iter().any(Result::is_err) {
        return Err(made.into_iter().filter_map(Result::err).collect());
    }

    let mut pages: Vec<_> = made.into_iter().flatten().collect();
    let mut examples = pages.split_off(book.pages.len());
    let cover = examples.split_off(book.examples.len()).pop();
    let mut seen = BTreeSet::new();
    for (puzzle, &(commission, frame)) in pages.iter_mut().zip(&jobs) {
        make_distinct(puzzle, commission, frame, &seen, workshop)
            .map_err(|error| Errors::from_iter([error]))?;
        seen.insert(puzzle.facts.identity.clone());
    }
    Ok(Puzzles { cover, examples, pages })
}

fn one(
    commission: &Commission,
    frame: Size,
    seed: Seed,
    workshop: Workshop,
) -> Result<Verified, Diagnostic> {
    let made = catch_unwind(AssertUnwindSafe(|| {
        commission.recipe.clone().make(frame, seed, workshop.store)
    }));
    let crashed = |_| {
        Err(Problem::new("bookc crashed while making this puzzle")
            .hint("give the page another `seed`, and please report the spec"))
    };
    made.unwrap_or_else(crashed).map_err(|problem| problem.at(&commission.place))
}

fn make_distinct(
    puzzle: &mut Verified,
    commission: &Commission,
    frame: Size,
    seen: &BTreeSet<String>,
    workshop: Workshop,
) -> Result<(), Diagnostic> {
    let mut redraws = (0..REDRAWS).take_while(|_| commission.recipe.is_random());
    while seen.contains(&puzzle.facts.identity) {
        let Some(redraw) = redraws.next() else {
            let problem =
                Problem::new("this page can only repeat a puzzle that is already in the book");
            return Err(problem
                .hint("remove it, lower its `repeat`, or give it another size or file")
                .at(&commission.place));
        };
        *puzzle =
            one(commission, frame, commission.seed.derive(format!("redraw {redraw}")), workshop)?;
    }
    Ok(())
}
