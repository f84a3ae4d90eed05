//! Finds the specs and the class that `build` and `check` are given.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::{say, show};
use crate::diagnostic::{Diagnostic, Errors, Problem};
use crate::spec::{self, Child, ClassList, ListOptions, SpecFile};

const PIPED: &str = "-";
const LONGEST_STEM: usize = 100;

#[derive(clap::Args)]
pub struct Inputs {
    /// The books' TOML files, folders of them, or - for one on standard input
    #[arg(required = true, value_name = "SPEC")]
    specs: Vec<PathBuf>,
    /// What to call the files of a spec from standard input [default: book]
    #[arg(long, value_name = "STEM", value_parser = file_stem)]
    name: Option<String>,
    /// One book a row of this CSV, .xlsx or .ods file, which has names, and ages or birthdays
    #[arg(long, value_name = "LIST", help_heading = "Class lists")]
    children: Option<PathBuf>,
    #[command(flatten)]
    list_options: ListOptions,
}

pub struct Given {
    pub specs: Vec<SpecFile>,
    pub class: Option<Vec<Child>>,
    /// About the class list.
    pub warnings: Vec<Diagnostic>,
}

impl Inputs {
    /// Reading every spec now also keeps one book's files from replacing a later book's spec.
    pub fn read(&self) -> Result<Given, Errors> {
        let piped = self.specs.iter().filter(|path| *path == Path::new(PIPED)).count();
        if piped > 1 || piped == 0 && self.name.is_some() {
            let problem =
                Problem::new("standard input gives one spec, and `--name` is for that one");
            return Err(problem.hint("write `-` once, or leave out `--name`").into());
        }
        let open = |path: &PathBuf| match specs_in(path) {
            _ if path == Path::new(PIPED) => {
                vec![SpecFile::from_standard_input(self.name.as_deref().unwrap_or("book"))]
            }
            Ok(paths) => paths.iter().map(|path| SpecFile::open(path)).collect(),
            Err(problem) => vec![SpecFile::missing(path, problem)],
        };
        let specs: Vec<_> = self.specs.iter().flat_map(open).collect();
        specs.iter().flat_map(|spec| &spec.warning).for_each(show);
        let list = self.children.as_ref().map(|list| ClassList::load(list, &self.list_options));
        let list = list.transpose().map_err(|error| Errors::from_iter([error]))?;
        let (class, warnings) = list.map(|list| (list.children, list.warnings)).unzip();
        warnings.iter().flatten().for_each(show);
        Ok(Given { specs, class, warnings: warnings.unwrap_or_default() })
    }
}

fn file_stem(typed: &str) -> Result<String, String> {
    let is_plain = typed.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c));
    if is_plain && typed.starts_with(char::is_alphanumeric) && typed.len() <= LONGEST_STEM {
        return Ok(typed.into());
    }
    Err(format!("use up to {LONGEST_STEM} letters, digits, hyphens and dots, and no folder"))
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
    templates.iter().for_each(|file| {
        say(&format!("Passing over {}, which is a template or a theme", file.display()))
    });
    let empty = || {
        Problem::new(format!("`{}` holds no spec", path.display()))
            .hint("name a folder with .toml files in it")
    };
    if specs.is_empty() { Err(empty()) } else { Ok(specs) }
}
