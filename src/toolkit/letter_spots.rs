//! Hides a secret's letters among decoys, on spots that only the solved puzzle tells apart.

use rand::seq::SliceRandom;

use crate::diagnostic::Problem;
use crate::geometry::Circle;
use crate::puzzle::{Found, Hiding, Share};
use crate::seed::Rng;

/// There is one for each letter, and at least this many where the puzzle has room.
const DECOYS: usize = 3;
/// Among numbers, these make poor decoys.
const LIKE_DIGITS: [char; 2] = ['O', 'I'];

/// A place that is free for a letter. Lists of them are in reading order.
pub struct Spot {
    pub circle: Circle,
    /// Whether the solution makes a letter here one of the secret's.
    pub counts: bool,
    /// Whether a glance at the unsolved puzzle might tell. These are used last.
    pub is_obvious: bool,
}

pub fn hide(spots: &[Spot], share: &Share, rng: &mut Rng) -> Result<Hiding, Problem> {
    let mut order: Vec<_> = (0..spots.len()).collect();
    order.shuffle(rng);
    order.sort_by_key(|&spot| spots[spot].is_obvious);
    let pick = |counts: bool, most: usize| {
        let picked = order.iter().copied().filter(|&spot| spots[spot].counts == counts);
        let mut picked: Vec<_> = picked.take(most).collect();
        picked.sort_unstable();
        picked
    };
    let count = share.letters.len();
    let (real, decoys) = (pick(true, count), pick(false, count.max(DECOYS)));
    if real.len() < count || decoys.len() < count {
        return Err(Problem::new("this puzzle has too few free places for the secret's letters")
            .hint("make it larger, or add puzzles so that each hides fewer letters"));
    }
    let dealt = share.deal_decoys(rng).take(share.decoys.len());
    let others = Vec::from_iter(dealt.filter(|decoy| !LIKE_DIGITS.contains(decoy)));
    let others = others.into_iter().cycle();
    let real = real.into_iter().zip(share.letters.iter().copied());
    let mut all: Vec<_> = real.chain(decoys.into_iter().zip(others)).collect();
    all.sort_unstable();
    let tokens = all.into_iter().map(|(spot, letter)| (spots[spot].circle, letter)).collect();
    Ok(Hiding { tokens, ..Hiding::default() })
}

/// The letters that count, row by row.
pub fn read(spots: &[Spot], hiding: &Hiding) -> Result<Vec<Found>, Problem> {
    let token_on = |spot: &Spot| hiding.tokens.iter().position(|token| token.0 == spot.circle);
    if spots.iter().filter_map(token_on).count() != hiding.tokens.len() {
        return Err(Problem::new("a secret letter has no free place of its own"));
    }
    let tokens = spots.iter().filter(|spot| spot.counts).filter_map(token_on);
    Ok(tokens.map(|token| Found { letter: hiding.tokens[token].1, token: Some(token) }).collect())
}
