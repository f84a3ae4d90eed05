//! A teacher's books: other languages, separate keys, one file for the copier, and worksheets.

use serde_json::Value;

use crate::project::{BARE, Book, GRID, Project};

fn pdf(project: &Project, name: &str) -> Book {
    Book { pdf: project.read(name), report: Value::Null, stderr: String::new() }
}

#[test]
fn a_class_is_merged_in_its_order_with_each_child_on_a_new_sheet() {
    let project = Project::new();
    project.write(
        "book.toml",
        format!("[book]\nlanguage = \"de\"\nanswers = \"separate\"\n{BARE}{GRID}repeat = 3\n"),
    );
    project.write("klasse.csv", "Name;Vorname;Alter\nZimmer;Zoë;7 Jahre\nAdler;Jonas;acht\n");
    let book = project.built("build book.toml --children klasse.csv --merge all.pdf", "book-jonas");
    assert_eq!(
        (&book.report["answers_pdf"], &book.puzzles()[2]["answer_page"]),
        (&"book-jonas-answers.pdf".into(), &1.into())
    );
    let (all, keys) = (pdf(&project, "all.pdf"), pdf(&project, "all-answers.pdf"));
    assert_eq!([&all, &keys].map(|file| file.document().get_pages().len()), [8, 4]);
    assert!(all.text(1).contains("Zoë") && all.text(5).contains("Jonas"));
    assert!(all.render(4, 1.0).pixels().all(|pixel| pixel[0] == 255));
    assert_eq!(all.render(6, 2.0), book.render(2, 2.0));
    assert!(keys.text(1).contains("LösungenfürZoë") && keys.text(3).contains("LösungenfürJonas"));
    project.succeed("preflight all.pdf --printer home");

    project.write("klasse.csv", "Prénom;Âge\nLéa;7 ans\nHugo;bientôt\n");
    let run = project.run("build book.toml --children klasse.csv --merge some.pdf");
    assert!(run.status == 1 && project.path("out/book-léa.pdf").exists(), "{}", run.stderr);
    assert!(!project.path("some.pdf").exists() && run.stderr.contains("only when every book is"));
}

#[test]
fn a_worksheet_is_one_page_whose_puzzles_each_have_their_answer() {
    let project = Project::new();
    let book = project.build(
        "[book]\nworksheet = true\nage = 8\n[[page]]\nkind = \"magic-square\"\nper_page = 4\n",
    );
    assert_eq!((book.document().get_pages().len(), book.puzzles().len()), (1, 4));
    assert!(
        ["Name", "Date", "Canyoudoall4?", "Twemoji"].iter().all(|it| book.text(1).contains(it))
    );
    let key = pdf(&project, "out/book-answers.pdf");
    assert!((1..=4).all(|number| key.text(1).contains(&format!("({number})"))));
    for (i, one) in book.puzzles().iter().enumerate() {
        let sides = |puzzle: &Value| [0, 1, 2, 3].map(|i| puzzle["area"][i].as_f64().unwrap());
        let is_apart = |other: &Value| {
            let ([x, y, ..], [left, top, wide, high]) = (sides(one), sides(other));
            x > left + wide || y > top + high
        };
        assert!(book.puzzles()[..i].iter().all(is_apart));
    }
}
