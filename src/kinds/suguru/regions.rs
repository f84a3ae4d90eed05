//! Makes a finished Suguru, digits first.
//!
//! Regions drawn at random can hardly ever be filled, and it takes long to find that out. But
//! digits that never touch are easy to scatter, and regions can then be fitted round them.

use rand::seq::{IndexedRandom, SliceRandom};

use crate::seed::Rng;
use crate::toolkit::digits::bits::each;
use crate::toolkit::grid::Grid;

/// The most squares in a region.
pub const LARGEST: usize = 5;
/// Low digits are scattered more often, and each surplus makes a smaller region.
const WEIGHTS: [u32; LARGEST] = [16, 10, 6, 3, 1];
/// Regions tried round one scattering. Another scattering is cheaper than a long search.
const MOST_STEPS: u32 = 600;
/// A region of one square is a gift, so there is at most one for this many squares.
const SQUARES_TO_A_SINGLE: usize = 30;
/// A grid has regions of at least this many sizes.
const LEAST_SIZES: usize = 3;

/// A bit for each square, row by row.
type Squares = u64;

#[derive(Clone, Copy)]
struct Shape {
    squares: Squares,
    /// Whether it holds a block of 2 by 2. Those fit most easily, and would crowd out the rest.
    is_chunky: bool,
}

pub struct Tiler {
    grid: Grid<()>,
    /// For each square, the shapes that start there.
    shapes: Vec<Vec<Shape>>,
}

/// One search for regions.
struct Search {
    /// For each square, the shapes that start there and hold 1 up to their size.
    fitting: Vec<Vec<Shape>>,
    /// How many more regions there must be of each size.
    wanted: [u32; LARGEST],
    chunky_left: u32,
    steps_left: u32,
    chosen: Vec<Squares>,
}

impl Tiler {
    /// For up to 64 squares.
    pub fn new(rows: usize, cols: usize) -> Self {
        let grid = Grid::from_fn(rows, cols, |_| ());
        let bit = |(row, col): (usize, usize)| -> Squares { 1 << (row * cols + col) };
        let beside: Vec<Squares> =
            grid.positions().map(|at| grid.beside(at).map(bit).sum()).collect();
        let inner: Squares = grid.positions().filter(|at| at.1 + 1 < cols).map(bit).sum();
        let shape = |squares: Squares| {
            let pairs = squares & squares >> 1 & inner;
            Shape { squares, is_chunky: pairs & pairs >> cols != 0 }
        };
        let starting_at = |first: usize| {
            let (mut all, mut newest) = (Vec::new(), vec![1 << first]);
            for _ in 1..LARGEST {
                let mut grown = Vec::new();
                for &squares in &newest {
                    let rim = each(Squares::into(squares)).fold(0, |rim, at| rim | beside[at]);
                    let later = rim & !squares & Squares::MAX << first;
                    grown.extend(each(later.into()).map(|at| squares | 1 << at));
                }
                grown.sort_unstable();
                grown.dedup();
                all.extend(std::mem::replace(&mut newest, grown));
            }
            all.into_iter().chain(newest).map(shape).collect()
        };
        Self { shapes: (0..rows * cols).map(starting_at).collect(), grid }
    }

    /// The digits and each square's region, or `None` if this try leads nowhere.
    pub fn tile(&self, rng: &mut Rng) -> Option<(Grid<u16>, Grid<u16>)> {
        let places = self.scatter(rng)?;
        let count = |digit: usize| places.get(digit).map_or(0, |squares| squares.count_ones());
        let wanted: [_; LARGEST] = std::array::from_fn(|digit| count(digit) - count(digit + 1));
        if wanted[0] as usize > self.shapes.len().div_ceil(SQUARES_TO_A_SINGLE)
            || wanted.iter().filter(|&&regions| regions > 0).count() < LEAST_SIZES
        {
            return None;
        }
        let fits = |shape: &Shape| {
            let size = shape.squares.count_ones() as usize;
            places[..size].iter().all(|digit| digit & shape.squares != 0)
        };
        let fitting = |shapes: &Vec<Shape>| {
            let mut fitting: Vec<_> = shapes.iter().copied().filter(fits).collect();
            fitting.shuffle(rng);
            fitting
        };
        let mut search = Search {
            fitting: self.shapes.iter().map(fitting).collect(),
            wanted,
            chunky_left: count(0) * 2 / 5,
            steps_left: MOST_STEPS,
            chosen: Vec::new(),
        };
        let covered = search.cover(places.iter().sum());
        covered.then(|| (self.numbered(&places, 1), self.numbered(&search.chosen, 0)))
    }

    /// The squares of each digit, the commonest first. A square has at most four neighbours before
    /// it, so one of five digits is always free.
    fn scatter(&self, rng: &mut Rng) -> Option<[Squares; LARGEST]> {
        let (mut places, cols) = ([0; LARGEST], self.grid.cols);
        for (square, at) in self.grid.positions().enumerate() {
            let near: Squares = self.grid.block(at).map(|(row, col)| 1 << (row * cols + col)).sum();
            let weight =
                |&digit: &usize| if places[digit] & near == 0 { WEIGHTS[digit] } else { 0 };
            let digits: [_; LARGEST] = std::array::from_fn(|digit| digit);
            places[*digits.choose_weighted(rng, weight).ok()?] |= 1 << square;
        }
        places.sort_by_key(|squares: &Squares| squares.count_zeros());
        Some(places)
    }

    /// Each square as the number of the set that holds it, counting from `first`.
    fn numbered(&self, sets: &[Squares], first: u16) -> Grid<u16> {
        let mut grid = self.grid.map(|()| 0);
        for (&set, number) in sets.iter().zip(first..) {
            each(set.into()).for_each(|square| grid.cells[square] = number);
        }
        grid
    }
}

impl Search {
    fn cover(&mut self, bare: Squares) -> bool {
        if bare == 0 {
            return true;
        }
        let first = bare.trailing_zeros() as usize;
        for i in 0..self.fitting[first].len() {
            let Shape { squares, is_chunky } = self.fitting[first][i];
            if squares & !bare != 0 {
                continue;
            }
            let (size, chunky) = (squares.count_ones() as usize - 1, u32::from(is_chunky));
            if self.wanted[size] == 0 || self.chunky_left < chunky || self.steps_left == 0 {
                continue;
            }
            self.steps_left -= 1;
            self.wanted[size] -= 1;
            self.chunky_left -= chunky;
            if self.cover(bare & !squares) {
                self.chosen.push(squares);
                return true;
            }
            self.wanted[size] += 1;
            self.chunky_left += chunky;
        }
        false
    }
}
