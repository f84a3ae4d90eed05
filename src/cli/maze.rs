//! `bookc maze`: one maze, or a stage of its making.

use std::path::PathBuf;
use std::sync::Arc;

use clap::{ArgMatches, Command, FromArgMatches, value_parser};

use super::scene_file::SceneFile;
use super::{flags, usage, warn};
use crate::age::Age;
use crate::art::{Picture, lettering, library};
use crate::diagnostic::{Errors, Problem};
use crate::geometry::{Affine, Size};
use crate::kinds::maze::{MazeRecipe, Options, Stage, StyleName};
use crate::layout::LonePage;
use crate::model::Template;
use crate::options::{self, Key, Options as _, Usual};
use crate::puzzle::{AnyRecipe, View};
use crate::scene::Item;
use crate::seed::Seed;
use crate::spec::{self, themes};
use crate::text;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  bookc maze octopus --age 7 --goals 3 --out octopus.pdf\n  bookc maze --text Ella --age 9 --answer --out ella.png\n  bookc maze --style trail --age 5 --bridges 1 --out trail.pdf"
)]
pub struct Args {
    /// A library name, an emoji, or an SVG or bitmap file
    #[arg(required_unless_present_any = ["text", "style", "bridges", "round", "reveal"].map(flags::id), conflicts_with = flags::id("text"))]
    shape: Option<String>,
    /// The age that chooses whatever is not given
    #[arg(long, default_value_t = 7, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(Age::OLDEST)))]
    age: u32,
    /// The file to write: .svg, .png or .pdf
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Draw the answer too
    #[arg(long)]
    answer: bool,
    /// Draw a stage of the making instead
    #[arg(long, conflicts_with = "answer")]
    stage: Option<Stage>,
    /// The picture in each goal room
    #[arg(long, default_value = "star", value_name = "PICTURE")]
    goal: String,
    /// The page: letter, a4, a5, or a size such as 8x10in. For a grid's size, use `bookc puzzle maze`
    #[arg(long, default_value = "letter", value_parser = |typed: &str| spec::page_size(typed).map_err(usage))]
    size: Size,
    /// Any text; the same seed gives the same maze
    #[arg(long, default_value = "bookc", allow_negative_numbers = true)]
    seed: String,
    #[command(flatten)]
    declared: Declared,
}

/// The kind's own options, as lines of TOML.
struct Declared(String);

impl Declared {
    /// No theme is at hand here, and no page to put boxes on.
    fn keys() -> Vec<Key> {
        let themeless = |key: Key| match &key.usual {
            Usual::Is(usual) if usual.contains("theme") => {
                Key { usual: Usual::Is(String::new()), ..key }
            }
            _ => key,
        };
        Options::keys().into_iter().filter(|key| key.name != "ticks").map(themeless).collect()
    }
}

impl clap::Args for Declared {
    fn augment_args(command: Command) -> Command {
        flags::add(command, Self::keys())
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Declared {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self(flags::toml(matches, &Self::keys())))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|declared| *self = declared)
    }
}

pub fn run(args: Args) -> Result<(), Errors> {
    let (file, template) = (SceneFile::new(&args.out)?, spec::usual_template());
    let (page, frame) =
        (LonePage::new(&template, args.size, Age(args.age)), LonePage::frame(args.size));
    let (recipe, seed) = (recipe(&args, &template, frame.size())?, Seed::new(&args.seed));
    let title = recipe.shape().map_or("Maze".into(), |shape| shape.name.clone());
    let scene = match args.stage {
        Some(stage) => {
            let drawing = recipe.stage(stage, frame.size(), seed, &page.style)?;
            page.with_credit(vec![Item::moved(
                Affine::translate(frame.origin().to_vec2()),
                drawing,
            )])
        }
        None => {
            let maze = Arc::new(recipe).make(&page.medium(), seed, None)?;
            maze.facts.warnings.iter().for_each(warn);
            page.scene(&maze, if args.answer { View::Answer } else { View::Puzzle })
        }
    };
    Ok(file.write(&[scene], &title)?)
}

fn recipe(args: &Args, template: &Template, frame: Size) -> Result<MazeRecipe, Errors> {
    let (options, warnings) = spec::read_flags(args.declared.0.clone(), |top, _| {
        Some((Options::read(top), top.warnings()))
    })?;
    warnings.iter().for_each(|warning| warn(warning.problem()));
    let options = Options { ticks: false, ..options };
    let style = match (options.style_name(args.shape.is_some()), &args.shape, &options.text) {
        (Err(mistake), ..) => return Err(mistake.problem().clone().into()),
        (_, Some(shape), _) => {
            let shape = picture(shape)?;
            shape.ensure_shape()?;
            options.shaped(shape)
        }
        (_, _, Some(text)) => {
            let letters = text.value.replace('\n', " ");
            text::ensure_printable(&letters, &template.title_face)?;
            let picture = lettering::picture(&letters, &template.title_face, frame)?;
            if !options.keeps_legible(&picture, Age(args.age), frame) {
                let message = format!("`{letters}` is too long to read well at age {}", args.age);
                warn(&Problem::new(message).hint("use its initial, a larger page or an older age"));
            }
            options.shaped(Arc::new(picture))
        }
        (Ok(Some(StyleName::Trail)), ..) => options.trail(Age(args.age), &themes::usual())?,
        (Ok(Some(StyleName::Grid)), ..) => options.grid(),
        _ => {
            return Err(Problem::new("this maze has no shape")
                .hint("name one, such as `owl`")
                .into());
        }
    };
    let cast = [library::find("bee")?, picture(&args.goal)?, library::find("tulip")?];
    Ok(options.recipe(style, Age(args.age), options.goals.as_ref(), cast))
}

fn picture(typed: &str) -> Result<Arc<Picture>, Problem> {
    if !options::names_a_file(typed) {
        return library::find(typed);
    }
    Picture::load(typed.as_ref()).inspect(|picture| picture.warnings.iter().for_each(warn))
}
