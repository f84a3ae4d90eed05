//! Makes and verifies all of a book's puzzles in parallel. The result never depends on timing.

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Instant;

use rayon::prelude::*;

use super::Services;
use super::distinct::{Seen, make_distinct};
use crate::diagnostic::{Diagnostic, Errors, Problem};
use crate::layout::Plan;
use crate::model::{Page, Puzzles, Wording};
use crate::puzzle::{AnyRecipe, Medium, Request, Verified};
use crate::seed::Seed;
use crate::spec::Spec;

#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub request: &'a Request,
    /// The request's own, or one of its stand-ins.
    pub recipe: &'a Arc<dyn AnyRecipe>,
    pub medium: &'a Medium,
    pub services: Services<'a>,
}

/// A page whose recipe gives way to a stand-in takes that one's wording. None repeats one of
/// `seen`, which gains them all.
pub fn puzzles(
    requests: &Puzzles<Request>,
    media: &Puzzles<Medium>,
    pages: &mut [Page],
    seen: &mut Seen,
    services: Services,
) -> Result<Puzzles<Verified>, Errors> {
    let tasks = requests.iter().zip(media.iter()).map(|pair| Task::new(pair, services)).collect();
    let made = all(tasks, &mut Vec::from_iter(pages), seen, services)?;
    Ok(requests.alike(made.into_iter()))
}

/// Those that a later volume could repeat.
pub fn of_earlier_volumes(volumes: Vec<Spec>, services: Services) -> Seen {
    let mut seen = Seen::new();
    for Spec { mut book, requests, .. } in volumes {
        let Ok(media) = Plan::of(&book).map(|plan| plan.media(&book)) else { continue };
        let tasks = requests.pages.iter().zip(&media.pages).map(|pair| Task::new(pair, services));
        let scarce = tasks.zip(&mut book.pages).filter(|(task, _)| task.recipe.may_recur());
        let (tasks, mut pages): (_, Vec<_>) = scarce.unzip();
        // One that cannot be made was never printed.
        all(tasks, &mut pages, &mut seen, services).ok();
    }
    seen
}

/// The first tasks are those of `pages`.
fn all(
    mut tasks: Vec<Task>,
    pages: &mut [&mut Page],
    seen: &mut Seen,
    services: Services,
) -> Result<Vec<Verified>, Errors> {
    services.observer.expect(tasks.len());
    let timed = |task: &Task| {
        let began = Instant::now();
        let puzzle = task.make(task.request.seed);
        services.observer.made(task.request.kind, began.elapsed());
        puzzle
    };
    let mut made: Vec<_> = tasks.par_iter().with_max_len(1).map(timed).collect();
    call_on_stand_ins(&mut tasks, &mut made, pages);
    if made.iter().any(Result::is_err) {
        return Err(made.into_iter().filter_map(Result::err).collect());
    }

    let mut puzzles: Vec<_> = made.into_iter().flatten().collect();
    make_distinct(&mut puzzles[..pages.len()], &mut tasks, pages, seen)
        .map_err(|error| Errors::from_iter([error]))?;
    Ok(puzzles)
}

/// Subjects that the book has least often come first.
fn call_on_stand_ins<'a>(
    tasks: &mut [Task<'a>],
    made: &mut [Result<Verified, Diagnostic>],
    pages: &mut [&mut Page],
) {
    let mut failed = BTreeSet::new();
    for i in (0..pages.len()).filter(|&i| made[i].is_err()).collect::<Vec<_>>() {
        let (request, table) = (tasks[i].request, pages[i].id.table);
        failed.insert((table, pages[i].wording.subject.clone()));
        let mut others: Vec<_> = request.stand_ins.iter().collect();
        others.sort_by_key(|(_, wording)| {
            let uses = pages.iter().filter(|page| page.wording.subject == wording.subject).count();
            (failed.contains(&(table, wording.subject.clone())), uses)
        });
        let try_one = |(place, (recipe, _)): (usize, &&'a (Arc<dyn AnyRecipe>, Wording))| {
            let task = Task { recipe, ..tasks[i] };
            Some((place, task, task.make(request.seed).ok()?))
        };
        if let Some((place, task, puzzle)) = others.par_iter().enumerate().find_map_first(try_one) {
            failed.extend(
                others[..place].iter().map(|(_, wording)| (table, wording.subject.clone())),
            );
            (tasks[i], made[i], pages[i].wording) = (task, Ok(puzzle), others[place].1.clone());
        }
        // The book is lost, and every further failure would cost as much to confirm.
        if made[i].is_err() {
            return;
        }
    }
}

impl<'a> Task<'a> {
    fn new((request, medium): (&'a Request, &'a Medium), services: Services<'a>) -> Self {
        Self { request, recipe: &request.recipe, medium, services }
    }

    pub fn make(&self, seed: Seed) -> Result<Verified, Diagnostic> {
        let make = || self.recipe.clone().make(self.medium, seed, self.services.store());
        let crashed = |_| {
            Err(Problem::new("bookc crashed while making this puzzle")
                .hint("give the page another `seed`, and please report the spec"))
        };
        let made = catch_unwind(AssertUnwindSafe(make)).unwrap_or_else(crashed);
        made.map_err(|problem| problem.at(&self.request.place))
    }
}
