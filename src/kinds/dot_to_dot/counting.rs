//! What the dots are labelled with.

use serde::Serialize;

use super::options::FEWEST_DOTS;
use crate::diagnostic::Problem;
use crate::puzzle::BookContext;

/// A wider label would crowd its neighbours.
const LARGEST_NUMBER: usize = 999;
const ALPHABET: &str = "dot_to_dot_alphabet";

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum CountBy {
    Ones,
    Twos,
    Fives,
    Tens,
    Letters,
}

#[derive(Clone, Serialize)]
pub enum Counting {
    Step(usize),
    Alphabet(Vec<String>),
}

impl CountBy {
    pub fn counting(self, book: &BookContext) -> Result<Counting, Problem> {
        Ok(match self {
            Self::Ones => Counting::Step(1),
            Self::Twos => Counting::Step(2),
            Self::Fives => Counting::Step(5),
            Self::Tens => Counting::Step(10),
            Self::Letters => return alphabet(&book.words.say(ALPHABET, &book.values())),
        })
    }

    /// The key of the sentence that explains it.
    pub fn rule(self) -> &'static str {
        match self {
            Self::Ones => "dot_to_dot_rule",
            Self::Twos => "dot_to_dot_twos",
            Self::Fives => "dot_to_dot_fives",
            Self::Tens => "dot_to_dot_tens",
            Self::Letters => "dot_to_dot_letters",
        }
    }
}

fn alphabet(listed: &str) -> Result<Counting, Problem> {
    let letters: Vec<String> = listed.split_whitespace().map(Into::into).collect();
    let repeats = (0..letters.len()).any(|i| letters[..i].contains(&letters[i]));
    if repeats || letters.len() < FEWEST_DOTS as usize {
        return Err(Problem::new(format!("`{ALPHABET}` is no alphabet"))
            .hint(format!("list {FEWEST_DOTS} or more different letters, with spaces between")));
    }
    Ok(Counting::Alphabet(letters))
}

impl Counting {
    /// Of the dot at this place in the order, from 0.
    pub fn label(&self, dot: usize) -> String {
        match self {
            Self::Step(step) => ((dot + 1) * step).to_string(),
            Self::Alphabet(letters) => letters.get(dot).cloned().unwrap_or_default(),
        }
    }

    /// How many dots it can label.
    pub fn most(&self) -> usize {
        match self {
            Self::Step(step) => LARGEST_NUMBER / step,
            Self::Alphabet(letters) => letters.len(),
        }
    }

    /// How many dots it gives a child who would have `by_ones`.
    pub fn usual(&self, by_ones: usize) -> usize {
        /// Counting in steps stops at 100, or at 500 for a child who is past 50 by ones.
        const LAST: [usize; 2] = [100, 500];
        match self {
            Self::Step(1) => by_ones,
            Self::Step(step) => by_ones.min(LAST[usize::from(by_ones > 50)] / step),
            // Whoever can count to 20 gets the whole alphabet.
            Self::Alphabet(letters) if by_ones >= 20 => letters.len(),
            Self::Alphabet(letters) => by_ones.min(letters.len()),
        }
    }
}
