//! `bookc solve`: finds the way through the maze in a photo.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use image::{ImageFormat, RgbImage};

use super::{say, show};
use crate::art::bitmap;
use crate::diagnostic::{Diagnostic, Errors, Problem};
use crate::files;
use crate::geometry::{Point, Rect};
use crate::kinds::photo_maze::{self, Reading, Settings};
use crate::preview::Subject;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  bookc solve books/photos/kitchen-table.jpg
  bookc solve books/photos/kitchen-table.jpg --sensitivity 0.6 --json
  bookc solve books/photos/kitchen-table.jpg --serve")]
pub struct Args {
    /// A JPEG, PNG, WebP, GIF, BMP, TIFF or HEIC file
    photo: PathBuf,
    /// Where to write the photo with the route on it [default: out/STEM-solved.jpg, or nowhere
    /// with --json]
    #[arg(long, value_name = "PICTURE", value_parser = picture_path)]
    out: Option<PathBuf>,
    /// Where the route starts, in pixels from the top left of the upright photo
    #[arg(long, value_name = "X,Y", value_parser = numbers::<2>)]
    start: Option<[f64; 2]>,
    /// Where the route finishes
    #[arg(long, value_name = "X,Y", value_parser = numbers::<2>)]
    finish: Option<[f64; 2]>,
    /// From 0 (only the heaviest marks are walls) to 1 (the faintest are too)
    #[arg(long, value_name = "0..1")]
    sensitivity: Option<f64>,
    /// How firmly to drop specks and close small gaps [default: 1]
    #[arg(long, value_name = "0..3")]
    tidy: Option<f64>,
    /// The walls are lighter than the ground; --invert=false says that they are darker
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    invert: Option<bool>,
    /// Look for the maze only here
    #[arg(long, value_name = "X,Y,WIDTH,HEIGHT", value_parser = numbers::<4>)]
    crop: Option<[f64; 4]>,
    /// Write a picture of what the solver sees, even if it finds no route
    #[arg(long, value_name = "PICTURE", value_parser = picture_path)]
    debug: Option<PathBuf>,
    /// Print the ends and the route as JSON
    #[arg(long)]
    json: bool,
    /// Show the photo in the browser instead, to place its ends and try settings
    #[arg(long, conflicts_with_all = ["out", "debug", "json"])]
    serve: bool,
    /// The port for --serve, or 0 for any [default: 4747, or any if that is busy]
    #[arg(long, value_name = "N", requires = "serve")]
    port: Option<u16>,
}

pub fn run(args: Args) -> Result<(), Errors> {
    let name = args.photo.display().to_string();
    let out =
        args.out.clone().or_else(|| (!args.json && !args.serve).then(|| default_out(&args.photo)));
    let mut photo = photo_maze::load(&args.photo)?;
    if args.serve {
        let settings = args.settings();
        settings.check_ranges()?;
        drop(photo);
        return super::serve::show_in_browser(Subject::Photo(args.photo, settings), args.port);
    }
    if let Some(doubt) =
        bitmap::hidden_damage(&files::read(&args.photo, photo_maze::MOST_MEGABYTES)?)
    {
        show(&Diagnostic::from(doubt.within(&name)).into_warning());
    }
    let reading = Reading::of(&photo, &args.settings())?;
    if let Some(path) = &args.debug {
        save(&reading.debug_picture(), path)?;
    }
    let route = reading.route_on_photo()?;
    reading.doubt.iter().for_each(|doubt| super::warn(&doubt.warning().within(&name)));
    if let Some(path) = &out {
        reading.draw_on(&mut photo);
        save(&photo, path)?;
        say(&format!("Solved {name}: the route is in {}", path.display()));
    }
    if args.json {
        let rounded = |p: &Point| [p.x, p.y].map(|n| (n * 100.0).round() / 100.0);
        let route: Vec<_> = route.iter().map(rounded).collect();
        let json =
            serde_json::json!({"start": route.first(), "finish": route.last(), "route": route});
        super::answer(&json.to_string())?;
    }
    Ok(())
}

impl Args {
    fn settings(&self) -> Settings {
        Settings {
            start: self.start.map(|[x, y]| Point::new(x, y)),
            finish: self.finish.map(|[x, y]| Point::new(x, y)),
            sensitivity: self.sensitivity,
            tidy: self.tidy,
            invert: self.invert,
            crop: self.crop.map(|[x, y, width, height]| Rect::new(x, y, x + width, y + height)),
        }
    }
}

fn default_out(photo: &Path) -> PathBuf {
    let stem = photo.file_stem().unwrap_or_default().to_string_lossy();
    Path::new("out").join(format!("{stem}-solved.jpg"))
}

fn save(picture: &RgbImage, path: &Path) -> Result<(), Problem> {
    let mut file = Cursor::new(Vec::new());
    let written =
        ImageFormat::from_path(path).and_then(|format| picture.write_to(&mut file, format));
    written.map_err(|error| {
        Problem::new(format!("cannot write `{}`: {error}", path.display()))
            .hint("end the name in .png")
    })?;
    files::write_all(&[(path.to_owned(), file.into_inner())])
}

fn picture_path(text: &str) -> Result<PathBuf, &'static str> {
    let is_known = ImageFormat::from_path(text).is_ok_and(|format| format.writing_enabled());
    is_known.then(|| text.into()).ok_or("end the name in .jpg, .png, .webp, .gif, .bmp or .tiff")
}

fn numbers<const N: usize>(text: &str) -> Result<[f64; N], String> {
    let number = |part: &str| part.trim().parse().ok().filter(|n: &f64| n.is_finite());
    let all: Option<Vec<_>> = text.split(',').map(number).collect();
    all.and_then(|all| all.try_into().ok())
        .ok_or_else(|| format!("give {N} numbers with commas between them"))
}
