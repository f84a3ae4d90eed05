//! What each setting offers a picture, as `sets.toml` lists it.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use clap::ValueEnum;
use serde::Deserialize;

use super::homes::Home;
use crate::model::Setting;
use crate::scenery::Framing;

static SETS: LazyLock<BTreeMap<String, Set>> = LazyLock::new(|| {
    let mut sets: BTreeMap<String, Set> =
        toml::from_str(include_str!("sets.toml")).expect("the built-in sets are valid");
    for set in sets.values_mut() {
        set.zones.insert(Home::Front, Zone { feet: [1.0; 2], most: 1, props: String::new() });
    }
    sets
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Set {
    pub framing: Framing,
    /// A room is seen from nearer, so its small things are larger.
    #[serde(default)]
    pub is_indoors: bool,
    pub zones: BTreeMap<Home, Zone>,
    /// Grass, stars and the like, which fill the gaps and never differ.
    #[serde(default)]
    pub litter: Vec<Zone>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Zone {
    /// The levels between which things have their feet, as shares of the height from the top.
    pub feet: [f64; 2],
    /// In the fullest scene.
    pub most: u32,
    /// Each as often as it may appear. The first is placed first.
    pub props: String,
}

impl Set {
    pub fn of(setting: Setting) -> &'static Self {
        &SETS[&name(setting)]
    }

    /// The zone here for something whose home is `home`.
    pub fn shelter(&self, home: Home) -> Option<Home> {
        let second = matches!(home, Home::Road | Home::Shore).then_some(Home::Land);
        [home].into_iter().chain(second).find(|home| self.zones.contains_key(home))
    }

    /// Where anything can stand.
    pub fn ground(&self) -> Home {
        self.shelter(Home::Land).unwrap_or(Home::Shore)
    }
}

pub fn name(setting: Setting) -> String {
    setting.to_possible_value().expect("every setting has a name").get_name().into()
}
