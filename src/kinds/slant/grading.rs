//! Solves from the printed numbers as a child would, one corner at a time, to find the grade.

use petgraph::unionfind::UnionFind;

use super::Clues;
use super::verify::{ends, round};
use crate::toolkit::grade::Grade;
use crate::toolkit::tally::{Tally, Term};

/// Two squares side by side, as one of the two corners that they share sees them.
struct Pair {
    /// At the grid's edge, one or both are missing.
    squares: [Option<Term>; 2],
    /// The other corner's view of the same two.
    far_end: Option<usize>,
    /// The corner's clue, and the pair that it shares it with.
    rest: Option<(i8, usize)>,
    /// Of their lines that touch the corner. Exactly one does if they lean alike.
    fewest: i8,
    most: i8,
}

/// The easiest whose rules finish a puzzle that has an answer.
pub fn grade(clues: &Clues, tally: &Tally) -> Option<Grade> {
    let mut pairs = None;
    tally.grade(|known, grade| {
        grade >= Grade::Medium && avoid_loops(clues, known)
            || grade == Grade::Hard && narrow(pairs.get_or_insert_with(|| all_pairs(clues)), known)
    })
}

/// Whether it filled in any square.
fn avoid_loops(clues: &Clues, known: &mut [Option<bool>]) -> bool {
    let mut joined = UnionFind::new(clues.cells.len());
    for (square, falls) in known.iter().enumerate() {
        if let Some((one, other)) = falls.map(|falls| ends(clues, square, falls)) {
            joined.union(one, other);
        }
    }
    let mut has_moved = false;
    for (square, lean) in known.iter_mut().enumerate().filter(|(_, lean)| lean.is_none()) {
        let closes = |&falls: &bool| {
            let (one, other) = ends(clues, square, falls);
            joined.equiv(one, other)
        };
        *lean = [true, false].into_iter().find(closes).map(|falls| !falls);
        has_moved |= lean.is_some();
    }
    has_moved
}

/// Four for each corner: above, right, below and left.
fn all_pairs(clues: &Clues) -> Vec<Pair> {
    let steps = [-(clues.cols as isize), 1, clues.cols as isize, -1];
    let of_corner = |(corner, at): (usize, _)| {
        let round = round(clues, at);
        [0, 1, 2, 3].map(|side| {
            let (squares, across) = ([round[side], round[(side + 1) % 4]], (side + 2) % 4);
            let far_corner = corner.checked_add_signed(steps[side]);
            let far_corner = far_corner.filter(|_| !squares.contains(&None));
            Pair {
                squares,
                far_end: far_corner.map(|corner| 4 * corner + across),
                rest: clues[at].map(|clue| (clue as i8, 4 * corner + across)),
                fewest: 0,
                most: 2,
            }
        })
    };
    clues.positions().enumerate().flat_map(of_corner).collect()
}

/// Whether it learnt anything.
fn narrow(pairs: &mut [Pair], known: &mut [Option<bool>]) -> bool {
    let mut has_moved = false;
    for i in 0..pairs.len() {
        let Pair { squares, far_end, rest, mut fewest, mut most } = pairs[i];
        let (mut touching, mut open) = (0, 0);
        for &(square, lean) in squares.iter().flatten() {
            touching += i8::from(known[square] == Some(lean));
            open += i8::from(known[square].is_none());
        }
        (fewest, most) = (fewest.max(touching), most.min(touching + open));
        for (total, other) in [far_end.map(|other| (2, other)), rest].into_iter().flatten() {
            fewest = fewest.max(total - pairs[other].most);
            most = most.min(total - pairs[other].fewest);
        }
        has_moved |= (fewest, most) != (pairs[i].fewest, pairs[i].most);
        (pairs[i].fewest, pairs[i].most) = (fewest, most);
        if open > 0 && (most == touching || fewest == touching + open) {
            for &(square, lean) in squares.iter().flatten() {
                known[square].get_or_insert(lean == (most > touching));
            }
            has_moved = true;
        }
    }
    has_moved
}
