//! The table of ages, from which every default comes.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Age(pub u32);

impl Age {
    pub const OLDEST: u32 = 120;

    /// The least paper between a maze's walls, in millimetres.
    pub fn clear_width(self) -> f64 {
        self.pick([15.0, 13.0, 10.5, 8.5, 7.0, 6.0, 5.0, 4.2, 3.6, 3.0])
    }

    /// The fewest decisions in a maze on a Letter page.
    pub fn least_decisions(self) -> u32 {
        self.pick([1, 2, 3, 4, 6, 8, 10, 12, 15, 18])
    }

    /// The size of instructions, in points.
    pub fn type_size(self) -> f64 {
        self.pick([24.0, 22.0, 20.0, 18.0, 16.0, 16.0, 14.0, 14.0, 14.0, 12.0])
    }

    /// Rows and columns of a number path.
    pub fn grid(self) -> (usize, usize) {
        let columns = self.pick([3, 3, 4, 5, 6, 7, 8, 9, 9, 10]);
        (if self.0 <= 3 { 2 } else { columns }, columns)
    }

    /// Younger children get their goals on the way, with no detours to plan.
    pub fn goals_on_route(self) -> bool {
        self.0 <= 5
    }

    /// The entry for this age in a row that runs from 3 to 12. Other ages take the nearest.
    pub fn pick<T: Copy>(self, row: [T; 10]) -> T {
        row[self.0.clamp(3, 12) as usize - 3]
    }
}
