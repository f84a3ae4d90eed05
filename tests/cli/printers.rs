use lopdf::content::Content;
use lopdf::{Document, Object, Stream, dictionary};

use crate::pixels;
use crate::project::{Book, CHILD, GRID, Project, repository};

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
    assert_eq!(book.report["print"]["product_id"], "0850X1100.BW.STD.CO.060UW444.MXX");
    assert!(book.stderr.contains("trim 8.5 x 11 in (216 x 279 mm), with bleed, coil, black and white, white paper, 32 pages"), "{}", book.stderr);
}

#[test]
fn pdf_x_dates_come_from_the_spec_or_the_environment() {
    let project = Project::new();
    let has_date = |date: &str| {
        String::from_utf8_lossy(&project.read("out/book.pdf"))
            .contains(&format!("/CreationDate ({date}"))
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

fn small_book(print: &str) -> String {
    format!("{CHILD}[print]\nprinter = \"lulu\"\n{print}\n{GRID}")
}

#[test]
fn a_trim_that_is_not_offered_is_a_warning_from_build_and_preflight() {
    let project = Project::new();
    let book = project.build(small_book("binding = \"coil\"\nsize = \"5x7in\""));
    assert!(book.report["print"]["product_id"].is_null());
    let preflight =
        |file: &str| project.succeed(&format!("preflight --printer lulu --binding coil {file}"));
    for said in [
        book.stderr,
        project.succeed("check book.toml"),
        preflight("out/book.pdf"),
        preflight("out/book-cover.pdf --cover --size 5x7in"),
    ] {
        assert!(!said.contains("keeps the published rules"), "{said}");
        assert_eq!(said.matches("Lulu does not offer the trim size 5x7in").count(), 1, "{said}");
        assert!(said.contains("the nearest that it offers is 4.25x6.875in"), "{said}");
    }
}

#[test]
fn lulu_staples_colour_only_in_premium() {
    let project = Project::new();
    let book = project.build(small_book("binding = \"stapled\"\nsize = \"a5\""));
    assert_eq!(book.report["print"]["product_id"], "0583X0827.FC.PRE.SS.060UW444.MXX");
    project.write("book.toml", small_book("binding = \"stapled\"\nink = \"standard\""));
    let said = project.run("check book.toml").stderr;
    assert!(said.contains("Lulu has no standard colour for a stapled book"), "{said}");
}

/// One page of solid cyan, with its size in points.
fn cyan_page(width: f32, height: f32) -> Vec<u8> {
    let mut pdf = Document::with_version("1.4");
    let tree = pdf.new_object_id();
    let content =
        pdf.add_object(Stream::new(dictionary! {}, b"1 0 0 0 k 0 0 2000 2000 re f".to_vec()));
    let media = [0.0, 0.0, width, height].map(Object::Real).to_vec();
    let page = pdf.add_object(dictionary! { "Type" => "Page", "Parent" => tree, "MediaBox" => media, "Contents" => content });
    pdf.set_object(
        tree,
        dictionary! { "Type" => "Pages", "Kids" => vec![page.into()], "Count" => 1 },
    );
    let catalog = pdf.add_object(dictionary! { "Type" => "Catalog", "Pages" => tree });
    pdf.trailer.set("Root", catalog);
    let mut file = Vec::new();
    pdf.save_to(&mut file).unwrap();
    file
}

#[test]
fn a_colour_cover_is_measured_for_the_paper_inside() {
    let project = Project::new();
    project.write("white.pdf", cyan_page(1261.44, 810.0));
    project.write("cream.pdf", cyan_page(1263.6, 810.0));
    for (options, status) in [
        ("white.pdf --black-and-white", 0),
        ("cream.pdf --black-and-white", 1),
        ("cream.pdf --paper cream", 0),
        ("white.pdf --paper cream", 1),
        ("cream.pdf --paper cream --ink premium", 1),
    ] {
        let run = project.run(&format!("preflight --printer kdp --cover --pages 120 {options}"));
        assert_eq!(run.status, status, "{options}: {}", run.stderr);
    }
}

#[test]
fn zeros_in_plain_drawing_are_damage() {
    let (project, mut file) = (Project::new(), cyan_page(612.0, 792.0));
    let start = file.windows(9).position(|bytes| bytes == b"1 0 0 0 k").unwrap();
    file[start..start + 20].fill(0);
    project.write("a.pdf", file);
    let run = project.run("preflight a.pdf --printer home");
    assert!(run.status == 1 && run.stderr.contains("the PDF is damaged"), "{}", run.stderr);
}

#[test]
fn zeros_in_a_photo_are_damage() {
    let (project, mut pdf) =
        (Project::new(), Document::load_mem(&cyan_page(612.0, 792.0)).unwrap());
    let sound = std::fs::read(repository("books/photos/kitchen-table.jpg")).unwrap();
    let mut damaged = sound.clone();
    damaged[sound.len() / 2..][..3000].fill(0);
    let id = pdf.new_object_id();
    for (photo, status) in [(sound, 0), (damaged, 1)] {
        pdf.set_object(id, Stream::new(dictionary! { "Filter" => "DCTDecode" }, photo));
        pdf.save(project.path("a.pdf")).unwrap();
        let run = project.run("preflight a.pdf --printer home");
        assert_eq!(run.status, status, "{}", run.stderr);
    }
}
