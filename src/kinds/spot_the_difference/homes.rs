//! Where in a scene each library picture belongs, and how large it is, as `homes.toml` lists them.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::art::{Origin, Picture, library};

/// Of a head without a body.
pub const HEAD: (Home, Bulk) = (Home::Front, Bulk::Medium);

pub type Table = BTreeMap<Home, BTreeMap<Bulk, String>>;

static BY_ID: LazyLock<BTreeMap<&str, Vec<(Home, Bulk)>>> = LazyLock::new(|| {
    let mut by_id = BTreeMap::<_, Vec<_>>::new();
    for (home, lists) in table() {
        for (bulk, names) in lists {
            for id in names.split_whitespace().filter_map(library::id_of) {
                by_id.entry(id).or_default().push((home, bulk));
            }
        }
    }
    by_id
});

/// From the back of a scene to its front. A picture with several takes the first that is there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Home {
    /// Behind all else, as the sun is, or on the wall of a room.
    Sky,
    Orbit,
    Underwater,
    Afloat,
    /// Buildings and trees, at the back of the ground.
    Far,
    Air,
    Road,
    /// The sea bed, or else any land.
    Shore,
    Land,
    /// Faces, and people without legs, who look in from the picture's lower edge.
    Front,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Bulk {
    Large,
    Medium,
    Small,
}

impl Home {
    /// Whether things here have their feet on something.
    pub fn is_ground(self) -> bool {
        matches!(self, Self::Far | Self::Road | Self::Shore | Self::Land)
    }

    pub fn is_aloft(self) -> bool {
        matches!(self, Self::Orbit | Self::Underwater | Self::Air)
    }
}

impl Bulk {
    /// The side of a square as large as its box, in millimetres on a Letter page.
    pub fn side(self) -> f64 {
        match self {
            Self::Large => 27.0,
            Self::Medium => 18.5,
            Self::Small => 12.0,
        }
    }

    pub fn nearest(side: f64) -> Self {
        let reaches = |[own, next]: [Self; 2]| side > own.side().midpoint(next.side());
        let steps = [[Self::Large, Self::Medium], [Self::Medium, Self::Small]];
        steps.into_iter().find(|&step| reaches(step)).map_or(Self::Small, |step| step[0])
    }
}

pub fn table() -> Table {
    toml::from_str(include_str!("homes.toml")).expect("the built-in homes are valid")
}

/// Empty for a picture that is not listed, unless it is a face.
pub fn of(picture: &Picture) -> &'static [(Home, Bulk)] {
    match named(&picture.name) {
        _ if picture.origin != Origin::Library => &[],
        [] if picture.name.split(' ').any(|word| word == "face") => &[HEAD],
        homes => homes,
    }
}

pub fn named(name: &str) -> &'static [(Home, Bulk)] {
    library::id_of(name).and_then(|id| BY_ID.get(id)).map_or(&[], Vec::as_slice)
}
