//! What commands may write over, and what they clear away.

use std::fs;

use crate::model::teddy;
use crate::project::{BARE, CHILD, GRID, Project};

#[cfg(unix)]
#[test]
fn no_command_overwrites_what_it_reads() {
    let project = Project::new();
    let shape = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="4"/></svg>"#;
    project.write("disc.svg", shape);
    project.write("hero.png", teddy());
    project.write("out/book.report.json", "1 . 3\n6 . .\n. . 9\n");
    project
        .write("book.toml", format!("[book]\n{BARE}{CHILD}{GRID}grid = \"out/book.report.json\""));
    std::os::unix::fs::symlink("disc.svg", project.path("soft.svg")).unwrap();
    fs::hard_link(project.path("disc.svg"), project.path("hard.svg")).unwrap();
    for (command, input) in [
        ("maze disc.svg --age 4 --out out/../disc.svg", "disc.svg"),
        ("maze soft.svg --age 4 --out disc.svg", "soft.svg"),
        ("maze disc.svg --age 4 --out soft.svg", "soft.svg"),
        ("maze disc.svg --age 4 --out hard.svg", "hard.svg"),
        ("maze disc.svg --age 4 --start hero.png --out hero.png", "hero.png"),
        ("build book.toml", "out/book.report.json"),
    ] {
        let before = project.read(input);
        let run = project.run(command);
        assert!(run.status == 1 && run.stderr.contains("would overwrite"), "{}", run.stderr);
        assert!(project.read(input) == before, "{command}");
    }
    assert_eq!(project.list("out"), ["book.report.json"]);
}

fn build(project: &Project, print: &str) -> String {
    project.build(format!("{CHILD}[print]\n{print}\n{GRID}size = 3\nrepeat = 24")).stderr
}

#[test]
fn a_cover_or_booklet_goes_when_the_book_no_longer_has_it() {
    let project = Project::new();
    build(&project, "printer = \"kdp\"");
    assert_eq!(project.list("out"), ["book-cover.pdf", "book.pdf", "book.report.json"]);
    assert!(build(&project, "booklet = true").contains("removed out/book-cover.pdf"));
    assert_eq!(project.list("out"), ["book-booklet.pdf", "book.pdf", "book.report.json"]);

    project.write("book.toml", "a mistake");
    assert_eq!((project.run("build book.toml").status, project.list("out").len()), (1, 3));
    project.write("out/book-cover.pdf", "my own");
    assert!(build(&project, "").contains("`out/book-cover.pdf` is not part of this book"));
    assert_eq!(project.list("out"), ["book-cover.pdf", "book.pdf", "book.report.json"]);
}

#[test]
fn a_file_that_has_taken_a_booklets_place_stays() {
    let project = Project::new();
    build(&project, "booklet = true");
    project.write("out/book-booklet.pdf", "my own");
    for _ in 0..2 {
        assert!(build(&project, "").contains("`out/book-booklet.pdf` is not part of this book"));
    }
    assert_eq!(project.read("out/book-booklet.pdf"), b"my own");

    build(&project, "booklet = true");
    project.write("book-booklet.toml", format!("[book]\n{BARE}{CHILD}{GRID}"));
    let other = project.built("build book-booklet.toml", "book-booklet").pdf;
    assert!(!build(&project, "").contains("book-booklet.pdf"));
    assert!(project.read("out/book-booklet.pdf") == other);
}

#[test]
fn a_name_that_windows_reserves_names_no_file() {
    let project = Project::new();
    // The name is settled, and found taken, before any puzzle is made.
    for name in ["Con", "AUX", "com1"] {
        let file = format!("{}-book.toml", name.to_lowercase());
        project.write(&file, "");
        let stderr = project.run(&format!("new --name {name} --age 5")).stderr;
        assert!(stderr.contains(&format!("`{file}` already exists")), "{stderr}");
    }
}

/// printpdf has one, whose terms would bind anyone who ships bookc.
#[test]
fn the_binary_holds_no_colour_profile_of_adobes() {
    let binary = std::fs::read(env!("CARGO_BIN_EXE_bookc")).unwrap();
    let holds = |text: &str| binary.windows(text.len()).any(|part| part == text.as_bytes());
    assert!(holds("CGATS TR 001"), "the search finds what is there");
    assert!(!holds("Coated FOGRA39") && !holds("Copyright 2007 Adobe"));
}
