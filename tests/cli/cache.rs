use crate::project::{BARE, CHILD, GRID, Project};

const SHAPE: &str =
    r#"<svg xmlns="http://www.w3.org/2000/svg"><ellipse cx="60" cy="60" rx="50" ry="44"/></svg>"#;

fn spec(last_page: &str) -> String {
    let pages = "[[page]]\nkind = \"maze\"\nshape = \"egg.svg\"\ngoals = 1\n[[page]]\nkind = \"photo-maze\"\nphoto = \"books/photos/kitchen-table.jpg\"\nanswer_on_photo = true\n";
    format!("[book]\n{BARE}{CHILD}{pages}{GRID}shape = \"heart\"\n{GRID}{last_page}")
}

fn project() -> Project {
    let project = Project::with_samples();
    project.write("egg.svg", SHAPE);
    project
}

#[test]
fn only_what_changed_is_made_again() {
    let project = project();
    let cold = project.build(spec(""));
    let warm = project.build(spec(""));
    assert!(
        !cold.stderr.contains("cache") && warm.stderr.contains("4 puzzles from the cache"),
        "{}",
        warm.stderr
    );
    assert!(cold.pdf == warm.pdf && cold.report == warm.report);
    assert!(project.built("build book.toml --no-cache", "book").pdf == cold.pdf);

    assert!(project.build(spec("title = \"New\"")).stderr.contains("4 puzzles from"));
    assert!(project.build(spec("size = 5")).stderr.contains("3 puzzles from"));
    project.write("egg.svg", SHAPE.replace("44", "48"));
    assert!(project.build(spec("size = 5")).stderr.contains("3 puzzles from"));
}

#[test]
fn a_damaged_entry_is_a_miss() {
    let project = project();
    let cold = project.build(spec(""));
    let paths: Vec<_> =
        project.list("cache").iter().map(|entry| format!("cache/{entry}")).collect();
    let mut flipped = project.read(&paths[0]);
    flipped[40] ^= 1;
    for (path, damaged) in paths.iter().zip([
        flipped,
        Vec::new(),
        project.read(&paths[2])[..50].to_vec(),
        project.read(&paths[0]),
    ]) {
        project.write(path, damaged);
    }
    let again = project.build(spec(""));
    assert!(again.pdf == cold.pdf && !again.stderr.contains("cache"), "{}", again.stderr);
}

#[test]
fn two_builds_at_once_agree() {
    let project = project();
    project.write("book.toml", spec(""));
    let builds = ["a", "b", "b"].map(|out| {
        project
            .command(&format!("build book.toml --out {out}"))
            .stderr(std::process::Stdio::null())
            .spawn()
            .unwrap()
    });
    assert!(builds.map(|mut build| build.wait().unwrap().success()) == [true; 3]);
    assert!(project.read("a/book.pdf") == project.read("b/book.pdf"));
}

#[test]
fn clean_removes_the_entries_and_nothing_else() {
    let project = Project::new();
    project.succeed("clean");
    project.build(format!("[book]\n{BARE}{CHILD}{GRID}"));
    project.write("cache/notes.txt", "mine");
    assert!(project.succeed("clean").contains("Removed 1 puzzle "));
    assert_eq!(project.list("cache"), ["notes.txt"]);
}
