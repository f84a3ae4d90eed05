//! How much reasoning a puzzle takes, and the thinning of clues that gives exactly that much.

use std::fmt;

use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use crate::seed::Rng;

/// Each has the rules of those before it, and more. A kind says what they are.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, clap::ValueEnum,
)]
#[serde(rename_all = "kebab-case")]
pub enum Grade {
    Easy,
    Medium,
    Hard,
}

impl Grade {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    pub fn easier(self) -> Option<Self> {
        Self::ALL.into_iter().rfind(|&other| other < self)
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["easy", "medium", "hard"][*self as usize])
    }
}

/// Solves one answer's puzzles by a child's rules. `shown` says which of its clues are printed.
pub trait Rules {
    fn finish(&mut self, shown: &[bool], grade: Grade) -> bool;

    /// The same, given that they did finish with the clues `gone` too. A solver may stop as soon
    /// as it has won those back.
    fn finish_without(&mut self, shown: &[bool], _gone: &[usize], grade: Grade) -> bool {
        self.finish(shown, grade)
    }

    /// The easiest whose rules finish it.
    fn grade(&mut self, shown: &[bool]) -> Option<Grade> {
        Grade::ALL.into_iter().find(|&grade| self.finish(shown, grade))
    }
}

/// Takes away each group of clues in turn if `grade` can do without it, while `least` are left.
/// `grade` must finish the puzzle to begin with.
pub fn thin<'a>(
    rules: &mut impl Rules,
    shown: &mut [bool],
    groups: impl IntoIterator<Item = &'a [usize]>,
    grade: Grade,
    least: usize,
) {
    let mut left = count(shown);
    for group in groups {
        if left < least + group.len() || !group.iter().all(|&clue| shown[clue]) {
            continue;
        }
        set(shown, group, false);
        if rules.finish_without(shown, group, grade) {
            left -= group.len();
        } else {
            set(shown, group, true);
        }
    }
}

/// Puts back each group in turn that does not make it easier than `grade`, up to `most` clues.
pub fn pad<'a>(
    rules: &mut impl Rules,
    shown: &mut [bool],
    groups: impl IntoIterator<Item = &'a [usize]>,
    grade: Grade,
    most: usize,
) {
    let mut printed = count(shown);
    for group in groups {
        if printed + group.len() > most || group.iter().any(|&clue| shown[clue]) {
            continue;
        }
        set(shown, group, true);
        if grade.easier().is_some_and(|easier| rules.finish(shown, easier)) {
            set(shown, group, false);
        } else {
            printed += group.len();
        }
    }
}

/// Which clues to print so that it takes exactly `grade`: about `wanted`, if the grade allows.
/// `groups` hold every clue once. `None` if thinning them in this order misses the grade.
pub fn exactly(
    rules: &mut impl Rules,
    groups: &[&[usize]],
    grade: Grade,
    wanted: usize,
) -> Option<Vec<bool>> {
    let mut shown = vec![true; groups.iter().map(|group| group.len()).sum()];
    let in_turn = || groups.iter().copied();
    if grade == Grade::Easy {
        thin(rules, &mut shown, in_turn(), grade, wanted);
        return Some(shown);
    }
    // The cheap rules do most of the thinning. Any clue that goes after that needs the grade.
    for easier in Grade::ALL.into_iter().filter(|&easier| easier < grade) {
        thin(rules, &mut shown, in_turn(), easier, 0);
    }
    let (before, largest) = (count(&shown), in_turn().map(<[_]>::len).max()?);
    thin(rules, &mut shown, in_turn(), grade, wanted.min(before.saturating_sub(largest)));
    if count(&shown) == before {
        return None;
    }
    pad(rules, &mut shown, in_turn(), grade, wanted);
    Some(shown)
}

/// The same for clues that go one by one, in a fresh shuffle of `order`. All that can go do so, and
/// then others come back at random, up to this `share` of them.
pub fn shuffled(
    rules: &mut impl Rules,
    order: &mut [usize],
    grade: Grade,
    share: f64,
    rng: &mut Rng,
) -> Option<Vec<bool>> {
    let mut shown = vec![true; order.len()];
    order.shuffle(rng);
    thin(rules, &mut shown, order.chunks(1), grade, 0);
    if grade.easier().is_some_and(|easier| rules.finish(&shown, easier)) {
        return None;
    }
    order.shuffle(rng);
    let most = (share * order.len() as f64) as usize;
    pad(rules, &mut shown, order.chunks(1), grade, most);
    Some(shown)
}

fn count(shown: &[bool]) -> usize {
    shown.iter().filter(|&&is_shown| is_shown).count()
}

fn set(shown: &mut [bool], group: &[usize], is_shown: bool) {
    group.iter().for_each(|&clue| shown[clue] = is_shown);
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Needs the first clue, and six, four or two in all.
    struct Counting;

    impl Rules for Counting {
        fn finish(&mut self, shown: &[bool], grade: Grade) -> bool {
            shown[0] && count(shown) >= 6 - 2 * grade as usize
        }
    }

    #[test]
    fn thinning_stops_at_the_grade_or_the_least_and_padding_keeps_the_grade() {
        let clues: Vec<_> = (0..9).collect();
        let thinned = |grade, least| {
            let mut shown = vec![true; 9];
            thin(&mut Counting, &mut shown, clues.chunks(1), grade, least);
            shown
        };
        assert_eq!(Grade::ALL.map(|grade| count(&thinned(grade, 0))), [6, 4, 2]);
        assert_eq!(count(&thinned(Grade::Hard, 7)), 7);
        let mut shown = thinned(Grade::Medium, 0);
        pad(&mut Counting, &mut shown, clues.chunks(1), Grade::Medium, 8);
        assert_eq!((count(&shown), Counting.grade(&shown)), (5, Some(Grade::Medium)));
    }
}
