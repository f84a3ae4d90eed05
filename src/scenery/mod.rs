//! Draws the settings: bands of sky, water and land, with props wherever a page leaves room.
//!
//! Bands, distant rows and wings run on behind whatever the page prints, which layout sets on white
//! patches. Strewn props keep clear of it altogether.

mod design;
mod land;
mod painter;
pub mod props;
mod room;
#[cfg(test)]
mod tests;
mod vista;

pub use painter::PENCIL;
use rand::RngExt;
pub use room::Room;
pub use vista::{Fixture, Framing, Vista};

use self::design::{Design, Moods};
use crate::geometry::Rect;
use crate::model::Setting;
use crate::scene::{Color, Item};
use crate::seed::Seed;

/// One scene to be drawn.
pub struct Scenery {
    pub setting: Setting,
    pub seed: Seed,
    pub area: Rect,
    /// The radius of its corners.
    pub corner: f64,
    /// What a millimetre of a Letter page's design becomes.
    pub unit: f64,
    /// No sky, a low strip of pale ground, and fewer props.
    pub light: bool,
    /// The width of its lines, if it is line art.
    pub line: Option<f64>,
    /// For a puzzle that lies on the ground: how far up the page the ground must reach.
    pub ground_from: Option<f64>,
    /// The names of things that the puzzle asks a child to find. No prop looks like one.
    pub sought: Vec<String>,
}

impl Scenery {
    pub fn draw(&self, room: &Room) -> Vec<Item> {
        painter::paint(self, room)
    }

    /// A strong colour that suits the scene, and bears white lettering.
    pub fn accent(&self) -> Color {
        Design::of(self.setting).accent.pick(self.mood())
    }

    fn mood(&self) -> usize {
        self.seed.derive("mood").rng().random_range(0..Moods::COUNT)
    }
}
