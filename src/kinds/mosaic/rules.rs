//! The generator's solver: a child's rules, applied to the whole grid at once as bits.
//!
//! It knows the answer, so it counts nothing. A clue settles its open squares just when they are
//! all of one colour, and two clues just when each has only one colour to itself, and not the same.

use super::bits::Bits;
use crate::toolkit::grade::{Grade, Rules};

pub struct Solver {
    cols: usize,
    all: Bits,
    shaded: Bits,
}

impl Solver {
    pub fn new((rows, cols): (usize, usize), shaded: Bits) -> Self {
        Self { cols, all: Bits::all(rows, cols), shaded }
    }

    /// Whether a clue in every square would be enough. Fine detail can defeat even that.
    pub fn can_finish(&self, grade: Grade) -> bool {
        self.reach(self.all, self.all, grade)
    }

    /// Whether the rules settle all the `wanted` squares.
    fn reach(&self, wanted: Bits, shown: Bits, grade: Grade) -> bool {
        let mut open = self.all;
        while !(open & wanted).is_empty() {
            let mixed = (open & self.shaded).spread() & (open - self.shaded).spread();
            let mut settled = (shown - mixed).spread() & open;
            if settled.is_empty() && grade > Grade::Easy {
                settled = self.by_overlaps(shown & mixed, open, grade);
            }
            if settled.is_empty() {
                return false;
            }
            open = open - settled;
        }
        true
    }

    /// Weighs each of the `live` clues against one other, or against two that share no open square.
    fn by_overlaps(&self, live: Bits, open: Bits, grade: Grade) -> Bits {
        let (mut settled, mut partners) = (Bits::default(), Vec::<Bits>::new());
        let open_in = |at| Bits::one(at).spread() & open;
        for own in live.positions().map(open_in) {
            for colour in [self.shaded, self.all - self.shaded] {
                let mut weigh = |others: Bits| {
                    if (own - others - colour).is_empty() {
                        settled = settled | (own ^ others);
                    }
                };
                partners.clear();
                let near = (own.spread() & live).positions().map(open_in);
                for other in near.filter(|&other| ((other - own) & colour).is_empty()) {
                    weigh(other);
                    if grade == Grade::Hard {
                        let apart = partners.iter().filter(|&&third| (third & other).is_empty());
                        apart.for_each(|&third| weigh(third | other));
                        partners.push(other);
                    }
                }
            }
        }
        settled
    }

    fn bits(&self, shown: &[bool]) -> Bits {
        let mut rows = shown.chunks(self.cols);
        let number = |row: &[bool]| row.iter().rfold(0, |bits, &one| bits << 1 | u64::from(one));
        Bits::from_rows(|_| rows.next().map_or(0, number))
    }
}

impl Rules for Solver {
    fn finish(&mut self, shown: &[bool], grade: Grade) -> bool {
        self.reach(self.all, self.bits(shown), grade)
    }

    fn finish_without(&mut self, shown: &[bool], gone: &[usize], grade: Grade) -> bool {
        let gone: Bits = gone.iter().map(|clue| (clue / self.cols, clue % self.cols)).collect();
        self.reach(gone.spread(), self.bits(shown), grade)
    }
}
