//! The generator's solver: a child's rules, applied to the whole grid at once as bits.
//!
//! It knows the answer, so it only tracks which squares are still open. A corner has one bit, and a
//! square has that of its top left corner.

use super::{LARGEST_SIDE, Lines};
use crate::toolkit::grade::{Grade, Rules};
use crate::toolkit::lattice::Position;

type Bits = u128;

const STRIDE: usize = LARGEST_SIDE + 1;
const CORNERS: usize = STRIDE * STRIDE;
/// From the four squares round a corner to that corner, clockwise from the top left. Side `i` of a
/// corner is its squares `i` and `i + 1`: above, right, below and left.
const TO_CORNER: [usize; 4] = [STRIDE + 1, STRIDE, 0, 1];

pub struct Solver {
    squares: Bits,
    falling: Bits,
    /// For each square round a corner, the corners that its line touches.
    touches: [Bits; 4],
    /// The corners that one, two and three lines touch.
    counts: [Bits; 3],
    /// The bit of each clue, row by row.
    corners: Vec<Bits>,
}

/// Which corners the lines so far have joined.
pub struct Trees([u8; CORNERS]);

impl Trees {
    pub fn new() -> Self {
        Self(std::array::from_fn(|corner| corner as u8))
    }

    pub fn would_loop(&mut self, square: usize, falls: bool) -> bool {
        let [one, other] = self.roots(square, falls);
        one == other
    }

    pub fn draw(&mut self, square: usize, falls: bool) {
        let [one, other] = self.roots(square, falls);
        self.0[one.max(other)] = one.min(other) as u8;
    }

    fn roots(&mut self, square: usize, falls: bool) -> [usize; 2] {
        let ends = if falls { [0, STRIDE + 1] } else { [1, STRIDE] };
        ends.map(|end| {
            let mut at = square + end;
            while usize::from(self.0[at]) != at {
                self.0[at] = self.0[usize::from(self.0[at])];
                at = self.0[at].into();
            }
            at
        })
    }
}

pub fn index((row, col): Position) -> usize {
    row * STRIDE + col
}

impl Solver {
    pub fn new(lines: &Lines) -> Self {
        let bit = |at| 1 << index(at);
        let squares: Bits = lines.positions().map(bit).sum();
        let falling: Bits = lines.positions().filter(|&at| lines[at]).map(bit).sum();
        let touches = std::array::from_fn(|i| {
            (if i % 2 == 0 { falling } else { squares & !falling }) << TO_CORNER[i]
        });
        let corners = (0..=lines.rows).flat_map(|row| (0..=lines.cols).map(move |col| (row, col)));
        let corners = corners.map(bit).collect();
        let mut solver = Self { squares, falling, touches, counts: [0; 3], corners };
        solver.counts = [1, 2, 3].map(|count| {
            let clues = (0..solver.corners.len()).filter(|&clue| solver.count(clue) == count);
            clues.map(|clue| solver.corners[clue]).sum()
        });
        solver
    }

    /// What this clue says.
    pub fn count(&self, clue: usize) -> u8 {
        self.touches.iter().map(|touched| u8::from(touched & self.corners[clue] != 0)).sum()
    }

    /// Whether the rules fill in all the `wanted` squares.
    fn reach(&self, wanted: Bits, shown: &[bool], grade: Grade) -> bool {
        let shown = shown.iter().zip(&self.corners);
        let shown = shown.fold(0, |all, (&is_shown, bit)| if is_shown { all | bit } else { all });
        let (mut open, mut trees, mut drawn) = (self.squares, None, 0);
        let mut pairs = Pairs::default();
        while open & wanted != 0 {
            let mut settled = self.by_counting(shown, open);
            if settled == 0 && grade == Grade::Hard {
                settled = self.by_pairs(shown, open, &mut pairs);
            }
            if settled == 0 && grade >= Grade::Medium {
                let trees = trees.get_or_insert_with(Trees::new);
                let fresh = self.squares & !open & !drawn;
                ones(fresh).for_each(|square| trees.draw(square, self.falls(square)));
                drawn |= fresh;
                let forced = ones(open).filter(|&one| trees.would_loop(one, !self.falls(one)));
                settled = forced.map(|square| 1 << square).sum();
            }
            if settled == 0 {
                return false;
            }
            open &= !settled;
        }
        true
    }

    fn falls(&self, square: usize) -> bool {
        self.falling >> square & 1 == 1
    }

    /// A clue settles its open squares if they all touch it, or none does.
    fn by_counting(&self, shown: Bits, open: Bits) -> Bits {
        let (mut touched, mut missed) = (0, 0);
        for (touches, step) in self.touches.iter().zip(TO_CORNER) {
            touched |= open << step & touches;
            missed |= open << step & !touches;
        }
        squares_round(shown & !(touched & missed)) & open
    }

    fn by_pairs(&self, shown: Bits, open: Bits, pairs: &mut Pairs) -> Bits {
        let [one, two, three] = self.counts.map(|corners| corners & shown);
        let yes: [Bits; 4] = std::array::from_fn(|i| !(open << TO_CORNER[i]) & self.touches[i]);
        let no: [Bits; 4] = std::array::from_fn(|i| !(open << TO_CORNER[i]) & !self.touches[i]);
        loop {
            let (before, mut settled) = (*pairs, 0);
            for side in 0..4 {
                let [a, b, c, d] = [0, 1, 2, 3].map(|turn| (side + turn) % 4);
                let (few_across, some_across) = (pairs.not_both[c], pairs.some[c]);
                // What one end of the pair cannot have, the other must.
                let is_pair = self.squares << TO_CORNER[a] & self.squares << TO_CORNER[b];
                let from_far_end = |corners: Bits| match side {
                    0 => corners << STRIDE & is_pair,
                    1 => corners >> 1 & is_pair,
                    2 => corners >> STRIDE & is_pair,
                    _ => corners << 1 & is_pair,
                };
                pairs.not_both[a] |= no[a] | no[b] | one | from_far_end(some_across);
                pairs.not_both[a] |= two & some_across | three & yes[c] & yes[d];
                pairs.some[a] |= yes[a] | yes[b] | three | from_far_end(few_across);
                pairs.some[a] |= two & few_across | one & no[c] & no[d];

                let both = one & some_across | three & few_across;
                for (this, other) in [(a, b), (b, a)] {
                    let follows = pairs.not_both[a] & yes[other] | pairs.some[a] & no[other];
                    settled |= (both | follows) >> TO_CORNER[this] & open;
                }
            }
            if settled != 0 || *pairs == before {
                return settled;
            }
        }
    }
}

/// For each side, the corners where it is known of that side's two squares that they do not both
/// touch, and that at least one does. Where both are known, the two lean alike.
#[derive(Clone, Copy, Default, PartialEq)]
struct Pairs {
    not_both: [Bits; 4],
    some: [Bits; 4],
}

impl Rules for Solver {
    fn finish(&mut self, shown: &[bool], grade: Grade) -> bool {
        self.reach(self.squares, shown, grade)
    }

    fn finish_without(&mut self, shown: &[bool], gone: &[usize], grade: Grade) -> bool {
        self.reach(squares_round(gone.iter().map(|&clue| self.corners[clue]).sum()), shown, grade)
    }
}

fn squares_round(corners: Bits) -> Bits {
    TO_CORNER.iter().fold(0, |squares, step| squares | corners >> step)
}

fn ones(mut bits: Bits) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}
