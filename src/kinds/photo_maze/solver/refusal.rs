//! Every reason to show no route, each with the setting to try.

use crate::diagnostic::Problem;
use crate::geometry::{Affine, Point};

#[derive(Clone, Debug)]
pub enum Refusal {
    NoMaze,
    NoOpenings,
    OneOpening(Point),
    SeveralOpenings(Vec<Point>),
    /// An end that was given is neither in a corridor nor near an opening.
    StrayEnd(Point),
    SameEnds,
    TooShort(Point),
    RoundTheOutside(Point),
    NotConnected,
    /// The only route crosses a line that the photo shows, whatever the threshold.
    CrossesLine(Point),
    /// `ignored_at` is a sensitivity at which it is no wall, and the route passes every check.
    DoubtfulWall {
        at: Point,
        ignored_at: f64,
    },
}

impl Refusal {
    /// Where to look, in the solver's pixels.
    pub fn places(&self) -> Vec<Point> {
        match self {
            Self::NoMaze | Self::NoOpenings | Self::SameEnds | Self::NotConnected => Vec::new(),
            Self::OneOpening(at)
            | Self::StrayEnd(at)
            | Self::TooShort(at)
            | Self::RoundTheOutside(at)
            | Self::CrossesLine(at)
            | Self::DoubtfulWall { at, .. } => vec![*at],
            Self::SeveralOpenings(all) => all.clone(),
        }
    }

    /// `to_photo` takes the points from the solver's pixels to the user's.
    pub fn explain(&self, to_photo: Affine) -> Problem {
        const GIVE_ENDS: &str = "say where the ends are with `start` and `finish`";
        const MOST_LISTED: usize = 8;
        let place = |&point: &Point| {
            let Point { x, y } = to_photo * point;
            format!("{x:.0},{y:.0}")
        };
        let (message, hint) = match self {
            Self::NoMaze => (
                "no maze was found in the picture".into(),
                "set `crop` to the maze, or `invert` if its walls are lighter than the ground",
            ),
            Self::NoOpenings => ("the maze has no openings in its border".into(), GIVE_ENDS),
            Self::OneOpening(at) => (
                format!("the maze has one opening, at {}, and no goal that is marked", place(at)),
                "give both `start` and `finish`: a picture or a word may hide the other door",
            ),
            Self::SeveralOpenings(all) => {
                let listed: Vec<_> = all.iter().take(MOST_LISTED).map(place).collect();
                let more = if all.len() > MOST_LISTED { " and elsewhere" } else { "" };
                let (count, listed) = (all.len(), listed.join("; "));
                (format!("the maze has {count} possible openings, at {listed}{more}"), GIVE_ENDS)
            }
            Self::StrayEnd(at) => (
                format!("the end at {} is not in a corridor or by an opening", place(at)),
                "move `start` or `finish` into the maze, or set `crop` to the maze",
            ),
            Self::SameEnds => ("the start and the finish are in the same place".into(), GIVE_ENDS),
            Self::TooShort(at) => (
                format!("the only way found, near {}, hardly enters the maze", place(at)),
                GIVE_ENDS,
            ),
            Self::RoundTheOutside(at) => (
                format!("the only way found goes round the maze, near {}", place(at)),
                "set `crop` to the maze, or move `start` and `finish` into it",
            ),
            Self::NotConnected => (
                "the start and the finish are not connected".into(),
                "the maze may have no way through. `--debug` shows any mark that blocks it; also check any `start` and `finish`",
            ),
            Self::CrossesLine(at) => (
                format!("the only route crosses a line near {}, which may be a wall", place(at)),
                "if it is not a wall, rub it out or flatten the crease, and take the photo again",
            ),
            Self::DoubtfulWall { at, ignored_at } => {
                let message = format!("the route depends on a doubtful wall near {}", place(at));
                return Problem::new(message).hint(format!("if that is not a wall, set `sensitivity` to {ignored_at:.2}; if it is, take a sharper photo or give `start` and `finish`"));
            }
        };
        Problem::new(message).hint(hint)
    }
}
