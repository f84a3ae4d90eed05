//! What an age asks of any grid of numbers: room to write, and a grade that the size can have.

use crate::age::Age;
use crate::diagnostic::{Diagnostic, Problem};
use crate::options::form::Given;
use crate::toolkit::grade::Grade;
use crate::toolkit::lattice::Lattice;
use crate::units::Mm;

/// How much effort rises with the share of blanks beyond the usual, and with each grade.
const EFFORT_OF_BLANKS: f64 = 1.5;
const EFFORT_OF_GRADE: f64 = 0.2;

/// The least square that this age can write in.
pub fn least_pitch(age: Age) -> Mm {
    Mm(age.pick([15.0, 14.0, 13.0, 12.0, 11.0, 10.0, 8.5, 8.0, 8.0, 8.0]))
}

/// A larger square would look babyish.
pub fn largest_pitch(age: Age) -> Mm {
    Mm(age.pick([38.0, 38.0, 38.0, 36.0, 32.0, 30.0, 28.0, 26.0, 24.0, 24.0]))
}

/// Of a secret, in a puzzle with this many different `answers`. Half are left for decoys.
pub fn letters(age: Age, answers: usize) -> usize {
    age.pick([1, 1, 2, 2, 3, 3, 4, 4, 4, 4]).min(answers / 2)
}

pub fn cramped(lattice: &Lattice, age: Age) -> Vec<Problem> {
    let warning = (lattice.pitch < least_pitch(age)).then(|| {
        Problem::new(format!("squares of {:.1} are small for this age", lattice.pitch))
            .hint("choose a smaller `size`, or larger paper")
    });
    warning.into_iter().collect()
}

/// The grade that was asked for, or else the nearest to the `usual` that `puzzle` can have.
pub fn grade(
    asked: Option<&Given<Grade>>,
    usual: Grade,
    hardest: Grade,
    puzzle: &str,
) -> Result<Grade, Diagnostic> {
    let Some(Given { value, place }) = asked else { return Ok(usual.min(hardest)) };
    if *value > hardest {
        let problem = Problem::new(format!("{puzzle} cannot be {value}"));
        return Err(problem.hint(format!("choose `{hardest}`, or a larger `size`")).at(place));
    }
    Ok(*value)
}

/// Half for the age's `usual` blanks and grade, and more for more of either.
pub fn effort((blanks, grade): (usize, Grade), usual: (usize, Grade)) -> f64 {
    let more_blanks = blanks as f64 / usual.0 as f64 - 1.0;
    let more_grades = f64::from(grade as u8) - f64::from(usual.1 as u8);
    (0.5 + EFFORT_OF_BLANKS * more_blanks + EFFORT_OF_GRADE * more_grades).clamp(0.0, 1.0)
}
