//! A front cover that is a scene: sticker lettering, the maze, and the theme's characters.

use super::canvas::Canvas;
use super::ornaments::column;
use crate::art::Picture;
use crate::geometry::Vec2;
use crate::geometry::{Affine, BezPath, Point, Rect, fit, rotation, scale_to_fit, square};
use crate::puzzle::{Verified, View};
use crate::scene::{self, Color, Item};

/// The dark edge of a letter, the white rim round that, and the drop of its shadow, in ems.
const LETTER_EDGE: (f64, f64, f64) = (0.075, 0.04, 0.045);
/// What darkens the scene's accent for that edge.
const DUSK: Color = Color([0x1c, 0x16, 0x48]);
/// The sides that a character may have, in millimetres on a Letter page.
const CHARACTER_SIDES: [f64; 6] = [46.0, 40.0, 34.0, 29.0, 25.0, 21.0];
const CHARACTERS: usize = 4;
/// The share of the cover's height, from its foot, in which they stand.
const CHARACTER_GROUND: f64 = 0.24;
/// The white round a character, and the step between the places that are tried for it.
const CHARACTER_RIM: f64 = 1.4;
const CHARACTER_STEP: f64 = 3.0;
/// Of the photo's side, and in degrees.
const PHOTO_MOUNT: f64 = 0.06;
const PHOTO_TILT: f64 = -5.0;

impl Canvas<'_> {
    /// All of a scene's front but its title.
    pub(super) fn poster(
        &mut self,
        maze: &Verified,
        origin: Vec2,
        line: &str,
        foot: Rect,
        safe: Rect,
    ) {
        self.stand(maze, origin, View::Puzzle);
        let height = foot.height().min(0.8 * self.frames.title_height());
        self.ribbon(line, 0.66, column(Rect { y0: foot.y1 - height, ..foot }, 0.17, 0.83));
        // A second hero or goal would be taken for the maze's own.
        let all = (0..self.book.decorations.len()).filter_map(|which| self.decoration(which));
        let others: Vec<_> = all.filter(|picture| !maze.sought.contains(&picture.name)).collect();
        for (which, picture) in others.into_iter().take(CHARACTERS).enumerate() {
            self.character(picture, which, safe);
        }
    }

    /// As large as there is room for, and as low. They take the two sides in turn.
    fn character(&mut self, picture: &Picture, which: usize, safe: Rect) {
        let unit = self.frames.unit;
        let Some(stage) = &mut self.stage else { return };
        let (step, ground) = (CHARACTER_STEP * unit, CHARACTER_GROUND * safe.height());
        let places = CHARACTER_SIDES.into_iter().flat_map(|side| {
            let size = picture.bounds.size() * (side * unit / picture.bounds.size().max_side());
            let steps =
                move |length: f64| (0..=(length / step) as i32).map(move |i| f64::from(i) * step);
            steps(ground).flat_map(move |up| {
                steps(safe.width() / 2.0 - size.width).map(move |inward| {
                    let x = if which.is_multiple_of(2) {
                        safe.x0 + inward
                    } else {
                        safe.x1 - inward - size.width
                    };
                    Rect::from_origin_size((x, safe.y1 - up - size.height), size)
                })
            })
        });
        let Some(place) = places.into_iter().find(|place| stage.room.is_free(*place)) else {
            return;
        };
        let place = place.inset(-CHARACTER_RIM * unit);
        stage.clear(
            fit(picture.bounds, place) * picture.silhouette().to_path(),
            CHARACTER_RIM * unit,
        );
        stage.room.take(place);
        self.add([self.style.picture(picture, place)]);
    }

    /// Adds `words` with a thick dark edge and a white rim, which show on any scene.
    pub(super) fn sticker_lettering(&mut self, words: Vec<Item>) {
        let dark = if self.style.line_art { self.style.ink } else { self.accent().mix(DUSK, 0.42) };
        self.reserve(scene::bounds(&words).unwrap_or_default().inset(1.0));
        let (edge, rim, drop) = if self.style.line_art { (0.03, 0.06, 0.02) } else { LETTER_EDGE };
        for (color, reach) in [(Color::WHITE, edge + rim), (dark, edge)] {
            for word in &words {
                let Item::Text { run, .. } = word else { continue };
                let letters: BezPath = run.outlines().flatten().collect();
                let shadow = Affine::translate((0.0, drop * run.size)) * &letters;
                let both: BezPath = letters.into_iter().chain(shadow).collect();
                self.add([
                    Item::fill(&both, color),
                    Item::stroke(both, color, 2.0 * reach * run.size),
                ]);
            }
        }
        self.add(words);
    }

    /// The child's photo, if there is one, as a snapshot at the left of `heading`. Gives the rest.
    pub(super) fn snapshot(&mut self, heading: Rect) -> Rect {
        let Some(photo) = &self.book.photo else { return heading };
        let side = self.frames.cover_photo();
        let (window, border) = (square(Point::ZERO, side), PHOTO_MOUNT * side);
        let mount = window.inset(border).to_rounded_rect(border);
        let edge = match &self.stage {
            Some(stage) if !self.style.line_art => stage.accent(),
            _ => self.style.ink,
        };
        let tilted = rotation(PHOTO_TILT).transform_rect_bbox(mount.rect());
        let place = Rect { x1: heading.x0 + tilted.width(), ..heading };
        let shrink = scale_to_fit(tilted.size(), place.size()).min(1.0);
        self.add([Item::moved(
            Affine::translate(place.center().to_vec2())
                * rotation(PHOTO_TILT)
                * Affine::scale(shrink),
            vec![
                Item::fill(mount, Color::WHITE),
                photo.covering(window),
                Item::stroke(mount, edge, 0.35 * border),
            ],
        )]);
        self.reserve(place);
        Rect { x0: place.x1 + 2.0 * border, ..heading }
    }
}
