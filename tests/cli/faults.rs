//! Damaged and oversized input must give a clean error or a verified book, and nothing else.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::project::{BARE, CHILD, GRID, Project};

const ODD: [&str; 22] = [
    "0",
    "-1",
    "1e308",
    "nan",
    "inf",
    "0.0001",
    "99999999999999999999",
    "2",
    "13",
    "40",
    "\"\"",
    "true",
    "[]",
    "{}",
    "\"{\"",
    "\"🦖\"",
    "é",
    "\u{0}",
    "\n",
    ",",
    "\"",
    "<g>",
];

const SVG: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100"><g transform="rotate(10) scale(1 1)" opacity="1">
<path d="M 20 20 L 90 15 C 99 50 80 90 50 85 Z" fill="red" stroke="blue" stroke-width="4" stroke-dasharray="9 1"/>
<circle cx="50" cy="40" r="4" fill-opacity="1"/><rect x="10" y="50" width="30" height="30" rx="5"/></g></svg>"#;

/// Replaces, drops or repeats a token or two, and most often a number.
fn mutated(text: &str, rng: &mut ChaCha8Rng) -> String {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let letters: Vec<_> = text.chars().collect();
    let mut tokens: Vec<String> =
        letters.chunk_by(|&a, &b| is_word(a) && is_word(b)).map(String::from_iter).collect();
    for _ in 0..rng.random_range(1..=2) {
        let numbers: Vec<_> =
            (0..tokens.len()).filter(|&i| tokens[i].parse::<u32>().is_ok()).collect();
        let at = numbers
            .choose(rng)
            .copied()
            .filter(|_| rng.random_bool(0.7))
            .unwrap_or_else(|| rng.random_range(0..tokens.len()));
        tokens[at] = match rng.random_range(0..8) {
            0 => String::new(),
            1 => tokens[at].repeat(2),
            _ => ODD.choose(rng).unwrap().to_string(),
        };
    }
    tokens.concat()
}

/// `BOOKC_CASES=2000 cargo test faults` runs these for longer.
fn assert_survives(file: &str, sound: &str, spec: &str, options: &str) {
    let (project, command) = (Project::new(), format!("build book.toml --no-cache {options}"));
    project.write("book.toml", spec);
    project.write(file, sound);
    project.succeed(&command);
    for case in 0..std::env::var("BOOKC_CASES").map_or(30, |cases| cases.parse().unwrap()) {
        let text = mutated(sound, &mut ChaCha8Rng::seed_from_u64(case));
        project.write(file, &text);
        let run = project.run(&command);
        let is_clean = run.status == 0 || run.status == 1 && run.stderr.contains("help:");
        assert!(
            is_clean && !run.stderr.contains("panicked"),
            "case {case}:\n{text}\n{}",
            run.stderr
        );
    }
}

#[test]
fn mutated_specs() {
    let maze = "[[page]]\nkind = \"maze\"\nlayer_spacing = 12\nwall_spacing = 20\nturn = 5\ngoals = { count = 1, size = 22 }\n";
    let spec = format!(
        "[book]\nseed = 1\n{BARE}{CHILD}[print]\nsize = \"200x220mm\"\n{maze}{GRID}size = 4\nstep = 5\nstars = 3\nholes = [[1, 1], [1, 2]]"
    );
    assert_survives("book.toml", &spec, &spec, "");
}

#[test]
fn mutated_class_lists() {
    assert_survives(
        "class.csv",
        "name,age,seed\nAda,6,1\n\"Ben\",9,2\n",
        &format!("[book]\n{BARE}{GRID}"),
        "--children class.csv",
    );
}

#[test]
fn mutated_grids() {
    assert_survives(
        "grid.txt",
        "3\n1 . 3\n6 0 .\n. . 9\n",
        &format!("[book]\n{BARE}{CHILD}{GRID}grid = \"grid.txt\""),
        "",
    );
}

#[test]
fn mutated_svgs() {
    assert_survives(
        "shape.svg",
        SVG,
        &format!("[book]\n{BARE}{CHILD}[[page]]\nkind = \"maze\"\nshape = \"shape.svg\""),
        "",
    );
}

#[test]
fn svgs_past_a_limit_are_refused_by_name() {
    let project = Project::new();
    let doubling: String = (0..17)
        .map(|i| format!(r##"<g id="g{}"><use href="#g{i}"/><use href="#g{i}"/></g>"##, i + 1))
        .collect();
    let cases = [
        ("<g>".repeat(100_000) + &"</g>".repeat(100_000), "levels of nesting"),
        (r#"<rect width="1" height="1"/>"#.repeat(50_001), "50000 elements"),
        (format!(r#"<rect id="g0" width="1" height="1"/>{doubling}"#), "`big.svg`"),
    ];
    for (body, expected) in cases {
        project
            .write("big.svg", format!(r#"<svg xmlns="http://www.w3.org/2000/svg">{body}</svg>"#));
        let run = project.run("maze big.svg --out maze.svg");
        assert!(run.status == 1 && run.stderr.contains(expected), "{}", run.stderr);
    }
}

#[test]
fn a_file_that_cannot_be_written_leaves_the_previous_book() {
    let project = Project::new();
    let before = project.build(format!("[book]\n{BARE}{CHILD}{GRID}")).pdf;
    std::fs::remove_file(project.path("out/book.report.json")).unwrap();
    project.write("out/book.report.json/in-the-way", "");
    project.write("book.toml", format!("[book]\n{BARE}{CHILD}{GRID}size = 4"));
    let run = project.run("build book.toml");
    assert!(run.status == 1 && run.stderr.contains("cannot write"), "{}", run.stderr);
    assert!(project.read("out/book.pdf") == before);
    assert_eq!(project.list("out"), ["book.pdf", "book.report.json"]);
}

/// A limit on file size stops the write part way: with a kill, or with an error if that is ignored.
#[cfg(unix)]
#[test]
fn a_kill_or_a_full_disk_in_mid_write_leaves_the_previous_book() {
    let project = Project::new();
    let before = project.build(format!("[book]\n{BARE}{CHILD}{GRID}"));
    project.write("book.toml", format!("[book]\n{BARE}{CHILD}{GRID}size = 4"));
    for (trap, status, files) in [("trap '' XFSZ", Some(1), 2), (":", None, 3)] {
        let script = format!("{trap}; ulimit -c 0 -f 4; exec bookc build book.toml --no-cache");
        assert_eq!(project.shell(&script).output().unwrap().status.code(), status);
        let report: serde_json::Value =
            serde_json::from_slice(&project.read("out/book.report.json")).unwrap();
        assert!(project.read("out/book.pdf") == before.pdf && report == before.report);
        // Only a kill leaves the hidden, half-written file behind.
        assert_eq!(project.list("out").len(), files);
    }
}
