//! A secret's letter in a sudoku without numbers: one square is marked, and the legend gives each
//! symbol a letter.

use rand::seq::IteratorRandom;

use super::recipe::Sudoku;
use crate::diagnostic::Problem;
use crate::geometry::{Circle, Rect};
use crate::puzzle::{Found, Hiding, Share};
use crate::seed::Rng;

/// Of an entry's width: the middles of its symbol and of its letter, and the letter's radius.
pub const SYMBOL_AT: f64 = 0.29;
const LETTER_AT: f64 = 0.73;
const LETTER_RADIUS: f64 = 0.185;

fn token(entry: &Rect) -> Circle {
    let centre = (entry.x0 + LETTER_AT * entry.width(), entry.center().y);
    Circle::new(centre, LETTER_RADIUS * entry.width())
}

pub fn hide(sudoku: &Sudoku, share: &Share, rng: &mut Rng) -> Result<Hiding, Problem> {
    let Sudoku { filling, layout, .. } = sudoku;
    let (Some(marked), &[letter]) = (filling.blanks().choose(rng), &share.letters[..]) else {
        return Err(Problem::new("a sudoku without numbers hides just one letter"));
    };
    let mut letters: Vec<_> = share.deal_decoys(rng).take(layout.legend.len() - 1).collect();
    letters.insert(letters.len().min(usize::from(filling.solution[marked]) - 1), letter);
    Ok(Hiding {
        has_dark_tokens: false,
        tokens: layout.legend.iter().map(token).zip(letters).collect(),
        squares: vec![layout.lattice.square(marked)],
        code: Vec::new(),
    })
}

pub fn read_back(sudoku: &Sudoku, hiding: &Hiding) -> Result<Vec<Found>, Problem> {
    let Sudoku { filling, layout, .. } = sudoku;
    let found = |square: &Rect| {
        let marked = filling.blanks().find(|&at| layout.lattice.square(at) == *square)?;
        let entry = layout.legend.get(usize::from(filling.solution[marked]) - 1)?;
        let token = hiding.tokens.iter().position(|(circle, _)| entry.contains(circle.center))?;
        Some(Found { letter: hiding.tokens[token].1, token: Some(token) })
    };
    let found: Option<_> = hiding.squares.iter().map(found).collect();
    found.ok_or_else(|| Problem::new("the marked square does not lead to a letter"))
}
