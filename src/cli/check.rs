//! `bookc check`: reads specs, and reports every mistake in them.

use std::collections::BTreeSet;

use super::inputs::{Given, Inputs};
use super::{counted, say, show};
use crate::diagnostic::{Diagnostic, Errors};
use crate::spec;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  bookc check books/ella.toml")]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
}

pub fn run(args: Args) -> Result<(), Errors> {
    let Given { specs, class, .. } = args.inputs.read()?;
    let children: Vec<_> =
        class.as_ref().map_or(vec![None], |class| class.iter().map(Some).collect());
    let (mut mistakes, mut shown) = (Vec::new(), BTreeSet::new());
    for file in &specs {
        let path = &file.path;
        let (found, mut puzzles) = (mistakes.len(), 0);
        for &child in &children {
            match file.parse(child) {
                Ok(spec::Spec { book, .. }) => {
                    puzzles += book.pages.len();
                    let trim = book.print.trim_warning();
                    let trim = trim.map(|problem| problem.within(&path.display().to_string()));
                    for warning in book.warnings.into_iter().chain(trim.map(Diagnostic::from)) {
                        // Every child's book has the same ones.
                        if shown.insert(warning.to_string()) {
                            show(&warning.into_warning());
                        }
                    }
                }
                Err(errors) => mistakes.extend(errors.iter().cloned()),
            }
        }
        if mistakes.len() == found {
            say(&format!("{}: no mistakes, {}", path.display(), counted(puzzles, "puzzle")));
        }
    }
    if mistakes.is_empty() { Ok(()) } else { Err(mistakes.into_iter().collect()) }
}
