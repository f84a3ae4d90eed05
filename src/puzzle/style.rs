//! The pens that a page lends to a puzzle.

use crate::art::{Picture, tone};
use crate::geometry::{Affine, Point, Rect, Vec2, fit, polyline, scale_to_fit};
use crate::scene::{Color, Item};
use crate::text::{Bundled, Typeface};
use crate::units::Pt;

/// Type this much over the smallest is still allowed once a file has rounded its size.
pub const TYPE_MARGIN: f64 = 1.01;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    Puzzle,
    Answer,
}

#[derive(Clone)]
pub struct Style {
    /// Walls, grid lines and numbers.
    pub ink: Color,
    /// The way from start to finish in an answer.
    pub route: Color,
    /// Side trips in an answer.
    pub detour: Color,
    pub start: Color,
    pub finish: Color,
    /// The page's own pale colour.
    pub tint: Color,
    /// Outlines to colour in, with no large fills.
    pub line_art: bool,
    /// The page has drawn the ground under a road, so the figure leaves out its own.
    pub boardless: bool,
    pub digits: Typeface,
    /// The scale at which the drawing is printed: below 1 in the answer key.
    pub zoom: f64,
    /// The thinnest line that the printer holds.
    pub thinnest: Pt,
}

impl Style {
    /// `width`, or more if that would print too thin.
    pub fn line(&self, width: f64) -> f64 {
        width.max(self.thinnest.mm() / self.zoom)
    }

    /// The size at which type prints as small as printers allow.
    pub fn smallest_type(&self) -> f64 {
        Pt::SMALLEST_TYPE.mm() / self.zoom
    }

    /// Just over that.
    pub fn safe_type(&self) -> f64 {
        TYPE_MARGIN * self.smallest_type()
    }

    /// `text` in the face for grids, with the middle of its capitals at `centre`.
    pub fn centred(&self, text: &str, centre: Point, size: f64, color: Color) -> Vec<Item> {
        let runs = self.digits.centred(text, centre, size);
        runs.into_iter().map(|run| Item::Text { run, color }).collect()
    }

    /// A picture as large as fits in `area`, in full colour or as line art.
    pub fn picture(&self, picture: &Picture, area: Rect) -> Item {
        let transform = fit(picture.bounds, area);
        let width = self.line((area.width() / 60.0).min(0.6))
            / scale_to_fit(picture.bounds.size(), area.size());
        if self.line_art {
            return Item::moved(transform, tone::outlined(&picture.art, self.ink, width));
        }
        let stamp = Item::Stamp { transform: Affine::IDENTITY, art: picture.art.clone() };
        // A bone or an egg would vanish on light ground.
        let color = tone::average(&picture.art);
        let edge = (color.luma() > 0.8).then(|| {
            Item::stroke(
                picture.silhouette().to_path(),
                tone::with_luma(color, 0.55).mix(Color([140; 3]), 0.6),
                width,
            )
        });
        Item::moved(transform, [stamp].into_iter().chain(edge).collect())
    }

    /// A picture as large as fits in a circle.
    pub fn round_picture(&self, picture: &Picture, centre: Point, radius: f64) -> Item {
        let size = picture.bounds.size() * (radius / picture.radius());
        self.picture(picture, Rect::from_center_size(centre, size))
    }

    /// A plump arrow that runs exactly from `tail` to `tip`.
    pub fn arrow(&self, tail: Point, tip: Point, color: Color) -> [Item; 2] {
        let along = tip - tail;
        let across = Vec2::new(-along.y, along.x);
        let corners = [
            (0.06, 0.12),
            (0.5, 0.12),
            (0.5, 0.34),
            (0.94, 0.0),
            (0.5, -0.34),
            (0.5, -0.12),
            (0.06, -0.12),
            (0.06, 0.12),
        ];
        let outline = polyline::to_path([corners.map(|(x, y)| tail + along * x + across * y)]);
        [
            Item::fill(outline.clone(), color),
            Item::stroke(outline, color, self.line(0.12 * along.length())),
        ]
    }
}

impl Default for Style {
    fn default() -> Self {
        Self {
            ink: Color([0x1b, 0x2f, 0x4b]),
            route: Color([0xe8, 0x38, 0x4f]),
            detour: Color([0x1f, 0x7a, 0xe0]),
            start: Color([0x1e, 0xa0, 0x5a]),
            finish: Color([0xf0, 0x5a, 0x2e]),
            tint: Color([0xd5, 0xee, 0xfc]),
            line_art: false,
            boardless: false,
            digits: Typeface::new(Bundled::AndikaBold.font(), []),
            zoom: 1.0,
            thinnest: Pt(0.75),
        }
    }
}
