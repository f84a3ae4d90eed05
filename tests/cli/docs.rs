//! The examples in the manual and in `--help` are run, so they cannot go stale.

use std::fs;
use std::path::Path;

use crate::model::{Model, inline, teddy};
use crate::project::{CHILD, GRID, Project, Run, repository};
use crate::server::Server;

/// The address that the manual gives for an image model. Its examples get the test's own instead.
const MODEL_ADDRESS: &str = "http://localhost:8080";

/// A reader of the manual: they have the samples, a drawing and a photo, and an image model.
struct Reader {
    project: Project,
    model: Model,
    exports: String,
}

impl Reader {
    fn new() -> Self {
        let project = Project::with_samples();
        for folder in [".", "books"] {
            project.write(&format!("{folder}/drawing.png"), teddy());
            project.write(
                &format!("{folder}/maze.jpg"),
                project.read("books/photos/kitchen-table.jpg"),
            );
        }
        Self { project, model: Model::replying(|_| vec![inline(&teddy())]), exports: String::new() }
    }

    /// Gives what it prints.
    fn type_line(&mut self, line: &str) -> String {
        let line = line.replace(MODEL_ADDRESS, &self.model.origin);
        let line = line.split(" #").next().unwrap().trim();
        if line.starts_with("export ") {
            assert!(!line.contains("URL=") || line.contains(&self.model.origin), "{line}");
            self.exports += &format!("{line}\n");
        } else if line.contains("cargo ") || line.starts_with("pip ") {
            assert_names_what_exists(line);
        } else if line.contains("serve") {
            // A port that the example names may be busy here.
            let line = line.split(" --port").next().unwrap();
            let server = Server::start(self.project.shell(&format!("exec {line} --port 0")));
            assert_eq!(server.state(|_| true)["failed"], false, "{line}");
        } else {
            let mut command = self.project.shell(&format!("{}{line}", self.exports));
            self.model.serve(&mut command);
            let run = Run::of(command);
            assert_eq!(run.status, 0, "{line}\n{}", run.stderr);
            return run.stdout;
        }
        String::new()
    }

    /// A fragment gets whatever it lacks.
    fn build(&self, example: &str) {
        let mut spec = example.to_owned();
        if example.contains("extends =") {
            self.project.write("books/design.toml", example);
            spec = "[book]\ntemplate = \"design.toml\"\n".into();
        }
        spec += if spec.contains("[child]") || spec.contains("\nage =") && !spec.starts_with("[[") {
            ""
        } else {
            CHILD
        };
        spec += &if spec.contains("[[page]]") || spec.contains("\npages =") {
            String::new()
        } else {
            format!("{GRID}repeat = 24")
        };
        self.project.write("books/example.toml", spec);
        self.project.succeed("build books/example.toml");
        fs::remove_file(self.project.path("books/example.toml")).unwrap();
    }
}

/// Cargo cannot run inside its own tests, so for its commands the test or benchmark must exist.
fn assert_names_what_exists(line: &str) {
    fn defines(path: &Path, name: &str) -> bool {
        match path.read_dir() {
            Ok(entries) => entries.flatten().any(|entry| defines(&entry.path(), name)),
            Err(_) => fs::read_to_string(path).is_ok_and(|text| {
                text.contains(&format!("fn {name}()")) || text.contains(&format!("mod {name};"))
            }),
        }
    }
    for pair in line.split(' ').collect::<Vec<_>>().windows(2) {
        match pair {
            ["--lib", test] => {
                assert!(defines(&repository("src"), test.rsplit("::").next().unwrap()), "{line}")
            }
            ["--bench", name] => {
                assert!(repository(&format!("benches/{name}/main.rs")).exists(), "{line}")
            }
            _ => {}
        }
    }
}

/// Does what each fenced block of a page says, in order. Gives how many there were.
fn follow(page: &Path) -> usize {
    let (text, mut reader) = (fs::read_to_string(page).unwrap(), Reader::new());
    let blocks: Vec<_> =
        text.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap()).collect();
    for &(language, block) in &blocks {
        match language {
            "sh" => block.lines().for_each(|line| drop(reader.type_line(line))),
            "console" => {
                let (line, shown) = block.strip_prefix("$ ").unwrap().split_once('\n').unwrap();
                assert_eq!(reader.type_line(line).trim_end(), shown.trim_end(), "{line}");
            }
            // The tutorial's reader adds each to their own spec.
            "toml" if page.ends_with("tutorial.md") => reader
                .project
                .write("noah.toml", [&reader.project.read("noah.toml"), block.as_bytes()].concat()),
            "toml" => reader.build(block),
            other => assert_eq!(other, "text", "an example that nothing runs, in {page:?}"),
        }
    }
    blocks.len()
}

#[test]
fn every_example_in_the_manual_works() {
    let docs = fs::read_dir(repository("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.is_file()).chain([repository("README.md")]);
    assert!(pages.map(|page| follow(&page)).sum::<usize>() >= 25);
}

#[test]
fn every_command_has_examples_that_work() {
    let overview = Project::new().run("--help").stdout;
    let listed = overview.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands =
        listed.map_while(|line| line.split_whitespace().next()).filter(|name| *name != "help");
    for command in commands.chain([""]) {
        let mut reader = Reader::new();
        let help = reader.project.run(&format!("{command} --help")).stdout;
        let (_, examples) = help.split_once("\nExample").unwrap_or_else(|| panic!("{help}"));
        assert!(examples.contains(&format!("  bookc {command}")), "{help}");
        examples.lines().skip(1).for_each(|line| drop(reader.type_line(line)));
    }
}

#[test]
fn every_link_in_the_manual_leads_somewhere() {
    let docs = fs::read_dir(repository("docs")).unwrap().map(|entry| entry.unwrap().path());
    for page in docs.filter(|path| path.is_file()).chain([repository("README.md")]) {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).filter_map(|on| on.split(')').next());
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let is_anchor = |line: &str| {
                let words = line.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
                line.starts_with('#')
                    && words.replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "")
                        == anchor
            };
            let has_anchor = || fs::read_to_string(&target).unwrap().lines().any(is_anchor);
            assert!(target.exists() && (anchor.is_empty() || has_anchor()), "{link} in {page:?}");
        }
    }
}
