//! A grid of numbers for a terminal.

use super::{BLANK, Filling};
use crate::toolkit::grade::Grade;
use crate::toolkit::grid::Grid;

/// A heading, and the givens.
pub fn puzzle(filling: &Filling, regions: &Grid<u16>, grade: Grade) -> String {
    let squares = filling.givens.cells.len();
    let printed = squares - filling.blanks().count();
    format!("# {grade}, {printed} of {squares} printed\n{}", table(&filling.givens, regions))
}

/// With lines between its `regions`, and a dot for a blank.
pub fn table(numbers: &Grid<u16>, regions: &Grid<u16>) -> String {
    let width = numbers.cells.iter().max().map_or(1, |most| most.to_string().len());
    // Rows and columns count from 1 here, so that there is an outside on every side.
    let region = |row: usize, col: usize| {
        let is_inside = (1..=numbers.rows).contains(&row) && (1..=numbers.cols).contains(&col);
        is_inside.then(|| regions[(row - 1, col - 1)])
    };
    let has_floor = |row, col| region(row, col) != region(row + 1, col);
    let has_wall = |row, col| region(row, col) != region(row, col + 1);
    let mut text = String::new();
    for row in 0..=numbers.rows {
        let (mut squares, mut floor) = (String::new(), String::new());
        for col in 0..=numbers.cols {
            if col > 0 {
                let number = if row > 0 { numbers[(row - 1, col - 1)] } else { BLANK };
                let label = if number == BLANK { ".".into() } else { number.to_string() };
                squares += &format!(" {label:>width$} ");
                floor += &if has_floor(row, col) { "-" } else { " " }.repeat(width + 2);
            }
            squares.push(if has_wall(row, col) { '|' } else { ' ' });
            let across = has_floor(row, col) || has_floor(row, col + 1);
            floor.push(match (across, has_wall(row, col) || has_wall(row + 1, col)) {
                (true, true) => '+',
                (true, false) => '-',
                (false, true) => '|',
                (false, false) => ' ',
            });
        }
        text.extend((row > 0).then_some(squares + "\n"));
        text.extend(floor.contains('-').then_some(floor + "\n"));
    }
    text
}

/// A square, as a message names it.
pub fn place(grid: &Grid<u16>, square: usize) -> String {
    format!("row {}, column {}", square / grid.cols + 1, square % grid.cols + 1)
}
