//! Finds the specs and the class that `build` and `check` are given.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::{say, show};
use crate::diagnostic::{Errors, Problem};
use crate::spec::{self, Child, ClassList};

pub fn read(
    paths: &[PathBuf],
    list: Option<&Path>,
) -> Result<(Vec<PathBuf>, Option<Vec<Child>>), Errors> {
    let specs = paths.iter().map(|path| specs_in(path)).collect::<Result<Vec<_>, _>>()?.concat();
    let class =
        list.map(ClassList::load).transpose().map_err(|error| Errors::from_iter([error]))?;
    class.iter().flat_map(|class| &class.warnings).for_each(show);
    Ok((specs, class.map(|class| class.children)))
}

/// The spec itself, or those directly inside a folder.
fn specs_in(path: &Path) -> Result<Vec<PathBuf>, Problem> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let listing = path.read_dir().map_err(|error| {
        Problem::new(format!("cannot read `{}`: {error}", path.display()))
            .hint("check its permissions")
    })?;
    let visible = listing
        .flatten()
        .filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'))
        .map(|entry| entry.path());
    let files: BTreeSet<_> = visible.filter(|file| crate::files::ending(file) == "toml").collect();
    let (templates, specs): (Vec<_>, Vec<_>) =
        files.into_iter().partition(|file| spec::is_template(file));
    templates
        .iter()
        .for_each(|file| say(&format!("Passing over {}, which is a template", file.display())));
    let empty = || {
        Problem::new(format!("`{}` holds no spec", path.display()))
            .hint("name a folder with .toml files in it")
    };
    if specs.is_empty() { Err(empty()) } else { Ok(specs) }
}
