//! A puzzle's part in the book's secret: the letters that it is asked to hide, and where they are.
//!
//! A kind chooses the places, and reads them back. The marks, the panel that explains them and
//! their entry in the report are the same for every kind.

mod draw;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub use draw::Symbol;

use super::{Panel, Placement};
use crate::diagnostic::Problem;
use crate::geometry::{Circle, Rect};
use crate::seed::Rng;

/// No page gives more: there are only so many symbols that a child tells apart.
pub const MOST_LETTERS: usize = Symbol::ALL.len();
/// A code has a decoy for each true entry, and at least this many.
const CODE_DECOYS: usize = 4;

/// How a kind can hide letters. By default it hides none, and is passed over.
#[derive(Default)]
pub struct Carrier {
    /// In one puzzle.
    pub most: usize,
    /// In order of preference. The next is used if the letters cannot be hidden with one.
    pub devices: Vec<Device>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Device {
    /// Letters stand along the solution's line, and decoys away from it.
    Way,
    /// The letters that the child writes in marked squares.
    Squares,
    /// What the child writes in marked squares is looked up in a code.
    Code {
        /// The characters of the longest answer.
        longest: usize,
    },
    /// Letters and decoys stand in the figure, and the kind's own sentence says which count.
    Own,
}

/// What one page is asked to hide.
#[derive(Clone, Serialize)]
pub struct Share {
    pub letters: Vec<char>,
    /// To choose from. None is among `letters`.
    pub decoys: Vec<char>,
    /// What the child is told, by [`Device::rule`].
    pub rules: BTreeMap<&'static str, String>,
    /// The retry loop sets it, from the kind's [`Carrier`].
    #[serde(skip)]
    pub device: Device,
}

/// All that a page prints of the secret, in its figure's frame. It does not say what is true.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Hiding {
    /// Letters, each within its circle.
    pub tokens: Vec<(Circle, char)>,
    /// Set where the puzzle has numbers in rings, so that an O cannot pass for a 0.
    pub has_dark_tokens: bool,
    /// Each has the symbol of the same place in [`Symbol::ALL`], and so has its box.
    pub squares: Vec<Rect>,
    /// Answers, and the letters that they stand for.
    pub code: Vec<(String, char)>,
}

/// A hiding that has passed its verifier.
#[derive(Clone, Serialize, Deserialize)]
pub struct Carried {
    pub device: Device,
    pub hiding: Hiding,
    /// What solving the puzzle gives, as the verifier read it.
    pub found: Vec<Found>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Found {
    pub letter: char,
    /// Its place among the hiding's tokens, if it is one of them.
    pub token: Option<usize>,
}

impl Device {
    pub const RULES: [&str; 3] = ["secret_way", "secret_squares", "secret_code"];

    pub const OWN_RULE: &str = "secret_own";

    /// The key of the sentence that explains it.
    pub fn rule(self) -> &'static str {
        match self {
            Self::Way => Self::RULES[0],
            Self::Squares => Self::RULES[1],
            Self::Code { .. } => Self::RULES[2],
            Self::Own => Self::OWN_RULE,
        }
    }
}

impl Share {
    /// Each comes once, until they run out.
    pub fn deal_decoys(&self, rng: &mut Rng) -> impl Iterator<Item = char> + use<> {
        let mut decoys = self.decoys.clone();
        decoys.shuffle(rng);
        decoys.into_iter().cycle()
    }

    /// How many entries its code may have.
    pub fn code_length(&self) -> RangeInclusive<usize> {
        let count = self.letters.len();
        count + 1..=count + count.max(CODE_DECOYS)
    }

    pub(super) fn panel(&self, device: Device, code: Vec<(String, char)>) -> Panel {
        Panel::Secret {
            rule: self.rules[device.rule()].clone(),
            boxes: self.letters.len(),
            has_symbols: matches!(device, Device::Squares | Device::Code { .. }),
            code,
        }
    }

    /// Room is kept for this while the puzzle is made.
    pub(super) fn largest_panel(&self) -> Panel {
        let code = match self.device {
            Device::Code { longest } => vec![("8".repeat(longest), 'W'); *self.code_length().end()],
            _ => Vec::new(),
        };
        self.panel(self.device, code)
    }

    /// `found` is what the kind reads back from `hiding`.
    pub(super) fn verify(&self, hiding: &Hiding, found: &[Found]) -> Result<(), Problem> {
        if !found.iter().map(|one| &one.letter).eq(&self.letters) {
            return Err(Problem::new("the solution does not give this page's secret letters"));
        }
        // Marked squares are empty, but tokens and a code are there for all to read.
        let in_view = hiding.tokens.len() + hiding.code.len();
        if self.device != Device::Squares && in_view <= found.len() {
            return Err(Problem::new("the secret letters can be read without solving the puzzle"));
        }
        Ok(())
    }
}

impl Carried {
    pub fn letters(&self) -> String {
        self.found.iter().map(|one| one.letter).collect()
    }

    /// Adds to a kind's own fields of the report.
    pub(super) fn report(&self, fields: &mut Value, at: Placement) {
        let Hiding { tokens, squares, code, .. } = &self.hiding;
        let prop = |(circle, letter): &(Circle, char)| {
            let (at, radius) = (at.point(circle.center), Placement::length(circle.radius));
            json!({ "at": at, "radius": radius, "letter": letter })
        };
        if !tokens.is_empty() {
            let own = fields["props"].as_array().into_iter().flatten().cloned();
            fields["props"] = own.chain(tokens.iter().map(prop)).collect();
        }
        let squares: Vec<_> = squares.iter().map(|&square| at.area(square)).collect();
        fields["secret"] = json!({ "letters": self.letters(), "squares": squares, "code": code });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn other_letters_or_a_page_without_decoys_are_rejected() {
        let (letters, rules) = (vec!['H', 'I'], BTreeMap::new());
        let share = Share { letters, decoys: Vec::new(), rules, device: Device::Way };
        let passes = |printed: &str, found: &str| {
            let tokens = printed.chars().map(|letter| (Circle::default(), letter)).collect();
            let found: Vec<_> = found.chars().map(|letter| Found { letter, token: None }).collect();
            share.verify(&Hiding { tokens, ..Hiding::default() }, &found).is_ok()
        };
        assert!(passes("HIX", "HI"));
        assert!(!passes("HIX", "IH") && !passes("HIX", "H") && !passes("HI", "HI"));
    }
}
