//! The room that a child's pencil needs, in a maze that is made or photographed.

use crate::age::Age;
use crate::units::Mm;

/// The least paper between walls.
pub fn clear_width(age: Age) -> Mm {
    Mm(age.pick([15.0, 13.0, 10.5, 8.5, 7.0, 6.0, 5.0, 4.2, 3.6, 3.0]))
}
