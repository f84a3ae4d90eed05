//! `bookc trace`: shows what is taken from a picture of the user's own.

use std::path::PathBuf;

use super::scene_file::SceneFile;
use super::warn;
use crate::art::Picture;
use crate::diagnostic::Errors;
use crate::layout::tracing;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  bookc trace drawing.png --out traced.png")]
pub struct Args {
    /// A drawing, a photo or clip art: an SVG or a bitmap
    picture: PathBuf,
    /// The file to write: .png, .svg or .pdf
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

pub fn run(args: &Args) -> Result<(), Errors> {
    let (file, picture) = (SceneFile::new(&args.out)?, Picture::load(&args.picture)?);
    picture.ensure_shape()?;
    picture.warnings.iter().for_each(warn);
    Ok(file.write(&[tracing(&picture)], &picture.name)?)
}
