//! A word search's part in a secret. Some of its letters stand on coins. Those in words are decoys,
//! so the true ones are those that are left once every word has its ring.

use rand::seq::SliceRandom;

use super::board::Board;
use super::puzzle::{Entry, WordSearch};
use super::recipe::WordSearchRecipe;
use super::{ages, verify};
use crate::diagnostic::Problem;
use crate::geometry::{Circle, Shape, Size};
use crate::puzzle::{Carrier, Device, Found, Hiding, Share};
use crate::seed::Rng;
use crate::toolkit::lattice::Position;
use crate::units::Pitches;

const COIN: Pitches = Pitches(0.47);
/// Decoys, beyond one for each true coin. No word has more than one.
const MORE_DECOYS: usize = 2;
/// A smaller grid is too full of coins.
const SQUARES_A_LETTER: usize = 12;
/// The height, in the age's squares, that holds a grid, its list and the secret's panel.
const LEAST_ROWS: f64 = 12.0;

pub fn carrier(recipe: &WordSearchRecipe, frame: Size) -> Carrier {
    let squares = recipe.size.map_or(usize::MAX, |(rows, cols)| rows * cols);
    let words = recipe.count.unwrap_or(usize::MAX);
    let most = ages::letters(recipe.age).min(squares / SQUARES_A_LETTER).min(words);
    let has_room = frame.height >= LEAST_ROWS * ages::least_square(recipe.age).mm();
    Carrier { most: if has_room { most } else { 0 }, devices: vec![Device::Own] }
}

/// Writes the secret's letters in empty squares. Gives those and the decoys', in reading order.
pub fn lay_coins(
    board: &mut Board,
    entries: &[Entry],
    share: &Share,
    rng: &mut Rng,
) -> Result<Vec<Position>, Problem> {
    let no_place = || {
        Problem::new("this word search has no place for the secret's letters")
            .hint("raise `size`, or use fewer words")
    };
    let (mut coins, mut empty) = (Vec::new(), board.empty());
    for _ in &share.letters {
        empty.retain(|at| !coins.contains(at));
        coins.push(apart(&mut empty, &coins, rng).ok_or_else(no_place)?);
    }
    coins.sort_unstable();
    if !coins.iter().zip(&share.letters).all(|(&at, &letter)| board.put(at, letter)) {
        return Err(no_place());
    }
    let mut words = entries.to_vec();
    words.shuffle(rng);
    for word in words.iter().take(share.letters.len() + MORE_DECOYS) {
        let mut squares: Vec<_> = word.run.squares().filter(|at| !coins.contains(at)).collect();
        coins.extend(apart(&mut squares, &coins, rng));
    }
    coins.sort_unstable();
    Ok(coins)
}

/// One of `squares`, which touches no coin if that can be.
fn apart(squares: &mut [Position], coins: &[Position], rng: &mut Rng) -> Option<Position> {
    squares.shuffle(rng);
    let touches = |at: &Position| {
        coins.iter().any(|coin| coin.0.abs_diff(at.0) <= 1 && coin.1.abs_diff(at.1) <= 1)
    };
    squares.iter().copied().min_by_key(touches)
}

pub fn hiding(WordSearch { letters, coins, lattice, .. }: &WordSearch) -> Hiding {
    let token = |&at| (Circle::new(lattice.centre(at), COIN.of(lattice.pitch)), letters[at]);
    Hiding { tokens: coins.iter().map(token).collect(), ..Hiding::default() }
}

/// Rings every word, and reads the coins that are left as a page is read.
pub fn read_back(
    recipe: &WordSearchRecipe,
    puzzle: &WordSearch,
    hiding: &Hiding,
) -> Result<Vec<Found>, Problem> {
    let (rings, mut left) = (verify::solve(recipe, puzzle)?, Vec::new());
    for (i, &(coin, letter)) in hiding.tokens.iter().enumerate() {
        let is_under =
            |&at: &Position| puzzle.lattice.square(at).contains_rect(coin.bounding_box());
        let at = (puzzle.letters.positions().find(is_under))
            .filter(|&at| puzzle.letters[at] == letter)
            .ok_or_else(|| Problem::new("a coin does not show the letter of its square"))?;
        if !rings.iter().any(|ring| ring.squares().any(|own| own == at)) {
            left.push((at, Found { letter, token: Some(i) }));
        }
    }
    left.sort_by_key(|(at, _)| *at);
    Ok(left.into_iter().map(|(_, found)| found).collect())
}
