//! What a page asks of a maze.

use std::sync::Arc;

use serde::Serialize;

use super::figure::{Ground, Maze};
use super::grid::GridStyle;
use super::measures::{Measures, Overrides};
use super::shape::{ShapeStyle, Stage};
use super::trail::TrailStyle;
use super::{ages, draw, letters, report, verify};
use crate::age::Age;
use crate::art::Picture;
use crate::diagnostic::Problem;
use crate::geometry::{BezPath, Rect, Size, polyline};
use crate::model::Values;
use crate::puzzle::{
    Carrier, Device, Facts, Footing, Found, Hiding, Medium, Panel, Placement, Recipe, Setback,
    Share, Style, View,
};
use crate::scene::Item;
use crate::seed::{Rng, Seed};
use crate::units::Mm;

/// A room's radius: a share of the frame's shorter side, and its least and most in millimetres.
const ROOM: (f64, f64, f64) = (0.05, 6.0, 10.0);
/// Its least radius, as a share of a door's width.
const ROOM_FOR_A_DOOR: f64 = 0.78;
/// How far its ink may reach beyond its frame, on both sides together, in millimetres.
const OVERHANG: f64 = 6.0;
/// What corridors half as wide as the age's add to its effort, from 0 to 1. The route is longer.
const FINENESS: f64 = 0.8;

#[derive(Clone)]
pub struct MazeRecipe {
    pub style: MazeStyle,
    pub age: Age,
    pub overrides: Overrides,
    pub goals: Option<Goals>,
    pub start: Arc<Picture>,
    pub finish: Arc<Picture>,
}

#[derive(Clone)]
pub enum MazeStyle {
    Shape(ShapeStyle),
    Trail(TrailStyle),
    Grid(GridStyle),
}

#[derive(Clone)]
pub struct Goals {
    pub picture: Arc<Picture>,
    pub count: usize,
    /// A room's diameter. It grows if a door would not fit.
    pub size: Option<Mm>,
    pub on_route: Option<bool>,
    /// Whether the page has a box to tick for each.
    pub ticks: bool,
}

impl MazeRecipe {
    /// A shaped maze with nothing chosen but its pictures.
    pub fn new(picture: Arc<Picture>, age: Age, [start, finish]: [Arc<Picture>; 2]) -> Self {
        let style = MazeStyle::Shape(ShapeStyle { picture, turn: None });
        Self { style, age, overrides: Overrides::default(), goals: None, start, finish }
    }

    /// The picture whose outline it has.
    pub fn shape(&self) -> Option<&Arc<Picture>> {
        let MazeStyle::Shape(shape) = &self.style else { return None };
        Some(&shape.picture)
    }

    /// How much the maze's outline and its shape have in common, from 0 to 1.
    pub fn likeness(&self, maze: &Maze) -> f64 {
        match (self.shape(), &maze.ground) {
            (Some(picture), Ground::Shape(ground)) => ground.likeness(picture),
            _ => 0.0,
        }
    }

    /// A stage in the making of the very maze that `frame` and `seed` give.
    pub fn stage(
        &self,
        stage: Stage,
        frame: Size,
        seed: Seed,
        style: &Style,
    ) -> Result<Vec<Item>, Problem> {
        let MazeStyle::Shape(shape) = &self.style else {
            return Err(Problem::new("only a shaped maze has stages").hint("name a shape"));
        };
        shape.of(self).stage(stage, frame, seed, style)
    }

    pub(super) fn measures(&self, frame: Size) -> Measures {
        let room =
            if let MazeStyle::Shape(shape) = &self.style { shape.room(frame) } else { frame };
        self.overrides.measures(self.age, room)
    }

    pub(super) fn room_radius(&self, measures: &Measures, frame: Rect) -> f64 {
        let usual = (ROOM.0 * frame.size().min_side()).clamp(ROOM.1, ROOM.2);
        let asked = self.goals.as_ref().and_then(|goals| goals.size);
        asked.map_or(usual, |diameter| diameter.mm() / 2.0).max(ROOM_FOR_A_DOOR * measures.door())
    }

    /// `what` is the shape, or the style.
    pub(super) fn cramped(&self, what: &str, reason: &str) -> Setback {
        let message =
            format!("{what} cannot hold a maze for age {} on this page: {reason}", self.age.0);
        let fewer_goals = if self.goal_count() > 0 { "fewer goals, " } else { "" };
        let more_room = match &self.style {
            MazeStyle::Shape(_) => "a plumper shape, ",
            _ if self.bridge_count() > 0 => "fewer bridges, ",
            _ => "",
        };
        let finer = match self.overrides.layer_spacing {
            Some(_) => "a smaller `layer_spacing`",
            None => "an older `age`",
        };
        Setback::Unlucky(
            Problem::new(message)
                .hint(format!("try {fewer_goals}{more_room}a larger page or {finer}")),
        )
    }

    pub(super) fn bridge_count(&self) -> usize {
        match &self.style {
            MazeStyle::Shape(_) => 0,
            MazeStyle::Trail(TrailStyle { bridges, .. })
            | MazeStyle::Grid(GridStyle { bridges, .. }) => *bridges,
        }
    }

    fn ticks(&self) -> Vec<Panel> {
        let ticked = self.goals.iter().filter(|goals| goals.ticks);
        ticked
            .map(|goals| Panel::Ticks { picture: Some(goals.picture.clone()), count: goals.count })
            .collect()
    }

