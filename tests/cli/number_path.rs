//! `bookc number-path`, run as a user runs it.

use std::process::{Command, Output};

use serde_json::{Value, json};

fn run(options: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_bookc")).arg("number-path").args(options).output().unwrap()
}

fn solve(grid: &[u8], options: &[&str]) -> Output {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("grid.txt");
    std::fs::write(&file, grid).unwrap();
    run(&[&["--solve", file.to_str().unwrap()], options].concat())
}

fn json_lines(output: &Output) -> Vec<Value> {
    let text = str::from_utf8(&output.stdout).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn complaint(output: &Output) -> &str {
    str::from_utf8(&output.stderr).unwrap()
}

#[test]
fn the_seed_decides_the_puzzles_and_the_jobs_do_not() {
    let make = |seed, jobs| {
        json_lines(&run(&["--size=5x8", "--count=70", "--json", "--seed", seed, "--jobs", jobs]))
    };
    let puzzles = make("a", "1");
    assert_eq!(puzzles.len(), 70);
    assert_eq!(puzzles, make("a", "3"));
    assert_ne!(puzzles, make("b", "1"));
}

#[test]
fn a_printed_grid_solves_to_its_own_solution() {
    let options = ["--size", "7", "--grade", "covering"];
    let puzzle = &json_lines(&run(&[&options[..], &["--json"]].concat()))[0];
    assert_eq!(puzzle["grade"], "covering");
    let solved = solve(&run(&options).stdout, &["--json"]);
    assert!(solved.status.success());
    assert_eq!(json_lines(&solved), [json!({ "solutions": 1, "solution": puzzle["solution"] })]);
}

#[test]
fn a_solution_is_printed_as_a_grid() {
    assert_eq!(solve(b"\xef\xbb\xbf1;;\r\nx;5;\r\n", &[]).stdout, b"1 2 3\nx 5 4\n");
}

#[test]
fn none_or_several_completions_fail_and_say_which() {
    let cases = [
        ("1 1\n. .", 0, "again at row 1, column 2"),
        ("1 .\n. 2", 0, "no completion"),
        ("1 .\n. .", 2, "row 1, column 2 can be"),
    ];
    for (grid, count, reason) in cases {
        let output = solve(grid.as_bytes(), &["--json"]);
        assert_eq!(output.status.code(), Some(1));
        assert_eq!(json_lines(&output), [json!({ "solutions": count, "solution": null })]);
        assert!(complaint(&output).contains(reason), "{}", complaint(&output));
    }
}

#[test]
fn mistakes_get_a_status_and_a_cure() {
    let cases: [(&[&str], _, _); 5] = [
        (&["--clues", "gentel"], 2, "did you mean `gentle`?"),
        (&["--size", "big"], 2, "such as 5x8"),
        (&["--size", "40"], 1, "from 2x3 to 15x15"),
        (&["--size", "2x3", "--grade", "look-ahead"], 1, "an easier `grade`"),
        (&["--solve", "no-such-grid.txt"], 1, "there is no file"),
    ];
    for (options, status, cure) in cases {
        let output = run(options);
        assert_eq!(output.status.code(), Some(status));
        assert!(output.stdout.is_empty());
        assert!(complaint(&output).contains(cure), "{}", complaint(&output));
    }
}
