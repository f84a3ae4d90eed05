//! A shop's script: results as JSON, standard input, checking, and proofs that stay approved.

use serde_json::{Value, json};

use crate::project::{BARE, Book, CHILD, GRID, Project, Run};

fn lines(run: &Run) -> Vec<Value> {
    run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn each_order_gets_its_line_in_turn_and_a_bad_one_stops_no_other() {
    let project = Project::new();
    let order = format!("[book]\n{BARE}{CHILD}{GRID}");
    project.write("orders/a.toml", format!("{order}repeat = 9\n"));
    project.write("orders/b.toml", order.replace("age = 7", "age = \"seven\""));
    project.write("orders/c.toml", order.replace("[book]", "[book]\ntheme = \"sharcks\""));
    let run = project.run("build orders gone.toml --json");
    let [a, b, c, gone] = &lines(&run)[..] else { panic!("{}", run.stdout) };
    assert_eq!(
        (run.status, [a, b, c, gone].map(|line| line["ok"] == true)),
        (1, [true, false, true, false])
    );
    assert_eq!(a["files"], json!(["out/a.pdf", "out/a.report.json"]));
    let place = |message: &Value| json!([message["file"], message["line"], message["column"]]);
    assert_eq!(place(&b["errors"][0]), json!(["orders/b.toml", 9, 7]));
    assert_eq!(place(&c["warnings"][0]), json!(["orders/c.toml", 2, 9]));
    assert_eq!(place(&gone["errors"][0]), json!(["gone.toml", null, null]));
    assert_eq!(lines(&project.run("build orders --children gone.csv --json"))[0]["ok"], false);

    let piped = Run::of(project.shell("bookc build - --name order-1 --json < orders/a.toml"));
    assert_eq!(lines(&piped)[0]["files"][0], "out/order-1.pdf");
    assert!(project.read("out/order-1.pdf") == project.read("out/a.pdf"));
    assert_eq!(project.run("build - --name ../up").status, 2);
}

#[test]
fn a_check_writes_nothing_and_fails_for_a_changed_or_missing_book() {
    let project = Project::new();
    let spec = format!("[book]\n{BARE}{CHILD}{GRID}");
    project.write("book.toml", &spec);
    assert!(project.run("build book.toml --check").stderr.contains("is missing"));
    assert_eq!(project.list("."), ["book.toml"]);
    let book = project.build(&spec);
    assert_eq!(book.report["version"], env!("CARGO_PKG_VERSION"));
    project.succeed("build book.toml --check");
    project.write("book.toml", spec.replace("Ella", "Elle"));
    let run = project.run("build book.toml --check");
    assert!(
        run.status == 1
            && run.stderr.contains("differs")
            && project.read("out/book.pdf") == book.pdf
    );
}

/// Each maze's route from its entrance, wherever its page is.
fn routes(book: &Book) -> Vec<Vec<i64>> {
    let route = |maze: &Value| {
        let points = maze["route"].as_array()?;
        let from_first =
            |point: &Value| point[1].as_f64().unwrap() - points[0][1].as_f64().unwrap();
        Some(points.iter().map(|point| (from_first(point) + 0.2345).round() as i64).collect())
    };
    book.puzzles().iter().filter_map(route).collect()
}

#[test]
fn a_mended_name_or_an_added_page_leaves_the_puzzles_alone() {
    let project = Project::new();
    let mazes = |name: &str, first: &str| {
        routes(&project.build(format!(
            "[book]\ntheme = [\"ocean\", \"farm\"]\nstory = true\n{BARE}dedication = \"For {name}\"\n\
             [child]\nname = \"{name}\"\nage = 7\n{first}[[page]]\nkind = \"maze\"\nrepeat = 4\n"
        )))
    };
    let approved = mazes("Jo", "");
    assert_eq!(mazes("Josephine-Marie", ""), approved);
    let longer = mazes("Jo", &format!("{GRID}[[page]]\nkind = \"maze\"\nage = 6\n"));
    assert!(longer.len() == 5 && approved.iter().all(|route| longer.contains(route)));
}

#[test]
fn a_rows_seed_takes_the_place_of_its_name() {
    let project = Project::new();
    project
        .write("book.toml", format!("[book]\n{BARE}[[page]]\nkind = \"maze\"\nstyle = \"grid\"\n"));
    let maze = |list: &str, stem: &str| {
        project.write("list.csv", format!("name,age,seed\n{list}"));
        routes(&project.built("build book.toml --children list.csv", stem))
    };
    assert_eq!(maze("Jon,7,a17\n", "book-jon"), maze("John,7,a17\n", "book-john"));
    assert_ne!(maze("Jon,7,a17\n", "book-jon"), maze("Jon,7,a17\nAl,7,a17\n", "book-al"));
}
