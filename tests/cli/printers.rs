use lopdf::content::Content;

use crate::pixels;
use crate::project::{Book, CHILD, GRID, Project};

fn spec(print: &str) -> String {
    format!(
        "[book]\ndate = 2026-12-25\n{CHILD}[print]\n{print}\n{GRID}repeat = 20\n[[page]]\nkind = \"maze\"\ngoals = 2"
    )
}

/// In inches, to a thousandth.
fn page_box(book: &Book, page: u32, name: &str) -> Vec<f32> {
    let document = book.document();
    let page = document.get_dictionary(document.get_pages()[&page]).unwrap();
    page.get(name.as_bytes())
        .unwrap()
        .as_array()
        .unwrap()
        .iter()
        .map(|n| (n.as_float().unwrap() / 0.072).round() / 1000.0)
        .collect()
}

fn colour_operators(book: &Book) -> Vec<String> {
    let document = book.document();
    let pages = document
        .page_iter()
        .flat_map(|page| Content::decode(&document.get_page_content(page)).unwrap().operations);
    let mut used: Vec<_> = pages
        .map(|op| op.operator.to_lowercase())
        .filter(|op| ["g", "rg", "k"].contains(&op.as_str()))
        .collect();
    used.sort();
    used.dedup();
    used
}

#[test]
fn each_printer_gets_its_boxes_colours_and_files() {
    let cases = [
        ("printer = \"home\"", [8.5, 11.0], [0.0, 0.0], "rg", false),
        ("printer = \"shop\"", [8.75, 11.25], [0.125, 0.125], "k", false),
        ("printer = \"KDP\"", [8.625, 11.25], [0.0, 0.125], "k", true),
        ("printer = \"lulu\"\ncolor = false", [8.75, 11.25], [0.125, 0.125], "g", true),
        ("printer = \"ingram\"\nspine = \"0.21in\"", [8.625, 11.25], [0.0, 0.125], "k", true),
    ];
    for (print, media, trim_left, operator, has_cover) in cases {
        let project = Project::new();
        let book = project.build(spec(print));
        assert_eq!(page_box(&book, 1, "MediaBox")[2..], media, "{print}");
        assert_eq!([1, 2].map(|page| page_box(&book, page, "TrimBox")[0]), trim_left, "{print}");
        assert_eq!(colour_operators(&book), [operator], "{print}");
        assert_eq!(project.path("out/book-cover.pdf").exists(), has_cover, "{print}");
        assert_eq!(book.document().catalog().unwrap().has(b"Outlines"), print.contains("home"));
        pixels::assert_maze_is_sound(
            &book,
            book.puzzles().iter().find(|puzzle| puzzle["kind"] == "maze").unwrap(),
        );
    }
}

#[test]
fn the_upload_settings_are_in_the_summary_and_the_report() {
    let book = Project::new().build(spec("printer = \"lulu\"\nbinding = \"coil\"\ncolor = false"));
    assert_eq!(book.report["print"]["product_id"], "0850X1100BWSTDCO060UW444MXX");
    assert!(book.stderr.contains("trim 8.5 x 11 in (216 x 279 mm), with bleed, coil, black and white, white paper, 32 pages"), "{}", book.stderr);
}

#[test]
fn pdf_x_dates_come_from_the_spec_or_the_environment() {
    let project = Project::new();
    let has_date = |date: &str| {
        String::from_utf8_lossy(&project.read("out/book.pdf"))
            .contains(&format!("/CreationDate({date}"))
    };
    project.build(spec("printer = \"shop\""));
    assert!(has_date("D:20261225000000"));
    project.write("book.toml", format!("{CHILD}[print]\nprinter = \"shop\"\n{GRID}"));
    assert!(
        project
            .command("build book.toml")
            .env("SOURCE_DATE_EPOCH", "1000000000")
            .output()
            .unwrap()
            .status
            .success()
    );
    assert!(has_date("D:20010909014640"));
}

#[test]
fn preflight_judges_any_file_and_says_what_it_skipped() {
    let project = Project::new();
    project.build(spec("printer = \"kdp\""));
    assert!(
        project.succeed("preflight out/book.pdf --printer kdp").contains("not checked: crop marks")
    );
    project.succeed("preflight out/book-cover.pdf --printer kdp --cover --pages 32");
    let run = project.run("preflight out/book.pdf --printer ingram");
    assert!(
        run.status == 1 && run.stderr.contains("PDF/X needs one output intent"),
        "{}",
        run.stderr
    );
    assert_eq!(project.run("preflight book.toml --printer kdp").status, 1);
}

#[test]
fn a_violation_fails_the_build_and_keeps_the_previous_files() {
    let project = Project::new();
    let before = project.build(spec("printer = \"kdp\"")).pdf;
    let tiny_type = format!(
        "{}\n{GRID}size = 15\nclues = \"gentle\"\nfirst = 9999\nstep = 1000",
        spec("printer = \"kdp\"\nsize = \"5x8in\"")
    );
    project.write("book.toml", tiny_type);
    let run = project.run("build book.toml");
    assert!(run.status == 1 && run.stderr.contains("type is smaller than 7 pt"), "{}", run.stderr);
    assert!(project.read("out/book.pdf") == before);
}

#[test]
fn a_booklet_has_two_pages_a_side() {
    let project = Project::new();
    let book = project.build(format!("{CHILD}[print]\nbooklet = true\n{GRID}"));
    let booklet = Book {
        pdf: project.read("out/book-booklet.pdf"),
        report: book.report.clone(),
        stderr: String::new(),
    };
    assert_eq!(page_box(&book, 1, "MediaBox")[2..], [5.5, 8.5]);
    assert_eq!(page_box(&booklet, 1, "MediaBox")[2..], [11.0, 8.5]);
    assert_eq!(booklet.text(1), book.text(8) + &book.text(1));
}

#[test]
fn line_art_keeps_the_thinnest_line_in_the_answer_key() {
    let spec = spec("printer = \"kdp\"\nsize = \"6x9in\"")
        .replace("[book]", "[book]\ntemplate = \"ink-saver\"");
    // The build's own preflight is what would fail.
    assert_eq!(Project::new().build(spec).report["print"]["printer"], "kdp");
}
