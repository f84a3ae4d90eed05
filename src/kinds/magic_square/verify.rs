//! Works a magic square from what is printed: its answers by search, and its grade as a child would.

use crate::diagnostic::Problem;
use crate::toolkit::digits::{BLANK, Filling};
use crate::toolkit::grade::Grade;
use crate::toolkit::grid::Grid;
use crate::toolkit::lattice::Position;
use crate::toolkit::sat::Unsettled;

/// Numbers written before the search gives up.
const MOST_STEPS: u32 = 3_000_000;

pub fn verify(filling: &Filling, total: u16, grade: Grade) -> Result<(), Problem> {
    let (givens, listed) = (&filling.givens, filling.missing());
    let mut all: Vec<_> = givens.cells.iter().chain(&listed).filter(|&&n| n != BLANK).collect();
    all.sort_unstable();
    if all.windows(2).any(|pair| pair[0] == pair[1]) {
        return Err(Problem::new("the magic square has a number twice"));
    }
    let page = || Page::new(givens, total.into(), listed.clone());
    filling.confirm(&page().answers()?, || page().grade(), grade)
}

/// A square that is being filled in.
pub struct Page {
    grid: Grid<u16>,
    total: i64,
    /// From least to most.
    unused: Vec<u16>,
    lines: Vec<Vec<Position>>,
}

impl Page {
    /// `unused` has a number for each blank, from least to most.
    pub fn new(givens: &Grid<u16>, total: i64, unused: Vec<u16>) -> Self {
        let side = givens.rows;
        let line = |at: &dyn Fn(usize) -> Position| (0..side).map(at).collect();
        let mut lines = vec![line(&|i| (i, i)), line(&|i| (i, side - 1 - i))];
        lines.extend((0..side).flat_map(|k| [line(&|i| (k, i)), line(&|i| (i, k))]));
        Self { grid: givens.clone(), total, unused, lines }
    }

    /// Every answer, or two if there are more.
    pub fn answers(mut self) -> Result<Vec<Grid<u16>>, Unsettled> {
        let (mut found, mut steps_left) = (Vec::new(), MOST_STEPS);
        self.search(&mut found, &mut steps_left)?;
        Ok(found)
    }

    fn search(&mut self, found: &mut Vec<Grid<u16>>, steps: &mut u32) -> Result<(), Unsettled> {
        let mut fullest = None;
        for line in &self.lines {
            let (gaps, lacking) = self.lack(line);
            let sum = |numbers: &[u16]| numbers.iter().map(|&n| i64::from(n)).sum::<i64>();
            let (least, most) = (&self.unused[..gaps], &self.unused[self.unused.len() - gaps..]);
            if !(sum(least)..=sum(most)).contains(&lacking) {
                return Ok(());
            }
            if gaps > 0 && fullest.is_none_or(|(fewest, _, _)| gaps < fewest) {
                let gap = line.iter().find(|&&at| self.grid[at] == BLANK);
                fullest = gap.map(|&at| (gaps, lacking, at));
            }
        }
        let Some((gaps, lacking, at)) = fullest else {
            found.push(self.grid.clone());
            return Ok(());
        };
        for i in 0..self.unused.len() {
            if found.len() < 2 && (gaps > 1 || i64::from(self.unused[i]) == lacking) {
                *steps = steps.checked_sub(1).ok_or(Unsettled)?;
                self.grid[at] = self.unused.remove(i);
                self.search(found, steps)?;
                self.unused.insert(i, std::mem::replace(&mut self.grid[at], BLANK));
            }
        }
        Ok(())
    }

    /// The easiest grade whose rule finishes it.
    pub fn grade(mut self) -> Option<Grade> {
        let mut hardest = Grade::Easy;
        while !self.unused.is_empty() {
            let mut rules = [(Grade::Easy, 1), (Grade::Medium, 2), (Grade::Hard, 3)].into_iter();
            let (grade, (at, number)) =
                rules.find_map(|(grade, most_gaps)| Some((grade, self.next_step(most_gaps)?)))?;
            self.grid[at] = number;
            self.unused.retain(|&other| other != number);
            hardest = hardest.max(grade);
        }
        Some(hardest)
    }

    /// A blank where just one number suits all its lines that have up to `most_gaps`.
    fn next_step(&self, most_gaps: usize) -> Option<(Position, u16)> {
        self.grid.positions().filter(|&at| self.grid[at] == BLANK).find_map(|at| {
            let lacks = self.lines.iter().filter(|line| line.contains(&at)).map(|l| self.lack(l));
            let lacks: Vec<_> = lacks.filter(|&(gaps, _)| gaps <= most_gaps).collect();
            let suits = |&&number: &&u16| lacks.iter().all(|&lack| self.completes(number, lack));
            let suitable: Vec<_> = self.unused.iter().filter(suits).collect();
            (suitable.len() == 1).then(|| (at, *suitable[0]))
        })
    }

    /// Whether other unused numbers can fill the rest of a line that has up to three gaps.
    fn completes(&self, number: u16, (gaps, lacking): (usize, i64)) -> bool {
        let rest = lacking - i64::from(number);
        let others = || self.unused.iter().filter(|&&n| n != number).map(|&n| i64::from(n));
        match gaps {
            1 => rest == 0,
            2 => others().any(|other| other == rest),
            _ => others().any(|a| others().any(|b| a < b && a + b == rest)),
        }
    }

    /// A line's gaps, and what they must add up to.
    fn lack(&self, line: &[Position]) -> (usize, i64) {
        let numbers = line.iter().map(|&at| self.grid[at]);
        let gaps = numbers.clone().filter(|&number| number == BLANK).count();
        (gaps, self.total - numbers.map(i64::from).sum::<i64>())
    }
}
