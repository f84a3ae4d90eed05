//! The manual's examples are run, so they cannot go stale.

use std::fs;

use crate::project::{CHILD, GRID, Project, repository};

/// The fenced blocks in `language`, from the README and the docs.
fn blocks(language: &str) -> Vec<String> {
    let docs = fs::read_dir(repository("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs
        .filter(|path| path.is_file())
        .chain([repository("README.md")])
        .map(|path| fs::read_to_string(path).unwrap());
    let of_page = |page: String| {
        page.split("```")
            .filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'))
            .map(str::to_owned)
            .collect::<Vec<_>>()
    };
    pages.flat_map(of_page).collect()
}

#[test]
fn every_spec_and_template_is_valid() {
    let (project, examples) = (Project::with_samples(), blocks("toml"));
    assert!(examples.len() >= 5);
    for example in examples {
        let mut spec = example.clone();
        if example.contains("extends =") {
            project.write("books/design.toml", &example);
            spec = "[book]\ntemplate = \"design.toml\"\n".into();
        }
        spec += if spec.contains("[child]") { "" } else { CHILD };
        spec +=
            &if spec.contains("[[page]]") { String::new() } else { format!("{GRID}repeat = 24") };
        project.write("books/example.toml", spec);
        project.succeed("build books/example.toml");
    }
}
