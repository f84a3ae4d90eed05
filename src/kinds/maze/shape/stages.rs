//! Pictures of a maze in the making, for debugging and for the docs.

use super::Shaped;
use super::cells::Cells;
use super::generate::Uncarved;
use super::sheet::Sheet;
use crate::diagnostic::Problem;
use crate::geometry::{BezPath, Circle, Size, polyline};
use crate::puzzle::{self, Medium, Style};
use crate::scene::{Color, Item};
use crate::seed::Seed;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Stage {
    /// How the picture was read: its parts outlined, its face in red, and its patterns in blue
    Parts,
    /// The walls that follow the outline
    Layers,
    /// The cells, and the doors that could join them
    Cells,
    /// In red, the walls left out because they would pinch a cell
    Pinched,
}

impl Shaped<'_> {
    /// A stage of the very maze that `frame` and `seed` give.
    pub fn stage(
        &self,
        stage: Stage,
        frame: Size,
        seed: Seed,
        style: &Style,
    ) -> Result<Vec<Item>, Problem> {
        // When no attempt succeeds, the first one shows why.
        let attempt =
            puzzle::make(self.recipe, &Medium::bare(frame), seed).map_or(0, |maze| maze.attempt);
        let (measures, mut rng) = (self.recipe.measures(frame), seed.derive(attempt).rng());
        let Uncarved { prepared, sheet, cells, .. } = self
            .uncarved(frame.to_rect(), &measures, attempt, &mut rng)
            .map_err(puzzle::Setback::into_problem)?;
        let mut items = match stage {
            Stage::Parts => return Ok(style.anatomy(self.picture, prepared.outline.placement)),
            Stage::Layers => return Ok(curves(&sheet, style)),
            Stage::Cells => {
                cells.map(|cells| links(&cells, measures.wall, style)).unwrap_or_default()
            }
            Stage::Pinched => {
                let refused =
                    polyline::to_path(sheet.refused.iter().map(|line| [line.p0, line.p1]));
                vec![Item::stroke(
                    refused,
                    style.route.mix(Color::WHITE, 0.35),
                    measures.wall / 2.0,
                )]
            }
        };
        let cuts =
            polyline::to_path(sheet.cuts.iter().map(|cut| cut.ends.map(|end| sheet.point(end))));
        items.push(Item::stroke(cuts, style.ink, measures.wall));
        items.extend(curves(&sheet, style));
        Ok(items)
    }
}

fn curves(sheet: &Sheet, style: &Style) -> Vec<Item> {
    sheet
        .curves
        .iter()
        .map(|curve| {
            Item::stroke(
                polyline::to_path([curve.line()]),
                style.ink,
                curve.role.width(sheet.measures),
            )
        })
        .collect()
}

fn links(cells: &Cells, width: f64, style: &Style) -> Vec<Item> {
    let graph = &cells.graph;
    let doors = graph
        .raw_edges()
        .iter()
        .map(|door| [graph[door.source()].middle, graph[door.target()].middle]);
    let lines: BezPath = polyline::to_path(doors);
    let dots =
        graph.node_weights().map(|cell| Item::fill(Circle::new(cell.middle, width), style.detour));
    [Item::stroke(lines, style.detour.mix(Color::WHITE, 0.6), width / 2.0)]
        .into_iter()
        .chain(dots)
        .collect()
}
