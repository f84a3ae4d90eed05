//! What a maze is like at each age, from 3 to 12.

use super::graph::Algorithm;
use crate::age::Age;
pub use crate::toolkit::corridors::clear_width;
use crate::units::Pitches;

/// The fewest decisions on a Letter page.
pub fn least_decisions(age: Age) -> u32 {
    age.pick([1, 2, 3, 4, 6, 8, 10, 12, 15, 18])
}

pub fn goals(age: Age) -> usize {
    age.pick([1, 1, 2, 2, 3, 3, 3, 3, 4, 4])
}

/// The most of a secret's letters, on a page with room for them.
pub fn letters(age: Age) -> usize {
    age.pick([2, 2, 3, 3, 4, 4, 5, 5, 6, 6])
}

/// Letters on wrong ways, where there is room for them.
pub fn decoys(age: Age) -> usize {
    age.pick([3, 3, 4, 5, 6, 7, 8, 10, 11, 12])
}

/// Younger children get their goals on the way, with no detours to plan.
pub fn goals_on_route(age: Age) -> bool {
    age.0 <= 5
}

/// The range of effort from the easier end, on a Letter page.
pub fn effort(age: Age) -> [f64; 2] {
    let low = age.pick([1.0, 1.1, 1.2, 1.4, 1.6, 1.8, 2.0, 2.2, 2.4, 2.6]);
    [low, 1.6 * low]
}

/// Along its corridor. Longer cells give long sweeps and fewer forks.
pub fn cell_length(age: Age) -> Pitches {
    Pitches(age.pick([1.2, 1.2, 1.25, 1.35, 1.4, 1.45, 1.5, 1.5, 1.5, 1.55]))
}

pub fn algorithm(age: Age) -> Algorithm {
    if age.0 <= 4 { Algorithm::Backtracker } else { Algorithm::GrowingTree }
}

/// On a trail.
pub fn bridges(age: Age) -> usize {
    if age.0 >= 7 { 2 } else { 0 }
}

/// Whether the theme's maze with this number is a trail. The youngest follow a road more easily
/// than they keep between walls.
pub fn is_trail(age: Age, number: usize) -> bool {
    match age.0 {
        ..=4 => number % 4 != 3,
        5 => number % 3 != 1,
        _ => false,
    }
}
