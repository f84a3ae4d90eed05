//! Makes a finished magic square with a given total.
//!
//! It is the sum of two Latin squares that pair every value with every other once, and whose
//! diagonals add up as their rows do. One counts small steps from the first number, and the other
//! large ones. Every 3x3 magic square is of this form.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::seed::Rng;
use crate::toolkit::grid::Grid;

const MOST_SMALL_STEP: u16 = 5;
const MOST_LARGE_STEP: u16 = 25;
/// How often a 4x4 or a 5x5 takes evenly spaced numbers, if its total allows.
const EVEN_RUNS: f64 = 0.5;

/// The numbers `first + small * i + large * j`, with `i` and `j` below the square's side.
#[derive(Clone, Copy)]
pub struct Numbers {
    first: u16,
    small: u16,
    large: u16,
}

/// That of the numbers from 1.
pub fn least_total(side: usize) -> u16 {
    (side * (side * side + 1) / 2) as u16
}

/// Every set of different numbers that makes this total.
pub fn choices(side: usize, total: u16) -> Vec<Numbers> {
    let n = side as u16;
    let steps = (1..=MOST_SMALL_STEP)
        .flat_map(|small| (small + 1..=MOST_LARGE_STEP).map(move |large| (small, large)));
    let numbers = |(small, large): (u16, u16)| {
        let repeats = (1..n).any(|i| (1..n).any(|j| small * i == large * j));
        let firsts = total.checked_sub((small + large) * n * (n - 1) / 2)?;
        (!repeats && firsts > 0 && firsts % n == 0).then_some(Numbers {
            first: firsts / n,
            small,
            large,
        })
    };
    steps.filter_map(numbers).collect()
}

/// `None` if no square has this total.
pub fn make(side: usize, total: u16, rng: &mut Rng) -> Option<Grid<u16>> {
    let mut choices = choices(side, total);
    let is_even = |numbers: &Numbers| numbers.large == side as u16 * numbers.small;
    if side > 3 && choices.iter().any(is_even) && rng.random_bool(EVEN_RUNS) {
        choices.retain(is_even);
    }
    let Numbers { first, small, large } = *choices.choose(rng)?;
    let mut steps = [small, large].map(|step| Vec::from_iter((0..side as u16).map(|i| i * step)));
    steps.shuffle(rng);
    // In a 3x3 one diagonal of each Latin square repeats its middle value, which must stay so.
    if side > 3 {
        steps.iter_mut().for_each(|steps| steps.shuffle(rng));
    }
    let square = Grid::from_fn(side, side, |(row, col)| {
        let (i, j) = match side {
            3 => ((row + col + 2) % 3, (row + 2 * col + 1) % 3),
            4 => (col ^ [0, 2, 3, 1][row], col ^ [0, 3, 1, 2][row]),
            _ => ((col + 2 * row) % side, (col + 3 * row) % side),
        };
        first + steps[0][i] + steps[1][j]
    });
    square.views().choose(rng).cloned()
}
