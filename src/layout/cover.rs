//! The front cover.

use super::canvas::Canvas;
use super::ornaments::{self, column, slice};
use super::paragraph::Type;
use crate::geometry::{Affine, Circle, FLATNESS, Rect, Region, Shape, Vec2, polyline, square};
use crate::model::{CoverArt, Header, whole_words};
use crate::puzzle::{BACKING, Verified, View};
use crate::scene::{Color, Item};

/// A part of a scene's title with more characters gets room for two lines.
const LONGEST_TIER: usize = 22;
/// Of the height of a line of a scene's title.
const TIER_OVERLAP: f64 = 0.16;
/// A press that makes text solid turns anything paler white.
const PALEST_DARK: f64 = 0.7;

impl Canvas<'_> {
    /// Gives where the maze's frame lies.
    pub fn cover(&mut self, maze: Option<&Verified>) -> Option<Vec2> {
        match &self.book.cover_art {
            Some(art) => self.art(art, self.edge),
            None => self.cover_ground(maze),
        }
        self.bookmark = Some(self.book.title.clone());
        self.front(maze, Vec2::ZERO)
    }

    /// What is added after this stands on the art as it would in a scene.
    pub(super) fn art(&mut self, art: &CoverArt, area: Rect) {
        self.reserve(area);
        self.add([art.picture.covering(area)]);
        self.is_on_art = true;
    }

    /// Whether words need an edge or a label to be read.
    pub(super) fn is_poster(&self) -> bool {
        self.stage.is_some() || self.is_on_art
    }

    pub(super) fn cover_ground(&mut self, maze: Option<&Verified>) {
        if !self.template.plain_cover {
            self.open_scene(self.book.setting, maze.map_or("cover", |maze| &maze.facts.identity));
        }
        if self.stage.is_some() {
            return;
        }
        let (colors, unit, safe) =
            (&self.template.colors, self.frames.unit, self.frames.cover_safe());
        let level = safe.y1 - 0.13 * safe.height();
        let depth = if self.template.header == Header::Rule { 0.0 } else { 9.0 * unit };
        let shore =
            ornaments::wave(Rect { y0: level, y1: level + depth, ..self.edge }, 190.0 * unit, 3.6);
        if self.style.line_art {
            self.add([Item::stroke(polyline::to_path([shore]), colors.ink, 0.6)]);
        } else {
            self.add([
                Item::fill(self.edge, colors.cover),
                Item::fill(ornaments::band(&shore, self.edge.y1), colors.cover_ground),
            ]);
        }
    }

    /// Gives where the maze's frame lies.
    pub(super) fn front(&mut self, maze: Option<&Verified>, shift: Vec2) -> Option<Vec2> {
        if self.book.cover_art.as_ref().is_some_and(|art| !art.has_words) {
            return None;
        }
        let (safe, frame) = (self.frames.cover_safe() + shift, self.frames.cover_maze() + shift);
        let (colors, imprint) = (&self.template.colors, &self.book.imprint);
        let top = frame.y0 - BACKING - self.frames.subtitle_share * safe.height();
        let heading = self.snapshot(Rect { y1: top, ..safe });
        let heading = self.roundel(heading);
        self.title(heading);
        if let Some(subtitle) = &imprint.subtitle {
            let row = Rect { y0: top + 0.5 * BACKING, y1: frame.y0 - BACKING, ..safe };
            self.lettering(subtitle, 1.05, colors.cover_title, row);
        }
        let end = safe.y1 - self.frames.author_share * safe.height();
        let foot = Rect { y0: frame.y1 + BACKING + 1.0, y1: end, ..safe };
        let on_ground = self.legible(self.style.ink, colors.cover_ground);
        if let Some(author) = &imprint.author {
            let row = Rect { y0: end + 1.0, ..column(safe, 0.12, 0.88) };
            match self.is_poster() {
                true => self.lettering(author, 1.0, colors.cover_title, row),
                false => self.add(self.display(0.9).colored(on_ground).set(author, row)),
            }
        }
        let line = self.say(if self.book.age.0 > 12 { "cover_line_ageless" } else { "cover_line" });
        let Some(maze) = maze else {
            self.lettering(&line, 0.75, colors.cover_name, slice(foot, 0.3, 1.0));
            return None;
        };
        let origin = frame.center() - maze.facts.extent.center();
        if self.stage.is_some() {
            self.poster(maze, origin, &line, foot, safe);
            return Some(origin);
        }

        let backing = Affine::translate(origin) * maze.backing();
        let taken = Region::of_path(&backing, false).offset(6.0 * self.frames.unit);
        self.strew(Rect { y0: frame.y0, y1: safe.y1 - 0.16 * safe.height(), ..safe }, |dot| {
            taken.contains(dot.center)
        });
        self.add([
            Item::fill(backing, Color::WHITE),
            Item::moved(Affine::translate(origin), maze.draw(View::Puzzle, &self.style)),
        ]);

        self.add(self.display(0.72).colored(on_ground).set(&line, column(foot, 0.2, 0.8)));
        for (which, from) in [(1, 0.0), (2, 0.82)] {
            self.decorate(which, column(foot, from, from + 0.18));
        }
        Some(origin)
    }

    /// The volume's number, if it has one, in a disc at the right of `heading`. Gives the rest.
    fn roundel(&mut self, heading: Rect) -> Rect {
        let Some((number, said)) = self.book.imprint.volume.zip(self.volume()) else {
            return heading;
        };
        let radius = (0.09 * self.frames.trim.width).min(0.45 * heading.height());
        let disc = Circle::new((heading.x1 - radius - 1.0, heading.center().y), radius);
        let (ink, gold) = (self.style.ink, self.template.colors.cover_name);
        let fill =
            if gold.luma() > PALEST_DARK && !self.style.line_art { gold } else { Color::WHITE };
        self.reserve(disc.bounding_box());
        self.add([
            Item::stroke(disc.to_path(FLATNESS), Color::WHITE, 0.14 * radius),
            Item::fill(disc, fill),
            Item::stroke(Circle::new(disc.center, 0.92 * radius), ink, 0.04 * radius),
        ]);
        let (inside, number) = (square(disc.center, 1.36 * radius), number.to_string());
        let word = said.replace(&number, "");
        let type_ = |size: f64| Type { size: size * radius, ..self.display(1.0) };
        let word =
            type_(0.3).set_on_one_line(word.trim(), column(slice(inside, 0.02, 0.34), 0.05, 0.95));
        let number = type_(1.1).set_on_one_line(&number, slice(inside, 0.14, 1.2));
        self.add(word.into_iter().chain(number));
        Rect { x1: disc.center.x - 1.15 * radius, ..heading }
    }

    /// `color`, unless text in it would vanish on `ground`.
    pub(super) fn legible(&self, color: Color, ground: Color) -> Color {
        let ground = if self.style.line_art { 1.0 } else { ground.luma() };
        // A press may turn text solid black or white, so both must be on the right side of the ground.
        let shows = (color.luma() - ground).abs() > 0.2
            && (color.luma() < PALEST_DARK) == (color.luma() < ground);
        if shows {
            color
        } else if ground > 0.6 {
            self.style.ink
        } else {
            Color::WHITE
        }
    }

    /// Display type, `times` the size of a puzzle's title, in `color` or the nearest that shows.
    pub(super) fn lettering(&mut self, text: &str, times: f64, color: Color, area: Rect) {
        if self.is_poster() {
            self.sticker_title(self.display(times).colored(color), text, area);
        } else {
            self.add(self.display(times).colored(self.on_cover(color)).set(text, area));
        }
    }

    /// For small type, which in a scene stands on white.
    pub(super) fn on_cover(&self, color: Color) -> Color {
        match self.is_poster() {
            true => self.style.ink,
            false => self.legible(color, self.template.colors.cover),
        }
    }

    /// Pale letters with a dark edge.
    pub(super) fn sticker_title(&mut self, type_: Type, text: &str, area: Rect) {
        let color = if type_.color.luma() < PALEST_DARK { Color::WHITE } else { type_.color };
        self.sticker_lettering(type_.colored(color).set(text, area.inflate(-3.0, 0.0)));
    }

    fn strew(&mut self, area: Rect, is_taken: impl Fn(Circle) -> bool) {
        let colors = &self.template.colors;
        let color =
            if self.style.line_art { colors.ink } else { colors.cover.mix(Color::WHITE, 0.35) };
        if self.template.pictures {
            self.add(ornaments::confetti(
                area,
                self.frames.unit,
                color,
                self.style.line_art,
                is_taken,
            ));
        }
    }

    /// The child's name gets a line of its own, in the largest type.
    fn title(&mut self, area: Rect) {
        let (title, colors, is_poster) =
            (&self.book.title, &self.template.colors, self.is_poster());
        let share =
            |text: &str| if is_poster && text.chars().count() > LONGEST_TIER { 1.55 } else { 1.0 };
        let mut tiers = match self.book.name.as_ref().map(|name| split_round(title, name)) {
            Some(Some([before, named, after])) => vec![
                (before.to_owned(), share(before), colors.cover_title),
                (named.into(), 1.75, colors.cover_name),
                (after.into(), share(after), colors.cover_title),
            ],
            Some(None) => vec![
                (title.clone(), 1.5, colors.cover_title),
                (self.say("cover_for"), 1.0, colors.cover_name),
            ],
            None => halves(title)
                .into_iter()
                .zip([colors.cover_name, colors.cover_title])
                .map(|(half, color)| (half.trim().to_owned(), 1.5, color))
                .collect(),
        };
        tiers.retain(|(text, ..)| !text.is_empty());
        let (total, mut above): (f64, f64) = (tiers.iter().map(|tier| tier.1).sum(), 0.0);
        for (text, share, color) in tiers {
            let tier = slice(area, above / total, (above + share) / total);
            if is_poster {
                // Stickers look best large and close together.
                let y1 = (tier.y1 + TIER_OVERLAP * tier.height()).min(area.y1 + BACKING / 2.0);
                self.lettering(&text, 2.3 * share, color, Rect { y1, ..tier });
            } else {
                self.lettering(&text, 1.9 * share, color, tier);
            }
            above += share;
        }
    }
}

/// What comes before the words that hold `name`, those words, and what comes after.
fn split_round<'a>(title: &'a str, name: &str) -> Option<[&'a str; 3]> {
    // German adds an s to its owner's name.
    let owner = format!("{name}s");
    let (at, _) = whole_words(title, name).chain(whole_words(title, &owner)).next()?;
    let from = title[..at].rfind([' ', '\n']).map_or(0, |space| space + 1);
    let to = title[at + name.len()..]
        .find([' ', '\n'])
        .map_or(title.len(), |space| at + name.len() + space);
    Some([&title[..from], &title[from..to], &title[to..]].map(str::trim))
}

/// A title on two lines: at a break, a colon or a dash of its own, or else of about one length.
fn halves(title: &str) -> [&str; 2] {
    let marked = ["\n", " : ", ": ", " – "].into_iter().find_map(|mark| title.split_once(mark));
    let spaces = title.match_indices(' ').map(|(at, _)| at);
    let between_words = spaces.filter(|&at| title[at + 1..].starts_with(char::is_alphanumeric));
    let middle = between_words.min_by_key(|at| at.abs_diff(title.len() / 2));
    marked.unwrap_or_else(|| title.split_at(middle.unwrap_or(title.len()))).into()
}
