//! What a puzzle is made for: its frame, the inks that print it, and how its panels are set.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Panel, Share, Style};
use crate::diagnostic::Problem;
use crate::geometry::Size;
use crate::scene::Color;

#[derive(Clone)]
pub struct Medium {
    /// For the figure and its panels together.
    pub frame: Size,
    pub palette: Palette,
    /// `None` where only the figure is printed, as on the cover.
    pub panels: Option<Arc<dyn PanelMeasure>>,
    /// The letters of the book's secret that this puzzle must hide.
    pub secret: Option<Share>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Palette {
    Color,
    Grey,
    LineArt,
}

/// Layout's answer to how much of a frame some panels take.
pub trait PanelMeasure: Send + Sync {
    /// What they leave for the figure. `None` if they do not fit whole.
    fn room_beside(&self, panels: &[Panel], frame: Size) -> Option<Size>;

    /// Equal only for measures that always agree.
    fn fingerprint(&self) -> String;
}

impl Medium {
    /// For a figure alone, in colour.
    pub const fn bare(frame: Size) -> Self {
        Self { frame, palette: Palette::Color, panels: None, secret: None }
    }

    /// What is left of the frame for the figure. Room is kept for the secret's panel too.
    pub fn room_beside(&self, panels: &[Panel]) -> Result<Size, Problem> {
        let secret = self.secret.iter().map(Share::largest_panel);
        let panels = &panels.iter().cloned().chain(secret).collect::<Vec<_>>();
        match &self.panels {
            Some(measure) => measure.room_beside(panels, self.frame).ok_or_else(Self::overfull),
            None => Ok(self.frame),
        }
    }

    /// The darkest pens that a template could lend, for a verifier that looks at the drawing.
    pub fn darkest_style(&self) -> Style {
        let (ink, line_art) = (Color::BLACK, self.palette == Palette::LineArt);
        Style { ink, start: ink, finish: ink, line_art, ..Style::default() }
    }

    pub(super) fn overfull() -> Problem {
        Problem::new("this puzzle and its words do not fit on the page")
            .hint("use fewer or shorter words, or a larger page")
    }

    pub(super) fn fingerprint(&self) -> impl Serialize {
        let measure = self.panels.as_ref().map(|measure| measure.fingerprint());
        (self.frame, self.palette, measure, &self.secret)
    }
}
