//! Fills a book to the length that `pages` asks for.

use std::cell::RefCell;
use std::path::Path;

use super::page::{Pages, Puzzle};
use super::programme::{self, Course};
use crate::diagnostic::{Diagnostic, Place, Problem};
use crate::layout::{self, Outline};
use crate::model::{Book, Insert};
use crate::options::{Given, Reader};
use crate::puzzle::{BookContext, Request};

/// Adds at least as many pages of the age's mix as the book can need. A kind that the language
/// or the paper cannot hold is passed over.
pub fn overfill(pages: &mut Pages, target: &Given<u32>, book: &BookContext) {
    let wanted = pages.puzzles.len() + target.value as usize;
    for (Course { kind, per_page }, age) in
        programme::rising(book.age).take(2 * target.value as usize)
    {
        let fits = |Puzzle { page, .. }: &Puzzle| {
            let room = layout::cell(book.frame, page.sharing.of);
            page.space.puzzle.max(room) == room
        };
        // By the age alone, or each level would gather the kinds that happen to measure alike.
        let stars = 3 + 2 * (i64::from(age.0) - i64::from(book.age.0.clamp(3, 12)));
        for per_page in (1..=per_page).rev().filter(|count| per_page % count == 0) {
            let text = format!(
                "kind = \"{kind}\"\nage = {}\nstars = {stars}\nper_page = {per_page}",
                age.0
            );
            let errors = RefCell::default();
            let read = Reader::new(String::new(), text, Path::new(""), &errors)
                .peek(|table| pages.read_extra(table, &target.place));
            if let Some(read) = read.filter(|read| errors.borrow().is_empty() && fits(&read[0])) {
                pages.puzzles.extend(read);
                break;
            }
        }
        if pages.puzzles.iter().filter(|one| one.page.sharing.is_first()).count() >= wanted {
            break;
        }
    }
}

/// Keeps the spec's `own` puzzles and as many more as fit, and shares those among the chapters.
pub fn trim(
    book: &mut Book,
    requests: &mut Vec<Request>,
    own: usize,
    place: &Place,
) -> Result<(), Diagnostic> {
    let Some(target) = book.parts.length else { return Ok(()) };
    ensure_printable(book, target).map_err(|problem| problem.at(place))?;
    let outline = Outline::new(book);
    let is_whole_page =
        |&count: &usize| book.pages.get(count).is_none_or(|it| it.sharing.is_first());
    let counts: Vec<_> = (own.max(1)..=book.pages.len()).filter(is_whole_page).collect();
    let fitting = counts.partition_point(|&count| outline.length(count) <= target);
    let Some(&count) = counts[..fitting].last() else {
        let least = outline.length(counts.first().copied().unwrap_or(1));
        let problem = Problem::new(format!("this book already has {least} pages"));
        return Err(problem.hint("raise `pages`, or leave some out").at(place));
    };
    book.pages.truncate(count);
    requests.truncate(count);
    let kinds: Vec<_> = book.pages.iter().map(|page| page.kind).collect();
    book.examples.retain(|example| kinds.contains(&example.kind));

    let mut all: Vec<_> = book.pages.drain(..).zip(requests.drain(..)).collect();
    let mut extra = all.split_off(own);
    extra.sort_by_key(|(page, _)| page.age);
    // From the back, so that the places further forward stay true.
    let homes = homes(&book.inserts, own);
    for (left, (before, at)) in homes.into_iter().enumerate().rev() {
        let sheets = extra.iter().enumerate().filter(|(_, (page, _))| page.sharing.is_first());
        let firsts: Vec<_> = sheets.map(|(i, _)| i).chain([extra.len()]).collect();
        let share = extra.split_off(firsts[(firsts.len() - 1) * left / (left + 1)]);
        book.inserts[before..].iter_mut().for_each(|insert| insert.after += share.len());
        all.splice(at..at, share);
    }
    (book.pages, *requests) = all.into_iter().unzip();
    Ok(())
}

/// Where added puzzles go, as how many inserts and how many of the spec's `own` puzzles come
/// before: after each chapter's last puzzle, or else after its first page.
fn homes(inserts: &[Insert], own: usize) -> Vec<(usize, usize)> {
    let end_of_run = |before: usize| inserts.get(before).map_or(own, |next| next.after);
    let has_puzzles = |&before: &usize| {
        end_of_run(before) > before.checked_sub(1).map_or(0, |last| inserts[last].after)
    };
    let chapters: Vec<_> = (0..inserts.len()).filter(|&i| inserts[i].is_chapter()).collect();
    let ends = chapters.iter().copied().skip(1).chain([inserts.len()]);
    let home =
        |(&first, end): (&usize, usize)| (first + 1..=end).rfind(has_puzzles).unwrap_or(first + 1);
    let mut homes: Vec<_> = chapters.iter().zip(ends).map(home).collect();
    if homes.is_empty() {
        homes.push((0..=inserts.len()).rfind(has_puzzles).unwrap_or(inserts.len()));
    }
    homes.into_iter().map(|before| (before, end_of_run(before))).collect()
}

fn ensure_printable(book: &Book, target: usize) -> Result<(), Problem> {
    let (counts, multiple) = (book.print.page_counts(), Outline::new(book).multiple());
    if counts.contains(&target) && target.is_multiple_of(multiple) {
        return Ok(());
    }
    let (least, most) = counts.into_inner();
    let nearest = target.clamp(least, most - most % multiple).next_multiple_of(multiple);
    let steps = if multiple > 1 { format!(", in steps of {multiple}") } else { String::new() };
    Err(Problem::new(format!("this book can have from {least} to {most} pages{steps}"))
        .hint(format!("write `pages = {nearest}`")))
}