    /// The goal, the hero and where they are going.
    pub(super) fn cast(&self) -> impl Iterator<Item = &Arc<Picture>> {
        self.goals.iter().map(|goals| &goals.picture).chain([&self.start, &self.finish])
    }

    pub(super) fn goal_count(&self) -> usize {
        self.goals.as_ref().map_or(0, |goals| goals.count)
    }

    pub(super) fn goals_on_route(&self) -> bool {
        self.goals
            .as_ref()
            .and_then(|goals| goals.on_route)
            .unwrap_or(ages::goals_on_route(self.age))
    }
}

impl Recipe for MazeRecipe {
    type Puzzle = Maze;

    fn generate(&self, medium: &Medium, seed: Seed, attempt: u32) -> Result<Maze, Setback> {
        let room = medium.room_beside(&self.ticks()).map_err(Setback::Hopeless)?;
        // Its ink may overhang its frame a little, which a page's margins allow and a panel does not.
        let room = match medium.secret {
            _ if room == medium.frame => room,
            Some(_) if room.width == medium.frame.width => room - Size::new(0.0, OVERHANG),
            _ => room - Size::new(OVERHANG, OVERHANG),
        };
        let (frame, rng) = (room.to_rect(), &mut seed.rng());
        let overrides = if medium.secret.is_some() { self.legible() } else { self.overrides };
        let measures = Self { overrides, ..self.clone() }.measures(room);
        match &self.style {
            MazeStyle::Shape(shape) => shape.of(self).generate(frame, &measures, attempt, rng),
            MazeStyle::Trail(trail) => trail.generate(self, frame, &measures, attempt, rng),
            MazeStyle::Grid(grid) => grid.generate(self, frame, &measures, attempt, rng),
        }
    }

    fn is_scarce(&self) -> bool {
        false
    }

    fn fingerprint(&self) -> impl Serialize {
        // The other pictures keep to their circles, and never shape the walls.
        let Self { style, age, overrides, goals, start: _, finish: _ } = self;
        let goals = goals
            .as_ref()
            .map(|Goals { picture: _, ticks: _, count, size, on_route }| (count, size, on_route));
        let style = match style {
            MazeStyle::Shape(shape) => (Some(shape.fingerprint()), None, None),
            MazeStyle::Trail(trail) => (None, Some(trail.bridges), None),
            MazeStyle::Grid(grid) => (None, None, Some(grid.fingerprint())),
        };
        (style, age, overrides, goals)
    }

    fn verify(&self, maze: &Maze, medium: &Medium) -> Result<(), Problem> {
        verify::verify(maze, &self.art(maze, &medium.darkest_style()))
    }

    fn draw(&self, maze: &Maze, view: View, style: &Style) -> Vec<Item> {
        self.picture(maze, view, style)
    }

    fn panels(&self, _: &Maze) -> Vec<Panel> {
        self.ticks()
    }

    fn backing(&self, maze: &Maze) -> BezPath {
        draw::backing(maze)
    }

    fn sought(&self) -> Vec<String> {
        self.cast().map(|picture| picture.name.clone()).collect()
    }

    fn spares_room(&self) -> bool {
        false
    }

    fn footing(&self, maze: &Maze) -> Footing {
        super::footing::of(maze, &self.style)
    }

    fn facts(&self, maze: &Maze) -> Facts {
        let (least, decisions) = (*maze.targets.decisions.start(), maze.measured.decisions);
        let too_easy = (decisions < least).then(|| {
            let message = format!(
                "this maze has {decisions} decisions, and age {} should have {least}",
                self.age.0
            );
            Problem::new(message)
                .hint("choose fewer goals, a smaller `layer_spacing`, or a plumper shape")
        });
        let no_forks = (decisions == 0).then(|| {
            Problem::new("this maze has no wrong way of any length").hint("give it a larger `size`")
        });
        let (low, high) = maze.targets.effort.clone().into_inner();
        let within_age = (maze.measured.effort() - low) / (high - low);
        let finer = ages::clear_width(self.age).mm() / maze.clear_width - 1.0;
        Facts {
            area: maze.walls.bounds(),
            extent: maze.extent(),
            effort: (within_age.clamp(0.0, 1.0) + FINENESS * finer.max(0.0)).min(1.0),
            values: Values::default().with("count", maze.rooms.len()),
            identity: format!("{:?}", polyline::resample(&maze.route.direct, 20.0)),
            warnings: too_easy.or(no_forks).into_iter().collect(),
        }
    }

    fn report(&self, maze: &Maze, placement: Placement) -> impl Serialize {
        report::Report::of(self, maze, placement)
    }

    fn data(&self, maze: &Maze) -> impl Serialize {
        report::Data::of(self, maze)
    }

    fn carrier(&self, frame: Size) -> Carrier {
        Carrier { most: self.room_for_letters(frame), devices: vec![Device::Way] }
    }

    fn hide(&self, maze: &Maze, share: &Share, rng: &mut Rng) -> Result<Hiding, Problem> {
        letters::place(maze, self.age, share, rng)
    }

    fn read_back(&self, maze: &Maze, hiding: &Hiding) -> Result<Vec<Found>, Problem> {
        letters::read(maze, hiding)
    }

    #[cfg(test)]
    fn sabotage(&self, maze: &mut Maze) {
        let midway = maze.route.direct[maze.route.direct.len() / 2];
        maze.walls
            .0
            .push(super::figure::Wall { line: vec![midway, midway + (0.1, 0.1)], width: 0.5 });
    }
}
