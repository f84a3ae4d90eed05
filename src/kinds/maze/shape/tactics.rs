//! How each attempt at a maze differs from those before: the best looks first, then more room.

use crate::puzzle::ATTEMPTS;

const FATTER_FROM: u32 = 3;
const PLAINER_FROM: u32 = 7;
const BY_HAND_SETTLES_FROM: u32 = 6;
const TILTED_FROM: u32 = 8;
const PARTLESS_FROM: u32 = 12;
const FACELESS_FROM: u32 = 16;
const SETTLE_FROM: u32 = ATTEMPTS - 4;
/// How far up the rungs each attempt goes that would settle. The last reaches the top.
const SETTLING_STRIDE: u32 = SETTLE_FROM.div_ceil(ATTEMPTS - 1 - SETTLE_FROM);
const LEAST_FLOOR: f64 = 0.5;
/// In square pitches.
const LEAST_PART: f64 = 3.5;
const RUNGS_A_DOUBLING: u32 = 3;

#[derive(Clone, Copy, Debug)]
pub struct Tactics {
    /// Steps by which the border is fatter than the thinnest that works.
    pub fatter: usize,
    /// Steps by which the shape is smaller than would fit, which moves its doors.
    pub shrink: u32,
    /// Spots and stripes are islands, and take room from the corridors.
    pub keeps_patterns: bool,
    /// The share of the body that a face must leave to the maze.
    pub least_floor: f64,
    /// The least area of a part with a border, in square pitches. Borders make cells irregular, and so fewer.
    pub least_part: f64,
    /// The shape is tilted for even a small gain in size.
    pub needs_space: bool,
    /// Little more room is to be had, so the carving is not given up early.
    pub persists: bool,
    /// A maze with too few decisions is kept, with a warning.
    pub settles: bool,
}

impl Tactics {
    /// Spacing that was set by hand matters more to its user than the age's count of decisions.
    pub fn of(attempt: u32, spaced_by_hand: bool) -> Self {
        let (from, stride) =
            if spaced_by_hand { (BY_HAND_SETTLES_FROM, 2) } else { (SETTLE_FROM, SETTLING_STRIDE) };
        let settled = attempt.checked_sub(from);
        // Once an easier maze will do, the best-looking outlines get another turn.
        let rung = settled.map_or(attempt, |since| (stride * since).min(SETTLE_FROM));
        let fatter = match rung {
            ..FATTER_FROM => 0,
            FATTER_FROM..TILTED_FROM => (rung - 1) / 2,
            // Tilting makes room of its own, so the border starts again from thin.
            _ => (rung - TILTED_FROM) * 2 / 3,
        };
        Self {
            fatter: fatter as usize,
            shrink: if rung % 3 == 2 { 1 + rung / 8 } else { 0 },
            keeps_patterns: rung < PLAINER_FROM,
            least_floor: LEAST_FLOOR
                + (1.0 - LEAST_FLOOR) * f64::from(rung) / f64::from(FACELESS_FROM),
            least_part: match rung {
                ..PARTLESS_FROM => LEAST_PART * f64::from(1 + (rung / RUNGS_A_DOUBLING).pow(2)),
                _ => f64::INFINITY,
            },
            needs_space: rung >= TILTED_FROM,
            persists: rung >= PARTLESS_FROM,
            settles: settled.is_some(),
        }
    }
}
