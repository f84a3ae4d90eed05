//! The mix of puzzles that suits an age, for `bookc new` and for a book that fills itself.

use crate::age::Age;

/// One page.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Course {
    pub kind: &'static str,
    pub per_page: usize,
}

/// A kind, and how many of it share a page at each age from 3 to 12. 0 is too young. Mazes come
/// round most often, and no two neighbours ask the same of the child.
const ROUND: [(&str, [usize; 10]); 15] = [
    ("maze", [1; 10]),
    ("word-search", [0, 0, 1, 1, 1, 1, 1, 1, 1, 1]),
    ("dot-to-dot", [1; 10]),
    ("sudoku", [0, 1, 1, 1, 2, 2, 1, 1, 1, 1]),
    ("maze", [1; 10]),
    ("spot-the-difference", [1; 10]),
    ("number-path", [1; 10]),
    ("crossword", [0, 0, 1, 1, 1, 1, 1, 1, 1, 1]),
    ("maze", [1; 10]),
    ("logic-grid", [0, 0, 1, 1, 1, 1, 1, 1, 1, 1]),
    ("mosaic", [0, 0, 0, 0, 0, 1, 1, 1, 1, 1]),
    ("suguru", [0, 0, 0, 2, 2, 2, 2, 1, 1, 1]),
    ("maze", [1; 10]),
    ("magic-square", [0, 0, 0, 0, 2, 4, 4, 2, 2, 2]),
    ("slant", [0, 0, 0, 0, 0, 2, 2, 1, 1, 1]),
];

/// Without end. Any run of them from the start is a good mix.
pub fn courses(age: Age) -> impl Iterator<Item = Course> {
    let round = ROUND.map(|(kind, sharing)| Course { kind, per_page: age.pick(sharing) });
    round.into_iter().filter(|course| course.per_page > 0).cycle()
}

/// The ages for which those pages are made, so that the book rises: each kind takes turns at the
/// reader's own, a year less and a year more.
pub fn rising(age: Age) -> impl Iterator<Item = (Course, Age)> {
    let mut earlier = Vec::new();
    courses(age).map(move |course| {
        let first = earlier.iter().position(|&kind| kind == course.kind).unwrap_or(earlier.len());
        let turn = first + earlier.iter().filter(|&&kind| kind == course.kind).count();
        earlier.push(course.kind);
        let years = age.0.clamp(3, 12).saturating_add_signed([0, -1, 1][turn % 3]).clamp(3, 12);
        (course, Age(years))
    })
}
