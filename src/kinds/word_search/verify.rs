//! Searches the printed letters for the listed words and for rude ones, in all eight directions.

use super::direction::{Direction, Run};
use super::language::{Language, SHORTEST_RUDE};
use super::plan::SMALLEST_SQUARE;
use super::puzzle::WordSearch;
use super::recipe::WordSearchRecipe;
use crate::diagnostic::Problem;
use crate::toolkit::grid::Grid;
use crate::toolkit::spelling::unaccented;

/// A usual puzzle has a crossing for every so many words.
const WORDS_A_CROSSING: usize = 4;

/// From one edge of the grid to another.
struct Line {
    run: Run,
    letters: Vec<char>,
}

pub fn verify(recipe: &WordSearchRecipe, puzzle: &WordSearch) -> Result<(), Problem> {
    let WordSearch { letters, entries, lattice, .. } = puzzle;
    ensure(letters.cells.iter().all(|c| c.is_alphabetic()), "a square has no letter")?;
    ensure(lattice.pitch.mm() >= SMALLEST_SQUARE.mm() - 1e-6, "the letters are too small")?;
    let listed = puzzle.words();
    let has_own = (0..recipe.own().count()).all(|word| listed.contains(&word));
    let is_counted = recipe.count.is_none_or(|count| count == listed.len());
    ensure(is_counted && has_own, "the list lacks a word")?;

    let found = solve(recipe, puzzle)?;
    for (entry, run) in entries.iter().zip(&found) {
        let word = &recipe.pool[entry.word].letters;
        let is_palindrome = word.iter().eq(word.iter().rev());
        let is_keyed = entry.run == *run || is_palindrome && entry.run == run.reversed();
        ensure(is_keyed, "the key rings the wrong squares")?;
        ensure(
            recipe.directions.contains(&entry.run.direction),
            "a word runs a way that it may not",
        )?;
    }
    ensure_polite(recipe, letters, &found)?;
    if recipe.is_usual {
        ensure(crossings(&found) >= found.len() / WORDS_A_CROSSING, "too few words cross")?;
        let uses = |way: &Direction| entries.iter().filter(|e| e.run.direction == *way).count();
        let share = entries.len() / recipe.directions.len();
        let is_fair = |way| (share.min(1)..=share + 2).contains(&uses(way));
        ensure(recipe.directions.iter().all(is_fair), "the directions are not well mixed")?;
    }
    Ok(())
}

/// The one place of each listed word.
pub fn solve(recipe: &WordSearchRecipe, puzzle: &WordSearch) -> Result<Vec<Run>, Problem> {
    let lines = lines(&puzzle.letters);
    let only_place = |word: usize| {
        let word = &recipe.pool[word];
        let mut places: Vec<Run> = Vec::new();
        for Line { run, letters } in &lines {
            for (i, part) in letters.windows(word.len()).enumerate() {
                if part[0] != word.letters[0] || part != word.letters {
                    continue;
                }
                let place = Run { start: run.at(i), length: word.len(), ..*run };
                // A palindrome is met from both its ends.
                if !places.contains(&place.reversed()) {
                    places.push(place);
                }
            }
        }
        match places[..] {
            [place] => Ok(place),
            _ => Err(flaw(&format!("`{}` is there {} times", word.written, places.len()))),
        }
    };
    puzzle.words().into_iter().map(only_place).collect()
}

/// The pairs of words that meet at an angle.
pub fn crossings(runs: &[Run]) -> usize {
    let cross = |one: &Run, other: &Run| {
        one.direction.axis() != other.direction.axis()
            && one.squares().any(|at| other.squares().any(|own| own == at))
    };
    let with_earlier = |(i, one)| runs[..i].iter().filter(|other| cross(one, other)).count();
    runs.iter().enumerate().map(with_earlier).sum()
}

/// A rude word is excused inside a listed one, as in "peacock".
fn ensure_polite(
    recipe: &WordSearchRecipe,
    letters: &Grid<char>,
    meant: &[Run],
) -> Result<(), Problem> {
    let languages = Language::policed(&recipe.language);
    for Line { run, letters } in lines(&letters.map(|&letter| unaccented(letter))) {
        for (i, opening) in letters.windows(SHORTEST_RUDE).enumerate() {
            for Language { rude, .. } in &languages {
                let later = &rude[rude.partition_point(|word| word[..SHORTEST_RUDE] < *opening)..];
                let alike = later.iter().take_while(|word| word.starts_with(opening));
                for word in alike.filter(|word| letters[i..].starts_with(word)) {
                    let place = Run { start: run.at(i), length: word.len(), ..run };
                    ensure(meant.iter().any(|own| own.covers(place)), "it spells a rude word")?;
                }
            }
        }
    }
    Ok(())
}

/// Every row, column and diagonal, from each of its ends.
fn lines(grid: &Grid<char>) -> Vec<Line> {
    let is_inside = |&(row, col): &(usize, usize)| row < grid.rows && col < grid.cols;
    let mut lines = Vec::new();
    for direction in Direction::ALL {
        for start in grid.positions().filter(|&at| !is_inside(&direction.opposite().from(at, 1))) {
            let squares = (0..).map(|steps| direction.from(start, steps)).take_while(is_inside);
            let letters: Vec<_> = squares.map(|at| grid[at]).collect();
            lines.push(Line { run: Run { start, direction, length: letters.len() }, letters });
        }
    }
    lines
}

fn ensure(holds: bool, otherwise: &str) -> Result<(), Problem> {
    if holds { Ok(()) } else { Err(flaw(otherwise)) }
}

fn flaw(reason: &str) -> Problem {
    Problem::new(format!("this word search is not sound: {reason}"))
}
